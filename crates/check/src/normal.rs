//! Normal play: claims that a land has a nimber.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow::{Break, Continue};

use crate::canonical::canonical;
use crate::land::{Land, PLUS, Symbol, fingerprint, parts};
use crate::lines::{Line, Lines};
use crate::moves::each_option;
use crate::work::{Memo, Workers};
use crate::{Error, Goal, invalid, notation, refused};

const MAX_NIMBER: u64 = 765;

/// Reads and checks the claims, and then the winner. Returns the number of claims.
pub fn check(lines: &mut Lines, goal: &Goal, workers: &Workers) -> Result<u64, Error> {
    let mut claims = Vec::new();
    let count = lines.each_claim(|line| read_claim(line).map(|claim| claims.push(claim)))?;
    let mut table = Table::default();
    for claim in &claims {
        table.claims.entry(&claim.land).or_insert(claim);
        table.fingerprints.insert(fingerprint(&claim.land));
    }
    workers.progress.start(0, count);
    workers.check(&claims, |claim| table.check(claim).map_err(|reason| invalid(claim.line, reason)))?;

    let sum = table.look_up(&goal.lands);
    match goal.first_wins {
        true if !table.avoids(sum.clone(), 0) => Err(invalid(goal.line, "the position is not shown to avoid 0")),
        false if sum.settled() != Some(0) => Err(invalid(goal.line, "the position is not settled with the value 0")),
        _ => Ok(count),
    }
}

struct Claim {
    line: u64,
    land: Land,
    nimber: u64,
}

fn read_claim(line: &Line) -> Result<Claim, Error> {
    let [land, nimber] = line.words()[..] else { return Err(invalid(line.number, "expected a land and its nimber")) };
    let land = notation::read_land(land, line.number)?;
    match notation::number(nimber) {
        Some(nimber @ ..=MAX_NIMBER) => Ok(Claim { line: line.number, land, nimber }),
        Some(_) => Err(refused(line.number, "a nimber is above 765")),
        None => Err(invalid(line.number, "the nimber is not a number")),
    }
}

/// A sum of lands, as far as the claims know it.
#[derive(Clone, Default)]
struct Sum {
    /// The exclusive or of the nimbers of the lands with a claim.
    value: u64,
    /// The other lands, after equal ones have cancelled.
    unclaimed: Vec<Land>,
}

impl Sum {
    fn settled(&self) -> Option<u64> {
        self.unclaimed.is_empty().then_some(self.value)
    }
}

#[derive(Default)]
struct Table<'a> {
    /// The first claim about each land.
    claims: HashMap<&'a Land, &'a Claim>,
    fingerprints: HashSet<u64>,
    /// Whether a land has a settled option with a value.
    reaches: Memo<(Land, u64), bool>,
}

impl Table<'_> {
    fn check(&self, claim: &Claim) -> Result<(), String> {
        let Claim { land, nimber, .. } = claim;
        let first = self.claims[land];
        if first.nimber != *nimber {
            return Err(format!("line {} gives the same land the nimber {}", first.line, first.nimber));
        }
        let mut values = HashSet::new();
        let failure = each_option(land, |option| {
            let sum = self.look_up(option);
            values.extend(sum.settled());
            if self.avoids(sum, *nimber) { Continue(()) } else { Break(notation::write(option)) }
        });
        if let Break(option) = failure {
            return Err(format!("the option {option} is not shown to avoid the nimber {nimber}"));
        }
        match (0..*nimber).find(|value| !values.contains(value)) {
            Some(value) => Err(format!("no option is settled with the value {value}")),
            None => Ok(()),
        }
    }

    fn look_up(&self, position: &[Symbol]) -> Sum {
        let mut sum = Sum::default();
        for land in parts(position, PLUS).map(canonical) {
            if let Some(claim) = self.claims.get(&land) {
                sum.value ^= claim.nimber;
            } else if let Some(twin) = sum.unclaimed.iter().position(|other| *other == land) {
                sum.unclaimed.swap_remove(twin);
            } else {
                sum.unclaimed.push(land);
            }
        }
        sum
    }

    /// Whether the nimber of the sum is shown not to be `nimber`. No game has the nimber of one of its options.
    fn avoids(&self, mut sum: Sum, nimber: u64) -> bool {
        let Some(land) = sum.unclaimed.pop() else { return sum.value != nimber };
        sum.unclaimed.is_empty() && self.reaches.get((land, sum.value ^ nimber), |key| self.has_option(&key.0, key.1))
    }

    fn has_option(&self, land: &[Symbol], value: u64) -> bool {
        let fits = |option: &[Symbol]| self.may_be_settled(option) && self.look_up(option).settled() == Some(value);
        each_option(land, |option| if fits(option) { Break(()) } else { Continue(()) }).is_break()
    }

    /// In a settled sum the lands without a claim cancel in pairs, and so do their fingerprints.
    fn may_be_settled(&self, position: &[Symbol]) -> bool {
        let unclaimed = parts(position, PLUS).map(fingerprint).filter(|print| !self.fingerprints.contains(print));
        unclaimed.fold(0, |a, b| a ^ b) == 0
    }
}
