//! Guesses how hard a land is to solve, from what it holds. This orders the search and decides nothing.
//!
//! The logarithm of each cost is a weighted sum of features, which a [`network`] may correct. `docs/solver.md` says how
//! the weights were fitted.

pub mod network;
pub mod weights;

use std::f32::consts::LOG2_E;

use sprague_core::rough::{exp2, log2};
use sprague_core::{Estimate, Leanings};

use crate::estimate::network::{Network, RowSum, input_of_lives, inputs_of_region};
use crate::estimate::weights::{FEATURE_COUNT, Features, Weight};
use crate::land::{Census, Land};

/// How many sums are made side by side. They become vector code, and add up in the same order on every platform.
const LANES: usize = 4;
/// Boundaries past this many do not raise the count of a region's moves, which would overflow.
const MAX_COUNTED_BOUNDARIES: u32 = 20;
/// Costs take this share of the correction that a network guesses for them. More makes long runs longer.
const TRUST_IN_WORK: f32 = 0.5;

/// The weights of the features, laid out for vector code.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimator {
    win: [f32; FEATURE_COUNT],
    loss: [f32; FEATURE_COUNT],
}

impl Estimator {
    pub const fn new(weights: Features<Weight>) -> Self {
        let weights = weights.to_array();
        let mut estimator = Self { win: [0.0; FEATURE_COUNT], loss: [0.0; FEATURE_COUNT] };
        let mut index = 0;
        while index < FEATURE_COUNT {
            estimator.win[index] = weights[index].win;
            estimator.loss[index] = weights[index].loss;
            index += 1;
        }
        estimator
    }

    pub fn estimate(&self, land: &Land) -> Estimate {
        let mut totals = Totals::default();
        for region in land.census() {
            totals.add(region);
        }
        let features = totals.features().to_array();
        Estimate::new(exp2(log_cost(&features, &self.win)), exp2(log_cost(&features, &self.loss)))
    }

    /// The estimate as a network corrects it, with the leanings that the network guesses.
    pub fn corrected_estimate(&self, land: &Land, network: &Network) -> Estimate {
        let mut totals = Totals::default();
        let mut sum = RowSum::default();
        for region in land.census() {
            totals.add(region);
            for input in inputs_of_region(region) {
                network.add_input(input, &mut sum);
            }
        }
        network.add_input(input_of_lives(totals.all.lives()), &mut sum);
        let [leanings @ .., work] = network.outputs(&sum);
        let correction = TRUST_IN_WORK * LOG2_E * work;
        let features = totals.features().to_array();
        let win = exp2(log_cost(&features, &self.win) + correction);
        let loss = exp2(log_cost(&features, &self.loss) + correction);
        Estimate::new(win, loss).with_leanings(Leanings::new(leanings))
    }
}

#[inline]
fn log_cost(features: &[f32; FEATURE_COUNT], weights: &[f32; FEATURE_COUNT]) -> f32 {
    let (feature_chunks, _) = features.as_chunks::<LANES>();
    let (weight_chunks, _) = weights.as_chunks::<LANES>();
    let mut sums = [0.0; LANES];
    for (features, weights) in feature_chunks.iter().zip(weight_chunks) {
        sums = std::array::from_fn(|lane| sums[lane] + features[lane] * weights[lane]);
    }
    (sums[0] + sums[1]) + (sums[2] + sums[3])
}

/// Counts over the regions of a land. [`Features`] says what each one means.
#[derive(Default)]
struct Totals {
    all: Census,
    moves: f32,
    regions: u32,
    most_spots: u32,
    regions_with_spots: u32,
    regions_with_odd_spots: u32,
    small_regions: u32,
    region_squares: u32,
    leaves: u32,
    regions_with_spots_in_threes: u32,
    hanging_spots: u32,
    /// The region that has most moves.
    main: Census,
    main_moves: f32,
}

impl Totals {
    #[inline(always)]
    fn add(&mut self, region: Census) {
        self.all.spots += region.spots;
        self.all.ones += region.ones;
        self.all.twos += region.twos;
        self.all.letters += region.letters;
        self.all.boundaries += region.boundaries;
        self.all.squares += region.squares;
        let moves = rough_move_count(region);
        self.moves += moves;
        if moves > self.main_moves {
            self.main = region;
            self.main_moves = moves;
        }
        self.leaves += u32::from(region.lives() <= 2 && region.corners == 2 && region.twos == 1 && region.spots == 0);
        self.regions += 1;
        self.most_spots = self.most_spots.max(region.spots);
        self.regions_with_spots += u32::from(region.spots > 0);
        self.regions_with_odd_spots += region.spots % 2;
        self.regions_with_spots_in_threes += u32::from(region.spots > 0 && region.spots.is_multiple_of(3));
        self.hanging_spots += u32::from(region.spots > 0 && region.corners == 1);
        self.small_regions += u32::from(region.spots == 0 && region.corners <= 2);
        self.region_squares += region.corners * region.corners;
    }

    #[inline(always)]
    fn features(&self) -> Features<f32> {
        let all = self.all;
        Features {
            constant: 1.0,
            log_lives: log2(all.lives() as f32),
            log_moves: log2(self.moves + 1.0),
            spots: all.spots as f32,
            ones: all.ones as f32,
            twos: all.twos as f32,
            letters: all.letters as f32,
            regions: self.regions as f32,
            boundaries: all.boundaries as f32,
            scattered_spots: (all.spots - self.most_spots) as f32,
            regions_with_spots: self.regions_with_spots as f32,
            log_boundary_squares: log2((all.squares + 1) as f32),
            small_regions: self.small_regions as f32,
            log_region_squares: log2((self.region_squares + 1) as f32),
            regions_with_odd_spots: self.regions_with_odd_spots as f32,
            log_most_spots: log2((self.most_spots + 1) as f32),
            leaves: self.leaves as f32,
            main_boundaries: self.main.boundaries as f32,
            main_corners: self.main.corners as f32,
            log_other_moves: log2(self.moves - self.main_moves + 1.0),
            log_joined_lives: log2((all.lives() - 3 * all.spots + 1) as f32),
            main_ones: self.main.ones as f32,
            odd_lives: (all.lives() % 2) as f32,
            most_spots_in_threes: (self.most_spots.is_multiple_of(3) && self.most_spots > 0).into(),
            most_spots_past_threes: (self.most_spots % 3 == 1).into(),
            most_spots_late_in_sixes: (self.most_spots % 6 >= 3).into(),
            regions_with_spots_in_threes: self.regions_with_spots_in_threes as f32,
            hanging_spots: self.hanging_spots as f32,
        }
    }
}

/// Roughly how many moves a region has. A line within one boundary splits the region, and shares out all else in it.
#[inline]
pub(crate) fn rough_move_count(region: Census) -> f32 {
    let has_spots = u32::from(region.spots > 0);
    let lines_within = (region.squares - region.corners) / 2 + has_spots;
    let ways_to_share = ((region.spots + 1) << region.boundaries.min(MAX_COUNTED_BOUNDARIES)) as f32 / 2.0;
    let lines_between = (region.corners * region.corners - region.squares) / 2 + region.corners * has_spots;
    lines_within as f32 * ways_to_share + lines_between as f32
}
