//! Finds records by the hash of their key: open addressing that threads share without locks.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::address::{Address, MAX_NUMBER, address_in, number_in, pack};
use super::arena::Full;
use super::block::Block;
use super::key::Hash;
use crate::parallel::map_pieces;

/// How many slots a new index uses.
const FIRST_SIZE: usize = 1 << 12;
/// There is a word of marks for this many slots.
const SLOTS_PER_WORD: usize = 8;
/// A thread takes this many slots at a time, when all are gone through.
const SLOTS_PER_PIECE: usize = 1 << 18;

/// Slots that hold some bits of a hash and an address each, or zero. Only the first `size` are used, so that a small search
/// stays in the cache.
///
/// Most look-ups fail. Each entry therefore also sets a *mark*, two bits chosen by its hash. The marks are small
/// enough to stay in the cache for longer, and a look-up whose mark is clear ends there.
pub(super) struct Index {
    slots: Block,
    marks: Block,
    size: usize,
    max_size: usize,
    count: AtomicUsize,
    /// How many threads go through the slots.
    threads: usize,
}

/// An index, open for use by many threads.
#[derive(Clone, Copy)]
pub(super) struct Slots<'a> {
    slots: &'a [AtomicU64],
    marks: &'a [AtomicU64],
    count: &'a AtomicUsize,
    max_count: usize,
}

/// The bits that a hash sets in one word of the marks.
struct Mark<'a> {
    word: &'a AtomicU64,
    bits: u64,
}

/// How many slots fit in so many words, beside their marks.
fn slots_in(words: usize) -> usize {
    words - words / (SLOTS_PER_WORD + 1)
}

/// How many words so many slots take, with their marks.
fn words_for(slots: usize) -> usize {
    slots + slots / SLOTS_PER_WORD
}

/// How many entries so many slots may hold. A rebuilding copies each entry, and so needs half as many words again.
fn max_count(slots: usize) -> usize {
    words_for(slots) / 2
}

impl Index {
    /// An index that may grow to so many words.
    pub fn reserve(words: usize, threads: usize) -> Option<Self> {
        let slots = Block::reserve(slots_in(words))?;
        let marks = Block::reserve(slots.len().div_ceil(SLOTS_PER_WORD))?;
        let max_size = slots.len();
        Some(Self { slots, marks, size: FIRST_SIZE.min(max_size), max_size, count: AtomicUsize::new(0), threads })
    }

    /// The words in use.
    pub fn words(&self) -> usize {
        words_for(self.size)
    }

    /// The most entries that it can take once it has grown.
    pub fn capacity(&self) -> usize {
        max_count(self.max_size)
    }

    /// Sets how many words it may grow to, as far as they were reserved.
    pub fn set_max_words(&mut self, words: usize) {
        self.max_size = slots_in(words).min(self.slots.len());
    }

    /// Whether it uses more words than it may, so that it must be rebuilt.
    pub fn is_oversized(&self) -> bool {
        self.size > self.max_size
    }

    pub fn open(&mut self) -> Slots<'_> {
        let mark_words = self.size.div_ceil(SLOTS_PER_WORD).min(self.marks.len());
        Slots {
            slots: self.slots.words(self.size),
            marks: self.marks.words(mark_words),
            count: &self.count,
            max_count: max_count(self.size),
        }
    }

    /// Applies `map` to the addresses in the index, a piece at a time and on all threads.
    pub fn map_addresses<R: Send + Default>(
        &mut self,
        map: impl Fn(&mut dyn Iterator<Item = Address>) -> R + Sync,
    ) -> Vec<R> {
        self.map_slots(|slots| map(&mut addresses_in(slots)))
    }

    fn map_slots<R: Send + Default>(&mut self, map: impl Fn(&[AtomicU64]) -> R + Sync) -> Vec<R> {
        let mut threads = vec![(); self.threads];
        map_pieces(&mut threads, self.open().slots.chunks(SLOTS_PER_PIECE), |(), slots| map(slots))
    }

    /// Doubles the size, and says whether there was room to grow. `hash_of` gets an address and a buffer.
    pub fn grow(&mut self, hash_of: impl Fn(Address, &mut Vec<u8>) -> Hash + Sync) -> bool {
        if self.size >= self.max_size {
            return false;
        }
        let pieces = self.take_addresses(Some);
        self.refill(self.max_size.min(2 * self.size), pieces, hash_of);
        true
    }

    /// Replaces each address by what `moved` makes of it, or drops it. No more than the capacity may be kept.
    ///
    /// An oversized index shrinks, and gives its spare pages back. `None` if the system refuses that.
    pub fn rebuild(
        &mut self,
        moved: impl Fn(Address) -> Option<Address> + Sync,
        hash_of: impl Fn(Address, &mut Vec<u8>) -> Hash + Sync,
    ) -> Option<()> {
        let pieces = self.take_addresses(moved);
        let released = if self.is_oversized() { self.slots.release().and(self.marks.release()) } else { Some(()) };
        self.refill(self.size.min(self.max_size), pieces, hash_of);
        released
    }

    /// Empties the index, and returns the addresses that `moved` makes of its own, in pieces.
    fn take_addresses(&mut self, moved: impl Fn(Address) -> Option<Address> + Sync) -> Vec<Vec<Address>> {
        for word in self.open().marks {
            word.store(0, Relaxed);
        }
        self.map_slots(|slots| {
            let mut addresses = Vec::with_capacity(addresses_in(slots).count());
            addresses.extend(addresses_in(slots).filter_map(&moved));
            for slot in slots {
                slot.store(0, Relaxed);
            }
            addresses
        })
    }

    fn refill(
        &mut self,
        size: usize,
        pieces: Vec<Vec<Address>>,
        hash_of: impl Fn(Address, &mut Vec<u8>) -> Hash + Sync,
    ) {
        self.size = size;
        *self.count.get_mut() = pieces.iter().map(Vec::len).sum();
        let mut buffers = vec![Vec::new(); self.threads];
        let slots = self.open();
        map_pieces(&mut buffers, pieces.into_iter(), |buffer, addresses| {
            for address in addresses {
                slots.place(hash_of(address, buffer), address, |_| false);
            }
        });
    }
}

fn addresses_in(slots: &[AtomicU64]) -> impl Iterator<Item = Address> {
    slots.iter().map(|slot| address_in(slot.load(Acquire))).filter(|&address| address != 0)
}

/// Maps the high bits of a hash to an index below `len`, without a division.
#[inline]
fn scale(hash: Hash, len: usize) -> usize {
    ((u128::from(hash) * len as u128) >> Hash::BITS) as usize
}

/// The low bits of a hash, which its slot holds.
#[inline]
fn tag(hash: Hash) -> u32 {
    (hash >> 1) as u32 & MAX_NUMBER
}

impl<'a> Slots<'a> {
    /// An index that holds nothing and takes nothing.
    pub fn none() -> Self {
        static SLOTS: [AtomicU64; 1] = [AtomicU64::new(0)];
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        Self { slots: &SLOTS, marks: &SLOTS, count: &COUNT, max_count: 0 }
    }

    #[inline]
    fn mark(self, hash: Hash) -> Mark<'a> {
        let first_bit = tag(hash) % u64::BITS;
        let second_bit = tag(hash) / u64::BITS % u64::BITS;
        Mark { word: &self.marks[scale(hash, self.marks.len())], bits: 1 << first_bit | 1 << second_bit }
    }

    #[inline]
    fn next_slot(self, slot: usize) -> usize {
        if slot + 1 == self.slots.len() { 0 } else { slot + 1 }
    }

    /// The address that is filed under `hash` and passes `has_key`.
    #[inline(always)]
    pub fn find(&self, hash: Hash, has_key: impl Fn(Address) -> bool) -> Option<Address> {
        let mark = self.mark(hash);
        if mark.word.load(Relaxed) & mark.bits != mark.bits {
            return None;
        }
        self.probe(hash, has_key)
    }

    #[inline(never)]
    fn probe(&self, hash: Hash, has_key: impl Fn(Address) -> bool) -> Option<Address> {
        let mut slot = scale(hash, self.slots.len());
        loop {
            match self.slots[slot].load(Acquire) {
                0 => return None,
                entry if number_in(entry) == tag(hash) && has_key(address_in(entry)) => return Some(address_in(entry)),
                _ => slot = self.next_slot(slot),
            }
        }
    }

    /// Fails if it can take no more entries.
    pub fn check_room(self) -> Result<(), Full> {
        if self.count.load(Relaxed) < self.max_count { Ok(()) } else { Err(Full::Index) }
    }

    /// Files `address`, and returns it, or the address of an equal record that another thread filed first.
    pub fn insert(self, hash: Hash, address: Address, has_key: impl Fn(Address) -> bool) -> Result<Address, Full> {
        let one_more = |count: usize| if count < self.max_count { Some(count + 1) } else { None };
        self.count.fetch_update(Relaxed, Relaxed, one_more).map_err(|_| Full::Index)?;
        Ok(self.place(hash, address, has_key))
    }

    fn place(self, hash: Hash, address: Address, has_key: impl Fn(Address) -> bool) -> Address {
        let mark = self.mark(hash);
        mark.word.fetch_or(mark.bits, Relaxed);
        let mut slot = scale(hash, self.slots.len());
        loop {
            match self.slots[slot].compare_exchange(0, pack(tag(hash), address), AcqRel, Acquire) {
                Ok(_) => return address,
                Err(entry) if number_in(entry) == tag(hash) && has_key(address_in(entry)) => return address_in(entry),
                Err(_) => slot = self.next_slot(slot),
            }
        }
    }

    pub fn addresses(self) -> impl Iterator<Item = Address> {
        addresses_in(self.slots)
    }
}
