//! Answers one question about one component: runs rounds of search, and tends the table between them.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use sprague_core::{Budget, Component, Game, Meter, Nimber, Stop};

use crate::arena::Full;
use crate::journal::{Conflict, Journal, Note};
use crate::key::{self, Key};
use crate::knowledge::Knowledge;
use crate::progress::{Progress, Stats};
use crate::round::{End, Goal, Round};
use crate::storage::{Dropped, Storage, working_space};
use crate::table::{Record, Table};
use crate::worker::{Buffers, Worker};

/// Questions that take fewer options than this are not worth starting threads for.
pub(crate) const SOLO_OPTIONS: u64 = 500;

/// How many items a thread takes at a time, when it is only reading the table.
const CHUNK: usize = 16;

/// The most threads that the table can keep count of.
const MAX_THREADS: usize = 1024;

pub(crate) struct Engine<G: Game> {
    memory: usize,
    /// Reserved when it is first needed.
    storage: Option<Storage>,
    /// One for each thread.
    buffers: Vec<Buffers<G>>,
    /// The hash and the heap of a goal that was left open, with its period and the options left until its restart.
    paused: Option<((u32, Nimber), u64, u64)>,
    pub progress: Progress,
    pub journal: Option<Journal>,
    pub win_journal: Option<Journal>,
}

impl<G: Game> Engine<G> {
    pub fn new(budget: &Budget, progress: Progress) -> Self {
        let buffers = (0..budget.threads.get().min(MAX_THREADS)).map(|_| Buffers::default()).collect();
        Self { memory: budget.memory, storage: None, buffers, paused: None, progress, journal: None, win_journal: None }
    }

    pub fn knowledge(&mut self, component: &G::Component) -> Knowledge {
        let Some(table) = self.storage.as_mut().map(Storage::open) else { return Knowledge::default() };
        let knowledge = table.knowledge_of(component.key());
        if knowledge.is_imported() {
            self.progress.use_import();
        }
        knowledge
    }

    /// The table, unless there is no room for one.
    pub fn table(&mut self) -> Result<Table<'_>, Stop> {
        Ok(reserved(&mut self.storage, self.memory)?.open())
    }

    /// Finds or makes the record of a key, as far as there is room.
    pub fn enter(&mut self, key: &[u8]) -> Option<(Record, Table<'_>)> {
        let storage = reserved(&mut self.storage, self.memory).ok()?;
        let record = loop {
            match storage.open().enter(key::hash(key), Key::Bytes(key)).map_err(|full| storage.make_room(full)) {
                Ok(record) => break record,
                Err(Dropped::Nothing) => {}
                Err(_) => {
                    self.progress.add(Stats { drops: 1, ..Stats::default() });
                    break storage.open().enter(key::hash(key), Key::Bytes(key)).ok()?;
                }
            }
        };
        Some((record, storage.open()))
    }

    /// Takes a result from elsewhere, as far as there is room. True if it is news, which the journal then hears of.
    pub fn recall(&mut self, key: &[u8], nimber: Nimber, note: Note) -> Result<bool, Conflict> {
        let Some((record, table)) = self.enter(key) else { return Ok(false) };
        let known = table.knowledge(record);
        if known.mover_wins(nimber) == Some(true) {
            return Err(Conflict { known: known.nimber() });
        }
        let is_news = known.nimber().is_none() || known.is_imported() && !note.imported;
        if is_news {
            table.set_knowledge(record, Knowledge::exactly(nimber).marked(note.imported));
            table.add_work(record, note.expansions());
            self.journal.iter().for_each(|journal| journal(key, nimber, note));
        }
        Ok(is_news)
    }

    /// Has all threads work through some items with the table open for reading. The results keep their order.
    pub fn inspect<T: Sync, R: Send>(
        &mut self,
        items: &[T],
        meter: &Meter,
        look: impl Fn(&Table<'_>, &mut G::Scratch, &T) -> R + Sync,
    ) -> Result<Vec<R>, Stop> {
        let table = reserved(&mut self.storage, self.memory)?.open();
        let mut results: Vec<Vec<R>> = items.chunks(CHUNK).map(|_| Vec::new()).collect();
        let queue = Mutex::new(items.chunks(CHUNK).zip(&mut results));
        let work = |buffers: &mut Buffers<G>| {
            while let Some((chunk, results)) = meter.check().ok().and_then(|()| queue.lock().ok()?.next()) {
                results.extend(chunk.iter().map(|item| look(&table, &mut buffers.scratch, item)));
            }
        };
        std::thread::scope(|scope| {
            let (own, others) = self.buffers.split_at_mut(1);
            for buffers in others.iter_mut().take(items.len() / CHUNK) {
                let _ = std::thread::Builder::new().spawn_scoped(scope, || work(buffers));
            }
            work(&mut own[0]);
        });
        meter.check().map(|()| results.into_iter().flatten().collect())
    }

    /// Searches until the goal is reached, or about `allowance` options have been made.
    pub fn search(
        &mut self,
        game: &G,
        goal: &Goal<'_, G::Component>,
        meter: &Meter,
        allowance: u64,
    ) -> Result<Option<bool>, Stop> {
        let start = self.progress.stats().options;
        let name = goal.name();
        let paused = self.paused.take_if(|paused| Some(paused.0) == name);
        let [first, growth] = game.policy().restart;
        // A job of a cluster is too short to need a restart.
        let first = if name.is_some() { first as u64 } else { u64::MAX - start };
        let (mut period, left) = paused.map_or((first, first), |(_, period, left)| (period, left));
        let (mut restart_at, mut headway) = (start + left, Headway::default());
        let outcome = loop {
            let made = self.progress.stats().options;
            if made - start >= allowance {
                break Ok(None);
            }
            meter.check()?;
            let solo = made < start + SOLO_OPTIONS && self.buffers.len() > 1;
            let (threads, quota) = if solo { (1, start + SOLO_OPTIONS) } else { (self.buffers.len(), restart_at) };
            let terms = Terms { meter, threads, quota: quota.min(start.saturating_add(allowance)) };
            let Err(end) = self.round(game, terms, &mut headway, |round, all| {
                let search = |buffers| Worker::run(game, round, buffers, goal, |worker| worker.search(goal));
                std::thread::scope(|scope| {
                    let (own, others) = all.split_at_mut(1);
                    for buffers in others {
                        // If the system refuses a thread, the others do its share.
                        let _ = std::thread::Builder::new().spawn_scoped(scope, move || search(buffers));
                    }
                    search(&mut own[0])
                })
            });
            match end {
                End::Answer(answer) => break Ok(Some(answer)),
                End::Stop(stop) => break Err(stop),
                End::Quota if !solo && self.progress.stats().options >= restart_at => {
                    self.forget_costs();
                    period = (period as f32 * growth) as u64;
                    restart_at = self.progress.stats().options + period;
                }
                End::Quota | End::Full(_) => {}
            }
        };
        if let (Some(name), Err(_)) = (name, outcome) {
            self.paused = Some((name, period, restart_at.saturating_sub(self.progress.stats().options)));
        }
        outcome
    }

    pub fn forget_costs(&mut self) {
        self.storage.iter_mut().for_each(Storage::forget_costs);
    }

    pub fn threads(&self) -> usize {
        self.buffers.len()
    }

    /// Runs one round, with the buffers of its threads. If the table fills up, room has been made when it returns.
    pub fn round<R>(
        &mut self,
        game: &G,
        Terms { meter, threads, quota }: Terms<'_>,
        headway: &mut Headway,
        work: impl for<'a> FnOnce(&'a Round<'a>, &'a mut [Buffers<G>]) -> Result<R, End>,
    ) -> Result<R, End> {
        let storage = reserved(&mut self.storage, self.memory).map_err(End::Stop)?;
        let outcome = {
            let gauge = storage.gauge();
            let round = Round {
                table: storage.open(),
                policy: game.policy(),
                meter,
                progress: &self.progress,
                journal: self.journal.as_ref(),
                win_journal: self.win_journal.as_ref(),
                gauge: &gauge,
                buffer_limit: (working_space(self.memory) / 2 / self.buffers.len()).min(i32::MAX as usize),
                shared: threads > 1,
                quota,
                news: AtomicU64::new(0),
                end: OnceLock::new(),
            };
            let before = round.table.records.used();
            let outcome = work(&round, &mut self.buffers[..threads]);
            headway.news += (round.table.records.used() - before) as u64 + round.news.load(Relaxed);
            outcome
        };
        if let Err(End::Full(full)) = outcome
            && headway.is_stuck_after(storage.make_room(full), &self.progress)
            && !(full == Full::Lists && storage.widen_lists())
        {
            return Err(End::Stop(Stop::Memory));
        }
        outcome
    }
}

/// How long a round may go on, and on how many threads.
#[derive(Clone, Copy)]
pub(crate) struct Terms<'a> {
    pub meter: &'a Meter,
    pub threads: usize,
    /// The count of options at which it ends.
    pub quota: u64,
}

fn reserved(storage: &mut Option<Storage>, memory: usize) -> Result<&mut Storage, Stop> {
    if storage.is_none() {
        *storage = Storage::reserve(memory);
    }
    storage.as_mut().ok_or(Stop::Memory)
}

/// What a question has gained since tables were last dropped for it.
#[derive(Default)]
pub(crate) struct Headway {
    pub news: u64,
    /// The counts at that drop. The first drop may be due to earlier questions, and is not held against this one.
    last_drop: Option<Stats>,
}

impl Headway {
    /// Whether the search is going in circles: it gained nothing, or must drop as much as it can do between drops.
    fn is_stuck_after(&mut self, dropped: Dropped, progress: &Progress) -> bool {
        let is_stuck = match (dropped, self.last_drop) {
            (Dropped::Nothing, _) => return false,
            (_, None) => false,
            (Dropped::Lists, _) => self.news == 0,
            (Dropped::Records { work }, Some(last_drop)) => work >= progress.stats().since(last_drop).expansions,
        };
        progress.add(Stats { drops: 1, ..Stats::default() });
        *self = Self { news: 0, last_drop: Some(progress.stats()) };
        is_stuck
    }
}
