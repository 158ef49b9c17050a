//! A diagram with a place for each spot and a curve for each line.

use std::collections::BTreeSet;
use std::f64::consts::TAU;

use sprague_sprouts::record::Record;
use sprague_sprouts::{Corner, Diagram, Exit, Line, Position, Spot};

use crate::geometry::{Point, length, segments};
use crate::stroke::Refusal;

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
    /// Two for each move: from its first end to its new spot, and from there on. See [`Exit`].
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
    /// No curve was found for the move with this number, or it did not read back as that move.
    #[error("move {0} could not be drawn")]
    Route(usize),
}

impl Picture {
    /// The start of a game, with its spots on a circle.
    pub fn start(spots: u8) -> Result<Self, DrawError> {
        if spots > MAX_SPOTS {
            return Err(DrawError::TooLarge);
        }
        let radius = SIDE * (0.11 * f64::from(spots.saturating_sub(1)).sqrt()).min(0.37);
        let place = |at: u8| {
            let (sin, cos) = (TAU * f64::from(at) / f64::from(spots)).sin_cos();
            Point::new(SIDE / 2.0 + radius * sin, SIDE / 2.0 + radius * cos)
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
            picture.draw(&line)?;
            picture.relax();
        }
        Ok(picture)
    }

    /// The position that it shows.
    pub fn diagram(&self) -> &Diagram {
        &self.diagram
    }

    /// Where a spot is.
    pub fn place(&self, spot: Spot) -> Point {
        self.spots[usize::from(spot) - 1]
    }

    /// Finds a curve for a move of its diagram, checks that it reads back as that move, and draws it.
    pub fn draw(&mut self, line: &Line) -> Result<(), DrawError> {
        let failure = DrawError::Route(self.curves.len() / 2 + 1);
        let ends = [line.from, line.to].map(|end| self.diagram.spot(line.region, end));
        let mut curve = self.route(line).ok_or(failure.clone())?;
        let sorted = |line: &Line| Line {
            on_right: line.on_right.iter().copied().collect::<BTreeSet<_>>().into_iter().collect(),
            ..line.clone()
        };
        if self.read_curve(ends, &mut curve) != Ok(sorted(line)) {
            return Err(failure);
        }
        self.add(line, curve);
        Ok(())
    }

    /// Reads a freehand stroke as a move and draws it, or says where and why it is none.
    pub fn stroke(&mut self, points: &[Point]) -> Result<Line, Refusal> {
        let (ends, mut curve) = self.snap(points)?;
        let line = self.read_curve(ends, &mut curve)?;
        self.add(&line, curve);
        Ok(line)
    }

    /// Makes a move along a curve from end to end, with the new spot half-way.
    fn add(&mut self, line: &Line, curve: Vec<Point>) {
        // With each segment halved twice, both halves have a bend whatever the curve.
        let fine: Vec<Point> = curve
            .windows(2)
            .flat_map(|pair| [0.0, 0.25, 0.5, 0.75].map(|share| pair[0].towards(pair[1], share)))
            .collect();
        let (half, mut gone) = (length(&curve) / 2.0, 0.0);
        let is_past_half = |pair: &[Point]| {
            gone += pair[0].distance(pair[1]);
            gone > half
        };
        let middle = fine.windows(2).position(is_past_half).unwrap_or(fine.len()).clamp(2, fine.len() - 2);
        let [from, to] = [line.from, line.to].map(|end| self.diagram.spot(line.region, end));
        self.diagram = self.diagram.after(line);
        self.spots.push(fine[middle]);
        let new = self.diagram.spots();
        self.curves.push(Curve { ends: [from, new], bends: fine[1..middle].to_vec() });
        self.curves.push(Curve { ends: [new, to], bends: fine[middle + 1..].to_vec() });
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

    /// The exits of a boundary in the order of its walk, from the corner `from` on. An isolated spot has none.
    pub(crate) fn exits_from(&self, region: usize, from: Corner) -> Vec<Exit> {
        let len = self.diagram.walks(region)[from.boundary].len();
        (0..len)
            .filter_map(|step| self.diagram.exit(region, Corner { place: (from.place + step) % len, ..from }))
            .collect()
    }
}
