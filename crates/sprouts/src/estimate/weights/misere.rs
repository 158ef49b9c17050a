//! The weights of misère play, as `tune` writes them.

#![allow(clippy::excessive_precision, clippy::approx_constant, reason = "the numbers are fitted")]

use sprague_core::{Factors, LeaningWeights, Policy, Restarts, SidePartWeights, SumWeights};

use super::{Features, Weight};

/// The weights of the features of a land in misère play.
pub const MISERE_WEIGHTS: Features<Weight> = Features {
    constant: Weight { win: 1.246, loss: 4.674 },
    log_lives: Weight { win: 3.375, loss: 2.811 },
    log_moves: Weight { win: 1.114, loss: 1.467 },
    spots: Weight { win: -0.031, loss: 0.028 },
    ones: Weight { win: -0.225, loss: -0.076 },
    twos: Weight { win: 0.205, loss: 0.177 },
    letters: Weight { win: 0.314, loss: 0.346 },
    regions: Weight { win: -0.097, loss: -0.203 },
    boundaries: Weight { win: -0.020, loss: 0.050 },
    scattered_spots: Weight { win: -0.008, loss: -0.060 },
    regions_with_spots: Weight { win: 0.050, loss: 0.091 },
    log_boundary_squares: Weight { win: -0.375, loss: -0.373 },
    small_regions: Weight { win: -0.207, loss: 0.287 },
    log_region_squares: Weight { win: 0.116, loss: -0.016 },
    regions_with_odd_spots: Weight { win: -0.363, loss: -0.324 },
    log_most_spots: Weight { win: -0.265, loss: -0.214 },
    leaves: Weight { win: -0.835, loss: -0.997 },
    main_boundaries: Weight { win: 0.288, loss: 0.217 },
    main_corners: Weight { win: 0.056, loss: -0.020 },
    log_other_moves: Weight { win: -0.119, loss: -0.124 },
    log_joined_lives: Weight { win: -0.988, loss: -0.167 },
    main_ones: Weight { win: -0.122, loss: -0.084 },
    odd_lives: Weight { win: 0.117, loss: 0.096 },
    most_spots_in_threes: Weight { win: 0.156, loss: 0.267 },
    most_spots_past_threes: Weight { win: 0.149, loss: 0.230 },
    most_spots_late_in_sixes: Weight { win: 0.426, loss: 0.316 },
    regions_with_spots_in_threes: Weight { win: -0.467, loss: -0.335 },
    hanging_spots: Weight { win: -0.147, loss: -0.061 },
};

/// The policy that was fitted together with [`MISERE_WEIGHTS`].
pub const MISERE_POLICY: Policy = Policy {
    by_heap: [
        Factors { win: 1.000, loss: 1.000 },
        Factors { win: 0.856, loss: 1.018 },
        Factors { win: 2.225, loss: 1.363 },
        Factors { win: 2.116, loss: 1.455 },
        Factors { win: 3.554, loss: 4.139 },
    ],
    entered_at_floor: Factors { win: 1.624, loss: 0.381 },
    entered_above_floor: Factors { win: 1.376, loss: 0.747 },
    heap_unknown: Factors { win: 0.472, loss: 1.053 },
    leaning: LeaningWeights::NONE,
    side_part: SidePartWeights { couple: 3.183, estimate: 0.077 },
    overlap: 1.000,
    patience: 1.068,
    restarts: Restarts { first: 111905.859, growth: 1.100 },
    sums: SumWeights {
        tree: Weight { win: 0.981, loss: 5.979 },
        tree_height: Weight { win: 2.294, loss: 2.408 },
        tree_options: Weight { win: 1.209, loss: 1.930 },
        side_tree: Weight { win: 1.058, loss: 0.410 },
        side_tree_size: Weight { win: 0.071, loss: 0.071 },
        side_component: Weight { win: 1.886, loss: 1.775 },
        side_component_size: Weight { win: -0.015, loss: 0.001 },
        only_trees: Weight { win: -1.198, loss: -2.026 },
    },
};
