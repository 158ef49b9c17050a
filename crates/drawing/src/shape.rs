//! The bare geometry of a picture, which a page keeps between moves.

use sprague_sprouts::{Corner, Diagram};

use crate::geometry::{Point, encloses_area, length};
use crate::picture::{Curve, DrawError, Picture, is_on_board};

/// The most points in all curves, and their greatest length together. A whole game needs under half of each.
const MOST_POINTS: usize = 10_000;
const MOST_LENGTH: f64 = 100_000.0;

/// Where the spots and the curves of a picture lie.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    /// The place of each spot, from spot 1.
    pub spots: Vec<Point>,
    /// The points of each curve, with both ends. See [`Exit`](sprague_sprouts::Exit) for their order.
    pub curves: Vec<Vec<Point>>,
}

impl Picture {
    /// Its geometry.
    pub fn shape(&self) -> Shape {
        Shape { spots: self.spots.clone(), curves: self.traces().collect() }
    }

    /// The picture of a diagram with this geometry, which must be a true drawing of it or of later moves as well.
    pub fn with_shape(diagram: Diagram, shape: &Shape) -> Result<Self, DrawError> {
        let mut ends = Vec::new();
        for (region, corner, spot) in diagram.all_corners() {
            if let Some(exit) = diagram.exit(region, corner).map(usize::from) {
                ends.resize(ends.len().max(exit / 2 + 1), [0; 2]);
                ends[exit / 2][exit % 2] = spot;
            }
        }
        let shape = &Shape {
            spots: shape.spots.iter().take(diagram.spots().into()).copied().collect(),
            curves: shape.curves.iter().take(ends.len()).cloned().collect(),
        };
        let points = || shape.curves.iter().flatten().chain(&shape.spots);
        let fits = shape.spots.len() == usize::from(diagram.spots())
            && shape.curves.len() == ends.len()
            && shape.curves.iter().all(|curve| curve.len() > 2 && curve.windows(2).all(|pair| pair[0] != pair[1]))
            && points().count() <= MOST_POINTS
            && points().all(is_on_board)
            && shape.curves.iter().map(|curve| length(curve)).sum::<f64>() <= MOST_LENGTH
            && (0..shape.spots.len()).all(|at| !shape.spots[..at].contains(&shape.spots[at]));
        let curve = |(ends, trace): (_, &Vec<Point>)| Curve { ends, bends: trace[1..trace.len() - 1].to_vec() };
        let picture = fits.then(|| Self {
            diagram,
            spots: shape.spots.clone(),
            curves: ends.into_iter().zip(&shape.curves).map(curve).collect(),
        });
        picture.filter(|picture| picture.shape() == *shape && picture.is_true()).ok_or(DrawError::Shape)
    }

    /// Rounds its points to sixteenths, which are short in writing, unless that would make lines touch.
    pub fn round_off(&mut self) {
        let round = |point: &Point| Point::new((point.x * 16.0).round() / 16.0, (point.y * 16.0).round() / 16.0);
        let round_all = |points: &Vec<Point>| points.iter().map(round).collect();
        let Shape { spots, curves } = self.shape();
        let rounded = Shape { spots: round_all(&spots), curves: curves.iter().map(round_all).collect() };
        if let Ok(picture) = Self::with_shape(self.diagram.clone(), &rounded) {
            *self = picture;
        }
    }

    /// Whether a region reaches the edge of the board.
    pub fn is_outermost(&self, region: usize) -> bool {
        let mut boundaries = 0..self.diagram.walks(region).len();
        boundaries.all(|boundary| !encloses_area(&self.walk_from(region, Corner { boundary, place: 0 })))
    }
}
