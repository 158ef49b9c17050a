//! The moves between two spots, for a player who picks instead of drawing, and moves at random.

use fastrand::Rng;
use sprague_sprouts::{Diagram, Line, Spot};

use crate::geometry::{Point, length};
use crate::picture::Picture;
use crate::step::{Side, Step, corners_of};

impl Picture {
    /// The ways to join two spots that enclose just the boundaries of `enclosed`, with their curves, shortest first.
    pub fn ways(&self, ends: [Spot; 2], enclosed: &[Spot]) -> Result<Vec<(Step, Vec<Point>)>, String> {
        self.check_lives(ends).map_err(|refusal| refusal.reason)?;
        let [firsts, seconds] = ends.map(|spot| corners_of(spot, &self.diagram));
        let mut steps = Vec::new();
        for (&(region, from), &(_, to)) in firsts
            .iter()
            .flat_map(|first| seconds.iter().filter(|second| second.0 == first.0).map(move |second| (first, second)))
        {
            let line = Line { region, from, to, on_right: Vec::new() };
            if from.boundary == to.boundary {
                let with = |side| Step::enclosing(line.clone(), Some(side), enclosed, &self.diagram);
                steps.extend([Side::Right, Side::Left].into_iter().filter_map(with));
            } else if enclosed.is_empty() {
                steps.push(line.into());
            }
        }
        if steps.is_empty() {
            let reason = if enclosed.is_empty() { "they share no region" } else { "it cannot enclose that" };
            return Err(format!("no line can join these two: {reason}"));
        }
        let mut ways: Vec<_> = steps.into_iter().filter_map(|step| Some((self.route(&step)?, step))).collect();
        ways.sort_by(|a, b| length(&a.0).total_cmp(&length(&b.0)));
        // Where the edge of the board plays no part, both sides can come to the same move.
        let is_new = |at: usize| ways[..at].iter().all(|(curve, _)| *curve != ways[at].0);
        Ok((0..ways.len()).filter(|&at| is_new(at)).map(|at| (ways[at].1.clone(), ways[at].0.clone())).collect())
    }
}

/// Any two corners that can be joined, with the other boundaries shared out at random. `None` if the game is over.
pub fn random_line(diagram: &Diagram, rng: &mut Rng) -> Option<Line> {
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
