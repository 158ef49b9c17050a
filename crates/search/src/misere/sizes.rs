//! Guesses how hard a whole is from the sizes of its parts. This orders the search and decides nothing.
//!
//! The square roots of the parts' costs add up, and each part beside the largest multiplies the result.

use sprague_core::rough::{exp2, log2};
use sprague_core::{Component, Estimate, SumWeights, Weight};

use super::whole::{self, Whole};

/// A size grows by this many steps when its cost doubles.
const STEPS_PER_DOUBLING: f32 = 4.0;
/// How many sizes there are.
const SIZES: usize = 1 << u8::BITS;
/// From one size to the next, the square root of the cost grows by this: the eighth root of 2.
const ROOT_STEP: f32 = 1.090_507_7;

/// The square root of the cost that each size stands for.
const ROOTS: [f32; SIZES] = {
    let mut roots = [1.0; SIZES];
    let mut size = 1;
    while size < SIZES {
        roots[size] = roots[size - 1] * ROOT_STEP;
        size += 1;
    }
    roots
};

/// The logarithms of the costs of proving a part won and lost, in steps.
#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    pub win: u8,
    pub loss: u8,
}

impl Size {
    #[inline]
    pub fn of_estimate(estimate: Estimate) -> Self {
        Self::from_logarithms(log2(estimate.win()), log2(estimate.loss()))
    }

    pub fn of_tree(height: u32, options: usize, weights: &SumWeights) -> Self {
        let mut sum = weights.tree;
        add_times(&mut sum, weights.tree_height, Weight::both(log2(height as f32)));
        add_times(&mut sum, weights.tree_options, Weight::both(log2(options as f32)));
        Self::from_logarithms(sum.win, sum.loss)
    }

    #[inline]
    fn from_logarithms(win: f32, loss: f32) -> Self {
        Self { win: (STEPS_PER_DOUBLING * win) as u8, loss: (STEPS_PER_DOUBLING * loss) as u8 }
    }

    #[inline]
    fn logarithms(self) -> Weight {
        Weight { win: f32::from(self.win) / STEPS_PER_DOUBLING, loss: f32::from(self.loss) / STEPS_PER_DOUBLING }
    }
}

#[inline]
fn add_times(sum: &mut Weight, weight: Weight, feature: Weight) {
    sum.win += weight.win * feature.win;
    sum.loss += weight.loss * feature.loss;
}

#[inline]
pub(super) fn estimate(whole: &Whole, weights: &SumWeights) -> Estimate {
    let mut win_root = 0.0;
    let mut loss_root = 0.0;
    let mut exponents = Weight::both(0.0);
    let mut only_trees = true;
    let mut largest: Option<&[u8]> = None;
    for part in whole::parts(whole.key()) {
        let size = whole::size(part);
        win_root += ROOTS[usize::from(size.win)];
        loss_root += ROOTS[usize::from(size.loss)];
        only_trees &= whole::is_tree(part);
        let is_larger = largest.is_none_or(|largest| size.loss > whole::size(largest).loss);
        let Some(side) = (if is_larger { largest.replace(part) } else { Some(part) }) else { continue };
        let (per_part, per_size) = if whole::is_tree(side) {
            (weights.side_tree, weights.side_tree_size)
        } else {
            (weights.side_component, weights.side_component_size)
        };
        add_times(&mut exponents, per_part, Weight::both(1.0));
        add_times(&mut exponents, per_size, whole::size(side).logarithms());
    }
    if only_trees {
        add_times(&mut exponents, weights.only_trees, Weight::both(1.0));
    }
    Estimate::new(win_root * win_root * exp2(exponents.win), loss_root * loss_root * exp2(exponents.loss))
}
