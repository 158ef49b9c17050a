//! Tables of the games in which each heap has a nimber.

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use sprague_core::{Meter, Stop, Winner};
use sprague_heaps::tame::Genus;
use sprague_heaps::{Set, Subtraction};

use super::{DEFAULT_END, Losing, Period, Request, Table, Values, combinations};
use crate::context::Context;
use crate::model::{Pattern, Refusal};

/// A value and a place among the losing heaps, in lists that may have twice the room they need.
pub(super) const BYTES_PER_HEAP: u64 = 24;
/// How far combinations go if no end is given.
pub(super) const DEFAULT_COMBINATION_END: u64 = 7;

/// Nim heaps, where the empty one is numbered `first`.
pub(crate) fn of_nim(first: u64, context: &mut Context, request: &Request, table: &mut Table) -> Result<(), Refusal> {
    if request.to.as_ref().is_some_and(|to| *to < first.into()) {
        return Err(Refusal(format!("the table starts at {first}")));
    }
    table.first = first;
    let listed = request.last_listed(
        if request.heaps.is_some() { DEFAULT_COMBINATION_END } else { DEFAULT_END },
        BYTES_PER_HEAP,
        context,
    )?;
    combinations::check(request, listed)?;
    table.stop = fill(request, listed, &context.meter, table, |heap| Ok(heap - first)).err();
    Ok(())
}

pub(crate) fn of_subtraction(
    set: &Set,
    context: &mut Context,
    request: &Request,
    table: &mut Table,
) -> Result<(), Refusal> {
    let most = request.last_listed(
        if request.heaps.is_some() { DEFAULT_COMBINATION_END } else { u64::MAX },
        BYTES_PER_HEAP,
        context,
    )?;
    combinations::check(request, most)?;
    let (meter, mut game) = (context.meter.clone(), Subtraction::new(set, context.allowance().memory / 2));
    let period = game.period(request.period_limit(), &meter);
    let mut stop = period.err();
    let period = period.ok().flatten();
    (table.period, table.sought_period) = (period.map(Period::of), true);

    // What was computed before the clock ran out is listed all the same.
    let (listed, meter) = match (&request.to, stop) {
        (None, None) if request.heaps.is_none() => (most.min(request.unasked_end(period, game.computed())), meter),
        (_, Some(_)) => (most.min(request.unasked_end(None, game.computed())), Meter::default()),
        _ => (most, meter),
    };
    let frontier = stop.and_then(|_| game.computed().checked_sub(1)).map(BigUint::from);
    let last = frontier.as_ref().and_then(|heap| game.nimber(heap, &meter).ok());
    let cut = Request { to: request.to.clone().filter(|_| stop.is_none()), ..request.clone() };
    stop = stop.or(fill(&cut, listed, &meter, table, |heap| game.nimber(heap, &meter)).err());
    if let Some(last) = last {
        (table.reached, table.last) = (frontier, Some(Genus::of_heap(last).value(request.convention)));
    }
    table.stop = stop;

    let is_lost = |nimber: BigUint| Genus::of_heap(nimber).value(request.convention) == BigUint::ZERO;
    let pattern = period.map(|period| {
        Pattern::of(period, context.allowance().memory, |heap| {
            Ok(Winner::when_mover_wins(!is_lost(game.nimber(&heap.into(), &meter)?)))
        })
    });
    table.losing_period = pattern
        .and_then(|pattern| pattern.ok()?)
        .map(|pattern| Period { preperiod: pattern.preperiod, length: pattern.period });
    Ok(())
}

/// Lists the heaps up to `listed`, and then goes to the last one asked for.
pub(super) fn fill(
    request: &Request,
    listed: u64,
    meter: &Meter,
    table: &mut Table,
    mut nimber: impl FnMut(&BigUint) -> Result<BigUint, Stop>,
) -> Result<(), Stop> {
    let mut value = |heap: &BigUint| nimber(heap).map(|nimber| Genus::of_heap(nimber).value(request.convention));
    let mut values = Vec::new();
    let outcome = (table.first..=listed).try_for_each(|heap| {
        if heap % 4096 == 4095 {
            meter.check()?;
        }
        values.push(value(&heap.into())?.to_u32().ok_or(Stop::Reach)?);
        Ok(())
    });
    table.listed = (table.first + values.len() as u64).saturating_sub(1);
    (table.reached, table.last) = values.last().map(|&last| (table.listed.into(), last.into())).unzip();
    table.losing = match request.heaps {
        Some(heaps) => Losing::Positions(combinations::losing(&values, table.first, heaps, request.convention)),
        None => Losing::Heaps(
            (table.first..).zip(&values).filter(|&(_, &value)| value == 0).map(|(heap, _)| heap).collect(),
        ),
    };
    table.values = Some(Values::Heaps(values));
    outcome?;
    if let Some(to) = &request.to {
        (table.last, table.reached) = (Some(value(to)?), Some(to.clone()));
    }
    Ok(())
}
