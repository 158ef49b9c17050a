//! A land packed into bytes.

use sprague_core::Component;

/// A part of a Sprouts position that shares no live vertex with the rest, reduced and in canonical form.
//
// Each region is one byte that counts its isolated spots, then one byte for each corner:
//
//       7     6     5 . . . . 0
//    +-----+-----+--------------+    symbol 0: a vertex with two lives
//    | end | end |    symbol    |           1: a vertex with one life and one corner
//    +-----+-----+--------------+           2: the first corner of a letter
//       |     `- of the region          3 + n: the second corner of the n-th letter of the land
//       `- of the boundary                 63: the same, with the symbol in the next two bytes
//
// A region without corners is a whole land, so there the count is the only byte.
#[derive(Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Land {
    bytes: Vec<u8>,
}

pub(crate) const SYMBOL_ONE: u16 = 0;
pub(crate) const SYMBOL_TWO: u16 = 1;
pub(crate) const SYMBOL_OPEN: u16 = 2;
/// The second corner of letter `n` is `SYMBOL_CLOSE + n`.
pub(crate) const SYMBOL_CLOSE: u16 = 3;

const WIDE: u8 = 0x3f;
const ENDS_REGION: u8 = 0x40;
const ENDS_BOUNDARY: u8 = 0x80;

const ONE_MOVE: [u8; 2] = [0, SYMBOL_ONE as u8 | ENDS_REGION | ENDS_BOUNDARY];

/// One step of a walk through a land.
#[derive(Clone, Copy)]
pub(crate) enum Token {
    /// A region begins, with this many isolated spots.
    Region(u8),
    /// A corner of the current boundary.
    Corner(u16),
    BoundaryEnd,
    RegionEnd,
}

/// What one region holds. A letter is counted where it first appears.
#[derive(Clone, Copy, Default)]
pub(crate) struct Census {
    pub spots: u32,
    pub ones: u32,
    pub twos: u32,
    pub letters: u32,
    pub corners: u32,
    pub boundaries: u32,
    /// The sum of the squares of the boundaries' lengths.
    pub squares: u32,
}

/// What each byte adds to four 16-bit counters: of ones, twos, letters and boundaries.
const COUNTS: [u64; 256] = {
    let (mut counts, mut byte) = ([0; 256], 0);
    while byte < 256 {
        let symbol = byte as u16 & WIDE as u16;
        counts[byte] = if symbol < SYMBOL_CLOSE { 1 << (16 * symbol) } else { 0 } | (byte as u64 >> 7) << 48;
        byte += 1;
    }
    counts
};

impl Census {
    pub fn lives(self) -> u32 {
        3 * self.spots + 2 * self.ones + self.twos + self.letters
    }
}

impl Land {
    /// How many lives its vertices have left.
    pub fn lives(&self) -> usize {
        self.census().map(|region| region.lives() as usize).sum()
    }

    /// Counts what is in each region. This runs for most options, so it branches only at the end of a region.
    #[inline]
    pub(crate) fn census(&self) -> impl Iterator<Item = Census> {
        let mut bytes = self.bytes.iter().copied();
        std::iter::from_fn(move || {
            let spots = bytes.next()?.into();
            let (mut counts, mut corners, mut run, mut pairs) = (0, 0, 0, 0);
            while let Some(byte) = bytes.next() {
                counts += COUNTS[usize::from(byte)];
                (corners, pairs) = (corners + 1, pairs + run);
                run = (run + 1) * u32::from(byte & ENDS_BOUNDARY == 0);
                if byte & WIDE == WIDE {
                    bytes.nth(1);
                }
                if byte & ENDS_REGION != 0 {
                    break;
                }
            }
            let [ones, twos, letters, boundaries] = [0, 16, 32, 48].map(|shift| u32::from((counts >> shift) as u16));
            Some(Census { spots, ones, twos, letters, corners, boundaries, squares: 2 * pairs + corners })
        })
    }

    #[inline(always)]
    pub(crate) fn walk(&self, mut visit: impl FnMut(Token)) {
        let mut bytes = self.bytes.iter().copied();
        while let Some(spots) = bytes.next() {
            visit(Token::Region(spots));
            while let Some(byte) = bytes.next() {
                visit(Token::Corner(match byte & WIDE {
                    WIDE => u16::from_le_bytes([(); 2].map(|()| bytes.next().unwrap_or_default())),
                    symbol => symbol.into(),
                }));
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

    /// The land `1`, which is a Nim heap of 1.
    pub(crate) fn with_one_move() -> Self {
        Self { bytes: ONE_MOVE.into() }
    }

    pub(crate) fn become_one_move(&mut self) {
        ONE_MOVE[..].clone_into(&mut self.bytes);
    }

    pub(crate) fn clear(&mut self) {
        self.bytes.clear();
    }

    pub(crate) fn push_region(&mut self, spots: u8) {
        self.bytes.push(spots);
    }

    /// Adds a boundary of `len` corners, whose symbols are all below `bound`.
    #[inline]
    pub(crate) fn push_boundary(&mut self, len: usize, bound: u16, ends_region: bool, mut symbol: impl FnMut() -> u16) {
        let mut last = self.bytes.len() + len - 1;
        if bound <= WIDE.into() {
            self.bytes.extend((0..len).map(|_| symbol() as u8));
        } else {
            (0..len).for_each(|_| last = self.push_any_symbol(symbol()));
        }
        self.bytes[last] |= ENDS_BOUNDARY | (u8::from(ends_region) * ENDS_REGION);
    }

    /// Returns the place of the symbol's first byte.
    #[cold]
    fn push_any_symbol(&mut self, symbol: u16) -> usize {
        let at = self.bytes.len();
        if symbol < WIDE.into() {
            self.bytes.push(symbol as u8);
        } else {
            self.bytes.push(WIDE);
            self.bytes.extend(symbol.to_le_bytes());
        }
        at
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
