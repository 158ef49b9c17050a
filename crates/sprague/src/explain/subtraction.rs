//! The argument for a subtraction game: work back from the end, find the period, and add heaps by their nimbers.

use num_bigint::BigUint;
use num_traits::{One, ToPrimitive};
use sprague_core::{Convention, Stop, Winner};
use sprague_heaps::Set;
use sprague_heaps::tame::Genus;

use super::Pattern;
use super::pattern::{affordable_heaps, runs};
use super::{Argument, bouton};
use crate::context::Context;
use crate::text::{either, ending, list};

/// How many heaps are worked through, and among how many the first losing ones are looked for.
const WORKED: u64 = 13;
const LISTED: u64 = 200;
/// The longest period for which the move is given for each remainder.
const SHOWN_PERIOD: u64 = 30;

/// One game in one convention.
struct Game<'a> {
    set: &'a Set,
    convention: Convention,
    context: &'a mut Context,
}

impl Game<'_> {
    fn genus(&mut self, heap: &BigUint) -> Result<Genus, Stop> {
        let (table, meter) = self.context.subtraction(self.set);
        table.nimber(heap, meter).map(Genus::of_heap)
    }

    fn loses(&mut self, heap: u64) -> Result<bool, Stop> {
        Ok(self.genus(&heap.into())?.value(self.convention) == BigUint::ZERO)
    }

    fn options(&self, heap: u64) -> Vec<u64> {
        self.set.up_to(heap.into()).filter_map(|amount| amount.to_u64()).map(|amount| heap - amount).collect()
    }

    /// The least amount that leaves a losing heap.
    fn winning_take(&mut self, heap: u64) -> Result<Option<u64>, Stop> {
        for left in self.options(heap) {
            if self.loses(left)? {
                return Ok(Some(heap - left));
            }
        }
        Ok(None)
    }
}

pub(crate) fn explain(
    set: &Set,
    heaps: &[BigUint],
    context: &mut Context,
    argument: &mut Argument,
) -> Result<(), Stop> {
    let mut game = Game { set, convention: argument.convention(), context };
    let largest = heaps.iter().max().and_then(ToPrimitive::to_u64).unwrap_or(u64::MAX);
    work_back(&mut game, largest, argument)?;

    let memory = game.context.allowance().memory;
    let (table, meter) = game.context.subtraction(set);
    let pattern = match table.period(affordable_heaps(set), meter)? {
        Some(period) => Pattern::of(period, memory, |heap| Ok(Winner::when_mover_wins(!game.loses(heap)?)))?,
        None => None,
    };
    argument.section(if heaps.len() == 1 { "The rule" } else { "The rule for one heap" });
    match (set.as_range(), &pattern) {
        (Some(range), _) => state_range_rule(range, argument),
        (None, Some(pattern)) => state_periodic_rule(&mut game, pattern, argument)?,
        (None, None) => argument.text(
            "No period short enough to state was proved for this set, so a heap can only be settled by working \
                back as above.",
        ),
    }
    if set.largest().is_some_and(|largest| largest.bits() <= 20)
        && set.contains(&BigUint::one())
        && set.up_to(BigUint::from(1u32 << 20)).all(|amount| amount.bit(0))
        && pattern.is_some()
    {
        argument.text(
            "Every amount in the set is odd, and 1 is one of them. So the heap is always taken to the last stone, \
             and the number of moves is odd exactly when the heap is: the winner is the same whatever anyone plays.",
        );
    }
    match heaps {
        [heap] => {
            this_heap(set, heap, pattern.as_ref(), argument);
            answering_takes(set, heap, argument);
        }
        _ => several_heaps(&mut game, heaps, argument)?,
    }
    pattern.into_iter().for_each(|pattern| argument.state_rule(pattern));
    Ok(())
}

fn work_back(game: &mut Game<'_>, largest: u64, argument: &mut Argument) -> Result<(), Stop> {
    argument.section("Work back from the end");
    argument.text(format!(
        "{}, so a player who cannot move has {}. Any other heap is winning if some move leaves a losing heap, and \
         losing if none does.",
        ending(game.convention),
        if game.convention == Convention::Normal { "lost" } else { "won" },
    ));
    let mut rows = Vec::new();
    // Of the heaps that have no move, only the last two are shown.
    let least = game.set.next_after(&BigUint::ZERO).and_then(|least| least.to_u32()).map_or(0, u64::from);
    let first = if least <= LISTED { least.min(largest).saturating_sub(2) } else { 0 };
    for heap in first..=largest.min(first + WORKED) {
        let options = game.options(heap);
        let verdict = match (game.loses(heap)?, game.winning_take(heap)?) {
            (true, _) => "loses".to_owned(),
            (false, Some(amount)) => format!("wins: take {amount}, leaving {}", heap - amount),
            (false, None) => "has won".to_owned(),
        };
        rows.push([
            heap.to_string(),
            if options.is_empty() { "no move".to_owned() } else { either(&options) },
            verdict,
        ]);
    }
    argument.table(["heap", "can leave", "the mover"], rows.into_iter());
    let mut losing = Vec::new();
    for heap in 0..=largest.min(LISTED) {
        losing.extend(game.loses(heap)?.then_some(heap));
    }
    if losing.len() > 1 {
        argument.text(format!("The losing heaps up to {} are {}.", largest.min(LISTED), list(&runs(&losing))));
    }
    Ok(())
}

/// The losing remainders of a range of amounts, which hold at any size.
fn losing_remainders(least: &BigUint, convention: Convention) -> String {
    let first = if convention == Convention::Misere { least.clone() } else { BigUint::ZERO };
    if least.is_one() { first.to_string() } else { format!("at least {first} and at most {}", &first + least - 1u8) }
}

fn state_range_rule((least, most): (&BigUint, &BigUint), argument: &mut Argument) {
    let round = least + most;
    argument.text(format!(
        "The mover loses a heap of n exactly when n mod {round} is {}.",
        losing_remainders(least, argument.convention())
    ));
    argument.text(format!(
        "Leave such a heap, and then answer each take of k with a take of {round} − k, which is always allowed. Every \
         round then removes {round} stones and keeps the remainder, until {}.",
        match argument.convention() {
            Convention::Normal => "the other player cannot move",
            Convention::Misere => "the other player has to make the last move",
        }
    ));
}

fn state_periodic_rule(game: &mut Game<'_>, pattern: &Pattern, argument: &mut Argument) -> Result<(), Stop> {
    let reach = game.set.largest().cloned().unwrap_or_default();
    argument.text(format!(
        "The mover loses a heap of n exactly when {}.",
        pattern.condition(&pattern.losing).unwrap_or_default()
    ));
    argument.text(format!(
        "This is proved, not guessed. No move takes more than {reach}, so each heap is decided by the {reach} \
         heaps below it. Working on as above, a run of {reach} results comes again {} heaps later, and so all \
         after it repeats too.",
        pattern.period,
    ));
    let Some(reach) = reach.to_u64().filter(|_| pattern.period <= SHOWN_PERIOD) else {
        argument.text("From any other heap, take an amount that leaves a losing one.");
        return Ok(());
    };
    let start = pattern.preperiod + reach;
    let mut rows = Vec::new();
    for remainder in 0..pattern.period {
        let take = game.winning_take(start.next_multiple_of(pattern.period) + remainder)?;
        rows.push([remainder.to_string(), take.map_or("any: the mover loses".to_owned(), |amount| amount.to_string())]);
    }
    argument.text(format!("For heaps of {start} or more, the remainder tells what to take:"));
    argument.table([format!("n mod {}", pattern.period), "take".to_owned()], rows.into_iter());
    Ok(())
}

fn this_heap(set: &Set, heap: &BigUint, pattern: Option<&Pattern>, argument: &mut Argument) {
    let place = match (set.as_range(), pattern) {
        (Some((least, most)), _) => format!("{heap} mod {} is {}", least + most, heap % (least + most)),
        (None, Some(pattern)) => pattern.place(heap),
        (None, None) => format!("Working back reaches {heap}"),
    };
    let text = match (argument.solution().winner, argument.solution().moves.first()) {
        (Winner::First, Some(found)) => format!(
            "{place}, so the mover wins: {}, leaving the losing heap {}.",
            found.description,
            found.to.argument()
        ),
        (Winner::First, None) => "The mover cannot move, and so has won.".to_owned(),
        (Winner::Second, _) => format!("{place}, so the mover loses."),
        _ => return,
    };
    argument.section("This position");
    argument.text(text);
}

/// The replies of the answering strategy, where that is the rule.
fn answering_takes(set: &Set, heap: &BigUint, argument: &mut Argument) {
    let Some(round) = set.as_range().map(|(least, most)| least + most).filter(|round| round <= heap) else { return };
    let reply =
        |amount: BigUint| [format!("take {amount}"), format!("take {}", &round - &amount), (heap - &round).to_string()];
    argument.replies(set.up_to(heap.clone()).map(reply));
}

fn several_heaps(game: &mut Game<'_>, heaps: &[BigUint], argument: &mut Argument) -> Result<(), Stop> {
    let genera = heaps.iter().map(|heap| game.genus(heap)).collect::<Result<Vec<_>, _>>()?;
    let first = (0..=WORKED).map(|heap| Ok(game.genus(&heap.into())?.nimber)).collect::<Result<Vec<_>, _>>()?;
    argument.section("Several heaps");
    argument.text(format!(
        "Each heap acts like a Nim heap whose size is its nimber: the least number that is not the nimber of a \
         heap that it can leave. From heap 0 on, the nimbers are {}, ….{}",
        list(&first),
        if game.convention == Convention::Misere {
            " Ferguson proved that subtraction games act like Nim in misère play too."
        } else {
            ""
        },
    ));
    let rows = heaps.iter().zip(&genera).zip(1..);
    argument.table(
        ["heap", "size", "nimber"],
        rows.map(|((size, genus), number): (_, usize)| {
            [number.to_string(), size.to_string(), genus.nimber.to_string()]
        }),
    );
    argument.text(bouton::RAISING);
    bouton::columns(argument, "heap", &genera);
    Ok(())
}
