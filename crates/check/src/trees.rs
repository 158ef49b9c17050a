//! Games in their simplest form, which may have ports. Each function is one definition from `docs/proofs.md`.

use std::sync::Arc;

use foldhash::HashMap;

use crate::error::{Error, Limit};

/// The most families and sums of families together.
const MAX_FAMILIES_AND_SUMS: usize = 100_000_000;
/// The heap of a tree has this many bits. It is at most the lives of a rule.
const HEAP_BITS: u32 = 5;

/// A game: the number of a family, and then the Nim heap beside the root of that family. In misère play the heap is 0
/// or 1. A family has a higher number than those of its root's options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tree(pub u32);

impl Tree {
    /// The game with no move and no port.
    pub const END: Self = Self(0);
    /// The Nim heap of 1, which is written \*1.
    pub const STAR: Self = Self(1);

    pub fn heap(self) -> u32 {
        self.0 % (1 << HEAP_BITS)
    }

    /// The tree of its family that has no heap.
    pub fn root(self) -> Self {
        self.plus_heap(self.heap())
    }

    /// This tree beside a further Nim heap.
    pub fn plus_heap(self, heap: u32) -> Self {
        Self(self.0 ^ heap)
    }

    fn family(self) -> usize {
        (self.0 >> HEAP_BITS) as usize
    }
}

/// What is left of a game when each port is used from outside, if that port is open.
pub type Cuts = [Option<Tree>; 2];

/// All that can happen to a game.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Node {
    /// In order, and without repeats.
    options: Arc<[Tree]>,
    cuts: Cuts,
}

impl Node {
    fn has_option(&self, option: Tree) -> bool {
        self.options.binary_search(&option).is_ok()
    }
}

/// All the trees made so far.
pub struct Trees {
    misere: bool,
    /// The root of each family.
    roots: Vec<Node>,
    /// For each family, whether the mover loses its root alone in misère play: beside a heap of 0, and of 1.
    is_lost: Vec<[bool; 2]>,
    by_node: HashMap<Node, Tree>,
    /// The sums of two roots, with the lower one first.
    sums: HashMap<(Tree, Tree), Tree>,
}

impl Trees {
    /// Starts with the family of [`Tree::END`], in one of the conventions.
    pub fn new(misere: bool) -> Self {
        let mut trees = Self {
            misere,
            roots: Vec::new(),
            is_lost: Vec::new(),
            by_node: HashMap::default(),
            sums: HashMap::default(),
        };
        trees.add_family(Node::default());
        trees
    }

    /// The options of a root, in order.
    pub fn options_of_root(&self, root: Tree) -> Arc<[Tree]> {
        Arc::clone(&self.roots[root.family()].options)
    }

    /// Whether there is no room for more trees.
    pub fn is_full(&self) -> bool {
        self.roots.len() + self.sums.len() > MAX_FAMILIES_AND_SUMS
    }

    /// The simplest form of the game with these options and cuts.
    pub fn simplest(&mut self, mut options: Vec<Tree>, cuts: Cuts) -> Result<Tree, Error> {
        if self.is_full() {
            return Err(Limit::Trees.overall());
        }
        options.sort_unstable();
        options.dedup();
        if !self.misere && cuts == [None; 2] {
            // Without ports, a game of normal play is the Nim heap of the least size that is not an option.
            let mex = options.iter().zip(0..).take_while(|&(option, heap)| option.heap() == heap).count();
            return Ok(Tree::END.plus_heap(mex as u32));
        }
        let node = Node { options: options.into(), cuts };
        let known = self.by_node.get(&node).copied().or_else(|| self.find_simpler(&node));
        Ok(known.unwrap_or_else(|| self.add_family(node)))
    }

    /// The sum of two trees that share no port. It is only asked for the lands of one position, whose lives bound the
    /// recursion.
    pub fn sum(&mut self, a: Tree, b: Tree) -> Result<Tree, Error> {
        Ok(self.sum_of_roots(a.min(b).root(), a.max(b).root())?.plus_heap(a.heap() ^ b.heap()))
    }

    /// The options and the cuts of a sum are the sums after a move or a cut in either root.
    fn sum_of_roots(&mut self, low: Tree, high: Tree) -> Result<Tree, Error> {
        if low == Tree::END {
            return Ok(high);
        }
        if let Some(&sum) = self.sums.get(&(low, high)) {
            return Ok(sum);
        }
        let mut options = Vec::new();
        let mut cuts = [None; 2];
        for (changed, unchanged) in [(low, high), (high, low)] {
            let changed = self.roots[changed.family()].clone();
            for &option in changed.options.iter() {
                options.push(self.sum(option, unchanged)?);
            }
            for (port, cut) in changed.cuts.into_iter().enumerate() {
                if let Some(cut) = cut {
                    cuts[port] = Some(self.sum(cut, unchanged)?);
                }
            }
        }
        let sum = self.simplest(options, cuts)?;
        self.sums.insert((low, high), sum);
        Ok(sum)
    }

    /// A tree H that the game G simplifies to.
    ///
    /// G is no root, so it has an option that is in the family of H, or has H as an option. The highest option of G is
    /// one of these.
    fn find_simpler(&self, g: &Node) -> Option<Tree> {
        let highest = *g.options.last()?;
        let mut near = self.roots[highest.family()].options.iter().chain([&highest]);
        near.find_map(|tree| {
            let root = tree.root();
            // Where there is a cut, it tells the heap. Without one this is misère play.
            match g.cuts.iter().flatten().zip(self.roots[root.family()].cuts.iter().flatten()).next() {
                Some((ours, theirs)) => self.if_simplifies(g, root.plus_heap(ours.heap() ^ theirs.heap())),
                None => self.if_simplifies(g, root).or_else(|| self.if_simplifies(g, root.plus_heap(1))),
            }
        })
    }

    /// H, if G simplifies to it. These are the conditions of Grundy and Smith, with ports.
    fn if_simplifies(&self, g: &Node, h: Tree) -> Option<Tree> {
        let root = &self.roots[h.family()];
        let has_same_cuts = || g.cuts == root.cuts.map(|cut| cut.map(|cut| cut.plus_heap(h.heap())));
        let has_moves_in_root = || root.options.iter().all(|option| g.has_option(option.plus_heap(h.heap())));
        let has_moves_in_heap = || (0..h.heap()).all(|smaller| g.has_option(h.root().plus_heap(smaller)));
        let is_answered = |&option: &Tree| self.has_option(h, option) || self.has_option(option, h);
        let ends_alike = || !self.misere || self.is_lost_alone(g) == self.is_lost(h);
        let simplifies = has_same_cuts()
            && has_moves_in_heap()
            && has_moves_in_root()
            && g.options.iter().all(is_answered)
            && ends_alike();
        if simplifies { Some(h) } else { None }
    }

    /// The options of a tree are its root with each smaller heap, and each option of its root with the same heap.
    fn has_option(&self, tree: Tree, option: Tree) -> bool {
        if option.root() == tree.root() {
            return option.heap() < tree.heap();
        }
        self.roots[tree.family()].has_option(option.plus_heap(tree.heap()))
    }

    /// Whether the mover loses a tree alone in misère play.
    fn is_lost(&self, tree: Tree) -> bool {
        self.is_lost[tree.family()][tree.heap() as usize % 2]
    }

    /// In misère play a game is lost alone if it has a move, and no option is lost alone.
    fn is_lost_alone(&self, game: &Node) -> bool {
        !game.options.is_empty() && !game.options.iter().any(|&option| self.is_lost(option))
    }

    /// Gives the next number to the family with this root, and returns the root.
    fn add_family(&mut self, root: Node) -> Tree {
        let tree = Tree((self.roots.len() as u32) << HEAP_BITS);
        let is_lost = self.is_lost_alone(&root);
        let is_lost_with_star = !is_lost && !root.options.iter().any(|option| self.is_lost(option.plus_heap(1)));
        self.is_lost.push([is_lost, is_lost_with_star]);
        self.by_node.insert(root.clone(), tree);
        self.roots.push(root);
        tree
    }
}
