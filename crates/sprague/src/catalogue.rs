//! The games that can be named.

use std::ops::Range;

use sprague_core::{ParseError, nearest};

use crate::games::{brussels, coins, even_wins, nim, octal, poker_nim, sprouts, subtraction, wythoff};
use crate::model::Entry;
use crate::text::{either, join};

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
        let longer = CATALOGUE.iter().filter(|entry| wanted.len() > 2 && letters(entry.name).starts_with(&wanted));
        let longer: Vec<String> = longer.map(|entry| format!("`{}`", entry.name)).collect();
        let help = match suggestion(name) {
            _ if longer.len() > 1 => format!("did you mean {}?", either(&longer)),
            Some(near) => format!("did you mean `{near}`?"),
            None => format!(
                "name the game first, and again after each `+`; the games are: {}",
                join(CATALOGUE.iter().map(|entry| entry.name), ", ")
            ),
        };
        ParseError::new("there is no game of this name", span).with_help(help)
    })
}

/// The name that this word is, is near to, or is the first part of.
pub(crate) fn suggestion(word: &str) -> Option<&'static str> {
    let (word, all) = (word.to_lowercase(), || CATALOGUE.iter().flat_map(names));
    nearest(&word, all()).or_else(|| all().find(|name| word.len() > 2 && name.starts_with(&word)))
}
