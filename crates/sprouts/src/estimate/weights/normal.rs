//! The weights of normal play, as `tune` writes them.

#![allow(clippy::excessive_precision, clippy::approx_constant, reason = "the numbers are fitted")]

use sprague_core::{Factors, LeaningWeights, Policy, Restarts, SidePartWeights, SumWeights};

use super::{Features, Weight};

/// The weights of the features of a land in normal play.
pub const NORMAL_WEIGHTS: Features<Weight> = Features {
    constant: Weight { win: 0.947, loss: 4.973 },
    log_lives: Weight { win: 2.929, loss: 2.308 },
    log_moves: Weight { win: 0.996, loss: 1.511 },
    spots: Weight { win: -0.058, loss: 0.009 },
    ones: Weight { win: 0.033, loss: 0.038 },
    twos: Weight { win: 0.436, loss: 0.389 },
    letters: Weight { win: 0.265, loss: 0.235 },
    regions: Weight { win: 0.026, loss: -0.024 },
    boundaries: Weight { win: 0.025, loss: -0.065 },
    scattered_spots: Weight { win: -0.031, loss: -0.068 },
    regions_with_spots: Weight { win: -0.344, loss: 0.093 },
    log_boundary_squares: Weight { win: -0.378, loss: -0.522 },
    small_regions: Weight { win: 0.115, loss: 0.289 },
    log_region_squares: Weight { win: 0.297, loss: 0.147 },
    regions_with_odd_spots: Weight { win: -0.210, loss: -0.103 },
    log_most_spots: Weight { win: -0.379, loss: -0.475 },
    leaves: Weight { win: -0.494, loss: -0.606 },
    main_boundaries: Weight { win: 0.403, loss: 0.387 },
    main_corners: Weight { win: 0.072, loss: 0.034 },
    log_other_moves: Weight { win: -0.097, loss: -0.064 },
    log_joined_lives: Weight { win: -0.989, loss: -0.125 },
    main_ones: Weight { win: 0.005, loss: -0.021 },
    odd_lives: Weight { win: 0.010, loss: 0.116 },
    most_spots_in_threes: Weight { win: 0.309, loss: 0.561 },
    most_spots_past_threes: Weight { win: 0.021, loss: 0.060 },
    most_spots_late_in_sixes: Weight { win: 0.176, loss: 0.183 },
    regions_with_spots_in_threes: Weight { win: 0.092, loss: 0.140 },
    hanging_spots: Weight { win: 0.184, loss: 0.158 },
};

/// The policy that was fitted together with [`NORMAL_WEIGHTS`].
pub const NORMAL_POLICY: Policy = Policy {
    by_heap: [
        Factors { win: 1.000, loss: 1.000 },
        Factors { win: 0.651, loss: 1.179 },
        Factors { win: 1.777, loss: 1.499 },
        Factors { win: 1.937, loss: 1.655 },
        Factors { win: 4.916, loss: 6.351 },
    ],
    entered_at_floor: Factors { win: 1.850, loss: 0.401 },
    entered_above_floor: Factors { win: 1.260, loss: 0.949 },
    heap_unknown: Factors { win: 0.429, loss: 0.921 },
    leaning: LeaningWeights {
        estimated: Weight { win: 0.290, loss: -0.360 },
        searched: Weight { win: 0.000, loss: -0.115 },
    },
    side_part: SidePartWeights { couple: 4.490, estimate: 0.088 },
    overlap: 1.000,
    patience: 1.036,
    restarts: Restarts { first: 38207.113, growth: 1.100 },
    sums: SumWeights::DEFAULT,
};
