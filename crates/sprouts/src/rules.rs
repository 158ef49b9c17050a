//! Sprouts as a [`Game`].

use std::ops::ControlFlow;

use sprague_core::{Estimate, Game};

use crate::estimate::estimate;
use crate::land::Land;
use crate::moves::Mover;

/// The rules of Sprouts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sprouts;

/// Working space for making moves. Once it has grown, making an option allocates nothing.
#[derive(Default)]
pub struct Scratch(Mover);

impl Game for Sprouts {
    type Component = Land;
    type Scratch = Scratch;

    fn options(
        &self,
        land: &Land,
        scratch: &mut Scratch,
        mut visit: impl FnMut(&[Land]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        scratch.0.options(land, &mut visit)
    }

    fn estimate(&self, land: &Land) -> Estimate {
        estimate(land)
    }
}
