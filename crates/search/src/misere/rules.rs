//! Misère play as a game for the normal-play search.
//!
//! Nimbers do not add up in misère play, so a whole sum is one component. The end of the game gets one more move,
//! which gives it the value 1; then the value of a whole is 0 exactly when its mover loses in misère play.
//!
//! A Nim heap of 1 beside a whole flips the last bit of its value, just as in normal play. So an option leaves its
//! heaps of 1 out of the whole, and for an odd number of them adds the empty whole, whose value is 1.

use std::collections::HashMap;
use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use sprague_core::{Component, Estimate, Game};
use xxhash_rust::xxh3::Xxh3DefaultBuilder as Hasher;

use super::sizes;
use super::trees::{END, Forest, Tree};
use super::whole::{self, Content, Whole};

/// What an entry of the cache costs beside its content, when the map has just doubled.
const ENTRY_BYTES: usize = 96;
/// A part whose options take more bytes than this is not cached.
const LONGEST_ENTRY: usize = 1 << 18;

pub(super) struct Misere<G> {
    game: G,
    pub forest: Arc<RwLock<Forest>>,
    /// How many bytes each thread's cache may take.
    cache_room: usize,
}

/// What a part turns into: a run of parts, in order, and whether a heap of 1 is left too.
type Outcome<'a> = (&'a [u8], bool);

/// Turns components into parts.
pub(super) struct Encoder<G: Game> {
    spare: Vec<G::Scratch>,
    loose: Vec<u8>,
    sorted: Whole,
}

pub(super) struct Scratch<G: Game> {
    game: G::Scratch,
    encoder: Encoder<G>,
    /// The options of the parts met lately. A part is in many wholes, and its options are dear to make.
    cached: HashMap<Box<[u8]>, Range<usize>, Hasher>,
    /// For each option, four bytes with twice its length plus its heap of 1, and then its parts.
    outcomes: Vec<u8>,
    others: Vec<u8>,
    option: [Whole; 2],
}

impl<G: Game> Default for Encoder<G> {
    fn default() -> Self {
        Self { spare: Vec::new(), loose: Vec::new(), sorted: Whole::default() }
    }
}

impl<G: Game> Default for Scratch<G> {
    fn default() -> Self {
        let (game, encoder, cached, outcomes, others, option) = Default::default();
        Self { game, encoder, cached, outcomes, others, option }
    }
}

impl<G: Game> Misere<G> {
    pub fn new(game: G, forest_room: usize, cache_room: usize) -> Self {
        Self { game, forest: Arc::new(RwLock::new(Forest::new(forest_room))), cache_room }
    }

    pub fn forest(&self) -> RwLockReadGuard<'_, Forest> {
        self.forest.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn forest_mut(&self) -> RwLockWriteGuard<'_, Forest> {
        self.forest.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// A sum of components as parts, with small ones replaced by their trees.
    pub fn encode<'a>(&self, components: &[G::Component], encoder: &'a mut Encoder<G>) -> Outcome<'a> {
        let mut odd = false;
        encoder.loose.clear();
        for component in components {
            match self.tree(component, &mut encoder.spare) {
                Some(tree) => odd ^= write_tree(&self.forest(), tree, &mut encoder.loose),
                None => whole::write_part(
                    Content::Key(component.key()),
                    sizes::of_estimate(self.game.estimate(component)),
                    &mut encoder.loose,
                ),
            }
        }
        if components.len() < 2 {
            return (&encoder.loose, odd);
        }
        let mut parts: Vec<&[u8]> = whole::parts(&encoder.loose).collect();
        parts.sort_unstable();
        encoder.sorted.0.clear();
        parts.into_iter().for_each(|part| encoder.sorted.0.extend_from_slice(part));
        (&encoder.sorted.0, odd)
    }

    /// The same as one whole, but with all of `joined` as one tree, if they are small.
    pub fn encode_joined(
        &self,
        apart: &[G::Component],
        joined: &[G::Component],
        encoder: &mut Encoder<G>,
    ) -> Option<(Whole, bool)> {
        let tree = joined.iter().try_fold(END, |sum, part| {
            self.tree(part, &mut encoder.spare).and_then(|tree| self.forest_mut().add(sum, tree))
        })?;
        Some(self.encode_with(apart, [tree], encoder))
    }

    /// A sum of components and trees as one whole.
    pub fn encode_with(
        &self,
        components: &[G::Component],
        trees: impl IntoIterator<Item = Tree>,
        encoder: &mut Encoder<G>,
    ) -> (Whole, bool) {
        let (parts, odd) = self.encode(components, encoder);
        trees.into_iter().fold((Whole::from_key(parts), odd), |(before, odd), tree| {
            let (mut part, mut whole) = (Vec::new(), Whole::default());
            let tree_is_odd = write_tree(&self.forest(), tree, &mut part);
            whole.merge(before.key(), &part);
            (whole, odd != tree_is_odd)
        })
    }

    fn tree(&self, component: &G::Component, spare: &mut Vec<G::Scratch>) -> Option<Tree> {
        if !self.game.is_small(component) {
            return None;
        }
        let (known, is_full) = {
            let forest = self.forest();
            (forest.find(component.key()), forest.is_full())
        };
        if known.is_some() || is_full {
            return known;
        }
        self.forest_mut().grow(&self.game, component, spare)
    }

    fn make_outcomes(
        &self,
        part: &[u8],
        scratch: &mut G::Scratch,
        encoder: &mut Encoder<G>,
        mut visit: impl FnMut(Outcome<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        match whole::content(part) {
            Content::Key(key) => {
                self.game.options(&G::Component::from_key(key), scratch, |option| visit(self.encode(option, encoder)))
            }
            Content::Tree(tree) => {
                let forest = self.forest();
                forest.options(tree).iter().try_for_each(|&option| {
                    encoder.loose.clear();
                    let odd = write_tree(&forest, option, &mut encoder.loose);
                    visit((&encoder.loose, odd))
                })
            }
        }
    }

    /// Where the outcomes of a part are in the cache, unless they are too many to keep.
    fn cache(&self, part: &[u8], scratch: &mut Scratch<G>) -> Option<Range<usize>> {
        if let Some(range) = scratch.cached.get(part) {
            return Some(range.clone());
        }
        let Scratch { game, encoder, cached, outcomes, .. } = scratch;
        if 2 * outcomes.len() + cached.len() * ENTRY_BYTES > self.cache_room {
            cached.clear();
            outcomes.clear();
        }
        let (start, longest) = (outcomes.len(), LONGEST_ENTRY.min(self.cache_room / 4));
        let flow = self.make_outcomes(part, game, encoder, |(parts, odd)| {
            outcomes.extend((2 * parts.len() as u32 + u32::from(odd)).to_le_bytes());
            outcomes.extend_from_slice(parts);
            if outcomes.len() - start > longest { Break(()) } else { Continue(()) }
        });
        if flow.is_break() {
            outcomes.truncate(start);
            return None;
        }
        cached.insert(part.into(), start..outcomes.len());
        Some(start..outcomes.len())
    }
}

/// Writes a tree less its heap of 1, unless nothing is left. True if it had that heap.
fn write_tree(forest: &Forest, tree: Tree, to: &mut Vec<u8>) -> bool {
    let even = tree & !1;
    if even != END {
        whole::write_part(Content::Tree(even), sizes::of_tree(forest.height(even), forest.options(even).len()), to);
    }
    tree != even
}

fn read_outcomes(mut bytes: &[u8]) -> impl Iterator<Item = Outcome<'_>> {
    std::iter::from_fn(move || {
        let (&header, rest) = bytes.split_first_chunk()?;
        let header = u32::from_le_bytes(header) as usize;
        bytes = &rest[header / 2..];
        Some((&rest[..header / 2], header % 2 == 1))
    })
}

impl<G: Game> Game for Misere<G> {
    type Component = Whole;
    type Scratch = Scratch<G>;

    fn options(
        &self,
        whole: &Whole,
        scratch: &mut Scratch<G>,
        mut visit: impl FnMut(&[Whole]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (mut has_moved, mut start, mut previous) = (false, 0, None);
        for part in whole::parts(whole.key()) {
            let (before, after) = (&whole.key()[..start], &whole.key()[start + part.len()..]);
            start += part.len();
            if previous.replace(part) == Some(part) {
                continue;
            }
            let range = self.cache(part, scratch);
            let Scratch { game, encoder, outcomes, others, option, .. } = &mut *scratch;
            before.clone_into(others);
            others.extend_from_slice(after);
            let offer = |(parts, odd): Outcome<'_>| {
                has_moved = true;
                option[0].merge(others, parts);
                visit(&option[..1 + usize::from(odd)])
            };
            match range {
                Some(range) => read_outcomes(&outcomes[range]).try_for_each(offer)?,
                None => self.make_outcomes(part, game, encoder, offer)?,
            }
        }
        if has_moved { Continue(()) } else { visit(&[]) }
    }

    fn estimate(&self, whole: &Whole) -> Estimate {
        sizes::estimate(whole)
    }
}
