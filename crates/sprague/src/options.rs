//! Lists the options of a position, each with what the budget allows to be known of it.

use std::time::Duration;

use sprague_core::{Convention, Stop, Winner};

use crate::context::Context;
use crate::game::{Findings, Move, Position, Query, SolvedOption};

/// The time that each open option gets in the first round. It doubles in each later one, so a hard option does not keep
/// easier ones waiting.
const FIRST_SLICE: Duration = Duration::from_millis(250);

/// The first options of a position.
pub(crate) struct OptionList {
    pub options: Vec<SolvedOption>,
    /// Whether the position has more options than a list holds.
    pub is_cut: bool,
}

impl OptionList {
    /// Lists as many options as a list of all winning moves could hold, and knows nothing of them yet.
    pub fn new(position: &Position, position_bytes: usize, context: &Context) -> Self {
        let mut listed = Findings::new(true, position_bytes, context.work_limits());
        let mut moves = position.moves().fuse();
        listed.offer(0u8, moves.by_ref());
        let unknown = |made: Move| SolvedOption { made, winner: Winner::Unknown };
        Self { options: listed.moves.into_iter().map(unknown).collect(), is_cut: moves.next().is_some() }
    }

    /// Finds the winner of each option. Once the budget has ended, only those that need no more work get one.
    pub fn solve(&mut self, convention: Convention, context: &mut Context) -> Result<(), Stop> {
        let mut slice = FIRST_SLICE;
        loop {
            let mut outcome = Ok(());
            let mut needs_more_time = false;
            for option in self.options.iter_mut().filter(|option| option.winner == Winner::Unknown) {
                match context.within(slice, |context| winner(&option.made.to, convention, context)) {
                    Ok(winner) => option.winner = winner,
                    Err(Stop::Time) if context.meter.check().is_ok() => needs_more_time = true,
                    Err(stop) => outcome = Err(stop),
                }
            }
            if !needs_more_time {
                return outcome;
            }
            slice = slice.saturating_mul(2);
        }
    }
}

fn winner(position: &Position, convention: Convention, context: &mut Context) -> Result<Winner, Stop> {
    let mut findings = Findings::of_winner(context.work_limits());
    let outcome = position.state().solve(context, Query::new(convention), &mut findings);
    match findings.winner {
        Some(winner) => Ok(winner),
        None => outcome.map(|()| Winner::Unknown),
    }
}
