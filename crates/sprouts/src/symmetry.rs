//! Symmetries of one region that leave its whole land as it is, so that moves which they swap need be made only once.

use crate::sketch::{Boundary, ById, Corner, Id, Kind, Region, Sketch};

/// An unpacked land.
#[derive(Clone, Copy)]
pub(crate) struct Layout<'a> {
    pub sketch: &'a Sketch,
    pub regions: &'a [Region],
    /// The index in `regions` of each corner of a letter.
    pub homes: &'a ById<u16>,
}

impl Layout<'_> {
    #[inline]
    pub fn boundary(&self, region: u16, at: u16) -> Boundary {
        self.sketch.boundaries(self.regions[usize::from(region)])[usize::from(at)]
    }

    /// The least turn of the boundary that leaves the land as it is.
    pub fn period(&self, boundary: Boundary) -> usize {
        let corners = self.sketch.corners(boundary);
        let len = corners.len();
        let turns = |turn: usize| self.maps(corners, corners, |place| wrap(place + turn, len));
        (1..=len / 2).find(|&turn| len.is_multiple_of(turn) && turns(turn)).unwrap_or(len)
    }

    /// A number such that the boundary reads the same with each place taken from it, if there is one.
    pub fn axis(&self, boundary: Boundary) -> Option<usize> {
        let corners = self.sketch.corners(boundary);
        let len = corners.len();
        (0..len).find(|&axis| len <= 2 || self.maps(corners, corners, |place| wrap(axis + len - place, len)))
    }

    /// Whether two boundaries have no links and read the same.
    pub fn are_twins(&self, a: Boundary, b: Boundary) -> bool {
        let (a, b) = (self.sketch.corners(a), self.sketch.corners(b));
        a.len() == b.len() && a.iter().all(|corner| corner.kind != Kind::Link) && self.maps(a, b, |place| place)
    }

    /// Whether `image` takes each corner of `from` to its like in `to`. Links stay, or trade places in pairs.
    #[inline]
    fn maps(&self, from: &[Corner], to: &[Corner], image: impl Fn(usize) -> usize) -> bool {
        let is_kept = |(place, corner): (usize, &Corner)| {
            let other = to[image(place)];
            match corner.kind {
                Kind::One | Kind::Two => true,
                Kind::Inner => {
                    let partner = from.iter().position(|partner| partner.id == corner.id ^ 1);
                    partner.is_some_and(|partner| to[image(partner)].id == other.id ^ 1)
                }
                Kind::Link => {
                    corner.id == other.id || image(image(place)) == place && self.can_swap(corner.id ^ 1, other.id ^ 1)
                }
            }
        };
        from.iter().enumerate().all(|(place, corner)| corner.kind == to[image(place)].kind)
            && from.iter().enumerate().all(is_kept)
    }

    /// Whether two corners outside the region can trade places without changing the rest of the land.
    fn can_swap(&self, a: Id, b: Id) -> bool {
        let [home, other] = [a, b].map(|id| self.regions[usize::from(self.homes[id])]);
        let ids = |boundary: &Boundary| self.sketch.corners(*boundary).iter().map(|corner| corner.id);
        if self.homes[a] != self.homes[b] {
            // Each is in a region of its own with just a `2`.
            let is_two = |boundary: &Boundary| self.sketch.corners(*boundary).iter().any(|c| c.kind == Kind::Two);
            return [home, other]
                .iter()
                .all(|&region| region.lives == 2 && self.sketch.boundaries(region).iter().any(is_two));
        }
        let is_the_pair = |boundary: &Boundary| boundary.len == 2 && ids(boundary).all(|id| id == a || id == b);
        home.lives <= 3 || self.sketch.boundaries(home).iter().any(is_the_pair)
    }
}

/// A place below twice the length, as one below the length.
#[inline]
pub(crate) fn wrap(place: usize, len: usize) -> usize {
    place.min(place.wrapping_sub(len))
}
