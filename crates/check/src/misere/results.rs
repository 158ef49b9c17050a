//! The results of the moves in one land, which are the same in whatever sum it is.

use std::sync::Arc;

use super::lost::LostSums;
use super::small::SmallLands;
use super::sum::Sum;
use crate::history::any_option;
use crate::land::{Land, Position};
use crate::memo::Memo;
use crate::moves::each_option;
use crate::rules::{Form, Search};
use crate::trees::Tree;
use crate::version::Version;
use crate::workers::Workers;

/// What the moves of one land take to remember. They are mostly needed for neighbouring claims only.
const MOVES_BYTES: usize = 16 << 10;
/// What the scan of one land takes to remember. Full scans are rare, so this counts on their share.
const SCAN_BYTES: usize = 300;

/// A move in a land of a claim.
pub struct Move {
    /// What it leaves of the land.
    pub option: Position,
    /// The result that the greedy form gives.
    pub greedy_result: Option<Sum>,
}

/// The results of some moves in a land that a claim could have in it.
#[derive(Default)]
struct Scan {
    results: Vec<Sum>,
    /// Whether these are the results of all moves.
    is_complete: bool,
}

/// Makes moves in lands, and remembers their results.
pub struct Results<'a> {
    version: Version,
    pub lost: &'a LostSums,
    pub small: &'a SmallLands<'a>,
    moves: Memo<Land, Arc<[Move]>>,
    greedy_scans: Memo<Land, Arc<Scan>>,
    full_scans: Memo<Land, Arc<Scan>>,
}

impl<'a> Results<'a> {
    pub fn new(version: Version, lost: &'a LostSums, small: &'a SmallLands<'a>, workers: &Workers) -> Self {
        Self {
            version,
            lost,
            small,
            moves: workers.new_memo(MOVES_BYTES),
            greedy_scans: workers.new_memo(SCAN_BYTES),
            full_scans: workers.new_memo(SCAN_BYTES),
        }
    }

    /// A form with its small lands and its heap as trees, unless there is no room for them.
    pub fn result(&self, form: &Form) -> Option<Sum> {
        let mut sum = self.small.replace_in(form.lands.iter().map(Vec::as_slice))?;
        if form.heap == 1 {
            sum.trees.push(Tree::STAR);
        }
        Some(sum)
    }

    /// The result that a form gives, if a claim could have it in it. The cheap tests come first.
    fn result_if_claimable(&self, form: &Form) -> Option<Sum> {
        if !form.lands.iter().all(|land| self.small.may_be_small(land) || self.lost.may_have_spelling(land)) {
            return None;
        }
        self.result(form).filter(|sum| sum.lands.iter().all(|land| self.lost.may_have_land(land)))
    }

    /// The moves in a land of a claim. Moves that share a result leave equal games, so one stands for them all.
    pub fn moves(&self, land: &Land) -> Arc<[Move]> {
        self.moves.get_or_compute(land.clone(), |land| {
            let mut moves: Vec<Move> = Vec::new();
            each_option(land, self.version, |option| {
                let greedy_result = self.result(&self.small.rules.greedy_form(option));
                if greedy_result.is_none() || moves.iter().all(|earlier| earlier.greedy_result != greedy_result) {
                    moves.push(Move { option: option.to_vec(), greedy_result });
                }
            });
            moves.into()
        })
    }

    /// Whether a move in the land has a result that passes the test, among those that a claim could have in it.
    pub fn any_result(&self, land: &Land, search: Search, test: impl Fn(&Sum) -> bool) -> bool {
        let scans = if search == Search::Greedy { &self.greedy_scans } else { &self.full_scans };
        let earlier = scans.get(land);
        if let Some(earlier) = &earlier {
            let is_found = earlier.results.iter().any(&test);
            if is_found || earlier.is_complete {
                return is_found;
            }
        }
        // The first scan of a land stops at a result that passes. Most lands need no second, which takes all moves.
        let mut results = Vec::new();
        let has_stopped = any_option(land, self.version, |option| {
            let old_count = results.len();
            self.small.rules.each_form(option, search, |form| {
                results.extend(self.result_if_claimable(form).filter(|result| !results.contains(result)));
            });
            earlier.is_none() && results[old_count..].iter().any(&test)
        });
        let is_found = has_stopped || results.iter().any(&test);
        results.shrink_to_fit();
        scans.insert(land.clone(), Arc::new(Scan { results, is_complete: !has_stopped }));
        is_found
    }
}
