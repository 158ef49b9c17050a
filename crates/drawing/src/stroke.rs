//! Reads a curve as a move.

use sprague_sprouts::{Corner, Line, Spot};

use crate::geometry::{Point, TOUCH, is_left_of, length, meeting, segments};
use crate::picture::{Picture, SIDE, is_on_board};
use crate::step::{Step, corners_of};

/// How near a stroke must start and end to a spot, unless a finger or a small screen calls for more.
pub const SNAP: f64 = 28.0;
/// The most points in a stroke, and its greatest length.
const MOST_POINTS: usize = 2000;
const LONGEST: f64 = 10.0 * SIDE;

/// Why a stroke is not a move, and where.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{reason}")]
pub struct Refusal {
    /// The rule that it breaks.
    pub reason: String,
    /// The place at which it breaks it.
    pub at: Point,
}

fn refuse<T>(reason: impl Into<String>, at: Point) -> Result<T, Refusal> {
    Err(Refusal { reason: reason.into(), at })
}

impl Picture {
    /// Reads a freehand stroke as a move and draws it, or says where and why it is none. Its ends may miss their
    /// spots by `snap`.
    pub fn stroke(&mut self, points: &[Point], snap: f64) -> Result<Step, Refusal> {
        let (ends, mut curve) = self.snap(points, snap)?;
        let line = self.read_curve(ends, &mut curve)?;
        Ok(self.add(line, curve))
    }

    /// The spots at which a stroke starts and ends, and the curve between their centres.
    fn snap(&self, stroke: &[Point], snap: f64) -> Result<([Spot; 2], Vec<Point>), Refusal> {
        let (Some(&first), Some(&last), ..=MOST_POINTS) = (stroke.first(), stroke.last(), stroke.len()) else {
            return refuse(format!("a stroke has 1 to {MOST_POINTS} points"), Point::default());
        };
        if let Some(&point) = stroke.iter().find(|point| !is_on_board(point)) {
            return refuse("a line must stay on the board", point);
        }
        if length(stroke) > LONGEST {
            return refuse("the line is too long; take a shorter way", last);
        }
        let ends = [self.spot_near(first, snap, "start")?, self.spot_near(last, snap, "end")?];
        // A hand wobbles on the spot. What it draws there is left out, up to half of the way to anything else.
        let [from, to] = ends.map(|spot| (self.place(spot), self.room_around(spot)));
        let is_clear = |(centre, room): (Point, f64)| move |point: &Point| point.distance(centre) > room;
        let start = stroke.iter().position(is_clear(from)).unwrap_or(stroke.len());
        let end = stroke.iter().rposition(is_clear(to)).map_or(0, |at| at + 1);
        let mut curve = [&[from.0], stroke.get(start..end).unwrap_or_default(), &[to.0]].concat();
        curve.dedup_by(|a, b| a.distance(*b) < 1000.0 * TOUCH);
        if ends[0] == ends[1] && curve.len() < 4 {
            return refuse("a loop must leave its spot and come back", first);
        }
        Ok((ends, curve))
    }

    /// The nearest spot within reach, and a live one rather than a dead one.
    fn spot_near(&self, point: Point, snap: f64, verb: &str) -> Result<Spot, Refusal> {
        let distance = |spot: &Spot| self.place(*spot).distance(point);
        let rank = |spot: &Spot| distance(spot) + if self.diagram.lives(*spot) == 0 { snap / 2.0 } else { 0.0 };
        let is_end = |spot: &Spot| !self.diagram.has_crosses() || self.diagram.lives(*spot) > 0;
        let near = (1..=self.diagram.spots()).filter(|spot| distance(spot) <= snap && is_end(spot));
        let what = if self.diagram.has_crosses() { "the tip of a free arm" } else { "a spot" };
        near.min_by(|a, b| rank(a).total_cmp(&rank(b)))
            .map_or_else(|| refuse(format!("a line must {verb} at {what}"), point), Ok)
    }

    fn room_around(&self, spot: Spot) -> f64 {
        let (centre, curves) = (self.place(spot), self.curves.iter().zip(self.traces()));
        let lines = curves
            .filter(|(curve, _)| !curve.ends.contains(&spot))
            .flat_map(|(_, trace)| segments(&trace).collect::<Vec<_>>());
        let spots = self.spots.iter().filter(|&&other| other != centre).map(|&other| [other; 2]);
        lines.chain(spots).map(|[a, b]| centre.distance_to_segment(a, b) / 2.0).fold(SNAP / 2.0, f64::min)
    }

    pub(crate) fn check_lives(&self, ends: [Spot; 2]) -> Result<(), Refusal> {
        if let Some(spot) = ends.into_iter().find(|spot| !(1..=self.diagram.spots()).contains(spot)) {
            return refuse(format!("there is no spot {spot}"), Point::default());
        }
        let Some(spot) = ends.into_iter().find(|&spot| self.diagram.lives(spot) <= u8::from(ends[0] == ends[1])) else {
            return Ok(());
        };
        let reason = match self.diagram.lives(spot) {
            _ if self.diagram.has_crosses() => "a line joins two different free arms".to_owned(),
            0 => format!("spot {spot} is dead: it has three lines already"),
            _ => format!("spot {spot} has one life left, and a loop takes two"),
        };
        refuse(reason, self.place(spot))
    }

    /// The move that a curve between two spots makes. A loop may be turned round, to run as its move does.
    pub(crate) fn read_curve(&self, ends: [Spot; 2], curve: &mut [Point]) -> Result<Line, Refusal> {
        self.check_lives(ends)?;
        self.check_clear(curve)?;
        let ((region, from), (other, to)) =
            (self.corner_towards(ends[0], curve[1]), self.corner_towards(ends[1], curve[curve.len() - 2]));
        if region != other {
            return refuse("the ends of the line are in different regions", curve[0]);
        }
        let mut line = Line { region, from, to, on_right: Vec::new() };
        if from.boundary != to.boundary {
            return Ok(line);
        }
        let exits = self.exits_from(region, from);
        // The right side of the line is on the left of the walk along the old boundary and back along the line.
        let old: Vec<Point> =
            exits[..self.diagram.steps(region, from, to)].iter().flat_map(|&exit| self.trace(exit)).collect();
        let right_side = |curve: &[Point]| old.iter().chain(curve.iter().rev()).copied().collect::<Vec<_>>();
        if from == to && exits.first().is_some_and(|&exit| is_left_of(&right_side(curve), self.trace(exit)[1])) {
            curve.reverse();
        }
        let (walk, walks) = (right_side(curve), self.diagram.walks(region));
        line.on_right =
            (0..walks.len()).filter(|&at| at != from.boundary && is_left_of(&walk, self.place(walks[at][0]))).collect();
        Ok(line)
    }

    fn check_clear(&self, curve: &[Point]) -> Result<(), Refusal> {
        let (ends, old) = ([curve[0], curve[curve.len() - 1]], self.traces().collect::<Vec<_>>());
        for (at, new @ [a, b]) in segments(curve).enumerate() {
            let is_own_end = |spot: Point| (at == 0 && spot == ends[0]) || (at + 2 == curve.len() && spot == ends[1]);
            if let Some(&spot) =
                self.spots.iter().find(|&&spot| !is_own_end(spot) && spot.distance_to_segment(a, b) < TOUCH)
            {
                return refuse("a line cannot pass through a spot", spot);
            }
            let is_near =
                |[c, d]: &[Point; 2]| c.x.min(d.x) <= a.x.max(b.x) + TOUCH && c.x.max(d.x) >= a.x.min(b.x) - TOUCH;
            let shares_a_bend = |[c, d]: [Point; 2]| (at + 2 < curve.len() && (b == c || b == d)).then_some(b);
            if let Some(point) = old
                .iter()
                .flat_map(|trace| segments(trace))
                .filter(is_near)
                .find_map(|old| meeting(new, old).or(shares_a_bend(old)))
            {
                return refuse("a line cannot cross or touch another", point);
            }
            let returns = |[c, _]: [Point; 2]| (at + 2 < curve.len() && b == c).then_some(b);
            if let Some(point) =
                segments(&curve[..=at]).filter(is_near).find_map(|earlier| meeting(new, earlier).or(returns(earlier)))
            {
                return refuse("a line cannot cross or touch itself", point);
            }
        }
        Ok(())
    }

    /// The corner of a spot that a line enters if it leaves towards `next`: that of the nearest exit to its right.
    fn corner_towards(&self, spot: Spot, next: Point) -> (usize, Corner) {
        let centre = self.place(spot);
        let turn = |&(region, corner): &(usize, Corner)| {
            self.diagram.exit(region, corner).map_or(0.0, |exit| (self.trace(exit)[1] - centre).turn_to(next - centre))
        };
        corners_of(spot, &self.diagram)
            .into_iter()
            .min_by(|a, b| turn(a).total_cmp(&turn(b)))
            .expect("every spot has a corner")
    }
}
