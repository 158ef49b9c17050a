//! The table of the starts of Sprouts, beside the conjecture about them.

use sprague_core::{Convention, Winner};
use sprague_sprouts::MAX_SPOTS;

use super::SproutsRules;
use crate::context::Context;
use crate::game::{Refusal, Request, Table, Values};
use crate::table::starts::{self, Starts};
use crate::text::list;

const STARTS: Starts =
    Starts { title: "Sprouts", default_end: 12, max_end: MAX_SPOTS as u64, lengths: |spots| 2 * spots..=3 * spots - 1 };

pub(super) fn fill(context: &mut Context, request: &Request, table: &mut Table) -> Result<(), Refusal> {
    starts::fill(&SproutsRules, &STARTS, context, request, table)?;
    let Some(Values::Starts(rows)) = &table.values else { return Ok(()) };
    let mut exceptions = Vec::new();
    for (spots, row) in (1..).zip(rows) {
        if row.winner != conjectured_winner(spots, request.convention) {
            exceptions.push(spots);
        }
    }
    let conjecture = match request.convention {
        Convention::Normal => "leave a remainder of 3, 4 or 5 when divided by 6",
        Convention::Misere => "leave a remainder of 0, 4 or 5 when divided by 6, except that 1 spot wins and 4 lose",
    };
    let agreement = if exceptions.is_empty() {
        "Each winner here was proved by search, and agrees with it.".to_owned()
    } else {
        format!("The winners here were proved by search, and contradict it at {}.", list(&exceptions))
    };
    table.remark = Some(format!(
        "It is a conjecture, which no one has proved, that the first player wins exactly when the spots {conjecture}. \
         {agreement}"
    ));
    Ok(())
}

/// What the conjecture says. It is only ever compared with what the search has found.
fn conjectured_winner(spots: u64, convention: Convention) -> Winner {
    Winner::when_mover_wins(match (convention, spots) {
        (Convention::Normal, _) => spots % 6 >= 3,
        (Convention::Misere, 1) => true,
        (Convention::Misere, 4) => false,
        (Convention::Misere, _) => matches!(spots % 6, 0 | 4 | 5),
    })
}
