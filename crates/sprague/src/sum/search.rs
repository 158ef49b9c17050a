//! Solves a misère sum with a part that is not tame, by searching the whole sum.

use sprague_core::{Stop, Winner};

use super::Lift;
use crate::context::Context;
use crate::mixed::Pieces;
use crate::model::{Findings, Summand};

pub(super) fn solve(
    parts: &[&dyn Summand],
    lift: Lift<'_>,
    context: &mut Context,
    findings: &mut Findings,
) -> Result<(), Stop> {
    let whole = pieces(parts.iter().copied())?;
    let meter = context.meter.clone();
    let solver = context.mixed(&whole.game);
    let mover_wins = solver.mover_wins(&whole.all)?;
    findings.winner = Some(Winner::when_mover_wins(mover_wins));
    // The search has mostly left a lost option in its table, and looking for that is cheaper than searching again.
    for may_search in [false, true] {
        if !mover_wins || (!may_search && findings.wants_all) {
            continue;
        }
        for (at, found) in
            parts.iter().enumerate().flat_map(|(at, part)| part.moves_in_sum().map(move |found| (at, found)))
        {
            if !findings.wants_more() {
                return Ok(());
            }
            meter.check()?;
            let after =
                pieces(parts[..at].iter().copied().chain(found.to.0.summand()).chain(parts[at + 1..].iter().copied()))?;
            if solver.is_known_loss(&whole.all, &after.all) || (may_search && !solver.mover_wins(&after.all)?) {
                findings.offer_one(|| lift(at, found));
            }
        }
    }
    Ok(())
}

fn pieces<'a>(mut parts: impl Iterator<Item = &'a dyn Summand>) -> Result<Pieces, Stop> {
    let mut pieces = Pieces::default();
    parts.try_for_each(|part| part.add_pieces(&mut pieces))?;
    Ok(pieces)
}
