//! Explanations, as data.

use num_bigint::BigUint;
use serde::Serialize;
use sprague_core::{Convention, Stop, Winner};
use sprague_heaps::Period;

use super::{Move, Solution};

/// The most rows in a table of an explanation.
pub(crate) const MAX_ROWS: usize = 32;
/// A table of an explanation ends once its cells take this many bytes.
const MAX_TABLE_BYTES: usize = 1 << 18;
/// The most bytes in a position whose replies are listed.
const MAX_REPLIED_BYTES: usize = 200;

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
    /// What it is about, for programs. Any game may have `this-position`, which applies the argument to the position
    /// in hand, `binary-columns` and `replies`.
    pub id: &'static str,
    /// Its heading.
    pub title: String,
    /// What it says.
    pub blocks: Vec<Block>,
    /// The cells of its tables on which the argument turns, for a front end to pick out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub highlights: Vec<Cell>,
    /// The pictures that go with its paragraphs.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub figures: Vec<Figure>,
}

/// A picture in a section, in two forms.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Figure {
    /// The index of the block that it follows.
    pub block: usize,
    /// The picture in lines of text.
    pub lines: &'static [&'static str],
    /// The picture as an SVG document.
    pub svg: &'static str,
}

/// A cell of a table in a section. All is counted from 0, and the header is not a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Cell {
    /// The index of the table among the section's blocks.
    pub block: usize,
    /// The index of the row.
    pub row: usize,
    /// The index of the column.
    pub column: usize,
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
        let period = Period { preperiod: self.preperiod, length: self.period };
        let (_, reduced) = period.reduce(heap);
        if self.drawn.binary_search(&reduced).is_ok() {
            Winner::Draw
        } else if self.losing.binary_search(&reduced).is_ok() {
            Winner::Second
        } else {
            Winner::First
        }
    }
}

/// The id and the title of a section.
#[derive(Clone, Copy)]
pub(crate) struct Topic {
    pub id: &'static str,
    pub title: &'static str,
}

impl Topic {
    /// Defines the words that every argument uses.
    pub const WORDS: Self = Self::new("words", "Winning and losing");
    /// Applies the argument to the position in hand. A hint quotes this section.
    pub const THIS_POSITION: Self = Self::new("this-position", "This position");
    /// Works out the smallest positions one by one.
    pub const WORK_BACK: Self = Self::new("work-back", "Work back from the end");
    /// States who wins a position of any size.
    pub const RULE: Self = Self::new("rule", "The rule");
    /// Gives the nimber of each heap.
    pub const SEVERAL_HEAPS: Self = Self::new("several-heaps", "Several heaps");
    /// Says what changes when the last move loses.
    pub const MISERE: Self = Self::new("misere", "Misère play");
    /// Answers each move of a mover who loses.
    const REPLIES: Self = Self::new("replies", "The reply to each move");

    pub const fn new(id: &'static str, title: &'static str) -> Self {
        Self { id, title }
    }
}

/// An explanation that is being written. Text and tables go into the section that was started last.
pub(crate) struct ExplanationBuilder {
    explanation: Explanation,
}

impl ExplanationBuilder {
    pub fn new(solution: Solution) -> Self {
        Self { explanation: Explanation { solution, rule: Vec::new(), sections: Vec::new() } }
    }

    /// The explanation, with the reason for which it was cut short if it was.
    pub fn finish(mut self, outcome: Result<(), Stop>) -> Explanation {
        if let Err(stop) = outcome {
            self.note_stop(stop);
        }
        self.explanation
    }

    /// Records why the explanation is cut short, unless an earlier reason has been recorded.
    pub fn note_stop(&mut self, stop: Stop) {
        self.explanation.solution.stop.get_or_insert(stop);
    }

    pub fn solution(&self) -> &Solution {
        &self.explanation.solution
    }

    pub fn convention(&self) -> Convention {
        self.solution().convention
    }

    pub fn winner(&self) -> Winner {
        self.solution().winner
    }

    /// The move that the solution gives, if any.
    pub fn best_move(&self) -> Option<&Move> {
        self.solution().moves.first()
    }

    /// Records as data a periodic rule that the text states.
    pub fn add_rule(&mut self, pattern: Pattern) {
        self.explanation.rule.push(pattern);
    }

    /// Starts a section.
    pub fn section(&mut self, topic: Topic) {
        let title = topic.title.to_owned();
        let section = Section { id: topic.id, title, blocks: Vec::new(), highlights: Vec::new(), figures: Vec::new() };
        self.explanation.sections.push(section);
    }

    /// Starts the section on the position in hand with this paragraph, in place of any earlier one.
    pub fn conclude(&mut self, text: impl Into<String>) {
        self.explanation.sections.retain(|section| section.id != Topic::THIS_POSITION.id);
        self.section(Topic::THIS_POSITION);
        self.text(text);
    }

    /// Adds a paragraph.
    pub fn text(&mut self, text: impl Into<String>) {
        self.push(Block::Text { text: text.into() });
    }

    /// Adds a table. If it has too many rows or too much text, the last one shown is dots.
    pub fn table<Row: IntoIterator<Item = String>>(
        &mut self,
        header: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = Row>,
    ) {
        let header: Vec<String> = header.into_iter().map(Into::into).collect();
        let mut shown = Vec::new();
        let mut bytes = 0;
        for row in rows {
            let mut cells = Vec::from_iter(row);
            if shown.len() == MAX_ROWS || bytes > MAX_TABLE_BYTES {
                cells.fill("…".to_owned());
                shown.push(cells);
                break;
            }
            bytes += cells.iter().map(String::len).sum::<usize>();
            shown.push(cells);
        }
        self.push(Block::Table { header, rows: shown });
    }

    /// Picks out a cell of the table that was added last.
    pub fn highlight(&mut self, row: usize, column: usize) {
        let section = self.current_section();
        section.highlights.push(Cell { block: section.blocks.len() - 1, row, column });
    }

    /// Adds a picture to the paragraph that was added last.
    pub fn figure(&mut self, lines: &'static [&'static str], svg: &'static str) {
        let section = self.current_section();
        section.figures.push(Figure { block: section.blocks.len() - 1, lines, svg });
    }

    /// If the mover loses, shows each move with its reply and what that leaves.
    pub fn replies(&mut self, rows: impl IntoIterator<Item = [String; 3]>) {
        let mut rows = rows.into_iter().peekable();
        if self.wants_replies() && rows.peek().is_some() {
            self.section(Topic::REPLIES);
            self.text("Whichever move the mover makes, you win with this reply.");
            self.table(["move", "reply", "leaves"], rows);
        }
    }

    /// Whether the mover loses a position that is short enough to read, and no replies have been shown yet.
    pub fn wants_replies(&self) -> bool {
        let is_readable = self.solution().position.len() <= MAX_REPLIED_BYTES;
        let has_replies = self.explanation.sections.iter().any(|section| section.id == Topic::REPLIES.id);
        self.winner() == Winner::Second && is_readable && !has_replies
    }

    fn push(&mut self, block: Block) {
        self.current_section().blocks.push(block);
    }

    fn current_section(&mut self) -> &mut Section {
        self.explanation.sections.last_mut().expect("an explanation starts with a section")
    }
}
