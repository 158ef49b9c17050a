//! Keeps the curve of a move off the discs of live spots, since a stroke that follows it over one would be refused.

use crate::geometry::{Point, Segment, TOUCH, segments, subdivide};
use crate::picture::Picture;
use crate::step::Step;

/// How far a curve is kept from a live spot, in reaches. The page shows a disc with a radius of at most 0.28.
const DISC_CLEARANCE: f64 = 0.34;
/// How far from a live spot a curve is bent to clear it, in reaches.
const BEND_RANGE: f64 = 0.5;
/// The longest segment that is bent around a disc, in reaches.
const BEND_SEGMENT: f64 = 0.08;
/// The fewest points off the disc that cutting a hook may leave. A loop with fewer would hide under its spot.
const MIN_POINTS_IN_SIGHT: usize = 2;

impl Picture {
    /// A curve for the same move that passes over no disc between its ends, wherever there is room for that.
    pub(super) fn clear_of_discs(&self, step: &Step, curve: Vec<Point>) -> Vec<Point> {
        let unhooked = self.without_hooks(step, curve);
        self.bent_around_discs(step, unhooked)
    }

    /// Cuts off each end of a curve that leaves its spot only to come back over it.
    fn without_hooks(&self, step: &Step, mut curve: Vec<Point>) -> Vec<Point> {
        for cut in [without_first_hook, without_last_hook] {
            if let Some(shorter) = cut(&curve, self.reach())
                && self.makes_move(&mut shorter.clone(), step)
            {
                curve = shorter;
            }
        }
        curve
    }

    /// Bends a curve around the discs that its tension has pulled it over, wherever there is room for that.
    fn bent_around_discs(&self, step: &Step, mut curve: Vec<Point>) -> Vec<Point> {
        let reach = self.reach();
        let ends = [curve[0], curve[curve.len() - 1]];
        for spot in (1..=self.diagram.spots()).filter(|&spot| self.is_live(spot)) {
            let centre = self.place(spot);
            let is_too_near = segments(&curve).any(|segment| segment.distance_to(centre) < DISC_CLEARANCE * reach);
            if is_too_near && !ends.contains(&centre) {
                let mut bent = bent_around(&curve, centre, reach);
                if self.makes_move(&mut bent, step) {
                    curve = bent;
                }
            }
        }
        curve
    }
}

/// The curve from where its first half last comes back to the disc of its start. `None` if there is no such cut.
fn without_first_hook(curve: &[Point], reach: f64) -> Option<Vec<Point>> {
    let start = curve[0];
    let clearance = DISC_CLEARANCE * reach;
    let comes_back = |segment: &Segment| {
        let gap = segment.distance_to(start);
        gap < clearance && gap + TOUCH < segment.from.distance(start)
    };
    let first_half: Vec<Segment> = segments(&curve[..=curve.len() / 2]).collect();
    let last_return = first_half.iter().rposition(comes_back)?;
    let rest = &curve[last_return + 1..];
    let points_in_sight = rest.iter().filter(|point| point.distance(start) > clearance).count();
    (points_in_sight >= MIN_POINTS_IN_SIGHT).then(|| [&[start], rest].concat())
}

/// As [`without_first_hook`], for the other end.
fn without_last_hook(curve: &[Point], reach: f64) -> Option<Vec<Point>> {
    let backwards: Vec<Point> = curve.iter().rev().copied().collect();
    let mut shorter = without_first_hook(&backwards, reach)?;
    shorter.reverse();
    Some(shorter)
}

/// Moves what a curve has within [`BEND_RANGE`] of a centre straight outwards, past [`DISC_CLEARANCE`].
///
/// Its ends stay. The nearer of two points stays the nearer, so two passes of the curve keep their order.
fn bent_around(curve: &[Point], centre: Point, reach: f64) -> Vec<Point> {
    let range = BEND_RANGE * reach;
    let clearance = DISC_CLEARANCE * reach;
    let mut points = Vec::new();
    for segment in segments(curve) {
        if segment.distance_to(centre) < range {
            points.extend(subdivide(&[segment.from, segment.to], BEND_SEGMENT * reach));
        } else {
            points.push(segment.from);
        }
    }
    for point in &mut points[1..] {
        let share_of_range = point.distance(centre) / range;
        if share_of_range < 1.0 {
            let distance = clearance + share_of_range * (range - clearance);
            *point = centre + (*point - centre).with_length(distance);
        }
    }
    points.push(curve[curve.len() - 1]);
    points
}
