//! Takes the wobbles of the hand off the ends of a stroke.
//!
//! A disc hides what lies under it, so a player cannot aim there. A stroke therefore counts from where it last leaves the
//! rim of its first spot, and until it first reaches the rim of its second.

use sprague_sprouts::Spot;

use super::{Aim, SNAP};
use crate::geometry::{Point, Segment, TOUCH, segments};
use crate::picture::Picture;

/// The least radius of a rim, where there is room for it.
const MIN_RIM: f64 = SNAP / 2.0;
/// The radius of a rim in radii of the disc, which takes in the ring of its lives.
const RIM_PER_DISC: f64 = 1.45;
/// A rim reaches at most this share of the way to another line.
const RIM_PER_LINE_GAP: f64 = 0.9;
/// Points of a stroke that follow each other more closely than this count as one.
const MIN_POINT_GAP: f64 = 1000.0 * TOUCH;

/// The circle around a spot within which a stroke is taken for a wobble.
#[derive(Clone, Copy)]
pub(super) struct Rim {
    pub centre: Point,
    pub radius: f64,
}

impl Picture {
    /// The rim of a spot. It has no other spot in it, and no line that does not end there.
    pub(super) fn rim(&self, spot: Spot, aim: Aim) -> Rim {
        let centre = self.place(spot);
        let mut radius = MIN_RIM.max(RIM_PER_DISC * aim.disc_radius);
        for (curve, trace) in self.curves.iter().zip(self.traces()) {
            if curve.from == spot || curve.to == spot {
                continue;
            }
            for segment in segments(&trace) {
                radius = radius.min(RIM_PER_LINE_GAP * segment.distance_to(centre));
            }
        }
        for &other in self.spots.iter().filter(|&&other| other != centre) {
            radius = radius.min(centre.distance(other) / 2.0);
        }
        Rim { centre, radius }
    }
}

/// A stroke as a curve between the centres of two rims. Its ends may have missed them by `snap`.
pub(super) fn curve_between(from: Rim, to: Rim, stroke: &[Point], snap: f64) -> Vec<Point> {
    // Each end is looked for on its own side of the point that is furthest from both, as a loop has one spot for the two.
    let clearance = |point: &Point| point.distance(from.centre).min(point.distance(to.centre));
    let mut points = stroke.to_vec();
    if let [first, last] = stroke[..] {
        points.insert(1, first.towards(last, 0.5));
    }
    let by_clearance = |&a: &usize, &b: &usize| clearance(&points[a]).total_cmp(&clearance(&points[b]));
    let furthest = (0..points.len()).max_by(by_clearance).unwrap_or(0);
    let head = &points[..=furthest];
    let tail = &points[furthest..];
    let tail_backwards: Vec<Point> = tail.iter().rev().copied().collect();

    let mut curve = vec![from.centre];
    curve.extend(after_leaving(from, head, snap));
    curve.extend(after_leaving(to, &tail_backwards, snap).into_iter().rev());
    curve.push(to.centre);
    curve.dedup_by(|a, b| a.distance(*b) < MIN_POINT_GAP);
    curve
}

/// What is left of a stroke once it has left a rim for the last time, before it gets further away than `snap`.
///
/// A stroke that misses the rim is left from where it comes nearest.
fn after_leaving(rim: Rim, stroke: &[Point], snap: f64) -> Vec<Point> {
    let is_near = |segment: &Segment| segment.from.distance(rim.centre) <= snap.max(rim.radius);
    let near: Vec<Segment> = segments(stroke).take_while(is_near).collect();
    let gap = |index: &usize| near[*index].distance_to(rim.centre).max(rim.radius);
    let Some(index) = (0..near.len()).rev().min_by(|a, b| gap(a).total_cmp(&gap(b))) else {
        return stroke.iter().copied().filter(|point| point.distance(rim.centre) > rim.radius).collect();
    };
    let share = near[index].share_on_leaving(rim.centre, rim.radius);
    if share > 1.0 {
        return Vec::new();
    }
    [&[near[index].point_at(share)], &stroke[index + 1..]].concat()
}
