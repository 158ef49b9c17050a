//! Makes room among the option lists, and keeps those that are likely to be read again.
//!
//! The first tier are the lists that the search has been in since its last restart. The second are those of records that
//! are won with no heap, which a restart may come back to. The list of a settled record is never read again.

use std::sync::atomic::Ordering::Relaxed;

use super::address::Address;
use super::arena::Words;
use super::index::Index;
use super::knowledge::Knowledge;
use super::records::{Record, Table};

/// Within a tier, lists are ranked by the binary digits of their records' work.
const RANKS_PER_TIER: usize = u32::BITS as usize + 1;
/// How many ranks a list can have.
const RANKS: usize = 1 + 3 * RANKS_PER_TIER;

/// A list that stays, and the record that it belongs to.
struct KeptList {
    address: Address,
    record: Record,
}

fn len_of(lists: Words<'_>, address: Address) -> usize {
    lists.at(address)[0].load(Relaxed) as usize
}

/// How likely the list of a record is to be read again. Those of rank 0 are not kept.
fn rank(table: &Table<'_>, record: Record) -> usize {
    let knowledge = table.knowledge(record);
    if knowledge.nimber().is_some() {
        return 0;
    }
    let is_being_searched = table.open_couples(record).any(|couple| knowledge.mover_wins(couple.heap()).is_none());
    let has_no_win = knowledge == Knowledge::default();
    let tier = if is_being_searched { 2 } else { usize::from(has_no_win) };
    let work_digits = (u32::BITS - table.work(record).leading_zeros()) as usize;
    1 + tier * RANKS_PER_TIER + work_digits
}

/// Keeps the best lists that fit in so many words, and moves them to the start of their arena. Returns where they end.
pub(super) fn trim_lists(table: &Table<'_>, index: &mut Index, max_words: usize) -> Address {
    let lowest_kept = lowest_rank_that_fits(table, index, max_words);
    let pieces = index.map_addresses(|records| {
        let mut kept = Vec::new();
        for record in records.map(Record) {
            let Some(address) = table.list(record) else { continue };
            if rank(table, record) >= lowest_kept {
                kept.push(KeptList { address, record });
            } else {
                table.set_list(record, None);
            }
        }
        kept
    });
    let mut kept: Vec<KeptList> = pieces.into_iter().flatten().collect();
    kept.sort_unstable_by_key(|list| list.address);

    // Each list moves down, so it overwrites only what has been dropped or moved.
    let mut end = 1;
    for KeptList { address, record } in kept {
        let len = len_of(table.lists, address);
        for (to, from) in table.lists.at(end).iter().zip(&table.lists.at(address)[..len]) {
            to.store(from.load(Relaxed), Relaxed);
        }
        table.set_list(record, Some(end));
        end += len;
    }
    end
}

/// The lowest rank whose lists fit in so many words, together with those of all higher ranks.
fn lowest_rank_that_fits(table: &Table<'_>, index: &mut Index, max_words: usize) -> usize {
    let pieces = index.map_addresses(|records| {
        let mut words_by_rank = vec![0; RANKS];
        for record in records.map(Record) {
            if let Some(address) = table.list(record) {
                words_by_rank[rank(table, record)] += len_of(table.lists, address);
            }
        }
        words_by_rank
    });
    let mut words = 0;
    for rank in (1..RANKS).rev() {
        words += pieces.iter().map(|words_by_rank| words_by_rank[rank]).sum::<usize>();
        if words > max_words {
            return rank + 1;
        }
    }
    1
}
