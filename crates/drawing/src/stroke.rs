//! Reads a freehand stroke, or any curve between two spots, as a move.

mod ends;
mod refusal;

use sprague_sprouts::{Line, Spot};

use self::ends::Rim;
use self::refusal::MAX_POINTS;
pub use self::refusal::{StrokeRefusal, Violation};
use crate::geometry::{Point, Segment, TOUCH, is_left_of, length, segments};
use crate::picture::{Picture, SIDE, is_on_board};
use crate::step::{RegionCorner, Step, corners_of, end_without_life, other_boundaries, splits_region};

/// How near a stroke must start and end to a spot, unless a finger or a small screen calls for more.
pub const SNAP: f64 = 28.0;
/// The greatest length of a stroke.
const MAX_LENGTH: f64 = 10.0 * SIDE;
/// The radius of the dot of a dead spot, in radii of the disc of a live one.
const DEAD_DISC: f64 = 0.34;
/// The fewest points of a loop that encloses anything: its spot at each end, and two between.
const MIN_LOOP_POINTS: usize = 4;

/// How well a player could aim a stroke.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    /// By how much its ends may miss their spots.
    pub snap: f64,
    /// The radius with which live spots were shown. A stroke may not pass over such a disc.
    pub disc_radius: f64,
}

/// The aim of a mouse, at spots that are points.
impl Default for Aim {
    fn default() -> Self {
        Self { snap: SNAP, disc_radius: 0.0 }
    }
}

impl Picture {
    /// Reads a freehand stroke as a move, and draws it.
    ///
    /// # Errors
    ///
    /// A [`StrokeRefusal`] with the rule that the stroke breaks, and the place. The picture is then unchanged.
    pub fn stroke(&mut self, points: &[Point], aim: Aim) -> Result<Step, StrokeRefusal> {
        check_size(points)?;
        let snap = aim.snap.max(aim.disc_radius);
        let first = points[0];
        let last = points[points.len() - 1];
        let has_crosses = self.diagram.has_crosses();
        let Some(from) = self.spot_near(first, snap) else {
            let violation = if has_crosses { Violation::StartsOffArm } else { Violation::StartsOffSpot };
            return Err(violation.at(first));
        };
        let Some(to) = self.spot_near(last, snap) else {
            let violation = if has_crosses { Violation::EndsOffArm } else { Violation::EndsOffSpot };
            return Err(violation.at(last));
        };

        let rims = [self.rim(from, aim), self.rim(to, aim)];
        let mut curve = ends::curve_between(rims[0], rims[1], points, snap);
        if from == to && curve.len() < MIN_LOOP_POINTS {
            return Err(Violation::LoopTooSmall.at(first));
        }
        self.check_ends(from, to)?;
        self.check_discs(&curve, rims, aim.disc_radius)?;
        let line = self.read_curve(from, to, &mut curve)?;
        Ok(self.add_line(line, &curve))
    }

    /// The nearest spot within `snap` of a point. A dead spot counts as further away, and in a cross not at all.
    fn spot_near(&self, point: Point, snap: f64) -> Option<Spot> {
        let mut nearest = None;
        let mut least_distance = f64::INFINITY;
        for spot in 1..=self.diagram.spots() {
            let distance = self.place(spot).distance(point);
            let can_be_end = self.is_live(spot) || !self.diagram.has_crosses();
            let handicap = if self.is_live(spot) { 0.0 } else { snap / 2.0 };
            if can_be_end && distance <= snap && (nearest.is_none() || distance + handicap < least_distance) {
                nearest = Some(spot);
                least_distance = distance + handicap;
            }
        }
        nearest
    }

    /// Checks that a curve passes over no disc, but for the way from each of its ends to the rim of that end.
    fn check_discs(&self, curve: &[Point], rims: [Rim; 2], live_radius: f64) -> Result<(), StrokeRefusal> {
        let dead_radius = if self.diagram.has_crosses() { 0.0 } else { DEAD_DISC * live_radius };
        for (index, segment) in segments(curve).enumerate() {
            for spot in 1..=self.diagram.spots() {
                let centre = self.place(spot);
                let is_spoke = (index == 0 || index + 2 == curve.len()) && segment.has_end(centre);
                let mut radius = if self.is_live(spot) { live_radius } else { dead_radius };
                if let Some(rim) = rims.iter().find(|rim| rim.centre == centre) {
                    radius = radius.min(rim.radius - TOUCH);
                }
                if !is_spoke && segment.distance_to(centre) < radius {
                    return Err(Violation::ThroughSpot.at(centre));
                }
            }
        }
        Ok(())
    }

    /// Checks that two spots exist, and have the lives for a line between them.
    pub(crate) fn check_ends(&self, from: Spot, to: Spot) -> Result<(), StrokeRefusal> {
        for spot in [from, to] {
            if !(1..=self.diagram.spots()).contains(&spot) {
                return Err(Violation::NoSuchSpot(spot).at(Point::default()));
            }
        }
        let Some(spot) = end_without_life(from, to, &self.diagram) else {
            return Ok(());
        };
        let violation = if self.diagram.has_crosses() {
            Violation::NotTwoFreeArms
        } else if self.is_live(spot) {
            Violation::NoLifeForLoop(spot)
        } else {
            Violation::DeadSpot(spot)
        };
        Err(violation.at(self.place(spot)))
    }

    /// The move that a curve between two spots makes. A loop may be turned round, to run as its move does.
    pub(crate) fn read_curve(&self, from: Spot, to: Spot, curve: &mut [Point]) -> Result<Line, StrokeRefusal> {
        self.check_ends(from, to)?;
        self.check_clear(curve)?;
        let start = self.corner_towards(from, curve[1]);
        let end = self.corner_towards(to, curve[curve.len() - 2]);
        if start.region != end.region {
            return Err(Violation::DifferentRegions.at(curve[0]));
        }
        let mut line = Line { region: start.region, from: start.corner, to: end.corner, on_right: Vec::new() };
        if !splits_region(&line) {
            return Ok(line);
        }

        // A loop from a single corner has its own boundary on its left.
        if line.from == line.to
            && let Some(exit) = self.diagram.exit(line.region, line.from)
            && is_left_of(&self.walk_around_right_side(&line, curve), self.first_bend(exit))
        {
            curve.reverse();
        }
        let right_side = self.walk_around_right_side(&line, curve);
        for boundary in other_boundaries(&line, &self.diagram) {
            if is_left_of(&right_side, self.place_of_boundary(line.region, boundary)) {
                line.on_right.push(boundary);
            }
        }
        Ok(line)
    }

    /// The closed walk that has the right side of a splitting line on its left.
    ///
    /// It follows the old boundary from the line's first end to its second, and comes back along the curve.
    fn walk_around_right_side(&self, line: &Line, curve: &[Point]) -> Vec<Point> {
        let exits = self.exits_from(line.region, line.from);
        let arc_length = self.diagram.steps(line.region, line.from, line.to);
        let mut walk = Vec::new();
        for &exit in &exits[..arc_length] {
            walk.extend(self.trace(exit));
        }
        walk.extend(curve.iter().rev());
        walk
    }

    /// Checks that a curve touches nothing but at its two ends, and refuses it at the first segment that does.
    fn check_clear(&self, curve: &[Point]) -> Result<(), StrokeRefusal> {
        let traces: Vec<Vec<Point>> = self.traces().collect();
        let drawn: Vec<Segment> = traces.iter().flat_map(|trace| segments(trace)).collect();
        for (index, segment) in segments(curve).enumerate() {
            let is_first = index == 0;
            let is_last = index + 2 == curve.len();
            for &spot in &self.spots {
                let is_end_of_curve = (is_first && spot == segment.from) || (is_last && spot == segment.to);
                if !is_end_of_curve && segment.distance_to(spot) < TOUCH {
                    return Err(Violation::ThroughSpot.at(spot));
                }
            }
            // Segments that share an end do not meet, so a bend that lies exactly on another is checked apart.
            for &other in drawn.iter().filter(|&&other| overlap_across(segment, other)) {
                if let Some(point) = segment.meeting(other) {
                    return Err(Violation::TouchesLine.at(point));
                }
                if !is_last && other.has_end(segment.to) {
                    return Err(Violation::TouchesLine.at(segment.to));
                }
            }
            for earlier in segments(&curve[..=index]).filter(|&earlier| overlap_across(segment, earlier)) {
                if let Some(point) = segment.meeting(earlier) {
                    return Err(Violation::TouchesItself.at(point));
                }
                if !is_last && earlier.from == segment.to {
                    return Err(Violation::TouchesItself.at(segment.to));
                }
            }
        }
        Ok(())
    }

    /// The corner of a spot that a line enters if it leaves towards `next`: that of the nearest exit to its right.
    fn corner_towards(&self, spot: Spot, next: Point) -> RegionCorner {
        let centre = self.place(spot);
        let turn_from_exit = |found: &RegionCorner| match self.diagram.exit(found.region, found.corner) {
            Some(exit) => (self.first_bend(exit) - centre).turn_to(next - centre),
            None => 0.0,
        };
        corners_of(spot, &self.diagram)
            .into_iter()
            .min_by(|a, b| turn_from_exit(a).total_cmp(&turn_from_exit(b)))
            .expect("every spot has a corner")
    }
}

/// Checks that a stroke has points, lies on the board, and is small enough to read in good time.
fn check_size(stroke: &[Point]) -> Result<(), StrokeRefusal> {
    if !(1..=MAX_POINTS).contains(&stroke.len()) {
        return Err(Violation::PointCount.at(Point::default()));
    }
    if let Some(&point) = stroke.iter().find(|&&point| !is_on_board(point)) {
        return Err(Violation::OffBoard.at(point));
    }
    if length(stroke) > MAX_LENGTH {
        return Err(Violation::TooLong.at(stroke[stroke.len() - 1]));
    }
    Ok(())
}

/// Whether two segments overlap from left to right, which is a quick test of whether they can meet.
fn overlap_across(segment: Segment, other: Segment) -> bool {
    let left = segment.from.x.min(segment.to.x) - TOUCH;
    let right = segment.from.x.max(segment.to.x) + TOUCH;
    other.from.x.min(other.to.x) <= right && other.from.x.max(other.to.x) >= left
}
