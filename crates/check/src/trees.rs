//! Misère games in their simplest form.

use std::{collections::HashMap, sync::Arc};

use crate::Error;

/// A game. An even number is the even tree of a pair, and the next number is that tree plus \*1. As \*1 + \*1 is
/// the game with no move, `tree ^ STAR` adds \*1 to either. Every tree has a higher number than its options.
pub type Tree = u32;
/// The game with no move, and the Nim heap of 1.
pub const END: Tree = 0;
pub const STAR: Tree = 1;

/// All the trees made so far.
pub struct Trees {
    /// For each tree its options, sorted, and whether the mover loses it.
    options: Vec<Arc<[Tree]>>,
    lost: Vec<bool>,
    by_options: HashMap<Arc<[Tree]>, Tree>,
    sums: HashMap<(Tree, Tree), Tree>,
}

impl Default for Trees {
    fn default() -> Self {
        let mut trees = Self { options: vec![], lost: vec![], by_options: HashMap::new(), sums: HashMap::new() };
        trees.add_pair(Vec::new());
        trees
    }
}

impl Trees {
    pub fn options(&self, tree: Tree) -> &[Tree] {
        &self.options[tree as usize]
    }

    /// The simplest form of the game with these options.
    pub fn with_options(&mut self, mut options: Vec<Tree>) -> Result<Tree, Error> {
        if self.options.len() / 2 + self.sums.len() > 4_000_000 {
            return Err(Error::Refused("checking needs more than 4 million trees and sums of trees".to_owned()));
        }
        options.sort_unstable();
        options.dedup();
        let known = self.by_options.get(&options[..]).copied().or_else(|| self.simpler(&options));
        Ok(known.unwrap_or_else(|| self.add_pair(options)))
    }

    /// The sum of two trees. It is only asked for the lands of one position, whose lives bound the recursion.
    pub fn sum(&mut self, a: Tree, b: Tree) -> Result<Tree, Error> {
        let star = (a ^ b) & STAR;
        let (a, b) = (a.min(b) & !STAR, a.max(b) & !STAR);
        if let Some(sum) = if a == END { Some(&b) } else { self.sums.get(&(a, b)) } {
            return Ok(sum ^ star);
        }
        let mut options = Vec::new();
        for (moved, other) in [(a, b), (b, a)] {
            for &option in self.options[moved as usize].clone().iter() {
                options.push(self.sum(option, other)?);
            }
        }
        let sum = self.with_options(options)?;
        self.sums.insert((a, b), sum);
        Ok(sum ^ star)
    }

    /// A simpler game H that equals the game G with these options. Each further option of G has H as an option, so it
    /// is higher than all options of H. The highest option of G is therefore a further one, and H is among its options.
    fn simpler(&self, g: &[Tree]) -> Option<Tree> {
        let has = |options: &[Tree], tree: Tree| options.binary_search(&tree).is_ok();
        self.options(*g.last()?).iter().copied().find(|&h| {
            self.options(h).iter().all(|&option| has(g, option))
                && g.iter().all(|&option| has(self.options(h), option) || has(self.options(option), h))
                && (h != END || self.any_lost(g))
        })
    }

    fn any_lost(&self, trees: &[Tree]) -> bool {
        trees.iter().any(|&tree| self.lost[tree as usize])
    }

    fn add_pair(&mut self, options: Vec<Tree>) -> Tree {
        let even = self.options.len() as Tree;
        let mut odd_options: Vec<Tree> = options.iter().map(|option| option ^ STAR).chain([even]).collect();
        odd_options.sort_unstable();
        for (tree, options) in [(even, Arc::<[Tree]>::from(options)), (even ^ STAR, odd_options.into())] {
            self.lost.push(!options.is_empty() && !self.any_lost(&options));
            self.by_options.insert(options.clone(), tree);
            self.options.push(options);
        }
        even
    }
}
