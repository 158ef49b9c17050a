//! Finds periods among the values computed so far.

use memchr::memmem::Finder;
use zerocopy::{Immutable, IntoBytes};

use super::Law;
use crate::Period;

/// Most sequences do not even repeat their last so many terms, which is quick to find out.
const SAMPLE: usize = 1 << 12;

pub(super) enum Finding {
    Proved(Law),
    /// The end repeats, and this many heaps would prove it if it goes on so.
    Needs(usize),
    Nothing,
}

/// If G(n + p) = G(n) for e ≤ n < 2e + p + t, where e ≥ 1 and no move takes more than t, then that holds for all n ≥ e
/// (Guy and Smith, 1956): every later split has a part from which p stones can be taken without emptying it.
pub(super) fn guy_smith<T: IntoBytes + Immutable + PartialEq>(values: &[T], reach: usize) -> Finding {
    let mut finding = Finding::Nothing;
    // A period that can be proved covers the second half. One that covers the last quarter may soon be.
    for start in [values.len() - values.len().div_ceil(4), values.len().saturating_sub(reach) / 2] {
        let Some(period) = period_of_end(values, start) else { break };
        let needed = 2 * (period.preperiod.max(1) + period.length) + reach as u64;
        if needed <= values.len() as u64 {
            return Finding::Proved(Law { period, saltus: 0, proved_at: needed - 1 });
        }
        finding = Finding::Needs(needed as usize);
    }
    finding
}

/// A guess at a period with a saltus: one of the differences, which the second half of them has.
pub(super) fn arithmetic(values: &[u32]) -> Option<Law> {
    let differences: Vec<u32> = values.windows(2).map(|pair| pair[1].wrapping_sub(pair[0])).collect();
    let period = period_of_end(&differences, differences.len() / 2)?;
    let (start, end) = (period.preperiod as usize, (period.preperiod + period.length) as usize);
    let saltus = values[end].checked_sub(values[start])?.into();
    let proved_at = end as u64;
    Some(Law { period, saltus, proved_at })
}

/// The distance between the first two places that hold the terms from `start` on, and from where it is a period.
fn period_of_end<T: IntoBytes + Immutable + PartialEq>(terms: &[T], start: usize) -> Option<Period> {
    let sample = terms.len().saturating_sub(SAMPLE).max(start);
    places(terms, sample).next().filter(|&place| place < sample)?;
    let mut places = places(terms, start);
    let (first, second) = (places.next()?, places.next()?);
    let length = second - first;
    let preperiod = (0..terms.len() - length).rfind(|&at| terms[at] != terms[at + length]).map_or(0, |at| at + 1);
    Some(Period { preperiod: preperiod as u64, length: length as u64 })
}

/// The places at which the terms from `start` on occur, in order. They may overlap.
fn places<T: IntoBytes + Immutable>(terms: &[T], start: usize) -> impl Iterator<Item = usize> {
    let (finder, bytes, mut from) = (Finder::new(terms[start..].as_bytes()), terms.as_bytes(), 0);
    let offsets = std::iter::from_fn(move || {
        from += finder.find(bytes.get(from..)?)? + 1;
        Some(from - 1)
    });
    offsets.filter(|offset| offset.is_multiple_of(size_of::<T>())).map(|offset| offset / size_of::<T>())
}
