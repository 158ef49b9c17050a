//! Reads off what the table says about each option of a couple.
//!
//! This is where results are established. A couple (C, k) has two kinds of option: (C, j) for each j < k, and an
//! option of C with the same heap. It is won if one of them is lost, and lost if all are won.

use sprague_core::{Nimber, Policy};

use super::round::Round;
use super::tally::{Candidate, Tally};
use crate::costs::{Costs, Guess, LeaningFactors};
use crate::table::{Address, Cursor, Knowledge, Part, Record, Table};

/// A couple that could be entered next.
#[derive(Clone, Copy)]
pub(crate) struct Target<'a> {
    /// `None` for the same component with a smaller heap.
    pub part: Option<Part<'a>>,
    pub heap: Nimber,
}

/// The state of one option.
enum OptionState<'a> {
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

/// What the table holds to guide the search in one couple.
struct Guidance {
    costs: Costs,
    /// How many threads are in the couple.
    busy: u32,
}

/// Is shown each open option, with the place in the list where it starts unless it is a move in the heap.
pub(crate) trait Observer<'a>: FnMut(Option<Cursor<'a>>, Candidate<Target<'a>>) {}

impl<'a, F: FnMut(Option<Cursor<'a>>, Candidate<Target<'a>>)> Observer<'a> for F {}

/// One pass over the options of a couple.
pub(super) struct OptionScan<'a, 't, O> {
    observer: O,
    table: &'t Table<'a>,
    policy: &'t Policy,
    leaning_factors: &'t LeaningFactors,
    pub tally: Tally<Target<'a>>,
    /// How many distinct options of the component have been looked at.
    pub options: u32,
    /// How many of the options that have been looked at are open.
    pub open_options: u32,
    /// Whether anything that it has read rests on imported values.
    pub imported: bool,
}

impl<'a, 't, O: Observer<'a>> OptionScan<'a, 't, O> {
    pub fn new(round: &'t Round<'a>, limits: Costs, observer: O) -> Self {
        let Round { table, policy, leaning_factors, .. } = round;
        let tally = Tally::new(limits);
        Self { observer, table, policy, leaning_factors, tally, options: 0, open_options: 0, imported: false }
    }

    /// Tallies the smaller heaps that `knowledge` leaves open.
    pub fn add_heap_moves(&mut self, record: Record, knowledge: Knowledge, guess: Guess, heap: Nimber) {
        for smaller in knowledge.floor()..heap {
            // The floor is open and can be recorded, so leaving out what cannot never makes the couple look settled.
            if !knowledge.can_record(smaller) {
                break;
            }
            if knowledge.mover_wins(smaller).is_some() {
                continue;
            }
            let Guidance { costs, busy } = self.guidance(Some(record), knowledge, guess, smaller);
            let candidate = Candidate { target: Target { part: None, heap: smaller }, costs, side: None, busy };
            self.tally.add(candidate);
            (self.observer)(None, candidate);
        }
    }

    /// Tallies the options in a list. Returns true, at once, on finding one whose nimber is `heap`.
    pub fn finds_lost_option(&mut self, list: Address, heap: Nimber) -> bool {
        let mut cursor = Cursor::new(self.table, list);
        // Copies of these can stay in registers.
        let mut tally = self.tally;
        let mut options = 0;
        let mut closed_options = 0;
        loop {
            let start = cursor;
            let Some(header) = cursor.next_option() else { break };
            options += 1;
            self.imported |= header.settled.imported;
            let state = if header.parts == 1 {
                self.read_single_part(cursor.next_part(), header.settled.nimber, heap)
            } else {
                let mut parts = cursor;
                let state = self.read_option(&mut parts, header.parts, header.settled.nimber, heap);
                cursor = parts;
                state
            };
            match state {
                OptionState::Worth(nimber) if nimber == heap => return true,
                OptionState::Worth(_) | OptionState::Won => closed_options += 1,
                OptionState::Open(candidate) => {
                    tally.add(candidate);
                    (self.observer)(Some(start), candidate);
                }
            }
        }
        self.tally = tally;
        self.options = options;
        self.open_options = options - closed_options;
        false
    }

    /// Reads an option that had one open part when its list was made, as most have.
    #[inline(always)]
    fn read_single_part(&mut self, part: Part<'a>, settled: Nimber, heap: Nimber) -> OptionState<'a> {
        let heap = heap ^ settled;
        let Some(record) = part.record(self.table) else {
            return self.ask_about(OpenPart { part, record: None, knowledge: Knowledge::default() }, heap);
        };
        let knowledge = self.table.knowledge(record);
        self.imported |= knowledge.is_imported();
        match knowledge.nimber() {
            Some(nimber) => OptionState::Worth(settled ^ nimber),
            None => self.ask_about(OpenPart { part, record: Some(record), knowledge }, heap),
        }
    }

    /// The state of an option that comes down to one open part with a heap.
    #[inline(always)]
    fn ask_about(&self, open: OpenPart<'a>, heap: Nimber) -> OptionState<'a> {
        if open.knowledge.mover_wins(heap) == Some(true) {
            return OptionState::Won;
        }
        if !open.knowledge.can_record(heap) {
            return OptionState::Open(self.with_side_part(None, open));
        }
        let Guidance { costs, busy } = self.guidance_for(open, heap);
        OptionState::Open(Candidate { target: Target { part: Some(open.part), heap }, costs, side: None, busy })
    }

    /// Settled parts fold into the heap. Of the others, all but the last are *side parts*, whose nimbers must be
    /// found before the last can be asked about one heap.
    #[inline]
    fn read_option(
        &mut self,
        cursor: &mut Cursor<'a>,
        parts: u32,
        mut settled: Nimber,
        heap: Nimber,
    ) -> OptionState<'a> {
        let mut last: Option<OpenPart<'a>> = None;
        let mut sides = None;
        for _ in 0..parts {
            let part = cursor.next_part();
            let record = part.record(self.table);
            let knowledge = self.table.knowledge_if_any(record);
            self.imported |= knowledge.is_imported();
            if let Some(nimber) = knowledge.nimber() {
                settled ^= nimber;
            } else if let Some(side) = last.replace(OpenPart { part, record, knowledge }) {
                sides = Some(self.with_side_part(sides, side));
            }
        }
        let Some(last) = last else { return OptionState::Worth(settled) };
        let heap = heap ^ settled;
        let Some(sides) = sides else { return self.ask_about(last, heap) };
        if !last.knowledge.can_record(heap) {
            return OptionState::Open(self.with_side_part(Some(sides), last));
        }
        let last_costs = last.part.guess().costs.times(self.policy.heap_unknown);
        OptionState::Open(Candidate { costs: sides.costs.plus(last_costs), ..sides })
    }

    /// Adds a side part to those before it. The first stays the target, at the least heap that may be its nimber.
    fn with_side_part(&self, before: Option<Candidate<Target<'a>>>, side: OpenPart<'a>) -> Candidate<Target<'a>> {
        let heap = side.knowledge.floor();
        let Guidance { costs, busy } = self.guidance_for(side, heap);
        let target = Target { part: Some(side.part), heap };
        let mut candidate = before.unwrap_or(Candidate { target, costs: Costs::ZERO, side: Some(costs), busy });
        candidate.costs = candidate.costs.plus(costs.of_side_part(side.part.guess().costs, self.policy));
        candidate
    }

    #[inline(always)]
    fn guidance_for(&self, open: OpenPart<'a>, heap: Nimber) -> Guidance {
        self.guidance(open.record, open.knowledge, open.part.guess(), heap)
    }

    #[inline(always)]
    fn guidance(&self, record: Option<Record>, knowledge: Knowledge, guess: Guess, heap: Nimber) -> Guidance {
        let estimate = self.leaning_factors.estimate(guess, heap);
        let Some(record) = record else {
            return Guidance { costs: estimate.with_heap(heap, None, self.policy), busy: 0 };
        };
        match self.table.couple(record, heap) {
            Some(couple) => Guidance { costs: couple.costs(), busy: couple.busy() },
            None => Guidance { costs: estimate.with_heap(heap, Some(knowledge.floor()), self.policy), busy: 0 },
        }
    }
}
