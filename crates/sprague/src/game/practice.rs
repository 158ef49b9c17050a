//! Positions to practise on, from easy to hard.

use fastrand::Rng;

use super::{Position, Rules};
use crate::text::join;

/// How many levels there are.
pub(crate) const LEVELS: usize = 8;

/// What the positions of one level are like.
#[derive(Clone, Copy)]
pub(crate) struct Level {
    /// How many numbers the start has.
    pub count: usize,
    /// The least and the greatest of each.
    pub sizes: [u64; 2],
    /// How many moves are made from there, at random.
    pub moves: usize,
}

/// A position to practise on, and how it came about.
#[derive(Clone, Debug)]
pub(crate) struct Exercise {
    pub start: Position,
    pub moves: Vec<String>,
    pub position: Position,
}

impl Level {
    /// The levels of a game in which one heap is hard enough at first.
    pub const ONE_HEAP_FIRST: [Self; LEVELS] = [
        Self::heaps(1, [3, 9]),
        Self::heaps(1, [6, 12]),
        Self::heaps(1, [10, 17]),
        Self::heaps(1, [15, 24]),
        Self::heaps(2, [3, 8]),
        Self::heaps(2, [5, 12]),
        Self::heaps(3, [2, 9]),
        Self::heaps(3, [5, 14]),
    ];

    /// The levels of a game that acts like Nim, in which one heap is no problem.
    pub const SEVERAL_HEAPS: [Self; LEVELS] = [
        Self::heaps(2, [1, 4]),
        Self::heaps(2, [3, 7]),
        Self::heaps(3, [1, 3]),
        Self::heaps(3, [1, 6]),
        Self::heaps(3, [2, 7]),
        Self::heaps(3, [3, 12]),
        Self::heaps(4, [1, 9]),
        Self::heaps(4, [3, 15]),
    ];

    pub const fn heaps(count: usize, sizes: [u64; 2]) -> Self {
        Self { count, sizes, moves: 0 }
    }

    /// The levels of a game with a fixed number of heaps, each of which is from half of a level's size up to all of it.
    pub fn growing(count: usize, sizes: [u64; LEVELS]) -> [Self; LEVELS] {
        sizes.map(|size| Self::heaps(count, [size / 2, size]))
    }
}

/// The text of a start that is just numbers.
pub(crate) fn numbers(sizes: &[u64]) -> String {
    join(sizes, " ")
}

impl Rules {
    /// A position of a level, unless the game cannot read such a start or ends too soon.
    pub(crate) fn exercise(&self, level: usize, rng: &mut Rng) -> Option<Exercise> {
        let Level { count, sizes: [least, most], moves: move_count } = self.ruleset.levels()[level];
        let sizes: Vec<u64> = (0..count).map(|_| rng.u64(least..=most)).collect();
        let start = self.ruleset.read(&self.ruleset.practice_start(&sizes)).ok()?;
        let mut position = start.clone();
        let mut moves = Vec::new();
        for _ in 0..move_count {
            let mut options: Vec<_> = position.moves().collect();
            // An index of 64 bits is the same on every platform.
            let index = rng.u64(..options.len().max(1) as u64) as usize;
            let made = (index < options.len()).then(|| options.swap_remove(index))?;
            moves.push(made.description);
            position = made.to;
        }
        Some(Exercise { start, moves, position })
    }
}
