//! The nimbers of a subtraction game.

use std::ops::RangeInclusive;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use sprague_core::{Meter, Stop};

use crate::period::Period;
use crate::sequence::{Rule, Sequence};
use crate::set::Set;

/// The nimbers of the heaps of one subtraction game.
///
/// If any amount from a to b may be taken, a heap of n has the nimber ⌊(n mod (a + b)) / a⌋ (Winning Ways, chapter
/// 4). Other sets are computed heap by heap, until a period is proved.
pub struct Subtraction {
    set: Set,
    sequence: Sequence<Mex>,
}

#[derive(Clone, Default)]
struct Mex {
    seen: Vec<bool>,
}

impl Rule for Mex {
    #[inline]
    fn next(&mut self, moves: &[u32], before: &[u32]) -> u32 {
        let options = moves.iter().map(|&amount| before[before.len() - amount as usize]);
        if moves.len() < u64::BITS as usize {
            return options.fold(0u64, |seen, nimber| seen | 1 << nimber).trailing_ones();
        }
        // No nimber so far exceeds the number of moves.
        self.seen.clear();
        self.seen.resize(moves.len() + 1, false);
        options.for_each(|nimber| self.seen[nimber as usize] = true);
        self.seen.iter().take_while(|&&seen| seen).count() as u32
    }
}

impl Subtraction {
    /// The game with this set, which may hold `memory` bytes.
    pub fn new(set: &Set, memory: usize) -> Self {
        Self { set: set.clone(), sequence: Sequence::new(Mex::default(), set, memory) }
    }

    /// How many bytes it holds.
    pub fn bytes(&self) -> usize {
        self.sequence.bytes()
    }

    /// How many heaps have been computed one by one.
    pub fn computed(&self) -> u64 {
        self.sequence.computed()
    }

    /// The nimber of a heap.
    pub fn nimber(&mut self, heap: &BigUint, meter: &Meter) -> Result<BigUint, Stop> {
        match self.set.as_range() {
            Some((least, most)) => Ok(heap % (least + most) / least),
            None => self.sequence.term(heap, meter).map(Into::into),
        }
    }

    /// Calls `visit` with the runs of amounts, smallest first, whose taking leaves a heap with this nimber.
    pub fn takes_to(
        &mut self,
        heap: &BigUint,
        nimber: &BigUint,
        meter: &Meter,
        mut visit: impl FnMut(RangeInclusive<BigUint>),
    ) -> Result<(), Stop> {
        let Some((least, most)) = self.set.as_range() else {
            let nimber = nimber.to_u32();
            return self.sequence.each_move(heap, meter, |amount, left| {
                if Some(left) == nimber {
                    visit(amount.into()..=amount.into());
                }
            });
        };
        if heap < least {
            return Ok(());
        }
        // What can be left spans less than a period, so it meets the nimber's block in two periods at most.
        let (period, lowest, highest) = (least + most, heap - most.min(heap), heap - least);
        let mut starts = vec![&highest - &highest % &period, &lowest - &lowest % &period];
        starts.dedup();
        for start in starts {
            let from = (&start + nimber * least).max(lowest.clone());
            let to = (start + ((nimber + 1u8) * least).min(period.clone()) - 1u8).min(highest.clone());
            if from <= to {
                visit(heap - to..=heap - from);
            }
        }
        Ok(())
    }

    /// The least period of the nimbers, if it is proved by a formula or by the heaps up to `limit`.
    pub fn period(&mut self, limit: u64, meter: &Meter) -> Result<Option<Period>, Stop> {
        match self.set.as_range() {
            Some((least, most)) => Ok((least + most).to_u64().map(|length| Period { preperiod: 0, length })),
            None => self.sequence.period(limit, meter),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_that_must_slide_gives_the_same_answers() {
        let (set, meter) = ("2,3,4,7,8,10,13,14,16,17".parse().unwrap(), Meter::default());
        let (mut roomy, mut tight) = (Subtraction::new(&set, 1 << 20), Subtraction::new(&set, 1000));
        for heap in [500u64, 3, 499, 40, 41, 42, 100_000, 0, 777].into_iter().chain(0..200).map(BigUint::from) {
            let [a, b] = [&mut roomy, &mut tight].map(|game| {
                let mut takes = Vec::new();
                game.takes_to(&heap, &BigUint::ZERO, &meter, |run| takes.push(run)).unwrap();
                (game.nimber(&heap, &meter), takes)
            });
            assert_eq!(a, b, "{heap}");
        }
        assert_eq!(tight.period(u64::MAX, &meter), Ok(Some(Period { preperiod: 214, length: 306 })));
        assert!(tight.bytes() <= 1000);
    }
}
