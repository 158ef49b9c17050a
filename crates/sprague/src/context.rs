//! What a solver remembers, and how that shares one memory cap.
//!
//! One search keeps its tables at a time. Tables of values may use what the search has not, and are cut back to a small
//! share before it goes on. Both are found by their types and their rules, so nothing here names a game.

mod kept_tables;

use std::any::Any;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use sprague_core::{Budget, Meter, Stop};
use sprague_heaps::WorkLimits;
use sprague_search::Progress;
use sprague_search::distributed::SharedPool;

pub(crate) use self::kept_tables::KeptTable;
use self::kept_tables::KeptTables;
use crate::game::Refusal;
#[cfg(not(target_family = "wasm"))]
pub(crate) use crate::store::StoredSearch;
#[cfg(not(target_family = "wasm"))]
use crate::store::{Store, Trust};
use crate::sum::misere::MisereSum;
#[cfg(target_family = "wasm")]
pub(crate) use crate::unstored::StoredSearch;

/// Tables of values keep one part in this many of the cap while something else is computed.
const KEPT_SHARE: usize = 16;

/// All that outlasts a question.
pub(crate) struct Context {
    pub budget: Budget,
    /// The clock of the question in hand.
    pub meter: Meter,
    /// What a game has said about why it stopped, in the question in hand.
    pub cause: Option<String>,
    pub progress: Progress,
    #[cfg(not(target_family = "wasm"))]
    pub store: Option<(Store, Trust)>,
    /// Where there is a cluster, it does the searches whose rules its workers know.
    pub pool: Option<SharedPool>,
    /// The rules that every misère sum starts from.
    pub standard_sum: MisereSum,
    /// A [`KeptSearch`] of some type. The mutex is never locked: it makes a solver `Sync` where a search is not.
    search: Option<Mutex<Box<dyn Any + Send>>>,
    tables: KeptTables,
}

/// A search with the rules that it belongs to.
struct KeptSearch<R, S> {
    rules: R,
    solver: S,
}

impl Context {
    pub fn new(budget: Budget, standard_sum: MisereSum) -> Self {
        Self {
            meter: budget.start(),
            budget,
            cause: None,
            progress: Progress::default(),
            #[cfg(not(target_family = "wasm"))]
            store: None,
            pool: None,
            standard_sum,
            search: None,
            tables: KeptTables::default(),
        }
    }

    /// Starts the clock for a new question.
    pub fn restart(&mut self) -> &mut Self {
        self.meter = self.budget.start();
        self.cause = None;
        self
    }

    /// Turns a request down if it has stopped because the user's rules failed, and the game has said how.
    pub fn check_rules(&self, stop: Option<Stop>) -> Result<(), Refusal> {
        match (stop, &self.cause) {
            (Some(Stop::Rules), Some(cause)) => Err(Refusal::failed_rules(cause)),
            _ => Ok(()),
        }
    }

    /// Does some work with only a slice of the time that is left.
    pub fn within<T>(&mut self, slice: Duration, work: impl FnOnce(&mut Self) -> T) -> T {
        let whole = self.meter.clone();
        self.meter = whole.within(slice);
        let result = work(self);
        self.meter = whole;
        result
    }

    /// Does without imported values from now on, and forgets all that may rest on them.
    #[cfg(not(target_family = "wasm"))]
    pub fn distrust_imports(&mut self) {
        if let Some((store, trust @ Trust::All)) = &mut self.store {
            *trust = Trust::Proved;
            if store.at_opening_if_checked().is_none_or(|info| info.imported > 0) {
                self.search = None;
            }
        }
    }

    /// What a computation other than the search may use.
    pub fn work_limits(&self) -> WorkLimits {
        let searched = if self.search.is_some() { self.progress.memory() as usize } else { 0 };
        WorkLimits { meter: self.meter.clone(), memory: self.search_budget().memory.saturating_sub(searched) }
    }

    /// What the search may use.
    pub fn search_budget(&self) -> Budget {
        let mut budget = self.budget.clone();
        budget.memory -= budget.memory / KEPT_SHARE;
        budget
    }

    /// The table of values for these rules. If there is none, `new` makes it within the bytes that it is given.
    pub fn table<R, T>(&mut self, rules: &R, new: impl FnOnce(usize) -> T) -> &mut T
    where
        R: Any + Clone + PartialEq + Send + Sync,
        T: KeptTable,
    {
        let index = self.tables.find::<R, T>(rules).unwrap_or_else(|| {
            self.trim_tables();
            let table = new(self.work_limits().memory);
            self.tables.insert(rules.clone(), table)
        });
        self.tables.get_mut::<R, T>(index)
    }

    /// The search for these rules. If another is kept, that one is dropped and `new` makes this one.
    pub fn search<R, S>(&mut self, rules: &R, new: impl FnOnce(&Self) -> S) -> &mut S
    where
        R: Any + Clone + PartialEq + Send,
        S: Any + Send,
    {
        self.trim_tables();
        let is_kept = self.kept_search::<R, S>().is_some_and(|kept| kept.rules == *rules);
        if !is_kept {
            // The old search gives its memory back before the new one takes any.
            self.search = None;
            let kept = KeptSearch { rules: rules.clone(), solver: new(self) };
            self.search = Some(Mutex::new(Box::new(kept)));
        }
        &mut self.kept_search::<R, S>().expect("a search of this type is kept").solver
    }

    fn kept_search<R: Any, S: Any>(&mut self) -> Option<&mut KeptSearch<R, S>> {
        let kept = self.search.as_mut()?.get_mut().unwrap_or_else(PoisonError::into_inner);
        kept.downcast_mut()
    }

    fn trim_tables(&mut self) {
        self.tables.trim(self.budget.memory / KEPT_SHARE);
    }
}
