//! The trees of lands and of parts. Each is built when a thread first needs it.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use crate::canonical::canonical;
use crate::land::{Land, PORTS, Symbol, lands, number_links};
use crate::memo::Memo;
use crate::moves::{cut, try_each_option};
use crate::rules::RuleBook;
use crate::trees::{Tree, Trees};
use crate::version::Version;
use crate::workers::Workers;

/// What a spelling and its tree take to remember.
const SPELLING_BYTES: usize = 100;

/// All the trees of a proof, which the threads share.
pub struct Forest {
    trees: RwLock<Trees>,
    /// Nothing is forgotten here, since a tree would take all those below it to build again.
    tree_of_land: Memo<Land, Option<Tree>>,
    /// The trees of lands as moves have left them, which saves applying the rules and making the lands canonical.
    tree_of_spelling: Memo<Vec<Symbol>, Option<Tree>>,
}

impl Forest {
    pub fn new(trees: Trees, workers: &Workers) -> Self {
        Self {
            trees: RwLock::new(trees),
            tree_of_land: Memo::unbounded(),
            tree_of_spelling: workers.new_memo(SPELLING_BYTES),
        }
    }

    /// The sum of the trees of the lands in a position, or `None` if there is no room for more trees.
    ///
    /// The rules save time and do not change the tree, so they may be any that have been proved.
    pub fn tree_of_position(&self, position: &[Symbol], rules: &RuleBook) -> Option<Tree> {
        lands(position).try_fold(Tree::END, |sum, land| self.sum(sum, self.tree(land, rules)?))
    }

    /// The tree of one land, or `None` if there is no room for more trees.
    pub fn tree(&self, land: &[Symbol], rules: &RuleBook) -> Option<Tree> {
        let mut spelling = land.to_vec();
        number_links(&mut spelling);
        self.tree_of_spelling.get_or_compute(spelling, |land| {
            let form = rules.greedy_form(land);
            form.lands.iter().try_fold(Tree::END.plus_heap(form.heap as u32), |sum, land| {
                self.sum(sum, self.tree_of_land.get_or_compute(canonical(land), |land| self.build(land, rules))?)
            })
        })
    }

    /// The options of a root.
    pub fn options_of_root(&self, root: Tree) -> Arc<[Tree]> {
        self.read().options_of_root(root)
    }

    /// Whether there is no room for more trees.
    pub fn is_full(&self) -> bool {
        self.read().is_full()
    }

    fn sum(&self, a: Tree, b: Tree) -> Option<Tree> {
        // Most sums need no lock.
        if a.min(b).root() == Tree::END {
            return Some(a.max(b).plus_heap(a.min(b).heap()));
        }
        self.write().sum(a, b).ok()
    }

    /// The tree of a land has the trees of its options and of its cuts. The recursion ends, since a move or a cut takes
    /// a life and no rule adds one.
    fn build(&self, land: &Land, rules: &RuleBook) -> Option<Tree> {
        let mut options = Vec::new();
        let flow = try_each_option(land, Version::LATEST, |option| {
            match self.tree_of_position(option, rules) {
                Some(tree) => options.push(tree),
                None => return Break(()),
            }
            Continue(())
        });
        flow.continue_value()?;
        let mut cuts = [None; 2];
        for (index, port) in PORTS.into_iter().enumerate() {
            if land.contains(&port) {
                cuts[index] = Some(self.tree_of_position(&cut(land, port), rules)?);
            }
        }
        self.write().simplest(options, cuts).ok()
    }

    fn read(&self) -> RwLockReadGuard<'_, Trees> {
        self.trees.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn write(&self) -> RwLockWriteGuard<'_, Trees> {
        self.trees.write().unwrap_or_else(PoisonError::into_inner)
    }
}
