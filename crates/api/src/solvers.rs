//! The solvers that all requests share, and which of them answers what.

use sprague::{Budget, Convention, Position};

/// The percentage of the memory cap that each solver of long searches gets.
const SEARCH_PERCENT: usize = 40;
/// The percentage of the memory cap that the general solver gets. What is left is for requests and pictures.
const GENERAL_PERCENT: usize = 10;

/// One of the solvers that a host keeps.
///
/// A solver holds the tables of one search at a time, so questions that would evict each other's results are kept apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolverKind {
    /// Takes the positions that need large tables, in normal play.
    NormalSearch,
    /// Takes the positions that need large tables, in misère play.
    MisereSearch,
    /// Takes all other positions, and the tables of values.
    General,
}

/// One `T` for each [`SolverKind`]: a solver, or whatever the host wraps it in.
pub struct Solvers<T> {
    normal_search: T,
    misere_search: T,
    general: T,
}

impl SolverKind {
    pub(crate) fn for_position(position: &Position, convention: Convention) -> Self {
        if position.needs_large_tables() { Self::for_search(convention) } else { Self::General }
    }

    pub(crate) fn for_search(convention: Convention) -> Self {
        match convention {
            Convention::Normal => Self::NormalSearch,
            Convention::Misere => Self::MisereSearch,
        }
    }
}

impl<T> Solvers<T> {
    /// Makes each solver from its share of the budget.
    pub fn new(budget: &Budget, new_solver: impl Fn(Budget) -> T) -> Self {
        let with_share = |percent: usize| {
            let mut share = budget.clone();
            share.memory = budget.memory / 100 * percent;
            new_solver(share)
        };
        Self {
            normal_search: with_share(SEARCH_PERCENT),
            misere_search: with_share(SEARCH_PERCENT),
            general: with_share(GENERAL_PERCENT),
        }
    }

    /// The solver of this kind.
    pub fn get(&self, kind: SolverKind) -> &T {
        match kind {
            SolverKind::NormalSearch => &self.normal_search,
            SolverKind::MisereSearch => &self.misere_search,
            SolverKind::General => &self.general,
        }
    }

    /// The solver of this kind, to run a search on.
    pub fn get_mut(&mut self, kind: SolverKind) -> &mut T {
        match kind {
            SolverKind::NormalSearch => &mut self.normal_search,
            SolverKind::MisereSearch => &mut self.misere_search,
            SolverKind::General => &mut self.general,
        }
    }
}
