//! Gives the curve of a move room before it is drawn, while all else stays where it is.
//!
//! A route is as short as it can be, so it grazes what it goes around, and an empty loop hides under its spot.

mod discs;

use crate::geometry::{Point, subdivide};
use crate::picture::Picture;
use crate::relax::Simulation;
use crate::step::Step;

/// How often the points of the curve are spaced and moved.
const ROUNDS: usize = 5;
/// How often a round lists which points are near which lines, and moves the points.
const PASSES_PER_ROUND: usize = 3;
/// The longest segment of the curve, in reaches.
const MAX_SEGMENT: f64 = 0.4;

impl Picture {
    /// A curve that makes the move, and keeps its distance from spots and lines where it can.
    ///
    /// # Panics
    ///
    /// If the step names a region or a corner that the diagram does not have.
    pub fn roomy_route(&self, step: &Step) -> Option<Vec<Point>> {
        let tight = self.route(step)?;
        let mut loose = self.loosened(step, &tight);
        let curve = if self.makes_move(&mut loose, step) { loose } else { tight };
        Some(self.clear_of_discs(step, curve))
    }

    fn loosened(&self, step: &Step, curve: &[Point]) -> Vec<Point> {
        let mut after = self.clone();
        after.add_line(step.line.clone(), curve);
        let halves = [self.curves.len(), self.curves.len() + 1];
        let old_bend_count = self.points().count() - self.spots.len();
        let new_spots = self.spots.len()..after.spots.len();
        let is_new = |point: usize| new_spots.contains(&point) || point >= new_spots.end + old_bend_count;
        // The discs of a new cross would push its own line, until that buckles and hooks back over its ends.
        let new_tips = new_spots.start + 1..new_spots.end;
        for _ in 0..ROUNDS {
            for half in halves {
                let trace = after.trace_of_curve(half);
                after.curves[half].bends = subdivide(&trace, MAX_SEGMENT * self.reach()).skip(1).collect();
            }
            let mut simulation = Simulation::of(&after).moving_only(is_new).without_discs(new_tips.clone());
            for _ in 0..PASSES_PER_ROUND {
                let Some(contacts) = simulation.find_contacts() else { return curve.to_vec() };
                simulation.advance(&contacts);
            }
            for (point, moved) in after.points_mut().zip(simulation.into_points()) {
                *point = moved;
            }
        }
        let [first_half, second_half] = halves.map(|half| after.trace_of_curve(half));
        [&first_half, &second_half[1..]].concat()
    }
}
