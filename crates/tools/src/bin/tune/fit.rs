//! Simultaneous-perturbation descent on the logarithm of the work.
//!
//! All weights are nudged at once, each up or down at random, and one position is solved with the nudge and with its
//! opposite. The weights then move towards the side that took less work.

use fastrand::Rng;
use sprague_core::{Convention, Factors, Policy, SumWeights};
use sprague_sprouts::Position;
use sprague_sprouts::weights::{Features, Weight};
use sprague_tools::work::{Bench, Tuning, in_parallel};

/// How far both weights of each feature are nudged together: further for features that vary less. Scaling all costs
/// alike changes nothing, so the constant has no such nudge.
const FEATURE_NUDGES: Features<f32> = Features {
    constant: 0.0,
    log_lives: 0.3,
    log_moves: 0.15,
    spots: 0.025,
    ones: 0.08,
    twos: 0.08,
    letters: 0.06,
    regions: 0.08,
    boundaries: 0.08,
    scattered_spots: 0.025,
    regions_with_spots: 0.12,
    log_boundary_squares: 0.1,
    small_regions: 0.1,
    log_region_squares: 0.1,
    regions_with_odd_spots: 0.12,
    log_most_spots: 0.1,
    leaves: 0.12,
    main_boundaries: 0.08,
    main_corners: 0.04,
    log_other_moves: 0.06,
    log_joined_lives: 0.2,
    main_ones: 0.08,
    odd_lives: 0.12,
    most_spots_in_threes: 0.12,
    most_spots_past_threes: 0.12,
    most_spots_late_in_sixes: 0.12,
    regions_with_spots_in_threes: 0.12,
    hanging_spots: 0.12,
};
/// The two weights of a feature are nudged apart by this share of its nudge.
const APART_SHARE: f32 = 0.35;
/// How far the logarithm of a factor is nudged.
const FACTOR_NUDGE: f32 = 0.17;
/// How far the policy's overlap is nudged.
const OVERLAP_NUDGE: f32 = 0.06;
/// The least overlap that is tried.
const MIN_OVERLAP: f32 = 0.2;

/// At first the weights move by this many nudges for each unit of difference.
const FIRST_RATE: f32 = 0.12;
/// The rate falls by this share over the whole run.
const RATE_DECAY: f32 = 0.7;
/// One lucky or unlucky pair of runs counts as no greater a difference than this.
const MAX_DIFFERENCE: f64 = 0.6;
/// How many pairs of runs are made between two moves of the weights.
const PAIRS_PER_BATCH: u64 = 16;
/// How many numbers are nudged: at least as many as a tuning has.
const DIMENSIONS: usize = 96;

/// How many nudges each number of a tuning is from the shipped one.
type Offsets = [f32; DIMENSIONS];

/// A position, and the direction in which each number is nudged for it: 1 or -1.
struct Trial<'a> {
    position: &'a Position,
    signs: Offsets,
}

fn tuning_at(convention: Convention, offsets: Offsets) -> Tuning {
    let mut offsets = offsets.into_iter();
    let mut next_offset = || offsets.next().expect("there is an offset for each number of a tuning");
    let mut tuning = Tuning::shipped(convention);
    let mut weights = tuning.weights.to_array();
    for (weight, nudge) in weights.iter_mut().zip(FEATURE_NUDGES.to_array()) {
        nudge_weight(weight, nudge, &mut next_offset);
    }
    tuning.weights = Features::from_array(weights);
    nudge_policy(&mut tuning.policy, &mut next_offset);
    match convention {
        Convention::Normal => nudge_sums_of_nimbers(&mut tuning.policy, &mut next_offset),
        Convention::Misere => nudge_misere_sums(&mut tuning.policy.sums, &mut next_offset),
    }
    tuning
}

fn nudge_weight(weight: &mut Weight, nudge: f32, mut next_offset: impl FnMut() -> f32) {
    let apart_nudge = if nudge == 0.0 { FACTOR_NUDGE } else { nudge * APART_SHARE };
    let together = next_offset() * nudge;
    let apart = next_offset() * apart_nudge;
    *weight = Weight { win: weight.win + together + apart, loss: weight.loss + together - apart };
}

fn nudge_factors(factors: &mut Factors, mut next_offset: impl FnMut() -> f32) {
    factors.win *= (FACTOR_NUDGE * next_offset()).exp();
    factors.loss *= (FACTOR_NUDGE * next_offset()).exp();
}

/// Nudges what both conventions use. The factors for a heap of 0 stay 1, as the constant feature does their job.
fn nudge_policy(policy: &mut Policy, mut next_offset: impl FnMut() -> f32) {
    for factors in [&mut policy.by_heap[1], &mut policy.entered_at_floor, &mut policy.entered_above_floor] {
        nudge_factors(factors, &mut next_offset);
    }
    policy.patience = 1.0 + (policy.patience - 1.0) * (2.0 * FACTOR_NUDGE * next_offset()).exp();
    policy.restarts.first *= (2.0 * FACTOR_NUDGE * next_offset()).exp();
    policy.overlap = (policy.overlap + OVERLAP_NUDGE * next_offset()).clamp(MIN_OVERLAP, 1.0);
}

/// Nudges what only normal play uses: heaps above 1, side parts and leanings.
fn nudge_sums_of_nimbers(policy: &mut Policy, mut next_offset: impl FnMut() -> f32) {
    for factors in policy.by_heap[2..].iter_mut().chain([&mut policy.heap_unknown]) {
        nudge_factors(factors, &mut next_offset);
    }
    policy.side_part.couple *= (FACTOR_NUDGE * next_offset()).exp();
    policy.side_part.estimate *= (FACTOR_NUDGE * next_offset()).exp();
    for (weight, nudge) in [(&mut policy.leaning.estimated, 0.06), (&mut policy.leaning.searched, 0.025)] {
        weight.win += nudge * next_offset();
        weight.loss += nudge * next_offset();
    }
}

fn nudge_misere_sums(sums: &mut SumWeights, mut next_offset: impl FnMut() -> f32) {
    for (weight, nudge) in [
        (&mut sums.tree, 0.8),
        (&mut sums.tree_height, 0.3),
        (&mut sums.tree_options, 0.3),
        (&mut sums.side_tree, 0.25),
        (&mut sums.side_tree_size, 0.025),
        (&mut sums.side_component, 0.4),
        (&mut sums.side_component_size, 0.02),
        (&mut sums.only_trees, 0.6),
    ] {
        nudge_weight(weight, nudge, &mut next_offset);
    }
}

impl<'a> Trial<'a> {
    fn random(positions: &'a [Position], rng: &mut Rng) -> Self {
        let position = &positions[rng.usize(..positions.len())];
        let signs = std::array::from_fn(|_| if rng.bool() { 1.0 } else { -1.0 });
        Self { position, signs }
    }

    /// The logarithm of the work with the nudge, less that with its opposite.
    fn difference(&self, bench: &Bench, offsets: &Offsets) -> f64 {
        let work_towards = |direction: f32| {
            let nudged = std::array::from_fn(|index| offsets[index] + direction * self.signs[index]);
            bench.work(&tuning_at(bench.convention, nudged), self.position, None)
        };
        (work_towards(1.0) / work_towards(-1.0)).ln().clamp(-MAX_DIFFERENCE, MAX_DIFFERENCE)
    }
}

/// Improves on the shipped tuning with so many pairs of runs.
pub fn fit(bench: &Bench, positions: &[Position], pairs: u64) -> Tuning {
    let batches = pairs / PAIRS_PER_BATCH;
    let mut rng = Rng::with_seed(pairs);
    let mut offsets = [0.0; DIMENSIONS];
    let mut mean_offsets = [0.0; DIMENSIONS];
    for batch in 0..batches {
        let trials: Vec<Trial<'_>> = (0..PAIRS_PER_BATCH).map(|_| Trial::random(positions, &mut rng)).collect();
        let differences = in_parallel(&trials, |trial| trial.difference(bench, &offsets));
        let rate = FIRST_RATE * (1.0 - RATE_DECAY * batch as f32 / batches as f32);
        for (trial, difference) in trials.iter().zip(differences) {
            for (offset, sign) in offsets.iter_mut().zip(trial.signs) {
                *offset -= rate * difference as f32 * sign;
            }
        }
        // The result is the mean over the last third, which is less noisy than any one step.
        let counted = (batch + 1).saturating_sub(2 * batches / 3).max(1) as f32;
        for (mean, offset) in mean_offsets.iter_mut().zip(offsets) {
            *mean += (offset - *mean) / counted;
        }
    }
    tuning_at(bench.convention, mean_offsets)
}
