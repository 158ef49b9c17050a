//! Finds the segments that are near a point.

use crate::geometry::Point;
use crate::picture::SIDE;

/// Square cells, each with the segments that come within reach of it.
pub(crate) struct Grid {
    cell: f64,
    columns: usize,
    cells: Vec<Vec<u32>>,
}

impl Grid {
    pub fn new(segments: impl Iterator<Item = [Point; 2]>, reach: f64) -> Self {
        let columns = (SIDE / reach * 1.5).ceil() as usize;
        let mut grid = Self { cell: SIDE / columns as f64, columns, cells: vec![Vec::new(); columns * columns] };
        for (at, [a, b]) in (0..).zip(segments) {
            let span = |a: f64, b: f64| grid.index(a.min(b) - reach)..=grid.index(a.max(b) + reach);
            let (across, up) = (span(a.x, b.x), span(a.y, b.y));
            up.for_each(|row| across.clone().for_each(|column| grid.cells[row * columns + column].push(at)));
        }
        grid
    }

    fn index(&self, coordinate: f64) -> usize {
        ((coordinate / self.cell) as usize).min(self.columns - 1)
    }

    /// The indices of all segments within reach of the point, and of some others.
    pub fn near(&self, point: Point) -> &[u32] {
        &self.cells[self.index(point.y) * self.columns + self.index(point.x)]
    }
}
