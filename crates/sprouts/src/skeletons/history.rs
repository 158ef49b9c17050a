//! Puts first the moves that are like those at which a search has stopped before.
//!
//! A search stops making a land's options at one that it knows to be lost, and most lands have one. Moves are sorted
//! into coarse classes, by their ends and by what they enclose, and ranked by how often their class has stopped the
//! search lately. This is the history heuristic (Schaeffer, 1989).
//!
//! The class of a move is a hash of its *traits*. A merge has only the lowest two fields, and a split is described by
//! its smaller side:
//!
//! ```text
//!   23 . . . . 16   15 . . 12      11     10 . . 8   7 . . . 4   3 . . . 0
//! +---------------+-----------+---------+----------+-----------+-----------+
//! | spots inside  |   lives   | a split |   arc    |  one end  | other end |
//! +---------------+-----------+---------+----------+-----------+-----------+
//! ```

use super::links::{Id, Links};
use super::moves::MoveId;
use super::{MAX_LINKS, TooLarge};
use crate::land::corner::{CornerKind, LandCorner};
use crate::land::unpacked::mix;
use crate::movegen::{MoveFacts, SideFacts};

/// A land with more moves is too large, so that its options can be made in little memory. It is a power of two.
const MAX_LAND_MOVES: usize = 1 << 12;
/// Traits are hashed to a class of this many bits.
const CLASS_BITS: u32 = 14;
/// This many moves are picked one by one, and the others are sorted only if the search asks for more.
const PICKED_SINGLY: usize = 4;
/// The weight of the latest try in the rate of its class.
const RECENCY_WEIGHT: f32 = 0.1;
/// The rate of a class that has not been tried.
const INITIAL_RATE: f32 = 0.2;
/// The rate that a class tends to if it never stops the search. Positive rates compare as their bits do.
const MIN_RATE: f32 = 0.003;
/// The score of a move that has been picked, which is below that of any other.
const PICKED: i32 = 0;

/// The lowest bit of the trait of the end that has the higher one.
const END_SHIFT: u32 = 4;
/// The lowest bit of the trait that counts the steps along the cut boundary.
const ARC_SHIFT: u32 = 8;
/// The bit that the traits of every split have.
const SPLIT_BIT: u16 = 1 << 11;
/// The lowest bit of the trait that counts the lives of the enclosed boundaries.
const LIVES_SHIFT: u32 = 12;
/// The lowest bit of the trait that counts the enclosed spots.
const SPOTS_SHIFT: u32 = 16;
/// Longer arcs, and more enclosed lives, count as this many.
const MAX_SIZE_TRAIT: u16 = 6;
/// A region behind a link that has more lives counts as having this many.
const MAX_LIVES_BEHIND_LINK: u16 = 5;

/// The ends that are no link: a spot, and the three other kinds of corner. Each has its number as its trait.
const PLAIN_ENDS: usize = 4;

/// What a move of a skeleton has of its traits before its land is known.
#[derive(Clone, Copy)]
pub(super) struct MoveTraits {
    /// For each end, its trait if it is no link, and else [`PLAIN_ENDS`] plus the index of that link.
    ends: [u8; 2],
    /// The traits of each side of a split, except for its spots. They are 0 for a merge.
    sides: [u16; 2],
    /// How much larger the first side of a split is than the second, without their spots.
    lead: i8,
    spots_used: u8,
    /// The first side gets up to the spots that are left, divided by two to this power.
    spot_halvings: u8,
}

/// A move of the land being ranked, in few bytes.
#[derive(Clone, Copy)]
pub(super) struct RankedMove {
    pub id: MoveId,
    /// The index of its region.
    pub region: u8,
    /// The isolated spots of each region that it makes.
    pub spots: [u8; 2],
    class: u16,
}

/// The rates of all classes of moves, and the ranking of one land's moves by them.
#[derive(Default)]
pub(super) struct History {
    /// For each class, a moving average of how often one of its moves stopped the search.
    rates: Vec<f32>,
    moves: Vec<RankedMove>,
    /// For each move, the leading bits of its rate and then its index counted down; or [`PICKED`].
    scores: Vec<i32>,
    /// The indices of the moves picked, best first.
    order: Vec<u16>,
    /// How many moves have been handed out.
    tried: usize,
}

impl MoveTraits {
    /// The traits of a move in a region with these links.
    pub fn new(facts: MoveFacts, links: Links) -> Self {
        let end = |corner: LandCorner| match corner.kind {
            CornerKind::Link => (PLAIN_ENDS + links.index_of(corner.id as Id)) as u8,
            kind => 1 + kind as u8,
        };
        let size = |side: SideFacts| (side.arc + side.lives) as i8;
        Self {
            ends: facts.ends.map(|corner| corner.map_or(0, end)),
            sides: facts.sides.map_or([0; 2], |sides| sides.map(side_traits)),
            lead: facts.sides.map_or(0, |[first, second]| size(first) - size(second)),
            spots_used: facts.spots_used,
            spot_halvings: facts.has_like_sides.into(),
        }
    }
}

/// The traits of one side of a split, except for its spots.
fn side_traits(side: SideFacts) -> u16 {
    SPLIT_BIT | side.arc.min(MAX_SIZE_TRAIT) << ARC_SHIFT | side.lives.min(MAX_SIZE_TRAIT) << LIVES_SHIFT
}

/// The index of the move that has this score.
fn move_index(score: i32) -> u16 {
    !score as u16 % MAX_LAND_MOVES as u16
}

impl History {
    /// Forgets the moves of the last land.
    pub fn begin(&mut self) {
        self.rates.resize(1 << CLASS_BITS, INITIAL_RATE);
        self.moves.clear();
        self.scores.clear();
        self.order.clear();
        self.tried = 0;
    }

    /// Adds the moves that the region with this index has spots enough for, with each way to share out the others.
    ///
    /// `lives_behind` has the lives of the region behind each of its links.
    #[inline]
    pub fn add_region(
        &mut self,
        region: u8,
        spots: u8,
        lives_behind: [u16; MAX_LINKS],
        moves: impl Iterator<Item = (MoveId, MoveTraits)>,
    ) -> Result<(), TooLarge> {
        let mut end_traits: [u32; PLAIN_ENDS + MAX_LINKS] = std::array::from_fn(|end| end as u32);
        for (end_trait, lives) in end_traits[PLAIN_ENDS..].iter_mut().zip(lives_behind) {
            // A live region has two lives or more, so these traits are above those of the other kinds.
            *end_trait = CornerKind::Link as u32 + u32::from(lives.min(MAX_LIVES_BEHIND_LINK));
        }
        for (id, traits) in moves {
            let Some(spots_left) = spots.checked_sub(traits.spots_used) else { continue };
            let [from, to] = traits.ends.map(|end| end_traits[usize::from(end)]);
            let ends = from.max(to) << END_SHIFT | from.min(to);
            if traits.sides[0] == 0 {
                self.add_move(ends, id, region, [spots_left, 0]);
                continue;
            }
            for first_spots in 0..=spots_left >> traits.spot_halvings {
                let spots = [first_spots, spots_left - first_spots];
                let lead = i32::from(traits.lead) + 3 * (i32::from(spots[0]) - i32::from(spots[1]));
                let smaller = usize::from(lead > 0);
                let side = u32::from(traits.sides[smaller]) | u32::from(spots[smaller]) << SPOTS_SHIFT;
                self.add_move(ends | side, id, region, spots);
            }
            if self.moves.len() > MAX_LAND_MOVES {
                return Err(TooLarge);
            }
        }
        if self.moves.len() > MAX_LAND_MOVES { Err(TooLarge) } else { Ok(()) }
    }

    #[inline(always)]
    fn add_move(&mut self, traits: u32, id: MoveId, region: u8, spots: [u8; 2]) {
        let class = (mix(traits) >> (u32::BITS - CLASS_BITS)) as u16;
        let top_score = self.rates[usize::from(class)].to_bits() as usize | (MAX_LAND_MOVES - 1);
        self.scores.push((top_score - self.moves.len()) as i32);
        self.moves.push(RankedMove { id, region, spots, class });
    }

    /// The best move that has not been handed out.
    #[inline]
    pub fn next_move(&mut self) -> Option<RankedMove> {
        if self.tried < PICKED_SINGLY {
            let best_score = self.scores.iter().copied().max()?;
            if best_score <= PICKED {
                return None;
            }
            let best = move_index(best_score);
            self.scores[usize::from(best)] = PICKED;
            self.order.push(best);
        } else if self.tried == PICKED_SINGLY {
            self.scores.sort_unstable();
            let not_picked = &self.scores[PICKED_SINGLY..];
            self.order.extend(not_picked.iter().rev().map(|&score| move_index(score)));
        }
        let index = *self.order.get(self.tried)?;
        self.tried += 1;
        Some(self.moves[usize::from(index)])
    }

    /// Learns that the search stopped at the last move handed out, and not at those before it.
    pub fn record_stop(&mut self) {
        for (number, &index) in (1..).zip(&self.order[..self.tried]) {
            let class = self.moves[usize::from(index)].class;
            let target = if number == self.tried { 1.0 } else { MIN_RATE };
            let rate = &mut self.rates[usize::from(class)];
            *rate += RECENCY_WEIGHT * (target - *rate);
        }
    }
}
