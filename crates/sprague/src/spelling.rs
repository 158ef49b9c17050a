//! Lands, trees and misère sums as proofs, stores and databases write them.

use sprague_core::{Component, ParseError};
use sprague_search::{Sum, Term};
use sprague_sprouts::{Land, Position as Lands};

use crate::mixed::Piece;
use crate::text::join;

/// In a file, digits are always vertices, so they need no dot to tell them from a number of spots.
pub(crate) fn write_lands(lands: &impl ToString) -> String {
    let mut text = lands.to_string();
    text.truncate(text.trim_end_matches('.').len());
    text
}

/// The land with this key.
pub(crate) fn name_land(key: &[u8]) -> String {
    write_lands(&Land::from_key(key))
}

/// The piece with this key.
pub(crate) fn name_piece(key: &[u8]) -> String {
    Piece::from_key(key).as_land().as_ref().map_or("a heap".to_owned(), write_lands)
}

pub(crate) fn read_lands(text: &str) -> Result<Lands, ParseError> {
    if text.bytes().all(|byte| byte.is_ascii_digit()) { format!("{text}.").parse() } else { text.parse() }
}

pub(crate) fn read_land(text: &str) -> Option<Land> {
    <&[Land; 1]>::try_from(read_lands(text).ok()?.lands()).ok().map(|[land]| land.clone())
}

fn write_term(term: &Term) -> String {
    format!("t{}{}", term.name, if term.odd { "*" } else { "" })
}

pub(crate) fn write_terms(terms: &[Term]) -> String {
    join(terms.iter().map(write_term), " ")
}

pub(crate) fn read_term(text: &str) -> Option<Term> {
    let (name, odd) = text.strip_suffix('*').map_or((text, false), |name| (name, true));
    Some(Term { name: name.strip_prefix('t')?.parse().ok()?, odd })
}

/// `None` if a part is a heap of another game.
pub(crate) fn write_sum(sum: &Sum<Piece>) -> Option<String> {
    let lands = sum.components.iter().map(|piece| piece.as_land().as_ref().map(write_lands));
    lands.chain(sum.terms.iter().map(write_term).map(Some)).collect::<Option<Vec<_>>>().map(|parts| parts.join("+"))
}

pub(crate) fn read_sum(text: &str) -> Option<Sum<Piece>> {
    let mut sum = Sum { components: Vec::new(), terms: Vec::new() };
    for part in text.split('+') {
        match read_term(part) {
            Some(term) => sum.terms.push(term),
            None => sum.components.extend(read_lands(part).ok()?.lands().iter().map(Piece::land)),
        }
    }
    Some(sum)
}
