//! Ranks the links of a land by their surroundings, in a way that depends on no spelling.

use crate::hash::scramble;
use crate::land::{BAR, DOT, LINK, Symbol, is_link};
use crate::spelling::mirror_symbol;

/// The factor of the hash of a walk. Any large odd number would do.
const WALK_HASH_FACTOR: u64 = 0x9e37_79b9_7f4a_7c15;

/// The way from the corner of one link to the next link on its boundary, which may be the same one.
struct Stretch {
    from: usize,
    to: usize,
    region: usize,
    /// A hash of the corners on the way.
    forward: u64,
    /// The hash that the way back has in the mirror image.
    backward: u64,
}

/// Ranks the links of one land after another, and keeps its buffers in between.
#[derive(Default)]
pub struct Ranker {
    stretches: Vec<Stretch>,
    /// For each region, the number of its symbols.
    region_sizes: Vec<u64>,
    /// For each region, a hash of its stretches in each direction.
    region_hashes: Vec<[u64; 2]>,
    /// For each stretch, its hash with the ranks of its ends, in each direction.
    stretch_hashes: Vec<[u64; 2]>,
    /// For each link, its rank in the top bits and a hash of its surroundings below.
    keys: Vec<u64>,
}

impl Ranker {
    /// Takes the next land, whose links are numbered from 0.
    pub fn load(&mut self, land: &[Symbol]) {
        self.stretches.clear();
        self.region_sizes.clear();
        let mut region_start = 0;
        let mut boundary_start = 0;
        for (index, &symbol) in land.iter().enumerate() {
            if symbol == DOT {
                self.add_stretches(&land[boundary_start..index]);
                boundary_start = index + 1;
            } else if symbol == BAR {
                self.region_sizes.push((index - region_start) as u64);
                region_start = index + 1;
                boundary_start = index + 1;
            }
        }
    }

    fn add_stretches(&mut self, boundary: &[Symbol]) {
        let Some(last_link) = boundary.iter().rposition(|&symbol| is_link(symbol)) else { return };
        let length = boundary.len();
        let mut from = boundary[last_link];
        let mut forward = 0u64;
        let mut backward = 0u64;
        let mut power = 1u64;
        for &symbol in boundary[last_link + 1..].iter().chain(&boundary[..=last_link]) {
            if !is_link(symbol) {
                forward = forward.wrapping_mul(WALK_HASH_FACTOR).wrapping_add(u64::from(symbol));
                backward = backward.wrapping_add(power.wrapping_mul(u64::from(mirror_symbol(symbol, length))));
                power = power.wrapping_mul(WALK_HASH_FACTOR);
                continue;
            }
            self.stretches.push(Stretch {
                from: usize::from(from - LINK),
                to: usize::from(symbol - LINK),
                region: self.region_sizes.len(),
                forward: forward ^ (length as u64) << 16,
                backward: backward ^ (length as u64) << 16,
            });
            from = symbol;
            forward = 0;
            backward = 0;
            power = 1;
        }
    }

    /// Breaks ties by surroundings for as long as that helps. A rank is the number of links that come strictly before.
    pub fn refine(&mut self, ranks: &mut [u16]) {
        // With no ties the ranks are 0, 1, 2 and so on. Each tie makes their sum less.
        let sum_without_ties: usize = (0..ranks.len()).sum();
        let mut sum: usize = ranks.iter().map(|&rank| usize::from(rank)).sum();
        while sum < sum_without_ties {
            self.find_keys(ranks);
            let old_sum = std::mem::take(&mut sum);
            for (rank, key) in ranks.iter_mut().zip(&self.keys) {
                let lesser_keys = self.keys.iter().filter(|other| *other < key).count();
                *rank = lesser_keys as u16;
                sum += lesser_keys;
            }
            if sum == old_sum {
                return;
            }
        }
    }

    fn find_keys(&mut self, ranks: &[u16]) {
        // Each direction of a region has its own hash, or else boundaries would seem free to be mirrored singly.
        self.region_hashes.clear();
        self.region_hashes.extend(self.region_sizes.iter().map(|&size| [size; 2]));
        self.stretch_hashes.clear();
        for stretch in &self.stretches {
            let from = u64::from(ranks[stretch.from]);
            let to = u64::from(ranks[stretch.to]);
            let forward = scramble(stretch.forward ^ from << 32 ^ to << 48);
            let backward = scramble(stretch.backward ^ to << 32 ^ from << 48);
            self.stretch_hashes.push([forward, backward]);
            let region = &mut self.region_hashes[stretch.region];
            region[0] = region[0].wrapping_add(forward);
            region[1] = region[1].wrapping_add(backward);
        }

        self.keys.clear();
        self.keys.resize(ranks.len(), 0);
        for (stretch, &[forward, backward]) in self.stretches.iter().zip(&self.stretch_hashes) {
            let region = self.region_hashes[stretch.region];
            self.keys[stretch.from] =
                self.keys[stretch.from].wrapping_add(scramble(region[0].rotate_left(7) ^ forward));
            self.keys[stretch.to] = self.keys[stretch.to].wrapping_add(scramble(region[1].rotate_left(7) ^ backward));
        }
        for (key, &rank) in self.keys.iter_mut().zip(ranks) {
            *key = u64::from(rank) << 48 | *key >> 16;
        }
    }
}
