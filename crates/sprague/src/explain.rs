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

use serde::Serialize;
use sprague_core::{Convention, Stop, Winner};

pub use self::pattern::Pattern;
use crate::context::Context;
use crate::position::Position;
use crate::solution::{Query, Solution};
use crate::solver::{self, Solver};

/// The most rows in a table of an explanation.
const MOST_ROWS: usize = 32;
/// The longest position whose replies are listed, and the title of that list.
const LONGEST_REPLIED: usize = 200;
const REPLIES: &str = "The reply to each move";

/// A solution with its reasons. It serialises as the JSON of `sprague explain`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// Who wins, and by which move. Its `stop` also tells if the explanation was cut short.
    #[serde(flatten)]
    pub solution: Solution,
    /// The periodic rule that the text states, where there is one: one pattern for a subtraction game, and for
    /// Even Wins one for a mover who holds an even count and one for an odd count.
    pub rule: Vec<Pattern>,
    /// The argument, in reading order.
    pub sections: Vec<Section>,
}

/// One step of an argument.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Section {
    /// Its heading.
    pub title: String,
    /// What it says.
    pub blocks: Vec<Block>,
}

/// A paragraph or a table, in plain text.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Block {
    /// A paragraph.
    Text {
        /// Its sentences.
        text: String,
    },
    /// A table.
    Table {
        /// The name of each column.
        header: Vec<String>,
        /// The cells of each row.
        rows: Vec<Vec<String>>,
    },
}

/// An explanation being written.
pub(crate) struct Argument(Explanation);

impl Argument {
    pub fn solution(&self) -> &Solution {
        &self.0.solution
    }

    pub fn convention(&self) -> Convention {
        self.0.solution.convention
    }

    pub fn state_rule(&mut self, pattern: Pattern) {
        self.0.rule.push(pattern);
    }

    pub fn section(&mut self, title: &str) {
        self.0.sections.push(Section { title: title.to_owned(), blocks: Vec::new() });
    }

    pub fn text(&mut self, text: impl Into<String>) {
        self.push(Block::Text { text: text.into() });
    }

    /// Adds a table. If it has too many rows, the last one shown is dots.
    pub fn table<R: IntoIterator<Item = String>>(
        &mut self,
        header: impl IntoIterator<Item = impl Into<String>>,
        rows: impl Iterator<Item = R>,
    ) {
        let header: Vec<String> = header.into_iter().map(Into::into).collect();
        let mut rows: Vec<Vec<String>> = rows.take(MOST_ROWS + 1).map(|row| row.into_iter().collect()).collect();
        if let Some(row) = rows.get_mut(MOST_ROWS) {
            row.fill("…".to_owned());
        }
        self.push(Block::Table { header, rows });
    }

    /// If the mover loses, shows each move with its reply and what that leaves.
    pub fn replies(&mut self, rows: impl Iterator<Item = [String; 3]>) {
        let mut rows = rows.peekable();
        if self.wants_replies() && rows.peek().is_some() {
            self.section(REPLIES);
            self.table(["move", "reply", "leaves"], rows);
        }
    }

    fn wants_replies(&self) -> bool {
        let is_readable = self.solution().position.len() <= LONGEST_REPLIED;
        self.solution().winner == Winner::Second
            && is_readable
            && self.0.sections.iter().all(|section| section.title != REPLIES)
    }

    fn push(&mut self, block: Block) {
        self.0.sections.last_mut().expect("an argument starts with a section").blocks.push(block);
    }
}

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
