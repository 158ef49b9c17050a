//! Walks the top of the proof tree: down to the leaves of the next job, and up again when it is done.
//!
//! The way down is best-first. Where a couple looks lost, all its options are needed, so jobs spread over them. Where it
//! looks won, only the best one is, so they stay together. No answer depends on any choice that is made here.

use std::collections::HashSet;

use sprague_core::{Game, Nimber};
use xxhash_rust::xxh3::Xxh3DefaultBuilder as Hasher;

use super::limits::Parent;
use super::messages::{Job, JobOption, Profile};
use super::route::{Route, Waypoint};
use crate::costs::Costs;
use crate::dfpn::{Candidate, End, Frame, SearchThread, Target};
use crate::table::{Cursor, Record, Table};

/// The most options in a job.
const MAX_JOB_OPTIONS: usize = 8;
/// Where a couple looks won, each job that is in an option makes that option look costlier by this share.
const CROWDING_IF_WON: f32 = 0.13;
/// Where a couple looks lost, each job that is in an option makes that option look costlier by this share.
const CROWDING_IF_LOST: f32 = 0.4;
/// An option seems to cost this share to a worker whose last job was in it, and whose table knows it well.
const FAMILIAR_SHARE: f32 = 0.3;
/// If a couple turns out this many times costlier than was thought, the choice of it is made again.
const MAX_SURPRISE: f32 = 1.07;
/// The tolerance starts here, and never falls lower.
const MIN_TOLERANCE: f32 = 1.25;
/// With this tolerance and still no job, a worker waits for the others.
const MAX_TOLERANCE: f32 = 1000.0;
/// The tolerance is multiplied by this when a job is found.
const TOLERANCE_DECAY: f32 = 0.97;
/// The tolerance is multiplied by this when no job is found.
const TOLERANCE_GROWTH: f32 = 1.45;
/// Raising the tolerance walks all exhausted couples again. So it waits until one job has ended for every so many of
/// them, which bounds that work for each job.
const EXHAUSTED_PER_JOB: usize = 2;

/// What the walks of one question remember.
pub(super) struct Scheduler {
    /// The couples under which no job was found.
    exhausted: HashSet<CoupleId, Hasher>,
    /// How many jobs have ended since those couples were last looked at again.
    jobs_since_refresh: usize,
    /// An option is worth a job if it is at most this many times costlier than the best way to settle its couple.
    tolerance: f32,
    /// The records that each worker's last job was in.
    familiar: Vec<Vec<Record>>,
}

#[derive(PartialEq, Eq, Hash)]
struct CoupleId {
    record: Record,
    heap: Nimber,
}

/// A job, and where it is in the tree.
pub(super) struct Assignment {
    pub job: Job,
    pub route: Route,
}

/// An open option of the couple in hand.
struct OpenOption<'a> {
    candidate: Candidate<Target<'a>>,
    /// Where it starts in its list, unless it is a move in the heap.
    start: Option<Cursor<'a>>,
    record: Option<Record>,
    /// Whether it lies below the top of the tree, and so can be part of a job.
    is_leaf: bool,
    rank: f32,
}

impl Scheduler {
    pub fn new(workers: usize) -> Self {
        Self {
            exhausted: HashSet::default(),
            jobs_since_refresh: 0,
            tolerance: MIN_TOLERANCE,
            familiar: vec![Vec::new(); workers],
        }
    }

    /// Has every couple looked at again.
    pub fn refresh(&mut self) {
        self.exhausted.clear();
        self.jobs_since_refresh = 0;
    }

    fn may_raise_tolerance(&self) -> bool {
        self.tolerance < MAX_TOLERANCE && self.exhausted.len() <= EXHAUSTED_PER_JOB * self.jobs_since_refresh
    }

    /// Adds options to an empty job for a worker. `None` if other jobs are running and all good leaves are taken.
    pub fn next_job<G: Game>(
        &mut self,
        thread: &mut SearchThread<'_, G>,
        worker: usize,
        empty_job: &Job,
        all_are_idle: bool,
    ) -> Result<Option<Assignment>, End> {
        let round = thread.round;
        let hard_work = empty_job.hard_work();
        let mut options = Vec::new();
        loop {
            round.meter.check().map_err(End::Stop)?;
            options.clear();
            let frame = thread.top();
            let is_root = thread.stack.len() == 1;
            let collect = |start, candidate| {
                options.push(OpenOption::new(&round.table, frame.record, start, candidate, hard_work));
            };
            let Some(tally) = thread.evaluate(collect)? else { continue };
            let expected = frame.couple.costs();
            let costs = tally.costs(&round.policy);
            let found = frame.update_costs(costs);
            if !is_root && found.loss > expected.loss * MAX_SURPRISE {
                thread.leave();
                continue;
            }
            let option_losses = options.iter().map(|option| option.candidate.costs.loss).collect();
            let parent = Parent { costs, limits: frame.limits, option_losses };
            self.rank(&mut options, costs, worker);
            match options.first() {
                Some(best) if best.is_leaf => {
                    options.retain(|option| option.is_leaf);
                    options.truncate(MAX_JOB_OPTIONS);
                    self.familiar[worker] = thread.stack.iter().map(|frame| frame.record).collect();
                    self.familiar[worker].extend(options.iter().filter_map(|leaf| leaf.record));
                    self.tolerance = MIN_TOLERANCE.max(self.tolerance * TOLERANCE_DECAY);
                    let chosen: Vec<Costs> = options.iter().map(|option| option.candidate.costs).collect();
                    let job = Job { limits: parent.limits_of_options(&chosen).to_bits(), ..empty_job.clone() };
                    return Ok(Some(fill_job(job, &round.table, &thread.stack, &options)));
                }
                Some(best) => {
                    let limits = parent.limits_of_target(&best.candidate, &round.policy);
                    thread.enter_target(best.candidate.target, limits)?;
                }
                None if !is_root => {
                    self.exhausted.insert(CoupleId { record: frame.record, heap: frame.heap });
                    thread.leave();
                }
                None if !self.may_raise_tolerance() && !all_are_idle => return Ok(None),
                None => {
                    self.tolerance *= TOLERANCE_GROWTH;
                    self.refresh();
                }
            }
        }
    }

    /// Keeps the options that could use a job, the best first. `costs` are those of their couple.
    fn rank(&self, options: &mut Vec<OpenOption<'_>>, costs: Costs, worker: usize) {
        let crowding = if costs.loss < costs.win { CROWDING_IF_LOST } else { CROWDING_IF_WON };
        options.retain(|option| self.could_use_job(option, costs));
        for option in options.iter_mut() {
            option.rank = option.candidate.costs.loss * (1.0 + crowding * option.candidate.busy as f32);
            if option.record.is_some_and(|record| self.familiar[worker].contains(&record)) {
                option.rank *= FAMILIAR_SHARE;
            }
        }
        options.sort_unstable_by(|left, right| left.rank.total_cmp(&right.rank));
    }

    fn could_use_job(&self, option: &OpenOption<'_>, couple_costs: Costs) -> bool {
        let Candidate { target, costs, busy, .. } = option.candidate;
        if costs.loss.min(couple_costs.loss) > couple_costs.win * self.tolerance {
            return false;
        }
        if option.is_leaf {
            return busy == 0;
        }
        option.record.is_none_or(|record| !self.exhausted.contains(&CoupleId { record, heap: target.heap }))
    }

    /// Carries the costs up a route, and counts the expansions that were made under it.
    ///
    /// Returns the depth of the couple nearest the goal that is settled, if any is.
    pub fn update_route<G: Game>(
        &mut self,
        thread: &mut SearchThread<'_, G>,
        route: &Route,
        expansions: u64,
    ) -> Result<Option<usize>, End> {
        let round = thread.round;
        for waypoint in &route.path[1..] {
            let record = round.table.enter(&waypoint.key)?;
            thread.enter(record, waypoint.heap, waypoint.guess, Costs::UNLIMITED)?;
        }
        self.jobs_since_refresh += 1;
        let mut settled = None;
        while let Some(&frame) = thread.stack.last() {
            self.exhausted.remove(&CoupleId { record: frame.record, heap: frame.heap });
            round.table.add_work(frame.record, expansions);
            if let Some(tally) = thread.evaluate(|_, _| {})? {
                frame.update_costs(tally.costs(&round.policy));
                thread.leave();
            } else {
                settled = Some(thread.stack.len());
            }
        }
        Ok(settled)
    }
}

impl<'a> OpenOption<'a> {
    fn new(
        table: &Table<'a>,
        parent: Record,
        start: Option<Cursor<'a>>,
        candidate: Candidate<Target<'a>>,
        hard_work: u32,
    ) -> Self {
        let record = match candidate.target.part {
            Some(part) => part.record(table),
            None => Some(parent),
        };
        let is_leaf = start.is_some() && record.is_none_or(|record| table.work(record) < hard_work);
        Self { candidate, start, record, is_leaf, rank: 0.0 }
    }
}

/// Puts some options of the top couple of a stack into a job.
fn fill_job<'a>(mut job: Job, table: &Table<'a>, stack: &[Frame<'a>], options: &[OpenOption<'a>]) -> Assignment {
    let heap = stack[stack.len() - 1].heap;
    let mut leaves = Vec::new();
    for option in options {
        let target = option.candidate.target;
        let Some(mut cursor) = option.start else { continue };
        let Some(leaf) = target.part else { continue };
        let Some(header) = cursor.next_option() else { continue };
        job.options.push(JobOption { parts: header.parts, heap: header.settled.nimber ^ heap });
        for _ in 0..header.parts {
            let part = cursor.next_part();
            job.parts.push(Profile::new(table, part.key(table), part.record(table)));
        }
        leaves.push(Waypoint { key: leaf.key(table).to_vec(), heap: target.heap, guess: leaf.guess() });
    }
    let mut path = Vec::new();
    for frame in stack {
        path.push(Waypoint { key: table.key(frame.record).to_vec(), heap: frame.heap, guess: frame.guess });
    }
    Assignment { job, route: Route::new(path, leaves) }
}
