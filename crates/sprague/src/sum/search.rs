//! Solves a misère sum with a part that is not tame, by searching the whole sum.

use sprague_core::{Budget, Nimber, Stop, Winner};
use sprague_search::distributed::Distribute;
use sprague_search::{MisereSolver, MisereSolverExt, Progress};
use sprague_sprouts::weights::MISERE_POLICY;

use super::Lift;
use super::misere::{MisereSum, Pieces};
use crate::context::{Context, StoredSearch};
use crate::game::{Findings, Move, Summand};
use crate::games::sprouts::spelling::name_piece;

/// A search of misère sums with empty tables. Sprouts has the hardest ones, so all take its policy.
pub(crate) fn new_misere_solver(rules: MisereSum, budget: &Budget, progress: Progress) -> MisereSolver<MisereSum> {
    MisereSolver::with_progress(rules, budget, progress).with_policy(MISERE_POLICY)
}

/// The search for misère sums of these games, on the context's clock, with its store and its cluster.
pub(crate) fn misere_solver<'a>(context: &'a mut Context, rules: &MisereSum) -> &'a mut MisereSolver<MisereSum> {
    let meter = context.meter.clone();
    // The workers of a cluster know the games of the standard sum, and no others.
    let pool = context.pool.clone().filter(|_| *rules == context.standard_sum);
    let search = context.search(rules, |context| {
        let new = |budget: &Budget| new_misere_solver(rules.clone(), budget, context.progress.clone());
        StoredSearch::new(new, context)
    });
    let has_just_loaded = search.load(&meter);
    if has_just_loaded && let Some(pool) = pool {
        search.solver.coordinate(pool, name_piece);
    }
    search.solver.set_meter(meter);
    &mut search.solver
}

/// The misère value of some pieces: what the mex rule gives if the end of the game has the value 1.
pub(crate) fn misere_value(context: &mut Context, pieces: &Pieces) -> Result<Nimber, Stop> {
    misere_solver(context, &pieces.rules).value(&pieces.all)
}

/// The pieces of a sum, under the rules that suit a search of it.
pub(super) fn pieces_of(parts: &[&dyn Summand], context: &mut Context) -> Result<Pieces, Stop> {
    for part in parts {
        part.prepare_misere_search(context)?;
    }
    let mut whole = Pieces::new(&context.standard_sum);
    for part in parts {
        part.add_pieces(&mut whole)?;
    }
    Ok(whole)
}

pub(super) fn solve(
    parts: &[&dyn Summand],
    lift: Lift<'_>,
    context: &mut Context,
    findings: &mut Findings,
) -> Result<(), Stop> {
    let whole = pieces_of(parts, context)?;
    let meter = context.meter.clone();
    let solver = misere_solver(context, &whole.rules);
    let mover_wins = solver.mover_wins(&whole.all)?;
    findings.winner = Some(Winner::when_mover_wins(mover_wins));
    if !mover_wins {
        return Ok(());
    }

    // The search has mostly left a lost option in its table, and looking for that is cheaper than searching again.
    let passes: &[bool] = if findings.wants_all { &[true] } else { &[false, true] };
    for &may_search in passes {
        for (index, part) in parts.iter().enumerate() {
            for candidate in part.moves_in_sum() {
                if !findings.wants_more() {
                    return Ok(());
                }
                meter.check()?;
                let after = pieces_after(parts, index, &candidate, &whole.rules)?;
                if solver.is_known_loss(&whole.all, &after.all) || (may_search && !solver.mover_wins(&after.all)?) {
                    findings.offer_one(|| lift(index, candidate));
                }
            }
        }
    }
    Ok(())
}

/// The pieces of the sum after a move in the part with index `moved`. They keep the tags that they have in `rules`.
fn pieces_after(parts: &[&dyn Summand], moved: usize, made: &Move, rules: &MisereSum) -> Result<Pieces, Stop> {
    let changed = made.to.state().summand().expect("a move from a part of a sum leads to such a part");
    let mut pieces = Pieces::new(rules);
    for (index, &part) in parts.iter().enumerate() {
        let part = if index == moved { changed } else { part };
        part.add_pieces(&mut pieces)?;
    }
    Ok(pieces)
}
