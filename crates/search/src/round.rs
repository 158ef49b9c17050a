//! One stretch of search, during which the table only grows.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use sprague_core::{Component, Meter, Nimber, Policy, Stop};

use crate::arena::Full;
use crate::journal::Journal;
use crate::key;
use crate::progress::{Progress, Stats};
use crate::table::Table;

/// What a round is to find out.
pub(crate) enum Goal<'a, C> {
    /// A question about one component with a heap.
    Couple(&'a C, Nimber, Question),
    /// Does the mover lose any of these sums, each with a heap?
    AnyLost(&'a [(Vec<C>, Nimber)]),
}

impl<C: Component> Goal<'_, C> {
    /// The hash and the heap of its couple, if it has one.
    pub fn name(&self) -> Option<(u32, Nimber)> {
        if let Self::Couple(component, heap, _) = self { Some((key::hash(component.key()), *heap)) } else { None }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Question {
    /// Does the mover win the component plus the heap?
    MoverWins,
    /// Is the heap the nimber of one of the component's options? A yes leaves that option settled in the table.
    HasOption,
}

/// Why a round ends.
#[derive(Clone, Copy, Debug)]
pub(crate) enum End {
    Answer(bool),
    Stop(Stop),
    Full(Full),
    /// It has made as many options as it was allowed.
    Quota,
}

impl From<Full> for End {
    fn from(full: Full) -> Self {
        Self::Full(full)
    }
}

/// What the threads of a round share.
pub(crate) struct Round<'a> {
    pub table: Table<'a>,
    pub policy: Policy,
    pub meter: &'a Meter,
    pub progress: &'a Progress,
    pub journal: Option<&'a Journal>,
    /// Is told of each couple that is found to be won.
    pub win_journal: Option<&'a Journal>,
    pub gauge: &'a (dyn Fn(&Table<'_>) -> usize + Sync),
    /// The bytes that each thread may use for its stack, and for the list that it is making.
    pub buffer_limit: usize,
    pub shared: bool,
    /// The count of options at which the round ends.
    pub quota: u64,
    /// How many facts, records and couples have been added.
    pub news: AtomicU64,
    pub end: OnceLock<End>,
}

impl Round<'_> {
    /// Takes a thread's counts, and tells it whether to go on.
    pub fn report(&self, stats: Stats, news: u64) -> Result<(), End> {
        self.progress.add(stats);
        self.progress.set_memory((self.gauge)(&self.table));
        self.news.fetch_add(news, Relaxed);
        self.meter.check().map_err(End::Stop)
    }

    /// Fails once any thread has ended the round.
    #[inline]
    pub fn check(&self) -> Result<(), End> {
        self.end.get().map_or(Ok(()), |&end| Err(end))
    }
}
