//! The sums of misère play.

use smallvec::SmallVec;

use crate::hash::{hash_symbols, scramble};
use crate::land::{Land, PLUS, Symbol};
use crate::trees::Tree;

/// In a key, this symbol comes before the two halves of a tree's number. No land has it.
const TREE_MARK: Symbol = Symbol::MAX;

/// A canonical land, with its hash.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct HashedLand {
    pub hash: u64,
    pub symbols: Land,
}

impl HashedLand {
    pub fn new(symbols: Land) -> Self {
        Self { hash: hash_symbols(symbols.iter().copied()), symbols }
    }
}

/// Games that are played side by side, in no order.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Sum {
    pub lands: SmallVec<[HashedLand; 1]>,
    pub trees: SmallVec<[Tree; 4]>,
}

/// One of the games in a sum.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Summand<'a> {
    Land(&'a HashedLand),
    Tree(Tree),
}

/// Summands of any sums.
pub type Summands<'a> = SmallVec<[Summand<'a>; 6]>;

impl Sum {
    /// Reads what [`key_of`] has written.
    pub fn from_key(mut key: &[Symbol]) -> Self {
        let mut sum = Self::default();
        while !key.is_empty() {
            if let [TREE_MARK, high, low, rest @ ..] = key {
                sum.trees.push(Tree(u32::from(*high) << Symbol::BITS | u32::from(*low)));
                key = rest;
            } else {
                let land: Land = key.iter().copied().take_while(|&symbol| symbol != PLUS).collect();
                key = &key[land.len() + 1..];
                sum.lands.push(HashedLand::new(land));
            }
        }
        sum
    }

    pub fn summands(&self) -> impl Iterator<Item = Summand<'_>> + Clone {
        self.lands.iter().map(Summand::Land).chain(self.trees.iter().copied().map(Summand::Tree))
    }
}

/// Some summands as one string, in their order. Different ones never give the same string.
pub fn key_of<'a>(summands: impl IntoIterator<Item = Summand<'a>>) -> Vec<Symbol> {
    let mut key = Vec::with_capacity(64);
    for summand in summands {
        match summand {
            Summand::Land(land) => {
                key.extend_from_slice(&land.symbols);
                key.push(PLUS);
            }
            Summand::Tree(Tree(number)) => {
                key.extend([TREE_MARK, (number >> Symbol::BITS) as Symbol, number as Symbol])
            }
        }
    }
    key
}

/// Replaces each tree by its root and its heap, drops the game with no move and pairs of \*1, and sorts the rest. That
/// is the normal form of a sum whose small lands have been replaced already.
pub fn normal_form<'a>(summands: impl IntoIterator<Item = Summand<'a>>) -> Summands<'a> {
    let mut sum = Summands::new();
    let mut heap = 0;
    for summand in summands {
        let Summand::Tree(tree) = summand else {
            sum.push(summand);
            continue;
        };
        heap ^= tree.heap();
        if tree.root() != Tree::END {
            sum.push(Summand::Tree(tree.root()));
        }
    }
    if heap == 1 {
        sum.push(Summand::Tree(Tree::STAR));
    }
    sum.sort_unstable();
    sum
}

/// A hash on which all sums with one normal form agree. It leaves out the heap.
pub fn hash_of<'a>(summands: impl IntoIterator<Item = Summand<'a>>) -> u64 {
    let hash = |summand: Summand| match summand {
        Summand::Land(land) => land.hash,
        Summand::Tree(tree) if tree.root() == Tree::END => 0,
        Summand::Tree(tree) => scramble(tree.root().0.into()),
    };
    summands.into_iter().map(hash).fold(0, u64::wrapping_add)
}

/// The sum without its summand at `index`.
pub fn without<'a>(sum: &[Summand<'a>], index: usize) -> Summands<'a> {
    sum[..index].iter().chain(&sum[index + 1..]).copied().collect()
}
