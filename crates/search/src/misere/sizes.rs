//! Guesses how hard a whole is from the sizes of its parts. This orders the search and decides nothing.
//!
//! A size is four times log2 of the cost of proving the part lost. `docs/solver.md` says how the weights were fitted.

use sprague_core::Estimate;

use super::whole::{self, Whole};

/// A loss costs this many times more than a win.
const LOSS_OVER_WIN: f32 = 24.0;
/// What each further part multiplies the cost by, and what it is worth that all parts are trees.
const PER_PART: f32 = 2.0;
const ONLY_TREES: f32 = 0.3;

/// The square root of the cost that each size stands for.
const ROOTS: [f32; 256] = {
    let (mut roots, mut size) = ([1.0; 256], 1);
    while size < 256 {
        roots[size] = roots[size - 1] * 1.090_507_7;
        size += 1;
    }
    roots
};

/// Four times log2, from the exponent and the first two bits of the fraction.
fn size_of_cost(cost: f32) -> u8 {
    (cost.to_bits() >> 21).saturating_sub(127 << 2).min(255) as u8
}

pub(super) fn of_estimate(estimate: Estimate) -> u8 {
    size_of_cost(estimate.loss())
}

pub(super) fn of_tree(height: u32, options: usize) -> u8 {
    let (height, options) = (height as f32, options as f32);
    size_of_cost(40.0 * height * height * options * options.sqrt())
}

#[inline]
pub(super) fn estimate(whole: &Whole) -> Estimate {
    let (mut root, mut factor, mut only_trees) = (0.0, 1.0 / PER_PART, true);
    for part in whole::parts(&whole.0) {
        root += ROOTS[usize::from(whole::size(part))];
        factor *= PER_PART;
        only_trees &= whole::is_tree(part);
    }
    let loss = root * root * factor * if only_trees { ONLY_TREES } else { 1.0 };
    Estimate::new(loss / LOSS_OVER_WIN, loss)
}
