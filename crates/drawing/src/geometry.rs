//! Points, segments and closed curves.

use std::f64::consts::TAU;
use std::ops::{Add, AddAssign, Mul, Sub};

/// Gaps narrower than this count as touching.
pub(crate) const TOUCH: f64 = 1e-7;

/// A walk around a tree encloses no area, but through rounding it can seem to enclose up to this much.
const NO_AREA: f64 = 1e-6;

/// A point of the board, or the vector from one point to another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// The distance from the left edge of the board.
    pub x: f64,
    /// The distance from the lower edge of the board.
    pub y: f64,
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for Point {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Point {
    /// The point with these coordinates.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The distance between two points.
    pub fn distance(self, other: Self) -> f64 {
        (self - other).length()
    }

    pub(crate) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product, which is positive if `other` points to the left of this vector.
    pub(crate) fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    pub(crate) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The point that lies this share of the way to `other`.
    pub(crate) fn towards(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }

    /// The angle from this vector to `other`, from -π to π. An angle to the left is positive.
    pub(crate) fn angle_to(self, other: Self) -> f64 {
        self.cross(other).atan2(self.dot(other))
    }

    /// How far this vector must turn to the left to point as `other` does, from 0 up to a full turn.
    pub(crate) fn turn_to(self, other: Self) -> f64 {
        self.angle_to(other).rem_euclid(TAU)
    }

    /// This vector, turned to the left by an angle.
    pub(crate) fn turned(self, angle: f64) -> Self {
        let (sin, cos) = angle.sin_cos();
        Self::new(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }

    /// The vector with this direction and the given length. The zero vector stays zero.
    pub(crate) fn with_length(self, length: f64) -> Self {
        self * (length / self.length().max(f64::MIN_POSITIVE))
    }
}

/// The straight line between two points, which may be equal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Segment {
    pub from: Point,
    pub to: Point,
}

impl Segment {
    pub fn new(from: Point, to: Point) -> Self {
        Self { from, to }
    }

    /// A point as a segment of no length.
    pub fn of_point(point: Point) -> Self {
        Self::new(point, point)
    }

    /// The vector from its start to its end.
    pub fn vector(self) -> Point {
        self.to - self.from
    }

    pub fn length(self) -> f64 {
        self.from.distance(self.to)
    }

    /// The point that lies this share of the way along it.
    pub fn point_at(self, share: f64) -> Point {
        self.from.towards(self.to, share)
    }

    pub fn has_end(self, point: Point) -> bool {
        point == self.from || point == self.to
    }

    /// A number that is positive for a point on its left, negative for one on its right, and zero in line with it.
    pub fn side_of(self, point: Point) -> f64 {
        self.vector().cross(point - self.from)
    }

    /// How far along the segment it comes nearest to a point, from 0 to 1.
    pub fn nearest_share(self, point: Point) -> f64 {
        let vector = self.vector();
        ((point - self.from).dot(vector) / vector.dot(vector).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
    }

    pub fn distance_to(self, point: Point) -> f64 {
        point.distance(self.point_at(self.nearest_share(point)))
    }

    /// How far along the segment its line leaves a circle, which is past 1 if the segment ends inside. For a segment that
    /// misses the circle, it is where that comes nearest.
    pub fn share_on_leaving(self, centre: Point, radius: f64) -> f64 {
        if self.distance_to(centre) > radius {
            return self.nearest_share(centre);
        }
        let length = self.length().max(TOUCH);
        let along = (centre - self.from).dot(self.vector()) / length;
        let across = self.side_of(centre) / length;
        let half_chord = (radius * radius - across * across).max(0.0).sqrt();
        (along + half_chord) / length
    }

    /// Where two segments cross or touch. An end that they share does not count, unless they leave it the same way.
    pub fn meeting(self, other: Self) -> Option<Point> {
        if let Some(end) = self.end_touching(other).or_else(|| other.end_touching(self)) {
            return Some(end);
        }
        if self == other || self == Self::new(other.to, other.from) {
            return Some(self.point_at(0.5));
        }
        let start_side = other.side_of(self.from);
        let end_side = other.side_of(self.to);
        let is_crossing = start_side * end_side < 0.0 && self.side_of(other.from) * self.side_of(other.to) < 0.0;
        if !is_crossing {
            return None;
        }
        // For segments on one straight line the signs are noise, so the crossing is checked to lie on both.
        let crossing = self.point_at(start_side / (start_side - end_side));
        (other.distance_to(crossing) < TOUCH).then_some(crossing)
    }

    /// An end of this segment that touches the other, and is no end of the other.
    fn end_touching(self, other: Self) -> Option<Point> {
        [self.from, self.to].into_iter().find(|&end| !other.has_end(end) && other.distance_to(end) < TOUCH)
    }

    /// Cuts it into equal parts that are no longer than `max_length`, and gives the start of each.
    fn cut(self, max_length: f64) -> impl Iterator<Item = Point> {
        let parts = (self.length() / max_length).ceil().max(1.0);
        (0..parts as usize).map(move |part| self.point_at(part as f64 / parts))
    }
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bounds {
    pub lower_left: Point,
    pub upper_right: Point,
}

impl Bounds {
    /// The smallest rectangle that holds the points, if there are any.
    pub fn of(mut points: impl Iterator<Item = Point>) -> Option<Self> {
        let mut lower_left = points.next()?;
        let mut upper_right = lower_left;
        for point in points {
            lower_left = Point::new(lower_left.x.min(point.x), lower_left.y.min(point.y));
            upper_right = Point::new(upper_right.x.max(point.x), upper_right.y.max(point.y));
        }
        Some(Self { lower_left, upper_right })
    }

    /// The width and the height, as a vector.
    pub fn size(self) -> Point {
        self.upper_right - self.lower_left
    }

    pub fn centre(self) -> Point {
        self.lower_left.towards(self.upper_right, 0.5)
    }
}

pub(crate) fn segments(curve: &[Point]) -> impl Iterator<Item = Segment> + Clone {
    curve.array_windows().map(|&[from, to]| Segment::new(from, to))
}

pub(crate) fn length(curve: &[Point]) -> f64 {
    segments(curve).map(Segment::length).sum()
}

/// The points of a curve whose segments are cut to at most `max_length`, without its last point.
pub(crate) fn subdivide(curve: &[Point], max_length: f64) -> impl Iterator<Item = Point> {
    segments(curve).flat_map(move |segment| segment.cut(max_length))
}

/// The segments of a closed walk, with the one from its last point back to its first.
fn sides(walk: &[Point]) -> impl Iterator<Item = Segment> {
    let closing = walk.last().map(|&last| Segment::new(last, walk[0]));
    segments(walk).chain(closing)
}

/// Whether the face that a closed walk has on its left is inside the walk.
pub(crate) fn encloses_area(walk: &[Point]) -> bool {
    let twice_the_area: f64 = sides(walk).map(|side| side.from.cross(side.to)).sum();
    twice_the_area > NO_AREA
}

/// Whether a point is in the face that a closed walk has on its left. The walk may go along a line and back.
pub(crate) fn is_left_of(walk: &[Point], point: Point) -> bool {
    let mut winding_number = 0;
    for side in sides(walk) {
        let starts_above = side.from.y > point.y;
        let ends_above = side.to.y > point.y;
        if !starts_above && ends_above && side.side_of(point) > 0.0 {
            winding_number += 1;
        } else if starts_above && !ends_above && side.side_of(point) < 0.0 {
            winding_number -= 1;
        }
    }
    winding_number == i32::from(encloses_area(walk))
}
