//! Memory that threads share and hand out without locks.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::address::{Address, MAX_ADDRESS};
use super::block::Block;

/// A block that is handed out from its start, and only ever freed as a whole.
///
/// Word 0 is never handed out, so that the address 0 can mean "none".
pub(super) struct Arena {
    block: Block,
    /// How many words of the block may be used.
    capacity: usize,
    used: AtomicUsize,
    /// The most words that were in use before the last `clear`.
    earlier_peak: usize,
}

/// An arena, open for use by many threads.
#[derive(Clone, Copy)]
pub(crate) struct Words<'a> {
    words: &'a [AtomicU64],
    used: &'a AtomicUsize,
}

/// The part of a table that has no room left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Full {
    Records,
    Lists,
    Index,
}

impl Arena {
    pub fn reserve(words: usize) -> Option<Self> {
        let block = Block::reserve((words as u64).min(MAX_ADDRESS) as usize)?;
        Some(Self { capacity: block.len(), block, used: AtomicUsize::new(1), earlier_peak: 0 })
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// Sets the capacity, as far as the block reaches. No more words than that may be in use.
    pub fn set_capacity(&mut self, words: usize) {
        self.capacity = words.min(self.block.len());
    }

    pub fn used(&self) -> usize {
        self.used.load(Relaxed).min(self.capacity)
    }

    /// The most words that have been in use, whose pages it therefore holds.
    pub fn peak(&self) -> usize {
        self.earlier_peak.max(self.used())
    }

    pub fn clear(&mut self) {
        self.truncate(1);
    }

    /// Takes back the words from an address on.
    pub fn truncate(&mut self, end: Address) {
        self.earlier_peak = self.peak();
        *self.used.get_mut() = end;
    }

    /// Clears it, and gives its pages back to the system. `None` if the system refuses.
    pub fn release(&mut self) -> Option<()> {
        self.clear();
        self.earlier_peak = 0;
        self.block.release()
    }

    pub fn open(&mut self) -> Words<'_> {
        self.open_up_to(self.capacity)
    }

    /// Opens no more than the first `limit` words.
    pub fn open_up_to(&mut self, limit: usize) -> Words<'_> {
        let end = limit.min(self.capacity).min(self.block.provided());
        Words { words: self.block.words(end), used: &self.used }
    }

    /// Provides more of the first `limit` words, and says whether any were missing.
    pub fn grow_towards(&mut self, limit: usize) -> bool {
        let provided = self.block.provided();
        let end = limit.min(self.capacity).min(provided.saturating_mul(2));
        self.block.words(end);
        provided < end
    }

    /// Provides every word of its capacity.
    pub fn grow_fully(&mut self) {
        self.block.words(self.capacity);
    }
}

impl<'a> Words<'a> {
    /// Copies `len` words in and returns their address, if there is room. The caller publishes the address.
    pub fn push(self, len: usize, content: impl IntoIterator<Item = u64>) -> Option<Address> {
        let advance = |used: usize| if used + len <= self.words.len() { Some(used + len) } else { None };
        let start = self.used.fetch_update(Relaxed, Relaxed, advance).ok()?;
        for (word, value) in self.words[start..start + len].iter().zip(content) {
            word.store(value, Relaxed);
        }
        Some(start)
    }

    /// The words from `address` on.
    #[inline]
    pub fn at(self, address: Address) -> &'a [AtomicU64] {
        &self.words[address..]
    }

    pub fn used(self) -> usize {
        self.used.load(Relaxed)
    }

    /// Takes the words below an address as handed out, without touching them.
    #[cfg(test)]
    pub fn skip_to(self, address: Address) {
        self.used.store(address, Relaxed);
    }
}
