//! Finds records by the hash of their key: open addressing that threads share without locks.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicU64, AtomicUsize};

use crate::arena::{Block, Full, high, join, low};

const FIRST_SIZE: usize = 1 << 12;
/// There is a word of marks for this many slots.
const SLOTS_PER_WORD: usize = 8;

/// Slots that hold a hash and an address each, or zero. Only the first `size` are used, so that a small search
/// stays in the cache.
///
/// Most look-ups fail. Each entry therefore also sets a *mark*, two bits chosen by its hash; the marks are small enough to
/// stay in the cache for longer, and a look-up whose mark is clear ends there.
pub(crate) struct Index {
    block: Block,
    marks: Block,
    size: usize,
    count: AtomicUsize,
}

/// An index, open for use by many threads.
#[derive(Clone, Copy)]
pub(crate) struct Slots<'a> {
    slots: &'a [AtomicU64],
    marks: &'a [AtomicU64],
    count: &'a AtomicUsize,
    limit: usize,
}

/// Entries take up to half as many words as the slots and the marks have.
fn limit(slots: usize) -> usize {
    (slots + slots / SLOTS_PER_WORD) / 2
}

impl Index {
    pub fn reserve(slots: usize) -> Option<Self> {
        let block = Block::reserve(slots - slots / (SLOTS_PER_WORD + 1))?;
        let marks = Block::reserve(block.len().div_ceil(SLOTS_PER_WORD))?;
        Some(Self { size: FIRST_SIZE.min(block.len()), block, marks, count: AtomicUsize::new(0) })
    }

    /// The words in use.
    pub fn words(&self) -> usize {
        self.size + self.size / SLOTS_PER_WORD
    }

    /// The most entries that it can ever take.
    pub fn capacity(&self) -> usize {
        limit(self.block.len())
    }

    pub fn open(&mut self) -> Slots<'_> {
        let marks = self.size.div_ceil(SLOTS_PER_WORD).min(self.marks.len());
        let (slots, marks) = (&self.block.words()[..self.size], &self.marks.words()[..marks]);
        Slots { slots, marks, count: &self.count, limit: limit(self.size) }
    }

    /// Doubles the size, if there is room.
    pub fn grow(&mut self) -> bool {
        if self.size == self.block.len() {
            return false;
        }
        self.resize(self.block.len().min(2 * self.size), Some);
        true
    }

    /// Replaces each address by what `moved` makes of it, or drops it.
    pub fn rebuild(&mut self, moved: impl FnMut(u32) -> Option<u32>) {
        self.resize(self.size, moved);
    }

    fn resize(&mut self, size: usize, mut moved: impl FnMut(u32) -> Option<u32>) {
        let mut kept = Vec::with_capacity(self.count.load(Relaxed).min(self.size));
        for slot in self.open().slots {
            let entry = slot.load(Relaxed);
            if entry != 0 {
                slot.store(0, Relaxed);
                kept.extend(moved(low(entry)).map(|address| join(high(entry), address)));
            }
        }
        self.open().marks.iter().for_each(|word| word.store(0, Relaxed));
        self.size = size;
        *self.count.get_mut() = kept.len();
        let slots = self.open();
        for entry in kept {
            slots.place(high(entry), low(entry), |_| false);
        }
    }
}

impl Slots<'_> {
    /// An index that holds nothing and takes nothing.
    pub fn none() -> Self {
        static SLOTS: [AtomicU64; 1] = [AtomicU64::new(0)];
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        Self { slots: &SLOTS, marks: &SLOTS, count: &COUNT, limit: 0 }
    }

    #[inline]
    fn first(self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    /// The word that holds the mark of a hash, and its bits there.
    #[inline]
    fn mark(&self, hash: u32) -> (&AtomicU64, u64) {
        (
            &self.marks[((u64::from(hash) * self.marks.len() as u64) >> 32) as usize],
            1 << (hash % 64) | 1 << (hash / 64 % 64),
        )
    }

    #[inline]
    fn after(self, at: usize) -> usize {
        if at + 1 == self.slots.len() { 0 } else { at + 1 }
    }

    #[inline]
    pub fn find(self, hash: u32, is_it: impl Fn(u32) -> bool) -> Option<u32> {
        let (word, bits) = self.mark(hash);
        if word.load(Relaxed) & bits != bits {
            return None;
        }
        let mut at = self.first(hash);
        loop {
            match self.slots[at].load(Acquire) {
                0 => return None,
                entry if high(entry) == hash && is_it(low(entry)) => return Some(low(entry)),
                _ => at = self.after(at),
            }
        }
    }

    /// Files `address`, and returns it, or the address of an equal record that another thread filed first.
    pub fn insert(self, hash: u32, address: u32, is_it: impl Fn(u32) -> bool) -> Result<u32, Full> {
        let one_more = |count: usize| (count < self.limit).then_some(count + 1);
        self.count.fetch_update(Relaxed, Relaxed, one_more).map_err(|_| Full::Index)?;
        Ok(self.place(hash, address, is_it))
    }

    fn place(self, hash: u32, address: u32, is_it: impl Fn(u32) -> bool) -> u32 {
        let (word, bits) = self.mark(hash);
        word.fetch_or(bits, Relaxed);
        let mut at = self.first(hash);
        loop {
            match self.slots[at].compare_exchange(0, join(hash, address), AcqRel, Acquire) {
                Ok(_) => return address,
                Err(entry) if high(entry) == hash && is_it(low(entry)) => return low(entry),
                Err(_) => at = self.after(at),
            }
        }
    }

    pub fn addresses(self) -> impl Iterator<Item = u32> {
        self.slots.iter().map(|slot| low(slot.load(Acquire))).filter(|&address| address != 0)
    }
}
