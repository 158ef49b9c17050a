//! A game with its parameter.

use std::fmt;
use std::sync::Arc;

use sprague_core::ParseError;

use super::{LEVELS, Level, Position, Refusal, Request, Table, ValueSink, practice};
use crate::context::Context;
use crate::heap_games::notes;

/// A game with its parameter, read from text such as `nim` or `subtraction:1,3,4`.
///
/// ```
/// let rules: sprague::Rules = "subtraction:{3, 1, 2}".parse()?;
/// assert_eq!(rules.position("11")?.to_string(), "subtraction:1-3 11");
/// # Ok::<(), sprague::ParseError>(())
/// ```
#[derive(Clone)]
pub struct Rules {
    pub(crate) ruleset: Arc<dyn Ruleset>,
    notes: Vec<String>,
}

/// What a game does before it has a position.
pub(crate) trait Ruleset: Send + Sync {
    /// The GAME argument.
    fn name(&self) -> String;

    /// Reads the text that follows the name.
    fn read(&self, text: &str) -> Result<Position, ParseError>;

    /// What may surprise in how [`read`](Self::read) took this text. Unless the game says otherwise, it is numbers.
    fn notes(&self, text: &str) -> Vec<String> {
        notes::on_numbers(text)
    }

    /// Whether any character may have a meaning in its positions, so that none may be replaced by a plain one.
    fn has_own_characters(&self) -> bool {
        false
    }

    /// Whether the game's own notation has a `+` between two texts like this one, which then does not end the position.
    fn continues_over_plus(&self, _text: &str) -> bool {
        false
    }

    /// Fails if a position could be read in two ways when only a lone `+` stands between it and `neighbour`.
    fn check_beside(&self, _text: &str, _neighbour: &str) -> Result<(), ParseError> {
        Ok(())
    }

    /// What its positions for practice are like, from easy to hard.
    fn levels(&self) -> [Level; LEVELS] {
        Level::ONE_HEAP_FIRST
    }

    /// The text of the start for practice that some numbers of a level stand for.
    fn practice_start(&self, sizes: &[u64]) -> String {
        practice::numbers(sizes)
    }

    /// What the number of a row counts in its table.
    fn row_name(&self) -> &'static str {
        "heap"
    }

    /// Fills in a table of its values.
    fn tabulate(&self, _context: &mut Context, _request: &Request, _table: &mut Table) -> Result<(), Refusal> {
        Err(Refusal::no_table(&self.name()))
    }

    /// Fills in a table, but gives the values of single heaps to the sink.
    fn stream(
        &self,
        context: &mut Context,
        request: &Request,
        table: &mut Table,
        sink: ValueSink<'_>,
    ) -> Result<(), Refusal> {
        let with_values = Request { summary: false, ..request.clone() };
        self.tabulate(context, &with_values, table)?;
        table.move_values_to(sink);
        Ok(())
    }
}

impl Rules {
    pub(crate) fn new(ruleset: impl Ruleset + 'static) -> Self {
        Self { ruleset: Arc::new(ruleset), notes: Vec::new() }
    }

    /// The game with these notes on how its parameter was read.
    pub(crate) fn with_notes(self, notes: Vec<String>) -> Self {
        Self { notes, ..self }
    }

    /// How its parameter was read, where that may surprise. The positions that it reads repeat these notes.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// What the number of a row counts in the game's table, such as `heap` or `square`. It is known before any row is.
    pub fn row_name(&self) -> &'static str {
        self.ruleset.row_name()
    }
}

impl Refusal {
    /// Turns down a table of the game with this name.
    pub(crate) fn no_table(name: &str) -> Self {
        Self::unsupported(format!("`{name}` has no table of heaps; use `solve` on its positions"))
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.ruleset.name())
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
