//! The moves between two spots, for a player who picks instead of drawing, and moves at random.

use fastrand::Rng;
use sprague_sprouts::{Diagram, Line, Spot};

use crate::geometry::{Point, length};
use crate::picture::Picture;
use crate::step::{Side, Step, corners_of, end_without_life, other_boundaries, splits_region, spots_on_arc};
use crate::stroke::Violation;

/// One way to join two spots.
#[derive(Clone, Debug, PartialEq)]
pub struct Way {
    /// The move.
    pub step: Step,
    /// The curve along which the move would be drawn.
    pub curve: Vec<Point>,
}

/// Why no line joins two spots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WayError {
    /// A spot does not exist, or has too few lives.
    #[error(transparent)]
    BadEnd(Violation),
    /// No region has both spots on its boundaries.
    #[error("no line can join these two: they share no region")]
    NoSharedRegion,
    /// No line between the spots has just the wanted boundaries on its inside.
    #[error("no line can join these two: it cannot enclose that")]
    CannotEnclose,
}

impl Picture {
    /// The ways to join two spots that enclose the spots `enclosed` and no other boundary, shortest first.
    ///
    /// # Errors
    ///
    /// A [`WayError`] if the rules allow no such move.
    pub fn ways_between(&self, from: Spot, to: Spot, enclosed: &[Spot]) -> Result<Vec<Way>, WayError> {
        self.check_ends(from, to).map_err(|refusal| WayError::BadEnd(refusal.violation))?;
        let steps = steps_between(from, to, enclosed, &self.diagram);
        if steps.is_empty() {
            return Err(if enclosed.is_empty() { WayError::NoSharedRegion } else { WayError::CannotEnclose });
        }

        let mut ways: Vec<Way> = Vec::new();
        for step in steps {
            let Some(curve) = self.roomy_route(&step) else { continue };
            // Where the edge of the board plays no part, both sides can come to the same move.
            if ways.iter().all(|way| way.curve != curve) {
                ways.push(Way { step, curve });
            }
        }
        ways.sort_by(|a, b| length(&a.curve).total_cmp(&length(&b.curve)));
        Ok(ways)
    }
}

/// The steps from any corner of one spot to any corner of the other that enclose just the boundaries of `enclosed`.
fn steps_between(from: Spot, to: Spot, enclosed: &[Spot], diagram: &Diagram) -> Vec<Step> {
    let mut steps = Vec::new();
    for start in corners_of(from, diagram) {
        for end in corners_of(to, diagram) {
            if start.region != end.region {
                continue;
            }
            let line = Line { region: start.region, from: start.corner, to: end.corner, on_right: Vec::new() };
            if splits_region(&line) {
                for inside in [Side::Right, Side::Left] {
                    // A spot on the line's own boundary is enclosed if the inside faces it.
                    let faced = spots_on_arc(inside, &line, diagram);
                    let others: Vec<Spot> = enclosed.iter().copied().filter(|spot| !faced.contains(spot)).collect();
                    if let Some(step) = Step::enclosing(line.clone(), Some(inside), &others, diagram) {
                        steps.push(step);
                    }
                }
            } else if enclosed.is_empty() {
                steps.push(line.into());
            }
        }
    }
    steps
}

/// Any two corners that can be joined, with the other boundaries shared out at random. `None` if the game is over.
pub fn random_line(diagram: &Diagram, rng: &mut Rng) -> Option<Line> {
    let mut lines = Vec::new();
    for region in 0..diagram.region_count() {
        for (from, from_spot) in diagram.corners(region) {
            for (to, to_spot) in diagram.corners(region) {
                if end_without_life(from_spot, to_spot, diagram).is_none() {
                    lines.push(Line { region, from, to, on_right: Vec::new() });
                }
            }
        }
    }
    let mut line = rng.choice(lines)?;
    // With even odds for each boundary, nearly every split would be into halves.
    let chance_of_right = rng.f64();
    if splits_region(&line) {
        for boundary in other_boundaries(&line, diagram) {
            if rng.f64() < chance_of_right {
                line.on_right.push(boundary);
            }
        }
    }
    Some(line)
}
