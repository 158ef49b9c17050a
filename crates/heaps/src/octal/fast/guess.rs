//! Guesses that the next heaps are common: each gets the least closed value that none of its options has.
//!
//! Closed values are held by their ranks, which add up as the values do, and sets of them as words. The splits whose
//! larger part lies before a batch of heaps are tried for the whole batch at once.

use super::Known;
use super::mask::Space;
use super::vectors::Value;

const LANES: usize = 16;
const WORD: usize = u32::BITS as usize;
/// Stands for a rare heap. With a rare part it gives an open value, and this falls in no word.
const RARE: u32 = 1 << 31;

/// An option of every heap: how far back in the window it reads a rank, and what it adds to that.
type Reach = (usize, u32);

/// Up to `count` guesses for the heaps after those known. They stop short of one that would need another word.
pub(super) fn next<V: Value>(known: Known<'_, V>, space: &Space, largest: usize, count: usize) -> Vec<V> {
    let (start, mask, moves) = (known.values.len(), space.mask, known.moves);
    let (close, distant) = space.rare.split_at(space.rare.partition_point(|rare| rare.0 < LANES));
    let rank = |value: u16| mask.rank(value.into());
    let splits =
        moves.splits.iter().flat_map(|amount| close.iter().map(move |&(part, value)| (amount + part, rank(value))));
    let takes = moves.takes.iter().filter(|&&amount| mask.keeps_closed(amount)).map(|&amount| (amount, 0));
    let mut near: Vec<Reach> = splits.chain(takes).collect();
    near.sort_unstable_by(|a, b| b.cmp(a));
    near.dedup();

    let lead = moves.reach.next_multiple_of(LANES);
    let (mut window, far) = window(known, space, distant, lead, count);
    let (first, words) = (window.len(), mask.rank(largest) as usize / WORD + 1);
    window.resize(first + count.next_multiple_of(LANES), 0);
    let guesser = Guesser { near: &near, far: &far, amounts: &moves.splits, words, lead, most: known.bound as u32 / 2 };
    let end = known.vectors.run(
        #[inline(always)]
        || guesser.fill(&mut window, first),
    );

    let values = [0, 1].map(|parity| {
        let closed = (0..known.bound).filter(|&value| mask.is_closed(start + parity, value));
        closed.filter_map(|value| V::try_from(value).ok()).collect::<Vec<V>>()
    });
    window[first..end.min(first + count)].iter().enumerate().map(|(at, &rank)| values[at % 2][rank as usize]).collect()
}

/// The ranks of the known heaps that the block reads, without the gaps between them, and the distant parts as they
/// reach into those.
fn window<V: Value>(
    known: Known<'_, V>,
    space: &Space,
    distant: &[(usize, u16)],
    lead: usize,
    count: usize,
) -> (Vec<u32>, Vec<Reach>) {
    let (start, mask) = (known.values.len(), space.mask);
    let (mut ranks, mut places, mut end) = (Vec::new(), Vec::new(), 0);
    for part in distant.iter().rev().map(|rare| rare.0).chain([LANES]) {
        let from = start - lead - part;
        let stretch = end.max(from)..start.min(start - part + count + LANES);
        places.push(ranks.len() - (stretch.start - from));
        let rank = |heap: usize| match known.values[heap].index() {
            value if mask.is_closed(heap, value) => mask.rank(value),
            _ => RARE,
        };
        end = stretch.end;
        ranks.extend(stretch.map(rank));
    }
    let far =
        distant.iter().rev().zip(places).map(|(rare, place)| (ranks.len() - lead - place, mask.rank(rare.1.into())));
    let far = far.collect();
    (ranks, far)
}

struct Guesser<'a> {
    near: &'a [Reach],
    /// These are splits of a number of stones, before any amount is taken.
    far: &'a [Reach],
    amounts: &'a [usize],
    words: usize,
    /// How many heaps before the first the amounts may go.
    lead: usize,
    /// The number of ranks.
    most: u32,
}

impl Guesser<'_> {
    /// Fills the window from `first` on, and returns how far it got.
    #[inline(always)]
    fn fill(&self, window: &mut [u32], first: usize) -> usize {
        let ring = (self.lead + LANES).next_power_of_two();
        let mut sets = vec![0u32; self.words * ring];
        for batch in (0..self.lead + window.len() - first).step_by(LANES) {
            let at = first - self.lead + batch;
            for (word, row) in sets.chunks_mut(ring).enumerate() {
                row[batch % ring..][..LANES].copy_from_slice(&self.far_sets(&window[..at], word));
            }
            'heaps: for lane in 0..if batch < self.lead { 0 } else { LANES } {
                for (base, row) in (0..).step_by(WORD).zip(sets.chunks_exact(ring)) {
                    let mut set =
                        self.amounts.iter().fold(0, |set, amount| set | row[(batch + lane - amount) & (ring - 1)]);
                    if set == !0 {
                        continue;
                    }
                    for &(back, added) in self.near {
                        set |= 1u32.unbounded_shl(window[at + lane - back] ^ added ^ base);
                    }
                    if set != !0 && base + set.trailing_ones() < self.most {
                        window[at + lane] = base + set.trailing_ones();
                        continue 'heaps;
                    }
                }
                return at + lane;
            }
        }
        window.len()
    }

    /// One word of the sets of the next numbers of stones.
    #[inline(always)]
    fn far_sets(&self, before: &[u32], word: usize) -> [u32; LANES] {
        let mut sets = [0; LANES];
        for &(back, added) in self.far {
            let (larger, added) = (&before[before.len() - back..][..LANES], added ^ (word * WORD) as u32);
            for lane in 0..LANES {
                sets[lane] |= 1u32.unbounded_shl(larger[lane] ^ added);
            }
        }
        sets
    }
}
