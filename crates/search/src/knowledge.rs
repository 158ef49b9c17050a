//! What has been proved about a component's nimber.

use sprague_core::Nimber;

use crate::arena::{high, join, low};

/// Either the nimber, or a *floor* below which it is not, with some of the next values ruled out too.
//
//    63 . . . . . . . . 32   31      30     29 . . . . . . . . . . . 0
//   +----------------------+-----+--------+----------------------------+
//   | the nimber, or floor |exact|imported| bit i: it is not floor + i |    bit 0 is always clear
//   +----------------------+-----+--------+----------------------------+
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Knowledge(pub u64);

const EXACT: u32 = 1 << 31;
const IMPORTED: u32 = 1 << 30;
const WINDOW: Nimber = 30;

impl Knowledge {
    pub fn exactly(nimber: Nimber) -> Self {
        Self(join(nimber, EXACT))
    }

    #[inline]
    pub fn nimber(self) -> Option<Nimber> {
        (low(self.0) & EXACT != 0).then_some(self.floor())
    }

    /// Whether any of it rests on a value that was taken on trust.
    #[inline]
    pub fn is_imported(self) -> bool {
        low(self.0) & IMPORTED != 0
    }

    #[inline]
    pub fn marked(self, imported: bool) -> Self {
        Self(self.0 & !u64::from(IMPORTED) | u64::from(IMPORTED * u32::from(imported)))
    }

    /// The least value that the nimber may have.
    #[inline]
    pub fn floor(self) -> Nimber {
        high(self.0)
    }

    /// Whether the mover wins the component plus a heap of this size, if that is known.
    #[inline]
    pub fn mover_wins(self, heap: Nimber) -> Option<bool> {
        match self.nimber() {
            Some(nimber) => Some(nimber != heap),
            None => (heap < self.floor() || low(self.0) & self.bit(heap) != 0).then_some(true),
        }
    }

    /// Whether a win with this heap could be recorded. If not, the floor has to be raised first.
    #[inline]
    pub fn can_record(self, heap: Nimber) -> bool {
        heap.saturating_sub(self.floor()) < WINDOW
    }

    #[inline]
    fn bit(self, value: Nimber) -> u32 {
        value.checked_sub(self.floor()).filter(|&offset| offset < WINDOW).map_or(0, |offset| 1 << offset)
    }

    /// Adds that the nimber is not `value`, if that can be recorded.
    #[inline]
    pub fn excluding(self, value: Nimber) -> Self {
        if self.nimber().is_some() {
            return self;
        }
        let excluded = low(self.0) & !IMPORTED | self.bit(value);
        let rise = excluded.trailing_ones();
        Self(join(self.floor() + rise, excluded >> rise)).marked(self.is_imported())
    }

    /// Adds the values that `other` rules out, as far as they can be recorded. Neither may be exact.
    pub fn with(self, other: Self) -> Self {
        let (higher, lower) = if self.floor() >= other.floor() { (self, other) } else { (other, self) };
        let window = (0..WINDOW).map(|offset| lower.floor().saturating_add(offset));
        window.filter(|&value| lower.mover_wins(value) == Some(true)).fold(higher, Self::excluding)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_knows_just_what_it_was_told() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let (mut knowledge, mut told) = (Knowledge::default(), [false; 120]);
            for _ in 0..300 {
                let value = rng.u32(..80);
                told[value as usize] |= knowledge.can_record(value);
                knowledge = knowledge.excluding(value);
                for (heap, &told) in (0..).zip(&told) {
                    assert_eq!(knowledge.mover_wins(heap), told.then_some(true));
                }
            }
        }
    }

    #[test]
    fn two_together_know_what_either_does() {
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..500 {
            let [a, b] = [(); 2]
                .map(|()| (0..rng.u32(..150)).fold(Knowledge::default(), |known, _| known.excluding(rng.u32(..40))));
            for heap in 0..80 {
                assert_eq!(a.with(b).mover_wins(heap), a.mover_wins(heap).or(b.mover_wins(heap)));
            }
        }
    }
}
