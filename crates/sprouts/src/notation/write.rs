//! Writes lands and positions in the newer spelling.

use std::collections::HashMap;
use std::fmt;

use crate::equivalence::marker::MARKER_SPOTS;
use crate::land::Land;
use crate::land::corner::{CornerId, CornerKind, LandCorner, NO_CORNER, partner};
use crate::land::position::Position;
use crate::land::unpacked::{Region, UnpackedLand};
use crate::notation::name::{Alphabet, LOWER, Name, UPPER};

/// Hands out the names of one alphabet in the order in which letters first appear.
struct Namer {
    alphabet: Alphabet,
    /// The index of each letter's name, by the lower of its two ids.
    indices: HashMap<CornerId, usize>,
}

impl Namer {
    fn new(alphabet: Alphabet) -> Self {
        Self { alphabet, indices: HashMap::new() }
    }

    fn name(&mut self, id: CornerId) -> Name {
        let next_index = self.indices.len();
        let index = *self.indices.entry(id.min(partner(id))).or_insert(next_index);
        Name { alphabet: self.alphabet, index }
    }
}

fn boundary_text(corners: &[LandCorner], links: &mut Namer) -> String {
    let mut inner_letters = Namer::new(LOWER);
    let mut text = String::new();
    for corner in corners {
        match corner.kind {
            CornerKind::One => text.push('1'),
            CornerKind::Two => text.push('2'),
            CornerKind::Inner => text += &inner_letters.name(corner.id).to_string(),
            CornerKind::Link => text += &links.name(corner.id).to_string(),
        }
    }
    text
}

fn land_text(land: &Land) -> String {
    let mut unpacked = UnpackedLand::default();
    let mut regions = Vec::new();
    unpacked.unpack(land, &mut regions);
    regions_text(&unpacked, &regions, Namer::new(UPPER))
}

/// A land without its markers. Their ports are `A` and `B`, and other links are named from `C` on.
pub(crate) fn write_with_ports(land: &Land) -> String {
    let mut unpacked = UnpackedLand::default();
    let mut regions = Vec::new();
    unpacked.unpack(land, &mut regions);
    let mut links = Namer::new(UPPER);
    for (spots, stand_in) in MARKER_SPOTS.into_iter().zip([NO_CORNER, NO_CORNER - 2]) {
        match regions.iter().position(|region| region.spots == spots) {
            Some(index) => links.name(unpacked.corners(unpacked.boundaries(regions.remove(index))[0])[0].id),
            None => links.name(stand_in),
        };
    }
    regions_text(&unpacked, &regions, links)
}

fn regions_text(unpacked: &UnpackedLand, regions: &[Region], mut links: Namer) -> String {
    let mut region_texts = Vec::new();
    for &region in regions {
        let mut boundary_texts = Vec::new();
        match region.spots {
            0 => {}
            1 => boundary_texts.push("0".to_owned()),
            count => boundary_texts.push(format!("0*{count}")),
        }
        for &boundary in unpacked.boundaries(region) {
            boundary_texts.push(boundary_text(unpacked.corners(boundary), &mut links));
        }
        region_texts.push(boundary_texts.join("."));
    }
    region_texts.join("|")
}

fn write_lands(lands: &[Land], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let land_texts: Vec<String> = lands.iter().map(land_text).collect();
    let mut text = land_texts.join("+");
    if text.is_empty() {
        text.push('!');
    } else if text.bytes().all(|byte| byte.is_ascii_digit()) {
        // Digits alone would be read as a number of spots.
        text.push('.');
    }
    f.pad(&text)
}

impl fmt::Display for Land {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_lands(std::slice::from_ref(self), f)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_lands(self.lands(), f)
    }
}

impl fmt::Debug for Land {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
