//! Reduced canonical trees: the simplest games that can stand in for small components in any misère sum.
//!
//! The reduction is that of Grundy and Smith (1956); see also Conway, On Numbers and Games, chapter 12, and for its
//! use in Sprouts, Lemoine and Viennot, arXiv 0908.4407.

use std::collections::HashMap;
use std::ops::ControlFlow::{Break, Continue};

use sprague_core::{Component, Game};
use xxhash_rust::xxh3::Xxh3DefaultBuilder as Hasher;

/// Names a tree. Trees come in pairs: `t ^ 1` is `t` plus a Nim heap of 1, and two such heaps add up to nothing.
pub(super) type Tree = u32;

/// The game with no move.
pub(super) const END: Tree = 0;

/// What an entry of a map costs beside its content, when the map has just doubled.
const ENTRY_BYTES: usize = 96;

struct Node {
    /// In order, and without repeats.
    options: Box<[Tree]>,
    /// How long its longest game is.
    height: u32,
    is_lost: bool,
}

pub(super) struct Forest {
    nodes: Vec<Node>,
    by_options: HashMap<Box<[Tree]>, Tree, Hasher>,
    sums: HashMap<u64, Tree, Hasher>,
    by_key: HashMap<Box<[u8]>, Tree, Hasher>,
    /// How many more bytes it may take.
    room: usize,
}

impl Forest {
    pub fn new(room: usize) -> Self {
        let mut forest = Self {
            nodes: Vec::new(),
            by_options: HashMap::default(),
            sums: HashMap::default(),
            by_key: HashMap::default(),
            room,
        };
        forest.plant(Vec::new());
        forest
    }

    pub fn options(&self, tree: Tree) -> &[Tree] {
        &self.nodes[tree as usize].options
    }

    /// The name that the next new tree will get.
    pub fn next(&self) -> Tree {
        self.nodes.len() as Tree
    }

    pub fn height(&self, tree: Tree) -> u32 {
        self.nodes[tree as usize].height
    }

    pub fn find(&self, key: &[u8]) -> Option<Tree> {
        self.by_key.get(key).copied()
    }

    /// The keys of the components that have been replaced.
    pub fn keys(&self) -> impl Iterator<Item = &[u8]> {
        self.by_key.keys().map(|key| &**key)
    }

    pub fn is_full(&self) -> bool {
        self.room == 0
    }

    /// The tree of a component, from all that can arise from it. `None` once the forest is full.
    ///
    /// `spare` holds scratch space for the levels below.
    pub fn grow<G: Game>(&mut self, game: &G, component: &G::Component, spare: &mut Vec<G::Scratch>) -> Option<Tree> {
        if let Some(tree) = self.find(component.key()) {
            return Some(tree);
        }
        let (mut scratch, mut options) = (spare.pop().unwrap_or_default(), Some(Vec::new()));
        let _ = game.options(component, &mut scratch, |parts| {
            let sum = parts
                .iter()
                .try_fold(END, |sum, part| self.grow(game, part, spare).and_then(|tree| self.add(sum, tree)));
            match sum.zip(options.as_mut()) {
                Some((sum, options)) => options.push(sum),
                None => options = None,
            }
            if options.is_some() && !self.is_full() { Continue(()) } else { Break(()) }
        });
        spare.push(scratch);
        let tree = self.reduce(options.filter(|_| !self.is_full())?);
        self.spend(component.key().len());
        self.by_key.insert(component.key().into(), tree);
        Some(tree)
    }

    /// The tree of a sum. `None` if the forest fills up first.
    pub fn add(&mut self, a: Tree, b: Tree) -> Option<Tree> {
        let (odd, low, high) = ((a ^ b) & 1, a.min(b) & !1, a.max(b) & !1);
        let pair = u64::from(low) << 32 | u64::from(high);
        if low == END {
            return Some(high | odd);
        }
        if let Some(&sum) = self.sums.get(&pair) {
            return Some(sum ^ odd);
        }
        let mut options = Vec::new();
        for (moved, other) in [(low, high), (high, low)] {
            for at in 0..self.options(moved).len() {
                options.push(self.add(self.options(moved)[at], other).filter(|_| !self.is_full())?);
            }
        }
        let sum = self.reduce(options);
        self.spend(0);
        self.sums.insert(pair, sum);
        Some(sum ^ odd)
    }

    /// The simplest tree equal to the game with these options.
    pub fn reduce(&mut self, mut options: Vec<Tree>) -> Tree {
        options.sort_unstable();
        options.dedup();
        if let Some(&tree) = self.by_options.get(options.as_slice()) {
            return tree;
        }
        // The tallest option cannot be an option of a simpler game, so it must be one that leads to that game.
        let tallest = options.iter().copied().max_by_key(|&option| self.height(option)).unwrap_or(END);
        let simpler = self.options(tallest).iter().copied().find(|&simpler| self.simplifies_to(&options, simpler));
        simpler.unwrap_or_else(|| self.plant(options))
    }

    /// A game equals `simpler` if it has all of its options, and each further one can be answered by a move to it.
    /// If `simpler` is the end, the game must also be a win for the mover, as the end is.
    fn simplifies_to(&self, options: &[Tree], simpler: Tree) -> bool {
        let (kept, has) = (self.options(simpler), |among: &[Tree], tree: &Tree| among.binary_search(tree).is_ok());
        kept.iter().all(|option| has(options, option))
            && options.iter().all(|&option| has(kept, &option) || has(self.options(option), &simpler))
            && (simpler != END || options.iter().any(|&option| self.nodes[option as usize].is_lost))
    }

    /// Adds a new tree, and its sum with a heap of 1.
    fn plant(&mut self, options: Vec<Tree>) -> Tree {
        let tree = self.next();
        let mut odd: Vec<Tree> = options.iter().map(|option| option ^ 1).chain([tree]).collect();
        odd.sort_unstable();
        for options in [options, odd].map(Vec::into_boxed_slice) {
            let height = options.iter().map(|&option| self.height(option) + 1).max().unwrap_or(0);
            let is_lost = !options.is_empty() && options.iter().all(|&option| !self.nodes[option as usize].is_lost);
            self.spend(2 * size_of_val(&*options) + ENTRY_BYTES);
            self.by_options.insert(options.clone(), self.next());
            self.nodes.push(Node { options, height, is_lost });
        }
        tree
    }

    fn spend(&mut self, bytes: usize) {
        self.room = self.room.saturating_sub(bytes + ENTRY_BYTES);
    }
}
