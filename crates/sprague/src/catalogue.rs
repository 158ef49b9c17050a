//! The games that can be named.

use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;
use sprague_core::{ParseError, nearest};

use crate::games::{Ruleset, brussels, coins, even_wins, nim, octal, poker_nim, sprouts, subtraction, wythoff};
use crate::text::join;

const CATALOGUE: &[Entry] = &[
    sprouts::ENTRY,
    brussels::ENTRY,
    nim::ENTRY,
    subtraction::ENTRY,
    even_wins::ENTRY,
    coins::ENTRY,
    poker_nim::ENTRY,
    wythoff::ENTRY,
    octal::ENTRY,
    octal::KAYLES,
    octal::DAWSONS_KAYLES,
    octal::DAWSONS_CHESS,
    octal::OFFICERS,
    octal::LASKER,
    octal::GRUNDY,
    octal::TREBLECROSS,
];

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

/// Every game that can be named.
pub fn catalogue() -> &'static [Entry] {
    CATALOGUE
}

fn names(entry: &Entry) -> impl Iterator<Item = &'static str> {
    std::iter::once(entry.name).chain(entry.aliases.iter().copied())
}

/// The game with this name, whatever its case and its hyphens.
pub(crate) fn find(name: &str, span: Range<usize>) -> Result<&'static Entry, ParseError> {
    let letters = |name: &'_ str| {
        name.bytes().filter(|byte| !b"-_".contains(byte)).map(|byte| byte.to_ascii_lowercase()).collect::<Vec<_>>()
    };
    let wanted = letters(name);
    CATALOGUE.iter().find(|entry| names(entry).any(|known| letters(known) == wanted)).ok_or_else(|| {
        let help = match suggestion(name) {
            Some(near) => format!("did you mean `{near}`?"),
            None => {
                format!("name the game first; the games are: {}", join(CATALOGUE.iter().map(|entry| entry.name), ", "))
            }
        };
        ParseError::new("there is no game of this name", span).with_help(help)
    })
}

/// The name that this word is, is near to, or is the first part of.
pub(crate) fn suggestion(word: &str) -> Option<&'static str> {
    let (word, all) = (word.to_lowercase(), || CATALOGUE.iter().flat_map(names));
    nearest(&word, all()).or_else(|| all().find(|name| word.len() > 2 && name.starts_with(&word)))
}
