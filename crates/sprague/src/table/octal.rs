//! Tables of take-and-break games.

use std::time::Duration;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use sprague_core::{Convention, Stop};
use sprague_heaps::octal::{Law, Octal};

use super::heaps::{BYTES_PER_HEAP, DEFAULT_COMBINATION_END, fill};
use super::{ArithmeticPeriod, DEFAULT_END, Losing, Period, Request, Table, combinations};
use crate::context::Context;
use crate::mixed::Pieces;
use crate::model::{Coded, Refusal, Sink};

/// How long a period is looked for, if only that could reach the last heap and no time limit is set.
const BRIEF_LOOK: Duration = Duration::from_secs(1);
/// Values are handed on so many at a time, at most.
const RUN: u64 = 1 << 14;

pub(crate) fn tabulate(
    game: Coded<'_>,
    context: &mut Context,
    request: &Request,
    table: &mut Table,
    sink: Option<Sink<'_>>,
) -> Result<(), Refusal> {
    if request.convention == Convention::Misere {
        search(game, context, request, table)?;
        sink.into_iter().for_each(|sink| table.hand_over(sink));
        return Ok(());
    }
    let listing = Request { summary: request.summary || sink.is_some(), ..request.clone() };
    let most =
        listing.last_listed(request.heaps.map_or(u64::MAX, |_| DEFAULT_COMBINATION_END), BYTES_PER_HEAP, context)?;
    combinations::check(request, most)?;
    let to = request.to.as_ref().map(|to| to.to_u64().unwrap_or(u64::MAX)).or(request.heaps.map(|_| most));
    to.map_or(Ok(()), |to| check_reach(game, to, sink.is_some(), context))?;
    let stop = compute(game, to, context, sink).err();

    let octal = &*context.octal(game.code);
    let (law, frontier) = (octal.law(), octal.computed().saturating_sub(1 + game.offset));
    let listed = match (to, law) {
        (Some(_), _) if stop.is_none() => most,
        (None, Some(law)) => most.min(listing.unasked_end(Some(law.period), 0)),
        _ => most.min(listing.unasked_end(None, frontier + 1)),
    };
    let last = request.to.clone().filter(|_| stop.is_none()).unwrap_or(frontier.max(listed).into());
    let (cut, nimber) =
        (Request { to: Some(last), ..listing }, |heap: &BigUint| octal.known(&(heap + game.offset)).ok_or(Stop::Reach));
    table.stop = stop.or(fill(&cut, listed, &Default::default(), table, nimber).err());
    law.into_iter().for_each(|law| state_law(law, game.offset, octal, table));
    table.sought_period = true;
    table.values.take_if(|_| cut.summary);
    Ok(())
}

/// Refuses an end that neither fits in memory nor is soon covered by a period.
fn check_reach(game: Coded<'_>, to: u64, is_listed: bool, context: &mut Context) -> Result<(), Refusal> {
    let most = context.octal(game.code).capacity().saturating_sub(1 + game.offset);
    let refusal = format!("the table does not fit in the memory cap, which holds {most} heaps");
    if to <= most {
        return Ok(());
    }
    if is_listed {
        return Err(Refusal(format!("{refusal}; a summary of a game with a period can go further")));
    }
    let slice = context.budget.time_limit.unwrap_or(BRIEF_LOOK);
    match context.within(slice, |context| context.octal_up_to(game.code, &to.into()).map(drop)) {
        Ok(()) | Err(Stop::Interrupted) => Ok(()),
        Err(_) if game.code.is_unequal() => Err(Refusal(refusal)),
        Err(Stop::Time) if context.budget.time_limit.is_some() => Ok(()),
        Err(_) => Err(Refusal(format!(
            "{refusal}, and the first {} prove no period; with a time limit, one is looked for until then",
            context.octal(game.code).computed()
        ))),
    }
}

/// Goes on to the last heap or to a period, and hands the values to the sink as they come.
fn compute(game: Coded<'_>, to: Option<u64>, context: &mut Context, mut sink: Option<Sink<'_>>) -> Result<(), Stop> {
    let (meter, offset, mut handed) = (context.meter.clone(), game.offset, 0);
    // Without an end, a game that has no theorem goes as far as its memory.
    let last = to.map_or(context.octal(game.code).capacity().saturating_sub(1), |to| to.saturating_add(offset));
    loop {
        let goes_on = context.step_octal(game.code, last)?;
        let octal = context.octal(game.code);
        let computed = octal.computed().saturating_sub(offset);
        let end = to.map_or(computed, |to| to.saturating_add(1).min(if goes_on { computed } else { u64::MAX }));
        while let Some(sink) = sink.as_mut().filter(|_| handed < end) {
            let values = (handed..end.min(handed + RUN)).map(|heap| octal.known_small(heap + offset)?.to_u32());
            let values: Vec<u32> = values.collect::<Option<_>>().ok_or(Stop::Reach)?;
            sink(handed, &values).continue_value().ok_or(Stop::Interrupted)?;
            handed += values.len() as u64;
            meter.check()?;
        }
        if !goes_on {
            return if octal.look(&meter)?.is_none() && to.is_none() { Err(Stop::Reach) } else { Ok(()) };
        }
    }
}

fn state_law(law: Law, offset: u64, octal: &Octal, table: &mut Table) {
    let shifted = |period: sprague_heaps::Period| Period {
        preperiod: period.preperiod.saturating_sub(offset),
        length: period.length,
    };
    let Period { preperiod, length } = shifted(law.period);
    table.proved_at = Some(law.proved_at.saturating_sub(offset));
    if law.saltus > 0 {
        table.arithmetic_period = Some(ArithmeticPeriod { preperiod, length, saltus: law.saltus });
    } else {
        table.period = Some(shifted(law.period));
        table.losing_period = Some(shifted(law.period.shortest(|heap| octal.known_small(heap) == Some(0))));
    }
}

/// In misère play each heap, and each combination, is searched.
fn search(game: Coded<'_>, context: &mut Context, request: &Request, table: &mut Table) -> Result<(), Refusal> {
    let whole = Request { summary: false, ..request.clone() };
    let listed =
        whole.last_listed(request.heaps.map_or(DEFAULT_END, |_| DEFAULT_COMBINATION_END), BYTES_PER_HEAP, context)?;
    combinations::check(request, listed)?;
    let meter = context.meter.clone();
    let mut value = |heaps: &[u64]| {
        let mut pieces = Pieces::default();
        heaps.iter().try_for_each(|heap| pieces.add_octal(game.code, &(heap + game.offset).into()))?;
        context.mixed(&pieces.game).value(&pieces.all)
    };
    // These values are final, so they are listed as those of normal play are.
    let single = Request { convention: Convention::Normal, heaps: None, ..whole };
    table.stop =
        fill(&single, listed, &meter, table, |heap| Ok(value(&[heap.to_u64().ok_or(Stop::Reach)?])?.into())).err();
    if let Some(heaps) = request.heaps {
        let mut lost = Vec::new();
        let outcome = combinations::all(table.listed, heaps).try_for_each(|sizes| {
            lost.extend((value(&sizes)? == 0).then_some(sizes));
            Ok(())
        });
        (table.losing, table.stop) = (Losing::Positions(lost), table.stop.or(outcome.err()));
    }
    Ok(())
}
