//! Proof and disproof numbers, and how they pass between a couple and its options.
//!
//! Everything here is guidance: it decides where the search looks, and never what it concludes.

use sprague_core::{Estimate, Nimber, Policy};

use crate::arena::{high, join, low};

/// Costs stop growing here, well short of infinity.
const MAX_COST: f32 = 1e30;

/// Each thread that is in an option makes it look dearer by this share.
const CROWDING: f32 = 0.3;
/// A limit is at least this share above the present cost, or nothing would be done.
const LEAST_SLACK: f32 = 0.01;

/// The work thought to be left to prove that the mover wins, and that the mover loses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Costs {
    pub win: f32,
    pub loss: f32,
}

impl From<Estimate> for Costs {
    #[inline]
    fn from(estimate: Estimate) -> Self {
        Self { win: estimate.win(), loss: estimate.loss() }
    }
}

impl Costs {
    pub const UNLIMITED: Self = Self { win: f32::INFINITY, loss: f32::INFINITY };
    pub const NONE: Self = Self { win: 0.0, loss: 0.0 };

    pub fn to_bits(self) -> u64 {
        join(self.win.to_bits(), self.loss.to_bits())
    }

    #[inline]
    pub fn from_bits(bits: u64) -> Self {
        Self { win: f32::from_bits(high(bits)), loss: f32::from_bits(low(bits)) }
    }

    /// The leading half of each cost.
    #[inline]
    pub fn to_short_bits(self) -> u32 {
        self.win.to_bits() & 0xffff_0000 | self.loss.to_bits() >> 16
    }

    #[inline]
    pub fn from_short_bits(bits: u32) -> Self {
        Self { win: f32::from_bits(bits & 0xffff_0000), loss: f32::from_bits(bits << 16) }
    }

    /// The costs of a couple not yet entered, from the estimate for its component. `floor` is the least that its nimber
    /// may be, if it has been entered with another heap.
    #[inline]
    pub fn with_heap(self, heap: Nimber, floor: Option<Nimber>, policy: &Policy) -> Self {
        let costs = self.times(policy.by_heap[heap.min(4) as usize]);
        floor.map_or(costs, |floor| costs.times(policy.if_entered[usize::from(heap > floor)]))
    }

    #[inline]
    pub fn times(self, [win, loss]: [f32; 2]) -> Self {
        Self { win: self.win * win, loss: self.loss * loss }
    }

    #[inline]
    pub fn plus(self, other: Self) -> Self {
        Self { win: self.win + other.win, loss: self.loss + other.loss }
    }

    /// What a side part adds to its option, given the costs of its least open couple.
    #[inline]
    pub fn of_side_part(self, estimate: Self, policy: &Policy) -> Self {
        let cost = policy.side[0] * self.win.min(self.loss) + policy.side[1] * estimate.loss;
        Self { win: cost, loss: cost }
    }

    pub fn reach(self, limits: Self) -> bool {
        self.win >= limits.win || self.loss >= limits.loss
    }
}

/// An option that is not settled, and the couple in which work on it goes on.
#[derive(Clone, Copy)]
pub(crate) struct Candidate<T> {
    pub target: T,
    /// The costs of the whole option.
    pub costs: Costs,
    /// The costs of the target, if that is a side part, whose nimber is needed.
    pub side: Option<Costs>,
    /// How many threads are in the target.
    pub busy: u32,
}

/// Sums up the open options of a couple, and picks one.
pub(crate) struct Tally<T> {
    limits: Costs,
    least_loss: f32,
    sum_of_wins: f32,
    greatest_win: f32,
    best: Option<Candidate<T>>,
    best_rank: f32,
    second_rank: f32,
}

impl<T: Copy> Tally<T> {
    pub fn new(limits: Costs) -> Self {
        let far = f32::INFINITY;
        Self {
            limits,
            least_loss: far,
            sum_of_wins: 0.0,
            greatest_win: 0.0,
            best: None,
            best_rank: far,
            second_rank: far,
        }
    }

    #[inline]
    pub fn add(&mut self, candidate: Candidate<T>) {
        let Costs { win, loss } = candidate.costs;
        self.least_loss = if loss < self.least_loss { loss } else { self.least_loss };
        self.greatest_win = if win > self.greatest_win { win } else { self.greatest_win };
        self.sum_of_wins += win;
        let mut rank = loss;
        if candidate.busy > 0 && loss < self.limits.win {
            // Another thread is followed only if nothing else is within the limit.
            rank = (loss * (1.0 + CROWDING * candidate.busy as f32)).min(self.limits.win.next_down());
        }
        if rank < self.best_rank || self.best.is_none() {
            (self.best, self.second_rank, self.best_rank) = (Some(candidate), self.best_rank, rank);
        } else if rank < self.second_rank {
            self.second_rank = rank;
        }
    }

    pub fn is_open(&self) -> bool {
        self.best.is_some()
    }

    /// A win needs one lost option, and a loss needs all options won.
    pub fn costs(&self, policy: &Policy) -> Costs {
        let loss = self.greatest_win + policy.overlap * (self.sum_of_wins - self.greatest_win);
        Costs { win: self.least_loss.min(MAX_COST), loss: loss.min(MAX_COST) }
    }

    /// The target to enter, and the costs at which to come back from it. `None` if no option is open.
    pub fn choice(&self, policy: &Policy) -> Option<(T, Costs)> {
        let best = self.best?;
        let loss_slack = self.limits.win.min(self.second_rank * policy.patience) - best.costs.loss;
        let room = self.limits.loss - self.costs(policy).loss;
        let win_slack =
            (room / policy.overlap).min(room + (1.0 - policy.overlap) * (self.greatest_win - best.costs.win));
        let above = |cost: f32, slack: f32| cost + slack.max(cost * LEAST_SLACK);
        let limits = match best.side {
            None => Costs { win: above(best.costs.win, win_slack), loss: above(best.costs.loss, loss_slack) },
            Some(side) => {
                let limit = above(side.win.min(side.loss), win_slack.min(loss_slack) / policy.side[0]);
                if side.win <= side.loss {
                    Costs { win: limit, ..Costs::UNLIMITED }
                } else {
                    Costs { loss: limit, ..Costs::UNLIMITED }
                }
            }
        };
        Some((best.target, limits))
    }
}
