//! Makes the options of a land.
//!
//! A move puts a new vertex on its line. Only the regions that it touches are built again.

use std::ops::ControlFlow::{self, Continue};

use sprague_core::Nimber;

use crate::canonical::Packer;
use crate::equivalence::{self, Keep};
use crate::history::History;
use crate::land::Land;
use crate::listing::{End, Groups, Line, Share};
use crate::sketch::{Boundary, ById, Checkpoint, Id, Kind, NO_ID, ONE, Region, Sketch};
use crate::symmetry::Layout;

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
    groups: Groups,
    lines: Vec<Line>,
    history: History,
    /// The sketch of the land alone.
    bare: Checkpoint,
    drawn: Option<Drawn>,
    /// The regions that the line drawn is not in, without the letters that it kills.
    others: Vec<Region>,
    option: Vec<Region>,
    keep: Keep,
}

/// The line that is in the sketch, which serves all its shares.
#[derive(Clone, Copy)]
struct Drawn {
    line: Line,
    /// The boundaries that it makes. A merge makes only the first.
    sides: [Boundary; 2],
    checkpoint: Checkpoint,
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
        self.open(land, keep);
        let layout = Layout { sketch: &self.sketch, regions: &self.regions, homes: &self.homes };
        if keep == Keep::Nimber && self.history.rank(layout, &self.groups, &self.lines) {
            while let Some((at, share)) = self.history.next() {
                if self.offer(self.lines[at], share, visit).is_break() {
                    self.history.reward();
                    return ControlFlow::Break(());
                }
            }
            return Continue(());
        }
        for at in 0..self.lines.len() {
            let line = self.lines[at];
            self.groups.shares(self.layout(), line).try_for_each(|share| self.offer(line, share, visit))?;
        }
        Continue(())
    }

    fn layout(&self) -> Layout<'_> {
        Layout { sketch: &self.sketch, regions: &self.regions, homes: &self.homes }
    }

    /// Unpacks a land and lists its lines.
    fn open(&mut self, land: &Land, keep: Keep) {
        self.fresh = self.sketch.unpack(land, &mut self.regions);
        (self.keep, self.bare, self.drawn) = (keep, self.sketch.checkpoint(), None);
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
        let layout = Layout { sketch: &self.sketch, regions: &self.regions, homes: &self.homes };
        self.groups.find(layout);
        self.lines.clear();
        self.groups.lines(layout, |line| self.lines.push(line));
    }

    fn offer(&mut self, line: Line, share: Share, visit: &mut impl Visit) -> ControlFlow<()> {
        let Drawn { sides, checkpoint, .. } =
            self.drawn.filter(|drawn| drawn.line == line).unwrap_or_else(|| self.draw(line));
        self.sketch.rewind(checkpoint);
        self.option.clear();
        let spots = self.layout().spots_left(line);
        if line.splits {
            self.add_side(line, sides[0], share, true, share.spots);
            self.add_side(line, sides[1], share, false, spots - share.spots);
        } else {
            self.add_merged(line, sides[0], spots);
        }
        self.option.extend(&self.others);
        self.sketch.drop_dead_regions(&mut self.option);
        let is_odd = equivalence::simplify(&mut self.sketch, &mut self.option, self.keep);
        visit(self.packer.pack_with_heap(&self.sketch, &self.option, is_odd))
    }

    fn draw(&mut self, line: Line) -> Drawn {
        self.sketch.rewind(self.bare);
        let dead = self.kill(line);
        let sides = if line.splits {
            [0, 1].map(|side| {
                self.trace_side(line, side, dead);
                self.sketch.draft.push(self.fresh + side);
                self.sketch.finish_boundary()
            })
        } else {
            [self.merge(line, dead), Boundary::default()]
        };
        *self.drawn.insert(Drawn { line, sides, checkpoint: self.sketch.checkpoint() })
    }

    /// The line is walked out and back, so the new vertex has two corners on the merged boundary.
    fn merge(&mut self, line: Line, dead: [Id; 2]) -> Boundary {
        for (side, end) in line.ends.into_iter().enumerate() {
            match end {
                End::Spot => self.sketch.draft.push(ONE),
                End::Corner(at, place) => {
                    let survivor = self.survivor(line, side);
                    self.sketch.draft.extend(survivor);
                    self.trace_around(self.layout().boundary(line.region, at), place, place, dead);
                    self.sketch.draft.extend(survivor.map(|id| id ^ 1));
                }
            }
            self.sketch.draft.push(self.fresh + side as Id);
        }
        self.sketch.finish_boundary()
    }

    /// Drafts the old part of one side of a split: from one end of the line along the boundary to the other.
    fn trace_side(&mut self, line: Line, side: Id, dead: [Id; 2]) {
        let [End::Corner(at, from), End::Corner(_, to)] = line.ends else {
            return self.sketch.draft.push(self.fresh + 2 + side);
        };
        let boundary = self.layout().boundary(line.region, at);
        if from == to {
            // A loop uses up the vertex, and leaves the rest of the boundary on one side.
            if side == 1 {
                self.trace_around(boundary, from, from, dead);
            }
            return;
        }
        let survivors = [self.survivor(line, 0), self.survivor(line, 1)];
        if side == 0 {
            self.sketch.draft.extend(survivors[0]);
            self.sketch.trace(boundary, usize::from(from) + 1..to.into(), dead);
            self.sketch.draft.extend(survivors[1]);
        } else {
            self.sketch.draft.extend(survivors[1].map(|id| id ^ 1));
            self.trace_around(boundary, to, from, dead);
            self.sketch.draft.extend(survivors[0].map(|id| id ^ 1));
        }
    }

    /// Drafts the corners after `after`, past the boundary's end, and up to `before`.
    fn trace_around(&mut self, boundary: Boundary, after: u16, before: u16, dead: [Id; 2]) {
        self.sketch.trace(boundary, usize::from(after) + 1..boundary.len.into(), dead);
        self.sketch.trace(boundary, 0..before.into(), dead);
    }

    fn add_merged(&mut self, line: Line, merged: Boundary, spots: u8) {
        let start = self.sketch.begin_region();
        self.sketch.push_boundary(merged);
        for at in 0..self.regions[usize::from(line.region)].range().len() as u16 {
            if !line.ends.iter().any(|end| matches!(*end, End::Corner(on, _) if on == at)) {
                self.sketch.push_boundary(self.layout().boundary(line.region, at));
            }
        }
        self.option.push(self.sketch.finish_region(start, spots));
    }

    fn add_side(&mut self, line: Line, side: Boundary, mut share: Share, is_first: bool, spots: u8) {
        let (start, region) = (self.sketch.begin_region(), self.regions[usize::from(line.region)]);
        self.sketch.push_boundary(side);
        for group in self.groups.of(line.region) {
            let all = group.uncut(line);
            let middle = all.start + share.take(all.len());
            for at in if is_first { all.start..middle } else { middle..all.end } {
                self.sketch.push_boundary(self.sketch.boundaries(region)[at]);
            }
        }
        self.option.push(self.sketch.finish_region(start, spots));
    }

    /// The letter that the vertex at one end becomes, if it has a life left after the move.
    fn survivor(&self, line: Line, side: usize) -> Option<Id> {
        (self.layout().corner(line, side)?.id == ONE).then_some(self.fresh + 2 + 2 * side as Id)
    }

    /// Fills `others` for a line, and returns the letters that it uses up.
    fn kill(&mut self, line: Line) -> [Id; 2] {
        let dead = [0, 1].map(|side| {
            let letter =
                self.layout().corner(line, side).filter(|corner| matches!(corner.kind, Kind::Inner | Kind::Link));
            letter.map_or(NO_ID, |corner| corner.id)
        });
        let partners = dead.map(|id| id ^ 1);
        let homes = dead.map(|id| if id == NO_ID { line.region } else { self.homes[id ^ 1] });
        self.others.clear();
        for (at, &region) in (0..).zip(&self.regions).filter(|&(at, _)| at != line.region) {
            self.others.push(if homes.contains(&at) { self.sketch.replace(region, partners, None) } else { region });
        }
        dead
    }
}
