//! The crosses of Brussels Sprouts: where their arms start out, and the forces that keep them square.

use std::f64::consts::FRAC_PI_2;

use sprague_sprouts::{Diagram, Spot};

use crate::geometry::{Point, meeting};
use crate::picture::{Curve, DrawError, Picture, is_on_board};

/// The length of a free arm, as a share of the reach.
const ARM: f64 = 0.42;
/// How hard an arm is pulled to its place.
const SPRING: f64 = 0.7;

impl Picture {
    /// The start of Brussels Sprouts, with its crosses on a circle.
    pub fn crosses(crosses: u8) -> Result<Self, DrawError> {
        let centres = Self::start(crosses)?.spots;
        let mut picture = Self { diagram: Diagram::of_crosses(crosses), spots: Vec::new(), curves: Vec::new() };
        let length = ARM * Self::reach_for(crosses.into(), true);
        for centre in centres {
            picture.spots.push(centre);
            let spot = picture.spots.len() as Spot;
            (0..4).for_each(|arm| picture.add_arm(spot, Point::new(0.0, length).turned(-FRAC_PI_2 * f64::from(arm))));
        }
        Ok(picture)
    }

    fn add_arm(&mut self, centre: Spot, arm: Point) {
        let from = self.place(centre);
        self.spots.push(from + arm);
        self.curves.push(Curve { ends: [centre, self.spots.len() as Spot], bends: vec![from + arm * 0.5] });
    }

    /// Gives a new spot an arm on each side, as long as there is room for. `beside` are the points before and after it.
    pub(crate) fn add_bar(&mut self, centre: Spot, beside: [Point; 2], reach: f64) {
        let from = self.place(centre);
        let [back, onward] = beside.map(|point| point - from);
        let left = onward.turned(onward.turn_to(back) / 2.0).with_length(ARM * reach);
        let pieces = self.pieces();
        let fits = |arm: &Point| {
            let far = from + *arm * 2.0;
            is_on_board(&far) && pieces.iter().all(|&piece| meeting([from, far], piece).is_none())
        };
        for arm in [left, left * -1.0] {
            let mut halves = std::iter::successors(Some(arm), |&arm| Some(arm * 0.5)).take(30);
            self.add_arm(centre, halves.find(fits).unwrap_or(arm * 1e-9));
        }
    }
}

/// A cross among the points of a picture that is relaxing.
pub(crate) struct Cross {
    centre: usize,
    /// Anticlockwise, the first point of each arm, and its tip if it is free.
    arms: Vec<(usize, Option<usize>)>,
}

impl Cross {
    /// The cross with its centre at this point, if four lines meet there.
    pub fn at(centre: usize, points: &[Point], neighbours: &[Vec<usize>]) -> Option<Self> {
        let tip = |first: usize| neighbours[first].iter().copied().find(|&next| neighbours[next].len() == 1);
        let mut arms: Vec<_> = neighbours[centre].iter().map(|&first| (first, tip(first))).collect();
        let angle = |first: usize| Point::new(1.0, 0.0).turn_to(points[first] - points[centre]);
        arms.sort_by(|a, b| angle(a.0).total_cmp(&angle(b.0)));
        (arms.len() == 4).then_some(Self { centre, arms })
    }

    /// Pulls the arms to right angles, and the free ones to their length.
    pub fn square_up(&self, points: &[Point], reach: f64, forces: &mut [Point]) {
        let centre = points[self.centre];
        let arms = || self.arms.iter().zip([0.0, 1.0, 2.0, 3.0].map(|quarters| quarters * FRAC_PI_2));
        let first = arms().fold(Point::default(), |sum, (&(first, _), angle)| {
            sum + (points[first] - centre).with_length(1.0).turned(-angle)
        });
        for (&(bend, tip), angle) in arms() {
            let least = ARM * reach / 2.0;
            let length = if tip.is_some() { least } else { points[bend].distance(centre).max(least) };
            for (at, length) in [(bend, length)].into_iter().chain(tip.map(|tip| (tip, 2.0 * length))) {
                let force = (centre + first.turned(angle).with_length(length) - points[at]) * SPRING;
                forces[at] += force;
                forces[self.centre] += force * -0.3;
            }
        }
    }
}
