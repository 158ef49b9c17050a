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

use std::ops::Range;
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
#[derive(Clone, Copy)]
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

    /// Its key, wherever that is kept.
    pub fn key_in(self, table: &Table<'a>) -> Key<'a> {
        self.record(table).map_or_else(|| self.key(), |record| table.key(record))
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

/// An unsettled part of an option that has been added.
#[derive(Clone, Copy)]
struct Open {
    hash: u32,
    record: Option<Record>,
    /// Where its key starts and ends among the builder's keys.
    key: [u32; 2],
}

impl Open {
    #[inline]
    fn key<'a>(&self, keys: &'a [u8]) -> &'a [u8] {
        &keys[self.key[0] as usize..self.key[1] as usize]
    }
}

/// Builds one list at a time. Most are abandoned at a winning option, so estimates wait until one is finished.
#[derive(Default)]
pub(crate) struct Builder {
    /// The settled parts of each option, and where its others are in `open`, in the order of their hashes.
    options: Vec<(Settled, Range<u32>)>,
    open: Vec<Open>,
    keys: Vec<u8>,
    words: Vec<u64>,
    /// The hash and the index of each distinct option.
    seen: HashTable<(u32, u32)>,
    ranked: Vec<(Costs, Open)>,
}

impl Builder {
    pub fn clear(&mut self) {
        self.options.clear();
        self.open.clear();
        self.keys.clear();
    }

    /// About the most bytes that it holds once it is finished, with the slack of its buffers.
    pub fn bytes(&self) -> usize {
        3 * (self.keys.len() + size_of_val(self.open.as_slice()) + size_of_val(self.options.as_slice()))
    }

    /// Adds an option plus a heap. Returns its value if all its parts are settled. Two equal parts add up to nothing.
    #[inline]
    pub fn add<C: Component>(&mut self, table: &Table<'_>, option: &[C], heap: Nimber) -> Option<Settled> {
        let (mut settled, start) = (Settled { nimber: heap, imported: false }, self.open.len());
        for key in option.iter().map(C::key) {
            let hash = key::hash(key);
            let record = table.find(hash, Key::Bytes(key));
            let is_twin = |other: &Open| other.hash == hash && other.key(&self.keys) == key;
            let knowledge = record.map_or(Knowledge::default(), |record| table.knowledge(record));
            if let Some(nimber) = knowledge.nimber() {
                settled.nimber ^= nimber;
                settled.imported |= knowledge.is_imported();
            } else if let Some(twin) = self.open[start..].iter().position(is_twin) {
                self.open.swap_remove(start + twin);
            } else {
                self.open.push(Open { hash, record, key: [0, key.len()].map(|more| (self.keys.len() + more) as u32) });
                self.keys.extend_from_slice(key);
            }
        }
        if self.open.len() > start + 1 {
            self.open[start..].sort_unstable_by_key(|part| part.hash);
        }
        self.options.push((settled, start as u32..self.open.len() as u32));
        (self.open.len() == start).then_some(settled)
    }

    /// Copies the distinct options into the table, and returns their address.
    pub fn finish<G: Game>(&mut self, game: &G, table: &Table<'_>) -> Result<u32, Full> {
        self.words.clear();
        self.words.push(0);
        self.seen.clear();
        for at in 0..self.options.len() {
            if self.is_new(at) {
                self.write(game, at);
            }
        }
        self.words[0] = self.words.len() as u64;
        table.lists.push(self.words.len(), self.words.iter().copied()).ok_or(Full::Lists)
    }

    /// Whether no earlier option is equal to this one.
    #[inline]
    fn is_new(&mut self, at: usize) -> bool {
        let Self { options, open, keys, seen, .. } = self;
        let parts = |at: usize| open[options[at].1.start as usize..options[at].1.end as usize].iter();
        let hash = parts(at).fold(options[at].0.nimber, |hash, part| hash.wrapping_add(part.hash));
        let spread = |hash: u32| u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let whole = |at: usize| parts(at).map(|part| part.key(keys));
        let is_same = |&(other_hash, other): &(u32, u32)| {
            let other = other as usize;
            other_hash == hash && options[other].0.nimber == options[at].0.nimber && whole(other).eq(whole(at))
        };
        let is_new = seen.find(spread(hash), is_same).is_none();
        if is_new {
            seen.insert_unique(spread(hash), (hash, at as u32), |&(hash, _)| spread(hash));
        }
        is_new
    }

    #[inline]
    fn write<G: Game>(&mut self, game: &G, at: usize) {
        let (settled, Range { start, end }) = self.options[at].clone();
        let estimate = |part: &Open| game.estimate(&G::Component::from_key(part.key(&self.keys))).into();
        self.ranked.clear();
        self.ranked.extend(self.open[start as usize..end as usize].iter().map(|part| (estimate(part), *part)));
        if self.ranked.len() > 1 {
            self.ranked.sort_unstable_by_key(|(estimate, part)| (estimate.loss.to_bits(), part.hash));
        }
        self.words.push(join(settled.nimber, self.ranked.len() as u32 | (IMPORTED * u32::from(settled.imported))));
        for (estimate, part) in &self.ranked {
            let key = Key::Bytes(if part.record.is_some() { &[] } else { part.key(&self.keys) });
            self.words.push(join(part.hash, part.record.map_or(0, |record| record.0)));
            self.words.push(join(estimate.to_short_bits(), key.len() as u32));
            self.words.extend(key.words());
        }
    }
}
