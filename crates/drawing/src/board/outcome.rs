//! Who plays, and who has won.

use serde::{Deserialize, Serialize};
use sprague::Convention;

use super::error::BoardError;

/// The most people who can take turns at one board.
const MAX_PLAYERS: usize = 4;

/// How many players take turns: 2 to 4. Their seats are numbered from 0, in the order in which they move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "usize")]
pub struct Players(usize);

/// How a game ended. Among more than two players, only the one who moved last is singled out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Outcome {
    /// The seat of the player who has won, if there is just one.
    pub winner: Option<usize>,
    /// The seat of the player who has lost, if there is just one.
    pub loser: Option<usize>,
}

impl Players {
    /// How many they are.
    pub fn count(self) -> usize {
        self.0
    }
}

impl Default for Players {
    fn default() -> Self {
        Self(2)
    }
}

impl TryFrom<usize> for Players {
    type Error = BoardError;

    fn try_from(count: usize) -> Result<Self, BoardError> {
        if (2..=MAX_PLAYERS).contains(&count) { Ok(Self(count)) } else { Err(BoardError::PlayerCount) }
    }
}

impl Outcome {
    /// The outcome of a game that has ended after `length` moves.
    pub(super) fn after(length: usize, convention: Convention, players: Players) -> Self {
        let Players(count) = players;
        let last_mover = Some((length + count - 1) % count);
        let opponent = if count == 2 { Some(length % count) } else { None };
        match convention {
            Convention::Normal => Self { winner: last_mover, loser: opponent },
            Convention::Misere => Self { winner: opponent, loser: last_mover },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_move_decides() {
        let after_five = |convention, count| Outcome::after(5, convention, Players(count));
        assert_eq!(after_five(Convention::Normal, 2), Outcome { winner: Some(0), loser: Some(1) });
        assert_eq!(after_five(Convention::Misere, 2), Outcome { winner: Some(1), loser: Some(0) });
        assert_eq!(after_five(Convention::Normal, 3), Outcome { winner: Some(1), loser: None });
        assert_eq!(after_five(Convention::Misere, 4), Outcome { winner: None, loser: Some(0) });
    }
}
