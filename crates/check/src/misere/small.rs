//! The trees of the lands that `small-lives` makes small. Each is built when a thread first needs it.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use crate::canonical::canonical;
use crate::error::{Error, Fault, Limit};
use crate::land::{Land, Symbol, half_lives, lands, number_links, spot_count};
use crate::memo::Memo;
use crate::moves::try_each_option;
use crate::notation;
use crate::rules::RuleBook;
use crate::trees::{Tree, Trees};
use crate::version::Version;
use crate::workers::Workers;

/// The largest number in a `small-lives` line.
const MAX_SMALL_LIVES: u64 = 16;
/// The most spellings of lands whose trees are remembered.
const MAX_SPELLINGS: usize = 3_500_000;

/// Reads the word after `small-lives`.
pub fn read_small_lives(word: &str, line: u64) -> Result<u16, Error> {
    match notation::read_number(word) {
        Some(lives @ ..=MAX_SMALL_LIVES) => Ok(lives as u16),
        Some(_) => Err(Limit::SmallLives.at(line)),
        None => Err(Fault::ExpectedMisereClaim.at(line)),
    }
}

/// All the trees of a proof, which the threads share.
pub struct SmallLands<'a> {
    small_lives: u16,
    rules: &'a RuleBook,
    trees: RwLock<Trees>,
    /// Nothing is forgotten here, since a tree would take all those below it to build again.
    tree_of_land: Memo<Land, Option<Tree>>,
    /// The trees of lands as moves have left them, which saves applying the rules and making the lands canonical.
    tree_of_spelling: Memo<Vec<Symbol>, Option<Tree>>,
}

impl<'a> SmallLands<'a> {
    /// With `small_lives` at 0, no land is small.
    pub fn new(small_lives: u16, rules: &'a RuleBook, trees: Trees, workers: &Workers) -> Self {
        Self {
            small_lives,
            rules,
            trees: RwLock::new(trees),
            tree_of_land: Memo::unbounded(),
            tree_of_spelling: workers.new_memo(MAX_SPELLINGS),
        }
    }

    /// A land is small if its lives, less half its isolated spots, are within the bound. Half a spot counts as one.
    pub fn is_small(&self, land: &[Symbol]) -> bool {
        half_lives(land) / 2 - spot_count(land).div_ceil(2) <= self.small_lives
    }

    /// The tree of a small land, or `None` if there is no room for more trees.
    pub fn tree(&self, land: &[Symbol]) -> Option<Tree> {
        let mut spelling = land.to_vec();
        number_links(&mut spelling);
        self.tree_of_spelling.get_or_compute(spelling, |land| {
            let form = self.rules.greedy_form(land);
            let heap = if form.heap == 1 { Tree::STAR } else { Tree::END };
            form.lands.iter().try_fold(heap, |sum, land| {
                self.sum(sum, self.tree_of_land.get_or_compute(canonical(land), |land| self.build(land))?)
            })
        })
    }

    /// The options of a tree.
    pub fn options(&self, tree: Tree) -> Arc<[Tree]> {
        self.read().shared_options(tree)
    }

    /// Whether there is no room for more trees.
    pub fn is_full(&self) -> bool {
        self.read().is_full()
    }

    fn sum(&self, a: Tree, b: Tree) -> Option<Tree> {
        // Most sums need no lock.
        match a.min(b) {
            Tree::END => Some(a.max(b)),
            Tree::STAR => Some(a.max(b).plus_star()),
            _ => self.write().sum(a, b).ok(),
        }
    }

    /// The tree of a land has as options the sums of the trees of the lands in each of its options. The recursion ends,
    /// since a move takes a life and no rule adds one.
    fn build(&self, land: &Land) -> Option<Tree> {
        let mut options = Vec::new();
        let flow = try_each_option(land, Version::Three, |option| {
            match lands(option).try_fold(Tree::END, |sum, land| self.sum(sum, self.tree(land)?)) {
                Some(tree) => options.push(tree),
                None => return Break(()),
            }
            Continue(())
        });
        flow.continue_value()?;
        self.write().with_options(options).ok()
    }

    fn read(&self) -> RwLockReadGuard<'_, Trees> {
        self.trees.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self) -> RwLockWriteGuard<'_, Trees> {
        self.trees.write().unwrap_or_else(PoisonError::into_inner)
    }
}
