//! Normal play: claims that a land has a nimber.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow::{Break, Continue};

use crate::land::{Land, PLUS, Symbol, fingerprint, parts};
use crate::rules::Rules;
use crate::work::{Memo, Workers};
use crate::{Error, Version, canonical::canonical, invalid, lines::Lines, moves::each_option, notation, refused};

/// Reads and checks the claims. Returns whether they show the winner.
pub fn check(
    lines: &mut Lines,
    version: Version,
    position: &[Symbol],
    first_wins: bool,
    workers: &Workers,
) -> Result<bool, Error> {
    let (mut claims, mut table) = (Vec::new(), Table { version, ..Table::default() });
    lines.each_claim(|words, line| match words {
        ["rule", rule @ ..] if version == Version::Two && claims.is_empty() => table.rules.read(rule, line),
        ["rule", ..] if version == Version::Two => Err(invalid(line, "rules must come before the claims")),
        _ => read_claim(words, version, line).map(|claim| claims.push(claim)),
    })?;
    for (line, land, nimber) in &claims {
        table.claims.entry(land).or_insert((*line, *nimber));
        table.fingerprints.insert(fingerprint(land));
    }
    workers.start(table.rules.check()?, lines.claims);
    workers.check(&claims, |(line, land, nimber)| table.check(land, *nimber).map_err(|why| invalid(*line, why)))?;
    let sum = table.look_up(table.rules.apply(position));
    Ok(if first_wins { table.avoids(sum, 0) } else { sum == (0, vec![]) })
}

fn read_claim(words: &[&str], version: Version, line: u64) -> Result<(u64, Land, u64), Error> {
    match (words, words.last().and_then(|word| notation::number(word))) {
        ([land, _], Some(nimber @ ..=765)) => Ok((line, notation::read_land(land, version, line)?, nimber)),
        ([_, _], Some(_)) => Err(refused(line, "a nimber is above 765")),
        _ => Err(invalid(line, "expected a land and its nimber")),
    }
}

/// The exclusive or of the heaps and of the nimbers of claimed lands, and the other lands after equal ones cancel.
type Sum = (u64, Vec<Land>);

#[derive(Default)]
struct Table<'a> {
    version: Version,
    rules: Rules,
    /// The line and the nimber of the first claim about each land.
    claims: HashMap<&'a Land, (u64, u64)>,
    fingerprints: HashSet<u64>,
    /// Whether a land has a settled option with a value.
    reaches: Memo<(Land, u64), bool>,
}

impl Table<'_> {
    fn check(&self, land: &Land, nimber: u64) -> Result<(), String> {
        if let Some((line, other)) = self.claims.get(land).filter(|first| first.1 != nimber) {
            return Err(format!("line {line} gives the same land the nimber {other}"));
        }
        let (heaps, replaced) = self.rules.apply(land);
        if heaps != 0 || (replaced != *land && canonical(&replaced) != *land) {
            return Err("a rule changes this land".to_owned());
        }
        let mut values = HashSet::new();
        let failure = each_option(land, self.version, |option| {
            let sum = self.look_up(self.rules.apply(option));
            values.extend(sum.1.is_empty().then_some(sum.0));
            if self.avoids(sum, nimber) { Continue(()) } else { Break(notation::write(option)) }
        });
        if let Break(option) = failure {
            return Err(format!("the option {option} is not shown to avoid the nimber {nimber}"));
        }
        let missing = (0..nimber).find(|value| !values.contains(value));
        missing.map_or(Ok(()), |value| Err(format!("no option is settled with the value {value}")))
    }

    /// Takes the heaps and the position that the rules leave.
    fn look_up(&self, (mut value, position): (u64, Vec<Symbol>)) -> Sum {
        let mut unclaimed = Vec::new();
        for land in parts(&position, PLUS).map(canonical) {
            if let Some((_, nimber)) = self.claims.get(&land) {
                value ^= nimber;
            } else if let Some(twin) = unclaimed.iter().position(|other| *other == land) {
                unclaimed.swap_remove(twin);
            } else {
                unclaimed.push(land);
            }
        }
        (value, unclaimed)
    }

    /// Whether the nimber of the sum is shown not to be `nimber`. No game has the nimber of one of its options.
    fn avoids(&self, (value, mut unclaimed): Sum, nimber: u64) -> bool {
        let Some(land) = unclaimed.pop() else { return value != nimber };
        unclaimed.is_empty() && self.reaches.get((land, value ^ nimber), |key| self.has_option(&key.0, key.1))
    }

    fn has_option(&self, land: &Land, value: u64) -> bool {
        let fits =
            |option: (u64, Vec<Symbol>)| self.may_be_settled(&option.1) && self.look_up(option) == (value, vec![]);
        each_option(land, self.version, |option| if fits(self.rules.apply(option)) { Break(()) } else { Continue(()) })
            .is_break()
    }

    /// In a settled sum the lands without a claim cancel in pairs, and so do their fingerprints.
    fn may_be_settled(&self, position: &[Symbol]) -> bool {
        let unclaimed = parts(position, PLUS).map(fingerprint).filter(|print| !self.fingerprints.contains(print));
        unclaimed.fold(0, |a, b| a ^ b) == 0
    }
}
