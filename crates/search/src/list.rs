//! The options of a component, made once and kept as words.
//!
//! ```text
//!  list:    | its length | option | option | …
//!  option:  | nimber of its settled parts : imported, count of the others | part | …     cheapest part first
//!  part:    | hash : record, or 0 | estimate : key length | key …
//! ```
//!
//! Few options are ever entered, so the others get no record: their keys stay here, and vanish with the list. A
//! part that had a record when the list was made has no key here.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use hashbrown::HashTable;
use sprague_core::{Component, Game, Nimber};

use crate::arena::{Full, WORD, high, join, low};
use crate::costs::Costs;
use crate::key::{self, Key};
use crate::knowledge::Knowledge;
use crate::table::{Record, Table};

/// Set beside the count of open parts if a settled one rests on imported values.
const IMPORTED: u32 = 1 << 31;

/// What the settled parts of an option add up to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Settled {
    pub nimber: Nimber,
    pub imported: bool,
}

/// A component of an option.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a>(&'a [AtomicU64]);

/// A walk through a list. Each option's parts must be taken before the next option.
pub(crate) struct Cursor<'a>(&'a [AtomicU64]);

impl<'a> Cursor<'a> {
    pub fn new(table: &Table<'a>, list: u32) -> Self {
        let words = table.lists.at(list);
        Self(&words[1..words[0].load(Relaxed) as usize])
    }

    /// The option's settled parts, and how many others it has.
    #[inline]
    pub fn option(&mut self) -> Option<(Settled, u32)> {
        let header = self.0.split_off_first()?.load(Relaxed);
        Some((Settled { nimber: high(header), imported: low(header) & IMPORTED != 0 }, low(header) & !IMPORTED))
    }

    #[inline]
    pub fn part(&mut self) -> Part<'a> {
        let (part, rest) = self.0.split_at(2 + (low(self.0[1].load(Relaxed)) as usize).div_ceil(WORD));
        self.0 = rest;
        Part(part)
    }
}

impl<'a> Part<'a> {
    #[inline]
    fn key(self) -> Key<'a> {
        Key::stored(&self.0[2..], low(self.0[1].load(Relaxed)))
    }

    #[inline]
    pub fn estimate(self) -> Costs {
        Costs::from_short_bits(high(self.0[1].load(Relaxed)))
    }

    /// Its record, if it has one by now. The whole key is compared once, and the address then kept.
    #[inline]
    pub fn record(self, table: &Table<'_>) -> Option<Record> {
        let word = self.0[0].load(Acquire);
        if low(word) != 0 {
            return Some(Record(low(word)));
        }
        table.find(high(word), self.key()).inspect(|record| self.0[0].store(join(high(word), record.0), Release))
    }

    pub fn enter(self, table: &Table<'_>) -> Result<Record, Full> {
        self.record(table).map_or_else(|| table.enter(high(self.0[0].load(Relaxed)), self.key()), Ok)
    }
}

/// An unsettled part of the option being added.
struct Open {
    at: usize,
    hash: u32,
    record: Option<Record>,
    estimate: Costs,
}

/// Builds one list at a time.
#[derive(Default)]
pub(crate) struct Builder {
    words: Vec<u64>,
    /// The hash and the start in `words` of each distinct option.
    seen: HashTable<(u32, u32)>,
    open: Vec<Open>,
}

impl Builder {
    pub fn clear(&mut self) {
        self.words.clear();
        self.words.push(0);
        self.seen.clear();
    }

    /// The most bytes that it holds, should its buffers double once more.
    pub fn bytes(&self) -> usize {
        2 * (self.words.len() * WORD + self.seen.len() * 3 * WORD)
    }

    /// Adds an option, unless an equal one is there. Returns its nimber if all its parts are settled.
    #[inline]
    pub fn add<G: Game>(&mut self, game: &G, table: &Table<'_>, option: &[G::Component]) -> Option<Settled> {
        let settled = self.sort_parts(game, table, option);
        let start = self.words.len();
        self.words.push(join(settled.nimber, self.open.len() as u32 | (IMPORTED * u32::from(settled.imported))));
        let mut hash = settled.nimber;
        for part in &self.open {
            let key = Key::Bytes(if part.record.is_some() { &[] } else { option[part.at].key() });
            self.words.push(join(part.hash, part.record.map_or(0, |record| record.0)));
            self.words.push(join(part.estimate.to_short_bits(), key.len() as u32));
            self.words.extend(key.words());
            hash = hash.wrapping_add(part.hash);
        }
        let spread = |hash: u32| u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let (words, added) = (&self.words, &self.words[start..]);
        let is_same = |&(other, at): &(u32, u32)| other == hash && words[at as usize..].starts_with(added);
        if self.seen.find(spread(hash), is_same).is_some() {
            self.words.truncate(start);
        } else {
            self.seen.insert_unique(spread(hash), (hash, start as u32), |&(hash, _)| spread(hash));
        }
        self.open.is_empty().then_some(settled)
    }

    /// Fills `open`, and returns the nimber of the other parts. Two equal parts add up to nothing.
    #[inline]
    fn sort_parts<G: Game>(&mut self, game: &G, table: &Table<'_>, option: &[G::Component]) -> Settled {
        let mut settled = Settled::default();
        self.open.clear();
        for (at, component) in option.iter().enumerate() {
            let hash = key::hash(component.key());
            let record = table.find(hash, Key::Bytes(component.key()));
            let is_twin = |other: &Open| other.hash == hash && option[other.at].key() == component.key();
            let knowledge = record.map_or(Knowledge::default(), |record| table.knowledge(record));
            if let Some(nimber) = knowledge.nimber() {
                settled.nimber ^= nimber;
                settled.imported |= knowledge.is_imported();
            } else if let Some(twin) = self.open.iter().position(is_twin) {
                self.open.swap_remove(twin);
            } else {
                self.open.push(Open { at, hash, record, estimate: game.estimate(component).into() });
            }
        }
        if self.open.len() > 1 {
            self.open.sort_unstable_by_key(|part| (part.estimate.loss.to_bits(), part.hash));
        }
        settled
    }

    /// Copies the list into the table, and returns its address.
    pub fn finish(&mut self, table: &Table<'_>) -> Result<u32, Full> {
        self.words[0] = self.words.len() as u64;
        table.lists.push(self.words.len(), self.words.iter().copied()).ok_or(Full::Lists)
    }
}
