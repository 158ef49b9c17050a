//! The games that can be named.

use std::ops::Range;

use sprague_core::{ParseError, nearest};

use crate::games::{Entry, sprouts};

const CATALOGUE: &[Entry] = &[sprouts::ENTRY];

/// The game with this name, in any case.
pub(crate) fn find(name: &str, span: Range<usize>) -> Result<&'static Entry, ParseError> {
    let lower = name.to_lowercase();
    CATALOGUE.iter().find(|entry| entry.name == lower).ok_or_else(|| {
        let names = || CATALOGUE.iter().map(|entry| entry.name);
        let help = match nearest(&lower, names()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("name the game first; the games are: {}", names().collect::<Vec<_>>().join(", ")),
        };
        ParseError::new("there is no game of this name", span).with_help(help)
    })
}
