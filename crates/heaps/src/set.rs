//! The amounts that may be taken in one move.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use num_bigint::BigUint;
use num_traits::{One, Zero};
use sprague_core::{ParseError, nearest, words};

use crate::number;

/// The keyword for the set of all positive squares.
const SQUARES: &str = "squares";
/// The most numbers and ranges that a set may be written with.
const MAX_ITEMS: usize = 10_000;
/// What may stand between the ends of a range, in the order in which they are looked for.
const RANGE_MARKS: [&str; 3] = ["..", "-", "–"];

/// A set of positive numbers, read from text such as `1-3`, `1,3,4` or `squares`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Set(Members);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Members {
    /// At least one run. They are in order, with gaps between them.
    Runs(Vec<Run>),
    Squares,
}

/// The numbers from `first` to `last`, with both ends.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Run {
    first: BigUint,
    last: BigUint,
}

impl Set {
    /// Whether `amount` is a member.
    pub fn contains(&self, amount: &BigUint) -> bool {
        if amount.is_zero() {
            return false;
        }
        self.next_after(&(amount - 1u8)).as_ref() == Some(amount)
    }

    /// The least member above `amount`.
    pub fn next_after(&self, amount: &BigUint) -> Option<BigUint> {
        match &self.0 {
            Members::Squares => Some((amount.sqrt() + 1u8).pow(2)),
            Members::Runs(runs) => {
                let passed_runs = runs.partition_point(|run| run.last <= *amount);
                let run = runs.get(passed_runs)?;
                if run.first > *amount { Some(run.first.clone()) } else { Some(amount + 1u8) }
            }
        }
    }

    /// The members up to `most`, in order.
    pub fn up_to(&self, most: BigUint) -> impl Iterator<Item = BigUint> {
        let least = self.next_after(&BigUint::ZERO);
        let members = std::iter::successors(least, |amount| self.next_after(amount));
        members.take_while(move |amount| *amount <= most)
    }

    /// How many members are at most `most`.
    pub fn count_up_to(&self, most: &BigUint) -> BigUint {
        let Members::Runs(runs) = &self.0 else {
            return most.sqrt();
        };
        let mut count = BigUint::ZERO;
        for run in runs {
            if run.first <= *most {
                count += most.min(&run.last) - &run.first + 1u8;
            }
        }
        count
    }

    /// The largest member, if there is one.
    pub fn largest(&self) -> Option<&BigUint> {
        match &self.0 {
            Members::Runs(runs) => runs.last().map(|run| &run.last),
            Members::Squares => None,
        }
    }

    /// The first and last member, if it holds all numbers between them.
    pub fn as_range(&self) -> Option<(&BigUint, &BigUint)> {
        match &self.0 {
            Members::Runs(runs) if runs.len() == 1 => Some((&runs[0].first, &runs[0].last)),
            _ => None,
        }
    }

    /// The set in words: `1 to 3`, `1, 3 or 4`, `a square number`.
    pub fn in_words(&self) -> String {
        let Members::Runs(runs) = &self.0 else {
            return "a square number".to_owned();
        };
        match &write_items(runs, " to ")[..] {
            [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
            single => single.concat(),
        }
    }
}

/// Writes each run as a range with `mark` between its ends, or as single numbers if it has only one or two.
fn write_items(runs: &[Run], mark: &str) -> Vec<String> {
    let mut items = Vec::new();
    for Run { first, last } in runs {
        let width = last - first;
        if width.is_zero() {
            items.push(first.to_string());
        } else if width.is_one() {
            items.push(first.to_string());
            items.push(last.to_string());
        } else {
            items.push(format!("{first}{mark}{last}"));
        }
    }
    items
}

impl fmt::Display for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Members::Runs(runs) => f.write_str(&write_items(runs, "-").join(",")),
            Members::Squares => f.write_str(SQUARES),
        }
    }
}

impl FromStr for Set {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        // Brackets become spaces, so that every word keeps its place in the text.
        let bare = text.replace(['{', '}', '[', ']', '(', ')'], " ");
        if bare.trim().eq_ignore_ascii_case(SQUARES) {
            return Ok(Self(Members::Squares));
        }
        if let Some((_, span)) = words(&bare).nth(MAX_ITEMS) {
            let message = format!("a set may be written with up to {MAX_ITEMS} numbers and ranges");
            return Err(ParseError::new(message, span));
        }
        let mut runs = Vec::new();
        for (word, span) in words(&bare) {
            number::check_not_thousands(text, span.start)?;
            runs.push(read_run(word, span)?);
        }
        if runs.is_empty() {
            return Err(ParseError::new("the set of amounts is empty", 0..text.len())
                .with_help("say what may be taken after a colon, as in `subtraction:1,3,4 20` or `even-wins:1-4 13`"));
        }
        Ok(Self(Members::Runs(merge_runs(runs))))
    }
}

/// Sorts the runs, and joins those that overlap or touch.
fn merge_runs(mut runs: Vec<Run>) -> Vec<Run> {
    runs.sort();
    let mut merged: Vec<Run> = Vec::new();
    for run in runs {
        match merged.last_mut() {
            Some(previous) if run.first <= &previous.last + 1u8 => {
                if run.last > previous.last {
                    previous.last = run.last;
                }
            }
            _ => merged.push(run),
        }
    }
    merged
}

/// Reads a number, or a range such as `1-3`.
fn read_run(word: &str, span: Range<usize>) -> Result<Run, ParseError> {
    if nearest(&word.to_lowercase(), [SQUARES]).is_some() {
        let error = ParseError::new("this is not a number or a range", span);
        return Err(error.with_help("did you mean `squares`, alone?"));
    }
    let (first, last) = match RANGE_MARKS.into_iter().find_map(|mark| word.split_once(mark)) {
        // With nothing before it, a dash is a minus sign, which the reader of numbers explains.
        Some(("", _)) | None => (word, word),
        Some(ends) => ends,
    };
    let first = number::read(first, span.clone())?;
    let last = number::read(last, span.clone())?;
    if first > last && number::is_power(word) && !word.contains("..") {
        // A word such as `2^64-1` is one number, and not a range that runs backwards.
        let amount = number::read(word, span.clone())?;
        return read_run(&amount.to_string(), span);
    }
    if first > last {
        return Err(ParseError::new("the range runs backwards", span).with_help("put the smaller number first"));
    }
    if first.is_zero() {
        return Err(ParseError::new("0 cannot be in the set", span)
            .with_help("taking nothing would let the game go on for ever"));
    }
    Ok(Run { first, last })
}
