//! Misère play: claims that the mover loses a sum.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::{Arc, OnceLock};

use crate::land::{Land, PLUS, Symbol, fingerprint, half_lives, parts};
use crate::trees::{END, STAR, Tree, Trees};
use crate::work::{Memo, Workers};
use crate::{Error, Version, canonical::canonical, invalid, lines::Lines, moves::each_option, notation};

/// One part of a sum.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Part {
    Land(Land),
    Tree(Tree),
}

/// Reads and checks the claims. Returns whether they show the winner.
pub fn check(
    lines: &mut Lines,
    version: Version,
    position: &[Symbol],
    first_wins: bool,
    workers: &Workers,
) -> Result<bool, Error> {
    let (mut table, mut small, mut lost) = (Table { version, ..Table::default() }, Vec::new(), Vec::new());
    lines.each_claim(|words, line| match words {
        ["small", land] => {
            notation::read_land(land, version, line).map(|land| small.push((line, land, OnceLock::new())))
        }
        ["tree", terms @ ..] => table.name_tree(terms, line),
        ["lost", sum] => table.read_sum(sum, line).map(|sum| lost.push((line, sum))),
        _ => Err(invalid(line, "expected `small LAND`, `tree TERM …` or `lost SUM`")),
    })?;
    // A `tree` line only gives a name, so it is checked once it is read.
    workers.start(table.named.len() as u64, lines.claims);
    table.grow_trees(&small, workers)?;
    for (_, sum) in &mut lost {
        *sum = table.normal_form(sum.iter());
        table.lost.insert(sum.clone());
    }
    let lands = lost.iter().flat_map(|claim| &claim.1).filter_map(Part::land).chain(table.small.keys());
    table.fingerprints = lands.map(|land| fingerprint(land)).collect();
    workers
        .check(&lost, |(line, sum)| table.check(sum).break_value().map_or(Ok(()), |why| Err(invalid(*line, why))))?;
    let sum = table.normal_form(lands_of(position).iter());
    Ok(if first_wins { table.is_won(&sum) } else { table.lost.contains(&sum) })
}

impl Part {
    fn land(&self) -> Option<&Land> {
        if let Part::Land(land) = self { Some(land) } else { None }
    }
}

fn lands_of(position: &[Symbol]) -> Vec<Part> {
    parts(position, PLUS).map(|land| Part::Land(canonical(land))).collect()
}

/// The line and the land of a `small` claim; and once it is checked, its options, as indices of such claims.
type Small = (u64, Land, OnceLock<Vec<Vec<usize>>>);

#[derive(Default)]
struct Table {
    version: Version,
    trees: Trees,
    /// The trees `t1`, `t2` and so on.
    named: Vec<Tree>,
    small: HashMap<Land, Tree>,
    lost: HashSet<Vec<Part>>,
    /// Those of the lands in claims. A sum with any other land has no claim.
    fingerprints: HashSet<u64>,
    /// The options of a land that may be part of a sum with a claim.
    replies: Memo<Land, Arc<[Vec<Part>]>>,
}

impl Table {
    fn term(&self, term: &str, line: u64) -> Result<Tree, Error> {
        let (name, star) = term.strip_suffix('*').map_or((term, END), |name| (name, STAR));
        match name.strip_prefix('t').and_then(notation::number) {
            Some(0) => Ok(star),
            Some(index) if index <= self.named.len() as u64 => Ok(self.named[index as usize - 1] ^ star),
            _ => Err(invalid(line, format!("no earlier line names a tree {name:?}"))),
        }
    }

    fn name_tree(&mut self, terms: &[&str], line: u64) -> Result<(), Error> {
        let options = terms.iter().map(|term| self.term(term, line)).collect::<Result<_, _>>()?;
        self.trees.with_options(options).map(|tree| self.named.push(tree))
    }

    fn read_sum(&self, text: &str, line: u64) -> Result<Vec<Part>, Error> {
        let (terms, lands): (Vec<_>, Vec<_>) = text.split('+').partition(|part| part.starts_with('t'));
        let lands = if lands.is_empty() {
            Vec::new()
        } else {
            lands_of(&notation::read(&lands.join("+"), self.version, line)?)
        };
        terms.iter().map(|term| self.term(term, line).map(Part::Tree)).chain(lands.into_iter().map(Ok)).collect()
    }

    /// Checks the `small` claims, and finds the tree of each land.
    fn grow_trees(&mut self, small: &[Small], workers: &Workers) -> Result<(), Error> {
        let index: HashMap<&Land, usize> = small.iter().map(|claim| &claim.1).zip(0..).collect();
        let find = |land: &[Symbol]| index.get(&canonical(land)).copied().ok_or_else(|| notation::write(land));
        workers.check(small, |(line, land, options)| {
            let mut found = BTreeSet::new();
            let missing = each_option(land, self.version, |option| match parts(option, PLUS).map(find).collect() {
                Ok(lands) => Continue(_ = found.insert(lands)),
                Err(land) => Break(invalid(*line, format!("an option has the land {land}, which has no `small` line"))),
            });
            options.get_or_init(|| found.into_iter().collect());
            missing.break_value().map_or(Ok(()), Err)
        })?;
        // The lands in an option have fewer lives, so their trees are made first.
        let mut order: Vec<&Small> = small.iter().collect();
        order.sort_by_cached_key(|claim| half_lives(&claim.1));
        for (_, land, options) in order {
            let mut add = |sum, &index: &usize| self.trees.sum(sum, self.small[&small[index].1]);
            let sums = options.wait().iter().map(|lands| lands.iter().try_fold(END, &mut add));
            let sums = sums.collect::<Result<_, _>>()?;
            self.small.insert(land.clone(), self.trees.with_options(sums)?);
        }
        Ok(())
    }

    fn normal_form<'a>(&self, parts: impl Iterator<Item = &'a Part>) -> Vec<Part> {
        let (mut sum, mut star) = (Vec::new(), END);
        for part in parts {
            match if let Part::Tree(tree) = part { Some(tree) } else { part.land().and_then(|l| self.small.get(l)) } {
                Some(tree) => {
                    star ^= tree & STAR;
                    sum.extend((tree & !STAR != END).then_some(Part::Tree(tree & !STAR)));
                }
                None => sum.push(part.clone()),
            }
        }
        sum.extend((star == STAR).then_some(Part::Tree(STAR)));
        sum.sort_unstable();
        sum
    }

    /// The sum after a move from its part at `index` to `option`.
    fn after(&self, sum: &[Part], index: usize, option: &[Part]) -> Vec<Part> {
        self.normal_form(sum[..index].iter().chain(&sum[index + 1..]).chain(option))
    }

    /// Checks a `lost` claim, and breaks with the reason if it fails.
    fn check(&self, sum: &[Part]) -> ControlFlow<String> {
        for (index, part) in sum.iter().enumerate() {
            let visit = |option: &[Part]| match self.after(sum, index, option) {
                option if self.is_won(&option) => Continue(()),
                option => Break(format!("the option {} is not shown to be won", self.write(&option))),
            };
            match part {
                Part::Land(land) => each_option(land, self.version, |option| visit(&lands_of(option)))?,
                Part::Tree(tree) => self.trees.options(*tree).iter().try_for_each(|&to| visit(&[Part::Tree(to)]))?,
            }
        }
        if sum.is_empty() { Break("the sum has no move, so the mover wins it".to_owned()) } else { Continue(()) }
    }

    fn is_won(&self, sum: &[Part]) -> bool {
        let wins = |index, option: &[Part]| self.lost.contains(&self.after(sum, index, option));
        let replies = |land: &Land| self.replies.get(land.clone(), |land| self.find_replies(land));
        let has_winning_move = |index: usize| match &sum[index] {
            Part::Land(land) => replies(land).iter().any(|to| wins(index, to)),
            Part::Tree(tree) => self.trees.options(*tree).iter().any(|&to| wins(index, &[Part::Tree(to)])),
        };
        // A land that is in no claim must be the one to move in.
        let stranger = sum.iter().position(|part| part.land().is_some_and(|land| !self.may_be_claimed(land)));
        stranger.map_or_else(|| sum.is_empty() || (0..sum.len()).any(has_winning_move), has_winning_move)
    }

    fn find_replies(&self, land: &Land) -> Arc<[Vec<Part>]> {
        let mut replies = HashSet::new();
        let _ = each_option::<()>(land, self.version, |option| {
            if parts(option, PLUS).all(|land| self.may_be_claimed(land)) {
                replies.insert(self.normal_form(lands_of(option).iter()));
            }
            Continue(())
        });
        replies.into_iter().collect()
    }

    fn may_be_claimed(&self, land: &[Symbol]) -> bool {
        self.fingerprints.contains(&fingerprint(land))
    }

    fn write(&self, sum: &[Part]) -> String {
        let write_part = |part: &Part| match *part {
            Part::Land(ref land) => notation::write(land),
            Part::Tree(tree) => match (0..).zip([END].iter().chain(&self.named)).find(|name| name.1 ^ tree <= STAR) {
                Some((index, &named)) => format!("t{index}{}", if named == tree { "" } else { "*" }),
                None => "(a tree with no name)".to_owned(),
            },
        };
        sum.iter().map(write_part).collect::<Vec<_>>().join("+")
    }
}
