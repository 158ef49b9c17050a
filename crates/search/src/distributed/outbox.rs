//! The facts that a solver has found and not yet passed on.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use sprague_core::Nimber;

use super::messages::{CoupleState, Fact};
use crate::sink::{KeptNimber, Note, ResultSink};

pub(super) struct Outbox {
    facts: Mutex<Vec<Fact>>,
    /// It takes the wins and open couples that took so many expansions, and none if this is `None`.
    min_win_work: Option<u64>,
    /// Another sink, which is sent the nimbers too.
    next: Option<Arc<dyn ResultSink>>,
}

impl Outbox {
    /// An outbox that takes nimbers, and passes them on to the sink that the coordinator had before.
    pub fn for_coordinator(next: Option<Arc<dyn ResultSink>>) -> Self {
        Self { facts: Mutex::default(), min_win_work: None, next }
    }

    /// An outbox that takes nimbers, and the wins and open couples that took enough work.
    pub fn for_job(min_win_work: u64) -> Self {
        Self { facts: Mutex::default(), min_win_work: Some(min_win_work), next: None }
    }

    pub fn take(&self) -> Vec<Fact> {
        std::mem::take(&mut self.facts())
    }

    fn facts(&self) -> MutexGuard<'_, Vec<Fact>> {
        self.facts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ResultSink for Outbox {
    fn add_nimber(&self, key: &[u8], nimber: Nimber, note: Note) {
        if let Some(next) = &self.next {
            next.add_nimber(key, nimber, note);
        }
        self.facts().push(Fact { key: key.into(), heap: nimber, note, state: CoupleState::Lost });
    }

    fn min_work_of_wins(&self) -> Option<u64> {
        self.min_win_work
    }

    fn add_win(&self, key: &[u8], heap: Nimber, note: Note) {
        self.facts().push(Fact { key: key.into(), heap, note, state: CoupleState::Won });
    }

    fn add_open_couple(&self, key: &[u8], heap: Nimber, costs: u64, note: Note) {
        self.facts().push(Fact { key: key.into(), heap, note, state: CoupleState::Open(costs) });
    }

    fn prepare_to_find(&self) {
        if let Some(next) = &self.next {
            next.prepare_to_find();
        }
    }

    fn has_more_results(&self) -> bool {
        self.next.as_ref().is_some_and(|next| next.has_more_results())
    }

    fn find_nimber(&self, key: &[u8]) -> Option<KeptNimber> {
        self.next.as_ref()?.find_nimber(key)
    }
}
