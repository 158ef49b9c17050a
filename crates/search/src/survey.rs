//! Reads off what the table says about each option of a couple.
//!
//! This is where results are established. A couple (C, k) has two kinds of option: (C, j) for each j < k, and an
//! option of C with the same heap. It is won if one of them is lost, and lost if all are won.

use sprague_core::{Nimber, Policy};

use crate::costs::{Candidate, Costs, Tally};
use crate::knowledge::Knowledge;
use crate::list::{Cursor, Part};
use crate::table::{Record, Table};

/// A couple that could be entered next.
#[derive(Clone, Copy)]
pub(crate) struct Target<'a> {
    /// `None` for the same component with a smaller heap.
    pub part: Option<Part<'a>>,
    pub heap: Nimber,
}

/// The state of one option.
enum State<'a> {
    /// All its parts are settled, and add up to this.
    Worth(Nimber),
    /// Its nimber is not known, but is not the heap.
    Won,
    Open(Candidate<Target<'a>>),
}

/// A part whose nimber is not known.
#[derive(Clone, Copy)]
struct OpenPart<'a> {
    part: Part<'a>,
    record: Option<Record>,
    knowledge: Knowledge,
}

/// Is shown each open option, with the place in the list where it starts unless it is a move in the heap.
pub(crate) trait Watcher<'a>: FnMut(Option<Cursor<'a>>, Candidate<Target<'a>>) {}

impl<'a, F: FnMut(Option<Cursor<'a>>, Candidate<Target<'a>>)> Watcher<'a> for F {}

pub(crate) struct Survey<'a, 't, W> {
    watcher: W,
    table: &'t Table<'a>,
    policy: &'t Policy,
    pub tally: Tally<Target<'a>>,
    /// How many distinct options of the component have been looked at, and how many of them are open.
    pub options: u32,
    pub open: u32,
    /// Whether anything that it has read rests on imported values.
    pub imported: bool,
}

impl<'a, 't, W: Watcher<'a>> Survey<'a, 't, W> {
    pub fn new(table: &'t Table<'a>, policy: &'t Policy, limits: Costs, watcher: W) -> Self {
        Self { watcher, table, policy, tally: Tally::new(limits), options: 0, open: 0, imported: false }
    }

    /// Tallies the smaller heaps that `knowledge` leaves open.
    pub fn heap_moves(&mut self, record: Record, knowledge: Knowledge, estimate: Costs, heap: Nimber) {
        // The floor is open and can be recorded, so leaving out what cannot never makes the couple look settled.
        let recordable = (knowledge.floor()..heap).take_while(|&smaller| knowledge.can_record(smaller));
        for smaller in recordable.filter(|&smaller| knowledge.mover_wins(smaller).is_none()) {
            let (costs, busy) = self.guidance(Some(record), knowledge, estimate, smaller);
            let candidate = Candidate { target: Target { part: None, heap: smaller }, costs, side: None, busy };
            self.tally.add(candidate);
            (self.watcher)(None, candidate);
        }
    }

    /// Tallies the options in a list. Returns true, at once, on finding one whose nimber is `heap`.
    pub fn finds_lost_option(&mut self, list: u32, heap: Nimber) -> bool {
        let mut cursor = Cursor::new(self.table, list);
        while let (start, Some((settled, parts))) = (cursor, cursor.option()) {
            self.options += 1;
            self.imported |= settled.imported;
            match self.state(&mut cursor, parts, settled.nimber, heap) {
                State::Worth(nimber) if nimber == heap => return true,
                State::Worth(_) | State::Won => {}
                State::Open(candidate) => {
                    self.open += 1;
                    self.tally.add(candidate);
                    (self.watcher)(Some(start), candidate);
                }
            }
        }
        false
    }

    /// Settled parts fold into the heap. Of the others, all but the last are *side parts*, whose nimbers must be
    /// found before the last can be asked about one heap.
    #[inline]
    fn state(&mut self, cursor: &mut Cursor<'a>, parts: u32, mut settled: Nimber, heap: Nimber) -> State<'a> {
        let (mut last, mut sides): (Option<OpenPart<'a>>, _) = (None, None);
        for _ in 0..parts {
            let part = cursor.part();
            let record = part.record(self.table);
            let knowledge = record.map_or(Knowledge::default(), |record| self.table.knowledge(record));
            self.imported |= knowledge.is_imported();
            if let Some(nimber) = knowledge.nimber() {
                settled ^= nimber;
            } else if let Some(side) = last.replace(OpenPart { part, record, knowledge }) {
                sides = Some(self.with_side_part(sides, side));
            }
        }
        let Some(last) = last else { return State::Worth(settled) };
        let heap = heap ^ settled;
        if sides.is_none() && last.knowledge.mover_wins(heap) == Some(true) {
            return State::Won;
        }
        if !last.knowledge.can_record(heap) {
            return State::Open(self.with_side_part(sides, last));
        }
        State::Open(match sides {
            None => {
                let (costs, busy) = self.guidance_for(last, heap);
                Candidate { target: Target { part: Some(last.part), heap }, costs, side: None, busy }
            }
            Some(sides) => {
                Candidate { costs: sides.costs.plus(last.part.estimate().times(self.policy.if_heap_unknown)), ..sides }
            }
        })
    }

    /// Adds a side part to those before it. The first stays the target, at the least heap that may be its nimber.
    fn with_side_part(&self, before: Option<Candidate<Target<'a>>>, side: OpenPart<'a>) -> Candidate<Target<'a>> {
        let heap = side.knowledge.floor();
        let (costs, busy) = self.guidance_for(side, heap);
        let target = Target { part: Some(side.part), heap };
        let all = before.unwrap_or(Candidate { target, costs: Costs::NONE, side: Some(costs), busy });
        Candidate { costs: all.costs.plus(costs.of_side_part(side.part.estimate(), self.policy)), ..all }
    }

    #[inline]
    fn guidance_for(&self, open: OpenPart<'a>, heap: Nimber) -> (Costs, u32) {
        self.guidance(open.record, open.knowledge, open.part.estimate(), heap)
    }

    /// The costs of a couple, and how many threads are in it.
    #[inline]
    fn guidance(&self, record: Option<Record>, knowledge: Knowledge, estimate: Costs, heap: Nimber) -> (Costs, u32) {
        match record.and_then(|record| self.table.couple(record, heap)) {
            Some(couple) => (couple.costs(), couple.busy()),
            None => (estimate.with_heap(heap, record.map(|_| knowledge.floor()), self.policy), 0),
        }
    }
}
