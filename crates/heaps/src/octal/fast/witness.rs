//! Checks guesses: each open value below a heap's guess must be that of one of its options.
//!
//! Each value has a bitmap of the heaps that have it. A split with the smaller part i gives the value w wherever the
//! larger part has the value w ^ G(i), so one shifted bitmap checks hundreds of heaps at once. For each w the parts are
//! tried first for which that value is most frequent. The few heaps that are left over get a scan of all their splits.

use std::ops::Range;

use super::Known;
use super::mask::{Census, Mask};
use super::vectors::Value;

/// Smaller parts are taken from the heaps below this.
const LARGEST_PART: usize = 1 << 13;
/// Bitmaps are made for this many heaps at a time, and for as many before them as the parts need.
const TILE: usize = 1 << 13;
/// How many words of a bitmap are checked together, and how many shifts are tried between looks at what is left.
const WORDS: usize = 16;
const SHIFTS: usize = 8;
const MOST_SHIFTS: usize = 1 << 10;

/// For each value, the distances back at which a heap with another value is its witness, best first.
pub(super) struct Plan {
    mask: Mask,
    shifts: Vec<Box<[(u16, u16)]>>,
    /// The longest distance, rounded up to whole words.
    margin: usize,
    made_at: usize,
}

impl Plan {
    /// A plan for the heaps from `start` on, before which all is checked.
    pub fn new<V: Value>(known: Known<'_, V>, start: usize, mask: Mask, census: &Census) -> Self {
        let end = ((start - known.moves.reach) / 2).min(LARGEST_PART);
        let mut parts = vec![Vec::new(); known.bound];
        for part in (1..end).filter(|&part| mask.is_closed(part, known.values[part].index())) {
            parts[known.values[part].index()].push(part);
        }
        let mut frequent: Vec<usize> = (0..known.bound).filter(|&value| census.count(value) > 0).collect();
        frequent.sort_by_key(|&value| -census.count(value));
        let shifts = |wanted: usize| {
            let (parts, amounts) = (&parts, &known.moves.splits);
            let splits = frequent.iter().flat_map(|&larger| {
                parts[wanted ^ larger]
                    .iter()
                    .flat_map(move |part| amounts.iter().map(move |amount| (part + amount, larger)))
            });
            let all = known.moves.takes.iter().map(|&amount| (amount, wanted)).chain(splits.take(MOST_SHIFTS));
            let is_open = !mask.is_closed(0, wanted) || !mask.is_closed(1, wanted);
            all.take_while(|_| is_open).map(|(back, value)| (back as u16, value as u16)).collect()
        };
        let shifts = (0..frequent.iter().max().map_or(0, |most| most + 1)).map(shifts).collect();
        Self { mask, shifts, margin: (end + known.moves.reach).next_multiple_of(64), made_at: start }
    }

    pub fn is_stale(&self, heaps: usize) -> bool {
        heaps >= 2 * self.made_at
    }
}

#[derive(Default)]
pub(super) struct Checker {
    /// A row of words for each value, over the margin and the tile.
    bitmaps: Vec<u64>,
}

impl Checker {
    /// The first of these heaps whose guess is too high.
    pub fn first_wrong<V: Value>(&mut self, known: Known<'_, V>, plan: &Plan, heaps: Range<usize>) -> Option<usize> {
        let mut tiles = heaps.clone().step_by(TILE).map(|start| start..heaps.end.min(start + TILE));
        tiles.find_map(|tile| {
            known.vectors.run(
                #[inline(always)]
                || self.check_tile(known, plan, tile),
            )
        })
    }

    #[inline(always)]
    fn check_tile<V: Value>(&mut self, known: Known<'_, V>, plan: &Plan, tile: Range<usize>) -> Option<usize> {
        let values = &known.values[tile.start - plan.margin..tile.end];
        let rows = values.iter().fold(0, |most, &value| most.max(value.into())) as usize + 1;
        let width = (plan.margin + tile.len().next_multiple_of(64 * WORDS)) / 64 + 1;
        self.bitmaps.clear();
        self.bitmaps.resize(rows.max(plan.shifts.len()) * width, 0);
        for (word, chunk) in values.chunks(64).enumerate() {
            for (bit, value) in chunk.iter().enumerate() {
                self.bitmaps[value.index() * width + word] |= 1 << bit;
            }
        }
        for first in tile.clone().step_by(64 * WORDS) {
            let (place, mut above, mut wrong) = (plan.margin + first - tile.start, [0u64; WORDS], usize::MAX);
            for wanted in (0..rows - 1).rev() {
                let open = [0, 1].map(|at| if plan.mask.is_closed(first + at, wanted) { 0 } else { (!0u64 / 3) << at });
                let higher = &self.bitmaps[(wanted + 1) * width + place / 64..][..WORDS];
                above = std::array::from_fn(|at| above[at] | higher[at]);
                let needy = above.map(|word| word & (open[0] | open[1]));
                let left = self.sift(needy, plan.shifts.get(wanted).map_or(&[], |shifts| shifts), place, width);
                for (at, mut word) in left.into_iter().enumerate() {
                    while word != 0 {
                        let heap = first + 64 * at + word.trailing_zeros() as usize;
                        word &= word - 1;
                        if heap < wrong && !reaches(known, heap, wanted) {
                            wrong = heap;
                        }
                    }
                }
            }
            if wrong != usize::MAX {
                return Some(wrong);
            }
        }
        None
    }

    /// Those of the heaps from `place` on for which none of the shifts is a witness.
    #[inline(always)]
    fn sift(&self, mut needy: [u64; WORDS], shifts: &[(u16, u16)], place: usize, width: usize) -> [u64; WORDS] {
        for batch in shifts.chunks(SHIFTS) {
            if needy.iter().fold(0, |any, word| any | word) == 0 {
                break;
            }
            for &(back, value) in batch {
                let from = place - usize::from(back);
                let words = &self.bitmaps[usize::from(value) * width + from / 64..][..=WORDS];
                for at in 0..WORDS {
                    needy[at] &= !(words[at] >> (from % 64) | words[at + 1] << 1 << (63 - from % 64));
                }
            }
        }
        needy
    }
}

#[inline(always)]
fn reaches<V: Value>(known: Known<'_, V>, heap: usize, value: usize) -> bool {
    let Ok(value) = V::try_from(value) else { return false };
    known.moves.takes.iter().any(|amount| known.values[heap - amount] == value) || known.splits_to(heap, value)
}
