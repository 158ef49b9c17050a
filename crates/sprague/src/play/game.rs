//! A game in progress.

use sprague_core::{Convention, Winner};

use crate::game::{Move, Position, Query};
use crate::solver::Solver;

/// A game in progress: its start, and the moves so far.
#[derive(Clone, Debug)]
pub struct Match {
    start: Position,
    convention: Convention,
    moves: Vec<Move>,
}

/// A move was offered in a position that does not have it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the move is not one of the present position")]
#[non_exhaustive]
pub struct IllegalMove;

impl Match {
    /// A game that starts from this position.
    pub fn new(start: Position, convention: Convention) -> Self {
        Self { start, convention, moves: Vec::new() }
    }

    /// The position after the moves so far.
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

    /// The start, and the position after each move.
    pub fn positions(&self) -> Vec<Position> {
        let later = self.moves.iter().map(|made| &made.to);
        std::iter::once(&self.start).chain(later).cloned().collect()
    }

    /// Makes a move without checking it. It should come from the present position, or from the engine's choice for it.
    ///
    /// [`try_play`](Self::try_play) checks the move.
    pub fn play(&mut self, chosen: Move) {
        self.moves.push(chosen);
    }

    /// Makes a move if the present position has it.
    ///
    /// # Errors
    ///
    /// Fails, and leaves the game as it was, if the move cannot be made here or would lead somewhere else.
    pub fn try_play(&mut self, chosen: &Move) -> Result<(), IllegalMove> {
        // A position can have more moves than could ever be listed, so the move is looked up by its notation.
        let found = self.position().read_move(&chosen.description).map_err(|_| IllegalMove)?;
        if found.to.to_string() != chosen.to.to_string() {
            return Err(IllegalMove);
        }
        self.play(found);
        Ok(())
    }

    /// Takes the last move back, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        self.moves.pop()
    }

    /// Who has won, once no move is left. [`Winner::First`] is the player who opened the game.
    pub fn result(&self, solver: &mut Solver) -> Option<Winner> {
        if self.position().moves().next().is_some() {
            return None;
        }
        let winner = solver.solve(self.position(), Query::new(self.convention)).winner;
        let opener_is_to_move = self.moves.len().is_multiple_of(2);
        Some(if opener_is_to_move { winner } else { winner.swapped() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn position(text: &str) -> Position {
        text.parse().unwrap()
    }

    #[test]
    fn a_checked_move_must_belong_to_the_present_position() {
        let mut game = Match::new(position("nim 1 2"), Convention::Normal);
        for other in ["nim 5 5", "wythoff 1 2", "sprouts 2"] {
            for foreign in position(other).moves() {
                assert_eq!(game.try_play(&foreign), Err(IllegalMove), "{foreign:?}");
            }
        }
        assert!(game.moves().is_empty());

        let own = game.position().moves().next().unwrap();
        assert_eq!(game.try_play(&own), Ok(()));
        assert_eq!(game.position().to_string(), own.to.to_string());
        assert_eq!(game.try_play(&own), Err(IllegalMove));
    }
}
