//! One stretch of search, during which the table only grows.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use sprague_core::{Meter, Nimber, Policy, Stop};

use crate::costs::{Costs, LeaningFactors};
use crate::progress::{Progress, Stats};
use crate::sink::ResultSink;
use crate::table::{Footprint, Full, Table};

/// What a round is to find out.
pub(crate) enum Goal<'a, C> {
    /// A question about one component with a heap.
    Couple { component: &'a C, heap: Nimber, question: Question },
    /// Does the mover lose any of these sums? Where their costs, as the options of a couple, reach the limits, it is no.
    AnyLost { sums: &'a [HeapedSum<C>], limits: Costs },
}

/// A sum of components plus a Nim heap.
pub struct HeapedSum<C> {
    /// The components.
    pub parts: Vec<C>,
    /// The size of the heap.
    pub heap: Nimber,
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
    /// The stack of a thread, or the list that it is making, has outgrown that thread's share of the working space.
    BufferFull,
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
    pub leaning_factors: LeaningFactors,
    pub meter: &'a Meter,
    pub progress: &'a Progress,
    pub sink: Option<&'a dyn ResultSink>,
    /// The work from which the sink wants wins, if there is a sink that wants any.
    pub min_work_of_wins: Option<u64>,
    pub footprint: Footprint,
    /// The bytes that each thread may use for its stack, and for the list that it is making.
    pub max_buffer_bytes: usize,
    pub has_many_threads: bool,
    /// The count of options at which the round ends.
    pub quota: u64,
    /// How many facts the table has learnt.
    pub new_facts: AtomicU64,
    pub end: OnceLock<End>,
}

impl Round<'_> {
    /// Takes a thread's counts, and tells it whether to go on.
    pub fn report(&self, stats: Stats, new_facts: u64) -> Result<(), End> {
        self.progress.add(stats);
        self.progress.set_memory(self.footprint.bytes(&self.table));
        self.new_facts.fetch_add(new_facts, Relaxed);
        self.meter.check().map_err(End::Stop)
    }

    /// Fails once any thread has ended the round.
    #[inline]
    pub fn check(&self) -> Result<(), End> {
        match self.end.get() {
            Some(&end) => Err(end),
            None => Ok(()),
        }
    }
}
