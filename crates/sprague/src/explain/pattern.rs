//! Rules of the form "the mover loses when the heap leaves one of these remainders".

use num_bigint::BigUint;
use sprague_core::{Stop, Winner};
use sprague_heaps::{Period, Set};

use crate::model::Pattern;
use crate::text::{either, list};

/// The longest start and period, together, that a rule is worked out for.
const LONGEST: u64 = 1 << 23;
/// What working out a rule may take for each heap of that length, beside the table of values.
const BYTES_PER_HEAP: u64 = 48;

/// How far to look for a period that was not needed for the answer: some tenths of a second.
pub(super) fn affordable_heaps(set: &Set) -> u64 {
    (1 << 26) / set.up_to((1u32 << 16).into()).count().max(4) as u64
}

impl Pattern {
    /// The shortest pattern of winners that are proved to have the period `bound`, if `memory` holds it.
    pub(crate) fn of(
        bound: Period,
        memory: usize,
        winner: impl FnMut(u64) -> Result<Winner, Stop>,
    ) -> Result<Option<Self>, Stop> {
        let Some(end) =
            bound.preperiod.checked_add(bound.length).filter(|&end| end <= LONGEST.min(memory as u64 / BYTES_PER_HEAP))
        else {
            return Ok(None);
        };
        let winners = (0..end).map(winner).collect::<Result<Vec<_>, _>>()?;
        let Period { preperiod, length } = bound.shortest(|size| winners[size as usize]);
        let sizes = |wanted: Winner| (0..preperiod + length).filter(|&size| winners[size as usize] == wanted).collect();
        Ok(Some(Self { preperiod, period: length, losing: sizes(Winner::Second), drawn: sizes(Winner::Draw) }))
    }

    /// When a size is among `sizes`, which are `losing` or `drawn`: `n mod 4 is 1`.
    pub(super) fn condition(&self, sizes: &[u64]) -> Option<String> {
        let (early, cycle) = sizes.split_at(sizes.partition_point(|&size| size < self.preperiod));
        let mut remainders: Vec<u64> = cycle.iter().map(|size| size % self.period).collect();
        remainders.sort_unstable();
        let (early, remainders) = (runs(early), runs(&remainders));
        let count = if remainders.len() > 24 { format!(" ({} remainders in all)", cycle.len()) } else { String::new() };
        let repeating = match (self.period, remainders.as_slice()) {
            (_, []) => None,
            (1, _) if self.preperiod == 0 => Some("n is any number".to_owned()),
            (1, _) => Some(format!("n is at least {}", self.preperiod)),
            (period, _) if self.preperiod == 0 => Some(format!("n mod {period} is {}{count}", either(&remainders))),
            (period, _) => {
                Some(format!("n is at least {} and n mod {period} is {}{count}", self.preperiod, either(&remainders)))
            }
        };
        match (early.as_slice(), repeating) {
            ([], repeating) => repeating,
            (early, None) => Some(format!("n is {}", either(early))),
            (early, Some(repeating)) => Some(format!("n is {}, or {repeating}", list(early))),
        }
    }

    /// Where a heap stands in the pattern: `11 mod 4 is 3`.
    pub(super) fn place(&self, heap: &BigUint) -> String {
        match *heap < self.preperiod.into() {
            true => format!("{heap} is below {}", self.preperiod),
            false => format!("{heap} mod {} is {}", self.period, heap % self.period),
        }
    }
}

/// Rising numbers in words, with three or more in a row as `4 to 9`.
pub(super) fn runs(numbers: &[u64]) -> Vec<String> {
    let spell = |run: &[u64]| match run {
        [first, _, .., last] => vec![format!("{first} to {last}")],
        _ => run.iter().map(u64::to_string).collect(),
    };
    numbers.chunk_by(|a, b| a + 1 == *b).flat_map(spell).collect()
}
