//! The options of a component, made once and kept as words.
//!
//! ```text
//!  list:    | its length | option | option | …
//!  option:  | nimber of its settled parts : imported, count of the others | part | …     cheapest part first
//!  part:    | hash, or record | estimate : leanings, key length | key …
//! ```
//!
//! Few options are ever entered, so the others get no record: their keys stay here, and vanish with the list. A
//! part that had a record when the list was made has no key here, and one with a very long key is given a record.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use sprague_core::{Leanings, Nimber};

use super::address::Address;
use super::arena::Full;
use super::key::{Hash, Key};
use super::records::{Record, Table};
use crate::costs::{Costs, Guess};
use crate::word::{WORD, high, join, low};

/// This bit is set beside the count of open parts if a settled one rests on imported values.
const IMPORTED: u32 = 1 << 31;

/// The word of a part that holds twice the address of its record, or else the hash of its key, which is odd.
const HASH_OR_RECORD: usize = 0;
/// The word of a part that holds its [`Guess`], and the length of its key.
const GUESS_AND_LENGTH: usize = 1;
/// The word of a part at which its key starts.
const KEY: usize = 2;

/// The most bytes of a key in a list.
pub(super) const MAX_LISTED_KEY_BYTES: usize = u16::MAX as usize;

/// What the settled parts of an option add up to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Settled {
    pub nimber: Nimber,
    pub imported: bool,
}

/// The first word of an option.
#[derive(Clone, Copy)]
pub(crate) struct OptionHeader {
    pub settled: Settled,
    /// How many parts follow, which were not settled when the list was made.
    pub parts: u32,
}

impl OptionHeader {
    #[inline]
    pub(super) fn to_word(self) -> u64 {
        let mark = if self.settled.imported { IMPORTED } else { 0 };
        join(self.settled.nimber, self.parts | mark)
    }

    #[inline]
    fn from_word(word: u64) -> Self {
        let settled = Settled { nimber: high(word), imported: low(word) & IMPORTED != 0 };
        Self { settled, parts: low(word) & !IMPORTED }
    }
}

/// The first word of a part.
#[inline]
pub(super) fn hash_or_record(hash: Hash, record: Option<Record>) -> u64 {
    record.map_or(hash, |record| 2 * record.0 as u64)
}

/// The second word of a part.
#[inline]
pub(super) fn guess_and_length(guess: Guess, key_len: usize) -> u64 {
    join(guess.costs.to_short_bits(), u32::from(guess.leanings.to_bits()) << u16::BITS | key_len as u32)
}

/// The length of the key in the second word of a part.
#[inline]
fn length_in(word: u64) -> u16 {
    word as u16
}

/// The record in the first word of a part, unless that word is a hash.
#[inline]
fn record_in(word: u64) -> Option<Record> {
    if word.is_multiple_of(2) { Some(Record((word / 2) as Address)) } else { None }
}

/// A walk through a list. Each option's parts must be taken before the next option.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a>(&'a [AtomicU64]);

impl<'a> Cursor<'a> {
    pub fn new(table: &Table<'a>, list: Address) -> Self {
        let words = table.lists.at(list);
        let len = words[0].load(Relaxed) as usize;
        Self(&words[1..len])
    }

    #[inline]
    pub fn next_option(&mut self) -> Option<OptionHeader> {
        let word = self.0.split_off_first()?;
        Some(OptionHeader::from_word(word.load(Relaxed)))
    }

    #[inline]
    pub fn next_part(&mut self) -> Part<'a> {
        let key_len = usize::from(length_in(self.0[GUESS_AND_LENGTH].load(Relaxed)));
        let (part, rest) = self.0.split_at(KEY + key_len.div_ceil(WORD));
        self.0 = rest;
        Part(part)
    }
}

/// A component of an option.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a>(&'a [AtomicU64]);

impl<'a> Part<'a> {
    #[inline]
    fn own_key(self) -> Key<'a> {
        Key::stored(&self.0[KEY..], length_in(self.0[GUESS_AND_LENGTH].load(Relaxed)).into())
    }

    /// Its key, wherever that is kept.
    pub fn key(self, table: &Table<'a>) -> Key<'a> {
        match self.record(table) {
            Some(record) => table.key(record),
            None => self.own_key(),
        }
    }

    #[inline]
    pub fn guess(self) -> Guess {
        let word = self.0[GUESS_AND_LENGTH].load(Relaxed);
        let leanings = Leanings::from_bits((low(word) >> u16::BITS) as u16);
        Guess { costs: Costs::from_short_bits(high(word)), leanings }
    }

    /// Its record, if it has one by now. The whole key is compared once, and the address then kept.
    #[inline(always)]
    pub fn record(self, table: &Table<'_>) -> Option<Record> {
        let word = self.0[HASH_OR_RECORD].load(Acquire);
        if let Some(record) = record_in(word) {
            return Some(record);
        }
        let record = table.find(word, self.own_key())?;
        self.0[HASH_OR_RECORD].store(hash_or_record(word, Some(record)), Release);
        Some(record)
    }

    /// Finds its record, or makes it.
    pub fn enter(self, table: &Table<'_>) -> Result<Record, Full> {
        let word = self.0[HASH_OR_RECORD].load(Acquire);
        match record_in(word) {
            Some(record) => Ok(record),
            None => table.enter_hashed(word, self.own_key()),
        }
    }
}
