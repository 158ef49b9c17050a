//! How costs pass between a couple and its options.
//!
//! Everything here is guidance: it decides where the search looks, and never what it concludes.

use sprague_core::Policy;

use crate::costs::Costs;

/// Costs stop growing here, well short of infinity.
const MAX_COST: f32 = 1e30;
/// Each thread that is in an option makes it look costlier by this share.
const CROWDING: f32 = 0.3;
/// A limit is at least this share above the present cost, or nothing would be done.
const MIN_SLACK: f32 = 0.01;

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

/// The couple to enter next.
pub(crate) struct Choice<T> {
    pub target: T,
    /// The costs at which to come back from it.
    pub limits: Costs,
    /// What the other options cost, unless the target is a side part.
    pub others: Option<OtherOptions>,
}

/// Upper bounds on the costs of the open options of a couple but for one, from when the search entered that one.
#[derive(Clone, Copy)]
pub(crate) struct OtherOptions {
    least_loss: f32,
    sum_of_wins: f32,
    greatest_win: f32,
}

impl OtherOptions {
    /// About the costs of the couple, if the one option has come to have these and the others have not changed.
    #[inline]
    pub fn costs_with(self, option: Costs, policy: &Policy) -> Costs {
        let least_loss = self.least_loss.min(option.loss);
        couple_costs(least_loss, self.sum_of_wins + option.win, self.greatest_win.max(option.win), policy)
    }
}

/// A win needs one lost option, and a loss needs all options won.
#[inline]
fn couple_costs(least_loss: f32, sum_of_wins: f32, greatest_win: f32, policy: &Policy) -> Costs {
    let loss = greatest_win + policy.overlap * (sum_of_wins - greatest_win);
    Costs { win: least_loss.min(MAX_COST), loss: loss.min(MAX_COST) }
}

/// Sums up the open options of a couple, and picks one.
#[derive(Clone, Copy)]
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
        Self {
            limits,
            least_loss: f32::INFINITY,
            sum_of_wins: 0.0,
            greatest_win: 0.0,
            best: None,
            best_rank: f32::INFINITY,
            second_rank: f32::INFINITY,
        }
    }

    #[inline]
    pub fn add(&mut self, candidate: Candidate<T>) {
        let Costs { win, loss } = candidate.costs;
        // No cost is NaN, so plain comparisons do, and they are faster than `min` and `max`.
        self.least_loss = if loss < self.least_loss { loss } else { self.least_loss };
        self.greatest_win = if win > self.greatest_win { win } else { self.greatest_win };
        self.sum_of_wins += win;
        let mut rank = loss;
        if candidate.busy > 0 && loss < self.limits.win {
            // Another thread is followed only if nothing else is within the limit.
            let crowded = loss * (1.0 + CROWDING * candidate.busy as f32);
            rank = crowded.min(self.limits.win.next_down());
        }
        if rank < self.best_rank || self.best.is_none() {
            self.best = Some(candidate);
            self.second_rank = self.best_rank;
            self.best_rank = rank;
        } else if rank < self.second_rank {
            self.second_rank = rank;
        }
    }

    pub fn is_open(&self) -> bool {
        self.best.is_some()
    }

    /// The costs of the couple.
    pub fn costs(&self, policy: &Policy) -> Costs {
        couple_costs(self.least_loss, self.sum_of_wins, self.greatest_win, policy)
    }

    /// The most promising option. `None` if no option is open.
    pub fn choice(&self, policy: &Policy) -> Option<Choice<T>> {
        let best = self.best?;
        let loss_slack = self.limits.win.min(self.second_rank * policy.patience) - best.costs.loss;
        // The option's cost of a win counts by the overlap until it is the greatest, and from then on in full.
        let room = self.limits.loss - self.costs(policy).loss;
        let slack_as_lesser = room / policy.overlap;
        let slack_as_greatest = room + (1.0 - policy.overlap) * (self.greatest_win - best.costs.win);
        let win_slack = slack_as_lesser.min(slack_as_greatest);
        let limits = match best.side {
            None => Costs { win: limit(best.costs.win, win_slack), loss: limit(best.costs.loss, loss_slack) },
            Some(side) => {
                let slack = win_slack.min(loss_slack) / policy.side_part.couple;
                if side.win <= side.loss {
                    Costs { win: limit(side.win, slack), ..Costs::UNLIMITED }
                } else {
                    Costs { loss: limit(side.loss, slack), ..Costs::UNLIMITED }
                }
            }
        };
        let sum_of_wins = (self.sum_of_wins - best.costs.win).max(0.0);
        let others = OtherOptions {
            least_loss: self.second_rank,
            sum_of_wins,
            greatest_win: self.greatest_win.min(sum_of_wins),
        };
        Some(Choice { target: best.target, limits, others: best.side.is_none().then_some(others) })
    }
}

#[inline]
fn limit(cost: f32, slack: f32) -> f32 {
    cost + slack.max(cost * MIN_SLACK)
}
