//! Questions and answers, as data.

use std::fmt::Display;
use std::time::Duration;

use num_bigint::BigUint;
use serde::{Serialize, Serializer};
use sprague_core::{Convention, Stop, Winner};
use sprague_search::Stats;

use super::Position;

/// What to find out. The default asks for the winner and one winning move in normal play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Query {
    /// What making the last move means.
    pub convention: Convention,
    /// Find the nimber even where it costs more than the winner.
    pub nimber: bool,
    /// Find every winning move.
    pub all_moves: bool,
}

/// What was proved about a position. It serialises as the JSON of `sprague solve`, less `stats`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// The name of the game.
    pub game: String,
    /// The position as it was understood.
    pub position: String,
    /// The convention under which it was solved.
    #[serde(serialize_with = "as_text")]
    pub convention: Convention,
    /// Who wins with best play.
    #[serde(serialize_with = "as_text")]
    pub winner: Winner,
    /// The Grundy number, where it is known and has a meaning.
    #[serde(serialize_with = "as_text_or_null")]
    pub nimber: Option<BigUint>,
    /// Winning moves; in a draw, moves that keep it.
    pub moves: Vec<Move>,
    /// How many such moves there are, where all were asked for and they are too many to list.
    #[serde(serialize_with = "as_text_or_null", skip_serializing_if = "Option::is_none")]
    pub move_count: Option<BigUint>,
    /// How many moves are left, in a game whose length no move can change.
    #[serde(serialize_with = "as_text_or_null", skip_serializing_if = "Option::is_none")]
    pub length: Option<BigUint>,
    /// Whether it rests on imported values that were not checked.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub imported: bool,
    /// Why the query was not answered in full. What the other fields say is proved all the same.
    #[serde(rename = "reason", serialize_with = "as_text_or_null", skip_serializing_if = "Option::is_none")]
    pub stop: Option<Stop>,
    /// How long it took.
    #[serde(skip)]
    pub elapsed: Duration,
    /// How much search it took.
    #[serde(skip)]
    pub stats: Stats,
}

impl Query {
    /// The winner and one winning move in this convention.
    pub fn new(convention: Convention) -> Self {
        Self { convention, ..Self::default() }
    }
}

/// A move, and where it leads. It serialises as `move` and `to`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Move {
    /// The move in words, as it may be typed in play.
    #[serde(rename = "move")]
    pub description: String,
    /// The position after it. In JSON it is `null` for Brussels Sprouts, where every move does the same.
    #[serde(serialize_with = "as_argument")]
    pub to: Position,
}

/// Why a request was turned down before any work was done.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub(crate) String);

fn as_argument<S: Serializer>(position: &Position, serializer: S) -> Result<S::Ok, S::Error> {
    position.0.has_choices().then(|| position.argument()).serialize(serializer)
}

pub(crate) fn as_text<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

pub(crate) fn as_text_or_null<S: Serializer>(value: &Option<impl Display>, serializer: S) -> Result<S::Ok, S::Error> {
    value.as_ref().map(ToString::to_string).serialize(serializer)
}
