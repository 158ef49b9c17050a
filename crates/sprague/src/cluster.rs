//! What the ranks of a cluster need of the library: solvers that lead, and solvers that do jobs.

use std::ops::ControlFlow::Continue;

use sprague_core::{Budget, Component, Convention, Game};
use sprague_search::spread::{Hand, SharedCrew};
use sprague_search::{MisereSolver, Solver as NormalSolver};
use sprague_sprouts::{Position as Lands, Simplified};

use crate::mixed::{Mixed, Piece};
use crate::solver::Solver;
use crate::spelling::{name_land, name_piece};

/// How many lands of each convention go into the fingerprint.
const SAMPLE: usize = 40;

impl Solver {
    /// Has the crew do the Sprouts searches. This must come before the first question.
    #[doc(hidden)]
    pub fn lead(&mut self, crew: SharedCrew) {
        self.context.crew = Some(crew);
    }
}

/// A solver that does jobs for such a one. The time limit is the leader's to keep.
pub fn hand(convention: Convention, budget: &Budget) -> Box<dyn Hand> {
    let mut budget = budget.clone();
    budget.time_limit = None;
    match convention {
        Convention::Normal => NormalSolver::new(Simplified::default(), &budget).into_hand(name_land),
        Convention::Misere => MisereSolver::new(Mixed::default(), &budget).into_hand(name_piece),
    }
}

/// The release, and a fingerprint of how it spells lands, which tells apart most builds between two releases.
pub fn version() -> String {
    let (start, mut sum) = (Lands::start(7), crc32fast::Hasher::new());
    sum.update(Simplified::RULES.as_bytes());
    add_keys(&Simplified::default(), start.lands().into(), &mut sum);
    add_keys(&Mixed::default(), start.lands().iter().map(Piece::land).collect(), &mut sum);
    format!("sprague {} ({:08x})", env!("CARGO_PKG_VERSION"), sum.finalize())
}

/// Adds the keys of the options of some components that can arise, deep ones among them.
fn add_keys<G: Game>(game: &G, mut stack: Vec<G::Component>, sum: &mut crc32fast::Hasher) {
    for _ in 0..SAMPLE {
        let Some(component) = stack.pop() else { return };
        let _ = game.options(&component, &mut G::Scratch::default(), |option| {
            option.iter().for_each(|part| sum.update(part.key()));
            stack.extend_from_slice(option);
            Continue(())
        });
    }
}
