//! The shortest and the longest game from a position.

use std::collections::HashMap;
use std::ops::ControlFlow::{Break, Continue};

use sprague_core::Game;

use crate::land::Land;
use crate::position::Position;
use crate::rules::{Scratch, Sprouts};

/// Lands with more lives are not tried, and the attempt ends at this many lands.
const MOST_LIVES: usize = 16;
const MOST_LANDS: usize = 60_000;

/// The fewest and the most moves that a game can last.
pub type Lengths = [u32; 2];

/// Finds lengths by going through all that can arise, and remembers them.
#[derive(Default)]
pub struct LengthFinder {
    known: HashMap<Land, Lengths>,
    spare: Vec<Scratch>,
}

impl LengthFinder {
    /// The lengths of a position, unless it is too large to go through.
    pub fn lengths(&mut self, position: &Position) -> Option<Lengths> {
        self.of_sum(position.lands())
    }

    fn of_sum(&mut self, lands: &[Land]) -> Option<Lengths> {
        lands.iter().try_fold([0, 0], |[least, most], land| self.of_land(land).map(|[a, b]| [least + a, most + b]))
    }

    fn of_land(&mut self, land: &Land) -> Option<Lengths> {
        if let Some(&lengths) = self.known.get(land) {
            return Some(lengths);
        }
        if land.lives() > MOST_LIVES || self.known.len() >= MOST_LANDS {
            return None;
        }
        let (mut scratch, mut lengths) = (self.spare.pop().unwrap_or_default(), [u32::MAX, 0]);
        let flow = Sprouts.options(land, &mut scratch, |option| {
            let Some([least, most]) = self.of_sum(option) else { return Break(()) };
            lengths = [lengths[0].min(least + 1), lengths[1].max(most + 1)];
            Continue(())
        });
        self.spare.push(scratch);
        flow.is_continue().then(|| *self.known.entry(land.clone()).or_insert(lengths))
    }
}
