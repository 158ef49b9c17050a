//! Counts what each region of a land holds, straight from its bytes.

use super::{ENDS_BOUNDARY, ENDS_REGION, Land, SYMBOL_BITS, SYMBOL_CLOSE, SYMBOL_ONE, SYMBOL_OPEN, SYMBOL_TWO, WIDE};

/// What one region holds.
#[derive(Clone, Copy, Default)]
pub(crate) struct Census {
    /// Its isolated spots, which count neither as corners nor as boundaries.
    pub spots: u32,
    /// Its vertices with two lives.
    pub ones: u32,
    /// Its vertices with one life and one corner.
    pub twos: u32,
    /// The letters that first appear in it.
    pub letters: u32,
    pub corners: u32,
    pub boundaries: u32,
    /// The sum of the squares of the boundaries' lengths.
    pub squares: u32,
    /// A hash of the kinds of its corners and the ends of its boundaries, which does not depend on other regions.
    pub corner_hash: u32,
}

impl Census {
    /// The lives of the region's vertices. Each letter counts in only one region of its land.
    pub fn lives(self) -> u32 {
        3 * self.spots + 2 * self.ones + self.twos + self.letters
    }
}

/// The width of each of the four counters that a census keeps side by side in one `u64`.
const COUNTER_BITS: u16 = 16;
/// The index of the counter of boundaries. Each symbol below [`SYMBOL_CLOSE`] is the index of its own counter.
const BOUNDARY_COUNTER: u16 = 3;

/// What each byte of a corner adds to the counters of a census.
const INCREMENTS: [u64; 256] = {
    let mut increments = [0; 256];
    let mut byte = 0;
    while byte < increments.len() {
        let symbol = (byte as u8 & SYMBOL_BITS) as u16;
        if symbol < SYMBOL_CLOSE {
            increments[byte] += 1 << (COUNTER_BITS * symbol);
        }
        if byte as u8 & ENDS_BOUNDARY != 0 {
            increments[byte] += 1 << (COUNTER_BITS * BOUNDARY_COUNTER);
        }
        byte += 1;
    }
    increments
};

/// An odd number whose bits look random.
const CORNER_HASH_FACTOR: u32 = 0x2c1b_3c6d;
/// What the end of a boundary adds to the code of its last corner.
const BOUNDARY_END_CODE: u8 = 4;

/// The code of each byte of a corner, in which every letter is as if it opened there.
const CORNER_CODES: [u8; 256] = {
    let mut codes = [0; 256];
    let mut byte = 0;
    while byte < codes.len() {
        let symbol = byte as u8 & SYMBOL_BITS;
        codes[byte] = if symbol < SYMBOL_OPEN as u8 { symbol } else { SYMBOL_OPEN as u8 };
        if byte as u8 & ENDS_BOUNDARY != 0 {
            codes[byte] += BOUNDARY_END_CODE;
        }
        byte += 1;
    }
    codes
};

impl Land {
    /// Counts what is in each region. This runs for most options, so it branches only at the end of a region.
    #[inline]
    pub(crate) fn census(&self) -> impl Iterator<Item = Census> {
        let mut bytes = self.bytes.iter().copied();
        // The symbol that would close the first letter of the next region.
        let mut first_own_close = u32::from(SYMBOL_CLOSE);
        std::iter::from_fn(move || {
            let spots = u32::from(bytes.next()?);
            let mut corner_hash = 1u32;
            let mut counters = 0;
            let mut corners = 0;
            let mut earlier_on_boundary = 0;
            // A boundary of n corners has n (n - 1) / 2 pairs of them, which gives n squared.
            let mut pairs = 0;
            while let Some(byte) = bytes.next() {
                counters += INCREMENTS[usize::from(byte)];
                corners += 1;
                pairs += earlier_on_boundary;
                earlier_on_boundary = (earlier_on_boundary + 1) * u32::from(byte & ENDS_BOUNDARY == 0);
                let closes_own_letter = u32::from(byte & SYMBOL_BITS) >= first_own_close;
                let kind = CORNER_CODES[usize::from(byte)] + u8::from(closes_own_letter);
                corner_hash = (corner_hash.rotate_left(5) ^ u32::from(kind)).wrapping_mul(CORNER_HASH_FACTOR);
                if byte & SYMBOL_BITS == WIDE {
                    // Skips the two bytes of the symbol.
                    bytes.nth(1);
                }
                if byte & ENDS_REGION != 0 {
                    break;
                }
            }
            let counter = |index: u16| u32::from((counters >> (COUNTER_BITS * index)) as u16);
            first_own_close += counter(SYMBOL_OPEN);
            Some(Census {
                spots,
                ones: counter(SYMBOL_ONE),
                twos: counter(SYMBOL_TWO),
                letters: counter(SYMBOL_OPEN),
                corners,
                boundaries: counter(BOUNDARY_COUNTER),
                squares: 2 * pairs + corners,
                corner_hash,
            })
        })
    }
}
