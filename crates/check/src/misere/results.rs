//! The results of the moves in one land, which are the same in whatever sum it is.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use super::small::SmallLands;
use super::sum::{KnownLands, Sum, Summand, normal_form};
use crate::canonical::canonical;
use crate::land::{Land, Position};
use crate::memo::Memo;
use crate::moves::{each_option, try_each_option};
use crate::rules::{Form, RuleBook, Search};
use crate::trees::Tree;
use crate::version::Version;
use crate::workers::Workers;

/// The most lands whose moves are remembered. An entry is large, and is mostly needed for neighbouring claims only.
const MAX_MOVE_LISTS: usize = 50_000;
/// The most lands whose scans are remembered, for each kind of search.
const MAX_SCANS: usize = 7_000_000;

/// A normal form with at most one land that is in no claim. With two such lands, no one move could lead to a claim.
#[derive(PartialEq, Eq)]
pub struct NormalForm {
    pub known: Sum,
    pub unknown: Option<Land>,
}

/// A move in a land of a claim.
pub struct Move {
    /// What it leaves of the land.
    pub option: Position,
    /// The result that the greedy form gives.
    pub greedy_result: Option<NormalForm>,
}

/// How far the moves of a land have been searched for results that a claim could have in it.
#[derive(Clone, Default)]
struct Scan {
    /// The results so far whose lands are all in claims.
    results: Vec<Sum>,
    options_seen: usize,
    is_complete: bool,
}

/// Makes moves in lands, and remembers their results.
pub struct Results<'a> {
    version: Version,
    pub rules: &'a RuleBook,
    pub lands: &'a KnownLands,
    pub small: &'a SmallLands<'a>,
    moves: Memo<u32, Arc<[Move]>>,
    greedy_scans: Memo<Land, Arc<Scan>>,
    full_scans: Memo<Land, Arc<Scan>>,
}

impl<'a> Results<'a> {
    pub fn new(
        version: Version,
        rules: &'a RuleBook,
        lands: &'a KnownLands,
        small: &'a SmallLands<'a>,
        workers: &Workers,
    ) -> Self {
        Self {
            version,
            rules,
            lands,
            small,
            moves: workers.new_memo(MAX_MOVE_LISTS),
            greedy_scans: workers.new_memo(MAX_SCANS),
            full_scans: workers.new_memo(MAX_SCANS),
        }
    }

    /// The normal form, unless it has two lands that are in no claim, or there is no room for its trees.
    pub fn normal_form(&self, form: &Form) -> Option<NormalForm> {
        let mut known = Sum::new();
        let mut unknown = None;
        for land in form.lands.iter().filter(|land| !self.small.is_small(land)) {
            let land = canonical(land);
            match self.lands.get(&land) {
                Some(summand) => known.push(summand),
                None if unknown.is_none() => unknown = Some(land),
                None => return None,
            }
        }
        Some(NormalForm { known: self.with_trees(known, form)?, unknown })
    }

    /// The normal form, if all its lands are in claims. The cheap tests come first, and the trees last.
    pub fn known_normal_form(&self, form: &Form) -> Option<Sum> {
        let large_lands = form.lands.iter().filter(|land| !self.small.is_small(land));
        if !large_lands.clone().all(|land| self.lands.may_have(land)) {
            return None;
        }
        let known = large_lands.map(|land| self.lands.get(&canonical(land))).collect::<Option<_>>()?;
        self.with_trees(known, form)
    }

    /// Completes the normal form of a form, given the sum of its lands that are not small.
    fn with_trees(&self, mut sum: Sum, form: &Form) -> Option<Sum> {
        for land in form.lands.iter().filter(|land| self.small.is_small(land)) {
            sum.push(Summand::Tree(self.small.tree(land)?));
        }
        let heap = if form.heap == 1 { Tree::STAR } else { Tree::END };
        Some(normal_form(&sum, &[Summand::Tree(heap)]))
    }

    /// The moves in a land of a claim. Moves that share a result leave equal games, so one stands for them all.
    pub fn moves(&self, index: u32) -> Arc<[Move]> {
        self.moves.get_or_compute(index, |_| {
            let mut moves: Vec<Move> = Vec::new();
            each_option(&self.lands.lands()[index as usize], self.version, |option| {
                let greedy_result = self.normal_form(&self.rules.greedy_form(option));
                if greedy_result.is_none() || moves.iter().all(|earlier| earlier.greedy_result != greedy_result) {
                    moves.push(Move { option: option.to_vec(), greedy_result });
                }
            });
            moves.into()
        })
    }

    /// Whether a move in the land has a result that passes the test, among those whose lands are all in claims.
    pub fn any_known_result(&self, land: &Land, search: Search, test: impl Fn(&[Summand]) -> bool) -> bool {
        let scans = if search == Search::Greedy { &self.greedy_scans } else { &self.full_scans };
        let mut scan = Scan::default();
        if let Some(earlier) = scans.get(land) {
            if earlier.results.iter().any(|result| test(result)) {
                return true;
            }
            if earlier.is_complete {
                return false;
            }
            scan = Scan::clone(&earlier);
        }
        let is_found = self.continue_scan(&mut scan, land, search, test);
        scan.results.shrink_to_fit();
        scans.insert(land.clone(), Arc::new(scan));
        is_found
    }

    /// Goes through the options that the scan has not seen, until one has a result that passes the test.
    fn continue_scan(&self, scan: &mut Scan, land: &Land, search: Search, test: impl Fn(&[Summand]) -> bool) -> bool {
        let mut number = 0;
        let flow = try_each_option(land, self.version, |option| {
            number += 1;
            if number <= scan.options_seen {
                return Continue(());
            }
            scan.options_seen = number;
            let old_count = scan.results.len();
            self.rules.each_form(option, search, |form| {
                if let Some(result) = self.known_normal_form(form)
                    && !scan.results.contains(&result)
                {
                    scan.results.push(result);
                }
            });
            if scan.results[old_count..].iter().any(|result| test(result)) { Break(()) } else { Continue(()) }
        });
        scan.is_complete = flow.is_continue();
        flow.is_break()
    }
}
