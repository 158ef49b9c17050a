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
    /// The settled parts of each option, and where its others end in `open`.
    options: Vec<(Settled, u32)>,
    open: Vec<Open>,
    keys: Vec<u8>,
    words: Vec<u64>,
    /// The hash and the start in `words` of each distinct option.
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

    /// Adds an option. Returns its value if all its parts are settled. Two equal parts add up to nothing.
    #[inline]
    pub fn add<C: Component>(&mut self, table: &Table<'_>, option: &[C]) -> Option<Settled> {
        let (mut settled, start) = (Settled::default(), self.open.len());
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
        self.options.push((settled, self.open.len() as u32));
        (self.open.len() == start).then_some(settled)
    }

    /// Copies the distinct options into the table, and returns their address.
    pub fn finish<G: Game>(&mut self, game: &G, table: &Table<'_>) -> Result<u32, Full> {
        self.words.clear();
        self.words.push(0);
        self.seen.clear();
        let mut start = 0;
        for at in 0..self.options.len() {
            let (settled, end) = self.options[at];
            self.rank(game, start as usize..end as usize);
            self.write(settled);
            start = end;
        }
        self.words[0] = self.words.len() as u64;
        table.lists.push(self.words.len(), self.words.iter().copied()).ok_or(Full::Lists)
    }

    /// Fills `ranked` with the parts of one option, the cheapest first.
    #[inline]
    fn rank<G: Game>(&mut self, game: &G, parts: Range<usize>) {
        self.ranked.clear();
        for &part in &self.open[parts] {
            let component = G::Component::from_key(part.key(&self.keys));
            self.ranked.push((game.estimate(&component).into(), part));
        }
        if self.ranked.len() > 1 {
            self.ranked.sort_unstable_by_key(|(estimate, part)| (estimate.loss.to_bits(), part.hash));
        }
    }

    /// Writes the option in `ranked`, unless an equal one is there.
    #[inline]
    fn write(&mut self, settled: Settled) {
        let (start, mut hash) = (self.words.len(), settled.nimber);
        self.words.push(join(settled.nimber, self.ranked.len() as u32 | (IMPORTED * u32::from(settled.imported))));
        for (estimate, part) in &self.ranked {
            let key = Key::Bytes(if part.record.is_some() { &[] } else { part.key(&self.keys) });
            self.words.push(join(part.hash, part.record.map_or(0, |record| record.0)));
            self.words.push(join(estimate.to_short_bits(), key.len() as u32));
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
    }
}
