//! The argument for Even Wins: only the pile and the parity of what the mover holds matter.

use num_bigint::BigUint;
use num_traits::{One, ToPrimitive};
use sprague_core::{Convention, Meter, Stop, Winner};
use sprague_heaps::even_wins::{EvenWins, Parities};
use sprague_heaps::{Period, Set};

use super::counts::{Counts, winner_table};
use crate::context::Context;
use crate::explain::pattern::affordable_heaps;
use crate::game::{ExplanationBuilder, Pattern, Topic};
use crate::text::{define_mod, parity, verb};

/// The largest pile that is worked through, where that does not reach the one in hand.
const LAST_WORKED_PILE: u64 = 13;
/// The largest pile in hand that is reached by working back.
const MAX_WORKED_PILE: u64 = 30;
/// Whether the mover's count is odd, for each of the two cases that the argument tells apart.
const MOVER_IS_ODD: [bool; 2] = [false, true];

const WHAT_MATTERS: Topic = Topic::new("what-matters", "What matters");

/// The positions that have the same total as the one in hand.
struct Piles<'a> {
    table: &'a mut EvenWins,
    meter: &'a Meter,
    total_is_odd: bool,
}

impl Piles<'_> {
    /// The pile and the mover's parity tell the other player's, since the total is known.
    fn parities(&self, pile: u64, mover_is_odd: bool) -> Parities {
        let pile_is_odd = pile % 2 == 1;
        [mover_is_odd, self.total_is_odd ^ mover_is_odd ^ pile_is_odd]
    }

    fn winner(&mut self, pile: u64, mover_is_odd: bool) -> Result<Winner, Stop> {
        self.table.winner(&pile.into(), self.parities(pile, mover_is_odd), self.meter)
    }

    /// How the mover fares, with the least take that keeps a win or a draw.
    fn verdict(&mut self, pile: u64, mover_is_odd: bool) -> Result<String, Stop> {
        let winner = self.winner(pile, mover_is_odd)?;
        let mut best = None;
        self.table.each_move(&pile.into(), self.parities(pile, mover_is_odd), self.meter, |amount, winner_after| {
            if best.is_none() && winner_after == winner {
                best = Some(amount);
            }
        })?;
        Ok(match best {
            Some(amount) if winner != Winner::Second => format!("{}: take {amount}", verb(winner)),
            _ => verb(winner).to_owned(),
        })
    }

    /// The pattern for each of [`MOVER_IS_ODD`], or none if no period is proved in little time and `memory`.
    fn patterns(&mut self, set: &Set, memory: usize) -> Result<Vec<Pattern>, Stop> {
        let Some(period) = self.table.period(affordable_heaps(set), self.meter)? else { return Ok(Vec::new()) };
        // The other player's parity alternates with the pile, so an odd period doubles.
        let bound = Period { length: 2 * period.length, ..period };
        let mut patterns = Vec::new();
        for mover_is_odd in MOVER_IS_ODD {
            if let Some(pattern) = Pattern::find(bound, memory, |pile| self.winner(pile, mover_is_odd))? {
                patterns.push(pattern);
            }
        }
        Ok(patterns)
    }
}

pub(super) fn explain(
    set: &Set,
    counts: &Counts,
    context: &mut Context,
    builder: &mut ExplanationBuilder,
) -> Result<(), Stop> {
    let total = &counts.pile + &counts.mover + &counts.other;
    say_what_matters(set, &total, builder);
    if counts.is_forced_draw(set) {
        for _ in MOVER_IS_ODD {
            builder.add_rule(Pattern { preperiod: 0, period: 1, losing: Vec::new(), drawn: vec![0] });
        }
        builder.conclude("It is a draw, and every move keeps it one.");
        return Ok(());
    }

    let work_limits = context.work_limits();
    let table = winner_table(context, set, builder.convention());
    let mut piles = Piles { table, meter: &work_limits.meter, total_is_odd: total.bit(0) };
    builder.section(Topic::WORK_BACK);
    let mut rows = Vec::new();
    for pile in 0..=counts.pile.to_u64().filter(|&pile| pile <= MAX_WORKED_PILE).unwrap_or(LAST_WORKED_PILE) {
        rows.push([pile.to_string(), piles.verdict(pile, false)?, piles.verdict(pile, true)?]);
    }
    builder.table(["pile", "a mover who holds even", "a mover who holds odd"], rows);

    builder.section(Topic::RULE);
    let patterns = piles.patterns(set, work_limits.memory)?;
    state_rule(set, &patterns, builder);
    conclude(counts, &patterns, builder);
    for pattern in patterns {
        builder.add_rule(pattern);
    }
    Ok(())
}

fn say_what_matters(set: &Set, total: &BigUint, builder: &mut ExplanationBuilder) {
    let result = if builder.convention() == Convention::Normal { "wins" } else { "loses" };
    let on_draws = if !set.contains(&BigUint::one()) {
        "Stones may be left over, so the game can be a draw."
    } else if total.bit(0) {
        "All stones get taken and the total is odd, so exactly one player ends even."
    } else {
        "All stones get taken and the total is even, so both end even or both odd: a draw, whatever anyone plays."
    };
    builder.section(WHAT_MATTERS);
    builder.text(format!(
        "At the end, a player who alone holds an even count {result}. There are {total} stones in all, so the pile \
         and whether the mover's count is even or odd also tell whether the other player's is. {on_draws}"
    ));
}

fn state_rule(set: &Set, patterns: &[Pattern], builder: &mut ExplanationBuilder) {
    let Some(reach) = set.largest().filter(|_| !patterns.is_empty()) else {
        builder.text(
            "No period short enough to state was proved for this set, so a pile can only be settled by working back \
             as above.",
        );
        return;
    };
    for (pattern, mover_is_odd) in patterns.iter().zip(MOVER_IS_ODD) {
        let holding = parity(mover_is_odd);
        builder
            .text(format!("With a pile of n, a mover who holds an {holding} count {}.", clauses(pattern).join("; ")));
    }
    if let Some(pattern) = patterns.iter().find(|pattern| pattern.period > 1) {
        builder.text(define_mod(pattern.period));
    }
    let has_draws = patterns.iter().any(|pattern| !pattern.drawn.is_empty());
    let or_draws = if has_draws { ", or failing that one that draws" } else { "" };
    builder.text(format!(
        "So look at what the other player holds, and leave a pile that loses for that count{or_draws}. The rule is \
         proved: each pile is decided by the {reach} piles below it, so once {reach} piles in a row repeat earlier \
         ones, all later piles do."
    ));
}

/// When the mover loses, draws and wins.
fn clauses(pattern: &Pattern) -> Vec<String> {
    let mut clauses = Vec::new();
    for (winner, piles) in [(Winner::Second, &pattern.losing), (Winner::Draw, &pattern.drawn)] {
        if let Some(condition) = pattern.condition(piles) {
            clauses.push(format!("{} when {condition}", verb(winner)));
        }
    }
    let not_won = (pattern.losing.len() + pattern.drawn.len()) as u64;
    if not_won == 0 {
        clauses.push("always wins".to_owned());
    } else if not_won < pattern.preperiod + pattern.period {
        clauses.push("wins otherwise".to_owned());
    }
    clauses
}

fn conclude(counts: &Counts, patterns: &[Pattern], builder: &mut ExplanationBuilder) {
    if builder.winner() == Winner::Unknown {
        return;
    }
    let [mover_is_odd, other_is_odd] = counts.parities();
    let place = match patterns.get(usize::from(mover_is_odd)) {
        Some(pattern) if pattern.period > 1 => pattern.place(&counts.pile),
        _ => format!("the pile is {}", counts.pile),
    };
    let best_move = match builder.best_move() {
        Some(found) => format!(
            ": {}. That makes {}, and the other player holds an {} count",
            found.description,
            found.to.state().as_left(),
            parity(other_is_odd)
        ),
        None => String::new(),
    };
    let holding = parity(mover_is_odd);
    let result = verb(builder.winner());
    builder.conclude(format!("The mover holds an {holding} count and {place}, so the mover {result}{best_move}."));
}
