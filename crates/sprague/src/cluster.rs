//! What the ranks of a cluster need of the library: a solver that coordinates, and workers that run its jobs.

use sprague_core::{Budget, Convention};
use sprague_search::Progress;
use sprague_search::distributed::{ClusterSolver, Distribute, SharedPool, Worker};

use crate::games::sprouts::spelling::{name_land, name_piece};
use crate::games::sprouts::{LandPieces, key_fingerprint, new_normal_solver};
use crate::games::standard_sum_with;
use crate::solver::Solver;
use crate::sum::search::new_misere_solver;

/// A cluster does the searches of Sprouts, in either convention.
impl ClusterSolver for Solver {
    /// The release, and a fingerprint of how it spells lands, which tells apart most builds between two releases.
    fn cluster_version() -> String {
        format!("sprague {} ({:08x})", env!("CARGO_PKG_VERSION"), key_fingerprint())
    }

    fn new_worker(convention: Convention, budget: &Budget) -> Box<dyn Worker> {
        // The coordinator keeps the time limit.
        let mut budget = budget.clone();
        budget.time_limit = None;
        match convention {
            Convention::Normal => new_normal_solver(&budget, Progress::default()).into_worker(name_land),
            Convention::Misere => {
                let rules = standard_sum_with(&LandPieces::of_cluster(&budget));
                new_misere_solver(rules, &budget, Progress::default()).into_worker(name_piece)
            }
        }
    }

    fn set_worker_pool(&mut self, pool: SharedPool) {
        self.context.pool = Some(pool);
        self.context.standard_sum = standard_sum_with(&LandPieces::of_cluster(&self.context.budget));
    }
}
