//! Draws whole random games, for the tests and the benchmark.

use std::time::{Duration, Instant};

use fastrand::Rng;
use sprague_sprouts::{Diagram, Line};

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
    /// Plays the game that a seed gives. Fails at the first move that is not drawn truly.
    pub fn run(spots: u8, seed: u64) -> Result<Self, DrawError> {
        let (mut rng, mut picture) = (Rng::with_seed(seed), Picture::start(spots)?);
        let (mut roominess, mut routing, mut relaxing) = (Roominess::AMPLE, Vec::new(), Vec::new());
        while let Some(line) = random_line(picture.diagram(), &mut rng) {
            let started = Instant::now();
            picture.draw(&picture.tidiest(&line))?;
            routing.push(started.elapsed());
            let started = Instant::now();
            picture.relax();
            relaxing.push(started.elapsed());
            if !picture.is_true() {
                return Err(DrawError::Route(routing.len()));
            }
            roominess = roominess.min(picture.roominess());
        }
        Ok(Self { picture, roominess, routing, relaxing })
    }
}

/// Any two corners that can be joined, with the other boundaries shared out at random.
fn random_line(diagram: &Diagram, rng: &mut Rng) -> Option<Line> {
    let mut ends = Vec::new();
    for region in 0..diagram.region_count() {
        let live = diagram.corners(region).filter(|&(_, spot)| diagram.lives(spot) > 0);
        for ((from, first), (to, second)) in
            live.clone().flat_map(|first| live.clone().map(move |second| (first, second)))
        {
            ends.extend((first != second || diagram.lives(first) >= 2).then_some((region, from, to)));
        }
    }
    let ((region, from, to), share) = (rng.choice(ends)?, rng.f64());
    let others = (0..diagram.walks(region).len()).filter(|&at| from.boundary == to.boundary && at != from.boundary);
    Some(Line { region, from, to, on_right: others.filter(|_| rng.f64() < share).collect() })
}
