//! The sums of misère play, and the lands that claims have in them.

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use crate::hash::fingerprint;
use crate::land::{Land, Symbol};
use crate::trees::Tree;

/// One of the games in a sum.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Summand {
    /// A land, by its index in [`KnownLands`].
    Land(u32),
    Tree(Tree),
}

/// Games that are played side by side.
pub type Sum = SmallVec<[Summand; 4]>;

/// Replaces each odd tree by its even one plus \*1, drops the game with no move and pairs of \*1, and sorts the rest.
/// That is the normal form of the two sums together, if their small lands have been replaced already.
pub fn normal_form(first: &[Summand], second: &[Summand]) -> Sum {
    let mut sum = Sum::new();
    let mut has_star = false;
    for &summand in first.iter().chain(second) {
        let Summand::Tree(tree) = summand else {
            sum.push(summand);
            continue;
        };
        has_star ^= tree.is_odd();
        if tree.even() != Tree::END {
            sum.push(Summand::Tree(tree.even()));
        }
    }
    if has_star {
        sum.push(Summand::Tree(Tree::STAR));
    }
    sum.sort_unstable();
    sum
}

/// The sum without its summand at `index`.
pub fn without(sum: &[Summand], index: usize) -> Sum {
    sum[..index].iter().chain(&sum[index + 1..]).copied().collect()
}

/// The lands that the lines of a proof have. A sum with any other land that is not small has no claim.
#[derive(Default)]
pub struct KnownLands {
    lands: Vec<Land>,
    /// For each land, its index, or its tree if it is small.
    summands: HashMap<Land, Summand>,
    fingerprints: HashSet<u64>,
}

impl KnownLands {
    /// Adds a canonical land unless it is there, and returns what stands for it.
    pub fn add(&mut self, land: Land) -> Summand {
        *self.summands.entry(land).or_insert_with_key(|land| {
            self.fingerprints.insert(fingerprint(land));
            self.lands.push(land.clone());
            // The limit on the text keeps the number of lands far below 2^32.
            Summand::Land(self.lands.len() as u32 - 1)
        })
    }

    /// Lets a tree stand for a canonical land from now on.
    pub fn set_tree(&mut self, land: Land, tree: Tree) {
        self.fingerprints.insert(fingerprint(&land));
        self.summands.insert(land, Summand::Tree(tree));
    }

    /// The lands that have an index, in order.
    pub fn lands(&self) -> &[Land] {
        &self.lands
    }

    /// What stands for a canonical land.
    pub fn get(&self, land: &Land) -> Option<Summand> {
        self.summands.get(land).copied()
    }

    /// A quick test that every spelling of these lands passes.
    pub fn may_have(&self, land: &[Symbol]) -> bool {
        self.fingerprints.contains(&fingerprint(land))
    }
}
