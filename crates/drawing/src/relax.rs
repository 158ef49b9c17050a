//! Loosens a picture: lines pull straight, push each other away, and give live regions the room of dead ones.
//!
//! Each round spaces the bends of the curves evenly, and then lets the forces move them.

mod forces;
mod resample;

pub(crate) use self::forces::Simulation;
use crate::picture::Picture;

/// How often the curves are resampled and moved after one move.
const ROUNDS: usize = 10;
/// How often a round lists which points are near which lines, and moves the points.
const PASSES_PER_ROUND: usize = 5;
/// How many segments of a curve are about as long as the reach.
const SEGMENTS_PER_REACH: f64 = 3.0;

impl Picture {
    /// Moves spots and lines to make the picture roomy and smooth. The position stays the same.
    ///
    /// A scribble that is too dense to relax in good time is left as it is.
    pub fn relax(&mut self) {
        self.relax_for(ROUNDS, Simulation::spreading_out);
        self.spread();
    }

    /// Relaxes the picture without spreading it over the board, for one that is shown small.
    pub(crate) fn relax_compactly(&mut self) {
        self.relax_for(ROUNDS, |simulation| simulation);
    }

    /// Relaxes the picture a little, in a tenth of the time that [`relax`](Self::relax) takes.
    pub fn relax_briefly(&mut self) {
        self.relax_for(1, Simulation::spreading_out);
        self.spread();
    }

    fn relax_for(&mut self, rounds: usize, set_up: fn(Simulation) -> Simulation) {
        let reach = self.reach();
        for _ in 0..rounds {
            resample::resample(self, reach / SEGMENTS_PER_REACH);
            let mut simulation = set_up(Simulation::of(self));
            for _ in 0..PASSES_PER_ROUND {
                let Some(contacts) = simulation.find_contacts() else { return };
                simulation.advance(&contacts);
            }
            for (point, moved) in self.points_mut().zip(simulation.into_points()) {
                *point = moved;
            }
        }
    }
}
