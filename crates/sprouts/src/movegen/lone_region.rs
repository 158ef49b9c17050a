//! The moves of one region whose links lead nowhere, from which `skeletons` fills its tables.

use crate::land::corner::{CornerId, LandCorner};
use crate::land::unpacked::{Checkpoint, Region, UnpackedLand};
use crate::movegen::MoveGenerator;
use crate::movegen::line::{End, LandLine, Share};
use crate::movegen::listing::Groups;
use crate::movegen::view::LandView;

/// A move in a region of up to 16 boundaries, except for how it shares out the spots.
#[derive(Clone, Copy)]
pub(crate) struct LoneMove {
    line: LandLine,
    /// One bit for the index of each boundary that a split leaves whole on its first side.
    first_side: u16,
}

/// What a move is like.
pub(crate) struct MoveFacts {
    /// The corner at each end, unless that is an isolated spot.
    pub ends: [Option<LandCorner>; 2],
    /// How many isolated spots it uses.
    pub spots_used: u8,
    /// The sides of a split.
    pub sides: Option<[SideFacts; 2]>,
    /// Whether the sides can be swapped, so that the first need get no more than half of the spots.
    pub has_like_sides: bool,
}

/// What one side of a split has.
#[derive(Clone, Copy, Default)]
pub(crate) struct SideFacts {
    /// The steps along the cut boundary.
    pub arc: u16,
    /// The lives of the boundaries that stay whole.
    pub lives: u16,
}

impl MoveGenerator {
    /// Starts afresh with the one region that `build` makes. No letter may have the id `next_letter`, or a higher one.
    pub fn load_lone(&mut self, build: impl FnOnce(&mut UnpackedLand) -> Region, next_letter: CornerId) {
        self.unpacked.rewind(Checkpoint::default());
        self.regions.clear();
        self.regions.push(build(&mut self.unpacked));
        self.new_letter = next_letter;
        self.before_line = self.unpacked.checkpoint();
    }

    /// Calls `visit` with the moves of the lone region. Returns false, and calls nothing, if they are too many.
    ///
    /// `link_classes` has a number for the id of each link. Those with the same one may trade places.
    pub fn list_lone_moves(
        &mut self,
        link_classes: &[u8],
        max_moves: usize,
        mut visit: impl FnMut(LoneMove, MoveFacts),
    ) -> bool {
        let Self { unpacked, regions, homes, groups, lines, .. } = self;
        let view = LandView { unpacked, regions, homes, link_classes: Some(link_classes) };
        groups.rebuild(view);
        lines.clear();
        groups.list_lines(view, |line| lines.push(line));
        let ways = |line: LandLine| groups.count_shares(view, line).boundary_ways;
        if lines.iter().copied().map(ways).sum::<u64>() > max_moves as u64 {
            return false;
        }
        for &line in lines.iter() {
            for boundaries in 0..ways(line) {
                let lone_move = LoneMove { line, first_side: first_side(groups, line, Share { spots: 0, boundaries }) };
                visit(lone_move, facts(view, lone_move));
            }
        }
        true
    }

    /// The one or two regions that a move makes of the lone one, with the pools that hold them. Each has a spot.
    pub fn play_lone_move(&mut self, LoneMove { line, first_side }: LoneMove) -> (&UnpackedLand, &[Region]) {
        let drawn = self.draw(line);
        self.option.clear();
        if !line.splits {
            self.add_merged_region(line, drawn.sides[0], 1);
            return (&self.unpacked, &self.option);
        }
        for (boundary, mask) in drawn.sides.into_iter().zip([first_side, !first_side]) {
            let start = self.unpacked.begin_region();
            self.unpacked.push_boundary(boundary);
            for index in 0..self.regions[0].boundary_count {
                if mask >> index & 1 == 1 && !line.cuts(index) {
                    self.unpacked.push_boundary(self.view().boundary(0, index));
                }
            }
            self.option.push(self.unpacked.finish_region(start, 1));
        }
        (&self.unpacked, &self.option)
    }
}

/// One bit for each boundary that a share puts on the first side of a line.
fn first_side(groups: &Groups, line: LandLine, mut share: Share) -> u16 {
    let mut mask = 0;
    for group in groups.of(line.region) {
        let uncut = group.uncut(line);
        for index in uncut.clone().take(share.take_count(uncut.len())) {
            mask |= 1 << index;
        }
    }
    mask
}

fn facts(view: LandView<'_>, LoneMove { line, first_side }: LoneMove) -> MoveFacts {
    let mut sides = [SideFacts::default(); 2];
    if line.splits
        && let [End::Corner { boundary, place: from }, End::Corner { place: to, .. }] = line.ends
    {
        sides[0].arc = to - from;
        sides[1].arc = view.boundary(0, boundary).len - sides[0].arc;
    }
    for index in (0..view.regions[0].boundary_count).filter(|&index| !line.cuts(index)) {
        sides[usize::from(first_side >> index & 1 == 0)].lives += view.boundary(0, index).lives;
    }
    MoveFacts {
        ends: [view.corner(line, 0), view.corner(line, 1)],
        spots_used: view.regions[0].spots - view.spots_left(line),
        sides: line.splits.then_some(sides),
        has_like_sides: line.splits && view.has_like_sides(line),
    }
}
