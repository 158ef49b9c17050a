//! A Bloom filter of hashes. It only saves time: it has all that was put in, and seems to have a few more.

use crate::hash::scramble;

/// With a word for this many hashes, about one in 300 others seems to be there.
const HASHES_PER_WORD: usize = 2;

pub struct Filter {
    words: Vec<u64>,
}

impl Filter {
    /// An empty filter for so many hashes, which takes at most `max_bytes`.
    pub fn new(count: usize, max_bytes: usize) -> Self {
        Self { words: vec![0; 1 + (count / HASHES_PER_WORD).min(max_bytes / size_of::<u64>())] }
    }

    /// The index of the word of a hash, and its three bits there.
    fn place(&self, hash: u64) -> (usize, u64) {
        let hash = scramble(hash);
        let index = (u128::from(hash) * self.words.len() as u128) >> u64::BITS;
        (index as usize, 1 << (hash % 64) | 1 << (hash / 64 % 64) | 1 << (hash / 4096 % 64))
    }

    pub fn insert(&mut self, hash: u64) {
        let (index, bits) = self.place(hash);
        self.words[index] |= bits;
    }

    pub fn may_have(&self, hash: u64) -> bool {
        let (index, bits) = self.place(hash);
        self.words[index] & bits == bits
    }
}
