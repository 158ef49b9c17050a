//! Walks the top of the proof tree: down to the leaves of the next job, and up again when it is done.
//!
//! The way down is best-first. Where a couple looks lost, all its options are needed, so jobs spread over them. Where it
//! looks won, only the best one is, so they stay together. No answer depends on any choice that is made here.

use std::collections::HashSet;

use sprague_core::{Game, Nimber};
use xxhash_rust::xxh3::Xxh3DefaultBuilder as Hasher;

use super::route::{Route, Waypoint};
use super::{Job, Profile};
use crate::costs::{Candidate, Costs};
use crate::list::Cursor;
use crate::round::End;
use crate::survey::Target;
use crate::table::{Record, Table};
use crate::worker::{Frame, Worker};

/// The most options in a job.
const BATCH: usize = 8;
/// Each job that is in an option makes it look dearer by this share, where its couple looks won, and lost.
const CROWDING: [f32; 2] = [0.13, 0.4];
/// What an option seems to cost to a hand whose last job was in it, and whose table knows it well.
const FAMILIAR: f32 = 0.3;
/// If a couple turns out this much dearer than was thought, the choice of it is made again.
const SURPRISE: f32 = 1.07;
/// The least and the most doubt, and what multiplies it after a job is found, and after none is.
const DOUBT: [f32; 2] = [1.25, 1000.0];
const DOUBT_CHANGE: [f32; 2] = [0.97, 1.45];

/// What the walks of one question remember.
pub(super) struct Top {
    /// The records and heaps of couples under which no job was found.
    barren: HashSet<(u32, Nimber), Hasher>,
    /// An option is worth a job if it is at most this many times dearer than the best way to settle its couple.
    doubt: f32,
    /// The records that each hand's last job was in.
    familiar: Vec<Vec<Record>>,
}

/// An open option of the couple in hand.
struct Choice<'a> {
    candidate: Candidate<Target<'a>>,
    /// Where it starts in its list, unless it is a move in the heap.
    start: Option<Cursor<'a>>,
    record: Option<Record>,
    is_leaf: bool,
    rank: f32,
}

impl Top {
    pub fn new(hands: usize) -> Self {
        Self { barren: HashSet::default(), doubt: DOUBT[0], familiar: vec![Vec::new(); hands] }
    }

    /// Has every couple looked at again.
    pub fn refresh(&mut self) {
        self.barren.clear();
    }

    /// Fills in a hand's next job, unless others are running and all good leaves are taken.
    pub fn pick<G: Game>(
        &mut self,
        worker: &mut Worker<'_, G>,
        hand: usize,
        blank: &Job,
        is_first: bool,
    ) -> Result<Option<(Job, Route)>, End> {
        let (table, hard, mut choices) = (&worker.round.table, Job::hard_work(blank.quota), Vec::new());
        loop {
            worker.round.meter.check().map_err(End::Stop)?;
            choices.clear();
            let (frame, is_root) = (worker.top(), worker.stack.len() == 1);
            let note = |start, candidate| choices.push(Choice::new(table, frame, start, candidate, hard));
            let Some(tally) = worker.appraise(note)? else { continue };
            let (expected, costs) = (frame.couple.costs(), tally.costs(&worker.round.policy));
            frame.couple.set_costs(costs);
            if !is_root && costs.loss > expected.loss * SURPRISE {
                worker.leave();
                continue;
            }
            self.rank(&mut choices, costs, hand);
            match choices.first() {
                Some(best) if best.is_leaf => {
                    let leaves: Vec<_> = choices.iter().filter(|choice| choice.is_leaf).take(BATCH).collect();
                    let path = worker.stack.iter().map(|frame| frame.record);
                    self.familiar[hand] = path.chain(leaves.iter().filter_map(|leaf| leaf.record)).collect();
                    self.doubt = DOUBT[0].max(self.doubt * DOUBT_CHANGE[0]);
                    return Ok(Some(fill(blank.clone(), table, &worker.stack, &leaves)));
                }
                Some(best) => worker.enter_target(best.candidate.target, Costs::UNLIMITED)?,
                None if !is_root => {
                    self.barren.insert((frame.record.0, frame.heap));
                    worker.leave();
                }
                None if self.doubt >= DOUBT[1] && !is_first => return Ok(None),
                None => {
                    self.doubt *= DOUBT_CHANGE[1];
                    self.refresh();
                }
            }
        }
    }

    /// Keeps the options that could use a job, the best first. `costs` are those of their couple.
    fn rank(&self, choices: &mut Vec<Choice<'_>>, costs: Costs, hand: usize) {
        let crowding = CROWDING[usize::from(costs.loss < costs.win)];
        choices.retain_mut(|Choice { candidate, record, is_leaf, rank, .. }| {
            let Candidate { target, costs: own, busy, .. } = *candidate;
            let is_barren = || record.is_some_and(|record| self.barren.contains(&(record.0, target.heap)));
            if own.loss.min(costs.loss) > costs.win * self.doubt || if *is_leaf { busy > 0 } else { is_barren() } {
                return false;
            }
            let is_familiar = record.is_some_and(|record| self.familiar[hand].contains(&record));
            *rank = own.loss * (1.0 + crowding * busy as f32) * if is_familiar { FAMILIAR } else { 1.0 };
            true
        });
        choices.sort_unstable_by(|a, b| a.rank.total_cmp(&b.rank));
    }

    /// Carries the costs up a route, and counts the expansions that were made under it.
    pub fn revise<G: Game>(&mut self, worker: &mut Worker<'_, G>, route: &Route, work: u64) -> Result<(), End> {
        let table = &worker.round.table;
        for point in &route.path[1..] {
            worker.enter(point.enter(table)?, point.heap, point.estimate, Costs::UNLIMITED)?;
        }
        while let Some(&frame) = worker.stack.last() {
            self.barren.remove(&(frame.record.0, frame.heap));
            table.add_work(frame.record, work);
            if let Some(tally) = worker.appraise(|_, _| {})? {
                frame.couple.set_costs(tally.costs(&worker.round.policy));
                worker.leave();
            }
        }
        Ok(())
    }
}

impl<'a> Choice<'a> {
    fn new(
        table: &Table<'a>,
        of: Frame<'a>,
        start: Option<Cursor<'a>>,
        candidate: Candidate<Target<'a>>,
        hard: u32,
    ) -> Self {
        let record = candidate.target.part.map_or(Some(of.record), |part| part.record(table));
        let is_leaf = start.is_some() && record.is_none_or(|record| table.work(record) < hard);
        Self { candidate, start, record, is_leaf, rank: 0.0 }
    }
}

/// Puts some options of the top couple of a stack into a job.
fn fill<'a>(mut job: Job, table: &Table<'a>, stack: &[Frame<'a>], options: &[&Choice<'a>]) -> (Job, Route) {
    let mut leaves = Vec::new();
    for &&Choice { start, candidate: Candidate { target, .. }, .. } in options {
        let Some((mut cursor, leaf)) = start.zip(target.part) else { continue };
        let Some((settled, count)) = cursor.option() else { continue };
        job.sums.push((count, settled.nimber ^ stack[stack.len() - 1].heap));
        let parts = (0..count).map(|_| cursor.part());
        job.parts.extend(parts.map(|part| Profile::new(table, part.key_in(table), part.record(table))));
        leaves.push(Waypoint::new(leaf.key_in(table), target.heap, leaf.estimate()));
    }
    let path = stack.iter().map(|frame| Waypoint::new(table.key(frame.record), frame.heap, frame.estimate));
    (job, Route::new(path.collect(), leaves))
}
