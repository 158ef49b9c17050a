//! Takes the results of one search to the log and to the index, and gives them back from the index.

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use sprague_core::Nimber;
use sprague_search::sink::{KeptNimber, NamedSum, Note, ResultSink, Term};

use super::index::{Index, Key};
use super::pending::PendingLines;
use crate::games::sprouts::LandPieces;
use crate::games::sprouts::spelling::write_terms;

/// Where the results of a search come from.
#[derive(Clone, Copy)]
pub(super) enum Phase {
    /// From lines that the index has too.
    Rereading,
    /// From lines that the index has not.
    Indexing,
    /// From the search itself.
    Searching,
}

pub(super) struct StoreSink {
    pub index: Index,
    lines: Arc<PendingLines>,
    phase: AtomicU8,
}

impl StoreSink {
    /// The sink of a search that has yet to be given the log.
    pub fn new(index: Index, lines: Arc<PendingLines>) -> Self {
        Self { index, lines, phase: AtomicU8::new(Phase::Indexing as u8) }
    }

    pub fn set_phase(&self, phase: Phase) {
        self.phase.store(phase as u8, Relaxed);
    }

    fn is_in(&self, phase: Phase) -> bool {
        self.phase.load(Relaxed) == phase as u8
    }

    fn add_to_index(&self, key: &Key, result: KeptNimber) {
        if !self.is_in(Phase::Rereading) {
            self.index.add_result(key, result);
        }
    }
}

/// What the heaps of 1 in a sum add up to.
fn heap_of(sum: &NamedSum<&[u8]>) -> Nimber {
    sum.terms.iter().fold(0, |heap, term| heap ^ Nimber::from(term.odd))
}

impl ResultSink for StoreSink {
    fn add_nimber(&self, key: &[u8], nimber: Nimber, note: Note) {
        self.add_to_index(&Key::of_land(key), KeptNimber { nimber, note });
        if self.is_in(Phase::Searching) {
            self.lines.add_nimber(key, nimber, note);
        }
    }

    fn add_tree(&self, options: &[Term]) -> Option<u32> {
        self.index.add_tree(&write_terms(options), || self.lines.add_tree(options))
    }

    fn add_lost_sum(&self, sum: &NamedSum<&[u8]>, note: Note) {
        if !sum.components.iter().all(|key| LandPieces::is_land(key)) {
            return;
        }
        self.add_to_index(&Key::of_sum(sum), KeptNimber { nimber: heap_of(sum), note });
        if self.is_in(Phase::Searching) {
            self.lines.add_lost_sum(sum, note);
        }
    }

    fn prepare_to_find(&self) {
        self.index.prepare_to_find();
    }

    fn has_more_results(&self) -> bool {
        self.index.has_more_results() && !self.is_in(Phase::Rereading)
    }

    fn find_nimber(&self, key: &[u8]) -> Option<KeptNimber> {
        self.index.find(&Key::of_land(key))
    }

    fn find_losing_heap(&self, sum: &NamedSum<&[u8]>) -> Option<KeptNimber> {
        let kept = self.index.find(&Key::of_sum(sum))?;
        Some(KeptNimber { nimber: kept.nimber ^ heap_of(sum), ..kept })
    }
}
