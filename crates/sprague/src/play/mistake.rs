//! What makes a move a mistake.

use sprague_core::{Convention, Stop, Winner};

use crate::game::{Move, Position, Query};
use crate::solver::Solver;

/// The move that settled the result of a game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mistake {
    /// The index of the move, and of the position in which it was made.
    pub index: usize,
    /// Who would have won that position: [`Winner::First`] for the player who moved, or a draw.
    pub missed: Winner,
    /// A move that would have kept that result.
    pub better: Move,
}

impl Solver {
    /// The last move of a game that threw a win or a draw away, if any did. `positions` are the start, and the position
    /// after each move. In a game that has been lost, the move is the loser's.
    ///
    /// ```
    /// use sprague::{Budget, Convention, Solver};
    ///
    /// let positions = ["nim 1 2".parse()?, "nim 0 2".parse()?, "nim 0 0".parse()?];
    /// let mistake = Solver::new(Budget::default()).last_mistake(&positions, Convention::Normal)?.unwrap();
    /// assert_eq!((mistake.index, mistake.better.description.as_str()), (0, "take 1 from heap 2"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the budget runs out. The time limit is for all positions together.
    pub fn last_mistake(&mut self, positions: &[Position], convention: Convention) -> Result<Option<Mistake>, Stop> {
        let context = self.context.restart();
        let mut winner_after = None;
        for (index, position) in positions.iter().enumerate().rev() {
            let solution = crate::solver::solve(context, position, Query::new(convention));
            if let Some(stop) = solution.stop {
                return Err(stop);
            }
            if winner_after.is_some_and(|after| is_mistake(solution.winner, after) == Some(true)) {
                let better = solution.moves.into_iter().next();
                return Ok(better.map(|better| Mistake { index, missed: solution.winner, better }));
            }
            winner_after = Some(solution.winner);
        }
        Ok(None)
    }
}

/// Whether a move made its player's result with best play worse, or `None` if that is not known.
///
/// `before` and `after` are the winners of the positions before and after the move, as a solution gives them: in each,
/// [`Winner::First`] is the player who is then to move. One of them can be enough, since no move of a lost position is
/// a mistake, and neither is a move that wins.
///
/// ```
/// use sprague::Winner;
/// use sprague::play::is_mistake;
///
/// assert_eq!(is_mistake(Winner::First, Winner::First), Some(true));
/// assert_eq!(is_mistake(Winner::Unknown, Winner::Second), Some(false));
/// assert_eq!(is_mistake(Winner::Unknown, Winner::First), None);
/// ```
pub fn is_mistake(before: Winner, after: Winner) -> Option<bool> {
    if before == Winner::Second || after == Winner::Second {
        return Some(false);
    }
    if before == Winner::Unknown || after == Winner::Unknown {
        return None;
    }
    let keeps_a_draw = before == Winner::Draw && after == Winner::Draw;
    Some(!keeps_a_draw)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn giving_up_a_win_or_a_draw_is_a_mistake() {
        assert_eq!(is_mistake(Winner::First, Winner::Draw), Some(true));
        assert_eq!(is_mistake(Winner::Draw, Winner::First), Some(true));
        assert_eq!(is_mistake(Winner::Draw, Winner::Draw), Some(false));
        assert_eq!(is_mistake(Winner::Second, Winner::Unknown), Some(false));
    }
}
