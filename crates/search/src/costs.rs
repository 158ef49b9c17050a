//! Proof and disproof numbers.
//!
//! Everything here is guidance: it decides where the search looks, and never what it concludes.

use sprague_core::rough::exp2;
use sprague_core::{Estimate, Factors, Leanings, Nimber, Policy, Weight};

use crate::word::{high, join, low};

/// The leading half of the bits of a float: its sign, its exponent and seven bits of its fraction.
const LEADING_HALF: u32 = 0xffff_0000;

/// The work thought to be left to prove that the mover wins, and that the mover loses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Costs {
    pub win: f32,
    pub loss: f32,
}

/// What a game guesses about a component.
#[derive(Clone, Copy)]
pub(crate) struct Guess {
    pub costs: Costs,
    pub leanings: Leanings,
}

/// The factors on the costs of a couple, for each level of its leaning.
pub(crate) struct LeaningFactors {
    estimated: [Factors; Leanings::LEVELS],
    searched: [Factors; Leanings::LEVELS],
}

impl From<Estimate> for Guess {
    #[inline]
    fn from(estimate: Estimate) -> Self {
        Self { costs: Costs { win: estimate.win(), loss: estimate.loss() }, leanings: estimate.leanings() }
    }
}

impl LeaningFactors {
    pub fn new(policy: &Policy) -> Self {
        Self { estimated: by_level(policy.leaning.estimated), searched: by_level(policy.leaning.searched) }
    }

    /// The estimated costs of a component, as its leaning to a heap changes them.
    #[inline]
    pub fn estimate(&self, guess: Guess, heap: Nimber) -> Costs {
        guess.costs.times(self.estimated[guess.leanings.level(heap)])
    }

    /// The factors on the costs that follow from the options of a couple.
    #[inline]
    pub fn searched(&self, guess: Guess, heap: Nimber) -> Factors {
        self.searched[guess.leanings.level(heap)]
    }
}

fn by_level(weight: Weight) -> [Factors; Leanings::LEVELS] {
    std::array::from_fn(|level| {
        let leaning = Leanings::leaning_of(level);
        Factors { win: exp2(weight.win * leaning), loss: exp2(weight.loss * leaning) }
    })
}

impl Costs {
    /// Limits that no costs reach.
    pub const UNLIMITED: Self = Self { win: f32::INFINITY, loss: f32::INFINITY };
    /// The start of a sum of costs.
    pub const ZERO: Self = Self { win: 0.0, loss: 0.0 };

    pub fn to_bits(self) -> u64 {
        join(self.win.to_bits(), self.loss.to_bits())
    }

    #[inline]
    pub fn from_bits(bits: u64) -> Self {
        Self { win: f32::from_bits(high(bits)), loss: f32::from_bits(low(bits)) }
    }

    /// The leading half of each cost.
    #[inline]
    pub fn to_short_bits(self) -> u32 {
        (self.win.to_bits() & LEADING_HALF) | (self.loss.to_bits() >> 16)
    }

    #[inline]
    pub fn from_short_bits(bits: u32) -> Self {
        Self { win: f32::from_bits(bits & LEADING_HALF), loss: f32::from_bits(bits << 16) }
    }

    /// The costs of a couple not yet entered, from the estimate for its component.
    ///
    /// `floor` is the least that its nimber may be, if the component has been entered with another heap.
    #[inline]
    pub fn with_heap(self, heap: Nimber, floor: Option<Nimber>, policy: &Policy) -> Self {
        let last = policy.by_heap.len() - 1;
        let costs = self.times(policy.by_heap[last.min(heap as usize)]);
        match floor {
            None => costs,
            Some(floor) if heap > floor => costs.times(policy.entered_above_floor),
            Some(_) => costs.times(policy.entered_at_floor),
        }
    }

    #[inline]
    pub fn times(self, factors: Factors) -> Self {
        Self { win: self.win * factors.win, loss: self.loss * factors.loss }
    }

    #[inline]
    pub fn divided_by(self, factors: Factors) -> Self {
        Self { win: self.win / factors.win, loss: self.loss / factors.loss }
    }

    #[inline]
    pub fn plus(self, other: Self) -> Self {
        Self { win: self.win + other.win, loss: self.loss + other.loss }
    }

    /// What a side part adds to its option, given the costs of its least open couple.
    #[inline]
    pub fn of_side_part(self, estimate: Self, policy: &Policy) -> Self {
        let weights = policy.side_part;
        let cost = weights.couple * self.win.min(self.loss) + weights.estimate * estimate.loss;
        Self { win: cost, loss: cost }
    }

    /// Whether either cost has reached its limit.
    pub fn reach(self, limits: Self) -> bool {
        self.win >= limits.win || self.loss >= limits.loss
    }
}
