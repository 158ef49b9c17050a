//! Carries wholes from one solver to another, whose trees have other names.
//!
//! Each side sends keys as they are, after the definitions of the trees that it has made since it last wrote. A tree
//! is made after its options and before its sum with a heap of 1, so the same trees are even in every forest.

use std::sync::{Arc, PoisonError, RwLock};

use super::trees::{END, Forest, Tree};
use super::whole::{self, Content};
use crate::spread::{Definitions, Fault};

#[derive(Clone)]
pub(crate) struct SharedForest(pub(super) Arc<RwLock<Forest>>);

/// What one solver knows of the trees of another, and has told it.
pub(crate) struct TreeLink {
    forest: SharedForest,
    /// The first of our trees that has not been defined.
    unsent: Tree,
    /// Our name for each of their even trees.
    ours: Vec<Tree>,
}

impl TreeLink {
    pub fn new(forest: SharedForest) -> Self {
        Self { forest, unsent: END + 2, ours: vec![END] }
    }

    pub fn definitions(&mut self) -> Definitions {
        let forest = self.forest.0.read().unwrap_or_else(PoisonError::into_inner);
        let first = std::mem::replace(&mut self.unsent, forest.next());
        Definitions {
            first,
            options: (first..self.unsent).step_by(2).map(|tree| forest.options(tree).into()).collect(),
        }
    }

    /// Reads their definitions. Those that it has read before are skipped.
    pub fn define(&mut self, Definitions { first, options }: &Definitions) -> Result<(), Fault> {
        let mut forest = self.forest.0.write().unwrap_or_else(PoisonError::into_inner);
        let known = self.ours.len().checked_sub(*first as usize / 2).ok_or(Fault::Garbled)?;
        for options in options.iter().skip(known) {
            if forest.is_full() {
                return Err(Fault::Memory);
            }
            let tree = forest.reduce(options.iter().map(|&option| self.tree(option)).collect::<Result<_, _>>()?);
            self.ours.push(Some(tree).filter(|tree| tree % 2 == 0).ok_or(Fault::Garbled)?);
        }
        Ok(())
    }

    fn tree(&self, theirs: Tree) -> Result<Tree, Fault> {
        Ok(self.ours.get(theirs as usize / 2).ok_or(Fault::Garbled)? ^ (theirs & 1))
    }

    /// Rewrites a key of theirs with our names.
    pub fn translate(&self, key: &mut [u8]) -> Result<(), Fault> {
        let mut trees = Vec::new();
        for part in whole::parts(key) {
            let Content::Tree(tree) = whole::content(part) else { break };
            whole::write_part(Content::Tree(self.tree(tree)?), whole::size(part), &mut trees);
        }
        let mut parts: Vec<&[u8]> = whole::parts(&trees).collect();
        parts.sort_unstable();
        key[..trees.len()].copy_from_slice(&parts.concat());
        Ok(())
    }
}

/// A whole as text, given how its components are spelt.
pub(crate) fn spell(key: &[u8], name: fn(&[u8]) -> String) -> String {
    let parts = whole::parts(key).map(|part| match whole::content(part) {
        Content::Tree(tree) => format!("tree {tree}"),
        Content::Key(key) => name(key),
    });
    format!("the misère sum [{}]", parts.collect::<Vec<_>>().join(" + "))
}
