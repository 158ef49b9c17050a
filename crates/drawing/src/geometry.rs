//! Points, segments and closed curves.

use std::ops::{Add, AddAssign, Mul, Sub};

/// A point of the board, or a step between two.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// To the right.
    pub x: f64,
    /// Upwards.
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

    /// How far it is from another.
    pub fn distance(self, other: Self) -> f64 {
        (self - other).length()
    }

    pub(crate) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// Positive if `other` points to the left of it.
    pub(crate) fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    pub(crate) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub(crate) fn towards(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }

    /// How far it must turn to the left to point as `other` does, from 0 up to a full turn.
    pub(crate) fn turn_to(self, other: Self) -> f64 {
        self.cross(other).atan2(self.dot(other)).rem_euclid(std::f64::consts::TAU)
    }

    /// The same step, turned to the left by an angle.
    pub(crate) fn turned(self, angle: f64) -> Self {
        let (sin, cos) = angle.sin_cos();
        Self::new(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }

    pub(crate) fn with_length(self, length: f64) -> Self {
        self * (length / self.length().max(f64::MIN_POSITIVE))
    }

    /// How far along the segment from `a` to `b` its nearest point is, from 0 to 1.
    pub(crate) fn share_along(self, a: Self, b: Self) -> f64 {
        ((self - a).dot(b - a) / (b - a).dot(b - a).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
    }

    pub(crate) fn distance_to_segment(self, a: Self, b: Self) -> f64 {
        self.distance(a.towards(b, self.share_along(a, b)))
    }
}

/// Gaps narrower than this count as touching.
pub(crate) const TOUCH: f64 = 1e-7;

/// A walk around a tree encloses less than this, through rounding.
const NO_AREA: f64 = 1e-6;

/// Where two segments cross or touch. An end that they share does not count, unless they leave it the same way.
pub(crate) fn meeting([a, b]: [Point; 2], [c, d]: [Point; 2]) -> Option<Point> {
    let touches = |(end, from, to): &(Point, Point, Point)| {
        end != from && end != to && end.distance_to_segment(*from, *to) < TOUCH
    };
    if let Some((end, ..)) = [(a, c, d), (b, c, d), (c, a, b), (d, a, b)].into_iter().find(touches) {
        return Some(end);
    }
    if [a, b] == [c, d] || [a, b] == [d, c] {
        return Some(a.towards(b, 0.5));
    }
    let (from, to) = ((d - c).cross(a - c), (d - c).cross(b - c));
    // For segments on one straight line these signs are noise, so the crossing is checked to lie on both.
    (from * to < 0.0 && (b - a).cross(c - a) * (b - a).cross(d - a) < 0.0)
        .then(|| a.towards(b, from / (from - to)))
        .filter(|point| point.distance_to_segment(c, d) < TOUCH)
}

pub(crate) fn segments(curve: &[Point]) -> impl Iterator<Item = [Point; 2]> + Clone {
    curve.windows(2).map(|pair| [pair[0], pair[1]])
}

/// The starts of the equal parts of a segment that are no longer than `longest`.
pub(crate) fn cut([a, b]: [Point; 2], longest: f64) -> impl Iterator<Item = Point> {
    let parts = (a.distance(b) / longest).ceil().max(1.0);
    (0..parts as usize).map(move |part| a.towards(b, part as f64 / parts))
}

pub(crate) fn length(curve: &[Point]) -> f64 {
    segments(curve).map(|[a, b]| a.distance(b)).sum()
}

fn sides(walk: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    segments(walk).chain(walk.last().map(|&last| [last, walk[0]]))
}

/// Whether the face that a closed walk has on its left is inside it.
pub(crate) fn encloses_area(walk: &[Point]) -> bool {
    sides(walk).map(|[a, b]| a.cross(b)).sum::<f64>() > NO_AREA
}

/// Whether a point is in the face that a closed walk has on its left. The walk may go along a line and back.
pub(crate) fn is_left_of(walk: &[Point], point: Point) -> bool {
    let rise = |[a, b]: [Point; 2]| i32::from(b.y > point.y) - i32::from(a.y > point.y);
    let winding: i32 =
        sides(walk).filter(|&side @ [a, b]| f64::from(rise(side)) * (b - a).cross(point - a) > 0.0).map(rise).sum();
    winding == i32::from(encloses_area(walk))
}
