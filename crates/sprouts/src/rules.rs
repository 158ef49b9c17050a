//! Sprouts as a [`Game`].

use std::ops::ControlFlow;

use sprague_core::{Estimate, Game};

use crate::equivalence::Keep;
use crate::estimate::Estimator;
use crate::estimate::weights::MISERE_WEIGHTS;
use crate::land::Land;
use crate::movegen::MoveGenerator;
use crate::skeletons::SkeletonGenerator;

/// The most lives of a small land, less a discount for its isolated spots. More makes misère trees dearer than they are
/// worth.
pub(crate) const MAX_SMALL_LIVES: u32 = 8;

/// The plain rules are mostly searched in misère play, and so have its estimates.
const MISERE_ESTIMATOR: Estimator = Estimator::new(MISERE_WEIGHTS);

/// The rules of Sprouts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sprouts;

/// Working space for making moves.
#[derive(Default)]
pub struct Scratch {
    pub(crate) generator: MoveGenerator,
    /// It is made when simplified lands first need it.
    pub(crate) skeletons: Option<Box<SkeletonGenerator>>,
    /// The lands that were last simplified.
    pub(crate) simplified: Vec<Land>,
}

impl Game for Sprouts {
    type Component = Land;
    type Scratch = Scratch;

    fn options(
        &self,
        land: &Land,
        scratch: &mut Scratch,
        mut visit: impl FnMut(&[Land]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        scratch.generator.options(land, Keep::Vertices, &mut visit)
    }

    fn estimate(&self, land: &Land) -> Estimate {
        MISERE_ESTIMATOR.estimate(land)
    }

    fn is_small(&self, land: &Land) -> bool {
        land.discounted_lives() <= MAX_SMALL_LIVES
    }
}
