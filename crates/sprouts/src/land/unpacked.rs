//! The unpacked form of a land, in which moves are made and reductions applied.
//!
//! Corners and boundaries live in pools that only grow. An option shares everything that its move did not touch with
//! its parent, and is undone by cutting the pools back.

use std::ops::Range;

use crate::land::corner::{
    CornerId, CornerKind, CornerMap, FIRST_LETTER, LandCorner, NO_CORNER, ONE, TWO, is_same_letter, link_bit, partner,
};
use crate::land::{Land, SYMBOL_CLOSE, SYMBOL_ONE, SYMBOL_OPEN, SYMBOL_TWO, Token};

/// In a region with at most this many lives, no move can part two vertices that stay alive. So its boundaries and the
/// order of its corners make no difference, and it is kept *flat*, with all its vertices on one boundary.
pub(crate) const MAX_FLAT_LIVES: u16 = 3;

/// Twice the lives that a corner brings to its boundary, by [`CornerKind`]. Two inner corners share one life.
const HALF_LIVES: [u16; 4] = [4, 2, 1, 2];
/// What a corner adds to its own hash, by [`CornerKind`]. The numbers are digits of pi.
const OWN_SEEDS: [u32; 4] = [0x243f_6a88, 0x85a3_08d3, 0x1319_8a2e, 0x0370_7344];
/// What a corner adds to the hash of each neighbour, by [`CornerKind`]. The numbers are digits of pi.
const NEIGHBOUR_SEEDS: [u32; 4] = [0xa409_3822, 0x299f_31d0, 0x082e_fa98, 0xec4e_6c89];

/// A cycle of corners in the pool of an [`UnpackedLand`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Boundary {
    /// The index of its first corner in the pool.
    start: u32,
    /// How many corners it has.
    pub len: u16,
    pub lives: u16,
    has_inner_letter: bool,
    /// A hash that no renaming, rotation or reflection changes.
    pub hash: u32,
    /// The mask of its links.
    links: u64,
}

impl Boundary {
    /// Where its corners are in the pool.
    #[inline]
    fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.len)
    }
}

/// Isolated spots, and a run of boundaries in the pool of an [`UnpackedLand`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Region {
    /// The index of its first boundary in the pool.
    start: u32,
    /// How many boundaries it has, not counting isolated spots.
    pub boundary_count: u16,
    /// How many isolated spots it has.
    pub spots: u8,
    pub lives: u16,
    pub corner_count: u16,
    /// A hash that no renaming, reordering or reflection changes.
    pub hash: u32,
    /// The mask of its links.
    pub links: u64,
    /// Whether it is known to need no simplifying.
    pub is_simplified: bool,
}

impl Region {
    /// Where its boundaries are in the pool.
    #[inline]
    fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.boundary_count)
    }

    /// Whether a move can be made in it.
    #[inline]
    fn is_alive(self) -> bool {
        self.lives >= 2
    }
}

/// The lengths of the pools, to cut them back to. The default is that of empty pools.
#[derive(Clone, Copy, Default)]
pub(crate) struct Checkpoint {
    corners: usize,
    boundaries: usize,
}

/// The pools that hold the corners and boundaries of a land and of its options. The caller keeps the list of regions.
///
/// A region is built in steps: [`Self::begin_region`]; for each boundary, push its corners on [`Self::draft`] and call
/// [`Self::push_draft`]; and last [`Self::finish_region`].
#[derive(Default)]
pub(crate) struct UnpackedLand {
    corners: Vec<LandCorner>,
    boundaries: Vec<Boundary>,
    /// The serial number of the boundary on which each id was last seen.
    last_seen_on: CornerMap<u64>,
    /// The serial number of the newest boundary.
    serial: u64,
    /// The corners of the boundary being built.
    pub draft: Vec<CornerId>,
}

/// Scrambles the bits of a number, by a folded multiplication.
#[inline]
pub(crate) fn mix(value: u32) -> u32 {
    /// Keeps zero from hashing to zero.
    const SEED: u32 = 0x5bd1_e995;
    /// Two to the 64th, divided by the golden ratio.
    const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

    let product = u64::from(value ^ SEED).wrapping_mul(MULTIPLIER);
    (product >> 32) as u32 ^ product as u32
}

impl UnpackedLand {
    #[inline]
    pub fn corners(&self, boundary: Boundary) -> &[LandCorner] {
        &self.corners[boundary.range()]
    }

    #[inline]
    pub fn boundaries(&self, region: Region) -> &[Boundary] {
        &self.boundaries[region.range()]
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { corners: self.corners.len(), boundaries: self.boundaries.len() }
    }

    /// Forgets all that was built since the checkpoint.
    pub fn rewind(&mut self, checkpoint: Checkpoint) {
        self.corners.truncate(checkpoint.corners);
        self.boundaries.truncate(checkpoint.boundaries);
    }

    /// Starts afresh from `land`, puts its regions in `regions`, and returns the first id that it does not use.
    pub fn unpack(&mut self, land: &Land, regions: &mut Vec<Region>) -> CornerId {
        self.rewind(Checkpoint::default());
        regions.clear();
        let mut next_letter = FIRST_LETTER;
        let mut region_spots = 0;
        let mut region_start = 0;
        land.walk(|token| match token {
            Token::RegionStart { spots } => {
                region_spots = spots;
                region_start = self.begin_region();
            }
            Token::Corner(SYMBOL_ONE) => self.draft.push(ONE),
            Token::Corner(SYMBOL_TWO) => self.draft.push(TWO),
            Token::Corner(SYMBOL_OPEN) => {
                self.draft.push(next_letter);
                next_letter += 2;
            }
            Token::Corner(symbol) => self.draft.push(FIRST_LETTER + 2 * (symbol - SYMBOL_CLOSE) + 1),
            Token::BoundaryEnd => self.push_draft(),
            Token::RegionEnd => regions.push(self.finish_region(region_start, region_spots)),
        });
        next_letter
    }

    /// Turns the draft into a boundary. A letter that is next to itself becomes a `2`.
    pub fn finish_boundary(&mut self) -> Boundary {
        let start = self.corners.len();
        self.serial += 1;
        let mut newest = NO_CORNER;
        for &id in &self.draft {
            if id == partner(newest) {
                self.corners.pop();
                newest = TWO;
            } else {
                self.last_seen_on[id] = self.serial;
                newest = id;
            }
            // The kind and the hash are filled in once the whole boundary is known.
            self.corners.push(LandCorner { id: newest, kind: CornerKind::Two, hash: 0 });
        }
        self.draft.clear();
        if let [first, .., last] = &mut self.corners[start..]
            && first.id == partner(last.id)
        {
            first.id = TWO;
            self.corners.pop();
        }
        self.classify_corners(start)
    }

    /// Gives the corners from `start` on their kinds and hashes, and returns the boundary that they make up.
    fn classify_corners(&mut self, start: usize) -> Boundary {
        /// The kinds of [`ONE`], of [`TWO`], of a letter, and of a letter with its partner on the boundary.
        const KINDS: [CornerKind; 4] = [CornerKind::One, CornerKind::Two, CornerKind::Link, CornerKind::Inner];

        let kind_of = |id: CornerId| {
            let has_partner_here = self.last_seen_on[partner(id)] == self.serial;
            KINDS[usize::from(id / 2).min(2) + usize::from(has_partner_here)]
        };
        let corners = &mut self.corners[start..];
        let Some(first) = corners.first() else { return Boundary::default() };
        let mut kind_after = kind_of(first.id);
        let last_kind = kind_of(corners[corners.len() - 1].id);
        let mut kind = last_kind;
        let mut half_lives = 0;
        let mut hash = 0u32;
        let mut has_inner_letter = false;
        let mut links = 0;
        for place in (0..corners.len()).rev() {
            let kind_before = if place == 0 { last_kind } else { kind_of(corners[place - 1].id) };
            let neighbours = NEIGHBOUR_SEEDS[kind_before as usize].wrapping_add(NEIGHBOUR_SEEDS[kind_after as usize]);
            corners[place].kind = kind;
            corners[place].hash = mix(OWN_SEEDS[kind as usize].wrapping_add(neighbours));
            hash = hash.wrapping_add(corners[place].hash);
            half_lives += HALF_LIVES[kind as usize];
            has_inner_letter |= kind == CornerKind::Inner;
            // The two corners of an inner letter cancel.
            links ^= link_bit(corners[place].id);
            kind_after = kind;
            kind = kind_before;
        }
        Boundary {
            start: start as u32,
            len: corners.len() as u16,
            lives: half_lives / 2,
            has_inner_letter,
            hash: mix(hash),
            links: links & !(link_bit(ONE) | link_bit(TWO)),
        }
    }

    /// Returns where the boundaries of a new region start, for [`Self::finish_region`].
    #[inline]
    pub fn begin_region(&self) -> usize {
        self.boundaries.len()
    }

    /// Adds a boundary to the region being built, unless it is empty.
    #[inline]
    pub fn push_boundary(&mut self, boundary: Boundary) {
        if boundary.len > 0 {
            self.boundaries.push(boundary);
        }
    }

    /// Turns the draft into a boundary of the region being built, unless it is empty.
    #[inline(always)]
    pub fn push_draft(&mut self) {
        let boundary = self.finish_boundary();
        self.push_boundary(boundary);
    }

    /// Turns the boundaries pushed since `start` into a region.
    pub fn finish_region(&mut self, start: usize, spots: u8) -> Region {
        let boundaries = &self.boundaries[start..];
        let mut region = Region {
            start: start as u32,
            boundary_count: boundaries.len() as u16,
            spots,
            lives: 3 * u16::from(spots),
            corner_count: 0,
            hash: u32::from(spots),
            links: 0,
            is_simplified: false,
        };
        for boundary in boundaries {
            region.lives += boundary.lives;
            region.corner_count += boundary.len;
            region.links ^= boundary.links;
            region.hash = region.hash.wrapping_add(boundary.hash);
        }
        if region.lives <= MAX_FLAT_LIVES
            && (boundaries.len() > 1 || boundaries.iter().any(|boundary| boundary.has_inner_letter))
        {
            return self.flatten(start);
        }
        region.hash = mix(region.hash);
        region
    }

    /// Puts all vertices of the region being built on one boundary, once each. See [`MAX_FLAT_LIVES`].
    fn flatten(&mut self, start: usize) -> Region {
        for boundary in self.boundaries.drain(start..) {
            for corner in &self.corners[boundary.range()] {
                if corner.kind != CornerKind::Inner {
                    self.draft.push(corner.id);
                } else if corner.id.is_multiple_of(2) {
                    // The even corner of an inner letter stands for the whole vertex.
                    self.draft.push(TWO);
                }
            }
        }
        self.push_draft();
        self.finish_region(start, 0)
    }

    /// Adds the corners at some places of a boundary to the draft, except those of the `dead` letters.
    #[inline]
    pub fn draft_corners(&mut self, boundary: Boundary, places: Range<usize>, dead: [CornerId; 2]) {
        for corner in &self.corners[boundary.range()][places] {
            if !is_same_letter(corner.id, dead[0]) && !is_same_letter(corner.id, dead[1]) {
                self.draft.push(corner.id);
            }
        }
    }

    /// Whether a boundary has a corner with one of these ids.
    #[inline]
    fn holds_any(&self, boundary: Boundary, ids: [CornerId; 2]) -> bool {
        self.corners(boundary).iter().any(|corner| ids.contains(&corner.id))
    }

    /// A copy of `region` in which the corners `ids` become `replacement`, or are left out if there is none.
    pub fn replace_corners(&mut self, region: Region, ids: [CornerId; 2], replacement: Option<CornerId>) -> Region {
        let start = self.begin_region();
        for index in region.range() {
            let mut boundary = self.boundaries[index];
            if self.holds_any(boundary, ids) {
                for corner in &self.corners[boundary.range()] {
                    if !ids.contains(&corner.id) {
                        self.draft.push(corner.id);
                    } else if let Some(id) = replacement {
                        self.draft.push(id);
                    }
                }
                boundary = self.finish_boundary();
            }
            self.push_boundary(boundary);
        }
        self.finish_region(start, region.spots)
    }

    /// Whether a boundary is `22`.
    #[inline]
    pub fn is_pair(&self, boundary: Boundary) -> bool {
        boundary.len == 2 && self.corners(boundary).iter().all(|corner| corner.id == TWO)
    }

    /// The region with each boundary `22` as `1`, which has the very same options.
    #[inline]
    pub fn without_pairs(&mut self, region: Region) -> Region {
        if !self.boundaries(region).iter().any(|&boundary| self.is_pair(boundary)) {
            return region;
        }
        let start = self.begin_region();
        for index in region.range() {
            let mut boundary = self.boundaries[index];
            if self.is_pair(boundary) {
                self.draft.push(ONE);
                boundary = self.finish_boundary();
            }
            self.push_boundary(boundary);
        }
        self.finish_region(start, region.spots)
    }

    /// Drops the regions in which no move can be made. A letter that loses a corner in this way becomes a `2`.
    pub fn drop_dead_regions(&mut self, regions: &mut Vec<Region>) {
        while let Some(index) = regions.iter().position(|region| !region.is_alive()) {
            // A dead region has at most one life, and so at most one corner.
            let dead = regions.swap_remove(index);
            let Some(&boundary) = self.boundaries(dead).first() else { continue };
            let corner = self.corners(boundary)[0];
            if corner.kind != CornerKind::Link {
                continue;
            }
            let orphan = [partner(corner.id); 2];
            let holds_orphan = |region| self.boundaries(region).iter().any(|&other| self.holds_any(other, orphan));
            if let Some(home) = regions.iter_mut().find(|region| holds_orphan(**region))
                && home.is_alive()
            {
                *home = self.replace_corners(*home, orphan, Some(TWO));
            }
        }
    }
}
