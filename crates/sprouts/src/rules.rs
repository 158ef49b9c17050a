//! Sprouts as a [`Game`].

use std::ops::ControlFlow;

use sprague_core::{Estimate, Game, Nimber, Policy};

use crate::equivalence::{self, Keep};
use crate::estimate::estimate;
use crate::land::Land;
use crate::moves::Mover;
use crate::weights::Weights;

/// The most lives of a small land, with two for each isolated spot. More makes misère trees dearer than they are worth.
const SMALL: u32 = 8;

/// The rules of Sprouts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sprouts;

/// Sprouts for normal play alone: in each option, small regions are replaced by simpler ones that act alike.
///
/// An option keeps its nimber, but need not be a position that a move leads to. Start from [`Simplified::position`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Simplified(pub Weights);

/// Working space for making moves. Once it has grown, making an option allocates nothing.
#[derive(Default)]
pub struct Scratch(Mover);

impl Sprouts {
    /// The land with each boundary `22` as `1`. That leaves its game tree as it is, so it serves misère play too.
    #[doc(hidden)]
    pub fn without_pairs(land: &Land, scratch: &mut Scratch) -> Land {
        scratch.0.simplify(land, Keep::Tree).0
    }

    /// The options of such a land, spelt in the same way.
    #[doc(hidden)]
    pub fn options_without_pairs(
        land: &Land,
        scratch: &mut Scratch,
        mut visit: impl FnMut(&[Land]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        scratch.0.options(land, Keep::Tree, &mut visit)
    }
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
        scratch.0.options(land, Keep::Vertices, &mut visit)
    }

    fn estimate(&self, land: &Land) -> Estimate {
        estimate(land, &Weights::MISERE)
    }

    fn is_small(&self, land: &Land) -> bool {
        land.census().map(|region| region.lives() - region.spots).sum::<u32>() <= SMALL
    }
}

impl Simplified {
    /// On each line that is not a comment: a region, its replacement, and the heap that goes with that.
    pub const RULES: &str = equivalence::LIST;

    /// A land with its regions replaced, and the heap, 0 or 1, that it then needs to have the same nimber.
    pub fn land(land: &Land, scratch: &mut Scratch) -> (Land, Nimber) {
        scratch.0.simplify(land, Keep::Nimber)
    }

    /// A position with its regions replaced, which has the same nimber.
    pub fn position(lands: &[Land]) -> Vec<Land> {
        let mut scratch = Scratch::default();
        let (mut lands, heaps): (Vec<Land>, Vec<Nimber>) =
            lands.iter().map(|land| Self::land(land, &mut scratch)).unzip();
        lands.extend((heaps.iter().sum::<Nimber>() % 2 == 1).then(Land::with_one_move));
        lands
    }
}

impl Game for Simplified {
    type Component = Land;
    type Scratch = Scratch;

    fn options(
        &self,
        land: &Land,
        scratch: &mut Scratch,
        mut visit: impl FnMut(&[Land]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        scratch.0.options(land, Keep::Nimber, &mut visit)
    }

    fn estimate(&self, land: &Land) -> Estimate {
        estimate(land, &self.0.features)
    }

    fn policy(&self) -> Policy {
        self.0.policy
    }
}
