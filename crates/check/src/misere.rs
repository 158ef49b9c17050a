//! Misère play: claims that the mover loses a sum.

use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::{Arc, OnceLock};

use crate::canonical::canonical;
use crate::land::{Land, PLUS, Symbol, fingerprint, half_lives, parts};
use crate::lines::Lines;
use crate::moves::each_option;
use crate::sums::{Claims, Part, normal_form};
use crate::trees::{END, Tree};
use crate::work::{Memo, Workers};
use crate::{Error, Goal, invalid, notation};

/// Reads and checks the claims, and then the winner. Returns the number of claims.
pub fn check(lines: &mut Lines, goal: &Goal, workers: &Workers) -> Result<u64, Error> {
    let mut claims = Claims::default();
    let count = lines.each_claim(|line| claims.read(line))?;
    // A `tree` line only gives a name, so it is checked once it is read.
    workers.progress.start(count - (claims.small.len() + claims.lost.len()) as u64, count);
    let stand_ins = replace_small_lands(&mut claims, workers)?;

    let replaced = |part: &Part| if let Part::Land(land) = *part { stand_ins[land as usize] } else { *part };
    let lost: Vec<_> = claims.lost.iter().map(|(line, sum)| (*line, normal_form(sum.iter().map(replaced)))).collect();
    let table = Table {
        claims: &claims,
        stand_ins: &stand_ins,
        lost: lost.iter().map(|(_, sum)| &sum[..]).collect(),
        fingerprints: claims.lands.iter().map(|land| fingerprint(land)).collect(),
        options: claims.lands.iter().map(|_| OnceLock::new()).collect(),
        known_options: claims.lands.iter().map(|_| OnceLock::new()).collect(),
        known_options_of_strangers: Memo::default(),
    };
    workers.check(&lost, |(line, sum)| table.check(sum).map_err(|reason| invalid(*line, reason)))?;

    let Sum { known, strangers } = table.look_up(&goal.lands);
    match goal.first_wins {
        true if !table.is_won(&known, &strangers) => Err(invalid(goal.line, "the position is not shown to be won")),
        false if !(strangers.is_empty() && table.lost.contains(&known[..])) => {
            Err(invalid(goal.line, "the position has no `lost` claim"))
        }
        _ => Ok(count),
    }
}

/// Checks the `small` lines. Returns what stands for each land of the file in a normal form: its tree, or itself.
fn replace_small_lands(claims: &mut Claims, workers: &Workers) -> Result<Vec<Part>, Error> {
    let small: HashSet<u32> = claims.small.iter().map(|claim| claim.1).collect();
    let mut options: Vec<_> = claims.small.iter().map(|&(line, land)| (line, land, OnceLock::new())).collect();
    workers.check(&options, |(line, land, options)| match small_options(claims, &small, *land) {
        Continue(found) => Ok(_ = options.set(found)),
        Break(land) => Err(invalid(*line, format!("an option has the land {land}, which has no `small` line"))),
    })?;

    // The lands in an option have fewer lives, so their trees are made first.
    options.sort_by_cached_key(|claim| half_lives(&claims.lands[claim.1 as usize]));
    let mut trees: Vec<Tree> = vec![END; claims.lands.len()];
    for (_, land, options) in options {
        let sum = |lands: &Vec<u32>| lands.iter().try_fold(END, |sum, &l| claims.trees.sum(sum, trees[l as usize]));
        let options = options.get().into_iter().flatten().map(sum).collect::<Result<_, _>>()?;
        trees[land as usize] = claims.trees.with_options(options)?;
    }
    Ok((0..)
        .zip(trees)
        .map(|(land, tree)| if small.contains(&land) { Part::Tree(tree) } else { Part::Land(land) })
        .collect())
}

/// The lands in each option of a land. Breaks with one that is not small.
fn small_options(claims: &Claims, small: &HashSet<u32>, land: u32) -> ControlFlow<String, Vec<Vec<u32>>> {
    let mut options = Vec::new();
    each_option(&claims.lands[land as usize], |option| {
        let mut lands = Vec::new();
        for land in parts(option, PLUS) {
            match claims.numbers.get(&canonical(land)).filter(|number| small.contains(number)) {
                Some(&number) => lands.push(number),
                None => return Break(notation::write(land)),
            }
        }
        options.push(lands);
        Continue(())
    })?;
    options.sort_unstable();
    options.dedup();
    Continue(options)
}

/// A sum in normal form. Strangers are lands that the file never mentions, so no sum with one has a claim.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Sum {
    known: Vec<Part>,
    strangers: Vec<Land>,
}

/// The options of a land that have no strangers.
type KnownOptions = Arc<[Vec<Part>]>;

struct Table<'a> {
    claims: &'a Claims,
    stand_ins: &'a [Part],
    lost: HashSet<&'a [Part]>,
    fingerprints: HashSet<u64>,
    /// These three only save making the same moves again.
    options: Vec<OnceLock<Vec<Sum>>>,
    known_options: Vec<OnceLock<KnownOptions>>,
    known_options_of_strangers: Memo<Land, KnownOptions>,
}

impl Table<'_> {
    fn check(&self, sum: &[Part]) -> Result<(), String> {
        if sum.is_empty() {
            return Err("the sum has no move, so the mover wins it".to_owned());
        }
        for (index, &part) in sum.iter().enumerate() {
            let failure = self.each_option(part, |known, strangers| {
                let option = normal_form(replace(sum, index, known));
                if self.is_won(&option, strangers) {
                    Continue(())
                } else {
                    Break(self.claims.write(&option, strangers))
                }
            });
            if let Break(option) = failure {
                return Err(format!("the option {option} is not shown to be won"));
            }
        }
        Ok(())
    }

    /// Visits the options of a part. Those of a land are kept, but only once all have passed: a false claim about a
    /// land with very many options then costs no memory.
    fn each_option(&self, part: Part, visit: impl Fn(&[Part], &[Land]) -> ControlFlow<String>) -> ControlFlow<String> {
        let land = match part {
            Part::Tree(tree) => {
                return self.claims.trees.options(tree).iter().try_for_each(|&tree| visit(&[Part::Tree(tree)], &[]));
            }
            Part::Land(land) => land as usize,
        };
        if let Some(options) = self.options[land].get() {
            return options.iter().try_for_each(|option| visit(&option.known, &option.strangers));
        }
        let (mut seen, mut options) = (HashSet::new(), Vec::new());
        each_option(&self.claims.lands[land], |option| {
            let option = self.look_up(option);
            if seen.insert(option.clone()) {
                visit(&option.known, &option.strangers)?;
                options.push(option);
            }
            Continue(())
        })?;
        let _ = self.options[land].set(options);
        Continue(())
    }

    /// Whether the sum is empty or has an option with a `lost` claim. A move must leave no stranger, and changes only
    /// one part.
    fn is_won(&self, known: &[Part], strangers: &[Land]) -> bool {
        let wins = |index, option: &[Part]| self.lost.contains(&normal_form(replace(known, index, option))[..]);
        let has_winning_move = |(index, part): (usize, &Part)| match *part {
            Part::Tree(tree) => self.claims.trees.options(tree).iter().any(|&tree| wins(index, &[Part::Tree(tree)])),
            Part::Land(land) => {
                let find = || self.find_known_options(&self.claims.lands[land as usize]);
                self.known_options[land as usize].get_or_init(find).iter().any(|option| wins(index, option))
            }
        };
        match strangers {
            [] => known.is_empty() || known.iter().enumerate().any(has_winning_move),
            [stranger] => {
                let options =
                    self.known_options_of_strangers.get(stranger.clone(), |land| self.find_known_options(land));
                options.iter().any(|option| wins(known.len(), option))
            }
            _ => false,
        }
    }

    fn find_known_options(&self, land: &[Symbol]) -> KnownOptions {
        let mut options = HashSet::new();
        let _ = each_option::<()>(land, |option| {
            if parts(option, PLUS).all(|land| self.fingerprints.contains(&fingerprint(land))) {
                let Sum { known, strangers } = self.look_up(option);
                options.extend(strangers.is_empty().then_some(known));
            }
            Continue(())
        });
        options.into_iter().collect()
    }

    fn look_up(&self, position: &[Symbol]) -> Sum {
        let (mut known, mut strangers) = (Vec::new(), Vec::new());
        for land in parts(position, PLUS).map(canonical) {
            match self.claims.numbers.get(&land) {
                Some(&number) => known.push(self.stand_ins[number as usize]),
                None => strangers.push(land),
            }
        }
        Sum { known: normal_form(known.into_iter()), strangers }
    }
}

/// The sum without its part at `index`, if it has one, and with `option`.
fn replace<'a>(sum: &'a [Part], index: usize, option: &'a [Part]) -> impl Iterator<Item = Part> {
    sum[..index].iter().chain(sum.iter().skip(index + 1)).chain(option).copied()
}
