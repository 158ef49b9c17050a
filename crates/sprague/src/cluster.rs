//! What the ranks of a cluster need of the library: a solver that coordinates, and workers that run its jobs.

use std::ops::ControlFlow::Continue;

use sprague_core::{Budget, Component, Convention, Game};
use sprague_search::Progress;
use sprague_search::distributed::{ClusterSolver, Distribute, SharedPool, Worker};
use sprague_sprouts::{Book, Position as Lands, Simplified};

use crate::games::sprouts::spelling::{name_land, name_piece};
use crate::games::sprouts::{LandPieces, new_normal_solver};
use crate::games::standard_sum_with;
use crate::solver::Solver;
use crate::sum::search::new_misere_solver;

/// The fingerprint takes its lands from the game with this many spots.
const SAMPLE_SPOTS: u8 = 7;
/// How many lands of each convention have their options in the fingerprint.
const SAMPLE_LANDS: usize = 40;

/// A cluster does the searches of Sprouts, in either convention.
impl ClusterSolver for Solver {
    /// The release, and a fingerprint of how it spells lands, which tells apart most builds between two releases.
    fn cluster_version() -> String {
        let start = Lands::start(SAMPLE_SPOTS);
        let mut fingerprint = crc32fast::Hasher::new();
        for convention in [Convention::Normal, Convention::Misere] {
            fingerprint.update(Book::shipped_text(convention).as_bytes());
            add_keys(&Simplified::new(convention), start.lands().into(), &mut fingerprint);
        }
        format!("sprague {} ({:08x})", env!("CARGO_PKG_VERSION"), fingerprint.finalize())
    }

    fn new_worker(convention: Convention, budget: &Budget) -> Box<dyn Worker> {
        // The coordinator keeps the time limit.
        let mut budget = budget.clone();
        budget.time_limit = None;
        match convention {
            Convention::Normal => new_normal_solver(&budget, Progress::default()).into_worker(name_land),
            Convention::Misere => {
                let rules = standard_sum_with(&LandPieces::of_cluster());
                new_misere_solver(rules, &budget, Progress::default()).into_worker(name_piece)
            }
        }
    }

    fn set_worker_pool(&mut self, pool: SharedPool) {
        self.context.pool = Some(pool);
        self.context.standard_sum = standard_sum_with(&LandPieces::of_cluster());
    }
}

/// Adds the keys of the options of some components that can arise, deep ones among them.
fn add_keys<G: Game>(game: &G, mut stack: Vec<G::Component>, fingerprint: &mut crc32fast::Hasher) {
    for _ in 0..SAMPLE_LANDS {
        let Some(component) = stack.pop() else { return };
        let _ = game.options(&component, &mut G::Scratch::default(), |option| {
            for part in option {
                fingerprint.update(part.key());
            }
            stack.extend_from_slice(option);
            Continue(())
        });
    }
}
