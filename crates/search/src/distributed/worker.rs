//! Runs the jobs that a coordinator sends.

use std::collections::HashMap;
use std::sync::Arc;

use sprague_core::{Component, Game, Meter};
use xxhash_rust::xxh3::Xxh3DefaultBuilder as Hasher;

use super::import::{insert_fact, insert_profile};
use super::messages::{CoupleState, Fact, Fault, Job, Profile, Report};
use super::outbox::Outbox;
use super::translator::KeyFormat;
use crate::costs::Costs;
use crate::dfpn::{Engine, Goal, HeapedSum};
use crate::progress::Stats;
use crate::table::{Cursor, Record, Table};

/// In a slice of a job, each thread makes this many options.
const SLICE_OPTIONS: u64 = 2_000;
/// Starting threads takes time, so each makes this many more for every other one.
const SLICE_OPTIONS_PER_OTHER_THREAD: u64 = 500;
/// A worker forgets what it has reported once that is this many records.
const MAX_REPORTED: usize = 1 << 16;
/// A component may soon belong to the top of the tree once it has taken one part in so many of the work for that.
const NEARLY_HARD_DIVISOR: u32 = 3;

/// Runs the jobs that a coordinator sends, and keeps its table from one to the next. All keys here are its own.
pub trait Worker {
    /// How its keys are to be read.
    fn key_format(&self) -> &KeyFormat;

    /// Takes a fact as known.
    ///
    /// # Errors
    ///
    /// If the fact contradicts what the worker knows.
    fn learn(&mut self, fact: &Fact) -> Result<(), Fault>;

    /// Takes a job, in the place of any other.
    ///
    /// # Errors
    ///
    /// If the job contradicts what the worker knows.
    fn start(&mut self, job: Job) -> Result<(), Fault>;

    /// Does a slice of its job, which takes a few milliseconds.
    ///
    /// # Errors
    ///
    /// If it has no job, or its search stops.
    fn work(&mut self) -> Result<Slice, Fault>;

    /// Gives up its job, whether that is done or not, and reports on it.
    ///
    /// # Errors
    ///
    /// If it has no job, or no room for a table.
    fn report(&mut self) -> Result<Report, Fault>;
}

/// What came of a slice of a job.
pub struct Slice {
    /// What the other workers should hear.
    pub facts: Vec<Fact>,
    /// Whether the job is settled, or has reached its quota or its limits.
    pub is_done: bool,
}

/// A job that has been started.
struct RunningJob<C> {
    job: Job,
    sums: Vec<HeapedSum<C>>,
    stats_at_start: Stats,
    /// The nimbers that it has found.
    facts: Vec<Fact>,
}

/// The work under each record when it was last reported. If records have moved since, only some guidance is lost.
#[derive(Default)]
struct Reported(HashMap<Record, u32, Hasher>);

impl Reported {
    /// Notes a record's work, and returns whether that has changed.
    fn update(&mut self, table: &Table<'_>, record: Record) -> bool {
        let work = table.work(record);
        self.0.insert(record, work) != Some(work)
    }
}

pub(super) struct EngineWorker<G: Game> {
    game: G,
    engine: Engine<G>,
    meter: Meter,
    format: KeyFormat,
    /// The count of restarts in its last job.
    restarts: u64,
    reported: Reported,
    running: Option<RunningJob<G::Component>>,
}

impl<G: Game> EngineWorker<G> {
    pub fn new(game: G, engine: Engine<G>, meter: Meter, format: KeyFormat) -> Self {
        Self { game, engine, meter, format, restarts: 0, reported: Reported::default(), running: None }
    }
}

impl<G: Game> Worker for EngineWorker<G> {
    fn key_format(&self) -> &KeyFormat {
        &self.format
    }

    fn learn(&mut self, fact: &Fact) -> Result<(), Fault> {
        insert_fact(&mut self.engine, fact, &self.format)?;
        Ok(())
    }

    fn start(&mut self, job: Job) -> Result<(), Fault> {
        if self.restarts != job.restarts {
            self.restarts = job.restarts;
            self.engine.forget_costs();
        }
        for part in &job.parts {
            insert_profile(&mut self.engine, part, &self.format)?;
        }
        let stats_at_start = self.engine.progress.stats();
        self.running = Some(RunningJob { sums: sums_of(&job), job, stats_at_start, facts: Vec::new() });
        Ok(())
    }

    fn work(&mut self) -> Result<Slice, Fault> {
        let running = self.running.as_mut().ok_or(Fault::Garbled)?;
        let threads = self.engine.threads() as u64;
        let quota = running.job.quota.saturating_mul(threads);
        let made = self.engine.progress.stats().since(running.stats_at_start).options;
        let min_options = running.job.min_options.saturating_mul(threads);
        let is_early = made < min_options;
        let limits = if is_early { Costs::UNLIMITED } else { Costs::from_bits(running.job.limits) };
        let end = if is_early { min_options } else { quota };
        let slice = threads * (SLICE_OPTIONS + (threads - 1) * SLICE_OPTIONS_PER_OTHER_THREAD);
        let max_options = slice.min(end.saturating_sub(made));

        // The outbox is the sink for the search alone, so that what the worker was told is not told back.
        let outbox = Arc::new(Outbox::for_job(running.job.min_win_work));
        self.engine.sink = Some(outbox.clone());
        let outcome =
            self.engine.search(&self.game, &Goal::AnyLost { sums: &running.sums, limits }, &self.meter, max_options);
        self.engine.sink = None;
        let has_answer = outcome.map_err(Fault::from_stop)?.is_some();

        let facts = outbox.take();
        running.facts.extend(facts.iter().filter(|fact| fact.state == CoupleState::Lost).cloned());
        let is_spent = self.engine.progress.stats().since(running.stats_at_start).options >= quota;
        Ok(Slice { facts, is_done: has_answer || is_spent })
    }

    fn report(&mut self) -> Result<Report, Fault> {
        let RunningJob { job, stats_at_start, facts, .. } = self.running.take().ok_or(Fault::Garbled)?;
        let stats = self.engine.progress.stats().since(stats_at_start).to_array();
        let threads = self.engine.threads() as u32;
        let table = self.engine.table().map_err(Fault::from_stop)?;
        Ok(Report { facts, profiles: profiles(&table, &job, &mut self.reported), stats, threads })
    }
}

fn sums_of<C: Component>(job: &Job) -> Vec<HeapedSum<C>> {
    let mut parts = job.parts.iter().map(|part| C::from_key(&part.key));
    let mut sums = Vec::new();
    for option in &job.options {
        sums.push(HeapedSum { parts: parts.by_ref().take(option.parts as usize).collect(), heap: option.heap });
    }
    sums
}

/// The job's parts, and for each one here that is open and may soon belong to the top, the parts in which work was done.
fn profiles(table: &Table<'_>, job: &Job, reported: &mut Reported) -> Vec<Profile> {
    if reported.0.len() > MAX_REPORTED {
        reported.0.clear();
    }
    let mut pending: Vec<Record> = job.parts.iter().filter_map(|part| table.record_of(&part.key)).collect();
    for &record in &pending {
        reported.update(table, record);
    }
    let mut profiles = Vec::new();
    while let Some(record) = pending.pop() {
        profiles.push(Profile::new(table, table.key(record), Some(record)));
        let knowledge = table.knowledge(record);
        let is_open = table.open_couples(record).any(|couple| knowledge.mover_wins(couple.heap()).is_none());
        if !is_open || table.work(record) < job.hard_work() / NEARLY_HARD_DIVISOR {
            continue;
        }
        let Some(list) = table.list(record) else { continue };
        let mut cursor = Cursor::new(table, list);
        while let Some(option) = cursor.next_option() {
            for _ in 0..option.parts {
                if let Some(part) = cursor.next_part().record(table)
                    && table.knowledge(part).nimber().is_none()
                    && reported.update(table, part)
                {
                    pending.push(part);
                }
            }
        }
    }
    profiles
}
