//! Finds the parts that searches meet most.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use sprague_core::{Convention, Estimate, Game};
use sprague_sprouts::{Land, Part, Position, Scratch, Simplified};
use sprague_tools::work::{in_parallel, solve};

/// Rules that count the parts of each land whose options they make.
struct Counting<'a> {
    rules: &'a Simplified,
    max_lives: u32,
    counts: &'a Mutex<HashMap<Part, u32>>,
}

impl Game for Counting<'_> {
    type Component = Land;
    type Scratch = Scratch;

    fn options(
        &self,
        land: &Land,
        scratch: &mut Scratch,
        visit: impl FnMut(&[Land]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let parts = Part::all_in(land, self.max_lives, scratch);
        let mut counts = self.counts.lock().unwrap_or_else(PoisonError::into_inner);
        for part in parts {
            *counts.entry(part).or_default() += 1;
        }
        drop(counts);
        self.rules.options(land, scratch, visit)
    }

    fn estimate(&self, land: &Land) -> Estimate {
        self.rules.estimate(land)
    }

    fn is_small(&self, land: &Land) -> bool {
        self.rules.is_small(land)
    }
}

/// How often each part of at most `max_lives` is in a land whose options are made, while the positions are solved.
pub fn count_parts(
    rules: &Simplified,
    convention: Convention,
    positions: &[Position],
    max_lives: u32,
) -> HashMap<Part, u32> {
    let counts = Mutex::default();
    in_parallel(positions, |position| {
        let game = Counting { rules, max_lives, counts: &counts };
        solve(game, convention, &rules.position(position.lands()));
    });
    counts.into_inner().unwrap_or_else(PoisonError::into_inner)
}
