//! Looks for an option among the moves that are like those which were found lately, and then among all others.
//!
//! This is the history heuristic (Schaeffer, 1989). It changes only the order of the moves.

use std::cell::Cell;
use std::ops::ControlFlow::{Break, Continue};

use smallvec::SmallVec;

use crate::hash::scramble;
use crate::land::{Land, Symbol};
use crate::moves::{Traits, try_chosen_options};
use crate::version::Version;

/// The traits of moves are hashed to so many classes.
const CLASSES: usize = 1 << 14;
/// Each round makes the moves whose rates are at least this, and that no earlier round has made.
const ROUNDS: [f32; 4] = [0.3, 0.1, 0.03, 0.0];
/// The rate of a class that has not been tried.
const FIRST_RATE: f32 = 0.12;
/// The weight of the latest try in the rate of its class.
const RECENCY_WEIGHT: f32 = 0.1;
/// Greater sizes count as this one in the class of a move.
const MAX_SIZE: usize = 6;
/// The rates learn from at most this many moves of one search.
const MAX_TRIES_LEARNT: usize = 256;

thread_local! {
    /// For each class, a moving average of how often one of its moves was the one looked for.
    static RATES: Cell<Vec<f32>> = Cell::default();
}

/// The class of a move goes by its ends, and by the smaller side that it makes.
fn class_of(traits: Traits) -> usize {
    let [x, y] = traits.ends;
    let mut number = usize::from(4 * x.max(y) + x.min(y));
    if let Some([first, second]) = traits.sides {
        let side = std::cmp::min_by_key(first, second, |side| 3 * side.spots + side.corners + side.steps);
        number += 16 * (1 + side.steps.min(MAX_SIZE) + 8 * side.corners.min(MAX_SIZE) + 64 * side.spots);
    }
    scramble(number as u64) as usize % CLASSES
}

/// Whether some option of a land passes the test.
pub fn any_option(land: &Land, version: Version, mut test: impl FnMut(&[Symbol]) -> bool) -> bool {
    let mut rates = RATES.take();
    rates.resize(CLASSES, FIRST_RATE);
    let mut tried: SmallVec<[usize; 32]> = SmallVec::new();
    let mut earlier_round = f32::INFINITY;
    let is_found = ROUNDS.into_iter().any(|round| {
        let due = round..std::mem::replace(&mut earlier_round, round);
        let choose = |traits| {
            let class = class_of(traits);
            let is_due = due.contains(&rates[class]);
            if is_due {
                tried.truncate(MAX_TRIES_LEARNT);
                tried.push(class);
            }
            is_due
        };
        try_chosen_options(land, version, choose, |option| if test(option) { Break(()) } else { Continue(()) })
            .is_break()
    });
    if is_found {
        for (number, &class) in (1..).zip(&tried) {
            let outcome = if number == tried.len() { 1.0 } else { 0.0 };
            rates[class] += RECENCY_WEIGHT * (outcome - rates[class]);
        }
    }
    RATES.set(rates);
    is_found
}
