//! The positions that books and weights are made for: a few random moves from a start. None is a start itself.

use std::collections::HashSet;
use std::ops::ControlFlow::Continue;
use std::ops::{Range, RangeInclusive};
use std::time::Duration;

use fastrand::Rng;
use sprague_core::{Convention, Game};
use sprague_sprouts::{Position, Scratch, Sprouts};

use crate::work::{Bench, Tuning, in_parallel};

/// The work that a position may take. Easier ones say little about long runs, and harder ones are too slow to solve
/// thousands of times.
const WORK: Range<f64> = 1e5..1.5e6;
/// A position is given up after this long, which is longer than the most work takes.
const TIME_LIMIT: Duration = Duration::from_millis(2500);
/// How many openings are tried at once.
const BATCH_LEN: usize = 16;
/// Of each so many positions of a set, the last is kept for judging.
const POSITIONS_PER_JUDGED: usize = 4;

fn spots(convention: Convention) -> RangeInclusive<u8> {
    match convention {
        Convention::Normal => 14..=36,
        Convention::Misere => 12..=20,
    }
}

/// The positions of a set that are, or are not, kept for judging.
fn read(convention: Convention, is_judged: bool) -> Vec<Position> {
    let text = match convention {
        Convention::Normal => include_str!("../sets/normal.txt"),
        Convention::Misere => include_str!("../sets/misere.txt"),
    };
    let mut positions = Vec::new();
    for (number, line) in (1usize..).zip(text.lines()) {
        if number.is_multiple_of(POSITIONS_PER_JUDGED) == is_judged {
            positions.push(line.parse().expect("a set holds positions"));
        }
    }
    positions
}

/// The positions that the book and the weights are made for.
pub fn tuning(convention: Convention) -> Vec<Position> {
    read(convention, false)
}

/// The positions that nothing is made for.
pub fn judging(convention: Convention) -> Vec<Position> {
    read(convention, true)
}

/// A start after a few random moves, each in its largest land.
fn random_opening(spots: RangeInclusive<u8>, rng: &mut Rng) -> Position {
    let spots = rng.u8(spots);
    let moves = rng.u8(1..=2 + spots / 8);
    let mut scratch = Scratch::default();
    let mut position = Position::start(spots);
    for _ in 0..moves {
        let Some((largest, others)) = position.lands().split_first() else { break };
        let mut options = Vec::new();
        let _ = Sprouts.options(largest, &mut scratch, |option| {
            options.push([option, others].concat().into_iter().collect());
            Continue(())
        });
        position = rng.choice(options).unwrap_or(position);
    }
    position
}

/// Openings of starts with so many spots. None is a start or is in `seen`, and each is added to that.
pub fn new_openings(
    spots: &RangeInclusive<u8>,
    count: usize,
    seen: &mut HashSet<Position>,
    rng: &mut Rng,
) -> Vec<Position> {
    let mut openings = Vec::new();
    while openings.len() < count {
        let position = random_opening(spots.clone(), rng);
        if position.as_start().is_none() && seen.insert(position.clone()) {
            openings.push(position);
        }
    }
    openings
}

/// A new set of distinct openings.
pub fn draw(convention: Convention, seed: u64, count: usize) -> Vec<Position> {
    let bench = Bench::new(convention);
    let tuning = Tuning::shipped(convention);
    let mut rng = Rng::with_seed(seed);
    let mut seen = HashSet::new();
    let mut drawn = Vec::new();
    while drawn.len() < count {
        let batch = new_openings(&spots(convention), BATCH_LEN, &mut seen, &mut rng);
        let works = in_parallel(&batch, |position| bench.work(&tuning, position, Some(TIME_LIMIT)));
        for (position, work) in batch.into_iter().zip(works) {
            if WORK.contains(&work) {
                drawn.push(position);
            }
        }
    }
    drawn.truncate(count);
    drawn
}
