//! A search that starts from the results of a store.

use std::mem;

use sprague_core::{Budget, Meter};

use super::loading::{LoadOutcome, Loading, Storable};
use crate::context::Context;

/// The index of a store takes one part in so many of the memory of its search.
const INDEX_SHARE_DIVISOR: usize = 8;

/// A solver, which may still be waiting for some of the stored results.
pub(crate) struct StoredSearch<S: Storable> {
    /// The solver that questions are put to. While another is loading it is an empty one, which is only asked once the
    /// clock has run out, and so stops at once.
    pub solver: S,
    loading: Option<Box<Loading<S>>>,
    /// Whether [`load`](Self::load) has reported that the solver is ready.
    is_ready: bool,
}

impl<S: Storable> StoredSearch<S> {
    /// A search that has loaded nothing yet. `new` makes an empty solver.
    pub fn new(new: impl Fn(&Budget) -> S, context: &Context) -> Self {
        let mut budget = context.search_budget();
        let mut loading = None;
        if let Some((store, trust)) = &context.store {
            let index_memory = budget.memory / INDEX_SHARE_DIVISOR;
            budget.memory -= index_memory;
            let loading = loading.insert(Box::new(Loading::new(new(&budget), store.clone(), *trust, index_memory)));
            if context.pool.is_some() {
                loading.read_all();
            }
        }
        Self { solver: new(&budget), loading, is_ready: false }
    }

    /// Goes on loading while the clock runs. Returns true from the one call that leaves nothing more to load.
    ///
    /// If the store fails, the solver has none of its results, and the store has raised the interrupt.
    pub fn load(&mut self, meter: &Meter) -> bool {
        if let Some(loading) = self.loading.take() {
            match loading.resume(meter) {
                LoadOutcome::Loaded(solver) => self.solver = solver,
                LoadOutcome::Failed => {}
                LoadOutcome::Paused(loading) => {
                    self.loading = Some(loading);
                    return false;
                }
            }
        }
        let was_ready = mem::replace(&mut self.is_ready, true);
        !was_ready
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;
    use std::sync::{Arc, Mutex};
    use std::time::Duration;

    use sprague_core::{Interrupt, Stop, Winner};
    use sprague_search::sink::ResultSink;

    use super::*;
    use crate::store::entry::Entry;
    use crate::store::error::Cause;
    use crate::store::log::{self, Log};
    use crate::store::{Store, StoreErrorKind, Trust, info, info_within};
    use crate::{Query, Solver};

    /// More lines than opening checks when it has no time.
    const LINES: u64 = 10_000;

    fn write_large_store(folder: &Path) {
        let mut log = Log::open(folder).unwrap();
        while log.check_line(|_| Ok(())).unwrap() {}
        log.append(&"n 0*6 0 9\n".repeat(LINES as usize)).unwrap();
    }

    fn without_time() -> Budget {
        let mut budget = Budget::default();
        budget.time_limit = Some(Duration::ZERO);
        budget
    }

    /// Counts its entries, and stops the clock at each.
    struct Counter {
        entries: u64,
        clock: Arc<Mutex<Interrupt>>,
    }

    impl Storable for Counter {
        type LoadState = ();

        const HAS_TREES: bool = false;

        fn kind(&self) -> String {
            "counter".to_owned()
        }

        fn load(&mut self, _: Entry<'_>, (): &mut ()) -> Result<bool, Cause> {
            self.entries += 1;
            self.clock.lock().unwrap().raise();
            Ok(true)
        }

        fn write_to(&mut self, _: Arc<dyn ResultSink>, (): &()) {}
    }

    #[test]
    fn loading_goes_on_from_where_it_stopped() {
        let folder = tempfile::tempdir().unwrap();
        write_large_store(folder.path());
        let store = Store::open(folder.path(), &without_time()).unwrap();
        let clock = Arc::new(Mutex::new(Interrupt::default()));
        let new = |_: &Budget| Counter { entries: 0, clock: clock.clone() };
        let mut search = StoredSearch::new(new, &Solver::with_store(Budget::default(), &store, Trust::All).context);
        for slice in 0..=LINES {
            assert_eq!(search.solver.entries, 0);
            let budget = Budget::default();
            *clock.lock().unwrap() = budget.interrupt.clone();
            assert_eq!(search.load(&budget.start()), slice == LINES);
        }
        assert_eq!(search.solver.entries, LINES);
    }

    #[test]
    fn a_question_without_time_is_unknown_and_the_next_has_the_store() {
        let folder = tempfile::tempdir().unwrap();
        write_large_store(folder.path());
        assert_eq!(info_within(folder.path(), &without_time()).unwrap_err().kind(), StoreErrorKind::Time);
        let store = Store::open(folder.path(), &without_time()).unwrap();
        assert!(store.at_opening_if_checked().is_none());

        let mut solver = Solver::with_store(without_time(), &store, Trust::All);
        let six = "sprouts 6".parse().unwrap();
        let first = solver.solve(&six, Query::default());
        assert_eq!(first.winner, Winner::Unknown);
        assert_eq!(first.stop, Some(Stop::Time));

        solver.set_time_limit(None);
        let second = solver.solve(&six, Query::default());
        assert_eq!(second.winner, Winner::Second);
        assert_eq!(second.stats.options, 0);
        solver.solve(&"sprouts 4".parse().unwrap(), Query::default());
        store.sync().unwrap();
        assert_eq!(store.at_opening().normal, LINES);
        assert!(info(folder.path()).unwrap().normal > LINES);
    }

    #[test]
    fn damage_that_opening_did_not_reach_stops_the_question_and_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        write_large_store(folder.path());
        let path = log::path_in(folder.path());
        let damaged = std::fs::read_to_string(&path).unwrap() + "00000000 n 0*6 1 9\n";
        std::fs::write(&path, &damaged).unwrap();

        let budget = without_time();
        let store = Store::open(folder.path(), &budget).unwrap();
        let mut solver = Solver::with_store(budget, &store, Trust::All);
        solver.set_time_limit(None);
        assert_eq!(solver.solve(&"sprouts 6".parse().unwrap(), Query::default()).stop, Some(Stop::Interrupted));
        assert_eq!(store.at_opening().normal, LINES);
        assert_eq!(store.sync().unwrap_err().kind(), StoreErrorKind::Damaged);
        assert_eq!(std::fs::read_to_string(&path).unwrap(), damaged);
    }
}
