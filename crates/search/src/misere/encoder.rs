//! Turns a sum of components into the parts of a whole, with small components replaced by their trees.

use std::ops::ControlFlow::{self, Continue};

use sprague_core::{Component, Game, Nimber, SumWeights};

use super::clock::Clock;
use super::forest::{END, Forest, SharedForest, Tree, even, is_odd};
use super::sizes::Size;
use super::whole::{self, Content, Whole};

pub(super) struct Encoder<G> {
    pub game: G,
    pub clock: Clock,
    pub forest: SharedForest,
    pub weights: SumWeights,
}

/// The working space of one thread that encodes.
pub(super) struct EncoderBuffers<G: Game> {
    /// Scratch space for each level of a tree that is being grown.
    spare: Vec<G::Scratch>,
    unsorted: Vec<u8>,
    sorted: Vec<u8>,
}

impl<G: Game> Default for EncoderBuffers<G> {
    fn default() -> Self {
        Self { spare: Vec::new(), unsorted: Vec::new(), sorted: Vec::new() }
    }
}

/// A run of parts, in order, perhaps plus a Nim heap of 1.
#[derive(Clone, Copy)]
pub(super) struct Run<'a> {
    pub parts: &'a [u8],
    pub odd: bool,
}

/// A misère sum as a couple.
pub(super) struct Encoded {
    pub whole: Whole,
    /// 0 or 1.
    pub heap: Nimber,
}

impl<G: Game> Encoder<G> {
    fn encode<'a>(&self, components: &[G::Component], buffers: &'a mut EncoderBuffers<G>) -> Run<'a> {
        let EncoderBuffers { spare, unsorted, sorted } = buffers;
        let mut odd = false;
        unsorted.clear();
        for component in components {
            if let Some(tree) = self.tree(component, spare) {
                self.write_even_tree(&self.forest.read(), tree, unsorted);
                odd ^= is_odd(tree);
            } else {
                let size = Size::of_estimate(self.game.estimate(component));
                whole::write_part(Content::Key(component.key()), size, unsorted);
            }
        }
        if components.len() < 2 {
            return Run { parts: unsorted, odd };
        }
        whole::sort_parts(unsorted, sorted);
        Run { parts: sorted, odd }
    }

    /// Encodes a sum of components and trees.
    pub fn encode_with_trees(
        &self,
        components: &[G::Component],
        trees: &[Tree],
        buffers: &mut EncoderBuffers<G>,
    ) -> Encoded {
        let Run { parts, mut odd } = self.encode(components, buffers);
        let mut whole = Whole::from_key(parts);
        for &tree in trees {
            let mut part = Vec::new();
            self.write_even_tree(&self.forest.read(), tree, &mut part);
            odd ^= is_odd(tree);
            let before = std::mem::take(&mut whole);
            whole.set_to_sum(before.key(), &part);
        }
        Encoded { whole, heap: odd.into() }
    }

    /// Encodes the sum of `apart` and `joined`, with all of `joined` as one tree. `None` unless those all have trees.
    pub fn encode_joined(
        &self,
        apart: &[G::Component],
        joined: &[G::Component],
        buffers: &mut EncoderBuffers<G>,
    ) -> Option<Encoded> {
        let mut sum = END;
        for component in joined {
            let tree = self.tree(component, &mut buffers.spare)?;
            sum = self.forest.write().add(sum, tree, &self.clock)?;
        }
        Some(self.encode_with_trees(apart, &[sum], buffers))
    }

    /// Calls `visit` with each option of one part of a whole, until it breaks.
    pub fn options_of_part(
        &self,
        part: &[u8],
        scratch: &mut G::Scratch,
        buffers: &mut EncoderBuffers<G>,
        mut visit: impl FnMut(Run<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        match whole::content(part) {
            Content::Key(key) => {
                self.game.options(&G::Component::from_key(key), scratch, |option| visit(self.encode(option, buffers)))
            }
            Content::Tree(tree) => {
                let forest = self.forest.read();
                for &option in forest.options(tree) {
                    buffers.unsorted.clear();
                    self.write_even_tree(&forest, option, &mut buffers.unsorted);
                    visit(Run { parts: &buffers.unsorted, odd: is_odd(option) })?;
                }
                Continue(())
            }
        }
    }

    /// The tree of a component. `None` if it is not small, there is no room or time for its tree, or the rules fail.
    fn tree(&self, component: &G::Component, spare: &mut Vec<G::Scratch>) -> Option<Tree> {
        if !self.game.is_small(component) {
            return None;
        }
        let forest = self.forest.read();
        let known = forest.find(component.key());
        if known.is_some() || forest.is_full() {
            return known;
        }
        drop(forest);
        self.forest.write().grow(&self.game, component, &self.clock, spare)
    }

    /// Writes a tree less its heap of 1, unless nothing is left.
    fn write_even_tree(&self, forest: &Forest, tree: Tree, to: &mut Vec<u8>) {
        let tree = even(tree);
        if tree != END {
            let size = Size::of_tree(forest.height(tree), forest.options(tree).len(), &self.weights);
            whole::write_part(Content::Tree(tree), size, to);
        }
    }
}
