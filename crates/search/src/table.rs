//! The shared table: a record for each component that the search has entered.
//!
//! ```text
//!  record                              couple                      option list (see `list`)
//!  +--------------------------+        +------------------+
//!  | knowledge                |   .--> | heap|busy | next |--> …
//!  | key length | couples   --+---'    | win cost  | loss |
//!  | work       | list      --+---.    +------------------+
//!  | key …                    |   '--------------------------> …
//!  +--------------------------+
//! ```
//!
//! Only the knowledge and the key bear on an answer. Couples hold guidance, and lists can be made again.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};

use sprague_core::Nimber;

use crate::arena::{Full, Words, high, join, low};
use crate::costs::Costs;
use crate::index::Slots;
use crate::key::{self, Key};
use crate::knowledge::Knowledge;

const KNOWLEDGE: usize = 0;
const LENGTH_AND_COUPLES: usize = 1;
const WORK_AND_LIST: usize = 2;
const KEY: usize = 3;

const COUPLE_WORDS: usize = 2;
/// The low bits of a couple's tag count the threads that are in it; the others hold the low bits of its heap.
const BUSY_BITS: u32 = 12;

/// The address of a record.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Record(pub u32);

/// The guidance for one component with one heap.
#[derive(Clone, Copy)]
pub(crate) struct Couple<'a>(&'a [AtomicU64]);

#[derive(Clone, Copy)]
pub(crate) struct Table<'a> {
    pub index: Slots<'a>,
    pub records: Words<'a>,
    pub lists: Words<'a>,
    /// Couples at lower addresses are forgotten. Each leads only to older ones.
    pub first_couple: u32,
}

impl<'a> Table<'a> {
    #[inline]
    pub fn find(&self, hash: u32, key: Key<'_>) -> Option<Record> {
        self.index.find(hash, |address| self.key(Record(address)).equals(key)).map(Record)
    }

    /// Finds the record of a key, or makes it.
    pub fn enter(&self, hash: u32, key: Key<'_>) -> Result<Record, Full> {
        if let Some(record) = self.find(hash, key) {
            return Ok(record);
        }
        let header = [Knowledge::default().0, join(key.len() as u32, 0), 0];
        let address = self.records.push(KEY + key.words().len(), header.into_iter().chain(key.words()));
        self.index.insert(hash, address.ok_or(Full::Records)?, |other| self.key(Record(other)).equals(key)).map(Record)
    }

    #[inline]
    fn word(&self, record: Record, field: usize) -> &'a AtomicU64 {
        &self.records.at(record.0)[field]
    }

    #[inline]
    pub fn key(&self, record: Record) -> Key<'a> {
        let words = self.records.at(record.0);
        Key::stored(&words[KEY..], high(words[LENGTH_AND_COUPLES].load(Relaxed)))
    }

    #[inline]
    pub fn knowledge(&self, record: Record) -> Knowledge {
        Knowledge(self.word(record, KNOWLEDGE).load(Relaxed))
    }

    pub fn record_of(&self, key: &[u8]) -> Option<Record> {
        self.find(key::hash(key), Key::Bytes(key))
    }

    pub fn knowledge_of(&self, key: &[u8]) -> Knowledge {
        self.record_of(key).map_or(Knowledge::default(), |record| self.knowledge(record))
    }

    pub fn set_knowledge(&self, record: Record, knowledge: Knowledge) {
        self.word(record, KNOWLEDGE).store(knowledge.0, Relaxed);
    }

    /// Adds a fact, which may rest on imported values, to what is known. True if that is news.
    pub fn learn(&self, record: Record, imported: bool, fact: impl Fn(Knowledge) -> Knowledge) -> bool {
        let news = |old: u64| {
            let (old, new) = (Knowledge(old), fact(Knowledge(old)));
            (new.marked(false) != old.marked(false)).then(|| new.marked(imported || old.is_imported()).0)
        };
        self.word(record, KNOWLEDGE).fetch_update(Relaxed, Relaxed, news).is_ok()
    }

    /// The address of its option list.
    #[inline]
    pub fn list(&self, record: Record) -> Option<u32> {
        Some(low(self.word(record, WORK_AND_LIST).load(Acquire))).filter(|&address| address != 0)
    }

    pub fn set_list(&self, record: Record, list: Option<u32>) {
        self.update(record, WORK_AND_LIST, |word| join(high(word), list.unwrap_or(0)));
    }

    /// How many expansions were made under it.
    pub fn work(&self, record: Record) -> u32 {
        high(self.word(record, WORK_AND_LIST).load(Relaxed))
    }

    pub fn add_work(&self, record: Record, work: u64) {
        let work = u32::try_from(work).unwrap_or(u32::MAX);
        self.update(record, WORK_AND_LIST, |word| join(high(word).saturating_add(work), low(word)));
    }

    fn update(&self, record: Record, field: usize, change: impl Fn(u64) -> u64) {
        self.word(record, field).update(AcqRel, Acquire, change);
    }

    #[inline]
    fn couples_from(&self, first: u32) -> impl Iterator<Item = Couple<'a>> + use<'a> {
        let Self { records, first_couple, .. } = *self;
        let at = move |address: u32| (address >= first_couple).then(|| Couple(&records.at(address)[..COUPLE_WORDS]));
        std::iter::successors(at(first), move |couple| at(low(couple.0[0].load(Relaxed))))
    }

    #[inline]
    fn couples(&self, record: Record) -> impl Iterator<Item = Couple<'a>> + use<'a> {
        self.couples_from(low(self.word(record, LENGTH_AND_COUPLES).load(Acquire)))
    }

    #[inline]
    pub fn couple(&self, record: Record, heap: Nimber) -> Option<Couple<'a>> {
        self.couples(record).find(|couple| couple.is_for(heap))
    }

    /// Finds the couple, or makes it with these costs.
    pub fn enter_couple(&self, record: Record, heap: Nimber, costs: Costs) -> Result<Couple<'a>, Full> {
        let head = self.word(record, LENGTH_AND_COUPLES);
        loop {
            let old = head.load(Acquire);
            if let Some(couple) = self.couples_from(low(old)).find(|couple| couple.is_for(heap)) {
                return Ok(couple);
            }
            let words = [join(heap << BUSY_BITS, low(old)), costs.to_bits()];
            let address = self.records.push(COUPLE_WORDS, words).ok_or(Full::Records)?;
            // Whoever wins the race, the next turn of the loop looks again.
            let _ = head.compare_exchange(old, join(high(old), address), AcqRel, Acquire);
        }
    }

    /// The couples that are still of use.
    pub fn open_couples(&self, record: Record) -> impl Iterator<Item = Couple<'a>> + use<'a> {
        let is_open = self.knowledge(record).nimber().is_none();
        self.couples(record).filter(move |_| is_open)
    }

    /// How many words `copy` takes.
    pub fn size(&self, record: Record) -> usize {
        KEY + self.key(record).words().len() + COUPLE_WORDS * self.open_couples(record).count()
    }

    /// Copies a record without its list to another arena. No other thread may be running.
    pub fn copy(&self, record: Record, to: Words<'_>) -> Option<u32> {
        let mut couples = 0;
        for couple in self.open_couples(record) {
            couples = to.push(COUPLE_WORDS, [join(couple.tag(), couples), couple.costs().to_bits()])?;
        }
        let key = self.key(record);
        let header = [self.knowledge(record).0, join(key.len() as u32, couples), join(self.work(record), 0)];
        to.push(KEY + key.words().len(), header.into_iter().chain(key.words()))
    }
}

impl Couple<'_> {
    #[inline]
    fn tag(self) -> u32 {
        high(self.0[0].load(Relaxed))
    }

    /// The low bits of its heap, which are all of it in any real game.
    pub fn heap(self) -> Nimber {
        self.tag() >> BUSY_BITS
    }

    #[inline]
    fn is_for(self, heap: Nimber) -> bool {
        self.tag() >> BUSY_BITS << BUSY_BITS == heap << BUSY_BITS
    }

    /// How many threads, or jobs of a cluster, are in it.
    #[inline]
    pub fn busy(self) -> u32 {
        self.tag() & ((1 << BUSY_BITS) - 1)
    }

    pub fn arrive(self) {
        self.0[0].fetch_add(join(1, 0), Relaxed);
    }

    pub fn leave(self) {
        self.0[0].fetch_sub(join(1, 0), Relaxed);
    }

    #[inline]
    pub fn costs(self) -> Costs {
        Costs::from_bits(self.0[1].load(Relaxed))
    }

    pub fn set_costs(self, costs: Costs) {
        self.0[1].store(costs.to_bits(), Relaxed);
    }
}
