//! Misère play: claims that the mover loses a sum. "Normal form", "result" and "won" are defined in `docs/proofs.md`.

mod listed;
mod names;
mod proof;
mod read;
mod results;
mod small;
mod sum;

use self::proof::MisereProof;
use self::read::{Body, LostClaim};
use self::results::Results;
use self::small::SmallLands;
use self::sum::{KnownLands, Sum, Summand, normal_form};
use crate::error::{Error, Limit};
use crate::head::Head;
use crate::lines::Lines;
use crate::workers::Workers;

/// Reads and checks the rules and the claims. Returns whether they show the winner that the head names.
pub fn check(head: &Head, lines: &mut Lines, workers: &Workers) -> Result<bool, Error> {
    let Body { rules, small_lives, small_claims, mut trees, names, mut lands, mut lost_claims } =
        Body::read(head, lines)?;
    let rules = rules.prove(workers)?;

    // The other lines are rules, which are proved by now, or only give a name or a bound.
    let unchecked = (small_claims.len() + lost_claims.len()) as u64;
    workers.start_progress(lines.claim_count() - unchecked, lines.claim_count());
    for (land, tree) in listed::find_trees(&small_claims, head.version, &mut trees, workers)? {
        lands.set_tree(land, tree);
    }
    let small = SmallLands::new(small_lives.unwrap_or(0), &rules, trees, workers);
    put_in_normal_form(&mut lost_claims, &lands, &small)?;

    // Claims about one land come one after another, so that the results of its moves need not be kept for long.
    lost_claims.sort_by_cached_key(|claim| longest_land(&claim.sum, &lands));
    let results = Results::new(head.version, &rules, &lands, &small, workers);
    let proof = MisereProof::new(results, &names, &lost_claims);
    let check_claim = |claim: &LostClaim| proof.check_lost(&claim.sum).map_err(|fault| fault.at(claim.line));
    let show_winner =
        |()| if head.first_wins { proof.shows_won(&head.position) } else { proof.shows_lost(&head.position) };
    let outcome = workers.check_all(&lost_claims, |claim| claim.line, check_claim).map(show_winner);

    // A tree that there was no room for may be why something was not shown.
    if !matches!(outcome, Ok(true)) && small.is_full() {
        return Err(Limit::Trees.overall());
    }
    outcome
}

/// Replaces the sum of each claim by its normal form.
fn put_in_normal_form(claims: &mut [LostClaim], lands: &KnownLands, small: &SmallLands) -> Result<(), Error> {
    let mut summands = Vec::with_capacity(lands.lands().len());
    for land in lands.lands() {
        let summand = if small.is_small(land) { small.tree(land).map(Summand::Tree) } else { lands.get(land) };
        summands.push(summand.ok_or_else(|| Limit::Trees.overall())?);
    }
    let replace = |&summand: &Summand| match summand {
        Summand::Land(index) => summands[index as usize],
        Summand::Tree(_) => summand,
    };
    for claim in claims {
        let sum: Sum = claim.sum.iter().map(replace).collect();
        claim.sum = normal_form(&sum, &[])[..].into();
    }
    Ok(())
}

/// The index of the land of a sum that has the most symbols.
fn longest_land(sum: &[Summand], lands: &KnownLands) -> Option<u32> {
    let indices = sum.iter().filter_map(|&summand| match summand {
        Summand::Land(index) => Some(index),
        Summand::Tree(_) => None,
    });
    indices.max_by_key(|&index| lands.lands()[index as usize].len())
}
