//! Components of several games as the pieces of one game, for the misère sums that must be searched.
//!
//! The key of a piece is the tag of its game, and then the key of the component in that game:
//!
//! ```text
//! tags 0 to 254:   [tag]            [key of the component]
//! later tags:      [255] [tag: u16] [key of the component]
//! ```

use std::any::Any;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};

use sprague_core::{Component, Estimate, Game};

use crate::game::Identity;

/// The first byte of a key whose tag does not fit in one byte.
const LONG_TAG: u8 = u8::MAX;

/// The games of a sum. The tag of a game is its index here.
#[derive(Clone, Default)]
pub(crate) struct MisereSum {
    games: Vec<Arc<dyn AnyGame>>,
}

/// A component of one of the games of a [`MisereSum`].
#[derive(Clone, Default)]
pub(crate) struct Piece {
    key: Vec<u8>,
}

/// The pieces of a position, and the games that they belong to.
pub(crate) struct Pieces {
    pub rules: MisereSum,
    pub all: Vec<Piece>,
}

/// The working space of each game of a sum, by its tag. Each is made when it is first needed.
#[derive(Default)]
pub(crate) struct SumScratch {
    /// The mutex is never locked: it makes a solver `Sync` where a game's working space is not.
    by_tag: Mutex<Vec<Option<Box<dyn Any + Send>>>>,
}

/// A [`Game`] with its types erased: its components are keys.
trait AnyGame: Identity + Send + Sync {
    fn options(
        &self,
        piece: &Piece,
        scratch: &mut Option<Box<dyn Any + Send>>,
        visit: &mut dyn FnMut(&[Piece]) -> ControlFlow<()>,
    ) -> ControlFlow<()>;

    fn has_failed(&self) -> bool;

    fn estimate(&self, key: &[u8]) -> Estimate;

    fn is_small(&self, key: &[u8]) -> bool;
}

impl<G: Game + PartialEq + Send + 'static> AnyGame for G {
    fn options(
        &self,
        piece: &Piece,
        scratch: &mut Option<Box<dyn Any + Send>>,
        visit: &mut dyn FnMut(&[Piece]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let scratch = scratch.get_or_insert_with(|| Box::new(G::Scratch::default()));
        let scratch = scratch.downcast_mut().expect("each tag has the working space of its own game");
        let (tag, key) = piece.tag_and_key();
        let mut pieces: Vec<Piece> = Vec::new();
        Game::options(self, &G::Component::from_key(key), scratch, |option| {
            pieces.resize_with(pieces.len().max(option.len()), Piece::default);
            for (piece, component) in pieces.iter_mut().zip(option) {
                piece.set(tag, component);
            }
            visit(&pieces[..option.len()])
        })
    }

    fn has_failed(&self) -> bool {
        Game::has_failed(self)
    }

    fn estimate(&self, key: &[u8]) -> Estimate {
        Game::estimate(self, &G::Component::from_key(key))
    }

    fn is_small(&self, key: &[u8]) -> bool {
        Game::is_small(self, &G::Component::from_key(key))
    }
}

impl MisereSum {
    /// The tag of a game, which joins the sum if it is new to it.
    pub fn include<G: Game + Clone + PartialEq + Send + 'static>(&mut self, game: &G) -> usize {
        if let Some(tag) = self.games.iter().position(|known| known.as_ref().is_same_as(game)) {
            return tag;
        }
        self.games.push(Arc::new(game.clone()));
        self.games.len() - 1
    }

    /// The game with this tag, if it has this type.
    pub fn game<G: Any>(&self, tag: usize) -> Option<&G> {
        let game: &dyn Any = self.games.get(tag)?.as_ref();
        game.downcast_ref()
    }
}

impl PartialEq for MisereSum {
    fn eq(&self, other: &Self) -> bool {
        let mut pairs = self.games.iter().zip(&other.games);
        self.games.len() == other.games.len() && pairs.all(|(ours, theirs)| ours.as_ref().is_same_as(theirs.as_ref()))
    }
}

impl Pieces {
    /// No pieces yet, in a sum that has these games at least.
    pub fn new(rules: &MisereSum) -> Self {
        Self { rules: rules.clone(), all: Vec::new() }
    }

    /// Adds components of one game.
    pub fn add<G: Game + Clone + PartialEq + Send + 'static>(&mut self, game: &G, components: &[G::Component]) {
        let tag = self.rules.include(game);
        self.all.extend(components.iter().map(|component| Piece::new(tag, component)));
    }
}

impl Piece {
    /// A component of the game with this tag.
    pub fn new(tag: usize, component: &impl Component) -> Self {
        let mut piece = Self::default();
        piece.set(tag, component);
        piece
    }

    /// Becomes another component, and keeps its buffer.
    fn set(&mut self, tag: usize, component: &impl Component) {
        self.key.clear();
        match u8::try_from(tag) {
            Ok(short) if short != LONG_TAG => self.key.push(short),
            _ => {
                let long = u16::try_from(tag).expect("a sum has fewer parts than there are tags");
                self.key.push(LONG_TAG);
                self.key.extend(long.to_le_bytes());
            }
        }
        self.key.extend_from_slice(component.key());
    }

    /// The tag of its game, and its key in that game.
    pub fn tag_and_key(&self) -> (usize, &[u8]) {
        match self.key.as_slice() {
            [LONG_TAG, low, high, key @ ..] => (u16::from_le_bytes([*low, *high]).into(), key),
            key => (key[0].into(), &key[1..]),
        }
    }
}

impl Component for Piece {
    fn key(&self) -> &[u8] {
        &self.key
    }

    fn from_key(key: &[u8]) -> Self {
        Self { key: key.to_vec() }
    }
}

impl Game for MisereSum {
    type Component = Piece;
    type Scratch = SumScratch;

    fn options(
        &self,
        piece: &Piece,
        scratch: &mut SumScratch,
        mut visit: impl FnMut(&[Piece]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (tag, _) = piece.tag_and_key();
        let by_tag = scratch.by_tag.get_mut().unwrap_or_else(PoisonError::into_inner);
        by_tag.resize_with(self.games.len(), || None);
        self.games[tag].options(piece, &mut by_tag[tag], &mut visit)
    }

    fn has_failed(&self) -> bool {
        self.games.iter().any(|game| game.has_failed())
    }

    fn is_small(&self, piece: &Piece) -> bool {
        let (tag, key) = piece.tag_and_key();
        self.games[tag].is_small(key)
    }

    fn estimate(&self, piece: &Piece) -> Estimate {
        let (tag, key) = piece.tag_and_key();
        self.games[tag].estimate(key)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_piece_keeps_its_tag_and_its_key() {
        let component = Piece::from_key(&[255, 7]);
        for tag in [0, 1, 254, 255, 256, 1003] {
            assert_eq!(Piece::new(tag, &component).tag_and_key(), (tag, component.key()));
        }
    }
}
