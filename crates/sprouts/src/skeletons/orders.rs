//! The orders in which the corners of a region can be written: the one that spells its skeleton, and its symmetries.
//!
//! A *tour* goes once round one boundary. A skeleton is spelled by the highest tour of each boundary, from the
//! highest down, in the direction that gives the higher list.

use smallvec::SmallVec;

use super::links::Order;
use super::spelling::{CornerRole, SpelledRegion, Speller, Spelling, id_of_place};
use super::{MAX_CORNERS, MAX_LINKS, MAX_SYMMETRIES, TooLarge};
use crate::land::corner::{ONE, TWO, wrap};

/// One way round one boundary.
#[derive(Clone, Copy, Default)]
struct Tour {
    /// The place of the boundary's first corner.
    boundary: u8,
    len: u8,
    /// How many corners into the boundary it starts.
    start: u8,
    is_backwards: bool,
}

/// A tour, with a number that equal tours share.
#[derive(Clone, Copy, Default)]
struct RankedTour {
    rank: u128,
    tour: Tour,
}

/// One tour of each boundary. Few regions have more boundaries than fit in place.
type Tours = SmallVec<[RankedTour; 6]>;

/// A symmetry for the boundaries so far.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct PartialSymmetry {
    order: Order,
    /// One bit for the first place of each boundary that has been toured.
    toured_boundaries: u16,
}

/// The corners of a region.
pub(super) struct Corners {
    spelling: Spelling,
    roles: [CornerRole; MAX_CORNERS],
}

impl Tour {
    /// How many corners into the boundary it is after some steps, which are no more than its length.
    fn start_after(self, steps: usize) -> usize {
        let len = usize::from(self.len);
        let ahead = if self.is_backwards { len - steps } else { steps };
        wrap(usize::from(self.start) + ahead, len)
    }

    fn places(self) -> impl Iterator<Item = u8> {
        (0..self.len.into()).map(move |steps| self.boundary + self.start_after(steps) as u8)
    }
}

impl Corners {
    pub fn new(spelling: Spelling) -> Self {
        Self { spelling, roles: spelling.roles() }
    }

    /// The places of its links, in order.
    pub fn link_places(&self) -> impl Iterator<Item = u8> {
        (0..).zip(self.roles).filter(|&(_, role)| role == CornerRole::Link).map(|(place, _)| place)
    }

    /// The tour of each boundary from its first corner.
    fn boundaries(&self, is_backwards: bool) -> impl Iterator<Item = Tour> {
        let mut next = 0;
        self.spelling.boundary_ends().map(move |end| {
            let boundary = std::mem::replace(&mut next, end);
            Tour { boundary, len: end - boundary, start: 0, is_backwards }
        })
    }

    /// A byte for each corner of a tour. That of an inner letter counts the steps to its other corner.
    fn rank(&self, tour: Tour) -> u128 {
        let len = usize::from(tour.len);
        let mut rank = 0;
        for place in tour.places() {
            let code = match self.roles[usize::from(place)] {
                CornerRole::One => 1,
                CornerRole::Two => 2,
                CornerRole::Link => 3,
                CornerRole::Inner(other) if tour.is_backwards => {
                    3 + wrap(len + usize::from(place) - usize::from(other), len)
                }
                CornerRole::Inner(other) => 3 + wrap(len + usize::from(other) - usize::from(place), len),
            };
            rank = rank << u8::BITS | code as u128;
        }
        rank
    }

    /// The tours of a boundary from each corner in turn. Each step moves the first byte of the rank to its end.
    fn turns(&self, first: Tour) -> impl Iterator<Item = RankedTour> {
        let top_shift = u8::BITS * u32::from(first.len - 1);
        let mut next = RankedTour { rank: self.rank(first), tour: first };
        (0..first.len).map(move |_| {
            let turn = next;
            let top = turn.rank >> top_shift;
            next.rank = (turn.rank ^ top << top_shift) << u8::BITS | top;
            next.tour.start = turn.tour.start_after(1) as u8;
            turn
        })
    }

    /// The highest tour of each boundary in one direction, from the highest down. Ties keep their order.
    fn best_tours(&self, is_backwards: bool) -> Tours {
        let mut all = Tours::new();
        for boundary in self.boundaries(is_backwards) {
            let best = self.turns(boundary).reduce(|best, turn| if turn.rank > best.rank { turn } else { best });
            let best = best.expect("a boundary has a corner");
            all.insert(all.partition_point(|earlier| earlier.rank >= best.rank), best);
        }
        all
    }

    /// The region in the spelling of its skeleton. Each letter has the id of the place that it came from.
    pub fn canonical(&self) -> SpelledRegion {
        let forwards = self.best_tours(false);
        let backwards = self.best_tours(true);
        let best = if ranks(&backwards).gt(ranks(&forwards)) { &backwards } else { &forwards };
        let mut speller = Speller::default();
        for RankedTour { tour, .. } in best {
            for place in tour.places() {
                speller.push(match self.roles[usize::from(place)] {
                    CornerRole::One => ONE as u8,
                    CornerRole::Two => TWO as u8,
                    CornerRole::Inner(other) if other < place => id_of_place(other) + 1,
                    CornerRole::Inner(_) | CornerRole::Link => id_of_place(place),
                });
            }
            speller.end_boundary();
        }
        speller.finish(0)
    }

    /// The orders of its links that leave it as it is, with their own order first. It must be spelled as its skeleton.
    pub fn symmetries(&self) -> Result<Vec<Order>, TooLarge> {
        let mut own_order = Order::EMPTY;
        let mut link_at = [0; MAX_CORNERS];
        let mut link_count = 0;
        for place in self.link_places() {
            *own_order.0.get_mut(link_count).ok_or(TooLarge)? = link_count as u8;
            link_at[usize::from(place)] = link_count as u8;
            link_count += 1;
        }
        if link_count < 2 {
            return Ok(vec![own_order]);
        }
        let mut orders = self.symmetries_in_direction(false, &link_at)?;
        if ranks(&self.best_tours(true)).eq(self.boundaries(false).map(|tour| self.rank(tour))) {
            orders.extend(self.symmetries_in_direction(true, &link_at)?);
        }
        orders.sort_unstable();
        orders.dedup();
        if orders.len() > MAX_SYMMETRIES { Err(TooLarge) } else { Ok(orders) }
    }

    /// Replaces each boundary with links in turn by every tour that equals it.
    fn symmetries_in_direction(&self, is_backwards: bool, link_at: &[u8; MAX_CORNERS]) -> Result<Vec<Order>, TooLarge> {
        let is_link = |place: &u8| self.roles[usize::from(*place)] == CornerRole::Link;
        let mut partials = vec![PartialSymmetry { order: Order::EMPTY, toured_boundaries: 0 }];
        let mut links_done = 0;
        for target in self.boundaries(false).filter(|target| target.places().any(|place| is_link(&place))) {
            let rank = self.rank(target);
            let alike = self.boundaries(is_backwards).filter(|boundary| boundary.len == target.len);
            let mut longer = Vec::new();
            for RankedTour { tour, .. } in
                alike.flat_map(|boundary| self.turns(boundary)).filter(|turn| turn.rank == rank)
            {
                let bit = 1 << tour.boundary;
                for mut partial in partials.iter().copied().filter(|partial| partial.toured_boundaries & bit == 0) {
                    partial.toured_boundaries |= bit;
                    for (link, place) in (links_done..MAX_LINKS).zip(tour.places().filter(is_link)) {
                        partial.order.0[link] = link_at[usize::from(place)];
                    }
                    longer.push(partial);
                }
            }
            if longer.len() > MAX_SYMMETRIES {
                return Err(TooLarge);
            }
            partials = longer;
            links_done += target.places().filter(is_link).count();
        }
        Ok(partials.iter().map(|partial| partial.order).collect())
    }
}

fn ranks(tours: &[RankedTour]) -> impl Iterator<Item = u128> {
    tours.iter().map(|tour| tour.rank)
}
