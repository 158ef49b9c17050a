//! The search of Sprouts in normal play.

use std::sync::LazyLock;

use sprague_core::{Budget, Convention};
use sprague_search::distributed::Distribute;
use sprague_search::{Progress, Solver, SolverExt};
use sprague_sprouts::weights::NORMAL_POLICY;
use sprague_sprouts::{Land, Simplified};

use super::spelling::name_land;
use crate::context::{Context, StoredSearch};

/// The rules by which positions from outside a search are simplified.
static SHARED_RULES: LazyLock<Simplified> = LazyLock::new(|| Simplified::new(Convention::Normal));

/// The lands that the search of normal play takes for a position. They have the same nimber.
pub(crate) fn simplify(lands: &[Land]) -> Vec<Land> {
    SHARED_RULES.position(lands)
}

/// A search of normal play with empty tables.
pub(crate) fn new_normal_solver(budget: &Budget, progress: Progress) -> Solver<Simplified> {
    let rules = Simplified::new(Convention::Normal).within(budget);
    Solver::with_progress(rules, budget, progress).with_policy(NORMAL_POLICY)
}

/// The search of normal play, which takes simplified lands. It runs on the context's clock, with its store and cluster.
pub(crate) fn normal_solver(context: &mut Context) -> &mut Solver<Simplified> {
    let meter = context.meter.clone();
    let pool = context.pool.clone();
    // These rules have no parameter, so the type of the solver says all about them.
    let search = context.search(&(), |context| {
        let new = |budget: &Budget| new_normal_solver(budget, context.progress.clone());
        StoredSearch::new(new, context)
    });
    let has_just_loaded = search.load(&meter);
    if has_just_loaded && let Some(pool) = pool {
        search.solver.coordinate(pool, name_land);
    }
    search.solver.set_meter(meter);
    &mut search.solver
}
