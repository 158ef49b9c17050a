//! Parts as games of their own, for the tool that derives the books.

use std::ops::Add;
use std::ops::ControlFlow::{self, Continue};

use crate::equivalence::Keep;
use crate::equivalence::marker::{MARKER_SPOTS, marked_port};
use crate::equivalence::region_sets::for_each_set;
use crate::estimate::rough_move_count;
use crate::land::Land;
use crate::land::corner::{CornerKind, NO_CORNER, partner};
use crate::land::unpacked::Region;
use crate::notation::write_with_ports;
use crate::rules::Scratch;

/// A connected part with its open ports, or a land that a move has split off from one.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Part(Land);

/// How simple a part is. Weights add up over regions, so a lighter replacement makes the whole position lighter.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PartWeight {
    /// Its lives, with those of its ports.
    pub lives: u32,
    moves: u64,
    /// Breaks ties.
    hashes: u64,
}

impl Add for PartWeight {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { lives: self.lives + other.lives, moves: self.moves + other.moves, hashes: self.hashes + other.hashes }
    }
}

/// The parts that some lands with markers are. A marker whose port is used up is dropped.
fn to_parts(lands: &[Land]) -> Vec<Part> {
    let is_empty_marker = |land: &Land| land.census().all(|region| region.corners == 0 && is_marker(region.spots));
    lands.iter().filter(|land| !is_empty_marker(land)).cloned().map(Part).collect()
}

fn is_marker(spots: u32) -> bool {
    marked_port(spots as u8).is_some()
}

impl Part {
    /// The parts of a land that have at most `max_lives`. Of two ports either may be `A`.
    pub fn all_in(land: &Land, max_lives: u32, scratch: &mut Scratch) -> Vec<Self> {
        let (unpacked, regions, packer) = scratch.generator.unpack(land);
        let mut parts = Vec::new();
        // A set counts the life of an inner link twice.
        let _: ControlFlow<()> = for_each_set(
            regions,
            2 * max_lives as u16,
            |_| true,
            |set| {
                packer.regions.clear();
                packer.regions.extend(set.indices().map(|index| regions[index]));
                let Some([first, second]) = packer.ports(unpacked) else { return Continue(()) };
                let mut key = packer.pack(unpacked, [first, second]).cloned();
                if second != NO_CORNER {
                    key = key.min(packer.pack(unpacked, [second, first]).cloned());
                }
                if let Some(part) = key.map(Self)
                    && part.lives() <= max_lives
                {
                    parts.push(part);
                }
                Continue(())
            },
        );
        parts
    }

    /// Its lives, with those of its ports.
    pub fn lives(&self) -> u32 {
        let marker_spots: u32 = self.0.census().map(|region| region.spots).filter(|&spots| is_marker(spots)).sum();
        self.0.lives() as u32 - 3 * marker_spots
    }

    /// How simple it is.
    pub fn weight(&self, scratch: &mut Scratch) -> PartWeight {
        let mut weight = PartWeight { lives: self.lives(), ..PartWeight::default() };
        for region in self.0.census().filter(|region| !is_marker(region.spots)) {
            weight.moves += (2.0 * rough_move_count(region)) as u64;
        }
        let (_, regions, _) = scratch.generator.unpack(&self.0);
        for region in regions.iter().filter(|region| marked_port(region.spots).is_none()) {
            weight.hashes += u64::from(region.hash);
        }
        weight
    }

    /// What each move in its own regions leaves.
    pub fn options(&self, scratch: &mut Scratch) -> Vec<Vec<Self>> {
        let mut options = Vec::new();
        let is_own = |region: &Region| marked_port(region.spots).is_none();
        let _ = scratch.generator.options_in(&self.0, Keep::Tree, is_own, &mut |lands: &[Land]| {
            options.push(to_parts(lands));
            Continue(())
        });
        options
    }

    /// What is left when the rest of the land uses the life of the port 0 or 1. `None` if that port is not open.
    pub fn cut(&self, port: usize, scratch: &mut Scratch) -> Option<Vec<Self>> {
        if !self.0.census().any(|region| region.spots == u32::from(MARKER_SPOTS[port])) {
            return None;
        }
        let lands = scratch.generator.edit(&self.0, |unpacked, regions| {
            let index = regions.iter().position(|region| region.spots == MARKER_SPOTS[port]);
            let marker = regions.swap_remove(index.expect("the census has found the marker"));
            let outer_corner = unpacked.corners(unpacked.boundaries(marker)[0])[0];
            if outer_corner.kind == CornerKind::Link {
                for region in regions {
                    *region = unpacked.replace_corners(*region, [partner(outer_corner.id); 2], None);
                }
            }
        });
        Some(to_parts(lands))
    }
}

/// A sum of parts as a book spells it, with its ports as `A` and `B`.
pub fn write_parts(parts: &[Part]) -> String {
    let texts: Vec<String> = parts.iter().map(|part| write_with_ports(&part.0)).collect();
    texts.join("+")
}
