//! Misère play for any game. `docs/solver.md` gives the whole picture.

mod rules;
mod sizes;
mod trees;
mod whole;

use sprague_core::{Budget, Component, Game, Meter, Nimber, Stop};

use self::rules::{Encoder, Misere};
use self::whole::Whole;
use crate::progress::Progress;
use crate::solver::Solver;

/// The trees take up to this share of the cap, and so do the threads' caches together.
const SHARE: usize = 6;

/// Solves positions of one game in misère play, and remembers what it proves from one question to the next.
///
/// A position is a slice of components. Every answer is exact; where the budget ends first, the error says why.
pub struct MisereSolver<G: Game> {
    solver: Solver<Misere<G>>,
    encoder: Encoder<G>,
}

impl<G: Game> MisereSolver<G> {
    /// A solver with empty tables. The clock of the budget starts now.
    pub fn new(game: G, budget: &Budget) -> Self {
        Self::with_progress(game, budget, Progress::default())
    }

    /// The same, counting its work in a view that may be shared with other solvers.
    pub fn with_progress(game: G, budget: &Budget, progress: Progress) -> Self {
        let (share, mut rest) = (budget.memory / SHARE, budget.clone());
        rest.memory -= 2 * share;
        let rules = Misere::new(game, share, share / budget.threads);
        Self { solver: Solver::with_progress(rules, &rest, progress), encoder: Encoder::default() }
    }

    /// Replaces the clock, to give the next questions a time limit of their own.
    pub fn set_meter(&mut self, meter: Meter) {
        self.solver.set_meter(meter);
    }

    /// Whether the player to move wins.
    pub fn mover_wins(&mut self, position: &[G::Component]) -> Result<bool, Stop> {
        let (whole, heap) = self.couple(position);
        self.solver.mover_wins(&whole, heap)
    }

    /// Whether it has been proved that the mover loses `option`, which is one move from `position`.
    pub fn is_known_loss(&mut self, position: &[G::Component], option: &[G::Component]) -> bool {
        let (whole, heap) = self.couple(option);
        if self.solver.known_nimber(&whole) == Some(heap) {
            return true;
        }
        // If the move was made in a tree, the search has met what it left as one tree too.
        let (mut kept, mut made) = (Vec::new(), option.to_vec());
        for component in position {
            kept.extend(made.iter().position(|other| other.key() == component.key()).map(|at| made.swap_remove(at)));
        }
        let joined = self.solver.game().encode_joined(&kept, &made, &mut self.encoder);
        joined.is_some_and(|(whole, odd)| self.solver.known_nimber(&[whole]) == Some(odd.into()))
    }

    fn couple(&mut self, position: &[G::Component]) -> ([Whole; 1], Nimber) {
        let (parts, odd) = self.solver.game().encode(position, &mut self.encoder);
        ([Whole::from_key(parts)], odd.into())
    }
}
