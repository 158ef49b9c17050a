//! Computes one heap's value from those before it.
//!
//! The first splits are marked off one by one, which settles most values. For each value left, from the least on, a
//! vector scan of the other splits looks for a witness; the first that has none is the mex.

use std::ops::Range;

use super::Known;
use super::mask::Space;
use super::vectors::{Value, in_parallel};

/// Splits are scanned so many at a time.
const CHUNK: usize = 128;
/// Marking a split takes about as long as scanning this many, and starting a scan as long as `SCAN_START`.
const MARKING: usize = 8;
const SCAN_START: usize = 512;
/// Below this many heaps, threads would spend their time starting.
const LEAST_SHARED: usize = 1 << 12;

/// What a thread has found out about a heap before those just below it are known.
pub(super) struct Head {
    /// The values that its other options reach, as far as they were needed.
    reached: Vec<bool>,
    /// The least value that they do not reach, and how many heaps were known.
    missing: usize,
    known: usize,
}

pub(super) struct Marks {
    reached: Box<[bool; 1 << u16::BITS]>,
    /// How many splits to mark, which follows what the scans cost.
    depth: usize,
}

impl Default for Marks {
    fn default() -> Self {
        Self { reached: vec![false; 1 << u16::BITS].try_into().expect("that is its length"), depth: CHUNK }
    }
}

impl<'a, V: Value> Known<'a, V> {
    /// For each amount that splits a heap, the stones left and the smaller parts whose larger part is below `limit`.
    #[inline(always)]
    fn splits(self, heap: usize, limit: usize) -> impl Iterator<Item = (usize, Range<usize>)> + use<'a, V> {
        let all = self.moves.splits.iter().filter_map(move |&amount| heap.checked_sub(amount));
        all.map(move |left| {
            let end = left.saturating_sub(self.moves.unequal.into()) / 2 + 1;
            (left, (left + 1).saturating_sub(limit).clamp(1, end)..end)
        })
    }

    /// The values of the smaller parts, and of the larger ones, which go with them from the back.
    #[inline(always)]
    fn sides(self, left: usize, parts: Range<usize>) -> (&'a [V], &'a [V]) {
        if parts.is_empty() {
            return (&[], &[]);
        }
        (&self.values[parts.clone()], &self.values[left + 1 - parts.end..left + 1 - parts.start])
    }

    /// How many of these splits were passed before one with the value, if there is one.
    #[inline(always)]
    fn scan(self, left: usize, parts: Range<usize>, value: V) -> Option<usize> {
        let (smaller, larger) = self.sides(left, parts);
        let ((smaller, smaller_rest), (larger_rest, larger)) =
            (smaller.as_chunks::<CHUNK>(), larger.as_rchunks::<CHUNK>());
        for (at, (a, b)) in smaller.iter().zip(larger.iter().rev()).enumerate() {
            if has_sum(a, b, value) {
                return Some(at * CHUNK);
            }
        }
        has_sum(smaller_rest, larger_rest, value).then_some(smaller.len() * CHUNK)
    }

    /// Whether any split of the heap has this value.
    #[inline(always)]
    pub(super) fn splits_to(self, heap: usize, value: V) -> bool {
        for (left, parts) in self.splits(heap, heap) {
            if self.scan(left, parts, value).is_some() {
                return true;
            }
        }
        false
    }
}

#[inline(always)]
fn has_sum<V: Value>(smaller: &[V], larger: &[V], value: V) -> bool {
    let mut found = false;
    for (&a, &b) in smaller.iter().zip(larger.iter().rev()) {
        found |= a ^ b == value;
    }
    found
}

/// The heads of the next heaps, if they are worth sharing out.
pub(super) fn heads<V: Value>(known: Known<'_, V>, count: usize, marks: &mut [Marks]) -> Vec<Head> {
    let (start, share) = (known.values.len(), count.div_ceil(marks.len()));
    if marks.len() == 1 || start < LEAST_SHARED || count == 1 {
        return Vec::new();
    }
    let work = |at: usize, marks: &mut Marks| {
        let head = |heap: usize| {
            marks.reached[..known.bound].fill(false);
            let missing = known.vectors.run(
                #[inline(always)]
                || marks.mex(known, heap, None, true, 0),
            );
            Head { reached: marks.reached[..known.bound].to_vec(), missing, known: start }
        };
        (start + at * share..start + count.min((at + 1) * share)).map(head).collect::<Vec<_>>()
    };
    in_parallel(None::<fn()>, marks, work).1.into_iter().flatten().collect()
}

impl Marks {
    /// The value of the heap after those that are known.
    pub fn next_value<V: Value>(&mut self, known: Known<'_, V>, space: Option<&Space>, head: Option<Head>) -> usize {
        let (heap, values) = (known.values.len(), known.values);
        match &head {
            Some(head) => self.reached[..known.bound].copy_from_slice(&head.reached),
            None => self.reached[..known.bound].fill(false),
        }
        self.reached[0] |= known.moves.clears.contains(&heap);
        known
            .moves
            .takes
            .iter()
            .filter(|&&amount| amount < heap)
            .for_each(|amount| self.reached[values[heap - amount].index()] = true);
        for (left, _) in known.splits(heap, heap) {
            let rare = space.map_or(&[][..], |space| &space.rare[..space.rare.partition_point(|rare| rare.0 < left)]);
            for &(part, value) in rare.iter().filter(|rare| !known.moves.unequal || 2 * rare.0 != left) {
                self.reached[usize::from(value ^ values[left - part].into())] = true;
            }
        }
        known.vectors.run(
            #[inline(always)]
            || {
                for (left, far) in known.splits(heap, head.as_ref().map_or(heap, |head| head.known)) {
                    self.mark(known, left, 1..far.start);
                }
                match &head {
                    Some(head) if head.missing == known.bound || !self.reached[head.missing] => head.missing,
                    _ => self.mex(known, heap, space, head.is_none(), head.as_ref().map_or(0, |head| head.missing)),
                }
            },
        )
    }

    #[inline(always)]
    fn mark<V: Value>(&mut self, known: Known<'_, V>, left: usize, parts: Range<usize>) {
        let (smaller, larger) = known.sides(left, parts);
        let mut sums = [V::default(); CHUNK];
        for (a, b) in smaller.chunks(CHUNK).zip(larger.rchunks(CHUNK)) {
            for (sum, (&a, &b)) in sums.iter_mut().zip(a.iter().zip(b.iter().rev())) {
                *sum = a ^ b;
            }
            sums[..a.len()].iter().for_each(|sum| self.reached[sum.index()] = true);
        }
    }

    /// The least value from `least` on that is neither marked nor that of a split into known heaps.
    #[inline(always)]
    fn mex<V: Value>(
        &mut self,
        known: Known<'_, V>,
        heap: usize,
        space: Option<&Space>,
        marks_first: bool,
        least: usize,
    ) -> usize {
        let (depth, limit) = (if marks_first { self.depth / known.moves.splits.len() } else { 0 }, known.values.len());
        for (left, parts) in known.splits(heap, limit) {
            self.mark(known, left, parts.start..parts.end.min(parts.start + depth));
        }
        let (mut value, mut scanned) = (least, 0);
        'values: loop {
            value += self.reached[value..known.bound].iter().take_while(|&&reached| reached).count();
            let is_open = value < known.bound && !space.is_some_and(|space| space.mask.is_closed(heap, value));
            let Some(wanted) = V::try_from(value).ok().filter(|_| is_open) else { break };
            for (left, parts) in known.splits(heap, limit) {
                if let Some(passed) = known.scan(left, parts.start + depth..parts.end, wanted) {
                    (value, scanned) = (value + 1, scanned + SCAN_START + passed);
                    continue 'values;
                }
            }
            break;
        }
        if marks_first {
            self.depth = (15 * self.depth + scanned / MARKING) / 16;
        }
        value
    }
}
