//! Loosens a picture: lines pull straight, push each other away, and give live regions the room of dead ones.
//!
//! No point moves more than a third of its distance to a segment, nor do that segment's ends, so nothing can cross
//! (Bertault, 2000).

use crate::crosses::Cross;
use crate::geometry::{Point, TOUCH, cut, segments};
use crate::grid::Grid;
use crate::picture::{Picture, SIDE};

/// A round resamples the curves and makes some surveys; a survey lists what is near and makes some steps, which
/// together move a point by at most a third of the reach.
const ROUNDS: usize = 10;
const SURVEYS: usize = 5;
const STEPS: usize = 4;
/// How far lines push across a dead region, as a share of the reach, and how far live spots push each other.
const DEAD_REACH: f64 = 0.6;
const SPOT_REACH: f64 = 2.0;
/// The share of its speed that a point keeps, which lets a long line slide out of a detour.
const MOMENTUM: f64 = 0.9;
/// Within this share of the reach the push grows without bound, so that no pressure can close a gap.
const CORE: f64 = 0.08;
const PUSH: f64 = 0.09;
/// Tension shortens a line, and stiffness evens out its bends without shortening it.
const TENSION: f64 = 0.3;
const STIFFNESS: f64 = 0.1;

/// A scribble can put more pieces near each other than this. It is then left as it is.
const MOST_PAIRS: usize = 2_000_000;

/// A straight piece of a curve, or an isolated spot.
#[derive(Clone, Copy)]
struct Piece {
    ends: [usize; 2],
    /// Whether a move can be made in the region on its left, and on its right.
    is_live: [bool; 2],
}

/// The points of a picture, spots first, and what joins them.
struct Web {
    points: Vec<Point>,
    speeds: Vec<Point>,
    pieces: Vec<Piece>,
    /// The points that each point is joined to.
    neighbours: Vec<Vec<usize>>,
    /// The spots that push each other away, and whether each has a life left.
    hubs: Vec<(usize, bool)>,
    crosses: Vec<Cross>,
    reach: f64,
}

impl Picture {
    /// Moves spots and lines to make the picture roomy and smooth. The position stays the same.
    pub fn relax(&mut self) {
        let reach = self.reach();
        for _ in 0..ROUNDS {
            self.resample(reach / 3.0);
            let mut web = self.web(reach);
            for _ in 0..SURVEYS {
                let Some(pairs) = web.near_pairs() else { return };
                (0..STEPS).for_each(|_| web.step(&pairs));
            }
            self.points_mut().zip(web.points).for_each(|(place, point)| *place = point);
        }
        self.spread();
    }

    /// How far apart lines like to be. A game from more spots has more of them to fit in.
    pub fn reach(&self) -> f64 {
        Self::reach_for(self.counts().0, self.diagram.has_crosses())
    }

    pub(crate) fn reach_for(start: usize, has_crosses: bool) -> f64 {
        (if has_crosses { 170.0 } else { 280.0 } / (start as f64).sqrt()).min(120.0)
    }

    fn web(&self, reach: f64) -> Web {
        let mut is_live = vec![false; 2 * self.curves.len()];
        for region in (0..self.diagram.region_count()).filter(|&region| self.diagram.has_move(region)) {
            self.diagram
                .corners(region)
                .filter_map(|(corner, _)| self.diagram.exit(region, corner))
                .for_each(|exit| is_live[usize::from(exit)] = true);
        }
        let (mut points, mut pieces) = (self.spots.clone(), Vec::new());
        for (curve, &is_live) in self.curves.iter().zip(is_live.as_chunks().0) {
            let [from, to] = curve.ends.map(|spot| usize::from(spot) - 1);
            let chain: Vec<usize> =
                [from].into_iter().chain(points.len()..points.len() + curve.bends.len()).chain([to]).collect();
            pieces.extend(chain.windows(2).map(|pair| Piece { ends: [pair[0], pair[1]], is_live }));
            points.extend(&curve.bends);
        }
        let mut neighbours = vec![Vec::new(); points.len()];
        for &Piece { ends: [a, b], .. } in &pieces {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
        pieces.extend(
            (0..self.spots.len())
                .filter(|&at| neighbours[at].is_empty())
                .map(|at| Piece { ends: [at; 2], is_live: [true; 2] }),
        );
        let is_hub = |&(at, _): &(usize, bool)| !self.diagram.has_crosses() || neighbours[at].len() == 4;
        let hubs =
            (1..=self.diagram.spots()).map(|spot| self.diagram.lives(spot) > 0).enumerate().filter(is_hub).collect();
        let crosses = (0..self.spots.len()).filter_map(|at| Cross::at(at, &points, &neighbours)).collect();
        Web { speeds: vec![Point::default(); points.len()], points, pieces, neighbours, hubs, crosses, reach }
    }

    /// Halves long segments, and drops a bend between short ones where nothing lies in the triangle that it cuts off.
    fn resample(&mut self, spacing: f64) {
        let all: Vec<Point> =
            self.spots.iter().chain(self.curves.iter().flat_map(|curve| &curve.bends)).copied().collect();
        let grid = Grid::new(all.iter().map(|&point| [point; 2]), 2.0 * spacing);
        let mut is_dropped = vec![false; all.len()];
        let is_empty = |corners @ [a, b, c]: [Point; 3], is_dropped: &[bool]| {
            let near = grid.near(b).iter().map(|&at| at as usize).filter(|&at| !is_dropped[at]);
            let mut others = near.map(|at| all[at]).filter(|point| !corners.contains(point));
            others.all(|point| {
                let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).cross(point - from));
                point.distance_to_segment(a, c) > 0.05 * spacing
                    && sides.iter().any(|&side| side >= 0.0)
                    && sides.iter().any(|&side| side <= 0.0)
            })
        };
        let (mut thinned, mut bend) = (Vec::new(), self.spots.len());
        for trace in self.traces() {
            let mut kept = vec![trace[0]];
            for (at, pair) in trace.windows(2).enumerate().skip(1) {
                let corners @ [a, b, c] = [kept[kept.len() - 1], pair[0], pair[1]];
                is_dropped[bend] = kept.len() + trace.len() - at > 4
                    && a.distance(b) + b.distance(c) < 1.2 * spacing
                    && is_empty(corners, &is_dropped);
                kept.extend((!is_dropped[bend]).then_some(b));
                bend += 1;
            }
            kept.extend(trace.last());
            thinned.push(kept);
        }
        for (curve, trace) in self.curves.iter_mut().zip(thinned) {
            let is_free_arm = self.diagram.has_crosses() && self.diagram.lives(curve.ends[1]) > 0;
            if !is_free_arm {
                curve.bends = segments(&trace).flat_map(|segment| cut(segment, 1.4 * spacing)).skip(1).collect();
            }
        }
    }
}

/// A point, a piece near it, and whether they push each other.
type Pair = (u32, u32, bool);

impl Web {
    /// Pairs that are further apart than the reach cannot meet within a survey. `None` if the others are too many.
    fn near_pairs(&self) -> Option<Vec<Pair>> {
        let grid = Grid::new(self.pieces.iter().map(|piece| piece.ends.map(|end| self.points[end])), self.reach);
        let mut pairs = Vec::new();
        for (at, &point) in self.points.iter().enumerate() {
            // Pieces a few steps along the same line are always near, and pushing them away would only stretch it.
            let steps = self.neighbours[at]
                .iter()
                .flat_map(|&next| self.neighbours[next].iter().chain([&at]).copied().chain([next]));
            let own: Vec<usize> = steps.collect();
            for &piece in grid.near(point) {
                let [a, b] = self.pieces[piece as usize].ends;
                if at != a && at != b && point.distance_to_segment(self.points[a], self.points[b]) < self.reach {
                    let is_own = self.neighbours[at].iter().any(|next| [a, b].contains(next))
                        || (own.contains(&a) && own.contains(&b));
                    pairs.push((at as u32, piece, !is_own));
                }
            }
            if pairs.len() > MOST_PAIRS {
                return None;
            }
        }
        Some(pairs)
    }

    fn step(&mut self, pairs: &[Pair]) {
        let mut forces: Vec<Point> = (0..self.points.len()).map(|at| self.push_from_frame(at)).collect();
        self.straighten(&mut forces);
        let mut limits = vec![self.reach / 3.0 / STEPS as f64; self.points.len()];
        for &(at, piece, pushes) in pairs {
            let (at, Piece { ends: [a, b], is_live }) = (at as usize, self.pieces[piece as usize]);
            let (point, from, to) = (self.points[at], self.points[a], self.points[b]);
            let share = point.share_along(from, to);
            let away = point - from.towards(to, share);
            let distance = away.length();
            [at, a, b].into_iter().for_each(|end| limits[end] = limits[end].min(distance / 3.0));
            let reach = self.reach * if is_live[usize::from((to - from).cross(away) < 0.0)] { 1.0 } else { DEAD_REACH };
            // A push along a line, rather than across it, would stretch the line until it buckles.
            let along = (to - from).dot(away).powi(2) / ((to - from).dot(to - from) * distance * distance).max(TOUCH);
            let soft = if pushes { (1.0 - distance / reach).max(0.0).powi(2) * (1.0 - along) } else { 0.0 };
            let hard = (CORE * self.reach / distance.max(TOUCH) - 1.0).max(0.0);
            if soft + hard > 0.0 {
                let force = away * (PUSH * self.reach * (soft + hard) / distance.max(TOUCH));
                forces[at] += force;
                forces[a] += force * (share - 1.0);
                forces[b] += force * -share;
            }
        }
        self.push_spots_apart(&mut forces);
        self.crosses.iter().for_each(|cross| cross.square_up(&self.points, self.reach, &mut forces));
        for (((point, speed), force), limit) in self.points.iter_mut().zip(&mut self.speeds).zip(forces).zip(limits) {
            let room = [point.x, point.y, SIDE - point.x, SIDE - point.y].into_iter().fold(3.0 * limit, f64::min) / 3.0;
            let wish = *speed * MOMENTUM + force * 0.5;
            *speed = wish * (room / wish.length().max(f64::MIN_POSITIVE)).min(1.0);
            *point += *speed;
        }
    }

    /// The free end of a line is not pulled, so that the line keeps its length.
    fn straighten(&self, forces: &mut [Point]) {
        for (at, neighbours) in self.neighbours.iter().enumerate().filter(|(_, neighbours)| neighbours.len() > 1) {
            let bend =
                neighbours.iter().fold(Point::default(), |sum, &next| sum + (self.points[next] - self.points[at]));
            let share = 2.0 * STIFFNESS / neighbours.len() as f64;
            forces[at] += bend * (TENSION + 2.0 * STIFFNESS);
            neighbours.iter().for_each(|&next| forces[next] += bend * -share);
        }
    }

    fn push_from_frame(&self, at: usize) -> Point {
        let push = |gap: f64| 4.0 * PUSH * self.reach * (1.0 - gap / (0.8 * self.reach)).max(0.0).powi(2);
        let Point { x, y } = self.points[at];
        Point::new(push(x) - push(SIDE - x), push(y) - push(SIDE - y))
    }

    fn push_spots_apart(&self, forces: &mut [Point]) {
        for &(a, is_live) in &self.hubs {
            for &(b, is_also_live) in self.hubs.iter().filter(|&&(b, _)| b != a) {
                let (away, reach) = (
                    self.points[a] - self.points[b],
                    self.reach * if is_live && is_also_live { SPOT_REACH } else { 0.75 * SPOT_REACH },
                );
                let overlap = (1.0 - away.length() / reach).max(0.0);
                forces[a] +=
                    away * (4.0 * PUSH * self.reach * overlap * overlap / away.length().max(f64::MIN_POSITIVE));
            }
        }
    }
}
