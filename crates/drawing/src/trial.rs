//! Draws whole random games, for the tests and the benchmark.

use std::time::{Duration, Instant};

use fastrand::Rng;

use crate::choice::random_line;
use crate::measure::Roominess;
use crate::picture::{DrawError, Picture};

/// A random game that has been drawn to its end, and checked after every move.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The end of the game.
    pub picture: Picture,
    /// The tightest places after any move.
    pub roominess: Roominess,
    /// How long each move took to route and to read back.
    pub routing: Vec<Duration>,
    /// How long the picture took to relax after each.
    pub relaxing: Vec<Duration>,
}

impl Trial {
    /// Plays on as a seed gives. Fails at the first move that is not drawn truly.
    pub fn run(mut picture: Picture, seed: u64) -> Result<Self, DrawError> {
        let mut rng = Rng::with_seed(seed);
        let (mut roominess, mut routing, mut relaxing) = (Roominess::AMPLE, Vec::new(), Vec::new());
        while let Some(line) = random_line(picture.diagram(), &mut rng) {
            let started = Instant::now();
            picture.draw(&picture.tidiest(&line).into())?;
            routing.push(started.elapsed());
            let started = Instant::now();
            picture.relax();
            relaxing.push(started.elapsed());
            if !picture.is_true() {
                return Err(DrawError::Shape);
            }
            roominess = roominess.min(picture.roominess());
        }
        Ok(Self { picture, roominess, routing, relaxing })
    }
}
