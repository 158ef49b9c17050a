//! A diagram with a place for each spot and a curve for each line.

use std::f64::consts::TAU;

use sprague_core::{Meter, Stop};
use sprague_sprouts::record::{Record, ReplayError};
use sprague_sprouts::{Corner, Diagram, Exit, Line, Position, Spot};

use crate::geometry::{Bounds, Point, Segment, TOUCH, encloses_area, length, segments, subdivide};
use crate::step::{Side, Step, side_of, splits_region};

/// The width and the height of the board.
pub const SIDE: f64 = 1000.0;
/// The most spots that a drawn game may start with.
pub const MAX_SPOTS: u8 = 40;

/// The middle of the board.
pub(crate) const CENTRE: Point = Point::new(SIDE / 2.0, SIDE / 2.0);
/// How many arms a cross has.
pub(crate) const ARMS: usize = 4;

/// The radius of the circle on which two spots start, as a share of the side. It grows as the root of the spots.
const START_RADIUS: f64 = 0.15;
/// The greatest radius of the circle on which spots start, as a share of the side.
const MAX_START_RADIUS: f64 = 0.37;
/// A new line is cut into at least so many segments. Then each half has a bend, and a point lies near half-way.
const MIN_SEGMENTS: f64 = 7.5;

/// The reach of a game from one spot, before [`MAX_REACH`] is applied. It shrinks as the root of the spots.
const REACH_OF_SPOTS: f64 = 280.0;
/// The reach of a game from one cross, before [`MAX_REACH`] is applied. It shrinks as the root of the crosses.
const REACH_OF_CROSSES: f64 = 170.0;
/// The greatest reach of any game.
const MAX_REACH: f64 = 120.0;

/// A game of Sprouts or of Brussels Sprouts on the board.
///
/// ```
/// use sprague_drawing::{Aim, Picture};
///
/// let mut picture = Picture::start(2)?;
/// picture.stroke(&[picture.place(1), picture.place(2)], Aim::default())?;
/// picture.relax();
/// assert_eq!(picture.diagram().spots(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Picture {
    pub(crate) diagram: Diagram,
    /// The place of each spot, from spot 1.
    pub(crate) spots: Vec<Point>,
    /// The curves, in the order that [`Exit`] gives.
    pub(crate) curves: Vec<Curve>,
}

/// Half of the line of a move, or an arm of a cross.
#[derive(Clone, Debug)]
pub(crate) struct Curve {
    pub from: Spot,
    pub to: Spot,
    /// The points between its ends. There is at least one.
    pub bends: Vec<Point>,
}

/// Why a picture could not be made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum DrawError {
    /// The game starts with more than [`MAX_SPOTS`] spots.
    #[error("a game can be drawn from up to {MAX_SPOTS} spots")]
    TooLarge,
    /// The text is not a legal record.
    #[error("the record cannot be played through")]
    Record,
    /// No curve was found for a move, or it did not read back as that move.
    #[error("a move could not be drawn")]
    Route,
    /// Lines cross, or are not those of the diagram.
    #[error("the shape is not a drawing of these moves")]
    Shape,
    /// The budget ended before all moves were drawn.
    #[error("the game was not drawn: {0}")]
    Stopped(Stop),
}

/// Whether a point lies on the board and does not touch its edge.
pub(crate) fn is_on_board(point: Point) -> bool {
    let inside = TOUCH..SIDE - TOUCH;
    inside.contains(&point.x) && inside.contains(&point.y)
}

/// How far a point is from the nearest edge of the board.
pub(crate) fn distance_to_frame(point: Point) -> f64 {
    point.x.min(point.y).min(SIDE - point.x).min(SIDE - point.y)
}

/// The [reach](Picture::reach) of a game that starts with so many spots or crosses.
pub(crate) fn reach_for(start_count: usize, has_crosses: bool) -> f64 {
    let reach_of_one = if has_crosses { REACH_OF_CROSSES } else { REACH_OF_SPOTS };
    (reach_of_one / (start_count as f64).sqrt()).min(MAX_REACH)
}

impl Picture {
    /// The start of a game, with its spots clockwise on a circle.
    ///
    /// # Errors
    ///
    /// [`DrawError::TooLarge`] for more than [`MAX_SPOTS`] spots.
    pub fn start(spots: u8) -> Result<Self, DrawError> {
        if spots > MAX_SPOTS {
            return Err(DrawError::TooLarge);
        }
        let radius = SIDE * (START_RADIUS * f64::from(spots.saturating_sub(1)).sqrt()).min(MAX_START_RADIUS);
        let mut places = Vec::new();
        for index in 0..spots {
            let angle = -TAU * f64::from(index) / f64::from(spots);
            places.push(CENTRE + Point::new(0.0, radius).turned(angle));
        }
        Ok(Self { diagram: Diagram::of(&Position::start(spots)), spots: places, curves: Vec::new() })
    }

    /// The end of a recorded game, in its first reading.
    ///
    /// # Errors
    ///
    /// [`DrawError::Record`] if the text is no legal record, and the errors of [`start`](Self::start) and
    /// [`draw`](Self::draw).
    pub fn of_record(text: &str) -> Result<Self, DrawError> {
        Self::of_record_within(text, &Meter::default())
    }

    /// The end of a recorded game in its first reading, if it can be drawn before the clock runs out.
    ///
    /// # Errors
    ///
    /// [`DrawError::Stopped`] if the meter says so, and the errors of [`of_record`](Self::of_record).
    pub fn of_record_within(text: &str, meter: &Meter) -> Result<Self, DrawError> {
        let record: Record = text.parse().map_err(|_| DrawError::Record)?;
        let mut picture = Self::start(record.spots)?;
        let replay = record.replay_within(meter, usize::MAX).map_err(|fault| match fault {
            ReplayError::Stopped(stop) => DrawError::Stopped(stop),
            _ => DrawError::Record,
        })?;
        for line in replay.lines {
            meter.check().map_err(DrawError::Stopped)?;
            picture.draw(&line.into())?;
            picture.relax();
        }
        Ok(picture)
    }

    /// The position that the picture shows.
    pub fn diagram(&self) -> &Diagram {
        &self.diagram
    }

    /// How many spots or crosses the game started with.
    pub fn start_count(&self) -> usize {
        if self.diagram.has_crosses() {
            // A cross is five spots and four curves, and a move adds three spots and four curves.
            (self.spots.len() - 3 * self.curves.len() / ARMS) / 2
        } else {
            self.spots.len() - self.move_count()
        }
    }

    /// How many moves have been made.
    pub fn move_count(&self) -> usize {
        (self.curves.len() - self.curves_at_start()) / self.curves_per_move()
    }

    /// The move, from 0, that drew each curve. The arms of the first crosses have none.
    pub fn curve_moves(&self) -> impl Iterator<Item = Option<usize>> + use<> {
        let at_start = self.curves_at_start();
        let per_move = self.curves_per_move();
        (0..self.curves.len()).map(move |curve| Some(curve.checked_sub(at_start)? / per_move))
    }

    fn curves_at_start(&self) -> usize {
        if self.diagram.has_crosses() { ARMS * self.start_count() } else { 0 }
    }

    fn curves_per_move(&self) -> usize {
        if self.diagram.has_crosses() { ARMS } else { 2 }
    }

    /// How far apart relaxing tries to keep lines. A game from more spots has more lines to fit in.
    pub fn reach(&self) -> f64 {
        reach_for(self.start_count(), self.diagram.has_crosses())
    }

    /// Where a spot is.
    ///
    /// # Panics
    ///
    /// If the diagram has no such spot.
    pub fn place(&self, spot: Spot) -> Point {
        self.spots[usize::from(spot) - 1]
    }

    /// Whether a region reaches the edge of the board.
    ///
    /// # Panics
    ///
    /// If the diagram has no such region.
    pub fn is_outermost(&self, region: usize) -> bool {
        !self.outlines(region).any(|outline| encloses_area(&outline))
    }

    /// Finds a curve for a move, checks that it reads back as that move, and draws it.
    ///
    /// The step that it returns says which side of a splitting line became the inside.
    ///
    /// # Errors
    ///
    /// [`DrawError::Route`] if no such curve is found. The picture is then unchanged.
    ///
    /// # Panics
    ///
    /// If the step names a region or a corner that the diagram does not have.
    pub fn draw(&mut self, step: &Step) -> Result<Step, DrawError> {
        let curve = self.route(step).ok_or(DrawError::Route)?;
        self.draw_along(curve, step)
    }

    /// Draws a move along its [`roomy_route`](Self::roomy_route), for a line that is seen before the picture relaxes.
    ///
    /// # Errors
    ///
    /// Those of [`draw`](Self::draw).
    pub fn draw_roomily(&mut self, step: &Step) -> Result<Step, DrawError> {
        let curve = self.roomy_route(step).ok_or(DrawError::Route)?;
        self.draw_along(curve, step)
    }

    fn draw_along(&mut self, mut curve: Vec<Point>, step: &Step) -> Result<Step, DrawError> {
        if !self.makes_move(&mut curve, step) {
            return Err(DrawError::Route);
        }
        Ok(self.add_line(step.line.clone(), &curve))
    }

    /// Whether a curve reads back as a move. A loop may be turned round, to run as its move does.
    pub(crate) fn makes_move(&self, curve: &mut [Point], step: &Step) -> bool {
        let line = &step.line;
        // A move that is read from a curve lists each boundary once, in order.
        let mut expected = line.clone();
        expected.on_right.sort_unstable();
        expected.on_right.dedup();

        let from = self.diagram.spot(line.region, line.from);
        let to = self.diagram.spot(line.region, line.to);
        self.read_curve(from, to, curve) == Ok(expected)
    }

    /// Makes a move along a curve from end to end, with the new spot half-way.
    pub(crate) fn add_line(&mut self, line: Line, curve: &[Point]) -> Step {
        let bounded_inside = self.inside_in_bounded_region(&line);
        let total_length = length(curve);
        let points: Vec<Point> = subdivide(curve, total_length / MIN_SEGMENTS).collect();
        // The new spot must leave a bend on each side of it.
        let middle = last_point_within(&points, total_length / 2.0).clamp(2, points.len() - 2);

        let from = self.diagram.spot(line.region, line.from);
        let to = self.diagram.spot(line.region, line.to);
        let new_spot = self.diagram.spots() + 1;
        let reach = self.reach();
        self.diagram = self.diagram.after(&line);
        self.spots.push(points[middle]);
        self.curves.push(Curve { from, to: new_spot, bends: points[1..middle].to_vec() });
        self.curves.push(Curve { from: new_spot, to, bends: points[middle + 1..].to_vec() });
        if self.diagram.has_crosses() {
            self.add_bar(new_spot, points[middle - 1], points[middle + 1], reach);
        }

        if !splits_region(&line) {
            return Step { line, inside: None };
        }
        let region_on_right = self.diagram.region_count() - 1;
        let open_inside = if self.is_outermost(region_on_right) { Side::Left } else { Side::Right };
        Step { line, inside: Some(bounded_inside.unwrap_or(open_inside)) }
    }

    /// The side that a splitting line goes around, unless its region reaches the edge of the board.
    ///
    /// A line between two points of the region's outline goes around neither side, so there the emptier one counts.
    fn inside_in_bounded_region(&self, line: &Line) -> Option<Side> {
        if !splits_region(line) {
            return None;
        }
        let outline = self.outlines(line.region).position(|outline| encloses_area(&outline))?;
        if outline == line.from.boundary {
            return Some(self.diagram.emptier_side(line));
        }
        Some(if side_of(outline, line) == Side::Right { Side::Left } else { Side::Right })
    }

    /// The exits of a boundary in the order of its walk, from the corner `from` on. An isolated spot has none.
    ///
    /// # Panics
    ///
    /// If the diagram has no such region or boundary.
    pub fn exits_from(&self, region: usize, from: Corner) -> Vec<Exit> {
        let corner_count = self.diagram.walks(region)[from.boundary].len();
        let corners = (0..corner_count).map(|offset| Corner { place: (from.place + offset) % corner_count, ..from });
        corners.filter_map(|corner| self.diagram.exit(region, corner)).collect()
    }

    /// The exits that have a region on their left.
    pub(crate) fn exits_of(&self, region: usize) -> impl Iterator<Item = Exit> {
        self.diagram.corners(region).filter_map(move |(corner, _)| self.diagram.exit(region, corner))
    }

    pub(crate) fn is_live(&self, spot: Spot) -> bool {
        self.diagram.lives(spot) > 0
    }

    /// The regions in which a move can be made.
    pub(crate) fn live_regions(&self) -> impl Iterator<Item = usize> {
        (0..self.diagram.region_count()).filter(|&region| self.diagram.has_move(region))
    }

    /// The place of the first spot of a boundary. No line crosses a boundary, so this tells on which side it lies.
    pub(crate) fn place_of_boundary(&self, region: usize, boundary: usize) -> Point {
        self.place(self.diagram.walks(region)[boundary][0])
    }

    /// The points of a curve with both ends, from the spot that `exit` leaves to the other.
    pub(crate) fn trace(&self, exit: Exit) -> Vec<Point> {
        let curve = &self.curves[usize::from(exit / 2)];
        let mut points = [&[self.place(curve.from)], curve.bends.as_slice(), &[self.place(curve.to)]].concat();
        if exit % 2 == 1 {
            points.reverse();
        }
        points
    }

    /// The points of the curve with this index with both ends, in the direction in which it was drawn.
    pub(crate) fn trace_of_curve(&self, curve: usize) -> Vec<Point> {
        self.trace(2 * curve as Exit)
    }

    /// The points of each curve with both ends, in the direction in which it was drawn.
    pub(crate) fn traces(&self) -> impl Iterator<Item = Vec<Point>> {
        (0..self.curves.len()).map(|curve| self.trace_of_curve(curve))
    }

    /// The first bend of a curve after the spot that `exit` leaves.
    pub(crate) fn first_bend(&self, exit: Exit) -> Point {
        self.trace(exit)[1]
    }

    /// For each boundary of a region, the points of a walk around it. That of an isolated spot is empty.
    pub(crate) fn outlines(&self, region: usize) -> impl Iterator<Item = Vec<Point>> {
        (0..self.diagram.walks(region).len()).map(move |boundary| {
            let exits = self.exits_from(region, Corner { boundary, place: 0 });
            exits.into_iter().flat_map(|exit| self.trace(exit)).collect()
        })
    }

    /// Every segment of every curve, and then every spot as a segment of no length.
    pub(crate) fn obstacles(&self) -> Vec<Segment> {
        let mut obstacles = Vec::new();
        for trace in self.traces() {
            obstacles.extend(segments(&trace));
        }
        obstacles.extend(self.spots.iter().copied().map(Segment::of_point));
        obstacles
    }

    /// The spots, and then the bends of each curve.
    pub(crate) fn points(&self) -> impl Iterator<Item = Point> {
        self.spots.iter().chain(self.curves.iter().flat_map(|curve| &curve.bends)).copied()
    }

    /// The spots, and then the bends of each curve, to be moved.
    pub(crate) fn points_mut(&mut self) -> impl Iterator<Item = &mut Point> {
        self.spots.iter_mut().chain(self.curves.iter_mut().flat_map(|curve| &mut curve.bends))
    }

    /// The rectangle around all that is drawn. A game from no spots has none.
    pub(crate) fn bounds(&self) -> Option<Bounds> {
        Bounds::of(self.points())
    }
}

/// The index of the last point that is at most `distance` along a curve, or the number of points if all are.
fn last_point_within(curve: &[Point], distance: f64) -> usize {
    let mut travelled = 0.0;
    for (index, segment) in segments(curve).enumerate() {
        travelled += segment.length();
        if travelled > distance {
            return index;
        }
    }
    curve.len()
}
