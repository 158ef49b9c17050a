//! The guesses of the network, against plain arithmetic and against true nimbers.

use std::collections::BTreeSet;
use std::f32::consts::LN_2;

use fastrand::Rng;
use sprague_core::{Budget, Convention, Game, Leanings};
use sprague_search::Solver;
use sprague_sprouts::network::{BYTES, INPUT_SCALE, INPUTS, Network, OUTPUT_SCALE, OUTPUTS, WIDTH, inputs_of};
use sprague_sprouts::{Land, Position, Simplified};

use crate::common::options;

/// The simplified lands of some random games from a start.
fn random_lands(spots: u8, games: usize) -> BTreeSet<Land> {
    let rules = Simplified::new(Convention::Normal);
    let mut rng = Rng::with_seed(1);
    let mut lands = BTreeSet::new();
    for _ in 0..games {
        let mut position = Position::start(spots);
        while let Some(next) = rng.choice(options(&position)) {
            lands.extend(rules.position(next.lands()));
            position = next;
        }
    }
    lands
}

fn plain_outputs(bytes: &[u8], land: &Land) -> [f32; OUTPUTS] {
    let weight = |row: usize, unit: usize| f32::from(bytes[row * WIDTH + unit].cast_signed());
    let mut outputs = [0.0; OUTPUTS];
    for unit in 0..WIDTH {
        let sum: f32 = inputs_of(land).iter().map(|&input| weight(input.into(), unit) / INPUT_SCALE).sum();
        for (index, output) in outputs.iter_mut().enumerate() {
            *output += sum.max(0.0) * weight(INPUTS + index, unit) / OUTPUT_SCALE;
        }
    }
    outputs
}

#[test]
fn an_estimate_follows_from_the_inputs_that_are_learnt_from() {
    let mut rng = Rng::with_seed(2);
    let bytes: &[u8; BYTES] = Box::leak(Box::new(std::array::from_fn(|_| rng.i8(-12..=12).cast_unsigned())));
    let plain = Simplified::new(Convention::Normal).with_network(None);
    let corrected = plain.clone().with_network(Some(Network::new(bytes)));
    for land in random_lands(9, 10) {
        let [leanings @ .., work] = plain_outputs(bytes, &land);
        let estimate = corrected.estimate(&land);
        assert_eq!(estimate.leanings(), Leanings::new(leanings), "{land}");
        let correction = (estimate.loss() / plain.estimate(&land).loss()).log2() * LN_2;
        assert!((correction - work / 2.0).abs() < 0.02, "{land}: {correction} for {work}");
    }
}

#[test]
fn lands_lean_more_to_their_own_nimbers_than_to_others() {
    let rules = Simplified::new(Convention::Normal);
    let mut solver = Solver::new(rules.clone(), &Budget::default());
    let mut right_pairs = 0;
    let mut wrong_pairs = 0;
    for land in random_lands(7, 40) {
        let leanings = rules.estimate(&land).leanings();
        let nimber = solver.nimber(&[land]).unwrap();
        for heap in (0..Leanings::HEAPS as u32).filter(|_| nimber < Leanings::HEAPS as u32) {
            right_pairs += usize::from(leanings.level(heap) < leanings.level(nimber));
            wrong_pairs += usize::from(leanings.level(heap) > leanings.level(nimber));
        }
    }
    assert!(right_pairs > 2 * wrong_pairs, "{right_pairs} against {wrong_pairs}");
}
