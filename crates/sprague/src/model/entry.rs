//! How a game is named, described and opened.

use std::sync::Arc;

use serde::Serialize;
use sprague_core::ParseError;

use super::Ruleset;

/// A game of the catalogue.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Entry {
    /// Its name as an argument.
    pub name: &'static str,
    /// What follows the name and a colon, such as `SET`.
    pub parameter: Option<&'static str>,
    /// Other names that are accepted for it.
    pub aliases: &'static [&'static str],
    /// How a position is written.
    pub position: &'static str,
    /// Its rules, in a sentence or two.
    pub rules: &'static str,
    /// Where it comes from, and what else it is called.
    pub origin: &'static str,
    /// The game with a position that is small enough to draw as a graph.
    pub example: &'static str,
    #[serde(skip)]
    pub(crate) open: Open,
}

/// Reads the parameter, which is empty for a game without one.
type Open = fn(&str) -> Result<Arc<dyn Ruleset>, ParseError>;
