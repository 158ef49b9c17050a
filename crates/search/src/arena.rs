//! Fixed blocks of memory that threads share without locks.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use memmap2::MmapMut;
use zerocopy::FromBytes;

pub(crate) const WORD: usize = size_of::<u64>();

/// Words are addressed by 32 bits, so a block holds at most 32 GiB.
const MAX_WORDS: usize = u32::MAX as usize;

#[cfg(target_os = "linux")]
const SMALL_PAGES: usize = 1 << 20;

/// Zeroed words. The system provides each page only when it is first touched.
pub(crate) struct Block(MmapMut);

impl Block {
    /// A block of `words` words, or of fewer if the system refuses so many.
    pub fn reserve(words: usize) -> Option<Self> {
        let sizes = std::iter::successors(Some(words.min(MAX_WORDS)), |words| Some(words / 2));
        let map = sizes.take_while(|&words| words > 0).find_map(|words| MmapMut::map_anon(words * WORD).ok())?;
        // Huge pages are only a hint. A small search stays below them, and so does not wait for them to be zeroed.
        #[cfg(target_os = "linux")]
        if let Some(rest) = map.len().checked_sub(SMALL_PAGES) {
            let _ = map.advise_range(memmap2::Advice::HugePage, SMALL_PAGES, rest);
        }
        Some(Self(map))
    }

    pub fn len(&self) -> usize {
        self.0.len() / WORD
    }

    pub fn words(&mut self) -> &[AtomicU64] {
        <[AtomicU64]>::mut_from_bytes(&mut self.0).expect("a mapping is page-aligned and holds whole words")
    }
}

/// A block that is handed out from its start, and only ever freed as a whole.
pub(crate) struct Arena {
    block: Block,
    used: AtomicUsize,
    most_used: usize,
}

/// An arena, open for use by many threads.
#[derive(Clone, Copy)]
pub(crate) struct Words<'a> {
    words: &'a [AtomicU64],
    used: &'a AtomicUsize,
}

/// A table has no room left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Full {
    Records,
    Lists,
    Index,
}

impl Arena {
    pub fn reserve(words: usize) -> Option<Self> {
        // Word 0 is never handed out, so that address 0 can mean "none".
        Some(Self { block: Block::reserve(words)?, used: AtomicUsize::new(1), most_used: 0 })
    }

    pub fn capacity(&self) -> usize {
        self.block.len()
    }

    pub fn used(&self) -> usize {
        self.used.load(Relaxed).min(self.capacity())
    }

    /// The most words that were in use before the last `clear`.
    pub fn most_used(&self) -> usize {
        self.most_used
    }

    pub fn clear(&mut self) {
        self.most_used = self.most_used.max(self.used());
        *self.used.get_mut() = 1;
    }

    /// Opens no more than the first `limit` words.
    pub fn open(&mut self, limit: usize) -> Words<'_> {
        let words = self.block.words();
        Words { words: &words[..limit.min(words.len())], used: &self.used }
    }
}

impl<'a> Words<'a> {
    /// Copies `len` words in and returns their address, if there is room. The caller publishes the address.
    pub fn push(self, len: usize, content: impl IntoIterator<Item = u64>) -> Option<u32> {
        let fits = |used: usize| Some(used + len).filter(|&end| end <= self.words.len());
        let start = self.used.fetch_update(Relaxed, Relaxed, fits).ok()?;
        for (word, value) in self.words[start..start + len].iter().zip(content) {
            word.store(value, Relaxed);
        }
        Some(start as u32)
    }

    /// The words from `address` on.
    #[inline]
    pub fn at(self, address: u32) -> &'a [AtomicU64] {
        &self.words[address as usize..]
    }

    pub fn used(self) -> usize {
        self.used.load(Relaxed)
    }
}

#[inline]
pub(crate) fn join(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

#[inline]
pub(crate) fn high(word: u64) -> u32 {
    (word >> 32) as u32
}

#[inline]
pub(crate) fn low(word: u64) -> u32 {
    word as u32
}
