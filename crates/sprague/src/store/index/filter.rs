//! A Bloom filter of the keys in a database. A search asks about each option that it makes, and most end here.
//!
//! Its file is its words, little-endian, and then their CRC-32.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use atomic_write_file::AtomicWriteFile;
use xxhash_rust::xxh3::xxh3_64;

/// How many bytes a word has.
const WORD: usize = size_of::<u64>();
/// A word serves up to so many keys. Then about one in a hundred other keys passes.
const KEYS_PER_WORD: usize = 5;
/// The fewest words, which are also those that are read or written at a time.
const MIN_WORDS: usize = 1 << 9;

/// The number of words is a power of two, so that a filter can be halved by laying one half over the other.
pub(super) struct Filter(Vec<AtomicU64>);

/// The most words of a filter that may take `max_bytes`.
fn max_words(max_bytes: usize) -> usize {
    1 << (max_bytes / WORD).max(MIN_WORDS).ilog2()
}

impl Filter {
    /// An empty filter for twice so many keys, as far as `max_bytes` allow.
    pub fn new(keys: usize, max_bytes: usize) -> Self {
        Self::with_words((2 * keys / KEYS_PER_WORD).next_power_of_two().clamp(MIN_WORDS, max_words(max_bytes)))
    }

    fn with_words(count: usize) -> Self {
        Self(std::iter::repeat_with(AtomicU64::default).take(count).collect())
    }

    /// The binary logarithm of its words.
    pub fn size_class(&self) -> usize {
        self.0.len().ilog2() as usize
    }

    /// Whether so many keys are too many for it, and `max_bytes` allow a larger one.
    pub fn should_grow(&self, keys: usize, max_bytes: usize) -> bool {
        keys > KEYS_PER_WORD * self.0.len() && self.0.len() < max_words(max_bytes)
    }

    /// The word of a key, and its four bits there.
    #[inline]
    fn place(&self, key: &[u8]) -> (&AtomicU64, u64) {
        let hash = xxh3_64(key);
        let bits = [40, 46, 52, 58].iter().fold(0, |bits, shift| bits | 1 << ((hash >> shift) % 64));
        (&self.0[hash as usize & (self.0.len() - 1)], bits)
    }

    pub fn insert(&self, key: &[u8]) {
        let (word, bits) = self.place(key);
        word.fetch_or(bits, Relaxed);
    }

    #[inline]
    pub fn may_have(&self, key: &[u8]) -> bool {
        let (word, bits) = self.place(key);
        word.load(Relaxed) & bits == bits
    }

    /// Reads a filter, and halves it until it fits in `max_bytes`. `None` if its file is missing or damaged.
    pub fn read(path: &Path, max_bytes: usize) -> Option<Self> {
        let file = File::open(path).ok()?;
        let file_words = file.metadata().ok()?.len() as usize / WORD;
        if !file_words.is_power_of_two() || file_words < MIN_WORDS {
            return None;
        }
        let mut filter = Self::with_words(file_words.min(max_words(max_bytes)));
        let mut file = BufReader::new(file);
        let mut hasher = crc32fast::Hasher::new();
        let mut chunk = [[0; WORD]; MIN_WORDS];
        for start in (0..file_words).step_by(MIN_WORDS) {
            file.read_exact(chunk.as_flattened_mut()).ok()?;
            hasher.update(chunk.as_flattened());
            let folded_start = start % filter.0.len();
            for (word, &bytes) in filter.0[folded_start..].iter_mut().zip(&chunk) {
                *word.get_mut() |= u64::from_le_bytes(bytes);
            }
        }
        let mut checksum = [0; 4];
        file.read_exact(&mut checksum).ok()?;
        if checksum == hasher.finalize().to_le_bytes() { Some(filter) } else { None }
    }

    pub fn write(&self, path: &Path) -> io::Result<()> {
        let mut file = AtomicWriteFile::open(path)?;
        let mut hasher = crc32fast::Hasher::new();
        for words in self.0.chunks(16 * MIN_WORDS) {
            let chunk: Vec<[u8; WORD]> = words.iter().map(|word| word.load(Relaxed).to_le_bytes()).collect();
            hasher.update(chunk.as_flattened());
            file.write_all(chunk.as_flattened())?;
        }
        file.write_all(&hasher.finalize().to_le_bytes())?;
        file.commit()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_filter_has_its_keys_however_often_it_is_halved_and_few_others() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("filter");
        let filter = Filter::new(20_000, usize::MAX);
        for key in 0..20_000u32 {
            filter.insert(&key.to_le_bytes());
        }
        filter.write(&path).unwrap();
        for max_bytes in [0, 20_000, 1 << 30] {
            let read = Filter::read(&path, max_bytes).unwrap();
            assert!((0..20_000u32).all(|key| read.may_have(&key.to_le_bytes())));
        }
        assert!((20_000..40_000u32).filter(|key| filter.may_have(&key.to_le_bytes())).count() < 200);

        let mut bytes = std::fs::read(&path).unwrap();
        bytes[100] ^= 1;
        std::fs::write(&path, bytes).unwrap();
        assert!(Filter::read(&path, 1 << 30).is_none());
    }
}
