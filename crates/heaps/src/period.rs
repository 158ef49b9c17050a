//! Periods of sequences.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// From `preperiod` on, each term equals the one `length` further.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    /// The least index from which the sequence repeats.
    pub preperiod: u64,
    /// The least distance at which it repeats.
    pub length: u64,
}

impl Period {
    /// How many whole periods an index is past the first of them, and the index less those.
    pub fn reduce(self, index: &BigUint) -> (BigUint, u64) {
        let turns = if *index < self.preperiod.into() { BigUint::ZERO } else { (index - self.preperiod) / self.length };
        let base = (index - &turns * self.length).to_u64().unwrap_or(u64::MAX);
        (turns, base)
    }

    /// The least period of a sequence that is known to have this one. `term` is asked only up to its first repeat.
    #[must_use]
    pub fn shortest<T: PartialEq>(self, term: impl Fn(u64) -> T) -> Self {
        let (start, end) = (self.preperiod, self.preperiod + self.length);
        let repeats = |&length: &u64| {
            self.length.is_multiple_of(length) && (start..end - length).all(|at| term(at) == term(at + length))
        };
        let length = (1..self.length).find(repeats).unwrap_or(self.length);
        let preperiod = (0..start).rfind(|&at| term(at) != term(at + length)).map_or(0, |at| at + 1);
        Self { preperiod, length }
    }
}
