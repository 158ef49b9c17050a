//! Lands and heaps as the components of one game, for the misère sums that must be searched.

use std::ops::ControlFlow;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use sprague_core::{Component, Estimate, Game, Stop};
use sprague_heaps::Set;
use sprague_heaps::octal::{Code, cuts};
use sprague_sprouts::{Land, Scratch, Sprouts};

/// The largest heap that is searched.
const LARGEST_HEAP: u32 = 1 << 20;
/// The largest heap that is replaced by its tree.
const SMALL_HEAP: u32 = 24;

/// The sets of the subtraction games in a sum, and the codes of its take-and-break games.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Mixed(Vec<Set>, Vec<Code>);

/// A tag, then a land's key or two numbers.
#[derive(Clone)]
pub(crate) struct Piece(Vec<u8>);

const LAND: u8 = 0;
/// The numbers are the heap and 0.
const NIM: u8 = 1;
/// The numbers are the heap and the index of its set.
const SUBTRACTION: u8 = 2;
const WYTHOFF: u8 = 3;
/// The numbers are the heap and the index of its code.
const OCTAL: u8 = 4;

/// The components of a sum, and the game that they belong to.
#[derive(Default)]
pub(crate) struct Pieces {
    pub game: Mixed,
    pub all: Vec<Piece>,
}

impl Pieces {
    pub fn add_land(&mut self, land: &Land) {
        self.all.push(Piece::land(land));
    }

    /// Adds a heap of Nim, or of the subtraction game with this set.
    pub fn add_heap(&mut self, set: Option<&Set>, heap: &BigUint) -> Result<(), Stop> {
        let (tag, index) = set.map_or((NIM, 0), |set| (SUBTRACTION, index_in(&mut self.game.0, set)));
        self.all.extend(Piece::numbers(tag, searchable(heap)?, index));
        Ok(())
    }

    pub fn add_octal(&mut self, code: &Code, heap: &BigUint) -> Result<(), Stop> {
        self.all.extend(Piece::numbers(OCTAL, searchable(heap)?, index_in(&mut self.game.1, code)));
        Ok(())
    }

    pub fn add_wythoff(&mut self, [a, b]: &[BigUint; 2]) -> Result<(), Stop> {
        self.all.extend(Piece::wythoff(searchable(a)?, searchable(b)?));
        Ok(())
    }
}

/// Where an item is in a list, to which it is added if it is new.
fn index_in<T: Clone + PartialEq>(list: &mut Vec<T>, item: &T) -> u32 {
    let at = list.iter().position(|known| known == item).unwrap_or(list.len());
    list.extend((at == list.len()).then(|| item.clone()));
    at as u32
}

fn searchable(heap: &BigUint) -> Result<u32, Stop> {
    heap.to_u32().filter(|&heap| heap <= LARGEST_HEAP).ok_or(Stop::Reach)
}

impl Piece {
    pub fn land(land: &Land) -> Self {
        Self::simple_land(&Sprouts::without_pairs(land, &mut Scratch::default()))
    }

    fn simple_land(land: &Land) -> Self {
        Self([&[LAND], land.key()].concat())
    }

    pub fn as_land(&self) -> Option<Land> {
        self.0.strip_prefix(&[LAND]).map(Land::from_key)
    }

    /// `None` for an empty heap.
    fn numbers(tag: u8, heap: u32, other: u32) -> Option<Self> {
        (heap > 0).then(|| Self([&[tag][..], &heap.to_le_bytes(), &other.to_le_bytes()].concat()))
    }

    fn wythoff(a: u32, b: u32) -> Option<Self> {
        Self::numbers(WYTHOFF, a.max(b), a.min(b))
    }

    fn number(&self, at: usize) -> u32 {
        u32::from_le_bytes(self.0[1..].as_chunks().0[at])
    }
}

impl Component for Piece {
    fn key(&self) -> &[u8] {
        &self.0
    }

    fn from_key(key: &[u8]) -> Self {
        Self(key.to_vec())
    }
}

impl Game for Mixed {
    type Component = Piece;
    type Scratch = Scratch;

    fn options(
        &self,
        piece: &Piece,
        scratch: &mut Scratch,
        mut visit: impl FnMut(&[Piece]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if let [LAND, key @ ..] = piece.key() {
            return Sprouts::options_without_pairs(&Land::from_key(key), scratch, |lands| {
                visit(&lands.iter().map(Piece::simple_land).collect::<Vec<_>>())
            });
        }
        let (tag, heap, other) = (piece.0[0], piece.number(0), piece.number(1));
        if tag == OCTAL {
            let piece = |part: &BigUint| Piece::numbers(OCTAL, part.to_u32()?, other);
            return cuts(&self.1[other as usize], heap.into())
                .try_for_each(|cut| visit(&cut.parts.iter().filter_map(piece).collect::<Vec<_>>()));
        }
        let offer = |option: Option<Piece>| visit(option.as_slice());
        match tag {
            NIM => (0..heap).map(|left| Piece::numbers(NIM, left, 0)).try_for_each(offer),
            SUBTRACTION => {
                let amounts = self.0[other as usize].up_to(heap.into()).filter_map(|amount| amount.to_u32());
                amounts.map(|amount| Piece::numbers(SUBTRACTION, heap - amount, other)).try_for_each(offer)
            }
            _ => {
                let from_larger = (0..heap).map(|left| Piece::wythoff(left, other));
                let from_smaller =
                    (0..other).flat_map(|left| [Piece::wythoff(heap, left), Piece::wythoff(heap - other + left, left)]);
                from_larger.chain(from_smaller).try_for_each(offer)
            }
        }
    }

    fn is_small(&self, piece: &Piece) -> bool {
        match piece.key() {
            [LAND, key @ ..] => Sprouts.is_small(&Land::from_key(key)),
            _ => piece.number(0) <= SMALL_HEAP,
        }
    }

    fn estimate(&self, piece: &Piece) -> Estimate {
        match piece.key() {
            [LAND, key @ ..] => Sprouts.estimate(&Land::from_key(key)),
            _ => Estimate::new(piece.number(0) as f32, (piece.number(0) as f32).powi(2)),
        }
    }
}
