//! Sprouts with the parts in a book replaced, as a [`Game`].

use std::ops::ControlFlow;
use std::sync::Arc;

use sprague_core::{Convention, Estimate, Game, Nimber};

use crate::equivalence::{Book, Keep, RuleLog};
use crate::estimate::Estimator;
use crate::estimate::weights::{Features, MISERE_WEIGHTS, NORMAL_WEIGHTS, Weight};
use crate::land::Land;
use crate::rules::{MAX_SMALL_LIVES, Scratch};

/// Sprouts for one convention alone: in each option, parts are replaced by simpler ones that act alike.
///
/// An option keeps its winner in every sum, but need not be a position that a move leads to. Start from
/// [`Simplified::position`]. Clones share their log of rules.
#[derive(Clone)]
pub struct Simplified {
    convention: Convention,
    log: Arc<RuleLog>,
    estimator: Estimator,
    max_small_lives: u32,
}

impl Simplified {
    /// The rules with the shipped book and weights.
    pub fn new(convention: Convention) -> Self {
        Self::with_book(convention, Book::shipped(convention))
    }

    /// The rules with the shipped weights and another book, which must hold in the convention.
    pub fn with_book(convention: Convention, book: &'static Book) -> Self {
        let weights = match convention {
            Convention::Normal => NORMAL_WEIGHTS,
            Convention::Misere => MISERE_WEIGHTS,
        };
        Self {
            convention,
            log: Arc::new(RuleLog::new(book)),
            estimator: Estimator::new(weights),
            max_small_lives: MAX_SMALL_LIVES,
        }
    }

    /// The same rules with other weights for their estimates.
    #[must_use]
    pub fn with_weights(self, weights: Features<Weight>) -> Self {
        Self { estimator: Estimator::new(weights), ..self }
    }

    /// The same rules with another limit for small lands.
    #[must_use]
    pub fn with_max_small_lives(self, max_small_lives: u32) -> Self {
        Self { max_small_lives, ..self }
    }

    /// The most lives of a small land, less one for each two isolated spots, rounded up.
    pub fn max_small_lives(&self) -> u32 {
        self.max_small_lives
    }

    /// Which rules of the book have been applied.
    pub fn log(&self) -> &RuleLog {
        &self.log
    }

    /// The lands that one land becomes, and the Nim heap that must stand beside them.
    pub fn land<'a>(&self, land: &Land, scratch: &'a mut Scratch) -> (&'a [Land], Nimber) {
        scratch.0.simplify(land, Keep::Winners(&self.log))
    }

    /// The lands that a position becomes, with those that stand for its heap.
    pub fn position(&self, lands: &[Land]) -> Vec<Land> {
        let mut scratch = Scratch::default();
        let mut simplified = Vec::new();
        let mut total_heap = 0;
        for land in lands {
            let (lands, heap) = self.land(land, &mut scratch);
            simplified.extend_from_slice(lands);
            total_heap ^= heap;
        }
        simplified.extend_from_slice(Land::of_heap(total_heap));
        simplified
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
        let keep = Keep::Winners(&self.log);
        // A tree needs all options, so their order makes no difference.
        if self.convention == Convention::Misere && self.is_small(land) {
            return scratch.0.options(land, keep, &mut visit);
        }
        scratch.0.ranked_options(land, keep, &mut visit)
    }

    fn estimate(&self, land: &Land) -> Estimate {
        self.estimator.estimate(land)
    }

    fn is_small(&self, land: &Land) -> bool {
        land.discounted_lives() <= self.max_small_lives
    }
}
