//! What the library needs from each game. A game is one file here and one line in the catalogue.

pub(crate) mod sprouts;

use std::sync::Arc;

use sprague_core::{ParseError, Stop};

use crate::solution::{Query, Solution};
use crate::solver::Tables;

/// A line of the catalogue.
pub(crate) struct Entry {
    pub name: &'static str,
    /// Reads the text that follows the name.
    pub read: fn(&str) -> Result<Arc<dyn Instance>, ParseError>,
}

/// A position of one game. It displays as the text that reads back as it.
pub(crate) trait Instance: std::fmt::Display + Send + Sync {
    /// The GAME argument.
    fn game(&self) -> String;

    /// The position in words, to show how it was read.
    fn describe(&self) -> String;

    /// Fills in the solution as far as the budget allows.
    fn solve(&self, tables: &mut Tables, query: Query, solution: &mut Solution) -> Result<(), Stop>;
}
