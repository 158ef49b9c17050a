//! Tables, as data.

use std::ops::ControlFlow;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::{Serialize, Serializer};
use sprague_core::{Convention, Stop, Winner};

use super::{Rules, as_text, as_text_or_null};

/// What to tabulate. The default runs until a period is proved or the budget ends.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// What making the last move means.
    pub convention: Convention,
    /// The last heap.
    pub to: Option<BigUint>,
    /// Leave the values out, so that `to` may be of any size.
    pub summary: bool,
    /// List the losing combinations of this many heaps, instead of the losing single heaps.
    pub heaps: Option<usize>,
}

/// A game's table. It serialises as the JSON of `sprague table`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Table {
    /// The game with its parameter.
    pub game: String,
    /// In misère play, values are those of the mex rule with 1 for the end of the game: 0 still means a loss.
    #[serde(serialize_with = "as_text")]
    pub convention: Convention,
    /// The number of the first heap: 0, but 1 for the squares of a strip.
    pub first: u64,
    /// The values from the first heap on, unless a summary was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub values: Option<Values>,
    /// The last heap whose value is known.
    #[serde(serialize_with = "as_number")]
    pub reached: Option<BigUint>,
    /// The value there.
    #[serde(serialize_with = "as_number")]
    pub last: Option<BigUint>,
    /// The losing positions among the heaps up to `listed`.
    pub losing: Losing,
    /// The last heap that `values` and `losing` cover.
    pub listed: u64,
    /// The period of the values, where it is proved.
    pub period: Option<Period>,
    /// A proved period after which the values are higher each time. `period` is then `None`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arithmetic_period: Option<ArithmeticPeriod>,
    /// In a take-and-break game, the last heap whose value the proof of the period needs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proved_at: Option<u64>,
    /// Whether a period was looked for.
    #[doc(hidden)]
    #[serde(skip)]
    pub sought_period: bool,
    /// The period of the losing heaps, which may be shorter.
    pub losing_period: Option<Period>,
    /// Why the table stops short.
    #[serde(rename = "reason", serialize_with = "as_text_or_null", skip_serializing_if = "Option::is_none")]
    pub stop: Option<Stop>,
}

/// The values of a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Values {
    /// One for each heap.
    Heaps(Vec<u32>),
    /// A row for each size of the first heap.
    Grid(Vec<Vec<u32>>),
    /// For each pile, who wins if the mover and the other player hold even and even, even and odd, odd and even, and
    /// odd and odd.
    #[serde(serialize_with = "as_winners")]
    Parities(Vec<[Winner; 4]>),
}

/// The losing positions of a table, in order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Losing {
    /// Single heaps.
    Heaps(Vec<u64>),
    /// Positions of several numbers. Where their order does not matter, only the rising one is listed.
    Positions(Vec<Vec<u64>>),
}

/// From `preperiod` on, each value equals the one `length` further. Both are the least possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Period {
    /// Where the repeating starts.
    pub preperiod: u64,
    /// How long one repeat is.
    pub length: u64,
}

/// From `preperiod` on, each value is `saltus` less than the one `length` further.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ArithmeticPeriod {
    /// Where the repeating starts.
    pub preperiod: u64,
    /// How long one repeat is.
    pub length: u64,
    /// What each repeat adds.
    pub saltus: u64,
}

/// Takes the values of the heaps from a given one on, and says whether it wants more.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(u64, &[u32]) -> ControlFlow<()>;

impl Period {
    pub(crate) fn of(period: sprague_heaps::Period) -> Self {
        Self { preperiod: period.preperiod, length: period.length }
    }
}

impl Table {
    pub(crate) fn new(rules: &Rules, request: &Request) -> Self {
        Self {
            game: rules.to_string(),
            convention: request.convention,
            first: 0,
            values: None,
            reached: None,
            last: None,
            losing: Losing::Heaps(Vec::new()),
            listed: 0,
            period: None,
            arithmetic_period: None,
            proved_at: None,
            sought_period: false,
            losing_period: None,
            stop: None,
        }
    }

    /// Gives its values to the sink, if they are those of single heaps.
    pub(crate) fn hand_over(&mut self, sink: Sink<'_>) {
        if let Some(Values::Heaps(values)) = self.values.take_if(|values| matches!(values, Values::Heaps(_))) {
            self.stop = self.stop.or(sink(self.first, &values).break_value().map(|()| Stop::Interrupted));
        }
    }
}

/// As a JSON number where it fits 64 bits, and otherwise as a decimal string.
fn as_number<S: Serializer>(number: &Option<BigUint>, serializer: S) -> Result<S::Ok, S::Error> {
    match number.as_ref().and_then(ToPrimitive::to_u64) {
        Some(small) => serializer.serialize_u64(small),
        None => as_text_or_null(number, serializer),
    }
}

fn as_winners<S: Serializer>(rows: &[[Winner; 4]], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(rows.iter().map(|row| row.map(|winner| winner.to_string())))
}
