//! Sprouts as a [`Game`].

use std::ops::ControlFlow;

use sprague_core::{Estimate, Game};

use crate::estimate::estimate;
use crate::land::Land;
use crate::moves::Mover;

/// The most lives of a small land, with two for each isolated spot. More makes misère trees dearer than they are worth.
const SMALL: u32 = 8;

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

    fn is_small(&self, land: &Land) -> bool {
        land.census().map(|region| region.lives() - region.spots).sum::<u32>() <= SMALL
    }
}
