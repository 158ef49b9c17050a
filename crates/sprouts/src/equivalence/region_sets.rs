//! Finds the sets of regions that may be parts. It goes by masks of links, which very large lands share among several
//! letters, so whoever takes a set must look at its corners.

use std::ops::ControlFlow::{self, Continue};

use crate::land::unpacked::Region;

/// Regions past this many are in no set.
const MAX_REGIONS: usize = u64::BITS as usize;

/// What the search for sets needs to know of a region.
#[derive(Clone, Copy)]
pub(crate) struct Outline {
    pub hash: u32,
    /// The mask of its links.
    pub links: u64,
    pub lives: u16,
    pub is_simplified: bool,
}

/// A region in either of the forms in which moves are made.
pub(crate) trait HasOutline {
    fn outline(&self) -> Outline;
}

impl HasOutline for Region {
    #[inline(always)]
    fn outline(&self) -> Outline {
        Outline { hash: self.hash, links: self.links, lives: self.lives, is_simplified: self.is_simplified }
    }
}

/// A connected set of regions.
#[derive(Clone, Copy, Default)]
pub(crate) struct RegionSet {
    /// One bit for the index of each region.
    members: u64,
    /// The mask of the links that lead out of it.
    links: u64,
    /// The sum of its regions' lives, in which a link between two of them counts twice.
    lives: u16,
    /// The sum of its regions' hashes.
    pub hash: u32,
}

impl RegionSet {
    #[inline]
    pub fn with(self, index: usize, region: Outline) -> Self {
        Self {
            members: self.members | 1 << index,
            links: self.links ^ region.links,
            lives: self.lives + region.lives,
            hash: self.hash.wrapping_add(region.hash),
        }
    }

    /// The set with one member fewer. Only its members are of any use.
    #[inline]
    pub fn without(self, index: usize) -> Self {
        Self { members: self.members ^ 1 << index, ..self }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.members == 0
    }

    /// The indices of its regions, from the highest down.
    #[inline]
    pub fn indices(self) -> impl Iterator<Item = usize> {
        let mut members = self.members;
        std::iter::from_fn(move || {
            let index = members.checked_ilog2()?;
            members ^= 1 << index;
            Some(index as usize)
        })
    }
}

/// Calls `visit` with each set that has one or two links, a region that is not simplified, and no more than `max_lives`.
/// A set is taken, or grown, only if `may_hold` accepts its hash and that of each of its regions.
#[inline]
pub(crate) fn for_each_set<B>(
    regions: &[impl HasOutline],
    max_lives: u16,
    may_hold: impl Fn(u32) -> bool,
    visit: impl FnMut(RegionSet) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let mut available = 0;
    let mut changed = 0u64;
    let mut blocked = 0;
    for (index, region) in regions.iter().map(HasOutline::outline).enumerate() {
        let is_eligible = (index < MAX_REGIONS) & (region.lives <= max_lives) & may_hold(region.hash);
        available |= u64::from(is_eligible) << (index % MAX_REGIONS);
        changed |= u64::from(is_eligible & !region.is_simplified) << (index % MAX_REGIONS);
        blocked |= std::hint::select_unpredictable(is_eligible, 0, region.links);
    }
    let mut walk = Walk { regions, max_lives, may_hold, visit };
    while changed != 0 {
        let index = take_lowest(&mut changed);
        let region = regions[index].outline();
        available ^= 1 << index;
        walk.extend(RegionSet::default().with(index, region), available, blocked)?;
        blocked |= region.links;
    }
    Continue(())
}

struct Walk<'a, R, F, V> {
    regions: &'a [R],
    max_lives: u16,
    may_hold: F,
    visit: V,
}

impl<B, R: HasOutline, F: Fn(u32) -> bool, V: FnMut(RegionSet) -> ControlFlow<B>> Walk<'_, R, F, V> {
    /// Visits a set and those that grow from it by `available` regions. `blocked` has the links of all other regions
    /// outside the set, which can never be closed.
    fn extend(&mut self, set: RegionSet, mut available: u64, mut blocked: u64) -> ControlFlow<B> {
        if set.links != 0 && has_at_most_two_bits(set.links) {
            (self.visit)(set)?;
        }
        let mut untried = available;
        while set.links & !blocked != 0 && untried != 0 && has_at_most_two_bits(set.links & blocked) {
            let index = take_lowest(&mut untried);
            let region = self.regions[index].outline();
            if region.links & set.links == 0 {
                continue;
            }
            available ^= 1 << index;
            let larger = set.with(index, region);
            if larger.lives <= self.max_lives && (self.may_hold)(larger.hash) {
                self.extend(larger, available, blocked)?;
            }
            blocked |= region.links;
        }
        Continue(())
    }
}

/// Clears the lowest bit of a mask, and returns its index.
#[inline]
fn take_lowest(mask: &mut u64) -> usize {
    let index = mask.trailing_zeros();
    *mask &= *mask - 1;
    index as usize
}

#[inline]
fn has_at_most_two_bits(mask: u64) -> bool {
    let without_lowest = mask & mask.wrapping_sub(1);
    without_lowest & without_lowest.wrapping_sub(1) == 0
}
