//! Solves positions of the catalogue's games within a budget.

use std::time::{Duration, Instant};

use sprague_core::{Budget, Convention, Winner};
use sprague_search::{Progress, Stats};
use sprague_sprouts::Sprouts;

use crate::position::Position;
use crate::solution::{Query, Solution};

/// Solves positions one after another, and keeps what it proves for the next.
pub struct Solver {
    budget: Budget,
    tables: Tables,
}

/// What a solver remembers.
pub(crate) struct Tables {
    pub sprouts: sprague_search::Solver<Sprouts>,
}

impl Solver {
    /// A solver with empty tables. The time limit of the budget applies to each position.
    pub fn new(budget: Budget) -> Self {
        Self { tables: Tables { sprouts: sprague_search::Solver::new(Sprouts, &budget) }, budget }
    }

    /// A live view of the work, for another thread to watch.
    pub fn progress(&self) -> Progress {
        self.tables.sprouts.progress()
    }

    /// Answers as much of the query as the budget allows.
    pub fn solve(&mut self, position: &Position, query: Query) -> Solution {
        let (started, before) = (Instant::now(), self.progress().stats());
        self.tables.sprouts.set_meter(self.budget.start());
        let mut solution = Solution {
            game: position.game(),
            position: position.0.to_string(),
            convention: Convention::Normal,
            winner: Winner::Unknown,
            nimber: None,
            moves: Vec::new(),
            stop: None,
            elapsed: Duration::ZERO,
            stats: Stats::default(),
        };
        solution.stop = position.0.solve(&mut self.tables, query, &mut solution).err();
        solution.elapsed = started.elapsed();
        solution.stats = self.progress().stats().since(before);
        solution
    }
}
