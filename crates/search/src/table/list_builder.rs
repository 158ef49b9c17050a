//! Makes an option list, in the layout that `list` shows.

use hashbrown::HashTable;
use sprague_core::{Component, Game, Nimber};

use super::address::Address;
use super::arena::Full;
use super::key::{self, Hash, Key};
use super::list::{MAX_LISTED_KEY_BYTES, OptionHeader, Settled, guess_and_length, hash_or_record};
use super::records::{Found, Record, Table};
use crate::costs::Guess;
use crate::word::low;

/// With the finished list and the slack of its buffers, a builder holds about this many times what was added to it.
const OVERHEAD: usize = 3;
/// Multiplying by this, 2^64 over the golden ratio, spreads a hash of 32 bits over the 64 that a hash table reads.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

/// A range of one of the builder's buffers.
#[derive(Clone, Copy)]
struct Span {
    start: u32,
    end: u32,
}

impl Span {
    #[inline]
    fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    #[inline]
    fn of<T>(self, buffer: &[T]) -> &[T] {
        &buffer[self.start as usize..self.end as usize]
    }
}

#[derive(Clone, Copy)]
struct AddedOption {
    settled: Settled,
    /// Its other parts, in the order of their hashes.
    open_parts: Span,
}

/// A part whose nimber is not known.
#[derive(Clone, Copy)]
struct AddedPart {
    hash: Hash,
    record: Option<Record>,
    key: Span,
}

/// An option that is equal to no earlier one.
struct DistinctOption {
    hash: u32,
    index: u32,
}

struct EstimatedPart {
    guess: Guess,
    part: AddedPart,
}

/// Builds one list at a time. Most are abandoned at a winning option, so estimates wait until one is finished.
#[derive(Default)]
pub(crate) struct ListBuilder {
    options: Vec<AddedOption>,
    parts: Vec<AddedPart>,
    keys: Vec<u8>,
    /// The values of the options whose parts are all settled.
    values: Vec<Settled>,
    /// The finished list.
    words: Vec<u64>,
    distinct: HashTable<DistinctOption>,
    /// The parts of the option that is being written.
    estimated: Vec<EstimatedPart>,
}

impl ListBuilder {
    pub fn clear(&mut self) {
        self.options.clear();
        self.parts.clear();
        self.keys.clear();
        self.values.clear();
    }

    /// About the most bytes that it holds once it is finished.
    pub fn bytes(&self) -> usize {
        OVERHEAD * (self.keys.len() + size_of_val(self.parts.as_slice()) + size_of_val(self.options.as_slice()))
    }

    /// The values of the options so far whose parts are all settled, in the order in which they were added.
    pub fn values(&self) -> &[Settled] {
        &self.values
    }

    /// Adds an option plus a heap. Returns its value if all its parts are settled. Two equal parts add up to nothing.
    #[inline]
    pub fn add<C: Component>(&mut self, table: &Table<'_>, option: &[C], heap: Nimber) -> Option<Nimber> {
        let mut settled = Settled { nimber: heap, imported: false };
        let start = self.parts.len();
        for key in option.iter().map(C::key) {
            let hash = key::hash(key);
            let Found { record, knowledge } = table.look_up(hash, key);
            let is_twin = |other: &AddedPart| other.hash == hash && other.key.of(&self.keys) == key;
            if let Some(nimber) = knowledge.nimber() {
                settled.nimber ^= nimber;
                settled.imported |= knowledge.is_imported();
            } else if let Some(twin) = self.parts[start..].iter().position(is_twin) {
                self.parts.swap_remove(start + twin);
            } else {
                let span = Span::new(self.keys.len(), self.keys.len() + key.len());
                self.parts.push(AddedPart { hash, record, key: span });
                self.keys.extend_from_slice(key);
            }
        }
        if self.parts.len() > start + 1 {
            self.parts[start..].sort_unstable_by_key(|part| low(part.hash));
        }
        self.options.push(AddedOption { settled, open_parts: Span::new(start, self.parts.len()) });
        if self.parts.len() > start {
            return None;
        }
        self.values.push(settled);
        Some(settled.nimber)
    }

    /// Copies the distinct options into the table, and returns their address.
    pub fn finish<G: Game>(&mut self, game: &G, table: &Table<'_>) -> Result<Address, Full> {
        self.words.clear();
        self.words.push(0);
        self.distinct.clear();
        for index in 0..self.options.len() {
            if self.insert_if_distinct(index) {
                self.write_option(game, table, self.options[index])?;
            }
        }
        self.words[0] = self.words.len() as u64;
        table.lists.push(self.words.len(), self.words.iter().copied()).ok_or(Full::Lists)
    }

    /// Returns whether no earlier option is equal to this one.
    #[inline]
    fn insert_if_distinct(&mut self, index: usize) -> bool {
        let Self { options, parts, keys, distinct, .. } = self;
        let option = options[index];
        let mut hash = option.settled.nimber;
        for part in option.open_parts.of(parts) {
            hash = hash.wrapping_add(low(part.hash));
        }
        let keys_of = |option: AddedOption| option.open_parts.of(parts).iter().map(|part| part.key.of(keys));
        let is_equal = |earlier: &DistinctOption| {
            if earlier.hash != hash {
                return false;
            }
            let earlier = options[earlier.index as usize];
            earlier.settled.nimber == option.settled.nimber && keys_of(earlier).eq(keys_of(option))
        };
        if distinct.find(spread(hash), is_equal).is_some() {
            return false;
        }
        distinct.insert_unique(spread(hash), DistinctOption { hash, index: index as u32 }, |entry| spread(entry.hash));
        true
    }

    #[inline]
    fn write_option<G: Game>(&mut self, game: &G, table: &Table<'_>, option: AddedOption) -> Result<(), Full> {
        self.estimated.clear();
        for mut part in option.open_parts.of(&self.parts).iter().copied() {
            let key = part.key.of(&self.keys);
            if key.len() > MAX_LISTED_KEY_BYTES {
                part.record = Some(table.enter_hashed(part.hash, Key::Bytes(key))?);
            }
            let guess = game.estimate(&G::Component::from_key(key)).into();
            self.estimated.push(EstimatedPart { guess, part });
        }
        if self.estimated.len() > 1 {
            self.estimated.sort_unstable_by_key(|entry| (entry.guess.costs.loss.to_bits(), low(entry.part.hash)));
        }
        self.words.push(OptionHeader { settled: option.settled, parts: self.estimated.len() as u32 }.to_word());
        for &EstimatedPart { guess, part } in &self.estimated {
            let key = Key::Bytes(if part.record.is_some() { &[] } else { part.key.of(&self.keys) });
            self.words.push(hash_or_record(part.hash, part.record));
            self.words.push(guess_and_length(guess, key.len()));
            self.words.extend(key.words());
        }
        Ok(())
    }
}

#[inline]
fn spread(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(SPREAD)
}
