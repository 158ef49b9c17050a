//! Questions and answers, as data.

use std::fmt::Display;
use std::time::Duration;

use num_bigint::BigUint;
use serde::{Serialize, Serializer};
use sprague_core::{Convention, Stop, Winner};
use sprague_search::Stats;

/// What to find out. The default asks for the winner and one winning move in normal play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Query {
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
    /// Winning moves.
    pub moves: Vec<Move>,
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

/// A move, and where it leads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Move {
    /// The move in words.
    #[serde(rename = "move")]
    pub description: String,
    /// The position after it, without the name of the game.
    pub to: String,
}

fn as_text<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

fn as_text_or_null<S: Serializer>(value: &Option<impl Display>, serializer: S) -> Result<S::Ok, S::Error> {
    value.as_ref().map(ToString::to_string).serialize(serializer)
}
