//! Finds the part of a rule among regions of skeletons.

use super::links::{ID_LIMIT, Id, Links, letter_bit};
use super::region::SkeletonRegion;
use super::table::SkeletonTable;
use crate::equivalence::{FIRST_OWN_LETTER, RegionSet};

/// A part with more regions is looked for only in a set that has its [`wiring_hash`].
const MAX_REGIONS_WITHOUT_WIRING_TEST: usize = 2;

/// The part of a rule. Its ports have the two letters before [`FIRST_OWN_LETTER`].
pub(super) struct SkeletonPart {
    regions: Vec<SkeletonRegion>,
    /// The [`wiring_hash`] of its regions.
    wiring: u32,
}

/// For each id of a rule, the id that it stands for in the land.
pub(super) struct Bindings([Id; ID_LIMIT as usize]);

impl SkeletonPart {
    pub fn new(mut regions: Vec<SkeletonRegion>, skeletons: &SkeletonTable) -> Self {
        // A region with few symmetries leaves few choices for the others.
        regions.sort_by_key(|region| skeletons[region.skeleton].symmetries.all.len());
        Self { wiring: wiring_hash(skeletons, regions.iter()), regions }
    }

    /// Whether a set of regions is this part. If so, the bindings have its ports.
    #[inline]
    pub fn matches(
        &self,
        skeletons: &SkeletonTable,
        regions: &[SkeletonRegion],
        set: RegionSet,
        bindings: &mut Bindings,
    ) -> bool {
        let members = set.indices().map(|index| &regions[index]);
        if self.regions.len() > MAX_REGIONS_WITHOUT_WIRING_TEST && self.wiring != wiring_hash(skeletons, members) {
            return false;
        }
        bindings.bind(skeletons, &self.regions, regions, set, 0)
    }
}

/// A hash of which corners of some regions are linked, which no naming, order or symmetry changes.
fn wiring_hash<'a>(skeletons: &SkeletonTable, regions: impl Iterator<Item = &'a SkeletonRegion>) -> u32 {
    let mut first_corners = [0u32; ID_LIMIT as usize / 2];
    let mut hash = 0u32;
    for region in regions {
        let mut orbits = skeletons[region.skeleton].symmetries.orbits;
        for id in region.links.iter() {
            let corner = region.hash.rotate_left(orbits.take_first().into());
            let other = std::mem::replace(&mut first_corners[usize::from(id % ID_LIMIT / 2)], corner);
            hash = hash.wrapping_add(corner.wrapping_mul(other));
        }
    }
    hash
}

impl Default for Bindings {
    fn default() -> Self {
        Self([0; _])
    }
}

impl Bindings {
    /// Finds each region of a part among those of a set, until none is left of either. `bound` is the mask of the
    /// letters of the rule that have been found.
    ///
    /// No two letters get the same link, as a link has only two corners, and only sets with a link that leads out
    /// of them are looked at.
    fn bind(
        &mut self,
        skeletons: &SkeletonTable,
        part: &[SkeletonRegion],
        regions: &[SkeletonRegion],
        set: RegionSet,
        bound: u64,
    ) -> bool {
        let Some((wanted, rest)) = part.split_first() else { return set.is_empty() };
        let skeleton = &skeletons[wanted.skeleton];
        for index in set.indices() {
            let region = &regions[index];
            if region.skeleton != wanted.skeleton || region.spots != wanted.spots {
                continue;
            }
            for order in &skeleton.symmetries.all {
                if !self.bind_links(wanted.links, order.pick(region.links), bound) {
                    continue;
                }
                let others = set.without(index);
                if rest.is_empty() {
                    return others.is_empty();
                }
                if self.bind(skeletons, rest, regions, others, bound | wanted.link_mask) {
                    return true;
                }
            }
        }
        false
    }

    /// Takes the links of a rule's region to stand for others. Returns whether that fits the letters in `bound`.
    #[inline(always)]
    fn bind_links(&mut self, wanted: Links, mut found: Links, bound: u64) -> bool {
        for id in wanted.iter() {
            let link = found.take_first();
            if bound & letter_bit(id) != 0 && self.0[usize::from((id ^ 1) % ID_LIMIT)] != link ^ 1 {
                return false;
            }
            self.0[usize::from(id % ID_LIMIT)] = link;
        }
        true
    }

    /// A region of a replacement as it is in the land, where its own letters take their ids from `next_id` on.
    #[inline]
    pub fn translate(&self, region: &SkeletonRegion, next_id: Id) -> SkeletonRegion {
        let mut links = Links::default();
        for (link, id) in region.links.iter().enumerate() {
            let own = id.checked_sub(FIRST_OWN_LETTER as Id).map(|offset| next_id + offset);
            links = links.with(link, own.unwrap_or(self.0[usize::from(id % ID_LIMIT)]));
        }
        SkeletonRegion { links, link_mask: links.mask(), ..*region }
    }
}
