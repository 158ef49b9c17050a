//! Learns the network of normal play from searches, by stochastic gradient descent.
//!
//! For each output, a straight line in the logarithm of the plain estimate is fitted first. The network learns only what
//! those lines miss, so that it adds nothing where it knows nothing.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use fastrand::Rng;
use sprague_core::Convention;
use sprague_sprouts::network::{BYTES, INPUT_SCALE, INPUTS, Network, OUTPUT_SCALE, OUTPUTS, WIDTH, WORK_OUTPUT};
use sprague_tools::sets;

use crate::samples::{Sample, Samples};

/// Some openings to search in each round.
struct Tier {
    spots: RangeInclusive<u8>,
    openings: usize,
    /// A search is stopped after so many results.
    max_results: usize,
}

/// A network that has seen no long search makes those longer.
const TIERS: [Tier; 2] = [
    Tier { spots: 14..=40, openings: 192, max_results: 50_000 },
    Tier { spots: 32..=64, openings: 32, max_results: 1_000_000 },
];
/// How many times openings are searched and a network is learnt. Each network guides the searches of the next round.
const ROUNDS: usize = 2;
/// How many times the descent goes through the samples.
const EPOCHS: usize = 2;
/// The rate of the descent for the lines.
const LINE_RATE: f32 = 0.0003;
/// The first rate of the descent for the rows of the inputs.
const INPUT_RATE: f32 = 0.05;
/// The first rate of the descent for the rows of the outputs.
const OUTPUT_RATE: f32 = 0.003;
/// The squares of the gradients of each input are summed from here.
const FIRST_SQUARES: f32 = 0.3;
/// The weights of the inputs start at random, up to this far from 0.
const INPUT_SPREAD: f32 = 0.025;
/// The weights of the outputs start at random, up to this far from 0.
const OUTPUT_SPREAD: f32 = 0.25;
/// About the mean logarithm of an estimate. The lines are fitted around it.
const USUAL_LOG_ESTIMATE: f32 = 16.0;

type Row = [f32; WIDTH];

#[derive(Clone, Copy, Default)]
struct Line {
    offset: f32,
    slope: f32,
}

struct Learner {
    lines: [Line; OUTPUTS],
    inputs: Vec<Row>,
    outputs: [Row; OUTPUTS],
    /// For each input, the sum of the mean squares of its gradients. Rare inputs take larger steps.
    squares: Vec<f32>,
}

impl Line {
    fn at(self, sample: &Sample) -> f32 {
        self.offset + self.slope * (sample.log_estimate - USUAL_LOG_ESTIMATE)
    }
}

/// The outputs that a sample says something about.
fn taught_outputs(sample: &Sample) -> impl Iterator<Item = usize> {
    std::iter::once(sample.heap).chain(sample.is_lost.then_some(WORK_OUTPUT))
}

/// The gradient of the error in the value of an output: a square for the work, and a cross-entropy for a leaning.
fn gradient(sample: &Sample, output: usize, value: f32) -> f32 {
    if output == WORK_OUTPUT {
        return value - sample.log_work;
    }
    let chance_of_loss = 1.0 / (1.0 + (-value).exp());
    chance_of_loss - f32::from(sample.is_lost)
}

impl Learner {
    fn new(rng: &mut Rng) -> Self {
        let mut random_row = |spread: f32| std::array::from_fn(|_| spread * (2.0 * rng.f32() - 1.0));
        Self {
            lines: [Line::default(); OUTPUTS],
            inputs: (0..INPUTS).map(|_| random_row(INPUT_SPREAD)).collect(),
            outputs: std::array::from_fn(|_| random_row(OUTPUT_SPREAD)),
            squares: vec![FIRST_SQUARES; INPUTS],
        }
    }

    fn fit_lines(&mut self, sample: &Sample) {
        for output in taught_outputs(sample) {
            let line = &mut self.lines[output];
            let step = LINE_RATE * gradient(sample, output, line.at(sample));
            line.offset -= step;
            line.slope -= step * (sample.log_estimate - USUAL_LOG_ESTIMATE);
        }
    }

    /// The sum of the rows of a sample's inputs, with 0 for what is negative.
    fn activate(&self, sample: &Sample) -> Row {
        let mut sum = [0.0f32; WIDTH];
        for &input in &sample.inputs {
            let row = &self.inputs[usize::from(input)];
            sum = std::array::from_fn(|unit| sum[unit] + row[unit]);
        }
        sum.map(|value| value.max(0.0))
    }

    /// Takes one step of the descent, at some share of the first rates.
    fn fit_rows(&mut self, sample: &Sample, share: f32) {
        let active = self.activate(sample);
        let mut unit_gradients = [0.0; WIDTH];
        for output in taught_outputs(sample) {
            let row = &mut self.outputs[output];
            let correction: f32 = row.iter().zip(active).map(|(weight, value)| weight * value).sum();
            let gradient = gradient(sample, output, self.lines[output].at(sample) + correction);
            for unit in 0..WIDTH {
                unit_gradients[unit] += gradient * row[unit] * f32::from(active[unit] > 0.0);
                row[unit] -= share * OUTPUT_RATE * gradient * active[unit];
            }
        }
        let mean_square = unit_gradients.iter().map(|gradient| gradient * gradient).sum::<f32>() / WIDTH as f32;
        for input in sample.inputs.iter().copied().map(usize::from) {
            self.squares[input] += mean_square;
            let rate = INPUT_RATE * (share / self.squares[input]).sqrt();
            for (weight, gradient) in self.inputs[input].iter_mut().zip(unit_gradients) {
                *weight -= rate * gradient;
            }
        }
    }

    fn to_bytes(&self) -> [u8; BYTES] {
        let inputs = self.inputs.as_flattened().iter().map(|weight| weight * INPUT_SCALE);
        let outputs = self.outputs.as_flattened().iter().map(|weight| weight * OUTPUT_SCALE);
        let bytes: Vec<u8> = inputs.chain(outputs).map(|weight| (weight.round() as i8).cast_unsigned()).collect();
        bytes.try_into().expect("there is a byte for each weight")
    }
}

/// The bytes of a network that fits some samples. Each counts by the square root of how often it was settled.
fn fit(samples: &[Sample], rng: &mut Rng) -> [u8; BYTES] {
    let mut learner = Learner::new(rng);
    let mut order: Vec<&Sample> = samples.iter().collect();
    rng.shuffle(&mut order);
    for sample in &order {
        learner.fit_lines(sample);
    }
    for sample in samples {
        let copies = ((sample.count as f32).sqrt() + rng.f32()) as usize;
        order.extend(std::iter::repeat_n(sample, copies - 1));
    }
    for epoch in 0..EPOCHS {
        rng.shuffle(&mut order);
        for (step, sample) in order.iter().enumerate() {
            let done = (epoch as f32 + step as f32 / order.len() as f32) / EPOCHS as f32;
            learner.fit_rows(sample, 1.0 - done);
        }
    }
    learner.to_bytes()
}

/// Learns a network from nothing, on openings that are in neither set of positions.
pub fn network_bytes() -> &'static [u8] {
    let mut rng = Rng::with_seed(1);
    let mut seen = HashSet::from_iter([sets::tuning(Convention::Normal), sets::judging(Convention::Normal)].concat());
    let mut samples = Samples::default();
    let mut bytes: Option<&[u8; BYTES]> = None;
    for round in 1..=ROUNDS {
        for tier in &TIERS {
            let openings = sets::new_openings(&tier.spots, tier.openings, &mut seen, &mut rng);
            samples.add_searches(&openings, tier.max_results, bytes.map(Network::new));
        }
        eprintln!("round {round} of {ROUNDS}: {} couples", samples.all.len());
        bytes = Some(Box::leak(Box::new(fit(&samples.all, &mut rng))));
    }
    bytes.expect("there is a round")
}
