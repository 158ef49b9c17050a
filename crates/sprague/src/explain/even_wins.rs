//! The argument for Even Wins: only the pile and the parity of what the mover holds matter.

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use sprague_core::{Convention, Stop, Winner};
use sprague_heaps::even_wins::{Parities, is_forced_draw};
use sprague_heaps::{Period, Set};

use super::Argument;
use super::Pattern;
use super::pattern::affordable_heaps;
use crate::context::Context;

/// How many piles are worked through.
const WORKED: u64 = 13;
const HOLDINGS: [(bool, &str); 2] = [(false, "even"), (true, "odd")];

pub(crate) fn explain(
    set: &Set,
    counts: &[BigUint; 3],
    context: &mut Context,
    argument: &mut Argument,
) -> Result<(), Stop> {
    let (total, convention) = (counts.iter().sum::<BigUint>(), argument.convention());
    let case = |pile: u64, mover: bool| -> Parities { [mover, total.bit(0) ^ mover ^ (pile % 2 == 1)] };
    let memory = context.allowance().memory;
    let (table, meter) = context.even_wins(set, convention);

    argument.section("What matters");
    argument.text(format!(
        "At the end, a player who alone holds an even count {}. There are {total} stones in all, so the pile and \
         whether the mover's count is even or odd also tell whether the other player's is. {}",
        if convention == Convention::Normal { "wins" } else { "loses" },
        match (set.contains(&1u8.into()), total.bit(0)) {
            (true, true) => "All stones get taken and the total is odd, so exactly one player ends even.",
            (true, false) =>
                "All stones get taken and the total is even, so both end even or both odd: a draw, \
                              whatever anyone plays.",
            (false, _) => "Stones may be left over, so the game can be a draw.",
        }
    ));

    if is_forced_draw(set, counts) {
        let always_drawn = Pattern { preperiod: 0, period: 1, losing: Vec::new(), drawn: vec![0] };
        HOLDINGS.into_iter().for_each(|_| argument.state_rule(always_drawn.clone()));
        argument.section("This position");
        argument.text("It is a draw, and every move keeps it one.");
        return Ok(());
    }

    argument.section("Work back from the end");
    let mut rows = Vec::new();
    for pile in 0..=counts[0].to_u64().unwrap_or(WORKED).min(WORKED) {
        let mut row = vec![pile.to_string()];
        for (odd, _) in HOLDINGS {
            let (winner, mut best) = (table.winner(&pile.into(), case(pile, odd), meter)?, None);
            table.each_move(&pile.into(), case(pile, odd), meter, |amount, after| {
                best = best.or((after == winner).then_some(amount))
            })?;
            row.push(
                best.filter(|_| winner != Winner::Second)
                    .map_or(verb(winner).to_owned(), |amount| format!("{}: take {amount}", verb(winner))),
            );
        }
        rows.push(row);
    }
    argument.table(["pile", "a mover who holds even", "a mover who holds odd"], rows.into_iter());

    argument.section("The rule");
    let mut patterns = Vec::new();
    // The other player's parity alternates with the pile, so an odd period doubles.
    if let Some(bound) =
        table.period(affordable_heaps(set), meter)?.map(|period| Period { length: 2 * period.length, ..period })
    {
        for (odd, _) in HOLDINGS {
            patterns.extend(Pattern::of(bound, memory, |pile| table.winner(&pile.into(), case(pile, odd), meter))?);
        }
    }
    state_rule(set, &patterns, argument);
    this_position(counts, &patterns, argument);
    patterns.into_iter().for_each(|pattern| argument.state_rule(pattern));
    Ok(())
}

fn verb(winner: Winner) -> &'static str {
    match winner {
        Winner::First => "wins",
        Winner::Second => "loses",
        _ => "draws",
    }
}

fn state_rule(set: &Set, patterns: &[Pattern], argument: &mut Argument) {
    let Some(reach) = set.largest().filter(|_| !patterns.is_empty()) else {
        return argument.text(
            "No period short enough to state was proved for this set, so a pile can only be \
                              settled by working back as above.",
        );
    };
    for (pattern, (_, holding)) in patterns.iter().zip(HOLDINGS) {
        let clauses = [("loses", &pattern.losing), ("draws", &pattern.drawn)];
        let mut clauses: Vec<String> = clauses
            .into_iter()
            .filter_map(|(verb, piles)| Some(format!("{verb} when {}", pattern.condition(piles)?)))
            .collect();
        if (pattern.losing.len() + pattern.drawn.len()) < (pattern.preperiod + pattern.period) as usize {
            clauses.push(if clauses.is_empty() { "always wins" } else { "wins otherwise" }.to_owned());
        }
        argument.text(format!("With a pile of n, a mover who holds an {holding} count {}.", clauses.join("; ")));
    }
    argument.text(format!(
        "So look at what the other player holds, and leave a pile that loses for that count, or failing that one \
         that draws. The rule is proved: each pile is decided by the {reach} piles below it, and a run of {reach} \
         piles repeats."
    ));
}

fn this_position([pile, mover, other]: &[BigUint; 3], patterns: &[Pattern], argument: &mut Argument) {
    let (solution, [own, theirs]) = (argument.solution(), [mover, other].map(|count| usize::from(count.bit(0))));
    if solution.winner == Winner::Unknown {
        return;
    }
    let place = patterns
        .get(own)
        .filter(|pattern| pattern.period > 1)
        .map_or(format!("the pile is {pile}"), |pattern| pattern.place(pile));
    let best = solution.moves.first().map_or(String::new(), |found| {
        format!(
            ": {}, leaving {} (the pile, then the counts) to a player who holds an {} count",
            found.description,
            found.to.argument(),
            HOLDINGS[theirs].1
        )
    });
    let text = format!(
        "The mover holds an {} count and {place}, so the mover {}{best}.",
        HOLDINGS[own].1,
        verb(solution.winner)
    );
    argument.section("This position");
    argument.text(text);
}
