//! Puts first the moves that are like those at which a search has stopped before.
//!
//! A search stops making a land's options at one that it knows to be lost, and most lands have one. Moves are sorted
//! into coarse classes, by their ends and by what they enclose, and ranked by how often their class has stopped the
//! search lately. This is the history heuristic (Schaeffer, 1989).

use crate::listing::{End, Groups, Line, Share};
use crate::sketch::{Kind, mix};
use crate::symmetry::Layout;

/// A land with more moves is not ranked, so that its options can be made in little memory.
const MOST_MOVES: usize = 1 << 12;
/// Classes are hashed to this many bits.
const CLASS_BITS: u32 = 14;
/// The first so many moves are picked one by one, and the others are sorted if it comes to them.
const PICKED: usize = 4;
/// The weight of the latest try in the rate of its class.
const RECENCY: f32 = 0.1;
const FIRST_RATE: f32 = 0.2;
/// Rates stay positive, so that they compare as their bits do.
const LEAST_RATE: f32 = 0.003;

#[derive(Clone, Copy)]
struct Move {
    line: u16,
    class: u16,
    spots: u8,
    boundaries: u16,
}

#[derive(Default)]
pub(crate) struct History {
    rates: Vec<f32>,
    moves: Vec<Move>,
    /// The leading bits of each move's rate, then its index counted down. Zero once it is picked.
    scores: Vec<i32>,
    /// The indices of the moves picked, best first.
    order: Vec<u16>,
    tried: usize,
}

/// The class of one end of a line: its kind, and for a link the size of the region behind it.
#[inline]
fn class_of_end(layout: Layout<'_>, line: Line, side: usize) -> u32 {
    layout.corner(line, side).map_or(0, |corner| match corner.kind {
        Kind::Link => 3 + u32::from(layout.regions[usize::from(layout.homes[corner.id ^ 1])].lives.min(5)),
        kind => 1 + kind as u32,
    })
}

/// How many corners of its boundary a split leaves on each side.
#[inline]
fn arcs(layout: Layout<'_>, line: Line) -> [u32; 2] {
    let [End::Corner(at, from), End::Corner(_, to)] = line.ends else { return [0; 2] };
    [to - from, layout.boundary(line.region, at).len - (to - from)].map(u32::from)
}

/// The lives of the boundaries that a split leaves whole, on each side.
#[inline]
fn enclosed(layout: Layout<'_>, groups: &Groups, line: Line, mut share: Share) -> [u32; 2] {
    groups.of(line.region).iter().fold([0; 2], |[first, second], group| {
        let (all, lives) = (group.uncut(line).len(), u32::from(layout.boundary(line.region, group.first).lives));
        let taken = share.take(all);
        [first + taken as u32 * lives, second + (all - taken) as u32 * lives]
    })
}

fn index(score: i32) -> u16 {
    !score as u16 % MOST_MOVES as u16
}

impl History {
    /// Ranks the moves along some lines. False if they are too many.
    pub fn rank(&mut self, layout: Layout<'_>, groups: &Groups, lines: &[Line]) -> bool {
        self.rates.resize(1 << CLASS_BITS, FIRST_RATE);
        self.moves.clear();
        self.scores.clear();
        self.order.clear();
        self.tried = 0;
        for (at, &line) in lines.iter().enumerate() {
            let (ways, most) = groups.count_shares(layout, line);
            if ways.saturating_mul(u64::from(most) + 1) > (MOST_MOVES - self.moves.len()) as u64 {
                return false;
            }
            let [from, to] = [0, 1].map(|side| class_of_end(layout, line, side));
            let ends = from.max(to) << 4 | from.min(to);
            if !line.splits {
                self.add(ends, at, Share::default());
                continue;
            }
            let (arcs, all) = (arcs(layout, line), layout.spots_left(line));
            for boundaries in 0..ways {
                let lives = enclosed(layout, groups, line, Share { spots: 0, boundaries });
                let shapes = [0, 1].map(|side| (8 + arcs[side].min(6)) << 8 | lives[side].min(6) << 12 | ends);
                for spots in 0..=most {
                    let each = [spots, all - spots].map(u32::from);
                    let smaller = usize::from(arcs[1] + lives[1] + 3 * each[1] < arcs[0] + lives[0] + 3 * each[0]);
                    self.add(shapes[smaller] | each[smaller] << 16, at, Share { spots, boundaries });
                }
            }
        }
        true
    }

    #[inline]
    fn add(&mut self, traits: u32, line: usize, Share { spots, boundaries }: Share) {
        let class = (mix(traits) >> (u32::BITS - CLASS_BITS)) as u16;
        let score = self.rates[usize::from(class)].to_bits() as usize | (MOST_MOVES - 1);
        self.scores.push((score - self.moves.len()) as i32);
        self.moves.push(Move { line: line as u16, class, spots, boundaries: boundaries as u16 });
    }

    /// The index of the next move's line, and its share.
    #[inline]
    pub fn next(&mut self) -> Option<(usize, Share)> {
        if self.tried < PICKED {
            let best = index(self.scores.iter().copied().max().filter(|&score| score > 0)?);
            self.scores[usize::from(best)] = 0;
            self.order.push(best);
        } else if self.tried == PICKED {
            self.scores.sort_unstable();
            self.order.extend(self.scores[PICKED..].iter().rev().map(|&score| index(score)));
        }
        let Move { line, spots, boundaries, .. } = self.moves[usize::from(*self.order.get(self.tried)?)];
        self.tried += 1;
        Some((line.into(), Share { spots, boundaries: boundaries.into() }))
    }

    /// Learns that the search stopped at the last move, and not at those before it.
    pub fn reward(&mut self) {
        for (count, &at) in (1..).zip(&self.order[..self.tried]) {
            let rate = &mut self.rates[usize::from(self.moves[usize::from(at)].class)];
            *rate += RECENCY * (if count == self.tried { 1.0 } else { LEAST_RATE } - *rate);
        }
    }
}
