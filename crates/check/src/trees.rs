//! Misère games in their simplest form.

use std::sync::Arc;

use foldhash::HashMap;

use crate::error::{Error, Limit};

/// The most pairs of trees and sums of trees together.
const MAX_TREES_AND_SUMS: usize = 100_000_000;

/// A game, by its number. An even number is the even tree of a pair, and the next number is that tree plus \*1. Every
/// tree has a higher number than its options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tree(u32);

impl Tree {
    /// The game with no move.
    pub const END: Self = Self(0);
    /// The Nim heap of 1, which is written \*1.
    pub const STAR: Self = Self(1);

    /// Whether this is the odd tree of its pair.
    pub fn is_odd(self) -> bool {
        self.0 % 2 == 1
    }

    /// The even tree of its pair.
    pub fn even(self) -> Self {
        Self(self.0 & !1)
    }

    /// This tree plus \*1. That is the other tree of its pair, as \*1 + \*1 is the game with no move.
    pub fn plus_star(self) -> Self {
        Self(self.0 ^ 1)
    }

    fn index(self) -> usize {
        self.0 as usize
    }
}

/// All the trees made so far.
pub struct Trees {
    /// For each tree, its options in order.
    options: Vec<Arc<[Tree]>>,
    /// For each tree, whether the mover loses it.
    is_lost: Vec<bool>,
    by_options: HashMap<Arc<[Tree]>, Tree>,
    /// The sums of two even trees, with the lower one first.
    sums: HashMap<(Tree, Tree), Tree>,
}

impl Trees {
    /// Starts with [`Tree::END`] and [`Tree::STAR`].
    pub fn new() -> Self {
        let mut trees =
            Self { options: Vec::new(), is_lost: Vec::new(), by_options: HashMap::default(), sums: HashMap::default() };
        trees.add_pair(Vec::new());
        trees
    }

    /// The options of a tree, in order.
    pub fn options(&self, tree: Tree) -> &[Tree] {
        &self.options[tree.index()]
    }

    /// The options of a tree, in a form that outlives a lock.
    pub fn shared_options(&self, tree: Tree) -> Arc<[Tree]> {
        Arc::clone(&self.options[tree.index()])
    }

    /// Whether there is no room for more trees.
    pub fn is_full(&self) -> bool {
        let pair_count = self.options.len() / 2;
        pair_count + self.sums.len() > MAX_TREES_AND_SUMS
    }

    /// The simplest form of the game with these options.
    pub fn with_options(&mut self, mut options: Vec<Tree>) -> Result<Tree, Error> {
        if self.is_full() {
            return Err(Limit::Trees.overall());
        }
        options.sort_unstable();
        options.dedup();
        if let Some(&known) = self.by_options.get(&options[..]) {
            return Ok(known);
        }
        if let Some(simpler) = self.find_simpler(&options) {
            return Ok(simpler);
        }
        Ok(self.add_pair(options))
    }

    /// The sum of two trees. It is only asked for the lands of one position, whose lives bound the recursion.
    pub fn sum(&mut self, a: Tree, b: Tree) -> Result<Tree, Error> {
        let even_sum = self.sum_of_even(a.min(b).even(), a.max(b).even())?;
        if a.is_odd() == b.is_odd() { Ok(even_sum) } else { Ok(even_sum.plus_star()) }
    }

    /// The sum of two even trees. Its options are the sums after a move in either.
    fn sum_of_even(&mut self, low: Tree, high: Tree) -> Result<Tree, Error> {
        if low == Tree::END {
            return Ok(high);
        }
        if let Some(&sum) = self.sums.get(&(low, high)) {
            return Ok(sum);
        }
        let mut options = Vec::new();
        for (moved, unmoved) in [(low, high), (high, low)] {
            let moves = self.shared_options(moved);
            for &option in moves.iter() {
                options.push(self.sum(option, unmoved)?);
            }
        }
        let sum = self.with_options(options)?;
        self.sums.insert((low, high), sum);
        Ok(sum)
    }

    /// A simpler game H that equals the game G with these options, which are in order.
    ///
    /// Each further option of G has H as an option, so it is higher than all options of H. The highest option of G is
    /// therefore a further one, and H is among its options.
    fn find_simpler(&self, g_options: &[Tree]) -> Option<Tree> {
        let highest_option = *g_options.last()?;
        self.options(highest_option).iter().copied().find(|&h| self.simplifies_to(g_options, h))
    }

    /// The conditions of Grundy and Smith, under which the game G with these options equals H.
    fn simplifies_to(&self, g_options: &[Tree], h: Tree) -> bool {
        // G has every option of H.
        if !self.options(h).iter().all(|option| g_options.binary_search(option).is_ok()) {
            return false;
        }
        // Each further option of G has H as an option.
        if !g_options.iter().all(|&option| self.has_option(h, option) || self.has_option(option, h)) {
            return false;
        }
        // Where H has no move, some option of G is lost.
        h != Tree::END || self.is_any_lost(g_options)
    }

    fn has_option(&self, tree: Tree, option: Tree) -> bool {
        self.options(tree).binary_search(&option).is_ok()
    }

    fn is_any_lost(&self, trees: &[Tree]) -> bool {
        trees.iter().any(|tree| self.is_lost[tree.index()])
    }

    /// Adds a game G and the game G + \*1, and returns G. The options of G + \*1 are G, and each option of G plus \*1.
    fn add_pair(&mut self, even_options: Vec<Tree>) -> Tree {
        let mut odd_options: Vec<Tree> = even_options.iter().map(|option| option.plus_star()).collect();
        let even = self.add(even_options);
        odd_options.push(even);
        odd_options.sort_unstable();
        self.add(odd_options);
        even
    }

    /// Gives the next number to the game with these options. It is lost if it has a move, and no option is lost.
    fn add(&mut self, options: Vec<Tree>) -> Tree {
        let tree = Tree(self.options.len() as u32);
        let options: Arc<[Tree]> = options.into();
        self.is_lost.push(!options.is_empty() && !self.is_any_lost(&options));
        self.by_options.insert(Arc::clone(&options), tree);
        self.options.push(options);
        tree
    }
}
