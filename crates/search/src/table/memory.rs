//! Owns the table's memory, and evicts from it while no thread is searching.
//!
//! | share of the cap | use |
//! | --- | --- |
//! | 3/8 | records |
//! | 3/8 | option lists |
//! | 1/10 | the index |
//! | 1/20 | rebuilding the index |
//! | 1/10 | the threads' buffers and stacks |

use super::address::Address;
use super::arena::{Arena, Full, Words};
use super::index::{Index, Slots};
use super::list_trimming::trim_lists;
use super::records::{Record, Table};
use crate::word::WORD;

/// Lists may take this many words however few the records are.
const MIN_LIST_WORDS: usize = (32 << 20) / WORD;
/// Lists may take this many times the words of the records. Lands with many spots have the longest lists.
const LIST_WORDS_PER_RECORD_WORD: usize = 16;

/// When the lists are full, those that are kept take up to so many quarters of their room.
const KEPT_LIST_QUARTERS: usize = 3;

/// A proved nimber is worth as much as this many doublings of the work spent on an open record.
const SETTLED_BONUS: u32 = 3;
/// How many ranks a record can have.
const RANKS: usize = (u32::BITS + SETTLED_BONUS + 1) as usize;

/// Two equal arenas and an index. An eviction copies the records that it keeps over the lists, and the arenas
/// swap roles.
pub(crate) struct TableMemory {
    records: Arena,
    lists: Arena,
    index: Index,
    /// How many words the lists may take however few the records are.
    list_limit: usize,
    first_couple: Address,
}

/// What was given up to make room.
#[derive(Clone, Copy)]
pub(crate) enum Dropped {
    Nothing,
    SomeLists,
    AllLists,
    /// All lists, and the records under which up to this many expansions were made.
    Records {
        work: u64,
        /// Whether settled ones may be among them.
        has_results: bool,
    },
}

/// The pages that a table held when it was opened.
pub(crate) struct Footprint {
    record_words: usize,
    list_words: usize,
    index_words: usize,
}

impl Footprint {
    /// How many bytes the open table has touched by now.
    pub fn bytes(&self, table: &Table<'_>) -> usize {
        let records = self.record_words.max(table.records.used());
        let lists = self.list_words.max(table.lists.used());
        WORD * (records + lists + self.index_words)
    }
}

/// What some records take of an arena and of the index.
#[derive(Clone, Copy, Default)]
struct Space {
    words: usize,
    entries: usize,
}

/// How many bytes of a memory cap are left for the threads' own buffers and stacks.
pub(crate) fn working_space(memory_cap: usize) -> usize {
    memory_cap / 10
}

fn arena_words(memory_cap: usize) -> usize {
    memory_cap / WORD / 8 * 3
}

fn index_words(memory_cap: usize) -> usize {
    memory_cap / WORD / 10
}

impl TableMemory {
    /// An empty table, unless the cap or the system leaves no room for one. So many threads make room in it.
    pub fn reserve(memory_cap: usize, threads: usize) -> Option<Self> {
        Some(Self {
            index: Index::reserve(index_words(memory_cap), threads)?,
            records: Arena::reserve(arena_words(memory_cap))?,
            lists: Arena::reserve(arena_words(memory_cap))?,
            list_limit: MIN_LIST_WORDS,
            first_couple: 1,
        })
    }

    pub fn open(&mut self) -> Table<'_> {
        let list_limit = self.list_words();
        Table {
            index: self.index.open(),
            records: self.records.open(),
            lists: self.lists.open_up_to(list_limit),
            first_couple: self.first_couple,
            archive: None,
        }
    }

    /// How many words the lists may take beside the present records.
    fn list_words(&self) -> usize {
        self.list_limit.max(LIST_WORDS_PER_RECORD_WORD.saturating_mul(self.records.used()))
    }

    pub fn footprint(&self) -> Footprint {
        Footprint { record_words: self.records.peak(), list_words: self.lists.peak(), index_words: self.index.words() }
    }

    pub fn make_room(&mut self, full: Full) -> Dropped {
        match full {
            Full::Index if self.grow_index() => Dropped::Nothing,
            Full::Records if self.records.grow_towards(usize::MAX) => Dropped::Nothing,
            Full::Lists if self.lists.grow_towards(self.list_words()) => Dropped::Nothing,
            Full::Index | Full::Records => {
                let capacity = self.capacity();
                let half = Space { words: capacity.words / 2, entries: capacity.entries / 2 };
                self.evict(half).expect("only an oversized index asks the system for anything")
            }
            Full::Lists => {
                self.trim_lists(self.list_words().min(self.lists.capacity()) / 4 * KEPT_LIST_QUARTERS);
                Dropped::SomeLists
            }
        }
    }

    fn grow_index(&mut self) -> bool {
        let table = without_index(self.records.open(), self.first_couple);
        self.index.grow(|address, buffer| table.key(Record(address)).hash(buffer))
    }

    /// Drops all lists, for a search that gains nothing in the room that trimming leaves.
    pub fn drop_all_lists(&mut self) -> Dropped {
        if self.lists.grow_towards(self.list_words()) {
            return Dropped::Nothing;
        }
        self.trim_lists(0);
        Dropped::AllLists
    }

    fn trim_lists(&mut self, max_words: usize) {
        let table = Table { lists: self.lists.open(), ..without_index(self.records.open(), self.first_couple) };
        let end = trim_lists(&table, &mut self.index, max_words);
        self.lists.truncate(end);
    }

    /// Changes the cap, to no more than the one that was reserved. A table that has touched more than the new cap
    /// allows drops its lists and the records that do not fit, and gives their pages back to the system.
    ///
    /// `None` if there is no room for a table, which must then not be used again.
    pub fn set_memory_cap(&mut self, memory_cap: usize) -> Option<Dropped> {
        if index_words(memory_cap) == 0 {
            return None;
        }
        let words = arena_words(memory_cap);
        self.index.set_max_words(index_words(memory_cap));
        let mut dropped = Dropped::Nothing;
        if self.records.peak() > words || self.lists.peak() > words || self.index.is_oversized() {
            self.lists.release()?;
            self.lists.set_capacity(words);
            // An eighth stays free, so that the next search does not begin with another eviction.
            let capacity = self.capacity();
            dropped = self.evict(Space { words: capacity.words / 8 * 7, entries: capacity.entries / 8 * 7 })?;
            self.lists.release()?;
        }
        self.records.set_capacity(words);
        self.lists.set_capacity(words);
        Some(dropped)
    }

    /// Lets the lists take twice the room, and says whether the cap allows that.
    pub fn widen_lists(&mut self) -> bool {
        let can_widen = self.list_limit < self.lists.capacity();
        self.list_limit = self.list_limit.saturating_mul(2);
        can_widen
    }

    /// Forgets all guidance, and keeps results and lists.
    pub fn forget_costs(&mut self) {
        self.first_couple = self.records.used().max(1);
    }

    /// The room for records in whichever arena holds them.
    fn capacity(&self) -> Space {
        Space { words: self.records.capacity().min(self.lists.capacity()), entries: self.index.capacity() }
    }

    /// Keeps the records that would cost most to make again, as far as they fit in `room`.
    ///
    /// `None` if an oversized index could not give its pages back.
    fn evict(&mut self, room: Space) -> Option<Dropped> {
        let lowest_kept = self.lowest_rank_that_fits(room);
        self.lists.clear();
        self.lists.grow_fully();
        let from = without_index(self.records.open(), self.first_couple);
        let to = without_index(self.lists.open(), 1);
        let copy_if_kept = |address| {
            let record = Record(address);
            if rank(&from, record) >= lowest_kept { from.copy(record, to.records) } else { None }
        };
        self.index.rebuild(copy_if_kept, |address, buffer| to.key(Record(address)).hash(buffer))?;
        self.first_couple = 1;
        self.records.clear();
        std::mem::swap(&mut self.records, &mut self.lists);
        let work = (1 << lowest_kept) >> (SETTLED_BONUS + 1);
        Some(Dropped::Records { work, has_results: lowest_kept > SETTLED_BONUS as usize })
    }

    /// The lowest rank whose records fit in `room`, together with those of all higher ranks.
    fn lowest_rank_that_fits(&mut self, mut room: Space) -> usize {
        let table = without_index(self.records.open(), self.first_couple);
        let pieces = self.index.map_addresses(|addresses| {
            let mut by_rank = vec![Space::default(); RANKS];
            for record in addresses.map(Record) {
                let space = &mut by_rank[rank(&table, record)];
                space.words += table.size(record);
                space.entries += 1;
            }
            by_rank
        });
        for rank in (0..RANKS).rev() {
            for space in pieces.iter().map(|by_rank| by_rank[rank]) {
                if space.words > room.words || space.entries > room.entries {
                    return rank + 1;
                }
                room.words -= space.words;
                room.entries -= space.entries;
            }
        }
        0
    }
}

/// Some records as a table that can only be read by address, for use while the index is being gone through.
fn without_index(records: Words<'_>, first_couple: Address) -> Table<'_> {
    Table { index: Slots::none(), records, lists: records, first_couple, archive: None }
}

/// How costly a record is to make again, on a scale of doublings.
fn rank(table: &Table<'_>, record: Record) -> usize {
    let work_digits = u32::BITS - table.work(record).leading_zeros();
    let bonus = if table.knowledge(record).nimber().is_some() { SETTLED_BONUS } else { 0 };
    (work_digits + bonus) as usize
}
