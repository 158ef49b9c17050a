//! Why the winner wins: arguments worked on the position's own numbers, as data for any front end.
//!
//! ```
//! use sprague::{Budget, Convention, Solver};
//!
//! let position = "subtraction:1-3 11".parse()?;
//! let explanation = Solver::new(Budget::default()).explain(&position, Convention::Misere);
//! assert_eq!((explanation.rule[0].period, explanation.rule[0].losing.as_slice()), (4, &[1][..]));
//! # Ok::<(), sprague::ParseError>(())
//! ```

pub(crate) mod bouton;
pub(crate) mod brussels;
pub(crate) mod even_wins;
pub(crate) mod octal;
mod pattern;
pub(crate) mod sprouts;
pub(crate) mod subtraction;
pub(crate) mod wythoff;

use sprague_core::{Convention, Stop, Winner};

use crate::context::Context;
use crate::model::{Argument, MOST_ROWS, Position, Query};
pub use crate::model::{Block, Explanation, Pattern, Section};
use crate::solver::{self, Solver};

impl Solver {
    /// Solves the position, and says why the answer is right.
    pub fn explain(&mut self, position: &Position, convention: Convention) -> Explanation {
        let context = self.context.restart();
        let solution = solver::solve(context, position, Query::new(convention));
        let mut argument = Argument(Explanation { solution, rule: Vec::new(), sections: Vec::new() });
        let outcome = argue(position, context, &mut argument);
        let Argument(mut explanation) = argument;
        explanation.solution.stop = explanation.solution.stop.or(outcome.err());
        explanation
    }
}

fn argue(position: &Position, context: &mut Context, argument: &mut Argument) -> Result<(), Stop> {
    let outcome = position.0.explain(context, argument);
    let ending = match (argument.solution().winner, position.moves().next()) {
        (Winner::Unknown, _) => "It was not settled within the budget, so its winner is unknown.",
        (Winner::First, None) => "No move is left: the game is over, and the player to move has won.",
        (Winner::Second, None) => "No move is left: the game is over, and the player to move has lost.",
        (Winner::Draw, None) => "No move is left: the game is over, and it is a draw.",
        _ => return outcome.and_then(|()| replies(position, context, argument)),
    };
    argument.0.sections.retain(|section| section.title != "This position");
    argument.section("This position");
    argument.text(ending);
    outcome
}

/// Shows the answer to each move of a mover who loses.
fn replies(position: &Position, context: &mut Context, argument: &mut Argument) -> Result<(), Stop> {
    if !argument.wants_replies() || !position.0.has_choices() {
        return Ok(());
    }
    let mut rows = Vec::new();
    for tried in position.moves().take(MOST_ROWS + 1) {
        let answer = solver::solve(context, &tried.to, Query::new(argument.convention()));
        answer.stop.map_or(Ok(()), Err)?;
        let reply = answer.moves.first().map(|reply| (reply.description.clone(), reply.to.argument()));
        let (reply, leaves) = reply.unwrap_or_else(|| ("none needed: the game is over".to_owned(), String::new()));
        rows.push([tried.description, reply, leaves]);
    }
    argument.replies(rows.into_iter());
    Ok(())
}
