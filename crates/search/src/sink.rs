//! Results on their way out of a solver: to a store, a proof or another solver.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use sprague_core::Nimber;

/// A sum with up to so many parts of each kind needs no allocation.
const USUAL_PARTS: usize = 8;
/// The most binary digits of work that a [`Note`] is believed to have.
const MAX_WORK_DIGITS: u8 = 40;

/// Takes the results of a solver as they are proved. Any thread of the search may call it.
///
/// A [`Solver`](crate::Solver) sends nimbers and wins, and a [`MisereSolver`](crate::MisereSolver) sends trees and
/// lost sums. A sink ignores each kind of result whose method it leaves out. Components are given by their keys.
///
/// A sink that keeps its results can give them back, and then none that the solver drops is searched for again.
///
/// ```
/// use std::sync::atomic::{AtomicU64, Ordering};
///
/// use sprague_search::sink::{Note, ResultSink};
///
/// struct LossCounter(AtomicU64);
///
/// impl ResultSink for LossCounter {
///     fn add_nimber(&self, _key: &[u8], nimber: u32, _note: Note) {
///         if nimber == 0 {
///             self.0.fetch_add(1, Ordering::Relaxed);
///         }
///     }
/// }
/// ```
pub trait ResultSink: Send + Sync {
    /// Takes the nimber of a component.
    fn add_nimber(&self, _key: &[u8], _nimber: Nimber, _note: Note) {}

    /// The least count of expansions that a win or an open couple must have taken to be sent. `None` if none is to be.
    /// They are many, so sending them takes time.
    fn min_work_of_wins(&self) -> Option<u64> {
        None
    }

    /// Takes the result that the mover wins a component plus a Nim heap, which is therefore not its nimber.
    fn add_win(&self, _key: &[u8], _heap: Nimber, _note: Note) {}

    /// Takes the bits of the costs at which the search has left a component plus a Nim heap. They are mere guidance.
    fn add_open_couple(&self, _key: &[u8], _heap: Nimber, _costs: u64, _note: Note) {}

    /// Takes a misère tree, given by its options, and returns a new name for it, which is not 0.
    ///
    /// A sink that returns `None` is sent no sum that holds the tree.
    fn add_tree(&self, _options: &[Term]) -> Option<u32> {
        None
    }

    /// Takes a sum that the mover loses in misère play. Its trees have all been named.
    fn add_lost_sum(&self, _sum: &NamedSum<&[u8]>, _note: Note) {}

    /// Is told that the solver has dropped results. A sink that can give them back must now be ready to.
    fn prepare_to_find(&self) {}

    /// Whether it may have results that the solver has not. If so, the solver asks it about each key that it lacks.
    fn has_more_results(&self) -> bool {
        false
    }

    /// Gives back the nimber of a component.
    fn find_nimber(&self, _key: &[u8]) -> Option<KeptNimber> {
        None
    }

    /// Gives back the heap, 0 or 1, beside which the mover loses a sum in misère play.
    fn find_losing_heap(&self, _sum: &NamedSum<&[u8]>) -> Option<KeptNimber> {
        None
    }
}

/// A result that a sink gives back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeptNimber {
    /// The heap beside which the mover loses.
    pub nimber: Nimber,
    /// What came with the result.
    pub note: Note,
}

/// What is kept with a result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    /// How many binary digits its count of expansions has. Costly results are the last to be dropped.
    pub work: u8,
    /// Whether it rests on a value that was taken on trust.
    pub imported: bool,
}

impl Note {
    pub(crate) fn new(expansions: u64, imported: bool) -> Self {
        let digits = u64::BITS - expansions.leading_zeros();
        Self { work: digits as u8, imported }
    }

    /// The least count of expansions that has `work` binary digits.
    pub(crate) fn expansions(self) -> u64 {
        (1 << self.work.min(MAX_WORK_DIGITS)) / 2
    }
}

/// A named misère tree, perhaps plus a Nim heap of 1. The name 0 is the game with no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    /// The name of the tree.
    pub name: u32,
    /// Whether the heap of 1 is added.
    pub odd: bool,
}

/// A misère sum in terms that outlast a solver.
#[derive(Clone, Debug)]
pub struct NamedSum<C> {
    /// The parts that are not trees.
    pub components: SmallVec<[C; USUAL_PARTS]>,
    /// The parts that are trees.
    pub terms: SmallVec<[Term; USUAL_PARTS]>,
}

impl<C> Default for NamedSum<C> {
    fn default() -> Self {
        Self { components: SmallVec::new(), terms: SmallVec::new() }
    }
}

/// A result that was given to a solver contradicts one that it knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// The nimber that the solver knows. `None` if it only knows that the given one is wrong.
    pub known: Option<Nimber>,
}
