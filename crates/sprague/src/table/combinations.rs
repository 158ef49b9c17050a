//! The losing combinations of several heaps.

use sprague_core::Convention;

use super::Request;
use crate::model::Refusal;

const MOST_HEAPS: usize = 64;
/// The most heap sizes that are looked at, over all combinations.
const MOST_SIZES: u128 = 3_000_000;

/// Refuses a request for more combinations than can be gone through at once.
pub(super) fn check(request: &Request, last: u64) -> Result<(), Refusal> {
    let Some(heaps) = request.heaps else { return Ok(()) };
    if !(1..=MOST_HEAPS).contains(&heaps) {
        return Err(Refusal(format!("a combination has 1 to {MOST_HEAPS} heaps")));
    }
    let choose = |count: u128, more: u128| {
        Some(count * (u128::from(last) + more - 1) / more).filter(|count| count * heaps as u128 <= MOST_SIZES)
    };
    match (1..=heaps as u128).try_fold(1, choose) {
        Some(_) => Ok(()),
        None => Err(Refusal(format!(
            "there are more than {} such combinations; ask for fewer or smaller heaps",
            MOST_SIZES / heaps as u128
        ))),
    }
}

/// The rising lists of `heaps` heaps, none of them empty, that the mover loses. `values` start with the empty heap.
pub(super) fn losing(values: &[u32], first: u64, heaps: usize, convention: Convention) -> Vec<Vec<u64>> {
    let is_lost = |sizes: &[u64]| {
        let sum = sizes.iter().fold(0, |sum, &size| sum ^ values[size as usize]);
        if convention == Convention::Normal {
            return sum == 0;
        }
        // The values of small heaps have 0 and 1 swapped, so swap them back.
        let small = sizes.iter().filter(|&&size| values[size as usize] < 2).count();
        sum ^ (small % 2) as u32 == u32::from(small == heaps)
    };
    let lost = all((values.len() as u64).saturating_sub(1), heaps).filter(|sizes| is_lost(sizes));
    lost.map(|sizes| sizes.iter().map(|size| size + first).collect()).collect()
}

/// The rising lists of `heaps` sizes from 1 to `last`, in order.
pub(super) fn all(last: u64, heaps: usize) -> impl Iterator<Item = Vec<u64>> {
    std::iter::successors((last > 0).then(|| vec![1; heaps]), move |sizes| {
        let at = sizes.iter().rposition(|&size| size < last)?;
        Some([&sizes[..at], &vec![sizes[at] + 1; heaps - at]].concat())
    })
}
