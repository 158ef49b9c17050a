//! Lands, trees and misère sums as proofs, stores and databases write them.

#![cfg_attr(target_family = "wasm", allow(dead_code, reason = "the page has no files"))]

use sprague_core::{Component, ParseError, PlainText};
use sprague_search::sink::{NamedSum, Term};
use sprague_sprouts::{Land, Position as Lands, Scratch, Simplified};

use super::pieces::LandPieces;
use crate::sum::misere::Piece;
use crate::text::join;

/// In a file, digits are always vertices, so they need no dot to tell them from a number of spots.
pub(crate) fn write_lands(lands: &impl ToString) -> String {
    let mut text = lands.to_string();
    text.truncate(text.trim_end_matches('.').len());
    text
}

/// Writes the land with this key.
pub(crate) fn name_land(key: &[u8]) -> String {
    write_lands(&Land::from_key(key))
}

/// Writes the component of a misère sum with this key, for a message to the user.
pub(crate) fn name_piece(key: &[u8]) -> String {
    match LandPieces::land(&Piece::from_key(key)) {
        Some(land) => write_lands(&land),
        None => "a heap".to_owned(),
    }
}

/// Reads lands as files have them, where digits alone are vertices and never a number of spots.
pub(crate) fn read_lands(text: &str) -> Result<Lands, ParseError> {
    PlainText::read(text, |plain| {
        if plain.bytes().all(|byte| byte.is_ascii_digit()) { format!("{plain}.").parse() } else { plain.parse() }
    })
}

/// `None` unless the text is just one land.
pub(crate) fn read_land(text: &str) -> Option<Land> {
    match read_lands(text).ok()?.lands() {
        [land] => Some(land.clone()),
        _ => None,
    }
}

/// `None` unless the text is just one land. If a search wrote the text, the land leads back to its key.
pub(crate) fn read_land_as_written(text: &str) -> Option<Land> {
    let [land] = Land::read_as_written(text).ok()?.try_into().ok()?;
    Some(land)
}

fn write_term(term: &Term) -> String {
    let heap = if term.odd { "*" } else { "" };
    format!("t{}{heap}", term.name)
}

pub(crate) fn write_terms(terms: &[Term]) -> String {
    join(terms.iter().map(write_term), " ")
}

pub(crate) fn read_term(text: &str) -> Option<Term> {
    let tree = text.strip_prefix('t')?;
    let name = tree.strip_suffix('*').unwrap_or(tree).parse().ok()?;
    Some(Term { name, odd: tree.ends_with('*') })
}

/// Writes a sum whose components are given by their keys. `None` if one is a heap of another game.
pub(crate) fn write_sum(sum: &NamedSum<&[u8]>) -> Option<String> {
    let mut parts = Vec::new();
    for key in &sum.components {
        parts.push(write_lands(&LandPieces::land(&Piece::from_key(key))?));
    }
    parts.extend(sum.terms.iter().map(write_term));
    Some(parts.join("+"))
}

pub(crate) fn read_sum(text: &str, rules: &Simplified, scratch: &mut Scratch) -> Option<NamedSum<Piece>> {
    let mut sum = NamedSum::default();
    for part in text.split('+') {
        match read_term(part) {
            Some(term) => sum.terms.push(term),
            None => sum.components.extend(LandPieces::pieces_by(rules, &Land::read_as_written(part).ok()?, scratch)),
        }
    }
    Some(sum)
}
