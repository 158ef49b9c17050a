//! Answers one question about one component: runs rounds of search, and tends the table between them.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use sprague_core::{Budget, Component, Game, Meter, Nimber, Policy, Stop};

use super::round::{End, Goal, Round};
use super::stall::StallDetector;
use super::thread::{Buffers, SearchThread};
use crate::costs::LeaningFactors;
use crate::parallel::{map_pieces, run_on_threads};
use crate::progress::Progress;
use crate::sink::{Conflict, Note, ResultSink};
use crate::table::{self, Dropped, Full, Hash, Knowledge, Record, Table, TableMemory, working_space};

/// Questions that take fewer options than this are not worth starting threads for.
pub(crate) const SOLO_OPTIONS: u64 = 500;
/// How many items a thread takes at a time, when it is only reading the table.
const ITEMS_PER_CHUNK: usize = 16;
/// The most threads that the table can keep count of.
const MAX_THREADS: usize = 1024;
/// The least working space for which a thread is started. Its stack and its game's scratch space take about this much.
const MIN_BYTES_PER_THREAD: usize = 64 << 10;

pub(crate) struct Engine<G: Game> {
    memory: LazyMemory,
    /// One for each thread.
    buffers: Vec<Buffers<G>>,
    /// Where the restarts of the last goal stood, if a stop left that goal open.
    paused: Option<Paused>,
    pub policy: Policy,
    pub progress: Progress,
    pub sink: Option<Arc<dyn ResultSink>>,
}

/// The table's memory, which is reserved when it is first needed.
struct LazyMemory {
    /// The cap of the budget.
    max_cap: usize,
    cap: usize,
    threads: usize,
    reserved: Option<TableMemory>,
}

impl LazyMemory {
    fn get(&mut self) -> Result<&mut TableMemory, Stop> {
        if self.reserved.is_none() {
            let mut memory = TableMemory::reserve(self.max_cap, self.threads).ok_or(Stop::Memory)?;
            memory.set_memory_cap(self.cap).ok_or(Stop::Memory)?;
            self.reserved = Some(memory);
        }
        self.reserved.as_mut().ok_or(Stop::Memory)
    }
}

/// Tells the couples of goals apart, well enough for guidance.
#[derive(Clone, Copy, PartialEq)]
struct GoalId {
    hash: Hash,
    heap: Nimber,
}

struct Paused {
    goal: GoalId,
    /// How many options lie between the last restart and the next.
    period: u64,
    /// How many options are left until the next restart.
    options_left: u64,
}

/// How long a round may go on, and on how many threads.
#[derive(Clone, Copy)]
pub(crate) struct RoundLimits<'a> {
    pub meter: &'a Meter,
    pub threads: usize,
    /// The count of options at which it ends.
    pub quota: u64,
}

impl<G: Game> Engine<G> {
    pub fn new(budget: &Budget, progress: Progress) -> Self {
        let affordable_threads = working_space(budget.memory) / MIN_BYTES_PER_THREAD;
        let threads = budget.threads.get().min(affordable_threads).clamp(1, MAX_THREADS);
        Self {
            memory: LazyMemory { max_cap: budget.memory, cap: budget.memory, threads, reserved: None },
            buffers: (0..threads).map(|_| Buffers::default()).collect(),
            paused: None,
            policy: Policy::default(),
            progress,
            sink: None,
        }
    }

    pub fn threads(&self) -> usize {
        self.buffers.len()
    }

    pub fn memory_cap(&self) -> usize {
        self.memory.cap
    }

    /// Changes the cap, to no more than that of the budget, and drops what no longer fits.
    pub fn set_memory_cap(&mut self, bytes: usize) {
        self.memory.cap = bytes.min(self.memory.max_cap);
        let Some(memory) = &mut self.memory.reserved else { return };
        match memory.set_memory_cap(self.memory.cap) {
            Some(Dropped::Nothing) => return,
            Some(_) => self.progress.set_memory(memory.footprint().bytes(&memory.open())),
            None => {
                self.memory.reserved = None;
                self.progress.set_memory(0);
            }
        }
        self.progress.count_drop();
        prepare_to_find(&self.sink);
    }

    /// What is known of a component. The caller is taken to draw on it for an answer.
    pub fn knowledge(&mut self, component: &G::Component) -> Knowledge {
        if self.memory.reserved.is_none() && archive(&self.sink).is_none() {
            return Knowledge::default();
        }
        let knowledge = self.table().map(|table| table.knowledge_of(component.key())).unwrap_or_default();
        if knowledge.is_imported() {
            self.progress.count_import();
        }
        knowledge
    }

    /// The table, unless there is no room for one.
    pub fn table(&mut self) -> Result<Table<'_>, Stop> {
        Ok(open_table(self.memory.get()?, &self.sink))
    }

    /// Finds or makes the record of a key, as far as there is room.
    pub fn enter(&mut self, key: &[u8]) -> Option<(Record, Table<'_>)> {
        let memory = self.memory.get().ok()?;
        let mut has_dropped = false;
        loop {
            let full = match open_table(memory, &self.sink).enter(key) {
                Ok(record) => return Some((record, memory.open())),
                Err(_) if has_dropped => return None,
                Err(full) => full,
            };
            if !matches!(make_room(memory, full, &self.sink), Dropped::Nothing) {
                self.progress.count_drop();
                has_dropped = true;
            }
        }
    }

    /// Takes a nimber from elsewhere, as far as there is room. Returns whether it is new, and so went to the sink.
    pub fn insert_result(&mut self, key: &[u8], nimber: Nimber, note: Note) -> Result<bool, Conflict> {
        let Some((record, table)) = self.enter(key) else { return Ok(false) };
        let known = table.knowledge(record);
        if known.mover_wins(nimber) == Some(true) {
            return Err(Conflict { known: known.nimber() });
        }
        let proves_import = known.is_imported() && !note.imported;
        if known.nimber().is_some() && !proves_import {
            return Ok(false);
        }
        table.set_knowledge(record, Knowledge::exactly(nimber).with_imported(note.imported));
        table.add_work(record, note.expansions());
        if let Some(sink) = &self.sink {
            sink.add_nimber(key, nimber, note);
        }
        Ok(true)
    }

    /// Has all threads work through some items with the table open for reading. The results keep their order.
    pub fn map_with_table<T: Sync, R: Send>(
        &mut self,
        items: &[T],
        meter: &Meter,
        map: impl Fn(&Table<'_>, &mut G::Scratch, &T) -> R + Sync,
    ) -> Result<Vec<R>, Stop> {
        let table = open_table(self.memory.get()?, &self.sink);
        let results = map_pieces(&mut self.buffers, items.chunks(ITEMS_PER_CHUNK), |buffers, chunk| {
            if meter.check().is_err() {
                return Vec::new();
            }
            chunk.iter().map(|item| map(&table, &mut buffers.scratch, item)).collect()
        });
        meter.check()?;
        Ok(results.into_iter().flatten().collect())
    }

    /// Searches until the goal is reached, or about `max_options` options have been made.
    pub fn search(
        &mut self,
        game: &G,
        goal: &Goal<'_, G::Component>,
        meter: &Meter,
        max_options: u64,
    ) -> Result<Option<bool>, Stop> {
        let start = self.progress.stats().options;
        let goal_id = match *goal {
            Goal::Couple { component, heap, .. } => Some(GoalId { hash: table::hash(component.key()), heap }),
            Goal::AnyLost { .. } => None,
        };
        // A job of a cluster, whose goal has no couple, is too short to need a restart.
        let mut period = if goal_id.is_some() { self.policy.restarts.first as u64 } else { u64::MAX - start };
        let mut restart_at = start + period;
        if let Some(paused) = self.paused.take_if(|paused| Some(paused.goal) == goal_id) {
            period = paused.period;
            restart_at = start + paused.options_left;
        }
        let mut stall = StallDetector::default();
        loop {
            let made = self.progress.stats().options;
            if made - start >= max_options {
                return Ok(None);
            }
            meter.check()?;
            let is_solo = goal_id.is_some() && made < start + SOLO_OPTIONS && self.threads() > 1;
            let mut limits = if is_solo {
                RoundLimits { meter, threads: 1, quota: start + SOLO_OPTIONS }
            } else {
                RoundLimits { meter, threads: self.threads(), quota: restart_at }
            };
            limits.quota = limits.quota.min(start.saturating_add(max_options));
            let Err(end) = self.run_round(limits, &mut stall, |round, buffers| {
                run_on_threads(buffers, |own| SearchThread::run(game, round, own, goal, |thread| thread.search(goal)))
            });
            let made = self.progress.stats().options;
            match end {
                End::Answer(answer) => return Ok(Some(answer)),
                End::Stop(stop) => {
                    if let Some(goal) = goal_id {
                        self.paused = Some(Paused { goal, period, options_left: restart_at.saturating_sub(made) });
                    }
                    return Err(stop);
                }
                End::Quota if !is_solo && made >= restart_at => {
                    self.forget_costs();
                    period = (period as f32 * self.policy.restarts.growth) as u64;
                    restart_at = made + period;
                }
                End::Quota | End::Full(_) | End::BufferFull => {}
            }
        }
    }

    /// Gives each thread new working space, without what its game has cached there.
    pub fn forget_scratch(&mut self) {
        self.buffers.fill_with(Buffers::default);
    }

    pub fn forget_costs(&mut self) {
        if let Some(memory) = &mut self.memory.reserved {
            memory.forget_costs();
        }
    }

    /// Runs one round, with the buffers of its threads. If the table or a buffer fills up, room has been made when it returns.
    pub fn run_round<R>(
        &mut self,
        limits: RoundLimits<'_>,
        stall: &mut StallDetector,
        work: impl for<'a> FnOnce(&'a Round<'a>, &'a mut [Buffers<G>]) -> Result<R, End>,
    ) -> Result<R, End> {
        // Each thread has two buffers that can grow large: its stack, and the list that it is making.
        let max_buffer_bytes = (working_space(self.memory.cap) / 2 / self.buffers.len()).min(i32::MAX as usize);
        let memory = self.memory.get().map_err(End::Stop)?;
        let sink = self.sink.as_deref();
        let round = Round {
            footprint: memory.footprint(),
            table: open_table(memory, &self.sink),
            policy: self.policy,
            leaning_factors: LeaningFactors::new(&self.policy),
            meter: limits.meter,
            progress: &self.progress,
            sink,
            min_work_of_wins: sink.and_then(|sink| sink.min_work_of_wins()),
            max_buffer_bytes,
            has_many_threads: limits.threads > 1,
            quota: limits.quota,
            new_facts: AtomicU64::new(0),
            end: OnceLock::new(),
        };
        let words_before = round.table.record_words();
        let outcome = work(&round, &mut self.buffers[..limits.threads]);
        stall.gains += (round.table.record_words() - words_before) as u64 + round.new_facts.load(Relaxed);
        drop(round);

        if let Err(End::BufferFull) = outcome {
            if self.buffers.len() == 1 {
                return Err(End::Stop(Stop::Memory));
            }
            // Half as many threads have twice the room each.
            self.buffers.truncate(self.buffers.len() / 2);
        }
        if let Err(End::Full(full)) = outcome {
            let needs_all_room = full == Full::Lists && stall.gains == 0;
            let dropped = if needs_all_room { memory.drop_all_lists() } else { make_room(memory, full, &self.sink) };
            if stall.is_stalled_after(dropped, &self.progress) {
                let has_more_room = full == Full::Lists && memory.widen_lists();
                if !has_more_room {
                    return Err(End::Stop(Stop::Memory));
                }
            }
        }
        outcome
    }
}

/// The sink, if it may have results that the table has not.
fn archive(sink: &Option<Arc<dyn ResultSink>>) -> Option<&dyn ResultSink> {
    sink.as_deref().filter(|sink| sink.has_more_results())
}

fn open_table<'a>(memory: &'a mut TableMemory, sink: &'a Option<Arc<dyn ResultSink>>) -> Table<'a> {
    memory.open().with_archive(archive(sink))
}

/// Makes room in a table, and tells the sink if results had to go.
fn make_room(memory: &mut TableMemory, full: Full, sink: &Option<Arc<dyn ResultSink>>) -> Dropped {
    let dropped = memory.make_room(full);
    if let Dropped::Records { has_results: true, .. } = dropped {
        prepare_to_find(sink);
    }
    dropped
}

fn prepare_to_find(sink: &Option<Arc<dyn ResultSink>>) {
    if let Some(sink) = sink {
        sink.prepare_to_find();
    }
}
