//! What a solver remembers, and how that shares one memory cap.
//!
//! One search keeps its tables at a time. Tables of heap values may use what the search has not, and are cut back
//! to a small share before it goes on.

mod heap_tables;

use std::time::Duration;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use sprague_core::{Budget, Convention, Meter, Stop};
use sprague_heaps::even_wins::EvenWins;
use sprague_heaps::octal::{Code, Means, Octal};
use sprague_heaps::{Allowance, Set, Subtraction};
use sprague_search::spread::SharedCrew;
use sprague_search::{MisereSolver, Progress, Solver};
use sprague_sprouts::Simplified;

use self::heap_tables::{HeapTables, Shelf};
use crate::mixed::Mixed;
use crate::spelling::{name_land, name_piece};
use crate::store::{Store, Trust};

/// The share of the cap that heap tables keep while something else is computed.
const KEPT_SHARE: usize = 16;

enum Search {
    None,
    Sprouts(Box<Solver<Simplified>>),
    Mixed(Mixed, Box<MisereSolver<Mixed>>),
}

pub(crate) struct Context {
    pub budget: Budget,
    pub meter: Meter,
    pub progress: Progress,
    pub store: Option<(Store, Trust)>,
    /// Where there is one, it does the searches that need nothing but the rules of Sprouts, Nim and Wythoff's game.
    pub crew: Option<SharedCrew>,
    search: Search,
    heaps: HeapTables,
}

impl Context {
    pub fn new(budget: Budget) -> Self {
        let (meter, progress) = (budget.start(), Progress::default());
        Self { budget, meter, progress, store: None, crew: None, search: Search::None, heaps: HeapTables::default() }
    }

    /// Starts the clock for a new question.
    pub fn restart(&mut self) -> &mut Self {
        self.meter = self.budget.start();
        self
    }

    /// Does without imported values from now on, and forgets all that may rest on them.
    pub fn distrust_imports(&mut self) {
        if let Some((store, trust @ Trust::All)) = &mut self.store {
            *trust = Trust::Proved;
            if store.at_opening().imported > 0 {
                self.search = Search::None;
            }
        }
    }

    /// A new solver with the stored results. If they cannot all be read, it has none, and the interrupt is raised.
    fn stocked<S>(&self, new: impl Fn() -> S, attach: fn(&Store, &mut S, Trust) -> bool) -> Box<S> {
        let mut solver = new();
        let is_read = self.store.as_ref().is_none_or(|(store, trust)| attach(store, &mut solver, *trust));
        Box::new(if is_read { solver } else { new() })
    }

    /// Does some work with only a slice of the time that is left.
    pub fn within<T>(&mut self, slice: Duration, work: impl FnOnce(&mut Self) -> T) -> T {
        let whole = self.meter.clone();
        self.meter = whole.within(slice);
        let result = work(self);
        self.meter = whole;
        result
    }

    /// What a computation other than the search may use.
    pub fn allowance(&self) -> Allowance {
        let searched = if matches!(self.search, Search::None) { 0 } else { self.progress.memory() as usize };
        Allowance { meter: self.meter.clone(), memory: self.search_budget().memory.saturating_sub(searched) }
    }

    fn search_budget(&self) -> Budget {
        let mut budget = self.budget.clone();
        budget.memory -= budget.memory / KEPT_SHARE;
        budget
    }

    fn trim(&mut self) {
        self.heaps.trim(self.budget.memory / KEPT_SHARE);
    }

    pub fn subtraction(&mut self, set: &Set) -> (&mut Subtraction, &Meter) {
        let at = self.place(|heaps| &mut heaps.subtraction, set, |memory| Subtraction::new(set, memory));
        (&mut self.heaps.subtraction[at].1, &self.meter)
    }

    pub fn even_wins(&mut self, set: &Set, convention: Convention) -> (&mut EvenWins, &Meter) {
        let new = |memory| EvenWins::new(set, convention, memory);
        let at = self.place(|heaps| &mut heaps.even_wins, &(set.clone(), convention), new);
        (&mut self.heaps.even_wins[at].1, &self.meter)
    }

    pub fn octal(&mut self, code: &Code) -> &mut Octal {
        let threads = self.budget.threads.get();
        let new = |memory| Octal::new(code, Means { memory, threads, vectors: true });
        let at = self.place(|heaps| &mut heaps.octal, code, new);
        &mut self.heaps.octal[at].1
    }

    /// Where the table of these rules is on its shelf. If it is not, it is made, within the memory that is left.
    fn place<R: Clone + PartialEq, T>(
        &mut self,
        shelf: fn(&mut HeapTables) -> &mut Shelf<R, T>,
        rules: &R,
        new: impl FnOnce(usize) -> T,
    ) -> usize {
        shelf(&mut self.heaps).iter().position(|(known, _)| known == rules).unwrap_or_else(|| {
            self.trim();
            let table = new(self.allowance().memory);
            let shelf = shelf(&mut self.heaps);
            shelf.push((rules.clone(), table));
            shelf.len() - 1
        })
    }

    /// Does a moment's work on a table, in view of the progress. False once the heaps up to `last` are known.
    pub fn step_octal(&mut self, code: &Code, last: u64) -> Result<bool, Stop> {
        let (meter, progress, table) = (self.meter.clone(), self.progress.clone(), self.octal(code));
        table.step(last, &meter).inspect(|_| progress.set_heaps(table.computed()))
    }

    /// The table, with all heaps up to `last` known.
    pub fn octal_up_to(&mut self, code: &Code, last: &BigUint) -> Result<&mut Octal, Stop> {
        while self.step_octal(code, last.to_u64().unwrap_or(u64::MAX))? {}
        Ok(self.octal(code))
    }

    /// The solver of normal play, which takes simplified lands.
    pub fn sprouts(&mut self) -> &mut Solver<Simplified> {
        self.trim();
        if !matches!(self.search, Search::Sprouts(_)) {
            self.search = Search::None;
            let new = || Solver::with_progress(Simplified::default(), &self.search_budget(), self.progress.clone());
            let mut solver = self.stocked(new, Store::attach_normal);
            self.crew.iter().for_each(|crew| solver.lead(crew.clone(), name_land));
            self.search = Search::Sprouts(solver);
        }
        let Search::Sprouts(solver) = &mut self.search else { unreachable!("it was set above") };
        solver.set_meter(self.meter.clone());
        solver
    }

    pub fn mixed(&mut self, game: &Mixed) -> &mut MisereSolver<Mixed> {
        self.trim();
        if !matches!(&self.search, Search::Mixed(known, _) if known == game) {
            self.search = Search::None;
            let new = || MisereSolver::with_progress(game.clone(), &self.search_budget(), self.progress.clone());
            let mut solver = self.stocked(new, Store::attach_misere);
            self.crew
                .iter()
                .filter(|_| *game == Mixed::default())
                .for_each(|crew| solver.lead(crew.clone(), name_piece));
            self.search = Search::Mixed(game.clone(), solver);
        }
        let Search::Mixed(_, solver) = &mut self.search else { unreachable!("it was set above") };
        solver.set_meter(self.meter.clone());
        solver
    }
}
