//! Playing a game move by move, against the engine or between people.
//!
//! ```
//! use sprague::play::Match;
//! use sprague::{Budget, Convention, Solver, Winner};
//!
//! let (mut solver, mut game) = (Solver::new(Budget::default()), Match::new("nim 1 2".parse()?, Convention::Normal));
//! while let Some(choice) = solver.choose(game.position(), game.convention()) {
//!     game.play(choice.chosen);
//! }
//! assert_eq!(game.result(&mut solver), Some(Winner::First));
//! # Ok::<(), sprague::ParseError>(())
//! ```

use std::time::Duration;

use num_traits::ToPrimitive;
use sprague_core::{Convention, Winner};

use crate::context::Context;
use crate::model::{Move, Position, Query};
use crate::solver::{self, Solver};

/// How many moves are weighed in a lost position, and how many replies to each are counted.
const MOST_WEIGHED: usize = 100;
const MOST_REPLIES: usize = 500;
/// Weighing cannot change who wins, so it is not worth a long wait.
const WEIGHING_TIME: Duration = Duration::from_secs(1);

/// A game in progress.
#[derive(Clone, Debug)]
pub struct Match {
    start: Position,
    convention: Convention,
    moves: Vec<Move>,
}

/// The engine's move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Choice {
    /// The move.
    pub chosen: Move,
    /// Who wins the position that it is made in. With [`Winner::Unknown`] the move is a guess.
    pub winner: Winner,
}

impl Match {
    /// A game that starts from this position.
    pub fn new(start: Position, convention: Convention) -> Self {
        Self { start, convention, moves: Vec::new() }
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        self.moves.last().map_or(&self.start, |last| &last.to)
    }

    /// What making the last move means.
    pub fn convention(&self) -> Convention {
        self.convention
    }

    /// The moves so far. The player who opened the game is to move when their number is even.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Makes a move, which should come from the present position or from the engine's choice for it.
    pub fn play(&mut self, chosen: Move) {
        self.moves.push(chosen);
    }

    /// Takes the last move back.
    pub fn undo(&mut self) -> Option<Move> {
        self.moves.pop()
    }

    /// Who has won, once no move is left. [`Winner::First`] is the player who opened the game.
    pub fn result(&self, solver: &mut Solver) -> Option<Winner> {
        if self.position().moves().next().is_some() {
            return None;
        }
        let winner = solver.solve(self.position(), Query::new(self.convention)).winner;
        Some(if self.moves.len().is_multiple_of(2) { winner } else { winner.swapped() })
    }
}

impl Solver {
    /// The engine's move, or `None` if the game is over.
    ///
    /// It keeps a win or a draw. In a lost position it leaves the largest share of replies that throw the win away.
    pub fn choose(&mut self, position: &Position, convention: Convention) -> Option<Choice> {
        let mut solution = solver::solve(self.context.restart(), position, Query::new(convention));
        let chosen = match solution.moves.is_empty() {
            false => solution.moves.swap_remove(0),
            true if solution.winner == Winner::Second && position.0.has_choices() => {
                self.context.within(WEIGHING_TIME, |context| trickiest(position, convention, context))?
            }
            true => position.moves().next()?,
        };
        let is_proved = solution.stop.is_none() || solution.winner == Winner::Second;
        Some(Choice { chosen, winner: if is_proved { solution.winner } else { Winner::Unknown } })
    }
}

fn trickiest(position: &Position, convention: Convention, context: &mut Context) -> Option<Move> {
    // Putting stones back only delays, and could go on for as long as the reserve lasts.
    let moves = position.0.summand().map_or_else(|_| position.0.moves(), |part| part.moves_in_sum());
    let mut best: Option<(Move, usize, usize)> = None;
    for candidate in moves.take(MOST_WEIGHED) {
        let replies = solver::solve(context, &candidate.to, Query { all_moves: true, ..Query::new(convention) });
        if replies.stop.is_some() {
            return Some(best.map_or(candidate, |(best, ..)| best));
        }
        let all = candidate.to.moves().take(MOST_REPLIES).count();
        let right = replies.move_count.map_or(Some(replies.moves.len()), |count| count.to_usize()).unwrap_or(all);
        let wrong = all.saturating_sub(right);
        if best.as_ref().is_none_or(|&(_, most, of)| (wrong * of.max(1), wrong) > (most * all.max(1), most)) {
            best = Some((candidate, wrong, all));
        }
    }
    best.map(|(best, ..)| best)
}
