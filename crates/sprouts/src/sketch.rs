//! The unpacked form of a position, in which moves are made and reductions applied.
//!
//! Corners, boundaries and regions live in pools that only grow. An option shares everything that its move did
//! not touch with its parent, and is undone by cutting the pools back.

use std::ops::Range;

use crate::land::{Land, SYMBOL_CLOSE, SYMBOL_ONE, SYMBOL_OPEN, SYMBOL_TWO, Token};
use crate::position::MAX_LIVES;

/// Names a corner. The two corners of a letter are `n` and `n ^ 1`.
pub(crate) type Id = u16;

/// Any vertex with two lives.
pub(crate) const ONE: Id = 0;
/// Any vertex with one life and one corner.
pub(crate) const TWO: Id = 2;
pub(crate) const FIRST_LETTER: Id = 4;
/// No corner of any sketch, and neither is its partner.
pub(crate) const NO_ID: Id = Id::MAX;

/// More than any id in use: a move adds at most three letters to one for each life.
const IDS: usize = (FIRST_LETTER as usize + 2 * (MAX_LIVES + 3)).next_power_of_two();

/// A value for each corner id.
pub(crate) struct ById<T>(Box<[T; IDS]>);

impl<T: Copy + Default> Default for ById<T> {
    fn default() -> Self {
        Self(Box::new([T::default(); IDS]))
    }
}

impl<T> std::ops::Index<Id> for ById<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id) -> &T {
        &self.0[usize::from(id) % IDS]
    }
}

impl<T> std::ops::IndexMut<Id> for ById<T> {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut T {
        &mut self.0[usize::from(id) % IDS]
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u16)]
pub(crate) enum Kind {
    One = SYMBOL_ONE,
    Two = SYMBOL_TWO,
    /// A letter whose other corner is on the same boundary.
    Inner,
    /// A letter whose other corner is in another region.
    Link,
}

#[derive(Clone, Copy)]
pub(crate) struct Corner {
    pub id: Id,
    pub kind: Kind,
    /// A hash of what the corner looks like on its boundary, whatever the names, the rotation or the direction.
    pub colour: u32,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Boundary {
    start: u32,
    pub len: u16,
    pub lives: u16,
    has_inner: bool,
    /// A hash of the boundary, whatever the names, the rotation or the direction.
    colour: u32,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Region {
    start: u32,
    len: u16,
    pub spots: u8,
    pub lives: u16,
    pub corners: u16,
    /// A hash of the region, whatever the names, the order or the direction.
    pub colour: u32,
    /// Whether it is known to need no simplifying.
    pub is_simple: bool,
}

/// The lengths of the pools, to cut them back to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Checkpoint {
    corners: usize,
    boundaries: usize,
}

#[derive(Default)]
pub(crate) struct Sketch {
    corners: Vec<Corner>,
    boundaries: Vec<Boundary>,
    /// The boundary on which each id was last seen, counted by `serial`.
    seen_on: ById<u64>,
    serial: u64,
    /// The corners of the boundary being built.
    pub draft: Vec<Id>,
}

#[inline]
pub(crate) fn mix(value: u32) -> u32 {
    let product = u64::from(value ^ 0x5bd1_e995).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (product >> 32) as u32 ^ product as u32
}

impl Boundary {
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.len)
    }
}

impl Region {
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.len)
    }

    /// Whether a move can be made in it.
    #[inline]
    pub fn is_alive(self) -> bool {
        self.lives >= 2
    }
}

impl Sketch {
    #[inline]
    pub fn corners(&self, boundary: Boundary) -> &[Corner] {
        &self.corners[boundary.range()]
    }

    #[inline]
    pub fn boundaries(&self, region: Region) -> &[Boundary] {
        &self.boundaries[region.range()]
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { corners: self.corners.len(), boundaries: self.boundaries.len() }
    }

    pub fn rewind(&mut self, checkpoint: Checkpoint) {
        self.corners.truncate(checkpoint.corners);
        self.boundaries.truncate(checkpoint.boundaries);
    }

    /// Starts afresh from `land`, and returns the first id that it does not use.
    pub fn unpack(&mut self, land: &Land, regions: &mut Vec<Region>) -> Id {
        self.rewind(Checkpoint { corners: 0, boundaries: 0 });
        regions.clear();
        let (mut unused, mut spots, mut start) = (FIRST_LETTER, 0, 0);
        land.walk(|token| match token {
            Token::Region(count) => (spots, start) = (count, self.begin_region()),
            Token::Corner(SYMBOL_ONE) => self.draft.push(ONE),
            Token::Corner(SYMBOL_TWO) => self.draft.push(TWO),
            Token::Corner(SYMBOL_OPEN) => {
                self.draft.push(unused);
                unused += 2;
            }
            Token::Corner(symbol) => self.draft.push(FIRST_LETTER + 2 * (symbol - SYMBOL_CLOSE) + 1),
            Token::BoundaryEnd => {
                let boundary = self.finish_boundary();
                self.push_boundary(boundary);
            }
            Token::RegionEnd => regions.push(self.finish_region(start, spots)),
        });
        unused
    }

    /// Turns the draft into a boundary. A letter that is next to itself becomes a `2`.
    pub fn finish_boundary(&mut self) -> Boundary {
        let start = self.corners.len();
        self.serial += 1;
        let mut previous = NO_ID;
        for &id in &self.draft {
            if id == previous ^ 1 {
                self.corners.pop();
                previous = TWO;
            } else {
                self.seen_on[id] = self.serial;
                previous = id;
            }
            self.corners.push(Corner { id: previous, kind: Kind::Two, colour: 0 });
        }
        self.draft.clear();
        if let [first, .., last] = &mut self.corners[start..]
            && first.id == last.id ^ 1
        {
            first.id = TWO;
            self.corners.pop();
        }
        self.paint(start)
    }

    /// Gives the corners from `start` on their kinds and colours, and sums them up.
    fn paint(&mut self, start: usize) -> Boundary {
        const HALF_LIVES: [u16; 4] = [4, 2, 1, 2];
        const AS_SELF: [u32; 4] = [0x243f_6a88, 0x85a3_08d3, 0x1319_8a2e, 0x0370_7344];
        const AS_NEIGHBOUR: [u32; 4] = [0xa409_3822, 0x299f_31d0, 0x082e_fa98, 0xec4e_6c89];

        const KINDS: [Kind; 4] = [Kind::One, Kind::Two, Kind::Link, Kind::Inner];
        let kind_of = |id: Id| KINDS[usize::from(id / 2).min(2) + usize::from(self.seen_on[id ^ 1] == self.serial)];
        let corners = &mut self.corners[start..];
        let (Some(first), Some(last)) = (corners.first(), corners.last()) else { return Boundary::default() };
        let (mut after, mut kind) = (kind_of(first.id), kind_of(last.id));
        let last_kind = kind;
        let (mut half_lives, mut colour, mut has_inner) = (0, 0u32, false);
        for at in (0..corners.len()).rev() {
            let before = if at == 0 { last_kind } else { kind_of(corners[at - 1].id) };
            let neighbours = AS_NEIGHBOUR[before as usize].wrapping_add(AS_NEIGHBOUR[after as usize]);
            corners[at].kind = kind;
            corners[at].colour = mix(AS_SELF[kind as usize].wrapping_add(neighbours));
            colour = colour.wrapping_add(corners[at].colour);
            half_lives += HALF_LIVES[kind as usize];
            has_inner |= kind == Kind::Inner;
            (after, kind) = (kind, before);
        }
        Boundary {
            start: start as u32,
            len: corners.len() as u16,
            lives: half_lives / 2,
            has_inner,
            colour: mix(colour),
        }
    }

    /// Marks where the boundaries of a new region start.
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

    /// Turns the boundaries pushed since `start` into a region.
    pub fn finish_region(&mut self, start: usize, spots: u8) -> Region {
        let boundaries = &self.boundaries[start..];
        let mut region = Region {
            start: start as u32,
            len: boundaries.len() as u16,
            spots,
            lives: 3 * u16::from(spots),
            corners: 0,
            colour: u32::from(spots),
            is_simple: false,
        };
        for boundary in boundaries {
            region.lives += boundary.lives;
            region.corners += boundary.len;
            region.colour = region.colour.wrapping_add(boundary.colour);
        }
        if region.lives <= 3 && (boundaries.len() > 1 || boundaries.iter().any(|boundary| boundary.has_inner)) {
            return self.flatten(start);
        }
        region.colour = mix(region.colour);
        region
    }

    /// Puts all vertices of a region on one boundary, once each. With at most three lives, no move can part two
    /// vertices that stay alive, so boundaries and order make no difference.
    fn flatten(&mut self, start: usize) -> Region {
        for boundary in self.boundaries.drain(start..) {
            for corner in &self.corners[boundary.range()] {
                match corner.kind {
                    Kind::Inner if corner.id & 1 == 0 => self.draft.push(TWO),
                    Kind::Inner => {}
                    _ => self.draft.push(corner.id),
                }
            }
        }
        let boundary = self.finish_boundary();
        self.push_boundary(boundary);
        self.finish_region(start, 0)
    }

    /// Adds the corners of `boundary` at the places `along` to the draft, but for those of the `dead` letters.
    #[inline]
    pub fn trace(&mut self, boundary: Boundary, along: Range<usize>, dead: [Id; 2]) {
        for corner in &self.corners[boundary.range()][along] {
            if corner.id | 1 != dead[0] | 1 && corner.id | 1 != dead[1] | 1 {
                self.draft.push(corner.id);
            }
        }
    }

    #[inline]
    fn holds(&self, boundary: Boundary, ids: [Id; 2]) -> bool {
        self.corners(boundary).iter().any(|corner| ids.contains(&corner.id))
    }

    /// A copy of `region` in which the corners `ids` are replaced by `with`, or left out.
    pub fn replace(&mut self, region: Region, ids: [Id; 2], with: Option<Id>) -> Region {
        let start = self.begin_region();
        for at in region.range() {
            let mut boundary = self.boundaries[at];
            if self.holds(boundary, ids) {
                let corners = self.corners[boundary.range()].iter();
                self.draft
                    .extend(corners.filter_map(|corner| if ids.contains(&corner.id) { with } else { Some(corner.id) }));
                boundary = self.finish_boundary();
            }
            self.push_boundary(boundary);
        }
        self.finish_region(start, region.spots)
    }

    /// The region with each boundary `22` as `1`, which has the very same options.
    #[inline]
    pub fn without_pairs(&mut self, region: Region) -> Region {
        let is_pair = |sketch: &Self, boundary: Boundary| {
            boundary.len == 2 && sketch.corners(boundary).iter().all(|corner| corner.id == TWO)
        };
        if !self.boundaries(region).iter().any(|&boundary| is_pair(self, boundary)) {
            return region;
        }
        let start = self.begin_region();
        for at in region.range() {
            let mut boundary = self.boundaries[at];
            if is_pair(self, boundary) {
                self.draft.push(ONE);
                boundary = self.finish_boundary();
            }
            self.push_boundary(boundary);
        }
        self.finish_region(start, region.spots)
    }

    /// Drops the regions in which no move can be made. A letter that loses a corner so becomes a `2`.
    pub fn drop_dead_regions(&mut self, regions: &mut Vec<Region>) {
        while let Some(at) = regions.iter().position(|region| !region.is_alive()) {
            let dead = regions.swap_remove(at);
            let Some(&boundary) = self.boundaries(dead).first() else { continue };
            let Corner { id, kind: Kind::Link, .. } = self.corners(boundary)[0] else { continue };
            let orphan = [id ^ 1; 2];
            let home =
                regions.iter_mut().find(|region| self.boundaries(**region).iter().any(|&b| self.holds(b, orphan)));
            if let Some(home) = home.filter(|home| home.is_alive()) {
                *home = self.replace(*home, orphan, Some(TWO));
            }
        }
    }
}
