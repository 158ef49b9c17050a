//! How roomy a picture is, and whether it is a true drawing of its diagram.

use sprague_sprouts::Corner;

use crate::geometry::{Point, is_left_of, meeting, segments};
use crate::grid::Grid;
use crate::picture::{Picture, SIDE};

/// Into how many parts each side of the board is cut to look for the place of a label.
const LABEL_GRID: u8 = 70;
/// Discs are tried on both sides of each segment, with these radii.
const RADII: [f64; 8] = [20.0, 15.0, 12.5, 10.0, 7.5, 5.0, 2.5, 1.0];

/// The tightest places in a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Roominess {
    /// The least distance between two live spots.
    pub spot_gap: f64,
    /// Every region with a move holds a disc at least this wide. Widths above 40 are not tried.
    pub disc: f64,
}

impl Roominess {
    pub(crate) const AMPLE: Self = Self { spot_gap: SIDE, disc: 2.0 * RADII[0] };

    /// The tighter of each.
    #[must_use]
    pub fn min(self, other: Self) -> Self {
        Self { spot_gap: self.spot_gap.min(other.spot_gap), disc: self.disc.min(other.disc) }
    }
}

impl Picture {
    /// Measures its tightest places.
    pub fn roominess(&self) -> Roominess {
        let live: Vec<Point> = (1..=self.diagram.spots())
            .filter(|&spot| self.diagram.lives(spot) > 0)
            .map(|spot| self.place(spot))
            .collect();
        let gaps = live.iter().enumerate().flat_map(|(at, a)| live[..at].iter().map(|b| a.distance(*b)));
        let pieces = self.pieces();
        let grid = Grid::new(pieces.iter().copied(), RADII[0]);
        let fits = |centre: Point, radius: f64| {
            let is_clear =
                |&at: &u32| centre.distance_to_segment(pieces[at as usize][0], pieces[at as usize][1]) >= radius;
            [centre.x, centre.y].iter().all(|value| (radius..SIDE - radius).contains(value))
                && grid.near(centre).iter().all(is_clear)
        };
        let disc_in = |region: usize| {
            let exits = self.diagram.corners(region).filter_map(|(corner, _)| self.diagram.exit(region, corner));
            let sides: Vec<[Point; 2]> =
                exits.flat_map(|exit| segments(&self.trace(exit)).collect::<Vec<_>>()).collect();
            // Such a disc all but touches the segment that it stands on, so it is in the region on that side.
            let beside = |[a, b]: [Point; 2], radius: f64| {
                a.towards(b, 0.5) + Point::new(a.y - b.y, b.x - a.x) * (1.02 * radius / a.distance(b))
            };
            2.0 * RADII
                .into_iter()
                .find(|&radius| sides.is_empty() || sides.iter().any(|&side| fits(beside(side, radius), radius)))
                .unwrap_or(0.0)
        };
        let discs = (0..self.diagram.region_count()).filter(|&region| self.diagram.has_move(region)).map(disc_in);
        Roominess::AMPLE.min(Roominess { spot_gap: gaps.fold(SIDE, f64::min), disc: discs.fold(SIDE, f64::min) })
    }

    /// A place in a region that is far from its spots and lines, for a label, and how far. `None` if it is very narrow.
    pub fn roomiest(&self, region: usize) -> Option<(Point, f64)> {
        let boundaries = 0..self.diagram.walks(region).len();
        let walks: Vec<_> = boundaries.map(|boundary| self.walk_from(region, Corner { boundary, place: 0 })).collect();
        let spots = self.diagram.corners(region).map(|(_, spot)| [self.place(spot); 2]);
        let pieces: Vec<[Point; 2]> = walks.iter().flat_map(|walk| segments(walk)).chain(spots).collect();
        let room = |point: Point| {
            let frame = point.x.min(point.y).min(SIDE - point.x).min(SIDE - point.y);
            pieces.iter().map(|&[a, b]| point.distance_to_segment(a, b)).fold(frame, f64::min)
        };
        let ticks = || (1..LABEL_GRID).map(|tick| SIDE * f64::from(tick) / f64::from(LABEL_GRID));
        let points = ticks().flat_map(|x| ticks().map(move |y| Point::new(x, y)));
        let inside = points.filter(|&point| walks.iter().all(|walk| walk.is_empty() || is_left_of(walk, point)));
        inside.map(|point| (point, room(point))).max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Whether no two lines meet but at a spot, and each boundary has the others of its region on its open side.
    pub fn is_true(&self) -> bool {
        let pieces = self.pieces();
        let longest = pieces.iter().map(|[a, b]| a.distance(*b)).fold(10.0, f64::max);
        let grid = Grid::new(pieces.iter().copied(), longest);
        let is_clear = |(at, &piece): (usize, &[Point; 2])| {
            grid.near(piece[0])
                .iter()
                .all(|&other| other as usize == at || meeting(piece, pieces[other as usize]).is_none())
        };
        let is_nested = |region: usize| {
            let walks = self.diagram.walks(region);
            (0..walks.len()).all(|boundary| {
                let walk = self.walk_from(region, Corner { boundary, place: 0 });
                let mut others = (0..walks.len()).filter(|&other| other != boundary);
                walk.is_empty() || others.all(|other| is_left_of(&walk, self.place(walks[other][0])))
            })
        };
        pieces.iter().enumerate().all(is_clear) && (0..self.diagram.region_count()).all(is_nested)
    }
}
