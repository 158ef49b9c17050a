//! Keys of components, as they are held in words.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::word::WORD;

/// A whole key: given by the game, or stored in an arena and padded with zeros.
#[derive(Clone, Copy)]
pub(crate) enum Key<'a> {
    Bytes(&'a [u8]),
    Stored { words: &'a [AtomicU64], len: usize },
}

/// Where a key is looked for. Equal hashes prove nothing. Every hash is odd, by which a list tells it from a record.
pub(crate) type Hash = u64;

#[inline]
pub(crate) fn hash(key: &[u8]) -> Hash {
    xxhash_rust::xxh3::xxh3_64(key) | 1
}

impl<'a> Key<'a> {
    /// The key of `len` bytes at the start of `words`.
    #[inline]
    pub fn stored(words: &'a [AtomicU64], len: u32) -> Self {
        Self::Stored { words, len: len as usize }
    }

    #[inline]
    pub fn len(self) -> usize {
        match self {
            Self::Bytes(bytes) => bytes.len(),
            Self::Stored { len, .. } => len,
        }
    }

    #[inline]
    pub fn words(self) -> impl ExactSizeIterator<Item = u64> {
        (0..self.len().div_ceil(WORD)).map(move |index| match self {
            Self::Bytes(bytes) => word_at(bytes, index * WORD),
            Self::Stored { words, .. } => words[index].load(Relaxed),
        })
    }

    #[inline]
    pub fn equals(self, other: Key<'_>) -> bool {
        self.len() == other.len() && self.words().zip(other.words()).all(|(ours, theirs)| ours == theirs)
    }

    /// Replaces the content of `bytes` by the key.
    pub fn write_to(self, bytes: &mut Vec<u8>) {
        bytes.clear();
        bytes.extend(self.words().flat_map(u64::to_le_bytes));
        bytes.truncate(self.len());
    }

    /// Its hash. The content of `buffer` is replaced.
    pub fn hash(self, buffer: &mut Vec<u8>) -> Hash {
        self.write_to(buffer);
        hash(buffer)
    }

    pub fn to_vec(self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write_to(&mut bytes);
        bytes
    }
}

/// The word that starts at the byte `start`, padded with zeros.
#[inline]
fn word_at(bytes: &[u8], start: usize) -> u64 {
    let end = bytes.len().min(start + WORD);
    match bytes[..end].last_chunk() {
        // A short last word is read together with the bytes before it, which are then shifted out.
        Some(&chunk) => u64::from_le_bytes(chunk) >> (8 * (start + WORD).saturating_sub(bytes.len())),
        None => bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}
