//! The sparse space (Winning Ways, chapter 4; Gangolli and Plambeck, 1989).
//!
//! A mask gives each value a parity, that of its bits under the mask, and parities add up as values do. A heap is
//! *common* if its value is odd in this sense. Two common parts then give an even value, so an odd one is *closed*: only a
//! split with a rare part can give it. In the variant with heap parity (Flammenkamp), the parity of the stones that
//! are split counts as well. Any mask gives the right values, and a good one makes few heaps rare.

use super::Moves;
use super::vectors::Value;

/// The sparse method is used if at most one heap in this many is rare.
const SPARSE: usize = 12;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Mask {
    bits: usize,
    /// 1 if heap parity counts, and then the parity of all amounts that split.
    alternates: usize,
    phase: usize,
}

impl Mask {
    /// Whether no split of this heap into two common parts gives this value. A heap is rare unless its value is so.
    #[inline(always)]
    pub fn is_closed(self, heap: usize, value: usize) -> bool {
        ((value & self.bits).count_ones() as usize + ((heap ^ self.phase) & self.alternates)) % 2 == 1
    }

    /// Whether the value of a common heap is closed for the heap that is so much larger.
    pub fn keeps_closed(self, amount: usize) -> bool {
        amount & self.alternates == 0
    }

    /// The place of a value among those of its parity: the value without the mask's lowest bit, which the others decide.
    #[inline(always)]
    pub fn rank(self, value: usize) -> u32 {
        let below = (self.bits - 1) & !self.bits;
        (value & below | value >> 1 & !below) as u32
    }
}

/// A mask, and its rare heaps with their values, in order.
pub(super) struct Space {
    pub mask: Mask,
    pub rare: Vec<(usize, u16)>,
}

impl Space {
    pub fn new<V: Value>(mask: Mask, values: &[V]) -> Self {
        let rare = values.iter().enumerate().skip(1).filter(|(heap, value)| !mask.is_closed(*heap, value.index()));
        Self { mask, rare: rare.map(|(heap, &value)| (heap, value.into())).collect() }
    }

    /// Takes note of the next heap. True if it is rare.
    pub fn note(&mut self, heap: usize, value: usize) -> bool {
        let is_rare = !self.mask.is_closed(heap, value);
        self.rare.extend(is_rare.then_some((heap, value as u16)));
        is_rare
    }
}

/// How often each value has come up, at even heaps and at odd ones.
#[derive(Default)]
pub(super) struct Census {
    counts: Vec<[i64; 2]>,
    heaps: usize,
}

impl Census {
    pub fn is_due(&self, heaps: usize) -> bool {
        heaps >= 64 + self.heaps + self.heaps / 4
    }

    pub fn count(&self, value: usize) -> i64 {
        self.counts.get(value).map_or(0, |[even, odd]| even + odd)
    }

    /// Counts the new heaps, and finds the mask with fewest rare ones, if those are few enough.
    pub fn best_mask<V: Value>(&mut self, values: &[V], bound: usize, moves: &Moves) -> Option<Mask> {
        self.counts.resize(bound, [0; 2]);
        (self.heaps..values.len()).for_each(|heap| self.counts[values[heap].index()][heap % 2] += 1);
        self.heaps = values.len();
        let phase = moves.splits[0] % 2;
        let variants = 0..=usize::from(moves.splits.iter().all(|amount| amount % 2 == phase));
        let surpluses = variants.flat_map(|alternates| {
            let signed = |counts: &[i64; 2]| counts[phase] + counts[1 - phase] * (1 - 2 * alternates as i64);
            let surpluses = walsh(self.counts.iter().map(signed).collect()).into_iter().enumerate();
            surpluses.map(move |(bits, surplus)| (surplus, Mask { bits, alternates, phase }))
        });
        let (surplus, mask) = surpluses.min_by_key(|&(surplus, _)| surplus)?;
        let rare = (self.heaps as i64 + surplus) as usize / 2;
        // The list of rare heaps must also stay small beside the values.
        (rare * SPARSE <= self.heaps && rare <= (1 << 15).max(self.heaps / 256)).then_some(mask)
    }
}

/// The Walsh transform: for each mask, the counts of even values less those of odd ones.
fn walsh(mut counts: Vec<i64>) -> Vec<i64> {
    for half in (0..counts.len().ilog2()).map(|bit| 1 << bit) {
        for (low, high) in counts.chunks_mut(2 * half).map(|chunk| chunk.split_at_mut(half)) {
            low.iter_mut().zip(high).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
        }
    }
    counts
}
