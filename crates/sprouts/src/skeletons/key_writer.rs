//! Splits regions of skeletons into lands, and writes the key of each.
//!
//! The first region of a land is the one with most corners, and the others follow in the order of their links. Each is
//! spelled as its skeleton, so all that is left to choose is one of its symmetries. Hashes of what lies behind its
//! links do that. A hash only ever picks among true spellings, so a tie can miss a duplicate but cannot merge two
//! games.

use sprague_core::Nimber;

use super::links::Id;
use super::region::SkeletonRegion;
use super::table::SkeletonTable;
use super::{MAX_CORNERS, MAX_KEY_BYTES, TooLarge};
use crate::land::unpacked::mix;
use crate::land::{Land, SYMBOL_CLOSE, SYMBOL_OPEN};

/// The most regions that are packed at once, which is one for each bit of a mask.
const MAX_PACKED_REGIONS: usize = u32::BITS as usize;
/// How many values a byte has. Arrays of this length need no bounds check.
const BYTE_VALUES: usize = 1 << u8::BITS;

/// The lowest bit of a rank that says how a letter closes.
const CLOSING_SHIFT: u32 = 24;

/// What packing knows about one corner of a letter. Its rank changes as the land is written:
///
/// ```text
///                               31 . . . . . 24   23 . . . . . . . . . . . . 0
///                              +---------------+------------------------------+
///  at first                    |       0       | hash of its region and orbit |
///  once the letter opens here  |    closing    |              0               |
///                              +---------------+------------------------------+
/// ```
///
/// `closing` is how far the symbol of the other corner is above [`SYMBOL_OPEN`], and is never 0.
#[derive(Clone, Copy, Default)]
struct LetterEnd {
    rank: u32,
    /// The bit of its region's index, if it is a link.
    region_bit: u32,
}

/// Packs regions into lands. It keeps its buffers from one call to the next.
pub(super) struct KeyWriter {
    ends: [LetterEnd; BYTE_VALUES],
    /// The key being written.
    bytes: [u8; BYTE_VALUES + MAX_CORNERS],
    /// The bits of the regions of the land being written, as far as they have been reached.
    queue: [u32; MAX_PACKED_REGIONS],
    lands: Vec<Land>,
}

impl Default for KeyWriter {
    fn default() -> Self {
        Self { ends: [LetterEnd::default(); _], bytes: [0; _], queue: [0; _], lands: Vec::new() }
    }
}

impl KeyWriter {
    /// The lands that live regions make up, followed by those that are a Nim heap of at most 3.
    #[inline]
    pub fn pack(
        &mut self,
        skeletons: &SkeletonTable,
        regions: &[SkeletonRegion],
        heap: Nimber,
    ) -> Result<&[Land], TooLarge> {
        if regions.len() >= MAX_PACKED_REGIONS {
            return Err(TooLarge);
        }
        for (index, region) in regions.iter().enumerate() {
            let mut orbits = skeletons[region.skeleton].symmetries.orbits;
            for id in region.links.iter() {
                let rank = region.hash.rotate_left(orbits.take_first().into()) >> (u32::BITS - CLOSING_SHIFT);
                self.ends[usize::from(id)] = LetterEnd { rank, region_bit: 1 << index };
            }
        }
        if self.lands.len() < regions.len() + 2 {
            self.lands.resize_with(regions.len() + 2, Land::default);
        }
        let mut unwritten = (1 << regions.len()) - 1;
        let mut land_count = 0;
        while unwritten != 0 {
            let len = self.write_land(skeletons, regions, &mut unwritten)?;
            self.lands[land_count].set_bytes(&self.bytes[..len]);
            land_count += 1;
        }
        for land in Land::of_heap(heap) {
            self.lands[land_count].set_to(land);
            land_count += 1;
        }
        Ok(&self.lands[..land_count])
    }

    /// Writes one land, and takes its regions out of the mask `unwritten`. Returns how many bytes it has.
    #[inline]
    fn write_land(
        &mut self,
        skeletons: &SkeletonTable,
        regions: &[SkeletonRegion],
        unwritten: &mut u32,
    ) -> Result<usize, TooLarge> {
        self.queue[0] = 1 << self.first_region(skeletons, regions, *unwritten);
        let mut unreached = *unwritten ^ self.queue[0];
        let mut reached = 1;
        let mut written = 0;
        let mut len = 0u8;
        let mut next_closing = u32::from(SYMBOL_CLOSE - SYMBOL_OPEN) << CLOSING_SHIFT;
        while written < reached {
            let region = &regions[self.queue[written % MAX_PACKED_REGIONS].trailing_zeros() as usize];
            written += 1;
            let skeleton = &skeletons[region.skeleton];
            let links = skeleton.symmetries.best_order(region.links, |id| self.rank_behind(id));
            self.bytes[usize::from(len)] = region.spots;
            len += 1;
            self.bytes[usize::from(len)..][..MAX_CORNERS].copy_from_slice(&skeleton.template.bytes);
            for letter in skeleton.template.letters() {
                let id = links.get(letter.link.into()) | letter.inner_id;
                let other = self.ends[usize::from(id ^ 1)];
                let closing = (other.rank >> CLOSING_SHIFT) as u8;
                self.bytes[usize::from(len + letter.place)] += closing;
                // An inner letter that closes leaves its ends ready for the next that has their ids.
                self.ends[usize::from(id)].rank = std::hint::select_unpredictable(closing == 0, next_closing, 0);
                next_closing += u32::from(closing == 0) << CLOSING_SHIFT;

                let new_bit = other.region_bit & unreached;
                self.queue[reached % MAX_PACKED_REGIONS] = new_bit;
                reached += usize::from(new_bit != 0);
                unreached ^= new_bit;
            }
            len += region.corner_count;
            if usize::from(len) > MAX_KEY_BYTES {
                return Err(TooLarge);
            }
        }
        *unwritten = unreached;
        Ok(len.into())
    }

    /// The index of the region in the mask with most corners. Its hash decides between equals, and then its neighbours.
    #[inline]
    fn first_region(&self, skeletons: &SkeletonTable, regions: &[SkeletonRegion], mut mask: u32) -> usize {
        let mut best = 0;
        let mut highest = 0;
        while mask != 0 {
            let index = mask.trailing_zeros() as usize;
            mask &= mask - 1;
            let region = &regions[index];
            let priority = u64::from(region.corner_count + 1) << u32::BITS | u64::from(region.hash);
            if priority == highest
                && self.neighbours_hash(skeletons, region) > self.neighbours_hash(skeletons, &regions[best])
            {
                best = index;
            }
            best = std::hint::select_unpredictable(priority > highest, index, best);
            highest = highest.max(priority);
        }
        best
    }

    /// A hash of what lies behind the links of a region.
    fn neighbours_hash(&self, skeletons: &SkeletonTable, region: &SkeletonRegion) -> u32 {
        let mut orbits = skeletons[region.skeleton].symmetries.orbits;
        let mut hash = 0u32;
        for id in region.links.iter() {
            hash = hash.wrapping_add(mix(self.rank_behind(id) ^ u32::from(orbits.take_first())));
        }
        hash
    }

    #[inline(always)]
    fn rank_behind(&self, id: Id) -> u32 {
        self.ends[usize::from(id ^ 1)].rank
    }
}
