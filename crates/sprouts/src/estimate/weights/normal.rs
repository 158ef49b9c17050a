//! The weights of normal play, as `tune` writes them.

#![allow(clippy::excessive_precision, clippy::approx_constant, reason = "the numbers are fitted")]

use sprague_core::{Factors, Policy, Restarts, SidePartWeights, SumWeights};

use super::{Features, Weight};

/// The weights of the features of a land in normal play.
pub const NORMAL_WEIGHTS: Features<Weight> = Features {
    constant: Weight { win: 1.150, loss: 4.770 },
    log_lives: Weight { win: 3.287, loss: 2.357 },
    log_moves: Weight { win: 1.015, loss: 1.632 },
    spots: Weight { win: -0.062, loss: -0.008 },
    ones: Weight { win: -0.024, loss: -0.074 },
    twos: Weight { win: 0.394, loss: 0.336 },
    letters: Weight { win: 0.273, loss: 0.286 },
    regions: Weight { win: -0.097, loss: -0.131 },
    boundaries: Weight { win: -0.036, loss: -0.010 },
    scattered_spots: Weight { win: -0.060, loss: -0.099 },
    regions_with_spots: Weight { win: -0.370, loss: 0.054 },
    log_boundary_squares: Weight { win: -0.413, loss: -0.551 },
    small_regions: Weight { win: 0.098, loss: 0.383 },
    log_region_squares: Weight { win: 0.082, loss: -0.007 },
    regions_with_odd_spots: Weight { win: -0.244, loss: -0.213 },
    log_most_spots: Weight { win: -0.166, loss: -0.198 },
    leaves: Weight { win: -0.343, loss: -0.598 },
    main_boundaries: Weight { win: 0.359, loss: 0.357 },
    main_corners: Weight { win: 0.078, loss: 0.047 },
    log_other_moves: Weight { win: -0.201, loss: -0.125 },
    log_joined_lives: Weight { win: -0.782, loss: -0.023 },
    main_ones: Weight { win: 0.102, loss: 0.106 },
    odd_lives: Weight { win: -0.005, loss: 0.043 },
    most_spots_in_threes: Weight { win: 0.393, loss: 0.579 },
    most_spots_past_threes: Weight { win: 0.000, loss: 0.000 },
    most_spots_late_in_sixes: Weight { win: 0.000, loss: 0.000 },
    regions_with_spots_in_threes: Weight { win: 0.000, loss: 0.000 },
    hanging_spots: Weight { win: 0.000, loss: 0.000 },
};

/// The policy that was fitted together with [`NORMAL_WEIGHTS`].
pub const NORMAL_POLICY: Policy = Policy {
    by_heap: [
        Factors { win: 1.000, loss: 1.000 },
        Factors { win: 0.680, loss: 0.948 },
        Factors { win: 2.225, loss: 1.363 },
        Factors { win: 2.116, loss: 1.455 },
        Factors { win: 3.554, loss: 4.139 },
    ],
    entered_at_floor: Factors { win: 1.805, loss: 0.435 },
    entered_above_floor: Factors { win: 1.052, loss: 1.060 },
    heap_unknown: Factors { win: 0.472, loss: 1.053 },
    side_part: SidePartWeights { couple: 3.183, estimate: 0.077 },
    overlap: 0.988,
    patience: 1.037,
    restarts: Restarts { first: 37570.648, growth: 1.100 },
    sums: SumWeights::DEFAULT,
};
