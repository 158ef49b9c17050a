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
pub(crate) mod even_wins;
mod pattern;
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
        let outcome =
            position.0.explain(context, &mut argument).and_then(|()| replies(position, context, &mut argument));
        let Argument(mut explanation) = argument;
        explanation.solution.stop = explanation.solution.stop.or(outcome.err());
        explanation
    }
}

/// Shows the answer to each move of a mover who loses.
fn replies(position: &Position, context: &mut Context, argument: &mut Argument) -> Result<(), Stop> {
    if argument.solution().winner != Winner::Second {
        return Ok(());
    }
    let shown = if argument.solution().position.len() > 200 { 0 } else { MOST_ROWS };
    let mut rows = Vec::new();
    for tried in position.moves().take(shown) {
        let answer = solver::solve(context, &tried.to, Query::new(argument.convention()));
        answer.stop.map_or(Ok(()), Err)?;
        let reply = answer.moves.first().map(|reply| (reply.description.clone(), reply.to.argument()));
        let (reply, leaves) = reply.unwrap_or_else(|| ("none needed: the game is over".to_owned(), String::new()));
        rows.push([tried.description, reply, leaves]);
    }
    if rows.is_empty() {
        return Ok(());
    }
    argument.section("The reply to each move");
    argument.table(["move", "reply", "leaves"], rows.into_iter());
    if position.moves().nth(shown).is_some() {
        argument.text("There are more moves than these. The reply to any of them is found as above, or by `solve`.");
    }
    Ok(())
}
