//! Markers stand in for the rest of a land, so that a part can be packed and played like any land.
//!
//! A marker is a region that holds the outer corner of one port, and more isolated spots than any part has. No move is
//! made in it.

use crate::land::Land;
use crate::land::canonical::Packer;
use crate::land::corner::{CornerId, CornerKind, NO_CORNER, partner};
use crate::land::unpacked::{Region, UnpackedLand};

/// The isolated spots of the markers of the ports `A` and `B`.
pub(crate) const MARKER_SPOTS: [u8; 2] = [u8::MAX, u8::MAX - 1];

/// The port, 0 or 1, that a region with this many isolated spots is the marker of.
pub(crate) fn marked_port(spots: u8) -> Option<usize> {
    MARKER_SPOTS.iter().position(|&marker| marker == spots)
}

/// Packs parts with their markers. It keeps its buffers from one call to the next.
#[derive(Default)]
pub(crate) struct PartPacker {
    packer: Packer,
    /// The regions of the part.
    pub regions: Vec<Region>,
    open_links: Vec<CornerId>,
}

impl PartPacker {
    /// The corners by which the regions hang from others, if there are one or two. A missing one is [`NO_CORNER`].
    pub fn ports(&mut self, unpacked: &UnpackedLand) -> Option<[CornerId; 2]> {
        self.open_links.clear();
        for &region in &self.regions {
            for &boundary in unpacked.boundaries(region) {
                for corner in unpacked.corners(boundary).iter().filter(|corner| corner.kind == CornerKind::Link) {
                    match self.open_links.iter().position(|&open| open == partner(corner.id)) {
                        Some(index) => drop(self.open_links.swap_remove(index)),
                        None => self.open_links.push(corner.id),
                    }
                }
            }
        }
        match self.open_links[..] {
            [only] => Some([only, NO_CORNER]),
            [first, second] => Some([first, second]),
            _ => None,
        }
    }

    /// The regions as one land, with markers that make these corners `A` and `B`. `None` if they are not connected.
    pub fn pack(&mut self, unpacked: &mut UnpackedLand, ports: [CornerId; 2]) -> Option<&Land> {
        let region_count = self.regions.len();
        for (port, spots) in ports.into_iter().zip(MARKER_SPOTS) {
            if port != NO_CORNER {
                let start = unpacked.begin_region();
                unpacked.draft.push(partner(port));
                unpacked.push_draft();
                self.regions.push(unpacked.finish_region(start, spots));
            }
        }
        let lands = self.packer.pack(unpacked, &self.regions);
        self.regions.truncate(region_count);
        match lands {
            [land] => Some(land),
            _ => None,
        }
    }
}
