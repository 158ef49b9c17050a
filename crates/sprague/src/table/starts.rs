//! The table of a game that is drawn: who wins each start, and how long the game can be.

use std::ops::RangeInclusive;

use sprague_core::Winner;

use crate::context::Context;
use crate::game::{Losing, Query, Refusal, Request, Ruleset, Start, Table, Values};
use crate::solver;

/// What a start takes in the table.
const BYTES_PER_START: u64 = 100;

/// What a game knows of its starts without any search.
pub(crate) struct Starts {
    /// The game's name in a sentence.
    pub title: &'static str,
    /// Where the table stops if no end is given.
    pub default_end: u64,
    /// The largest start.
    pub max_end: u64,
    /// The least and the most moves of a game from a start.
    pub lengths: fn(u64) -> RangeInclusive<u64>,
}

/// Solves the starts in order, until one is not settled.
pub(crate) fn fill(
    rules: &dyn Ruleset,
    starts: &Starts,
    context: &mut Context,
    request: &Request,
    table: &mut Table,
) -> Result<(), Refusal> {
    if request.heaps.is_some() {
        return Err(Refusal::unsupported(format!("{} has no heaps, so there are no combinations", starts.title)));
    }
    if request.end().is_some_and(|end| !(1..=starts.max_end).contains(&end)) {
        let message = format!("the table of {} goes from 1 to at most {}", starts.title, starts.max_end);
        return Err(Refusal::out_of_range(message));
    }
    let mut rows = Vec::new();
    let mut losing = Vec::new();
    for size in 1..=request.last_row(starts.default_end, BYTES_PER_START, context)? {
        let position = rules.read(&size.to_string()).expect("every size within the limit is a start");
        let solution = solver::solve(context, &position, Query::new(request.convention));
        if solution.winner == Winner::Unknown {
            table.stop = solution.stop;
            break;
        }
        if solution.winner == Winner::Second {
            losing.push(size);
        }
        let lengths = (starts.lengths)(size);
        rows.push(Start { winner: solution.winner, least_moves: *lengths.start(), most_moves: *lengths.end() });
    }
    table.first = 1;
    table.listed = rows.len() as u64;
    table.reached = Some(table.listed.into());
    table.legend.columns = ["winner", "least moves", "most moves"].map(String::from).into();
    table.legend.winners = Some("The winner and the length of the game from each start");
    table.losing = Losing::Heaps(losing);
    table.values = Some(Values::Starts(rows));
    Ok(())
}
