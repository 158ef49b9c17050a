//! Splits reduced regions into lands, and packs each land in a canonical form.
//!
//! Packing has free choices: the first region, each region's direction, the order of its boundaries and where each
//! starts. They are made by comparing hashes that depend on no name and no earlier spelling. A hash only ever picks
//! among true spellings of the land, so a tie or a collision can miss a duplicate but cannot merge two games. Ties keep
//! the order given, so packing a packed land changes nothing.

use sprague_core::Nimber;

use crate::land::corner::{CornerId, CornerMap, LandCorner, partner, wrap};
use crate::land::unpacked::{Boundary, Region, UnpackedLand};
use crate::land::{Land, SYMBOL_CLOSE, SYMBOL_OPEN};

/// The priority of a region that is packed already. Every other region has a higher one.
const PACKED: u64 = 0;

/// What packing knows about a corner.
#[derive(Clone, Copy, Default)]
struct CornerInfo {
    /// What the corner adds to the hash of its partner.
    hash_for_partner: u32,
    /// The index of its region.
    region: u16,
    /// The symbol that it is to be written as.
    symbol: u16,
}

/// Where a boundary starts in each direction, and how it sorts among those of its region.
#[derive(Clone, Copy)]
struct BoundaryPlan {
    boundary: Boundary,
    /// The boundaries of a region are written in the order of this hash.
    hash: u32,
    /// The place to start at when going forwards, and the one when going backwards.
    starts: [u16; 2],
    /// A hash that changes sign with the direction, and is zero for a boundary that equals its mirror image.
    chirality: i32,
}

/// Packs regions into lands. It keeps its buffers from one call to the next.
#[derive(Default)]
pub(crate) struct Packer {
    writer: RegionWriter,
    /// For each region, its priority to be the first of a land, or [`PACKED`].
    priorities: Vec<u64>,
    plans: Vec<BoundaryPlan>,
    lands: Vec<Land>,
}

impl Packer {
    /// The lands that `regions` make up. The regions must all be alive.
    pub fn pack(&mut self, unpacked: &UnpackedLand, regions: &[Region]) -> &[Land] {
        self.pack_with_heap(unpacked, regions, 0)
    }

    /// The lands that `regions` make up, followed by those that are a Nim heap of at most 3.
    pub fn pack_with_heap(&mut self, unpacked: &UnpackedLand, regions: &[Region], heap: Nimber) -> &[Land] {
        self.writer.index_corners(unpacked, regions);
        self.priorities.clear();
        self.priorities.extend(regions.iter().map(priority));
        let mut land_count = 0;
        let mut regions_left = regions.len();
        self.lands.resize_with(self.lands.len().max(regions_left + 2), Land::default);
        while regions_left > 0 {
            regions_left -= self.pack_land(unpacked, regions, land_count, regions_left);
            land_count += 1;
        }
        for land in Land::of_heap(heap) {
            self.lands[land_count].set_to(land);
            land_count += 1;
        }
        &self.lands[..land_count]
    }

    /// Packs a land, following its letters in the order in which they appear. Returns how many regions it has.
    fn pack_land(&mut self, unpacked: &UnpackedLand, regions: &[Region], index: usize, regions_left: usize) -> usize {
        let mut next = self.first_region(unpacked, regions);
        let land = &mut self.lands[index];
        let writer = &mut self.writer;
        land.clear();
        writer.letter_count = 0;
        let mut regions_packed = 0;
        let mut letters_followed = 0;
        loop {
            writer.write_region(unpacked, regions[next], &mut self.plans, land);
            self.priorities[next] = PACKED;
            regions_packed += 1;
            while self.priorities[next] == PACKED {
                if regions_packed == regions_left || letters_followed == writer.letter_count {
                    return regions_packed;
                }
                let second_corner = writer.second_corners[letters_followed];
                next = usize::from(writer.corners[second_corner].region);
                letters_followed += 1;
            }
        }
    }

    /// The index of the region with the highest priority. What lies behind their links decides between equals.
    fn first_region(&self, unpacked: &UnpackedLand, regions: &[Region]) -> usize {
        let surroundings = |index: usize| self.writer.surroundings_hash(unpacked, regions[index]);
        let highest = self.priorities.iter().fold(PACKED, |highest, &priority| priority.max(highest));
        let mut best = None;
        for (index, &priority) in self.priorities.iter().enumerate() {
            if priority == highest && best.is_none_or(|best| surroundings(index) > surroundings(best)) {
                best = Some(index);
            }
        }
        best.unwrap_or(0)
    }
}

/// Ranks regions by their corners, and then by hash. The one with the most has the fewest symmetries, and so ties.
#[inline]
fn priority(region: &Region) -> u64 {
    u64::from(region.corner_count + 1) << 32 | u64::from(region.hash)
}

/// A hash of the step from one corner to the next. Were it linear in both, the chiralities of near hashes would cancel.
#[inline]
fn step_hash(from: u32, to: u32) -> u32 {
    from.wrapping_mul(to.wrapping_mul(to).rotate_left(13) | 1)
}

/// The step with the highest hash so far, and of those the one at the lowest place.
///
/// The hash sits above the inverted place, so that one `max` compares both without a branch.
#[derive(Clone, Copy, Default)]
struct BestStep(u64);

impl BestStep {
    #[inline(always)]
    fn consider(&mut self, hash: u32, place: u16) {
        self.0 = self.0.max(u64::from(hash) << u16::BITS | u64::from(!place));
    }

    #[inline(always)]
    fn place(self) -> u16 {
        !(self.0 as u16)
    }
}

/// Writes the regions of a land, and numbers its letters as they appear.
#[derive(Default)]
struct RegionWriter {
    corners: CornerMap<CornerInfo>,
    /// The second corner of each letter that has appeared, by the letter's number.
    second_corners: CornerMap<CornerId>,
    /// How many letters of the land have appeared.
    letter_count: u16,
}

impl RegionWriter {
    /// Fills in what is known about each corner before any is written.
    fn index_corners(&mut self, unpacked: &UnpackedLand, regions: &[Region]) {
        for (index, &region) in (0..).zip(regions) {
            for &boundary in unpacked.boundaries(region) {
                let setting = region.hash.wrapping_add(2 * u32::from(boundary.len)) | 1;
                for corner in unpacked.corners(boundary) {
                    self.corners[corner.id] = CornerInfo {
                        hash_for_partner: corner.hash.wrapping_mul(setting),
                        region: index,
                        symbol: (corner.kind as u16).min(SYMBOL_OPEN),
                    };
                }
            }
        }
    }

    /// A hash of a corner together with its partner, if it has one.
    #[inline]
    fn vertex_hash(&self, corner: LandCorner) -> u32 {
        corner.hash.wrapping_add(self.corners[partner(corner.id)].hash_for_partner)
    }

    /// A hash of the corners of a region together with their partners.
    #[inline]
    fn surroundings_hash(&self, unpacked: &UnpackedLand, region: Region) -> u32 {
        let mut hash = 0u32;
        for &boundary in unpacked.boundaries(region) {
            for &corner in unpacked.corners(boundary) {
                hash = hash.wrapping_add(step_hash(self.vertex_hash(corner), corner.hash));
            }
        }
        hash
    }

    /// Adds a region to `land`. `plans` is only working space.
    #[inline]
    fn write_region(
        &mut self,
        unpacked: &UnpackedLand,
        region: Region,
        plans: &mut Vec<BoundaryPlan>,
        land: &mut Land,
    ) {
        land.push_region(region.spots);
        if let &[boundary] = unpacked.boundaries(region) {
            let plan = self.plan_boundary(unpacked, boundary);
            self.write_boundary(unpacked, plan, plan.chirality < 0, true, land);
            return;
        }
        plans.clear();
        let mut chirality = 0i32;
        for &boundary in unpacked.boundaries(region) {
            let plan = self.plan_boundary(unpacked, boundary);
            chirality = chirality.wrapping_add(plan.chirality);
            // An insertion sort keeps ties in order, and a region has few boundaries.
            let mut index = plans.len();
            plans.push(plan);
            while index > 0 && plans[index - 1].hash > plan.hash {
                plans.swap(index - 1, index);
                index -= 1;
            }
        }
        for (index, &plan) in plans.iter().enumerate() {
            let ends_region = index + 1 == plans.len();
            self.write_boundary(unpacked, plan, chirality < 0, ends_region, land);
        }
    }

    /// Finds where a boundary starts: at the step between neighbours that hashes highest.
    #[inline(always)]
    fn plan_boundary(&self, unpacked: &UnpackedLand, boundary: Boundary) -> BoundaryPlan {
        let corners = unpacked.corners(boundary);
        let last_place = corners.len() - 1;
        let last_hash = self.vertex_hash(corners[last_place]);
        if last_place < 2 {
            // One or two corners read the same in both directions.
            let first_hash = self.vertex_hash(corners[0]);
            let hash = step_hash(first_hash.max(last_hash), first_hash.min(last_hash)).wrapping_add(last_place as u32);
            let start = u16::from(last_hash > first_hash);
            return BoundaryPlan { boundary, hash, starts: [start; 2], chirality: 0 };
        }
        let mut previous_hash = last_hash;
        let mut previous_place = last_place as u16;
        let mut best_forward = BestStep::default();
        let mut best_backward = BestStep::default();
        let mut forward_sum = 0u32;
        let mut backward_sum = 0u32;
        for (place, &corner) in (0u16..).zip(corners) {
            let hash = self.vertex_hash(corner);
            let forward = step_hash(previous_hash, hash);
            let backward = step_hash(hash, previous_hash);
            best_forward.consider(forward, previous_place);
            best_backward.consider(backward, place);
            forward_sum = forward_sum.wrapping_add(forward);
            backward_sum = backward_sum.wrapping_add(backward);
            previous_hash = hash;
            previous_place = place;
        }
        BoundaryPlan {
            boundary,
            hash: forward_sum.wrapping_add(backward_sum),
            starts: [best_forward.place(), best_backward.place()],
            chirality: forward_sum.wrapping_sub(backward_sum) as i32,
        }
    }

    /// Adds a boundary to `land`, and numbers the letters that first appear on it.
    #[inline(always)]
    fn write_boundary(
        &mut self,
        unpacked: &UnpackedLand,
        plan: BoundaryPlan,
        backwards: bool,
        ends_region: bool,
        land: &mut Land,
    ) {
        let corners = unpacked.corners(plan.boundary);
        let len = corners.len();
        let mut place = usize::from(plan.starts[usize::from(backwards)]);
        let stride = if backwards { len - 1 } else { 1 };
        let infos = &mut self.corners;
        let second_corners = &mut self.second_corners;
        let mut letter_count = self.letter_count;
        let symbol_bound = SYMBOL_CLOSE + letter_count + len as u16;
        land.push_boundary(len, symbol_bound, ends_region, || {
            let id = corners[place].id;
            place = wrap(place + stride, len);
            // A letter's number goes into its hash, so that later ties are broken in step with earlier ones. The
            // three writes have no effect for anything but the first corner of a letter, which spares a branch.
            let symbol = infos[id].symbol;
            infos[id].hash_for_partner = !u32::from(letter_count);
            infos[partner(id)].symbol = SYMBOL_CLOSE + letter_count;
            second_corners[letter_count] = partner(id);
            letter_count += u16::from(symbol == SYMBOL_OPEN);
            symbol
        });
        self.letter_count = letter_count;
    }
}
