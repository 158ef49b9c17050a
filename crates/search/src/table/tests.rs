//! A table under a cap of 1 TiB. Its mappings are sparse, so only the pages that a test touches take memory.

#![cfg(all(target_os = "linux", target_pointer_width = "64"))]

use sprague_core::{Component, Game, Nimber};

use super::*;
use crate::costs::Costs;
use crate::word::WORD;

const CAP: usize = 1 << 40;
/// An address near the end of an arena, which 35 bits cannot hold.
const FAR: Address = (380 << 30) / WORD;
/// So many records make the index grow several times.
const RECORDS: u32 = 20_000;

#[derive(Clone)]
struct Name(Vec<u8>);

impl Component for Name {
    fn key(&self) -> &[u8] {
        &self.0
    }

    fn from_key(key: &[u8]) -> Self {
        Self(key.to_vec())
    }
}

/// A game without moves, which only gives the estimates of a list.
struct Idle;

impl Game for Idle {
    type Component = Name;
    type Scratch = ();

    fn options(
        &self,
        _: &Name,
        (): &mut (),
        _: impl FnMut(&[Name]) -> std::ops::ControlFlow<()>,
    ) -> std::ops::ControlFlow<()> {
        std::ops::ControlFlow::Continue(())
    }
}

fn name(number: u32) -> Name {
    Name(format!("component {number}").into())
}

fn costs(number: u32, heap: Nimber) -> Costs {
    Costs { win: number as f32, loss: heap as f32 }
}

fn enter(memory: &mut TableMemory, number: u32) -> Record {
    loop {
        match memory.open().enter(name(number).key()) {
            Ok(record) => return record,
            Err(full) => assert!(matches!(memory.make_room(full), Dropped::Nothing)),
        }
    }
}

fn assert_all_are_there(table: &Table<'_>) {
    for number in 0..RECORDS {
        let record = table.record_of(name(number).key()).unwrap();
        assert_eq!(table.knowledge(record), Knowledge::default().excluding(number % 7));
        assert_eq!(table.work(record), number);
        for heap in 0..3 {
            assert_eq!(table.couple(record, heap).unwrap().costs(), costs(number, heap));
        }
    }
}

#[test]
fn records_couples_and_lists_work_at_far_addresses_and_outlast_an_eviction() {
    let mut memory = TableMemory::reserve(CAP, 2).unwrap();
    memory.open().records.skip_to(FAR);
    for number in 0..RECORDS {
        let record = enter(&mut memory, number);
        assert!(record.0 >= FAR);
        let table = memory.open();
        table.set_knowledge(record, Knowledge::default().excluding(number % 7));
        table.add_work(record, number.into());
        for heap in 0..3 {
            table.enter_couple(record, heap, costs(number, heap)).unwrap();
        }
    }

    let table = memory.open();
    table.lists.skip_to(FAR);
    let mut builder = ListBuilder::default();
    builder.add(&table, &[name(5)], 0);
    builder.add(&table, &[name(RECORDS)], 0);
    let owner = table.record_of(name(9).key()).unwrap();
    table.set_list(owner, Some(builder.finish(&Idle, &table).unwrap()));
    assert_eq!(table.list(owner), Some(FAR));
    let mut cursor = Cursor::new(&table, FAR);
    for number in [5, RECORDS] {
        cursor.next_option().unwrap();
        let part = cursor.next_part();
        assert_eq!(table.key(part.enter(&table).unwrap()).to_vec(), name(number).0);
        assert!(part.record(&table) == table.record_of(name(number).key()));
    }
    assert_all_are_there(&table);

    assert!(matches!(memory.make_room(Full::Records), Dropped::Records { .. }));
    assert_all_are_there(&memory.open());
}

#[test]
fn a_count_of_work_that_is_too_large_leaves_the_list_alone() {
    let mut memory = TableMemory::reserve(CAP, 1).unwrap();
    let record = enter(&mut memory, 0);
    let table = memory.open();
    table.set_list(record, Some(FAR));
    table.add_work(record, u64::MAX);
    table.add_work(record, 1);
    assert_eq!(table.work(record), address::MAX_NUMBER);
    assert_eq!(table.list(record), Some(FAR));
}
