//! Explanations, as data.

use num_bigint::BigUint;
use serde::Serialize;
use sprague_core::{Convention, Winner};
use sprague_heaps::Period;

use super::Solution;

/// The most rows in a table of an explanation.
pub(crate) const MOST_ROWS: usize = 32;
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

/// Who wins each heap size: a start of `preperiod` sizes, and then `period` sizes that repeat for ever.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Pattern {
    /// The least size from which the winners repeat.
    pub preperiod: u64,
    /// The least distance at which they repeat.
    pub period: u64,
    /// The sizes below `preperiod + period` that the mover loses, in order.
    pub losing: Vec<u64>,
    /// Those that are drawn. The mover wins the rest.
    pub drawn: Vec<u64>,
}

impl Pattern {
    /// Who wins a heap of this size.
    pub fn winner(&self, heap: &BigUint) -> Winner {
        let reduced = Period { preperiod: self.preperiod, length: self.period }.reduce(heap).1;
        let is_in = |sizes: &[u64]| sizes.binary_search(&reduced).is_ok();
        if is_in(&self.drawn) { Winner::Draw } else { Winner::when_mover_wins(!is_in(&self.losing)) }
    }
}

/// An explanation being written.
pub(crate) struct Argument(pub Explanation);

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

    pub fn wants_replies(&self) -> bool {
        let is_readable = self.solution().position.len() <= LONGEST_REPLIED;
        self.solution().winner == Winner::Second
            && is_readable
            && self.0.sections.iter().all(|section| section.title != REPLIES)
    }

    fn push(&mut self, block: Block) {
        self.0.sections.last_mut().expect("an argument starts with a section").blocks.push(block);
    }
}
