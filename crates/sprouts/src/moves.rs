//! Makes every move of a land.
//!
//! A move joins two corners of a region and puts a new vertex on the line. Between two boundaries it merges them;
//! within one it splits the region, and each other boundary may go to either side. Moves that a plain symmetry
//! makes equal to an earlier one are skipped.

use std::ops::ControlFlow::{self, Continue};

use sprague_core::Nimber;

use crate::canonical::Packer;
use crate::equivalence::{self, Keep};
use crate::land::Land;
use crate::sketch::{Boundary, ById, Id, Kind, NO_ID, ONE, Region, Sketch};
use crate::symmetry::{Layout, wrap};

/// A run of interchangeable boundaries of the region in play.
#[derive(Clone, Copy)]
struct Group {
    /// The first of them. They have no links, but their inner letters differ.
    first: usize,
    count: usize,
    len: usize,
    /// Corners this far apart are interchangeable.
    period: usize,
    /// If the region is its own mirror image, a place and its image add up to this.
    axis: usize,
    /// How many of them the split being made puts on its first side.
    on_first_side: usize,
}

/// One end of a move.
#[derive(Clone, Copy)]
enum End {
    /// An isolated spot.
    Spot,
    /// A place on the boundary with this index in the region in play.
    Corner(usize, usize),
}

#[derive(Default)]
pub(crate) struct Mover {
    sketch: Sketch,
    packer: Packer,
    /// The regions of the land.
    regions: Vec<Region>,
    /// The index in `regions` of each corner of a letter.
    homes: ById<u16>,
    /// The first of three letters that the land does not use: the new vertex, then one for each end.
    fresh: Id,
    /// The index of the region in play.
    current: usize,
    boundaries: Vec<Boundary>,
    groups: Vec<Group>,
    is_mirrored: bool,
    /// The regions not in play, without the letters that the move kills.
    others: Vec<Region>,
    option: Vec<Region>,
    keep: Keep,
}

pub(crate) trait Visit: FnMut(&[Land]) -> ControlFlow<()> {}
impl<F: FnMut(&[Land]) -> ControlFlow<()>> Visit for F {}

impl Mover {
    pub fn simplify(&mut self, land: &Land, keep: Keep) -> (Land, Nimber) {
        self.sketch.unpack(land, &mut self.regions);
        let is_odd = equivalence::simplify(&mut self.sketch, &mut self.regions, keep);
        (self.packer.pack(&self.sketch, &self.regions)[0].clone(), is_odd.into())
    }

    /// The land must be simplified already, as far as its options are to be.
    pub fn options(&mut self, land: &Land, keep: Keep, visit: &mut impl Visit) -> ControlFlow<()> {
        self.keep = keep;
        self.fresh = self.sketch.unpack(land, &mut self.regions);
        self.regions.iter_mut().for_each(|region| region.is_simple = true);
        // A search stops at the first option that it knows to be lost, and this order gets there soonest.
        self.regions.sort_by_key(|region| region.lives);
        for (at, &region) in self.regions.iter().enumerate() {
            for &boundary in self.sketch.boundaries(region) {
                for corner in self.sketch.corners(boundary) {
                    self.homes[corner.id] = at as u16;
                }
            }
        }
        for at in 0..self.regions.len() {
            self.enter_region(at);
            self.merges(visit)?;
            self.splits(visit)?;
        }
        Continue(())
    }

    fn enter_region(&mut self, at: usize) {
        self.current = at;
        self.boundaries.clear();
        self.boundaries.extend(self.sketch.boundaries(self.regions[at]));
        self.groups.clear();
        let layout = Layout { sketch: &self.sketch, regions: &self.regions, homes: &self.homes };
        self.is_mirrored = true;
        for (first, &boundary) in self.boundaries.iter().enumerate() {
            match self.groups.last_mut() {
                Some(group) if layout.are_twins(self.boundaries[first - 1], boundary) => group.count += 1,
                _ => {
                    let axis = self.is_mirrored.then(|| layout.axis(boundary)).flatten();
                    self.is_mirrored = axis.is_some();
                    let (len, period, axis) = (boundary.len.into(), layout.period(boundary), axis.unwrap_or(0));
                    self.groups.push(Group { first, count: 1, len, period, axis, on_first_side: 0 });
                }
            }
        }
    }

    /// The least place that is interchangeable with the mirror image of this one, or the place itself if the region is
    /// not its own mirror image.
    fn mirror(&self, group: Group, place: usize) -> usize {
        if self.is_mirrored { (group.axis + group.len - place) % group.period } else { place }
    }

    /// Whether no turn or reflection makes a line within a boundary one that starts sooner, or as soon and is shorter.
    fn comes_first(&self, group: Group, from: usize, to: usize) -> bool {
        let (ahead, back) = (to - from, wrap(group.len + from - to, group.len));
        let is_before = |place: usize, steps: usize| (from, ahead) <= (place, steps);
        is_before(to % group.period, back)
            && (!self.is_mirrored
                || is_before(self.mirror(group, to), ahead) && is_before(self.mirror(group, from), back))
    }

    fn spots(&self) -> u8 {
        self.regions[self.current].spots
    }

    fn merges(&mut self, visit: &mut impl Visit) -> ControlFlow<()> {
        if self.spots() >= 2 {
            self.merge(End::Spot, End::Spot, visit)?;
        }
        for at in 0..self.groups.len() {
            let group = self.groups[at];
            for place in 0..group.period {
                let (from, image) = (End::Corner(group.first, place), self.mirror(group, place));
                if self.spots() >= 1 && place <= image {
                    self.merge(from, End::Spot, visit)?;
                }
                for to in place..if group.count >= 2 { group.period } else { 0 } {
                    let other = self.mirror(group, to);
                    if (place, to) <= (image.min(other), image.max(other)) {
                        self.merge(from, End::Corner(group.first + 1, to), visit)?;
                    }
                }
                for later in at + 1..self.groups.len() {
                    let later = self.groups[later];
                    for to in 0..later.period {
                        if (place, to) <= (image, self.mirror(later, to)) {
                            self.merge(from, End::Corner(later.first, to), visit)?;
                        }
                    }
                }
            }
        }
        Continue(())
    }

    /// The line is walked out and back, so the new vertex has two corners on the merged boundary.
    fn merge(&mut self, from: End, to: End, visit: &mut impl Visit) -> ControlFlow<()> {
        let checkpoint = self.sketch.checkpoint();
        let dead = self.kill(from, to);
        let mut spots = self.spots();
        let mut merged = [usize::MAX; 2];
        for (side, end) in [from, to].into_iter().enumerate() {
            match end {
                End::Spot => {
                    spots -= 1;
                    self.sketch.draft.push(ONE);
                }
                End::Corner(at, place) => {
                    merged[side] = at;
                    let survivor = self.survivor(end, side);
                    self.sketch.draft.extend(survivor);
                    self.trace_around(self.boundaries[at], place, place, dead);
                    self.sketch.draft.extend(survivor.map(|id| id ^ 1));
                }
            }
            self.sketch.draft.push(self.fresh + side as Id);
        }
        let boundary = self.sketch.finish_boundary();
        let start = self.sketch.begin_region();
        self.sketch.push_boundary(boundary);
        for (at, &boundary) in self.boundaries.iter().enumerate() {
            if !merged.contains(&at) {
                self.sketch.push_boundary(boundary);
            }
        }
        let region = self.sketch.finish_region(start, spots);
        let flow = self.offer(&[region], visit);
        self.sketch.rewind(checkpoint);
        flow
    }

    fn splits(&mut self, visit: &mut impl Visit) -> ControlFlow<()> {
        if self.spots() >= 1 {
            self.split(End::Spot, End::Spot, visit)?;
        }
        for at in 0..self.groups.len() {
            let group @ Group { first, period, .. } = self.groups[at];
            let boundary = self.boundaries[first];
            for from in 0..period {
                for to in from..boundary.len.into() {
                    let corners = self.sketch.corners(boundary);
                    let legal =
                        if from == to { corners[from].id == ONE } else { corners[from].id != corners[to].id ^ 1 };
                    if legal && self.comes_first(group, from, to) {
                        self.split(End::Corner(first, from), End::Corner(first, to), visit)?;
                    }
                }
            }
        }
        Continue(())
    }

    fn split(&mut self, from: End, to: End, visit: &mut impl Visit) -> ControlFlow<()> {
        let checkpoint = self.sketch.checkpoint();
        let dead = self.kill(from, to);
        let sides = [0, 1].map(|side| {
            self.trace_side(from, to, side, dead);
            self.sketch.draft.push(self.fresh + side);
            self.sketch.finish_boundary()
        });
        let flow = match from {
            End::Spot => self.share_out(sides, usize::MAX, self.spots() - 1, visit),
            End::Corner(at, _) => self.share_out(sides, at, self.spots(), visit),
        };
        self.sketch.rewind(checkpoint);
        flow
    }

    /// Drafts the old part of one side of a split: from one end of the line along the boundary to the other.
    fn trace_side(&mut self, from: End, to: End, side: Id, dead: [Id; 2]) {
        let (End::Corner(at, from_place), End::Corner(_, to_place)) = (from, to) else {
            return self.sketch.draft.push(self.fresh + 2 + side);
        };
        let boundary = self.boundaries[at];
        if from_place == to_place {
            // A loop uses up the vertex, and leaves the rest of the boundary on one side.
            if side == 1 {
                self.trace_around(boundary, from_place, from_place, dead);
            }
            return;
        }
        let survivors = [self.survivor(from, 0), self.survivor(to, 1)];
        if side == 0 {
            self.sketch.draft.extend(survivors[0]);
            self.sketch.trace(boundary, from_place + 1..to_place, dead);
            self.sketch.draft.extend(survivors[1]);
        } else {
            self.sketch.draft.extend(survivors[1].map(|id| id ^ 1));
            self.trace_around(boundary, to_place, from_place, dead);
            self.sketch.draft.extend(survivors[0].map(|id| id ^ 1));
        }
    }

    /// Drafts the corners after `after`, past the boundary's end, and up to `before`.
    fn trace_around(&mut self, boundary: Boundary, after: usize, before: usize, dead: [Id; 2]) {
        self.sketch.trace(boundary, after + 1..boundary.len.into(), dead);
        self.sketch.trace(boundary, 0..before, dead);
    }

    /// Offers every way to share the spots and the boundaries, all but `cut`, between the two sides of a split.
    fn share_out(&mut self, sides: [Boundary; 2], cut: usize, spots: u8, visit: &mut impl Visit) -> ControlFlow<()> {
        let checkpoint = self.sketch.checkpoint();
        let most_on_first = if self.are_alike(sides) { spots / 2 } else { spots };
        self.groups.iter_mut().for_each(|group| group.on_first_side = 0);
        loop {
            for on_first in 0..=most_on_first {
                let first = self.side_region(sides[0], true, cut, on_first);
                let second = self.side_region(sides[1], false, cut, spots - on_first);
                self.offer(&[first, second], visit)?;
                self.sketch.rewind(checkpoint);
            }
            if !self.next_share(cut) {
                return Continue(());
            }
        }
    }

    /// Counts through the shares like an odometer. False once all have been made.
    fn next_share(&mut self, cut: usize) -> bool {
        for group in &mut self.groups {
            if group.on_first_side < group.count - usize::from(group.first == cut) {
                group.on_first_side += 1;
                return true;
            }
            group.on_first_side = 0;
        }
        false
    }

    fn side_region(&mut self, side: Boundary, is_first: bool, cut: usize, spots: u8) -> Region {
        let start = self.sketch.begin_region();
        self.sketch.push_boundary(side);
        for group in &self.groups {
            let members = &self.boundaries[group.first + usize::from(group.first == cut)..group.first + group.count];
            let (first, second) = members.split_at(group.on_first_side);
            for &boundary in if is_first { first } else { second } {
                self.sketch.push_boundary(boundary);
            }
        }
        self.sketch.finish_region(start, spots)
    }

    /// The letter that the vertex at this end becomes, if it has a life left after the move.
    fn survivor(&self, end: End, side: usize) -> Option<Id> {
        let End::Corner(at, place) = end else { return None };
        (self.sketch.corners(self.boundaries[at])[place].id == ONE).then_some(self.fresh + 2 + 2 * side as Id)
    }

    /// Fills `others` for a move between two ends, and returns the letters that it uses up.
    fn kill(&mut self, from: End, to: End) -> [Id; 2] {
        let dead = [from, to].map(|end| {
            let End::Corner(at, place) = end else { return NO_ID };
            let corner = self.sketch.corners(self.boundaries[at])[place];
            if matches!(corner.kind, Kind::Inner | Kind::Link) { corner.id } else { NO_ID }
        });
        let partners = dead.map(|id| id ^ 1);
        let homes = dead.map(|id| if id == NO_ID { self.current } else { self.homes[id ^ 1].into() });
        self.others.clear();
        for (at, &region) in self.regions.iter().enumerate() {
            if at != self.current {
                self.others.push(if homes.contains(&at) {
                    self.sketch.replace(region, partners, None)
                } else {
                    region
                });
            }
        }
        dead
    }

    fn offer(&mut self, made: &[Region], visit: &mut impl Visit) -> ControlFlow<()> {
        self.option.clear();
        self.option.extend(made);
        self.option.extend(&self.others);
        self.sketch.drop_dead_regions(&mut self.option);
        let is_odd = equivalence::simplify(&mut self.sketch, &mut self.option, self.keep);
        visit(self.packer.pack_with_heap(&self.sketch, &self.option, is_odd))
    }

    /// Whether the sides of a split can be swapped: both hold the same new letters, too few to have a direction.
    fn are_alike(&self, sides: [Boundary; 2]) -> bool {
        let is_plain = |side: Boundary| side.len <= 2 && self.sketch.corners(side).iter().all(|c| c.id >= self.fresh);
        is_plain(sides[0]) && is_plain(sides[1])
    }
}
