//! Wythoff's game: take any amount from one of two heaps, or the same amount from both.

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use sprague_core::{Convention, Stop};

use crate::sequence::Allowance;
use crate::tame::{Aim, Genus};

/// The two heaps.
pub type Heaps = [BigUint; 2];

/// The positions whose values 0 and 1 swap in misère play: first those with nimber 0, then those with 1.
const FICKLE: [[u8; 2]; 6] = [[0, 0], [1, 2], [2, 1], [0, 1], [1, 0], [2, 2]];

/// The k-th losing pair of normal play, ⌊kφ⌋ and ⌊kφ²⌋ (Wythoff, 1907). kφ is (k + √(5k²)) / 2.
pub fn pair(k: &BigUint) -> Heaps {
    let smaller: BigUint = (k + (k * k * 5u8).sqrt()) >> 1;
    [smaller.clone(), smaller + k]
}

/// The losing pair whose heaps differ by k. Misère play changes the first two.
pub fn losing_pair(k: &BigUint, convention: Convention) -> Heaps {
    match (convention, u8::try_from(k)) {
        (Convention::Misere, Ok(0)) => [2u8, 2].map(BigUint::from),
        (Convention::Misere, Ok(1)) => [0u8, 1].map(BigUint::from),
        _ => pair(k),
    }
}

/// The number of the one losing pair of normal play that has this heap.
fn pair_number(heap: &BigUint) -> BigUint {
    // ⌊(heap + 1) / φ⌋ pairs after (0, 0) have a smaller heap that is at most `heap`.
    let next = heap + 1u8;
    let k = &pair(&next)[0] - next;
    if pair(&k)[0] == *heap { k } else { heap - k }
}

/// The difference between the heaps.
pub fn difference([a, b]: &Heaps) -> BigUint {
    a.max(b) - a.min(b)
}

/// Whether the position has different values in the two conventions.
fn is_fickle(heaps: &Heaps) -> bool {
    FICKLE.iter().any(|fickle| fickle.map(BigUint::from) == *heaps)
}

/// Whether the mover loses.
pub fn is_lost(heaps: &Heaps, convention: Convention) -> bool {
    let is_pair = pair(&difference(heaps))[0] == *(&heaps[0]).min(&heaps[1]);
    is_pair != (convention == Convention::Misere && is_fickle(heaps))
}

/// Whether one move leads from `from` to `to`.
fn is_move([a, b]: &Heaps, [c, d]: &Heaps) -> bool {
    (c < a && d == b) || (c == a && d < b) || (c < a && d < b && a - c == b - d)
}

/// The options that the mover of them loses. A row, a column and a diagonal have one losing position each.
pub fn lost_options(heaps: &Heaps, convention: Convention) -> Vec<Heaps> {
    let partner = |heap: &BigUint| {
        let [smaller, larger] = pair(&pair_number(heap));
        if smaller == *heap { larger } else { smaller }
    };
    let ([a, b], mut diagonal) = (heaps, pair(&difference(heaps)));
    if a > b {
        diagonal.reverse();
    }
    let candidates = [[partner(b), b.clone()], [a.clone(), partner(a)], diagonal];
    let mut options: Vec<Heaps> = candidates.into_iter().chain(FICKLE.map(|heaps| heaps.map(Into::into))).collect();
    options.retain(|option| is_move(heaps, option) && is_lost(option, convention));
    options.sort();
    options.dedup();
    options
}

/// The position's values. No formula is known, so unless it is lost or a heap is empty, all below it are computed.
pub fn genus(heaps: &Heaps, allowance: &Allowance) -> Result<Genus, Stop> {
    let mut nimber = BigUint::ZERO;
    if heaps.iter().any(Zero::is_zero) {
        nimber = difference(heaps);
    } else if !is_lost(heaps, Convention::Normal) {
        let mut last = 0;
        each_nimber(heaps, allowance, |_, value| last = value)?;
        nimber = last.into();
    }
    Ok(Genus { nimber, fickle: is_fickle(heaps) })
}

/// The options that meet `aim`.
pub fn options_meeting(heaps: &Heaps, aim: &Aim, allowance: &Allowance) -> Result<Vec<Heaps>, Stop> {
    if aim.value.is_zero() {
        return Ok(lost_options(heaps, aim.convention));
    }
    let mut options = Vec::new();
    if heaps.iter().any(Zero::is_zero) {
        options.push(heaps.each_ref().map(|heap| if heap.is_zero() { BigUint::ZERO } else { aim.heap_nimber() }));
    } else {
        let wanted = aim.value.to_u32();
        each_nimber(heaps, allowance, |square, nimber| {
            if Some(value_at(square, nimber, aim.convention)) == wanted {
                options.push(square.map(Into::into));
            }
        })?;
    }
    options.retain(|option| is_move(heaps, option));
    Ok(options)
}

/// The value in a convention of the position with this nimber.
pub fn value_at(square: [usize; 2], nimber: u32, convention: Convention) -> u32 {
    nimber
        ^ u32::from(
            convention == Convention::Misere
                && nimber < 2
                && FICKLE.iter().any(|fickle| fickle.map(usize::from) == square),
        )
}

/// A set of nimbers, with the span of words that are neither empty nor part of a full start.
#[derive(Clone)]
struct Line {
    words: Vec<u64>,
    full: usize,
    used: std::ops::Range<usize>,
}

impl Line {
    fn insert(&mut self, nimber: u32) {
        let at = nimber as usize / 64;
        self.words[at] |= 1 << (nimber % 64);
        self.used = if self.used.is_empty() { at..at + 1 } else { self.used.start.min(at)..self.used.end.max(at + 1) };
        while self.words[self.full] == u64::MAX {
            self.full += 1;
        }
    }

    fn clear(&mut self) {
        self.words[std::mem::take(&mut self.used)].fill(0);
        self.full = 0;
    }
}

/// Calls `visit` with the nimber of each position up to `corner`, which comes last.
pub fn each_nimber(corner: &Heaps, allowance: &Allowance, mut visit: impl FnMut([usize; 2], u32)) -> Result<(), Stop> {
    let [Some(a), Some(b)] = corner.each_ref().map(|heap| heap.to_u32().map(|heap| heap as usize)) else {
        return Err(Stop::Reach);
    };
    let (short, long) = (a.min(b), a.max(b));
    // A nimber is at most the longest game, which is the sum of the heaps.
    let words = (short + long) / 64 + 2;
    if (2 * short + 3).saturating_mul(8 * words + size_of::<Line>()) > allowance.memory
        || short + long > u32::MAX as usize
    {
        return Err(Stop::Reach);
    }
    let empty = || Line { words: vec![0; words], full: 0, used: 0..0 };
    let [mut rows, mut diagonals] = [(); 2].map(|()| (0..=short).map(|_| empty()).collect::<Vec<_>>());
    let mut column = empty();
    for y in 0..=long {
        allowance.meter.check()?;
        column.clear();
        // The diagonal that starts in this column takes the place of the one that has just ended.
        diagonals[y % (short + 1)].clear();
        for (x, row) in rows.iter_mut().enumerate() {
            let diagonal = &mut diagonals[(y + short + 1 - x) % (short + 1)];
            let taken = |at: usize| row.words[at] | column.words[at] | diagonal.words[at];
            let at = (row.full.max(column.full)..words).find(|&at| taken(at) != u64::MAX).unwrap_or(words - 1);
            let nimber = 64 * at as u32 + taken(at).trailing_ones();
            [row, &mut column, diagonal].into_iter().for_each(|line| line.insert(nimber));
            visit(if a <= b { [x, y] } else { [y, x] }, nimber);
        }
    }
    Ok(())
}
