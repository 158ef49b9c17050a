//! Sums in both conventions, for games that behave like Nim in misère play too.
//!
//! Give the end of the game the value 1 rather than 0, and the mex rule gives each position a *misère value*, 0
//! exactly where the mover loses in misère play. In a *tame* game a position is either *firm*, with both values
//! equal, or *fickle*, with 0 and 1 swapped; and a sum is fickle exactly when all its parts are (Conway, On Numbers
//! and Games, chapter 12).
//!
//! In Nim (Bouton, 1901) and in every subtraction game (Ferguson, 1974), a heap is fickle exactly when its nimber
//! is 0 or 1. Wythoff's game is tame as well (Gurvich and Ho, 2018).

use num_bigint::BigUint;
use sprague_core::Convention;

/// What a position of a tame game brings to a sum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Genus {
    /// Its value in normal play.
    pub nimber: BigUint,
    /// Whether its value in misère play is the other of 0 and 1.
    pub fickle: bool,
}

/// A value that a position should have, in a convention.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Aim {
    /// The convention in which `value` is meant.
    pub convention: Convention,
    /// 0 aims at positions that the mover loses.
    pub value: BigUint,
}

/// The parts of a sum, added up.
#[derive(Clone, Default)]
pub struct Total {
    nimber: BigUint,
    firm_parts: usize,
}

impl Genus {
    /// A heap of Nim or of a subtraction game, from its nimber.
    pub fn of_heap(nimber: BigUint) -> Self {
        Self { fickle: nimber.bits() <= 1, nimber }
    }

    /// Its value in a convention.
    pub fn value(&self, convention: Convention) -> BigUint {
        &self.nimber ^ BigUint::from(self.fickle && convention == Convention::Misere)
    }

    /// Whether it has the value aimed at.
    pub fn meets(&self, aim: &Aim) -> bool {
        self.value(aim.convention) == aim.value
    }
}

impl Aim {
    /// At the positions that the mover loses.
    pub fn loss(convention: Convention) -> Self {
        Self { convention, value: BigUint::ZERO }
    }

    /// The nimber of the Nim and subtraction heaps that meet it.
    pub fn heap_nimber(&self) -> BigUint {
        Genus::of_heap(self.value.clone()).value(self.convention)
    }
}

impl Total {
    /// Adds a part.
    pub fn add(&mut self, part: &Genus) {
        self.nimber ^= &part.nimber;
        self.firm_parts += usize::from(!part.fickle);
    }

    /// The total of the other parts.
    #[must_use]
    pub fn without(&self, part: &Genus) -> Self {
        Self {
            nimber: &self.nimber ^ &part.nimber,
            firm_parts: self.firm_parts.saturating_sub(usize::from(!part.fickle)),
        }
    }

    /// The sum as a whole.
    pub fn genus(&self) -> Genus {
        Genus { nimber: self.nimber.clone(), fickle: self.firm_parts == 0 }
    }

    /// What one more part must meet for the sum to meet `aim`. Beside a firm part, its convention makes no difference.
    pub fn aim_for_rest(&self, aim: &Aim) -> Aim {
        let convention = if self.firm_parts == 0 { aim.convention } else { Convention::Normal };
        Aim { convention, value: &aim.value ^ &self.nimber }
    }
}

impl<'a> FromIterator<&'a Genus> for Total {
    fn from_iter<I: IntoIterator<Item = &'a Genus>>(parts: I) -> Self {
        let mut total = Self::default();
        parts.into_iter().for_each(|part| total.add(part));
        total
    }
}
