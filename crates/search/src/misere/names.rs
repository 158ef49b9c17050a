//! Wholes in terms that outlast a solver: components as they are, and trees by names that are defined in turn.

use std::collections::HashMap;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use foldhash::fast::FixedState as Hasher;
use sprague_core::Nimber;

use super::forest::{END, Forest, SharedForest, Tree, even, is_odd};
use super::whole::{self, Content};
use crate::sink::{KeptNimber, NamedSum, Note, ResultSink, Term};

/// The name of the game with no move.
const END_NAME: u32 = 0;

/// The trees of one solver that the names of one file stand for. Its clones are the same names.
#[derive(Clone, Default)]
pub struct TreeNames(Arc<RwLock<Names>>);

#[derive(Default)]
struct Names {
    trees: HashMap<u32, Tree, Hasher>,
    /// The first term of each even tree that has one.
    terms: HashMap<Tree, Term, Hasher>,
}

impl Names {
    fn insert(&mut self, name: u32, tree: Tree) {
        self.trees.insert(name, tree);
        self.terms.entry(even(tree)).or_insert(Term { name, odd: is_odd(tree) });
    }

    /// The term of a tree, if it has a name.
    fn term(&self, tree: Tree) -> Option<Term> {
        let term =
            if even(tree) == END { Term { name: END_NAME, odd: false } } else { *self.terms.get(&even(tree))? };
        Some(Term { name: term.name, odd: term.odd != is_odd(tree) })
    }

    /// The term of a tree, which the sink names if it has no name. `None` if the sink names no trees.
    fn define(&mut self, tree: Tree, forest: &Forest, sink: &dyn ResultSink) -> Option<Term> {
        if self.term(tree).is_none() {
            let mut options = Vec::new();
            for &option in forest.options(even(tree)) {
                options.push(self.define(option, forest, sink)?);
            }
            self.insert(sink.add_tree(&options)?, even(tree));
        }
        self.term(tree)
    }
}

impl TreeNames {
    fn read(&self) -> RwLockReadGuard<'_, Names> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self) -> RwLockWriteGuard<'_, Names> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn insert(&self, name: u32, tree: Tree) {
        self.write().insert(name, tree);
    }

    /// The trees of some terms. `None` if a name is not defined, or there was no room for its tree.
    pub(super) fn trees(&self, terms: &[Term]) -> Option<Vec<Tree>> {
        let names = self.read();
        let mut trees = Vec::with_capacity(terms.len());
        for term in terms {
            let tree = if term.name == END_NAME { END } else { *names.trees.get(&term.name)? };
            trees.push(tree ^ Tree::from(term.odd));
        }
        Some(trees)
    }
}

/// A whole as a sum. `None` if one of its trees gets no term.
fn named_sum(key: &[u8], mut term_of: impl FnMut(Tree) -> Option<Term>) -> Option<NamedSum<&[u8]>> {
    let mut sum = NamedSum::default();
    for part in whole::parts(key) {
        match whole::content(part) {
            Content::Key(key) => sum.components.push(key),
            Content::Tree(tree) => sum.terms.push(term_of(tree)?),
        }
    }
    Some(sum)
}

/// Turns the values of wholes into lost sums for another sink, which names each tree before its first use.
pub(super) struct SumWriter {
    pub forest: SharedForest,
    pub names: TreeNames,
    pub sink: Arc<dyn ResultSink>,
}

impl SumWriter {
    fn term(&self, tree: Tree) -> Option<Term> {
        let known = self.names.read().term(tree);
        known.or_else(|| {
            // A thread that is making options holds the forest while it reads the names, so this order is kept here.
            let forest = self.forest.read();
            self.names.write().define(tree, &forest, &*self.sink)
        })
    }
}

impl ResultSink for SumWriter {
    /// A whole with the value 0 is lost as it is, and one with the value 1 is lost with a heap of 1. A greater value
    /// names no loss, as only that heap acts in misère play as it does in normal play.
    fn add_nimber(&self, key: &[u8], value: Nimber, note: Note) {
        if value > 1 {
            return;
        }
        let Some(mut sum) = named_sum(key, |tree| self.term(tree)) else { return };
        if value == 1 {
            sum.terms.push(Term { name: END_NAME, odd: true });
        }
        self.sink.add_lost_sum(&sum, note);
    }

    fn prepare_to_find(&self) {
        self.sink.prepare_to_find();
    }

    fn has_more_results(&self) -> bool {
        self.sink.has_more_results()
    }

    fn find_nimber(&self, key: &[u8]) -> Option<KeptNimber> {
        let sum = named_sum(key, |tree| self.names.read().term(tree))?;
        self.sink.find_losing_heap(&sum)
    }
}
