//! Solves small positions by going through all their moves. It uses version 1, which knows nothing of rules or ports.

use std::collections::{BTreeMap, BTreeSet};

use crate::canonical::canonical;
use crate::land::{Land, lands};
use crate::moves::each_option;
use crate::notation;
use crate::version::Version;

/// The value that [`misere_outcome`] gives a sum that the mover wins.
pub const WON: u64 = 0;
/// The value that [`misere_outcome`] gives a sum that the mover loses.
pub const LOST: u64 = 1;

/// Canonical lands, in order.
pub type Sum = Vec<Land>;

pub fn land(text: &str) -> Land {
    notation::read_land(text, Version::One, 1).unwrap()
}

/// Gives each sum a value, which a function computes from the values of its options.
pub struct Evaluator<F> {
    value_from_options: F,
    /// The value of every sum that has come up.
    pub values: BTreeMap<Sum, u64>,
}

impl<F: FnMut(BTreeSet<u64>) -> u64> Evaluator<F> {
    pub fn new(value_from_options: F) -> Self {
        Self { value_from_options, values: BTreeMap::new() }
    }

    pub fn value_of_land(&mut self, land: Land) -> u64 {
        self.value_of_sum(&[land])
    }

    pub fn value_of_sum(&mut self, sum: &[Land]) -> u64 {
        if let Some(&value) = self.values.get(sum) {
            return value;
        }
        let option_values = options_of_sum(sum).iter().map(|option| self.value_of_sum(option)).collect();
        let value = (self.value_from_options)(option_values);
        self.values.insert(sum.to_vec(), value);
        value
    }
}

fn options_of_sum(sum: &[Land]) -> BTreeSet<Sum> {
    let mut options = BTreeSet::new();
    for (index, land) in sum.iter().enumerate() {
        each_option(land, Version::One, |option| {
            let mut after = sum.to_vec();
            after.remove(index);
            after.extend(lands(option).map(canonical));
            after.sort();
            options.insert(after);
        });
    }
    options
}

pub fn mex(option_values: BTreeSet<u64>) -> u64 {
    (0..).find(|value| !option_values.contains(value)).unwrap()
}

pub fn misere_outcome(option_outcomes: BTreeSet<u64>) -> u64 {
    if option_outcomes.is_empty() || option_outcomes.contains(&LOST) { WON } else { LOST }
}

/// Every land that can come up in a game from this one.
pub fn lands_below(text: &str) -> BTreeSet<Land> {
    let mut evaluator = Evaluator::new(mex);
    evaluator.value_of_land(land(text));
    evaluator.values.into_keys().flatten().collect()
}
