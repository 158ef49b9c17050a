//! Wholes in terms that outlast a solver: components as they are, and trees by names that are defined in turn.

use std::collections::HashMap;

use sprague_core::{Component, Nimber};

use super::trees::{END, Forest, Tree};
use super::whole::{self, Content};
use crate::journal::Note;

/// A named tree, perhaps plus a Nim heap of 1. The name 0 is the game with no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    /// The tree.
    pub name: u32,
    /// Whether the heap is added.
    pub odd: bool,
}

/// A misère sum.
#[derive(Clone, Debug)]
pub struct Sum<C> {
    /// The parts that are not trees.
    pub components: Vec<C>,
    /// The parts that are.
    pub terms: Vec<Term>,
}

/// Writes misère results down.
pub trait Scribe<C>: Send {
    /// Defines a tree by its options, and gives it a new name.
    fn tree(&mut self, options: &[Term]) -> u32;

    /// The mover loses this sum.
    fn lost(&mut self, sum: &Sum<C>, note: Note);
}

/// The trees that the names of one file stand for.
#[derive(Default)]
pub struct Glossary(pub(super) HashMap<u32, Tree>);

impl Glossary {
    /// `None` if the name is not defined, or there was no room for its tree.
    pub(super) fn tree(&self, term: Term) -> Option<Tree> {
        let tree = if term.name == 0 { END } else { *self.0.get(&term.name)? };
        Some(tree ^ Tree::from(term.odd))
    }
}

/// The term of each even tree that has one.
pub(super) struct Names(HashMap<Tree, Term>);

impl Names {
    pub fn new(known: &Glossary) -> Self {
        let known = known.0.iter().map(|(&name, &tree)| (tree & !1, Term { name, odd: tree & 1 == 1 }));
        Self(known.chain([(END, Term { name: 0, odd: false })]).collect())
    }

    fn term<C>(&mut self, tree: Tree, forest: &Forest, scribe: &mut dyn Scribe<C>) -> Term {
        let even = tree & !1;
        if !self.0.contains_key(&even) {
            let options: Vec<Term> =
                forest.options(even).iter().map(|&option| self.term(option, forest, scribe)).collect();
            self.0.insert(even, Term { name: scribe.tree(&options), odd: false });
        }
        Term { odd: self.0[&even].odd != (tree != even), ..self.0[&even] }
    }

    /// Writes that a whole has this value: it is lost as it is, or with a heap of 1. A greater value names no loss,
    /// as only that heap acts in misère play as it does in normal play.
    pub fn write<C: Component>(
        &mut self,
        (key, value, note): (&[u8], Nimber, Note),
        forest: &Forest,
        scribe: &mut dyn Scribe<C>,
    ) {
        if value > 1 {
            return;
        }
        let mut sum = Sum { components: Vec::new(), terms: Vec::new() };
        for part in whole::parts(key) {
            match whole::content(part) {
                Content::Key(key) => sum.components.push(C::from_key(key)),
                Content::Tree(tree) => sum.terms.push(self.term(tree, forest, scribe)),
            }
        }
        sum.terms.extend((value == 1).then_some(Term { name: 0, odd: true }));
        scribe.lost(&sum, note);
    }
}
