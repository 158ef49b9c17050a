//! Looks up the parts of an unpacked land by their indices.

use crate::land::corner::{CornerId, CornerMap, LandCorner};
use crate::land::unpacked::{Boundary, Region, UnpackedLand};
use crate::movegen::line::{End, LandLine};

/// The land whose moves are being made, for reading only.
#[derive(Clone, Copy)]
pub(super) struct LandView<'a> {
    pub unpacked: &'a UnpackedLand,
    pub regions: &'a [Region],
    /// The index in `regions` of each corner of a letter.
    pub homes: &'a CornerMap<u16>,
    /// For a lone region, a number for the id of each link. Those with the same one may trade places.
    pub link_classes: Option<&'a [u8]>,
}

impl LandView<'_> {
    /// The boundary with this index in a region.
    #[inline]
    pub fn boundary(&self, region: u16, index: u16) -> Boundary {
        self.unpacked.boundaries(self.regions[usize::from(region)])[usize::from(index)]
    }

    /// The region that holds a corner of a letter.
    #[inline]
    pub fn home(&self, id: CornerId) -> Region {
        self.regions[usize::from(self.homes[id])]
    }

    /// How many isolated spots a line leaves in its region.
    #[inline]
    pub fn spots_left(&self, line: LandLine) -> u8 {
        let uses_first = line.ends[0] == End::Spot;
        let uses_second = line.ends[1] == End::Spot && !line.splits;
        self.regions[usize::from(line.region)].spots - u8::from(uses_first) - u8::from(uses_second)
    }

    /// The corner at end 0 or 1 of a line, unless that end is an isolated spot.
    #[inline]
    pub fn corner(&self, line: LandLine, end: usize) -> Option<LandCorner> {
        let End::Corner { boundary, place } = line.ends[end] else { return None };
        Some(self.unpacked.corners(self.boundary(line.region, boundary))[usize::from(place)])
    }
}
