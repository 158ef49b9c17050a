//! The amounts that may be taken in one move.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use num_bigint::BigUint;
use num_traits::{One, Zero};
use sprague_core::{ParseError, nearest, words};

use crate::number;

const SQUARES: &str = "squares";
/// The most numbers and ranges that a set may be written with.
const MAX_ITEMS: usize = 10_000;

/// A set of positive numbers, read from text such as `1-3`, `1,3,4` or `squares`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Set(Kind);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Kind {
    /// First and last members, in order, with gaps between.
    Ranges(Vec<(BigUint, BigUint)>),
    Squares,
}

impl Set {
    /// Whether `amount` is a member.
    pub fn contains(&self, amount: &BigUint) -> bool {
        !amount.is_zero() && self.next_after(&(amount - 1u8)).as_ref() == Some(amount)
    }

    /// The least member above `amount`.
    pub fn next_after(&self, amount: &BigUint) -> Option<BigUint> {
        match &self.0 {
            Kind::Squares => Some((amount.sqrt() + 1u8).pow(2)),
            Kind::Ranges(ranges) => {
                let (first, _) = ranges.get(ranges.partition_point(|(_, last)| last <= amount))?;
                Some(if first > amount { first.clone() } else { amount + 1u8 })
            }
        }
    }

    /// The members up to `most`, in order.
    pub fn up_to(&self, most: BigUint) -> impl Iterator<Item = BigUint> {
        std::iter::successors(self.next_after(&BigUint::ZERO), |amount| self.next_after(amount))
            .take_while(move |amount| *amount <= most)
    }

    /// How many members are at most `most`.
    pub fn count_up_to(&self, most: &BigUint) -> BigUint {
        let Kind::Ranges(ranges) = &self.0 else { return most.sqrt() };
        ranges.iter().filter(|(first, _)| first <= most).map(|(first, last)| last.min(most) - first + 1u8).sum()
    }

    /// The largest member, if there is one.
    pub fn largest(&self) -> Option<&BigUint> {
        let Kind::Ranges(ranges) = &self.0 else { return None };
        ranges.last().map(|(_, last)| last)
    }

    /// The first and last member, if it holds all numbers between them.
    pub fn as_range(&self) -> Option<(&BigUint, &BigUint)> {
        match &self.0 {
            Kind::Ranges(ranges) if ranges.len() == 1 => Some((&ranges[0].0, &ranges[0].1)),
            _ => None,
        }
    }

    /// The set in words: `1 to 3`, `1, 3 or 4`, `a square number`.
    pub fn in_words(&self) -> String {
        let mut items = self.items(" to ");
        match (items.pop(), items.is_empty()) {
            (None, _) => "a square number".to_owned(),
            (Some(last), true) => last,
            (Some(last), false) => format!("{} or {last}", items.join(", ")),
        }
    }

    fn items(&self, dash: &str) -> Vec<String> {
        let Kind::Ranges(ranges) = &self.0 else { return Vec::new() };
        let spell = |(first, last): &(BigUint, BigUint)| match last - first {
            width if width.is_zero() => vec![first.to_string()],
            width if width.is_one() => vec![first.to_string(), last.to_string()],
            _ => vec![format!("{first}{dash}{last}")],
        };
        ranges.iter().flat_map(spell).collect()
    }
}

impl fmt::Display for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&if self.0 == Kind::Squares { SQUARES.to_owned() } else { self.items("-").join(",") })
    }
}

impl FromStr for Set {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let bare = text.replace(['{', '}', '[', ']', '(', ')'], " ");
        if bare.trim().eq_ignore_ascii_case(SQUARES) {
            return Ok(Self(Kind::Squares));
        }
        if let Some((_, span)) = words(&bare).nth(MAX_ITEMS) {
            return Err(ParseError::new(
                format!("a set may be written with up to {MAX_ITEMS} numbers and ranges"),
                span,
            ));
        }
        let mut ranges = words(&bare).map(|(word, span)| read_range(word, span)).collect::<Result<Vec<_>, _>>()?;
        if ranges.is_empty() {
            return Err(ParseError::new("the set of amounts is empty", 0..text.len())
                .with_help("say what may be taken after a colon, as in `:1-3`, `:1,3,4` or `:squares`"));
        }
        ranges.sort();
        ranges.dedup_by(|next, kept| {
            let touches = next.0 <= &kept.1 + 1u8;
            if touches && next.1 > kept.1 {
                kept.1 = next.1.clone();
            }
            touches
        });
        Ok(Self(Kind::Ranges(ranges)))
    }
}

fn read_range(word: &str, span: Range<usize>) -> Result<(BigUint, BigUint), ParseError> {
    if nearest(&word.to_lowercase(), [SQUARES]).is_some() {
        return Err(
            ParseError::new("this is not a number or a range", span).with_help("did you mean `squares`, alone?")
        );
    }
    let ends =
        ["..", "-", "–"].into_iter().find_map(|dash| word.split_once(dash)).filter(|(first, _)| !first.is_empty());
    let (first, last) = ends.unwrap_or((word, word));
    let (first, last) = (number::read(first, span.clone())?, number::read(last, span.clone())?);
    if first > last && word.contains('^') && !word.contains("..") {
        return number::read(word, span.clone()).and_then(|amount| read_range(&amount.to_string(), span));
    }
    if first > last {
        return Err(ParseError::new("the range runs backwards", span).with_help("put the smaller number first"));
    }
    if first.is_zero() {
        return Err(ParseError::new("0 cannot be in the set", span)
            .with_help("taking nothing would let the game go on for ever"));
    }
    Ok((first, last))
}
