//! What a proof remembers of the claims and needs that it has dealt with, which is not their keys.

use std::collections::{HashMap, HashSet};

use foldhash::fast::FixedState as Hasher;
use sprague_core::Nimber;
use xxhash_rust::xxh3::xxh3_128;

/// What an entry of either set costs at the moment when its map doubles.
const ENTRY_BYTES: usize = 60;

/// A hash of 96 bits. If two keys had the same one, the checker would refuse the proof.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Digest([u32; 3]);

impl Digest {
    /// The value is not the seed of the hash, where a change in a short key could make up for it.
    fn new(key: &[u8], value: Nimber) -> Self {
        let hash = xxh3_128(key);
        Self([hash as u32 ^ value, (hash >> 32) as u32, (hash >> 64) as u32])
    }
}

#[derive(Default)]
pub(super) struct Claimed {
    nimbers: HashMap<Digest, Nimber, Hasher>,
    /// The needs that have been taken up lately.
    needs: HashSet<Digest, Hasher>,
}

impl Claimed {
    /// The nimber that the proof claims for a key.
    pub fn nimber(&self, key: &[u8]) -> Option<Nimber> {
        self.nimbers.get(&Digest::new(key, 0)).copied()
    }

    /// Adds a claim, and returns whether it is new.
    pub fn insert(&mut self, key: &[u8], nimber: Nimber) -> bool {
        self.nimbers.insert(Digest::new(key, 0), nimber).is_none()
    }

    /// Whether the need to show that a key has not this value has been taken up lately.
    pub fn has_need(&self, key: &[u8], value: Nimber) -> bool {
        self.needs.contains(&Digest::new(key, value))
    }

    /// Notes that a need has been taken up, and returns whether it is new.
    pub fn insert_need(&mut self, key: &[u8], value: Nimber) -> bool {
        self.needs.insert(Digest::new(key, value))
    }

    /// Forgets the needs if it takes more than `max_bytes`. Returns whether the claims alone fit.
    pub fn shrink_to(&mut self, max_bytes: usize) -> bool {
        if (self.nimbers.len() + self.needs.len()) * ENTRY_BYTES > max_bytes {
            self.needs = HashSet::default();
        }
        self.nimbers.len() * ENTRY_BYTES <= max_bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn needs_that_differ_in_a_few_bits_are_kept_apart() {
        let mut claimed = Claimed::default();
        for len in 2..20 {
            for (place, byte) in (0..len).flat_map(|place| (1..16).map(move |byte| (place, byte))) {
                let mut key = vec![0; len];
                key[place] = byte;
                for value in 0..8 {
                    assert!(claimed.insert_need(&key, value), "{key:?} and {value}");
                }
            }
        }
    }
}
