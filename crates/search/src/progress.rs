//! Counts of the work done, which another thread can watch.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::arena::{high, join, low};

/// Counts of a solver's work. With one thread they are the same on every run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Options made, duplicates included. Most of the time goes here.
    pub options: u64,
    /// How often the options of a component were made.
    pub expansions: u64,
    /// How often the options of a couple were looked over.
    pub visits: u64,
    /// Components whose nimber was proved.
    pub settled: u64,
    /// How often tables were dropped, in whole or in part, to make room.
    pub drops: u64,
}

impl Stats {
    /// The work done since `earlier`.
    #[must_use]
    pub fn since(self, earlier: Self) -> Self {
        let [now, earlier] = [self, earlier].map(Self::to_array);
        Self::from_array(std::array::from_fn(|at| now[at].saturating_sub(earlier[at])))
    }

    pub(crate) fn to_array(self) -> [u64; 5] {
        [self.options, self.expansions, self.visits, self.settled, self.drops]
    }

    pub(crate) fn from_array([options, expansions, visits, settled, drops]: [u64; 5]) -> Self {
        Self { options, expansions, visits, settled, drops }
    }
}

#[derive(Debug, Default)]
struct Counters {
    stats: [AtomicU64; 5],
    memory: AtomicU64,
    root: AtomicU64,
    imported: AtomicU64,
    heaps: AtomicU64,
}

/// A live view of a solver. Its clones are the same view.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Counters>);

impl Progress {
    /// The work done since the solver was made.
    pub fn stats(&self) -> Stats {
        Stats::from_array(self.0.stats.each_ref().map(|count| count.load(Relaxed)))
    }

    /// How many bytes the tables hold.
    pub fn memory(&self) -> u64 {
        self.0.memory.load(Relaxed)
    }

    /// How many options of the component being solved are settled, and how many it has.
    pub fn root_options(&self) -> (u32, u32) {
        let word = self.0.root.load(Relaxed);
        (high(word), low(word))
    }

    /// How many heaps of a take-and-break game have been computed.
    #[doc(hidden)]
    pub fn heaps(&self) -> u64 {
        self.0.heaps.load(Relaxed)
    }

    #[doc(hidden)]
    pub fn set_heaps(&self, heaps: u64) {
        self.0.heaps.store(heaps, Relaxed);
    }

    /// How often an answer has drawn on a result that rests on imported values.
    #[doc(hidden)]
    pub fn imports_used(&self) -> u64 {
        self.0.imported.load(Relaxed)
    }

    pub(crate) fn use_import(&self) {
        self.0.imported.fetch_add(1, Relaxed);
    }

    pub(crate) fn add(&self, stats: Stats) {
        for (count, more) in self.0.stats.iter().zip(stats.to_array()) {
            count.fetch_add(more, Relaxed);
        }
    }

    pub(crate) fn set_memory(&self, bytes: usize) {
        self.0.memory.store(bytes as u64, Relaxed);
    }

    pub(crate) fn set_root_options(&self, settled: u32, all: u32) {
        self.0.root.store(join(settled, all), Relaxed);
    }
}
