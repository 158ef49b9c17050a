//! Sprouts with the parts in a book replaced, as a [`Game`].

use std::ops::ControlFlow;
use std::sync::Arc;

use sprague_core::{Budget, Convention, Estimate, Game, Nimber};

use crate::equivalence::{Book, Keep, RuleLog};
use crate::estimate::Estimator;
use crate::estimate::network::Network;
use crate::estimate::weights::{Features, MISERE_WEIGHTS, NORMAL_WEIGHTS, Weight};
use crate::land::Land;
use crate::rules::{MAX_SMALL_LIVES, Scratch};
use crate::skeletons::{SkeletonGenerator, TooLarge};

/// What the tables of skeletons may keep where no budget is given.
const DEFAULT_TABLE_BYTES: usize = 1 << 20;
/// Tables of skeletons that are smaller than this would be emptied for nearly every land.
const MIN_TABLE_BYTES: usize = 32 << 10;
/// Tables of skeletons that are larger than this save little more.
const MAX_TABLE_BYTES: usize = 64 << 20;
/// The tables of all threads keep one part in so many of a memory cap. They may double before they are emptied.
const TABLE_SHARE_DIVISOR: usize = 64;

/// Sprouts for one convention alone: in each option, parts are replaced by simpler ones that act alike.
///
/// An option keeps its winner in every sum, but need not be a position that a move leads to. Start from
/// [`Simplified::position`], which also gives each land the spelling that these rules use. Clones share their log
/// of rules.
#[derive(Clone)]
pub struct Simplified {
    convention: Convention,
    log: Arc<RuleLog>,
    estimator: Estimator,
    network: Option<Network>,
    max_small_lives: u32,
    /// How many bytes the tables of skeletons may keep in each [`Scratch`].
    max_table_bytes: usize,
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
            network: Network::shipped(convention),
            max_small_lives: MAX_SMALL_LIVES,
            max_table_bytes: DEFAULT_TABLE_BYTES,
        }
    }

    /// The same rules with other weights for their estimates.
    #[must_use]
    pub fn with_weights(self, weights: Features<Weight>) -> Self {
        Self { estimator: Estimator::new(weights), ..self }
    }

    /// The same rules with another network to correct their estimates, or with none.
    #[must_use]
    pub fn with_network(self, network: Option<Network>) -> Self {
        Self { network, ..self }
    }

    /// The same rules, with tables of skeletons that fit in the working space of a search with this budget.
    #[must_use]
    pub fn within(self, budget: &Budget) -> Self {
        let share = budget.memory / TABLE_SHARE_DIVISOR / budget.threads;
        Self { max_table_bytes: share.clamp(MIN_TABLE_BYTES, MAX_TABLE_BYTES), ..self }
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
        let Scratch { generator, skeletons, simplified } = scratch;
        let skeletons = skeletons.get_or_insert_default();
        skeletons.trim(self.max_table_bytes);
        simplified.clear();
        if let Ok(heap) = skeletons.simplify(land, &self.log, simplified) {
            return (simplified, heap);
        }
        let (lands, heap) = generator.simplify(land, Keep::Winners(&self.log));
        let further_heap = self.pass_through_tables(lands, skeletons, simplified);
        (simplified, heap ^ further_heap)
    }

    /// Fills a buffer with some lands as the tables simplify and spell them, unless they are too large. Returns the
    /// heap that must then stand beside them.
    fn pass_through_tables(&self, lands: &[Land], skeletons: &mut SkeletonGenerator, buffer: &mut Vec<Land>) -> Nimber {
        skeletons.trim(self.max_table_bytes);
        buffer.clear();
        let mut total_heap = 0;
        for land in lands {
            match skeletons.simplify(land, &self.log, buffer) {
                Ok(heap) => total_heap ^= heap,
                Err(TooLarge) => buffer.push(land.clone()),
            }
        }
        total_heap
    }

    /// The lands that a position becomes, with those that stand for its heap.
    pub fn position(&self, lands: &[Land]) -> Vec<Land> {
        self.position_in(lands, &mut Scratch::default())
    }

    /// The lands that a position becomes, as [`Self::position`] gives them, for a caller that has many positions.
    pub fn position_in(&self, lands: &[Land], scratch: &mut Scratch) -> Vec<Land> {
        let mut simplified = Vec::new();
        let mut total_heap = 0;
        for land in lands {
            let (lands, heap) = self.land(land, scratch);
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
        let Scratch { generator, skeletons, simplified } = scratch;
        // Each level of a tree has its own scratch space, whose tables would not be used enough to pay.
        if self.convention == Convention::Misere && self.is_small(land) {
            return generator.options(land, Keep::Winners(&self.log), &mut visit);
        }
        let skeletons = skeletons.get_or_insert_default();
        skeletons.trim(self.max_table_bytes);
        if let Ok(flow) = skeletons.options(land, &self.log, generator, &mut visit) {
            return flow;
        }
        // An option may be given twice, so it does no harm if the tables have given some.
        generator.options(land, Keep::Winners(&self.log), &mut |lands: &[Land]| {
            let heap = self.pass_through_tables(lands, skeletons, simplified);
            simplified.extend_from_slice(Land::of_heap(heap));
            visit(simplified)
        })
    }

    fn estimate(&self, land: &Land) -> Estimate {
        match &self.network {
            Some(network) => self.estimator.corrected_estimate(land, network),
            None => self.estimator.estimate(land),
        }
    }

    fn is_small(&self, land: &Land) -> bool {
        land.discounted_lives() <= self.max_small_lives
    }
}
