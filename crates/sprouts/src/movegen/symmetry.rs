//! Symmetries of one region that leave its whole land as it is, so that moves which they swap need be made only once.

use crate::land::corner::{CornerId, CornerKind, LandCorner, ONE, partner, wrap};
use crate::land::unpacked::{Boundary, MAX_FLAT_LIVES, Region};
use crate::movegen::line::{End, LandLine};
use crate::movegen::view::LandView;

impl LandView<'_> {
    /// The least rotation of the boundary that leaves the land as it is.
    pub fn period(&self, boundary: Boundary) -> usize {
        let corners = self.unpacked.corners(boundary);
        let len = corners.len();
        let is_symmetry = |turn: usize| self.maps_onto(corners, corners, |place| wrap(place + turn, len));
        (1..=len / 2).find(|&turn| len.is_multiple_of(turn) && is_symmetry(turn)).unwrap_or(len)
    }

    /// If the boundary is its own mirror image, the sum of a place and its image, modulo the length.
    pub fn mirror_axis(&self, boundary: Boundary) -> Option<usize> {
        let corners = self.unpacked.corners(boundary);
        let len = corners.len();
        let is_symmetry = |axis: usize| self.maps_onto(corners, corners, |place| wrap(axis + len - place, len));
        (0..len).find(|&axis| len <= 2 || is_symmetry(axis))
    }

    /// Whether two boundaries read the same, and have no links but such as are known to be alike.
    pub fn are_interchangeable(&self, first: Boundary, second: Boundary) -> bool {
        let first = self.unpacked.corners(first);
        let second = self.unpacked.corners(second);
        first.len() == second.len()
            && (self.link_classes.is_some() || first.iter().all(|corner| corner.kind != CornerKind::Link))
            && self.maps_onto(first, second, |place| place)
    }

    /// Whether the sides of a split can be swapped: both hold the same new letters, too few to have a direction.
    #[inline]
    pub fn has_like_sides(&self, line: LandLine) -> bool {
        let [End::Corner { boundary, place: from }, End::Corner { place: to, .. }] = line.ends else { return true };
        let corners = self.unpacked.corners(self.boundary(line.region, boundary));
        corners.len() == 1 || (corners.len() == 2 && from != to && corners.iter().any(|corner| corner.id != ONE))
    }

    /// Whether `image` takes each corner of `from` to its like in `to`. Links stay, or trade places with their likes.
    #[inline]
    fn maps_onto(&self, from: &[LandCorner], to: &[LandCorner], image: impl Fn(usize) -> usize) -> bool {
        // Most candidates fail on the kinds alone, which are cheap to compare.
        for (place, corner) in from.iter().enumerate() {
            if corner.kind != to[image(place)].kind {
                return false;
            }
        }
        for (place, corner) in from.iter().enumerate() {
            let target = to[image(place)];
            let is_kept = match corner.kind {
                CornerKind::One | CornerKind::Two => true,
                CornerKind::Inner => {
                    let partner_place = from.iter().position(|other| other.id == partner(corner.id));
                    partner_place.is_some_and(|partner_place| to[image(partner_place)].id == partner(target.id))
                }
                CornerKind::Link => match self.link_classes {
                    Some(classes) => classes[usize::from(corner.id)] == classes[usize::from(target.id)],
                    None if corner.id == target.id => true,
                    None => image(image(place)) == place && self.can_swap(partner(corner.id), partner(target.id)),
                },
            };
            if !is_kept {
                return false;
            }
        }
        true
    }

    /// Whether two corners outside the region can trade places without changing the rest of the land.
    fn can_swap(&self, first: CornerId, second: CornerId) -> bool {
        let home = self.home(first);
        if self.homes[first] != self.homes[second] {
            return self.is_leaf(home) && self.is_leaf(self.home(second));
        }
        let holds_just_them = |&boundary: &Boundary| {
            boundary.len == 2
                && self.unpacked.corners(boundary).iter().all(|corner| corner.id == first || corner.id == second)
        };
        home.lives <= MAX_FLAT_LIVES || self.unpacked.boundaries(home).iter().any(holds_just_them)
    }

    /// Whether a region that has a link is `2A`.
    #[inline]
    fn is_leaf(&self, region: Region) -> bool {
        let has_two =
            |&boundary: &Boundary| self.unpacked.corners(boundary).iter().any(|corner| corner.kind == CornerKind::Two);
        region.lives == 2 && self.unpacked.boundaries(region).iter().any(has_two)
    }
}
