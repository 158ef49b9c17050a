//! Owns the table's memory, and makes room in it while no thread is searching.

use crate::arena::{Arena, Full, WORD};
use crate::index::{Index, Slots};
use crate::table::{Record, Table};

/// Lists may take this many words, or `LISTS_PER_RECORD` times the records. Old lists are seldom read again, so
/// more would use memory and save no time.
const LEAST_LIST_WORDS: usize = (32 << 20) / WORD;
const LISTS_PER_RECORD: usize = 4;

/// A proved nimber is worth as much as this many doublings of the work spent on an open record.
const SETTLED_BONUS: u32 = 3;
const RANKS: usize = (u32::BITS + SETTLED_BONUS + 1) as usize;

/// Two equal arenas and an index. A collection copies the records that it keeps over the lists, and the arenas
/// swap roles.
pub(crate) struct Storage {
    records: Arena,
    lists: Arena,
    index: Index,
    list_limit: usize,
    first_couple: u32,
}

/// What was given up to make room.
pub(crate) enum Dropped {
    Nothing,
    Lists,
    /// Lists, and the records under which up to this many expansions were made.
    Records {
        work: u64,
    },
}

/// How many bytes of a memory cap are left for the threads' own buffers and stacks.
pub(crate) fn working_space(memory: usize) -> usize {
    memory / 10
}

impl Storage {
    /// Of the cap, the arenas take 75%, the index 10%, and its rebuilding 5%.
    pub fn reserve(memory: usize) -> Option<Self> {
        let words = memory / WORD;
        let arena = || Arena::reserve(words / 8 * 3);
        Some(Self {
            index: Index::reserve(words / 10)?,
            records: arena()?,
            lists: arena()?,
            list_limit: LEAST_LIST_WORDS,
            first_couple: 1,
        })
    }

    pub fn open(&mut self) -> Table<'_> {
        let list_limit = self.list_limit.max(LISTS_PER_RECORD.saturating_mul(self.records.used()));
        let (records, lists) = (self.records.open(usize::MAX), self.lists.open(list_limit));
        Table { index: self.index.open(), records, lists, first_couple: self.first_couple }
    }

    /// Tells how many bytes the open table has touched.
    pub fn gauge(&self) -> impl Fn(&Table<'_>) -> usize + Sync + use<> {
        let (records, lists, index) = (self.records.most_used(), self.lists.most_used(), self.index.words());
        move |table| WORD * (records.max(table.records.used()) + lists.max(table.lists.used()) + index)
    }

    pub fn make_room(&mut self, full: Full) -> Dropped {
        match full {
            Full::Index if self.index.grow() => Dropped::Nothing,
            Full::Index | Full::Records => self.collect(),
            Full::Lists => {
                self.for_each_record(|table, record| table.set_list(record, None));
                self.lists.clear();
                Dropped::Lists
            }
        }
    }

    /// Lets the lists take twice the room, if the cap allows.
    pub fn widen_lists(&mut self) -> bool {
        let can_widen = self.list_limit < self.lists.capacity();
        self.list_limit = self.list_limit.saturating_mul(2);
        can_widen
    }

    /// Forgets all guidance, and keeps results and lists.
    pub fn forget_costs(&mut self) {
        self.first_couple = (self.records.used() as u32).max(1);
    }

    fn for_each_record(&mut self, mut visit: impl FnMut(&Table<'_>, Record)) {
        let table = self.open();
        table.index.addresses().for_each(|address| visit(&table, Record(address)));
    }

    /// Keeps the records that would cost most to make again, up to half of the room.
    fn collect(&mut self) -> Dropped {
        let mut room = (self.records.capacity().min(self.lists.capacity()) / 2, self.index.capacity() / 2);
        let mut by_rank = [(0, 0); RANKS];
        self.for_each_record(|table, record| {
            let (words, count) = &mut by_rank[rank(table, record)];
            (*words, *count) = (*words + table.size(record), *count + 1);
        });
        let mut lowest_kept = RANKS;
        while let Some(&(words, count)) = lowest_kept.checked_sub(1).map(|rank| &by_rank[rank])
            && words <= room.0
            && count <= room.1
        {
            room = (room.0 - words, room.1 - count);
            lowest_kept -= 1;
        }

        self.lists.clear();
        let to = self.lists.open(usize::MAX);
        let (records, first_couple) = (self.records.open(usize::MAX), std::mem::replace(&mut self.first_couple, 1));
        let from = Table { index: Slots::none(), records, lists: to, first_couple };
        self.index.rebuild(|address| {
            (rank(&from, Record(address)) >= lowest_kept).then(|| from.copy(Record(address), to)).flatten()
        });
        self.records.clear();
        std::mem::swap(&mut self.records, &mut self.lists);
        Dropped::Records { work: 1 << lowest_kept >> (SETTLED_BONUS + 1) }
    }
}

/// How dear a record is, on a scale of doublings.
fn rank(table: &Table<'_>, record: Record) -> usize {
    let bonus = if table.knowledge(record).nimber().is_some() { SETTLED_BONUS } else { 0 };
    (u32::BITS - table.work(record).leading_zeros() + bonus) as usize
}
