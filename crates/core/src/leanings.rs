//! Guesses at which nimber a component has. They order the search and decide nothing.

use crate::outcome::Nimber;

/// How many bits the level of one heap has.
const LEVEL_BITS: u32 = 4;
/// How many levels make one unit of a leaning.
const LEVELS_PER_UNIT: f32 = 2.0;
/// The level of the leaning 0.
const NEUTRAL_LEVEL: usize = Leanings::LEVELS / 2;

/// For each of the smallest heaps, how far a component *leans* to having it as its nimber.
///
/// A leaning is the natural logarithm of the odds of that, over the usual odds. It is kept as one of a few levels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leanings(u16);

impl Leanings {
    /// How many heaps have a leaning. Larger ones have the leaning 0.
    pub const HEAPS: usize = 4;
    /// How many levels there are.
    pub const LEVELS: usize = 1 << LEVEL_BITS;
    /// The leanings of a component about which there is no guess.
    pub const NEUTRAL: Self = Self(0x1111 * NEUTRAL_LEVEL as u16);

    /// The levels that are nearest to some leanings.
    #[inline]
    pub fn new(leanings: [f32; Self::HEAPS]) -> Self {
        let mut bits = 0;
        for leaning in leanings.into_iter().rev() {
            let level = leaning * LEVELS_PER_UNIT + (NEUTRAL_LEVEL as f32 + 0.5);
            bits = bits << LEVEL_BITS | level.clamp(0.0, (Self::LEVELS - 1) as f32) as u16;
        }
        Self(bits)
    }

    /// The level of a heap, which is below [`Self::LEVELS`].
    #[inline]
    pub fn level(self, heap: Nimber) -> usize {
        let shift = LEVEL_BITS * heap.min(Self::HEAPS as Nimber);
        let with_larger_heaps = u32::from(self.0) | (NEUTRAL_LEVEL as u32) << u16::BITS;
        (with_larger_heaps >> shift) as usize % Self::LEVELS
    }

    /// The leaning that a level stands for.
    pub fn leaning_of(level: usize) -> f32 {
        (level as f32 - NEUTRAL_LEVEL as f32) / LEVELS_PER_UNIT
    }

    /// All levels as one number.
    #[inline]
    pub fn to_bits(self) -> u16 {
        self.0
    }

    /// The leanings that have these bits.
    #[inline]
    pub fn from_bits(bits: u16) -> Self {
        Self(bits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_back(leanings: Leanings) -> [f32; 6] {
        [0, 1, 2, 3, 4, Nimber::MAX].map(|heap| Leanings::leaning_of(leanings.level(heap)))
    }

    #[test]
    fn each_heap_keeps_the_nearest_level() {
        assert_eq!(read_back(Leanings::new([0.2, -0.3, 1.8, -2.6])), [0.0, -0.5, 2.0, -2.5, 0.0, 0.0]);
        assert_eq!(read_back(Leanings::new([99.0, 0.0, -99.0, f32::INFINITY])), [3.5, 0.0, -4.0, 3.5, 0.0, 0.0]);
        assert_eq!(Leanings::new([0.0; 4]), Leanings::NEUTRAL);
    }
}
