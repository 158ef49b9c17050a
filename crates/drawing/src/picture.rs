//! A diagram with a place for each spot and a curve for each line.

use std::collections::BTreeSet;
use std::f64::consts::TAU;

use sprague_sprouts::record::Record;
use sprague_sprouts::{Corner, Diagram, Exit, Line, Position, Spot};

use crate::geometry::{Point, TOUCH, cut, length, segments};
use crate::step::{Side, Step};

/// The width and the height of the board.
pub const SIDE: f64 = 1000.0;
/// The most spots that a drawn game may start with.
pub const MAX_SPOTS: u8 = 40;

/// A game on the board.
#[derive(Clone, Debug)]
pub struct Picture {
    pub(crate) diagram: Diagram,
    /// The place of each spot, from spot 1.
    pub(crate) spots: Vec<Point>,
    /// In the order that [`Exit`] gives.
    pub(crate) curves: Vec<Curve>,
}

/// A line from one spot to another, with at least one bend between.
#[derive(Clone, Debug)]
pub(crate) struct Curve {
    pub ends: [Spot; 2],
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
}

pub(crate) fn is_on_board(point: &Point) -> bool {
    [point.x, point.y].iter().all(|value| (TOUCH..SIDE - TOUCH).contains(value))
}

impl Picture {
    /// The start of a game, with its spots on a circle.
    pub fn start(spots: u8) -> Result<Self, DrawError> {
        if spots > MAX_SPOTS {
            return Err(DrawError::TooLarge);
        }
        let radius = SIDE * (0.15 * f64::from(spots.saturating_sub(1)).sqrt()).min(0.37);
        let place = |at: u8| {
            Point::new(SIDE / 2.0, SIDE / 2.0) + Point::new(0.0, radius).turned(-TAU * f64::from(at) / f64::from(spots))
        };
        Ok(Self {
            diagram: Diagram::of(&Position::start(spots)),
            spots: (0..spots).map(place).collect(),
            curves: Vec::new(),
        })
    }

    /// The end of a recorded game, in its first reading.
    pub fn of_record(text: &str) -> Result<Self, DrawError> {
        let record: Record = text.parse().map_err(|_| DrawError::Record)?;
        let mut picture = Self::start(record.spots)?;
        for line in record.replay().map_err(|_| DrawError::Record)?.lines {
            picture.draw(&line.into())?;
            picture.relax();
        }
        Ok(picture)
    }

    /// The position that it shows.
    pub fn diagram(&self) -> &Diagram {
        &self.diagram
    }

    /// How many spots or crosses the game started with, and how many moves have been made.
    pub fn counts(&self) -> (usize, usize) {
        let (spots, curves) = (self.spots.len(), self.curves.len());
        if self.diagram.has_crosses() {
            let start = (spots - 3 * curves / 4) / 2;
            (start, curves / 4 - start)
        } else {
            (spots - curves / 2, curves / 2)
        }
    }

    /// The move, from 0, that drew each curve. The arms of the first crosses have none.
    pub fn curve_moves(&self) -> impl Iterator<Item = Option<usize>> + use<> {
        let (first, each) = if self.diagram.has_crosses() { (4 * self.counts().0, 4) } else { (0, 2) };
        (0..self.curves.len()).map(move |curve| Some(curve.checked_sub(first)? / each))
    }

    /// Where a spot is.
    pub fn place(&self, spot: Spot) -> Point {
        self.spots[usize::from(spot) - 1]
    }

    /// Finds a curve for a move of its diagram, checks that it reads back as that move, and draws it.
    pub fn draw(&mut self, step: &Step) -> Result<Step, DrawError> {
        let line = &step.line;
        let ends = [line.from, line.to].map(|end| self.diagram.spot(line.region, end));
        let mut curve = self.route(step).ok_or(DrawError::Route)?;
        let sorted = |line: &Line| Line {
            on_right: line.on_right.iter().copied().collect::<BTreeSet<_>>().into_iter().collect(),
            ..line.clone()
        };
        if self.read_curve(ends, &mut curve) != Ok(sorted(line)) {
            return Err(DrawError::Route);
        }
        Ok(self.add(line.clone(), curve))
    }

    /// Makes a move along a curve from end to end, with the new spot half-way.
    pub(crate) fn add(&mut self, line: Line, curve: Vec<Point>) -> Step {
        // With no long segment, both halves have a bend and the middle is near half-way.
        let longest = length(&curve) / 7.5;
        let fine: Vec<Point> = segments(&curve).flat_map(|segment| cut(segment, longest)).collect();
        let (half, mut gone) = (length(&curve) / 2.0, 0.0);
        let is_past_half = |pair: &[Point]| {
            gone += pair[0].distance(pair[1]);
            gone > half
        };
        let middle = fine.windows(2).position(is_past_half).unwrap_or(fine.len()).clamp(2, fine.len() - 2);
        let [from, to] = [line.from, line.to].map(|end| self.diagram.spot(line.region, end));
        let (new, reach) = (self.diagram.spots() + 1, self.reach());
        self.diagram = self.diagram.after(&line);
        self.spots.push(fine[middle]);
        self.curves.push(Curve { ends: [from, new], bends: fine[1..middle].to_vec() });
        self.curves.push(Curve { ends: [new, to], bends: fine[middle + 1..].to_vec() });
        if self.diagram.has_crosses() {
            self.add_bar(new, [fine[middle - 1], fine[middle + 1]], reach);
        }
        let right = self.diagram.region_count() - 1;
        let inside = || if self.is_outermost(right) { Side::Left } else { Side::Right };
        Step { inside: (line.from.boundary == line.to.boundary).then(inside), line }
    }

    /// The points of a curve from the spot that `exit` leaves to the other.
    pub(crate) fn trace(&self, exit: Exit) -> Vec<Point> {
        let curve = &self.curves[usize::from(exit / 2)];
        let mut points = [&[self.place(curve.ends[0])], curve.bends.as_slice(), &[self.place(curve.ends[1])]].concat();
        if exit % 2 == 1 {
            points.reverse();
        }
        points
    }

    pub(crate) fn traces(&self) -> impl Iterator<Item = Vec<Point>> {
        (0..self.curves.len()).map(|curve| self.trace(2 * curve as Exit))
    }

    /// Every segment of every curve, and every spot as a segment of no length.
    pub(crate) fn pieces(&self) -> Vec<[Point; 2]> {
        let lines = self.traces().flat_map(|trace| segments(&trace).collect::<Vec<_>>());
        lines.chain(self.spots.iter().map(|&spot| [spot; 2])).collect()
    }

    /// The spots, and then the bends of each curve.
    pub(crate) fn points_mut(&mut self) -> impl Iterator<Item = &mut Point> {
        self.spots.iter_mut().chain(self.curves.iter_mut().flat_map(|curve| &mut curve.bends))
    }

    /// The lower left and the upper right corner of all that is drawn.
    pub(crate) fn bounds(&self) -> Option<[Point; 2]> {
        let points = self.spots.iter().chain(self.curves.iter().flat_map(|curve| &curve.bends));
        points.map(|&point| [point; 2]).reduce(|[least, most], [Point { x, y }, _]| {
            [Point::new(least.x.min(x), least.y.min(y)), Point::new(most.x.max(x), most.y.max(y))]
        })
    }

    /// The points of a walk around a boundary.
    pub(crate) fn walk_from(&self, region: usize, from: Corner) -> Vec<Point> {
        self.exits_from(region, from).into_iter().flat_map(|exit| self.trace(exit)).collect()
    }

    /// The exits of a boundary in the order of its walk, from the corner `from` on. An isolated spot has none.
    pub fn exits_from(&self, region: usize, from: Corner) -> Vec<Exit> {
        let len = self.diagram.walks(region)[from.boundary].len();
        (0..len)
            .filter_map(|step| self.diagram.exit(region, Corner { place: (from.place + step) % len, ..from }))
            .collect()
    }
}
