//! Makes the options of a land.
//!
//! # The contract
//!
//! [`MoveGenerator::options`] calls a visitor with each option, until the visitor breaks.
//!
//! - An option is a slice of lands, each reduced and in canonical form. It is empty if the move leaves no other. The
//!   slice is overwritten by the next option, so the visitor clones what it keeps.
//! - Every option is visited at least once. Moves that a plain symmetry makes equal are made once, but two other moves
//!   may lead to the same option.
//! - Options are made one at a time, so a visitor that breaks early does not pay for the rest.
//! - The order depends on the land alone.
//! - Once the buffers of the generator have grown, it allocates nothing.
//!
//! ```
//! use std::collections::BTreeSet;
//! use std::ops::ControlFlow;
//!
//! use sprague_core::Game;
//! use sprague_sprouts::{Position, Scratch, Sprouts};
//!
//! let start = Position::start(2);
//! let mut options = BTreeSet::new();
//! let flow = Sprouts.options(&start.lands()[0], &mut Scratch::default(), |lands| {
//!     options.insert(Position::from_iter(lands.to_vec()));
//!     ControlFlow::Continue(())
//! });
//! assert!(flow.is_continue());
//! // The first player joins the two spots, or draws a loop on one.
//! assert_eq!(options, BTreeSet::from(["1a1a".parse()?, "0.AB|AB".parse()?]));
//! # Ok::<(), sprague_core::ParseError>(())
//! ```
//!
//! # The steps
//!
//! The land is unpacked, and its lines are listed (`listing`, `symmetry`). A move puts a new vertex on its line, and only
//! the regions that it touches are built again. Then dead regions are dropped, and the rest is simplified and packed.

mod line;
mod listing;
mod lone_region;
mod symmetry;
mod view;

use std::ops::ControlFlow;

use sprague_core::Nimber;

use self::line::{End, LandLine, Share};
use self::listing::Groups;
pub(crate) use self::lone_region::{LoneMove, MoveFacts, SideFacts};
use self::view::LandView;
use crate::equivalence::marker::PartPacker;
use crate::equivalence::{Keep, Simplifier};
use crate::land::Land;
use crate::land::canonical::Packer;
use crate::land::corner::{CornerId, CornerKind, CornerMap, MAX_NEW_LETTERS, NO_CORNER, ONE, partner};
use crate::land::unpacked::{Boundary, Checkpoint, Region, UnpackedLand};

/// Is called with the lands of each option, and breaks if it needs no more.
pub(crate) trait OptionVisitor: FnMut(&[Land]) -> ControlFlow<()> {}
impl<F: FnMut(&[Land]) -> ControlFlow<()>> OptionVisitor for F {}

/// Makes the options of one land after another, in buffers that it keeps.
#[derive(Default)]
pub(crate) struct MoveGenerator {
    unpacked: UnpackedLand,
    packer: Packer,
    /// The regions of the land.
    regions: Vec<Region>,
    /// The index in `regions` of each corner of a letter.
    homes: CornerMap<u16>,
    /// The letter of the new vertex. The land does not use it, nor the next two, which are for the line's ends.
    new_letter: CornerId,
    groups: Groups,
    lines: Vec<LandLine>,
    /// The pools with the land alone in them.
    before_line: Checkpoint,
    drawn: Option<DrawnLine>,
    /// The regions that the drawn line is not in, without the letters that it uses up.
    other_regions: Vec<Region>,
    /// The regions of the option being made.
    option: Vec<Region>,
    simplifier: Simplifier,
}

/// The line whose boundaries are in the pools. It is drawn once for all its shares.
#[derive(Clone, Copy)]
struct DrawnLine {
    line: LandLine,
    /// The boundaries that it makes. A merge makes only the first.
    sides: [Boundary; 2],
    /// The pools with the land and this line in them.
    checkpoint: Checkpoint,
}

/// One of the two regions that a split makes.
#[derive(Clone, Copy, PartialEq)]
enum SplitSide {
    /// It has the corners between the line's first end and its second, and what the [`Share`] counts.
    First = 0,
    /// It has all that the first side does not.
    Second = 1,
}

impl MoveGenerator {
    /// The lands that a land becomes when it is simplified as far as `keep` allows, and the heap to go beside them.
    pub fn simplify(&mut self, land: &Land, keep: Keep<'_>) -> (&[Land], Nimber) {
        let next_letter = self.unpacked.unpack(land, &mut self.regions);
        let heap = self.simplifier.simplify(&mut self.unpacked, &mut self.regions, keep, next_letter);
        (self.packer.pack(&self.unpacked, &self.regions), heap)
    }

    /// Unpacks a land, and lends its pools, its regions and a packer for its parts.
    pub fn unpack(&mut self, land: &Land) -> (&mut UnpackedLand, &[Region], &mut PartPacker) {
        self.unpacked.unpack(land, &mut self.regions);
        (&mut self.unpacked, &self.regions, &mut self.simplifier.packer)
    }

    /// The lands that are left when `change` has taken something from a land. They keep their game tree.
    pub fn edit(&mut self, land: &Land, change: impl FnOnce(&mut UnpackedLand, &mut Vec<Region>)) -> &[Land] {
        let next_letter = self.unpacked.unpack(land, &mut self.regions);
        change(&mut self.unpacked, &mut self.regions);
        self.unpacked.drop_dead_regions(&mut self.regions);
        self.simplifier.simplify(&mut self.unpacked, &mut self.regions, Keep::Tree, next_letter);
        self.packer.pack(&self.unpacked, &self.regions)
    }

    /// Calls `visit` with each option of a land, and breaks as soon as `visit` does.
    ///
    /// Only what a move touches is simplified, so the land should already be as simple as `keep` allows.
    pub fn options(&mut self, land: &Land, keep: Keep<'_>, visit: &mut impl OptionVisitor) -> ControlFlow<()> {
        self.load(land);
        self.visit_in_order(keep, visit)
    }

    /// Calls `visit` with the options that come from moves in some of a land's regions.
    pub fn options_in(
        &mut self,
        land: &Land,
        keep: Keep<'_>,
        is_played: impl Fn(&Region) -> bool,
        visit: &mut impl OptionVisitor,
    ) -> ControlFlow<()> {
        self.load(land);
        self.lines.retain(|line| is_played(&self.regions[usize::from(line.region)]));
        self.visit_in_order(keep, visit)
    }

    fn visit_in_order(&mut self, keep: Keep<'_>, visit: &mut impl OptionVisitor) -> ControlFlow<()> {
        for line_index in 0..self.lines.len() {
            let line = self.lines[line_index];
            let counts = self.groups.count_shares(self.view(), line);
            for boundaries in 0..counts.boundary_ways {
                for spots in 0..=counts.max_spots {
                    self.make_option(line, Share { spots, boundaries }, keep, visit)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn view(&self) -> LandView<'_> {
        LandView { unpacked: &self.unpacked, regions: &self.regions, homes: &self.homes, link_classes: None }
    }

    /// Unpacks a land and lists its lines.
    fn load(&mut self, land: &Land) {
        self.new_letter = self.unpacked.unpack(land, &mut self.regions);
        self.before_line = self.unpacked.checkpoint();
        self.drawn = None;
        for region in &mut self.regions {
            region.is_simplified = true;
        }
        // A search stops at the first option that it knows to be lost, and this order gets there soonest.
        self.regions.sort_by_key(|region| region.lives);
        for (index, &region) in self.regions.iter().enumerate() {
            for &boundary in self.unpacked.boundaries(region) {
                for corner in self.unpacked.corners(boundary) {
                    self.homes[corner.id] = index as u16;
                }
            }
        }
        let view =
            LandView { unpacked: &self.unpacked, regions: &self.regions, homes: &self.homes, link_classes: None };
        self.groups.rebuild(view);
        self.lines.clear();
        self.groups.list_lines(view, |line| self.lines.push(line));
    }

    /// Makes one move, and calls `visit` with the lands that it leaves.
    fn make_option(
        &mut self,
        line: LandLine,
        share: Share,
        keep: Keep<'_>,
        visit: &mut impl OptionVisitor,
    ) -> ControlFlow<()> {
        let drawn = match self.drawn {
            Some(drawn) if drawn.line == line => drawn,
            _ => self.draw(line),
        };
        self.unpacked.rewind(drawn.checkpoint);
        self.option.clear();
        let spots = self.view().spots_left(line);
        if line.splits {
            self.add_split_region(line, SplitSide::First, drawn.sides[0], share, share.spots);
            self.add_split_region(line, SplitSide::Second, drawn.sides[1], share, spots - share.spots);
        } else {
            self.add_merged_region(line, drawn.sides[0], spots);
        }
        self.option.extend(&self.other_regions);
        self.unpacked.drop_dead_regions(&mut self.option);
        let next_letter = self.new_letter + 2 * MAX_NEW_LETTERS as CornerId;
        let heap = self.simplifier.simplify(&mut self.unpacked, &mut self.option, keep, next_letter);
        visit(self.packer.pack_with_heap(&self.unpacked, &self.option, heap))
    }

    /// Builds what all shares of a line have in common: its new boundaries, and the regions that it is not in.
    fn draw(&mut self, line: LandLine) -> DrawnLine {
        self.unpacked.rewind(self.before_line);
        let dead = [self.letter_used_up(line, 0), self.letter_used_up(line, 1)];
        self.rebuild_other_regions(line, dead);
        let sides = if line.splits {
            [SplitSide::First, SplitSide::Second].map(|side| {
                self.draft_split_side(line, side, dead);
                self.unpacked.draft.push(self.new_letter + side as CornerId);
                self.unpacked.finish_boundary()
            })
        } else {
            [self.merged_boundary(line, dead), Boundary::default()]
        };
        let drawn = DrawnLine { line, sides, checkpoint: self.unpacked.checkpoint() };
        self.drawn = Some(drawn);
        drawn
    }

    /// The corner at end 0 or 1 of a line if it is a letter, whose last life the line takes. Else [`NO_CORNER`].
    #[inline]
    fn letter_used_up(&self, line: LandLine, end: usize) -> CornerId {
        match self.view().corner(line, end) {
            Some(corner) if matches!(corner.kind, CornerKind::Inner | CornerKind::Link) => corner.id,
            _ => NO_CORNER,
        }
    }

    /// The first corner of the letter that is set aside for the vertex at end 0 or 1 of the line.
    #[inline]
    fn end_letter(&self, end: usize) -> CornerId {
        self.new_letter + 2 + 2 * end as CornerId
    }

    /// The letter that the corner at end 0 or 1 of a line becomes, if its vertex has a life left after the move.
    fn surviving_letter(&self, line: LandLine, end: usize) -> Option<CornerId> {
        let corner = self.view().corner(line, end)?;
        if corner.id == ONE { Some(self.end_letter(end)) } else { None }
    }

    /// Fills `other_regions` for a line that uses up the `dead` letters.
    fn rebuild_other_regions(&mut self, line: LandLine, dead: [CornerId; 2]) {
        let partners = dead.map(partner);
        let partner_homes = dead.map(|id| if id == NO_CORNER { line.region } else { self.homes[partner(id)] });
        self.other_regions.clear();
        for (index, &region) in (0..).zip(&self.regions) {
            if index == line.region {
                continue;
            }
            let loses_corner = partner_homes.contains(&index);
            let region = if loses_corner { self.unpacked.replace_corners(region, partners, None) } else { region };
            self.other_regions.push(region);
        }
    }

    /// The boundary that a merge makes. The line is walked out and back, so the new vertex has two corners on it.
    fn merged_boundary(&mut self, line: LandLine, dead: [CornerId; 2]) -> Boundary {
        for (index, end) in line.ends.into_iter().enumerate() {
            match end {
                End::Spot => self.unpacked.draft.push(ONE),
                End::Corner { boundary, place } => {
                    let survivor = self.surviving_letter(line, index);
                    self.draft_survivor(survivor);
                    self.draft_around(self.view().boundary(line.region, boundary), place, place, dead);
                    self.draft_survivor(survivor.map(partner));
                }
            }
            self.unpacked.draft.push(self.new_letter + index as CornerId);
        }
        self.unpacked.finish_boundary()
    }

    /// Drafts the old part of one side of a split: from one end of the line along the boundary to the other.
    fn draft_split_side(&mut self, line: LandLine, side: SplitSide, dead: [CornerId; 2]) {
        let [End::Corner { boundary, place: from }, End::Corner { place: to, .. }] = line.ends else {
            // A loop on an isolated spot leaves it one life, and a corner on each side.
            self.unpacked.draft.push(self.end_letter(0) + side as CornerId);
            return;
        };
        let boundary = self.view().boundary(line.region, boundary);
        if from == to {
            // A loop uses up the vertex, and leaves the rest of the boundary on one side.
            if side == SplitSide::Second {
                self.draft_around(boundary, from, from, dead);
            }
            return;
        }
        let from_survivor = self.surviving_letter(line, 0);
        let to_survivor = self.surviving_letter(line, 1);
        match side {
            SplitSide::First => {
                self.draft_survivor(from_survivor);
                self.unpacked.draft_corners(boundary, usize::from(from) + 1..usize::from(to), dead);
                self.draft_survivor(to_survivor);
            }
            SplitSide::Second => {
                self.draft_survivor(to_survivor.map(partner));
                self.draft_around(boundary, to, from, dead);
                self.draft_survivor(from_survivor.map(partner));
            }
        }
    }

    /// Drafts a corner of the vertex at an end of the line, if that vertex is still alive.
    #[inline]
    fn draft_survivor(&mut self, survivor: Option<CornerId>) {
        if let Some(id) = survivor {
            self.unpacked.draft.push(id);
        }
    }

    /// Drafts the corners that follow the place `after`, past the boundary's end, and up to the place `before`.
    fn draft_around(&mut self, boundary: Boundary, after: u16, before: u16, dead: [CornerId; 2]) {
        self.unpacked.draft_corners(boundary, usize::from(after) + 1..usize::from(boundary.len), dead);
        self.unpacked.draft_corners(boundary, 0..usize::from(before), dead);
    }

    /// Adds to the option the region of a merge: the merged boundary, and those that the line does not touch.
    fn add_merged_region(&mut self, line: LandLine, merged: Boundary, spots: u8) {
        let start = self.unpacked.begin_region();
        self.unpacked.push_boundary(merged);
        for index in 0..self.regions[usize::from(line.region)].boundary_count {
            if !line.ends[0].is_on(index) && !line.ends[1].is_on(index) {
                self.unpacked.push_boundary(self.view().boundary(line.region, index));
            }
        }
        self.option.push(self.unpacked.finish_region(start, spots));
    }

    /// Adds to the option one region of a split: its new boundary, and its share of those that stay whole.
    fn add_split_region(&mut self, line: LandLine, side: SplitSide, boundary: Boundary, mut share: Share, spots: u8) {
        let start = self.unpacked.begin_region();
        let region = self.regions[usize::from(line.region)];
        self.unpacked.push_boundary(boundary);
        for group in self.groups.of(line.region) {
            let uncut = group.uncut(line);
            let middle = uncut.start + share.take_count(uncut.len());
            let on_this_side = match side {
                SplitSide::First => uncut.start..middle,
                SplitSide::Second => middle..uncut.end,
            };
            for index in on_this_side {
                self.unpacked.push_boundary(self.unpacked.boundaries(region)[index]);
            }
        }
        self.option.push(self.unpacked.finish_region(start, spots));
    }
}
