//! Lists the moves of a land, without making them.
//!
//! A move joins two corners of a region. Between two boundaries it merges them; within one it splits the region, and
//! each other boundary may go to either side. Moves that a plain symmetry makes equal to an earlier one are skipped.

use std::ops::Range;

use crate::sketch::{Boundary, Corner, ONE};
use crate::symmetry::{Layout, wrap};

/// A run of interchangeable boundaries of a region.
#[derive(Clone, Copy)]
pub(crate) struct Group {
    /// The first of them. They have no links, but their inner letters differ.
    pub first: u16,
    pub count: u16,
    len: usize,
    /// Corners this far apart are interchangeable.
    period: usize,
    /// If the region is its own mirror image, a place and its image add up to this.
    axis: usize,
}

/// One end of a move.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum End {
    /// An isolated spot.
    Spot,
    /// A place on the boundary with this index in its region.
    Corner(u16, u16),
}

/// A move, but for what it encloses.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Line {
    pub region: u16,
    pub ends: [End; 2],
    pub splits: bool,
}

/// What a split puts on its first side.
#[derive(Clone, Copy, Default)]
pub(crate) struct Share {
    pub spots: u8,
    /// How many boundaries of each group, as the digits of a number.
    pub boundaries: u64,
}

/// The groups of each region of a land.
#[derive(Default)]
pub(crate) struct Groups {
    all: Vec<Group>,
    /// Where the groups of each region are, and whether it is its own mirror image.
    regions: Vec<(Range<usize>, bool)>,
}

/// The lines of one region.
struct Lines<'a> {
    layout: Layout<'a>,
    region: u16,
    groups: &'a [Group],
    is_mirrored: bool,
}

impl Line {
    /// The index of the boundary that it splits, unless it merges or is a loop on a spot.
    #[inline]
    pub fn cut(self) -> Option<u16> {
        if let (End::Corner(at, _), true) = (self.ends[0], self.splits) { Some(at) } else { None }
    }
}

impl Group {
    /// The least place that is interchangeable with this one.
    #[inline]
    fn least(self, place: usize) -> usize {
        if place < self.period { place } else { place % self.period }
    }

    /// Those of its boundaries that a line leaves whole.
    #[inline]
    pub fn uncut(self, line: Line) -> Range<usize> {
        usize::from(self.first) + usize::from(line.cut() == Some(self.first))..usize::from(self.first + self.count)
    }
}

impl Share {
    /// Takes the count for the next group, which has so many boundaries to share.
    #[inline]
    pub fn take(&mut self, of: usize) -> usize {
        let (before, base) = (self.boundaries, of as u64 + 1);
        self.boundaries = if of <= 1 { before >> of } else { before / base };
        (before - self.boundaries * base) as usize
    }
}

impl Groups {
    pub fn find(&mut self, layout: Layout<'_>) {
        self.all.clear();
        self.regions.clear();
        for &region in layout.regions {
            let (start, boundaries, mut is_mirrored) = (self.all.len(), layout.sketch.boundaries(region), true);
            for (first, &boundary) in boundaries.iter().enumerate() {
                match self.all[start..].last_mut() {
                    Some(group) if layout.are_twins(boundaries[first - 1], boundary) => group.count += 1,
                    _ => {
                        let axis = is_mirrored.then(|| layout.axis(boundary)).flatten();
                        is_mirrored = axis.is_some();
                        let (len, period, axis) = (boundary.len.into(), layout.period(boundary), axis.unwrap_or(0));
                        self.all.push(Group { first: first as u16, count: 1, len, period, axis });
                    }
                }
            }
            self.regions.push((start..self.all.len(), is_mirrored));
        }
    }

    #[inline]
    pub fn of(&self, region: u16) -> &[Group] {
        &self.all[self.regions[usize::from(region)].0.clone()]
    }

    #[inline]
    pub fn lines(&self, layout: Layout<'_>, mut visit: impl FnMut(Line)) {
        for (region, &(_, is_mirrored)) in (0..).zip(&self.regions) {
            let lines = Lines { layout, region, groups: self.of(region), is_mirrored };
            lines.merges(|ends| visit(Line { region, ends, splits: false }));
            lines.splits(|ends| visit(Line { region, ends, splits: true }));
        }
    }

    /// Each way to share out what a line leaves whole. There may be more than could ever be listed.
    #[inline]
    pub fn shares(&self, layout: Layout<'_>, line: Line) -> impl Iterator<Item = Share> + use<> {
        let (ways, most) = self.count_shares(layout, line);
        (0..ways).flat_map(move |boundaries| (0..=most).map(move |spots| Share { spots, boundaries }))
    }

    /// The ways to share out the boundaries, and the most spots that need go to the first side.
    #[inline]
    pub fn count_shares(&self, layout: Layout<'_>, line: Line) -> (u64, u8) {
        if !line.splits {
            return (1, 0);
        }
        let spots = layout.spots_left(line);
        let ways = self.of(line.region).iter().map(|group| group.uncut(line).len() as u64 + 1);
        (ways.fold(1, u64::saturating_mul), if has_like_sides(layout, line) { spots / 2 } else { spots })
    }
}

/// Whether the sides of a split can be swapped: both hold the same new letters, too few to have a direction.
#[inline]
fn has_like_sides(layout: Layout<'_>, line: Line) -> bool {
    let [End::Corner(at, from), End::Corner(_, to)] = line.ends else { return true };
    let corners = layout.sketch.corners(layout.boundary(line.region, at));
    corners.len() == 1 || corners.len() == 2 && from != to && corners.iter().any(|corner| corner.id != ONE)
}

impl Lines<'_> {
    /// The least place that is interchangeable with the mirror image of this one, or the place itself if the region is
    /// not its own mirror image.
    #[inline]
    fn mirror(&self, group: Group, place: usize) -> usize {
        if self.is_mirrored { group.least(wrap(group.axis + group.len - place, group.len)) } else { place }
    }

    /// Whether no turn or reflection makes a line within a boundary one that starts sooner, or as soon and is shorter.
    #[inline]
    fn comes_first(&self, group: Group, from: usize, to: usize) -> bool {
        let (ahead, back) = (to - from, wrap(group.len + from - to, group.len));
        let is_before = |place: usize, steps: usize| (from, ahead) <= (place, steps);
        is_before(group.least(to), back)
            && (!self.is_mirrored
                || is_before(self.mirror(group, to), ahead) && is_before(self.mirror(group, from), back))
    }

    fn spots(&self) -> u8 {
        self.layout.regions[usize::from(self.region)].spots
    }

    #[inline]
    fn merges(&self, mut visit: impl FnMut([End; 2])) {
        if self.spots() >= 2 {
            visit([End::Spot; 2]);
        }
        for (at, &group) in self.groups.iter().enumerate() {
            for place in 0..group.period {
                let (from, image) = (End::Corner(group.first, place as u16), self.mirror(group, place));
                if self.spots() >= 1 && place <= image {
                    visit([from, End::Spot]);
                }
                for to in place..if group.count >= 2 { group.period } else { 0 } {
                    let other = self.mirror(group, to);
                    if (place, to) <= (image.min(other), image.max(other)) {
                        visit([from, End::Corner(group.first + 1, to as u16)]);
                    }
                }
                for &later in &self.groups[at + 1..] {
                    for to in (0..later.period).filter(|&to| (place, to) <= (image, self.mirror(later, to))) {
                        visit([from, End::Corner(later.first, to as u16)]);
                    }
                }
            }
        }
    }

    #[inline]
    fn splits(&self, mut visit: impl FnMut([End; 2])) {
        if self.spots() >= 1 {
            visit([End::Spot; 2]);
        }
        for &group in self.groups {
            let boundary: Boundary = self.layout.boundary(self.region, group.first);
            let corners = self.layout.sketch.corners(boundary);
            for from in 0..group.period {
                for to in from..group.len {
                    let legal =
                        if from == to { corners[from].id == ONE } else { corners[from].id != corners[to].id ^ 1 };
                    if legal && self.comes_first(group, from, to) {
                        visit([from, to].map(|place| End::Corner(group.first, place as u16)));
                    }
                }
            }
        }
    }
}

impl Layout<'_> {
    /// The isolated spots that a line leaves in its region.
    #[inline]
    pub fn spots_left(&self, line: Line) -> u8 {
        let [from, to] = line.ends.map(|end| end == End::Spot);
        self.regions[usize::from(line.region)].spots - u8::from(from) - u8::from(to && !line.splits)
    }

    /// The corner at one end of a line, unless that is a spot.
    #[inline]
    pub fn corner(&self, line: Line, side: usize) -> Option<Corner> {
        let End::Corner(at, place) = line.ends[side] else { return None };
        Some(self.sketch.corners(self.boundary(line.region, at))[usize::from(place)])
    }
}
