//! The catalogue. A game is one folder here, and one line in each of the two lists below.

mod brussels;
mod chomp;
mod coins;
mod cram;
mod digraph;
mod even_wins;
mod fibonacci_nim;
mod moore;
mod nim;
mod octal;
mod poker_nim;
mod rules;
mod silver_dollar;
pub(crate) mod sprouts;
mod staircase;
mod subtraction;
mod treblecross;
mod wythoff;

use crate::game::Entry;
use crate::heap_games::pieces::NimPieces;
use crate::sum::misere::MisereSum;

const CATALOGUE: &[Entry] = &[
    sprouts::ENTRY,
    brussels::ENTRY,
    nim::ENTRY,
    subtraction::ENTRY,
    even_wins::ENTRY,
    coins::ENTRY,
    poker_nim::ENTRY,
    wythoff::ENTRY,
    fibonacci_nim::ENTRY,
    staircase::ENTRY,
    silver_dollar::ENTRY,
    moore::ENTRY,
    octal::ENTRY,
    octal::KAYLES,
    octal::DAWSONS_KAYLES,
    octal::DAWSONS_CHESS,
    octal::OFFICERS,
    octal::LASKER,
    octal::GRUNDY,
    treblecross::ENTRY,
    chomp::ENTRY,
    cram::ENTRY,
    rules::ENTRY,
    digraph::ENTRY,
];

/// Every game that can be named.
///
/// ```
/// for entry in sprague::catalogue() {
///     assert!(entry.example.parse::<sprague::Position>().is_ok());
/// }
/// ```
pub fn catalogue() -> &'static [Entry] {
    CATALOGUE
}

/// The games that the workers of a cluster know in misère play. Any other game joins a sum when it is met.
///
/// Sprouts comes first, since stores and proofs know its lands by the tag 0.
pub(crate) fn standard_sum(budget: &sprague_core::Budget) -> MisereSum {
    standard_sum_with(&sprouts::LandPieces::new(budget))
}

/// The standard sum, with these rules for its lands.
pub(crate) fn standard_sum_with(lands: &sprouts::LandPieces) -> MisereSum {
    let mut rules = MisereSum::default();
    rules.include(lands);
    rules.include(&NimPieces);
    rules.include(&wythoff::WythoffPieces);
    rules
}
