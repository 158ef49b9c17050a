//! A land packed into bytes, which are its key in the tables of a search.
//!
//! `unpacked` has the form in which moves are made, and `canonical` packs that form again.

pub(crate) mod canonical;
mod census;
pub(crate) mod corner;
pub(crate) mod position;
pub(crate) mod unpacked;

use std::sync::LazyLock;

use sprague_core::{Component, Nimber};

pub(crate) use self::census::Census;
use self::corner::{CornerKind, partner};
use self::unpacked::{Region, UnpackedLand};
use crate::skeletons::SkeletonGenerator;

/// A part of a Sprouts position that shares no live vertex with the rest, reduced and in canonical form.
//
// Each region is one byte that counts its isolated spots, then one byte for each corner:
//
//       7     6     5 . . . . 0
//    +-----+-----+--------------+    symbol 0: a vertex with two lives
//    | end | end |    symbol    |           1: a vertex with one life and one corner
//    +-----+-----+--------------+           2: the first corner of a letter
//       |     `- of the region          3 + n: the second corner of the n-th letter of the land
//       `- of the boundary                 63: a second corner whose symbol is in the next two bytes
//
// A region without corners is a whole land, so there the count is the only byte.
#[derive(Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Land {
    bytes: Vec<u8>,
}

/// The symbol of a vertex with two lives, which the notation writes `1`.
pub(crate) const SYMBOL_ONE: u16 = 0;
/// The symbol of a vertex with one life and one corner, which the notation writes `2`.
pub(crate) const SYMBOL_TWO: u16 = 1;
/// The symbol of the first corner of any letter.
pub(crate) const SYMBOL_OPEN: u16 = 2;
/// The second corner of letter `n` has the symbol `SYMBOL_CLOSE + n`.
pub(crate) const SYMBOL_CLOSE: u16 = 3;

/// The bits of a corner's byte that hold its symbol.
pub(crate) const SYMBOL_BITS: u8 = 0x3f;
/// Stands in for a symbol that is too large for one byte, and follows in the next two.
const WIDE: u8 = SYMBOL_BITS;
/// The bit that marks the last corner of a region.
pub(crate) const ENDS_REGION: u8 = 0x40;
/// The bit that marks the last corner of a boundary.
pub(crate) const ENDS_BOUNDARY: u8 = 0x80;

/// The lands that stand for Nim heaps of 1 and of 2. A heap of 3 is both. The search finds their nimbers as it does any.
static HEAP_LANDS: LazyLock<[Land; 2]> = LazyLock::new(|| ["1.", "2AB|AB"].map(read_one_land));

/// The land that a text is, as a search spells it.
fn read_one_land(text: &str) -> Land {
    let position: position::Position = text.parse().expect("the text is a position");
    let mut land = position.lands()[0].clone();
    SkeletonGenerator::default().respell(&mut land);
    land
}

/// One step of a walk through a land.
#[derive(Clone, Copy)]
pub(crate) enum Token {
    /// A region begins, with this many isolated spots.
    RegionStart { spots: u8 },
    /// A corner of the current boundary, with this symbol.
    Corner(u16),
    /// The current boundary ends.
    BoundaryEnd,
    /// The current region ends.
    RegionEnd,
}

/// The lives that a corner with each symbol stands for. The life of a letter counts at its first corner.
const SYMBOL_LIVES: [u8; SYMBOL_BITS as usize + 1] = {
    let mut lives = [0; SYMBOL_BITS as usize + 1];
    lives[SYMBOL_ONE as usize] = 2;
    lives[SYMBOL_TWO as usize] = 1;
    lives[SYMBOL_OPEN as usize] = 1;
    lives
};

impl Land {
    /// How many lives its vertices have left.
    pub fn lives(&self) -> usize {
        self.census().map(|region| region.lives() as usize).sum()
    }

    /// Its lives, less one for each two isolated spots, rounded up. No move raises this count, since a move costs one
    /// life and ends the isolation of two spots at most.
    ///
    /// This runs for most options in misère play, so it does not branch at the end of a region.
    #[inline]
    pub(crate) fn discounted_lives(&self) -> u32 {
        let mut spots = 0;
        let mut joined_lives = 0;
        let mut starts_region = true;
        let mut bytes = self.bytes.iter().copied();
        while let Some(byte) = bytes.next() {
            let is_corner = !starts_region;
            spots += u32::from(starts_region) * u32::from(byte);
            joined_lives += u32::from(is_corner) * u32::from(SYMBOL_LIVES[usize::from(byte & SYMBOL_BITS)]);
            starts_region = is_corner & (byte & ENDS_REGION != 0);
            if byte & SYMBOL_BITS == WIDE && is_corner {
                // Skips the two bytes of the symbol.
                bytes.nth(1);
            }
        }
        joined_lives + 3 * spots - spots.div_ceil(2)
    }

    /// Calls `visit` with each token of the land, in order.
    #[inline(always)]
    pub(crate) fn walk(&self, mut visit: impl FnMut(Token)) {
        let mut bytes = self.bytes.iter().copied();
        while let Some(spots) = bytes.next() {
            visit(Token::RegionStart { spots });
            while let Some(byte) = bytes.next() {
                let symbol = if byte & SYMBOL_BITS == WIDE {
                    let low = bytes.next().unwrap_or_default();
                    let high = bytes.next().unwrap_or_default();
                    u16::from_le_bytes([low, high])
                } else {
                    u16::from(byte & SYMBOL_BITS)
                };
                visit(Token::Corner(symbol));
                if byte & ENDS_BOUNDARY != 0 {
                    visit(Token::BoundaryEnd);
                }
                if byte & ENDS_REGION != 0 {
                    break;
                }
            }
            visit(Token::RegionEnd);
        }
    }

    /// The lands that together are a Nim heap of at most 3.
    #[inline]
    pub fn of_heap(heap: Nimber) -> &'static [Self] {
        match heap {
            0 => &[],
            1 => &HEAP_LANDS[..1],
            2 => &HEAP_LANDS[1..],
            _ => &HEAP_LANDS[..],
        }
    }

    /// The land that some connected regions are, with each boundary and corner where it is in them.
    pub(crate) fn in_given_order(unpacked: &UnpackedLand, regions: &[Region]) -> Self {
        let mut land = Self::default();
        let mut first_corners = Vec::new();
        for &region in regions {
            land.push_region(region.spots);
            for (count, &boundary) in (1..).zip(unpacked.boundaries(region)) {
                let mut corners = unpacked.corners(boundary).iter();
                land.push_boundary(corners.len(), u16::MAX, count == region.boundary_count, || {
                    let corner = corners.next().expect("there is a corner for each symbol");
                    if matches!(corner.kind, CornerKind::One | CornerKind::Two) {
                        return corner.kind as u16;
                    }
                    if let Some(letter) = first_corners.iter().position(|&first| first == partner(corner.id)) {
                        return SYMBOL_CLOSE + letter as u16;
                    }
                    first_corners.push(corner.id);
                    SYMBOL_OPEN
                });
            }
        }
        land
    }

    /// Becomes another land, and keeps its buffer.
    #[inline]
    pub(crate) fn set_to(&mut self, other: &Self) {
        self.bytes.clone_from(&other.bytes);
    }

    /// Becomes the land with this key, and keeps its buffer.
    #[inline]
    pub(crate) fn set_bytes(&mut self, key: &[u8]) {
        key.clone_into(&mut self.bytes);
    }

    fn clear(&mut self) {
        self.bytes.clear();
    }

    /// Begins a region with this many isolated spots.
    fn push_region(&mut self, spots: u8) {
        self.bytes.push(spots);
    }

    /// Adds a boundary of `len` corners. `next_symbol` gives their symbols, which must all be below `symbol_bound`.
    #[inline(always)]
    fn push_boundary(
        &mut self,
        len: usize,
        symbol_bound: u16,
        ends_region: bool,
        mut next_symbol: impl FnMut() -> u16,
    ) {
        let mut last = self.bytes.len() + len - 1;
        if symbol_bound <= u16::from(WIDE) {
            self.bytes.extend((0..len).map(|_| next_symbol() as u8));
        } else {
            for _ in 0..len {
                last = self.push_any_symbol(next_symbol());
            }
        }
        self.bytes[last] |= ENDS_BOUNDARY | (u8::from(ends_region) * ENDS_REGION);
    }

    /// Adds a symbol of any size, and returns the index of its first byte.
    #[cold]
    fn push_any_symbol(&mut self, symbol: u16) -> usize {
        let first_byte = self.bytes.len();
        if symbol < u16::from(WIDE) {
            self.bytes.push(symbol as u8);
        } else {
            self.bytes.push(WIDE);
            self.bytes.extend(symbol.to_le_bytes());
        }
        first_byte
    }
}

impl Component for Land {
    #[inline]
    fn key(&self) -> &[u8] {
        &self.bytes
    }

    fn from_key(key: &[u8]) -> Self {
        Self { bytes: key.to_vec() }
    }
}
