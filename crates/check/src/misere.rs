//! Misère play: claims that the mover loses a sum. "Normal form", "result" and "won" are defined in `docs/proofs.md`.

mod listed;
mod lost;
mod names;
mod proof;
mod read;
mod results;
mod small;
mod sum;

use self::lost::LostSums;
use self::proof::MisereProof;
use self::read::Body;
use self::results::Results;
use self::small::SmallLands;
use self::sum::{Sum, key_of, normal_form};
use crate::claims::{Claim, Claims};
use crate::error::{Error, Limit};
use crate::forest::Forest;
use crate::head::Head;
use crate::lines::Lines;
use crate::workers::Workers;

/// Reads and checks the rules and the claims, and that they show the winners which the head names.
pub fn check(head: &Head, lines: &mut Lines, workers: &Workers) -> Result<(), Error> {
    let Body { rules, small_lives, small_claims, trees, names, lost_claims } =
        Body::read(head.version, lines, workers)?;
    let forest = Forest::new(trees, workers);
    let rules = rules.prove(&forest, workers)?;

    // The other lines are rules, which are proved by now, or only give a name or a bound.
    workers.start_progress((small_claims.len() + lost_claims.count()) as u64, lines.claim_count());
    let listed = listed::find_trees(&small_claims, head.version, &forest, workers)?;
    let small = SmallLands { small_lives: small_lives.unwrap_or(0), listed, forest: &forest, rules: &rules };
    let claims = in_normal_form(lost_claims, &small, workers)?;

    let lost = LostSums::new(&claims, workers)?;
    let proof = MisereProof { results: Results::new(head.version, &lost, &small, workers), names: &names };
    let check_claim =
        |claim: &Claim| proof.check_lost(&Sum::from_key(&claim.key)).map_err(|fault| fault.at(claim.line));
    let outcome = workers
        .check_all(claims.iter(), check_claim)
        .and_then(|()| head.check_winners(|statement| proof.shows_winner(statement)));

    // A tree that there was no room for may be why something was not shown.
    if outcome.is_err() && forest.is_full() {
        return Err(Limit::Trees.overall());
    }
    lost.finish().and(outcome)
}

/// Replaces the sum of each claim by its normal form.
fn in_normal_form(as_written: Claims, small: &SmallLands, workers: &Workers) -> Result<Claims, Error> {
    let mut claims = Claims::new(workers.share_of_memory());
    for claim in as_written.iter() {
        let claim = claim?;
        let written = Sum::from_key(&claim.key);
        let lands = written.lands.iter().map(|land| &land.symbols[..]);
        let mut sum = small.replace_in(lands).ok_or_else(|| Limit::Trees.overall())?;
        sum.trees.extend(written.trees);
        claims.push(&Claim { key: key_of(normal_form(sum.summands())), ..claim })?;
    }
    Ok(claims)
}
