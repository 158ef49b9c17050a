//! Lists the moves of a land, without making them.
//!
//! A move that a plain symmetry makes equal to an earlier one is skipped.

use std::ops::Range;

use crate::land::corner::{ONE, partner, wrap};
use crate::movegen::line::{End, LandLine};
use crate::movegen::view::LandView;

/// A run of interchangeable boundaries of a region.
#[derive(Clone, Copy)]
pub(super) struct Group {
    /// The index in the region of the first boundary, which stands for all.
    pub first: u16,
    /// How many boundaries it has.
    count: u16,
    /// How many corners each boundary has.
    len: usize,
    /// Corners this far apart are interchangeable.
    period: usize,
    /// If the region is its own mirror image, a place and its image add up to this.
    axis: usize,
}

impl Group {
    /// The least place that is interchangeable with this one.
    #[inline]
    fn least_place(self, place: usize) -> usize {
        if place < self.period { place } else { place % self.period }
    }

    /// The indices of those of its boundaries that a split leaves whole.
    #[inline]
    pub fn uncut(self, line: LandLine) -> Range<usize> {
        let start = usize::from(self.first) + usize::from(line.cuts(self.first));
        start..usize::from(self.first + self.count)
    }
}

/// How many ways there are to share out what a line leaves whole.
#[derive(Clone, Copy)]
pub(super) struct ShareCounts {
    /// The ways to share out the boundaries. There may be more than could ever be listed, so the count saturates.
    pub boundary_ways: u64,
    /// The most isolated spots that need go to the first side.
    pub max_spots: u8,
}

/// The groups of one region.
struct RegionGroups {
    /// Where they are in [`Groups::all`].
    range: Range<usize>,
    /// Whether the region is its own mirror image.
    is_mirrored: bool,
}

/// The groups of each region of a land.
#[derive(Default)]
pub(super) struct Groups {
    all: Vec<Group>,
    regions: Vec<RegionGroups>,
}

impl Groups {
    /// Forgets the last land, and finds the groups of this one. Packing has put equal boundaries next to each other.
    pub fn rebuild(&mut self, view: LandView<'_>) {
        self.all.clear();
        self.regions.clear();
        for &region in view.regions {
            let start = self.all.len();
            let boundaries = view.unpacked.boundaries(region);
            let mut is_mirrored = true;
            for (index, &boundary) in boundaries.iter().enumerate() {
                if let Some(group) = self.all[start..].last_mut()
                    && view.are_interchangeable(boundaries[index - 1], boundary)
                {
                    group.count += 1;
                    continue;
                }
                let axis = if is_mirrored { view.mirror_axis(boundary) } else { None };
                is_mirrored = axis.is_some();
                self.all.push(Group {
                    first: index as u16,
                    count: 1,
                    len: usize::from(boundary.len),
                    period: view.period(boundary),
                    axis: axis.unwrap_or(0),
                });
            }
            self.regions.push(RegionGroups { range: start..self.all.len(), is_mirrored });
        }
    }

    /// The groups of one region.
    #[inline]
    pub fn of(&self, region: u16) -> &[Group] {
        &self.all[self.regions[usize::from(region)].range.clone()]
    }

    /// Calls `visit` with the lines of each region: first its merges, then its splits.
    #[inline]
    pub fn list_lines(&self, view: LandView<'_>, mut visit: impl FnMut(LandLine)) {
        for (region, groups) in (0..).zip(&self.regions) {
            let lister = LineLister { view, region, groups: self.of(region), is_mirrored: groups.is_mirrored };
            lister.list_merges(|ends| visit(LandLine { region, ends, splits: false }));
            lister.list_splits(|ends| visit(LandLine { region, ends, splits: true }));
        }
    }

    /// Counts the shares of a line. A merge has one, which is empty.
    #[inline]
    pub fn count_shares(&self, view: LandView<'_>, line: LandLine) -> ShareCounts {
        if !line.splits {
            return ShareCounts { boundary_ways: 1, max_spots: 0 };
        }
        let spots = view.spots_left(line);
        let mut boundary_ways = 1u64;
        for group in self.of(line.region) {
            boundary_ways = boundary_ways.saturating_mul(group.uncut(line).len() as u64 + 1);
        }
        let max_spots = if view.has_like_sides(line) { spots / 2 } else { spots };
        ShareCounts { boundary_ways, max_spots }
    }
}

/// Lists the lines of one region. Of those that a symmetry swaps, it keeps the first in lexicographic order.
struct LineLister<'a> {
    view: LandView<'a>,
    region: u16,
    groups: &'a [Group],
    is_mirrored: bool,
}

impl LineLister<'_> {
    /// The least place that is interchangeable with the mirror image of this one, or the place itself if the region is
    /// not its own mirror image.
    #[inline]
    fn mirror(&self, group: Group, place: usize) -> usize {
        if self.is_mirrored { group.least_place(wrap(group.axis + group.len - place, group.len)) } else { place }
    }

    /// Whether no rotation or reflection turns a split into one that starts sooner, or as soon and is shorter.
    #[inline]
    fn is_first_of_its_kind(&self, group: Group, from: usize, to: usize) -> bool {
        let steps_ahead = to - from;
        let steps_back = wrap(group.len + from - to, group.len);
        let comes_before = |start: usize, steps: usize| (from, steps_ahead) <= (start, steps);
        if !comes_before(group.least_place(to), steps_back) {
            return false;
        }
        if !self.is_mirrored {
            return true;
        }
        comes_before(self.mirror(group, to), steps_ahead) && comes_before(self.mirror(group, from), steps_back)
    }

    fn spots(&self) -> u8 {
        self.view.regions[usize::from(self.region)].spots
    }

    /// Calls `visit` with the ends of each line between two boundaries.
    #[inline]
    fn list_merges(&self, mut visit: impl FnMut([End; 2])) {
        if self.spots() >= 2 {
            visit([End::Spot; 2]);
        }
        for (index, &group) in self.groups.iter().enumerate() {
            for from in 0..group.period {
                let first_end = End::at(group.first, from);
                let from_image = self.mirror(group, from);
                if self.spots() >= 1 && from <= from_image {
                    visit([first_end, End::Spot]);
                }
                if group.count >= 2 {
                    for to in from..group.period {
                        let to_image = self.mirror(group, to);
                        if (from, to) <= (from_image.min(to_image), from_image.max(to_image)) {
                            visit([first_end, End::at(group.first + 1, to)]);
                        }
                    }
                }
                for &later in &self.groups[index + 1..] {
                    for to in 0..later.period {
                        if (from, to) <= (from_image, self.mirror(later, to)) {
                            visit([first_end, End::at(later.first, to)]);
                        }
                    }
                }
            }
        }
    }

    /// Calls `visit` with the ends of each line within one boundary.
    #[inline]
    fn list_splits(&self, mut visit: impl FnMut([End; 2])) {
        if self.spots() >= 1 {
            visit([End::Spot; 2]);
        }
        for &group in self.groups {
            let boundary = self.view.boundary(self.region, group.first);
            let corners = self.view.unpacked.corners(boundary);
            for from in 0..group.period {
                for to in from..group.len {
                    // A line from a vertex to itself takes two lives, and a letter has only one.
                    let is_legal =
                        if from == to { corners[from].id == ONE } else { corners[from].id != partner(corners[to].id) };
                    if is_legal && self.is_first_of_its_kind(group, from, to) {
                        visit([End::at(group.first, from), End::at(group.first, to)]);
                    }
                }
            }
        }
    }
}
