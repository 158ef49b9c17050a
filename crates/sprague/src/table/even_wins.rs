//! The table of Even Wins, by the parities of what the players hold.

use sprague_core::{Meter, Winner};
use sprague_heaps::Set;
use sprague_heaps::even_wins::{EvenWins, PARITIES};

use super::{Losing, Period, Request, Table, Values};
use crate::context::Context;
use crate::model::Refusal;

/// Four winners, and two losing positions on average.
const BYTES_PER_PILE: u64 = 200;

pub(crate) fn fill(set: &Set, context: &mut Context, request: &Request, table: &mut Table) -> Result<(), Refusal> {
    request.refuse_heaps("Even Wins")?;
    let most = request.last_listed(u64::MAX, BYTES_PER_PILE, context)?;
    let mut game = EvenWins::new(set, request.convention, context.allowance().memory / 2);
    let period = game.period(request.period_limit(), &context.meter);
    (table.period, table.stop) = (period.ok().flatten().map(Period::of), period.err());
    let listed = if request.to.is_some() && period.is_ok() {
        most
    } else {
        most.min(request.unasked_end(period.ok().flatten(), game.computed()))
    };
    // What was computed before the clock ran out is listed all the same.
    let meter = if period.is_ok() { context.meter.clone() } else { Meter::default() };

    let (mut rows, mut losing) = (Vec::new(), Vec::new());
    let outcome = (0..=listed).try_for_each(|pile| {
        let mut row = [Winner::Unknown; 4];
        for (winner, case) in row.iter_mut().zip(PARITIES) {
            *winner = game.winner(&pile.into(), case, &meter)?;
            losing.extend((*winner == Winner::Second).then(|| vec![pile, case[0].into(), case[1].into()]));
        }
        rows.push(row);
        meter.check()
    });
    table.stop = table.stop.or(outcome.err());
    table.listed = (rows.len() as u64).saturating_sub(1);
    table.reached = Some(if period.is_ok() { table.listed } else { game.computed().saturating_sub(1) }.into());
    (table.values, table.losing) = (Some(Values::Parities(rows)), Losing::Positions(losing));
    Ok(())
}
