//! The forces that move the points of a picture.
//!
//! No point moves more than a third of its distance to a segment, nor do that segment's ends, so nothing can cross
//! (Bertault, 2000).

use std::ops::Range;

use crate::crosses::Cross;
use crate::geometry::{Point, Segment, TOUCH};
use crate::grid::Grid;
use crate::picture::{ARMS, Picture, SIDE, distance_to_frame};

/// How many times a point moves with one list of contacts. Together these move it by at most a third of the reach.
const TICKS: usize = 4;
/// A point moves by at most one in so many parts of a gap, so that both sides together cannot close it.
const GAP_PARTS: f64 = 3.0;
/// The most contacts that are worked through. Only a scribble has more.
const MAX_CONTACTS: usize = 2_000_000;

/// The share of its velocity that a point keeps, which lets a long line slide out of a detour.
const MOMENTUM: f64 = 0.9;
/// The velocity that a unit of force adds in one tick.
const ACCELERATION: f64 = 0.5;
/// How hard a line pulls itself short.
const TENSION: f64 = 0.3;
/// How hard a line evens out its bends, which does not shorten it.
const STIFFNESS: f64 = 0.1;

/// How hard a line pushes a point, as a share of the reach.
const LINE_PUSH: f64 = 0.09;
/// How far lines push across a dead region, as a share of the reach.
const DEAD_REGION_RANGE: f64 = 0.6;
/// Within this share of the reach the push of a line grows without bound, so that no pressure can close a gap.
const HARD_RANGE: f64 = 0.08;
/// How hard the disc of a live spot pushes a line away, in pushes of a line. It must outdo the tension of a tight turn.
const DISC_PUSH: f64 = 6.0;
/// How far the disc of a live spot pushes a line, as a share of the reach.
const DISC_RANGE: f64 = 0.6;
/// How hard the edge of the board pushes a point, as a share of the reach.
const FRAME_PUSH: f64 = 4.0 * LINE_PUSH;
/// How far the edge of the board pushes, as a share of the reach.
const FRAME_RANGE: f64 = 0.8;
/// How hard two spots push each other, as a share of the reach.
const SPOT_PUSH: f64 = 4.0 * LINE_PUSH;
/// How far two live spots push each other at the least, in reaches. It is further where the board has room for that.
const MIN_LIVE_SPOT_RANGE: f64 = 2.0;
/// How far two live spots push each other at the most, in reaches.
const MAX_LIVE_SPOT_RANGE: f64 = 4.0;
/// How far two spots push each other if one is dead, in reaches.
const DEAD_SPOT_RANGE: f64 = 1.5;

/// A straight piece of a curve, or an isolated spot, by the indices of its ends.
#[derive(Clone, Copy)]
struct Piece {
    from: usize,
    to: usize,
    /// Whether a move can be made in the region on its left.
    is_left_live: bool,
    /// Whether a move can be made in the region on its right.
    is_right_live: bool,
}

/// A spot of Sprouts or the centre of a cross. These push each other away.
struct Hub {
    point: usize,
    is_live: bool,
}

/// A point and a piece that are within reach of each other, by their indices.
pub(crate) struct Contact {
    point: u32,
    piece: u32,
    /// Whether the piece is only a few segments along the point's own line. Pushing it away would stretch the line.
    is_own_line: bool,
}

/// The points of a picture in motion, and what joins them.
pub(crate) struct Simulation {
    /// The spots, and then the bends of each curve.
    points: Vec<Point>,
    velocities: Vec<Point>,
    /// For each spot, whether it is live.
    is_live: Vec<bool>,
    /// For each point, whether it stays where it is.
    is_pinned: Vec<bool>,
    pieces: Vec<Piece>,
    /// For each point, the points that a piece joins it to.
    neighbours: Vec<Vec<usize>>,
    hubs: Vec<Hub>,
    crosses: Vec<Cross>,
    reach: f64,
    /// How far two live spots push each other.
    live_spot_range: f64,
}

impl Simulation {
    /// The points of a picture, at rest.
    pub fn of(picture: &Picture) -> Self {
        let points: Vec<Point> = picture.points().collect();
        let mut pieces = pieces_of_curves(picture);
        let mut neighbours = vec![Vec::new(); points.len()];
        for piece in &pieces {
            neighbours[piece.from].push(piece.to);
            neighbours[piece.to].push(piece.from);
        }

        let mut hubs = Vec::new();
        let mut crosses = Vec::new();
        for (point, spot) in (1..=picture.diagram.spots()).enumerate() {
            if neighbours[point].is_empty() {
                pieces.push(Piece { from: point, to: point, is_left_live: true, is_right_live: true });
            }
            if !picture.diagram.has_crosses() || neighbours[point].len() == ARMS {
                hubs.push(Hub { point, is_live: picture.is_live(spot) });
            }
            if let Some(cross) = Cross::at(point, &points, &neighbours) {
                crosses.push(cross);
            }
        }
        let velocities = vec![Point::default(); points.len()];
        let is_live = (1..=picture.diagram.spots()).map(|spot| picture.is_live(spot)).collect();
        let is_pinned = vec![false; points.len()];
        let reach = picture.reach();
        let live_spot_range = MIN_LIVE_SPOT_RANGE * reach;
        Self { points, velocities, is_live, is_pinned, pieces, neighbours, hubs, crosses, reach, live_spot_range }
    }

    /// Has live spots push each other as far as their share of the board reaches.
    pub fn spreading_out(mut self) -> Self {
        let live_count = self.hubs.iter().filter(|hub| hub.is_live).count().max(1);
        let share_of_board = SIDE / (live_count as f64).sqrt();
        self.live_spot_range = share_of_board.clamp(self.live_spot_range, MAX_LIVE_SPOT_RANGE * self.reach);
        self
    }

    /// Pins all points but those whose indices `is_free` accepts.
    pub fn moving_only(mut self, is_free: impl Fn(usize) -> bool) -> Self {
        self.is_pinned = (0..self.points.len()).map(|point| !is_free(point)).collect();
        self
    }

    /// Takes away the discs of the spots with these indices, so that they push lines no more than a bend does.
    pub fn without_discs(mut self, spots: Range<usize>) -> Self {
        self.is_live[spots].fill(false);
        self
    }

    /// Where the spots, and then the bends of each curve, have come to lie.
    pub fn into_points(self) -> Vec<Point> {
        self.points
    }

    /// All points and pieces that could meet during one [`advance`](Self::advance). `None` if they are too many.
    pub fn find_contacts(&self) -> Option<Vec<Contact>> {
        let grid = Grid::new(self.pieces.iter().map(|&piece| self.segment(piece)), self.reach);
        let mut contacts = Vec::new();
        for (point, &place) in self.points.iter().enumerate() {
            let neighbours = &self.neighbours[point];
            let mut within_two_pieces = neighbours.clone();
            for &neighbour in neighbours {
                within_two_pieces.extend(&self.neighbours[neighbour]);
            }

            for index in grid.near(place) {
                let piece = self.pieces[index];
                let is_end = point == piece.from || point == piece.to;
                let is_at_rest = [point, piece.from, piece.to].iter().all(|&index| self.is_pinned[index]);
                if !is_end && !is_at_rest && self.segment(piece).distance_to(place) < self.reach {
                    let is_own_line = neighbours.contains(&piece.from)
                        || neighbours.contains(&piece.to)
                        || (within_two_pieces.contains(&piece.from) && within_two_pieces.contains(&piece.to));
                    contacts.push(Contact { point: point as u32, piece: index as u32, is_own_line });
                }
            }
            if contacts.len() > MAX_CONTACTS {
                return None;
            }
        }
        Some(contacts)
    }

    /// Moves the points for as long as one list of contacts holds.
    pub fn advance(&mut self, contacts: &[Contact]) {
        for _ in 0..TICKS {
            let mut forces: Vec<Point> = self.points.iter().map(|&point| self.push_of_frame(point)).collect();
            let mut speed_limits = vec![self.reach / GAP_PARTS / TICKS as f64; self.points.len()];
            self.straighten(&mut forces);
            self.push_lines_apart(contacts, &mut forces, &mut speed_limits);
            self.push_spots_apart(&mut forces);
            for cross in &self.crosses {
                cross.square_up(&self.points, self.reach, &mut forces);
            }
            self.move_points(&forces, &speed_limits);
        }
    }

    fn segment(&self, piece: Piece) -> Segment {
        Segment::new(self.points[piece.from], self.points[piece.to])
    }

    fn push_of_frame(&self, point: Point) -> Point {
        let push = |gap: f64| {
            let overlap = (1.0 - gap / (FRAME_RANGE * self.reach)).max(0.0);
            FRAME_PUSH * self.reach * overlap.powi(2)
        };
        Point::new(push(point.x) - push(SIDE - point.x), push(point.y) - push(SIDE - point.y))
    }

    /// Adds the tension and the stiffness of the lines.
    fn straighten(&self, forces: &mut [Point]) {
        for (point, neighbours) in self.neighbours.iter().enumerate() {
            // The free end of a line is not pulled, so that the line keeps its length.
            if neighbours.len() < 2 {
                continue;
            }
            let mut inwards = Point::default();
            for &neighbour in neighbours {
                inwards += self.points[neighbour] - self.points[point];
            }
            forces[point] += inwards * (TENSION + 2.0 * STIFFNESS);
            let recoil = 2.0 * STIFFNESS / neighbours.len() as f64;
            for &neighbour in neighbours {
                forces[neighbour] += inwards * -recoil;
            }
        }
    }

    /// Adds the push between the point and the piece of each contact, and limits their speeds so that they cannot meet.
    fn push_lines_apart(&self, contacts: &[Contact], forces: &mut [Point], speed_limits: &mut [f64]) {
        for contact in contacts {
            let point = contact.point as usize;
            let piece = self.pieces[contact.piece as usize];
            let segment = self.segment(piece);
            let share = segment.nearest_share(self.points[point]);
            let away = self.points[point] - segment.point_at(share);
            let distance = away.length();
            for moving in [point, piece.from, piece.to] {
                speed_limits[moving] = speed_limits[moving].min(distance / GAP_PARTS);
            }

            let mut soft = 0.0;
            if !contact.is_own_line {
                soft = self.soft_push(piece, segment.vector(), away, distance) + self.disc_push(point, distance);
            }
            let hard = (HARD_RANGE * self.reach / distance.max(TOUCH) - 1.0).max(0.0);
            if soft + hard > 0.0 {
                let force = away * (LINE_PUSH * self.reach * (soft + hard) / distance.max(TOUCH));
                forces[point] += force;
                forces[piece.from] += force * (share - 1.0);
                forces[piece.to] += force * -share;
            }
        }
    }

    /// How strongly, from 0 to 1, a piece that runs in `direction` pushes a point that lies `away` from it.
    fn soft_push(&self, piece: Piece, direction: Point, away: Point, distance: f64) -> f64 {
        let is_on_right = direction.cross(away) < 0.0;
        let is_region_live = if is_on_right { piece.is_right_live } else { piece.is_left_live };
        let range = if is_region_live { self.reach } else { self.reach * DEAD_REGION_RANGE };
        let overlap = (1.0 - distance / range).max(0.0);
        // A push along a line, rather than across it, would stretch the line until it buckles.
        let cosine_squared = direction.dot(away).powi(2) / (direction.dot(direction) * distance * distance).max(TOUCH);
        overlap.powi(2) * (1.0 - cosine_squared)
    }

    /// How strongly a point pushes a piece at this distance, for being a live spot.
    fn disc_push(&self, point: usize, distance: f64) -> f64 {
        if self.is_live.get(point) != Some(&true) {
            return 0.0;
        }
        DISC_PUSH * (1.0 - distance / (DISC_RANGE * self.reach)).max(0.0)
    }

    fn push_spots_apart(&self, forces: &mut [Point]) {
        for hub in &self.hubs {
            for other in &self.hubs {
                if other.point == hub.point {
                    continue;
                }
                let range =
                    if hub.is_live && other.is_live { self.live_spot_range } else { DEAD_SPOT_RANGE * self.reach };
                let away = self.points[hub.point] - self.points[other.point];
                let overlap = (1.0 - away.length() / range).max(0.0);
                forces[hub.point] += away.with_length(SPOT_PUSH * self.reach * overlap * overlap);
            }
        }
    }

    /// Lets the forces act for one tick.
    fn move_points(&mut self, forces: &[Point], speed_limits: &[f64]) {
        for (index, point) in self.points.iter_mut().enumerate() {
            if self.is_pinned[index] {
                continue;
            }
            let gap = distance_to_frame(*point).min(GAP_PARTS * speed_limits[index]);
            let max_speed = gap / GAP_PARTS;
            let velocity = self.velocities[index] * MOMENTUM + forces[index] * ACCELERATION;
            let braking = (max_speed / velocity.length().max(f64::MIN_POSITIVE)).min(1.0);
            self.velocities[index] = velocity * braking;
            *point += self.velocities[index];
        }
    }
}

/// The straight pieces of all curves. The indices of their ends count the spots, and then the bends of each curve.
fn pieces_of_curves(picture: &Picture) -> Vec<Piece> {
    let mut is_exit_live = vec![false; 2 * picture.curves.len()];
    for region in picture.live_regions() {
        for exit in picture.exits_of(region) {
            is_exit_live[usize::from(exit)] = true;
        }
    }

    let mut pieces = Vec::new();
    let mut next_bend = picture.spots.len();
    for (index, curve) in picture.curves.iter().enumerate() {
        let mut chain = vec![usize::from(curve.from) - 1];
        chain.extend(next_bend..next_bend + curve.bends.len());
        chain.push(usize::from(curve.to) - 1);
        next_bend += curve.bends.len();

        let is_left_live = is_exit_live[2 * index];
        let is_right_live = is_exit_live[2 * index + 1];
        for &[from, to] in chain.array_windows() {
            pieces.push(Piece { from, to, is_left_live, is_right_live });
        }
    }
    pieces
}
