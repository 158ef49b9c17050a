//! The costs at which work on some options of a couple stops paying. They pass down to a job as in one table.
//!
//! Without them a job would use up its quota on options that have long turned out to be too dear.

use sprague_core::Policy;

use crate::costs::Costs;
use crate::dfpn::Candidate;

/// Options are searched until they cost this many times as much as the best of the others.
const PATIENCE: f32 = 1.1;
/// A limit is at least this share above the present cost. Most jobs are off the best path, where it would be below.
const MIN_SLACK: f32 = 0.1;

/// A couple on the way down to a job.
pub(super) struct Parent {
    pub costs: Costs,
    pub limits: Costs,
    /// The costs of proving each open option lost.
    pub option_losses: Vec<f32>,
}

impl Parent {
    /// The limits of a couple that would have only the options with these costs.
    pub fn limits_of_options(&self, chosen: &[Costs]) -> Costs {
        let least_loss = chosen.iter().map(|costs| costs.loss).fold(f32::INFINITY, f32::min);
        let sum_of_wins: f32 = chosen.iter().map(|costs| costs.win).sum();
        let is_rival = |&loss: &f32| loss > least_loss && chosen.iter().all(|costs| costs.loss != loss);
        let best_rival = self.option_losses.iter().copied().filter(is_rival).fold(f32::INFINITY, f32::min);
        Costs {
            win: self.limits.win.min(best_rival * PATIENCE).max(least_loss * (1.0 + MIN_SLACK)),
            loss: sum_of_wins + (self.limits.loss - self.costs.loss).max(sum_of_wins * MIN_SLACK),
        }
    }

    /// The limits of the couple in which work on one option goes on.
    pub fn limits_of_target<T>(&self, option: &Candidate<T>, policy: &Policy) -> Costs {
        // The parent is won if the option is lost.
        let Costs { win: loss, loss: win } = self.limits_of_options(&[option.costs]);
        match option.side {
            None => Costs { win, loss },
            Some(side) => {
                let slack = (win - option.costs.win).min(loss - option.costs.loss) / policy.side_part.couple;
                if side.win <= side.loss {
                    Costs { win: side.win + slack, ..Costs::UNLIMITED }
                } else {
                    Costs { loss: side.loss + slack, ..Costs::UNLIMITED }
                }
            }
        }
    }
}
