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

use super::address::{Address, MAX_NUMBER, address_in, number_in, pack};
use super::arena::{Full, Words};
use super::index::Slots;
use super::key::{self, Hash, Key};
use super::knowledge::Knowledge;
use crate::costs::Costs;
use crate::sink::{KeptNimber, ResultSink};

/// The word of a record that holds its [`Knowledge`].
const KNOWLEDGE: usize = 0;
/// The word of a record that holds the length of its key, and the address of its newest couple.
const LENGTH_AND_COUPLES: usize = 1;
/// The word of a record that holds its count of expansions, and the address of its option list.
const WORK_AND_LIST: usize = 2;
/// The word of a record at which its key starts.
const KEY: usize = 3;

/// The word of a couple that holds its tag, and the address of the next couple of its record.
const TAG_AND_NEXT: usize = 0;
/// The word of a couple that holds its [`Costs`].
const COSTS: usize = 1;
/// How many words a couple has.
const COUPLE_WORDS: usize = 2;
/// The low bits of a couple's tag count the threads that are in it; the others hold the low bits of its heap.
const BUSY_BITS: u32 = 12;

/// The address of a record.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Record(pub(super) Address);

/// What is known of a key, and its record if it has one.
#[derive(Clone, Copy, Default)]
pub(crate) struct Found {
    pub record: Option<Record>,
    pub knowledge: Knowledge,
}

/// The guidance for one component with one heap.
#[derive(Clone, Copy)]
pub(crate) struct Couple<'a>(&'a [AtomicU64]);

/// The table, open for use by many threads. While it is open it only grows.
#[derive(Clone, Copy)]
pub(crate) struct Table<'a> {
    pub(super) index: Slots<'a>,
    pub(super) records: Words<'a>,
    pub(super) lists: Words<'a>,
    /// Couples at lower addresses are forgotten. Each couple leads only to older ones.
    pub(super) first_couple: Address,
    /// The sink that may have nimbers which the table has not.
    pub(super) archive: Option<&'a dyn ResultSink>,
}

impl<'a> Table<'a> {
    pub fn with_archive(self, archive: Option<&'a dyn ResultSink>) -> Self {
        Self { archive, ..self }
    }

    #[inline(always)]
    pub fn find(&self, hash: Hash, key: Key<'_>) -> Option<Record> {
        self.index.find(hash, move |address| self.key(Record(address)).equals(key)).map(Record)
    }

    /// Finds the record of a key whose hash is known, or makes it.
    pub fn enter_hashed(&self, hash: Hash, key: Key<'_>) -> Result<Record, Full> {
        if let Some(record) = self.find(hash, key) {
            return Ok(record);
        }
        if key.len() > MAX_NUMBER as usize {
            return Err(Full::Records);
        }
        let header = [Knowledge::default().0, pack(key.len() as u32, 0), 0];
        // A look-up goes on when the index is full, and must not fill the arena with records that it cannot file.
        self.index.check_room()?;
        let address = push_record(self.records, header, key).ok_or(Full::Records)?;
        self.index.insert(hash, address, |other| self.key(Record(other)).equals(key)).map(Record)
    }

    /// Finds the record of a key, or makes it with what the archive knows.
    pub fn enter(&self, key: &[u8]) -> Result<Record, Full> {
        let hash = key::hash(key);
        match self.look_up(hash, key).record {
            Some(record) => Ok(record),
            None => self.enter_hashed(hash, Key::Bytes(key)),
        }
    }

    /// All records, in no order.
    pub fn all_records(&self) -> impl Iterator<Item = Record> + use<'a> {
        self.index.addresses().map(Record)
    }

    /// How many words the records and their couples take.
    pub fn record_words(&self) -> usize {
        self.records.used()
    }

    #[inline]
    fn word(&self, record: Record, field: usize) -> &'a AtomicU64 {
        &self.records.at(record.0)[field]
    }

    #[inline]
    pub fn key(&self, record: Record) -> Key<'a> {
        let words = self.records.at(record.0);
        Key::stored(&words[KEY..], number_in(words[LENGTH_AND_COUPLES].load(Relaxed)))
    }

    #[inline]
    pub fn knowledge(&self, record: Record) -> Knowledge {
        Knowledge(self.word(record, KNOWLEDGE).load(Relaxed))
    }

    /// What is known of a component, which is nothing if it has no record.
    #[inline]
    pub fn knowledge_if_any(&self, record: Option<Record>) -> Knowledge {
        record.map_or(Knowledge::default(), |record| self.knowledge(record))
    }

    pub fn record_of(&self, key: &[u8]) -> Option<Record> {
        self.find(key::hash(key), Key::Bytes(key))
    }

    /// Finds what the table or its archive knows of a key. What the archive knows gets a record, if there is room.
    #[inline]
    pub fn look_up(&self, hash: Hash, key: &[u8]) -> Found {
        if let Some(record) = self.find(hash, Key::Bytes(key)) {
            return Found { record: Some(record), knowledge: self.knowledge(record) };
        }
        match self.archive.and_then(|archive| archive.find_nimber(key)) {
            Some(kept) => self.restore(hash, key, kept),
            None => Found::default(),
        }
    }

    #[cold]
    fn restore(&self, hash: Hash, key: &[u8], kept: KeptNimber) -> Found {
        let knowledge = Knowledge::exactly(kept.nimber).with_imported(kept.note.imported);
        let record = self.enter_hashed(hash, Key::Bytes(key)).ok();
        if let Some(record) = record {
            self.set_knowledge(record, knowledge);
            self.add_work(record, kept.note.expansions());
        }
        Found { record, knowledge }
    }

    pub fn knowledge_of(&self, key: &[u8]) -> Knowledge {
        self.look_up(key::hash(key), key).knowledge
    }

    /// How many expansions a key has taken, as far as the table or its archive knows.
    pub fn work_of(&self, key: &[u8]) -> u64 {
        match self.record_of(key) {
            Some(record) => self.work(record).into(),
            None => self.archive.and_then(|archive| archive.find_nimber(key)).map_or(0, |kept| kept.note.expansions()),
        }
    }

    pub fn set_knowledge(&self, record: Record, knowledge: Knowledge) {
        self.word(record, KNOWLEDGE).store(knowledge.0, Relaxed);
    }

    /// Adds a fact, which may rest on imported values, to what is known. Returns whether the fact is new.
    pub fn learn(&self, record: Record, imported: bool, add_fact: impl Fn(Knowledge) -> Knowledge) -> bool {
        let update = |word: u64| {
            let old = Knowledge(word);
            let new = add_fact(old);
            if new.with_imported(false) == old.with_imported(false) {
                return None;
            }
            Some(new.with_imported(imported || old.is_imported()).0)
        };
        self.word(record, KNOWLEDGE).fetch_update(Relaxed, Relaxed, update).is_ok()
    }

    /// The address of a record's option list.
    #[inline]
    pub fn list(&self, record: Record) -> Option<Address> {
        match address_in(self.word(record, WORK_AND_LIST).load(Acquire)) {
            0 => None,
            address => Some(address),
        }
    }

    pub fn set_list(&self, record: Record, list: Option<Address>) {
        self.word(record, WORK_AND_LIST).update(AcqRel, Acquire, |word| pack(number_in(word), list.unwrap_or(0)));
    }

    /// How many expansions were made under a record. The count stops at [`MAX_NUMBER`].
    pub fn work(&self, record: Record) -> u32 {
        number_in(self.word(record, WORK_AND_LIST).load(Relaxed))
    }

    pub fn add_work(&self, record: Record, work: u64) {
        let work = work.min(MAX_NUMBER.into()) as u32;
        let add = |word: u64| pack(MAX_NUMBER.min(number_in(word) + work), address_in(word));
        self.word(record, WORK_AND_LIST).update(AcqRel, Acquire, add);
    }

    /// The couple at an address, unless the address is 0 or the couple is forgotten.
    #[inline]
    fn couple_at(&self, address: Address) -> Option<Couple<'a>> {
        if address < self.first_couple {
            return None;
        }
        Some(Couple(&self.records.at(address)[..COUPLE_WORDS]))
    }

    #[inline]
    fn couples_from(&self, first: Address) -> impl Iterator<Item = Couple<'a>> + use<'a> {
        let table = *self;
        std::iter::successors(table.couple_at(first), move |couple| table.couple_at(couple.next()))
    }

    #[inline]
    fn couples(&self, record: Record) -> impl Iterator<Item = Couple<'a>> + use<'a> {
        self.couples_from(address_in(self.word(record, LENGTH_AND_COUPLES).load(Acquire)))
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
            if let Some(couple) = self.couples_from(address_in(old)).find(|couple| couple.is_for(heap)) {
                return Ok(couple);
            }
            let words = [pack(heap << BUSY_BITS, address_in(old)), costs.to_bits()];
            let address = self.records.push(COUPLE_WORDS, words).ok_or(Full::Records)?;
            // Whoever wins the race, the next turn of the loop looks again.
            let _ = head.compare_exchange(old, pack(number_in(old), address), AcqRel, Acquire);
        }
    }

    /// The couples of a record, unless its nimber is known and they are of no more use.
    pub fn open_couples(&self, record: Record) -> impl Iterator<Item = Couple<'a>> + use<'a> {
        let is_open = self.knowledge(record).nimber().is_none();
        self.couples(record).filter(move |_| is_open)
    }

    /// How many words `copy` takes.
    pub(super) fn size(&self, record: Record) -> usize {
        KEY + self.key(record).words().len() + COUPLE_WORDS * self.open_couples(record).count()
    }

    /// Copies a record without its list to another arena. No thread may be searching.
    pub(super) fn copy(&self, record: Record, to: Words<'_>) -> Option<Address> {
        let mut newest_couple = 0;
        for couple in self.open_couples(record) {
            newest_couple = to.push(COUPLE_WORDS, [pack(couple.tag(), newest_couple), couple.costs().to_bits()])?;
        }
        let key = self.key(record);
        let header = [self.knowledge(record).0, pack(key.len() as u32, newest_couple), pack(self.work(record), 0)];
        push_record(to, header, key)
    }
}

#[inline]
fn push_record(to: Words<'_>, header: [u64; KEY], key: Key<'_>) -> Option<Address> {
    to.push(KEY + key.words().len(), header.into_iter().chain(key.words()))
}

impl Couple<'_> {
    #[inline]
    fn tag(self) -> u32 {
        number_in(self.0[TAG_AND_NEXT].load(Relaxed))
    }

    #[inline]
    fn next(self) -> Address {
        address_in(self.0[TAG_AND_NEXT].load(Relaxed))
    }

    /// The low bits of its heap, which are all of it in any real game.
    pub fn heap(self) -> Nimber {
        self.tag() >> BUSY_BITS
    }

    #[inline]
    fn is_for(self, heap: Nimber) -> bool {
        self.heap() == heap & (MAX_NUMBER >> BUSY_BITS)
    }

    /// How many threads, or jobs of a cluster, are in it.
    #[inline]
    pub fn busy(self) -> u32 {
        self.tag() & ((1 << BUSY_BITS) - 1)
    }

    pub fn arrive(self) {
        self.0[TAG_AND_NEXT].fetch_add(pack(1, 0), Relaxed);
    }

    pub fn leave(self) {
        self.0[TAG_AND_NEXT].fetch_sub(pack(1, 0), Relaxed);
    }

    #[inline]
    pub fn costs(self) -> Costs {
        Costs::from_bits(self.0[COSTS].load(Relaxed))
    }

    pub fn set_costs(self, costs: Costs) {
        self.0[COSTS].store(costs.to_bits(), Relaxed);
    }
}
