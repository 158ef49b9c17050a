//! The code of a take-and-break game (Guy and Smith, 1956).

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use sprague_core::ParseError;

/// The most digits in a code.
const MAX_DIGITS: usize = 10_000;
/// The most heaps that a move may leave in place of one.
pub const MOST_PARTS: usize = 3;

const FORM: &str = "write a code such as 0.77, 4.3, 0.3F or 0.[3], after a colon: `octal:0.77`";

/// Bit j of digit k says that a move may take k stones from a heap, and leave the rest as j heaps, none of them empty.
///
/// It is held in its shortest spelling, so two codes of one game are equal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code {
    /// From digit 0, which stands before the point.
    pub(super) digits: Vec<u8>,
    /// The digits that follow those for ever, unless they are zeros.
    pub(super) cycle: Vec<u8>,
    /// Whether the two heaps of a split must differ.
    pub(super) unequal: bool,
}

impl Code {
    /// Grundy's game: split a heap into two of different sizes.
    pub fn grundy() -> Self {
        Self { digits: vec![4], cycle: Vec::new(), unequal: true }
    }

    /// The digits that come once, from the one before the point, and those that then repeat for ever.
    pub fn digits(&self) -> (&[u8], &[u8]) {
        (&self.digits, &self.cycle)
    }

    /// Whether the two heaps of a split must differ.
    pub fn is_unequal(&self) -> bool {
        self.unequal
    }

    /// Whether it has an end and no digit above 7, so that the theorem of Guy and Smith proves its periods.
    pub fn is_finite_octal(&self) -> bool {
        self.cycle.is_empty() && !self.ever_leaves(3) && !self.unequal
    }

    /// Whether a move may take so many stones and leave these heaps, none of which is empty.
    pub fn allows(&self, taken: &BigUint, parts: &[BigUint]) -> bool {
        let are_equal = matches!(parts, [a, b] if a == b);
        parts.len() <= MOST_PARTS && self.digit_of(taken) >> parts.len() & 1 == 1 && !(self.unequal && are_equal)
    }

    /// The digit for taking so many stones.
    pub fn digit_of(&self, taken: &BigUint) -> u8 {
        match taken.to_usize() {
            Some(taken) => self.digit(taken),
            None if self.cycle.is_empty() => 0,
            None => self.cycle[((taken - self.digits.len()) % self.cycle.len()).to_usize().unwrap_or_default()],
        }
    }

    pub(super) fn digit(&self, taken: usize) -> u8 {
        match taken.checked_sub(self.digits.len()) {
            None => self.digits[taken],
            Some(past) => past.checked_rem(self.cycle.len()).map_or(0, |at| self.cycle[at]),
        }
    }

    pub(super) fn leaves(&self, taken: usize, parts: usize) -> bool {
        self.digit(taken) >> parts & 1 == 1
    }

    pub(super) fn ever_leaves(&self, parts: usize) -> bool {
        self.digits.iter().chain(&self.cycle).any(|digit| digit >> parts & 1 == 1)
    }

    /// The amounts, short of the cycle, that may leave so many heaps.
    pub(super) fn amounts(&self, parts: usize) -> Vec<usize> {
        (0..self.digits.len()).filter(|&taken| self.leaves(taken, parts)).collect()
    }

    fn shortest(mut digits: Vec<u8>, mut cycle: Vec<u8>) -> Self {
        let repeats = |&length: &usize| cycle.chunks(length).all(|chunk| *chunk == cycle[..length]);
        cycle.truncate((1..cycle.len()).find(repeats).unwrap_or(cycle.len()));
        cycle.resize(cycle.len().max(1), 0);
        while digits.len() > 1 && digits.last() == cycle.last() {
            digits.pop();
            cycle.rotate_right(1);
        }
        cycle.truncate(if cycle == [0] { 0 } else { cycle.len() });
        Self { digits, cycle, unequal: false }
    }
}

fn read_digits(text: &str, span: Range<usize>) -> Result<Vec<u8>, ParseError> {
    let digit = |(at, symbol): (usize, char)| {
        symbol.to_digit(16).map(|digit| digit as u8).ok_or_else(|| {
            ParseError::new("this is not a digit of a code", at..at + symbol.len_utf8())
                .with_help("the digits are 0 to 7, and 8 to F where a move may leave three heaps")
                .shifted(span.start)
        })
    };
    text[span.clone()].char_indices().map(digit).collect()
}

impl FromStr for Code {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let fault = |message: &str, span: Range<usize>| Err(ParseError::new(message, span).with_help(FORM));
        if text.len() > MAX_DIGITS + "0.[]".len() {
            return Err(ParseError::new(format!("a code may have up to {MAX_DIGITS} digits"), 0..text.len()));
        }
        let Some((point, mark)) = text.match_indices(['.', '·']).next() else {
            return fault(
                if text.is_empty() { "the code is missing" } else { "a code needs its point" },
                0..text.len(),
            );
        };
        let first = match read_digits(text, 0..point)?[..] {
            [] => 0,
            [digit] if digit % 4 == 0 => digit,
            _ => return fault("before the point stands 0, or 4 if a heap may be split without taking", 0..point),
        };
        let (start, open) = (point + mark.len(), text.find(['[', '(']).unwrap_or(text.len()));
        let digits = read_digits(text, start..open)?;
        let cycle = match text[open..].find([']', ')']).map(|close| open + close) {
            None if open < text.len() => return fault("the bracket is not closed", open..text.len()),
            None => Vec::new(),
            Some(close) if close + 1 < text.len() => {
                return fault("nothing can follow digits that repeat for ever", close + 1..text.len());
            }
            Some(close) if close == open + 1 => return fault("the brackets are empty", open..close + 1),
            Some(close) => read_digits(text, open + 1..close)?,
        };
        if first == 0 && digits.is_empty() && cycle.is_empty() {
            return fault("the code has no digits after its point", 0..text.len());
        }
        Ok(Self::shortest([vec![first], digits].concat(), cycle))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |digits: &[u8]| digits.iter().map(|digit| format!("{digit:X}")).collect::<String>();
        match (spell(&self.digits[..1]), spell(&self.digits[1..]), spell(&self.cycle)) {
            (first, rest, cycle) if cycle.is_empty() => write!(f, "{first}.{rest:0<1}"),
            (first, rest, cycle) => write!(f, "{first}.{rest}[{cycle}]"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_game_are_one_code() {
        for (text, shortest) in [
            (".77", "0.77"),
            ("0.770", "0.77"),
            ("0·77[00]", "0.77"),
            ("4.", "4.0"),
            ("0.0", "0.0"),
            ("0.3f", "0.3F"),
            ("0.33(333)", "0.[3]"),
            ("0.130[3030]", "0.1[30]"),
            ("4.[4]", "4.[4]"),
        ] {
            assert_eq!(text.parse::<Code>().unwrap().to_string(), shortest);
            assert_eq!(text.parse::<Code>(), shortest.parse());
        }
    }

    #[test]
    fn faults_are_pointed_at() {
        for (text, span) in [
            ("", 0..0),
            (".", 0..1),
            ("77", 0..2),
            ("0.7g", 3..4),
            ("0.7é", 3..5),
            ("1.7", 0..1),
            ("40.7", 0..2),
            ("0.7.7", 3..4),
            ("0.[3", 2..4),
            ("0.[]", 2..4),
            ("0.[3]1", 5..6),
            ("[3].1", 0..1),
            ("0.3]", 3..4),
        ] {
            assert_eq!(text.parse::<Code>().unwrap_err().span(), span, "{text}");
        }
    }
}
