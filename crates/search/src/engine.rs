//! Answers one question about one component: runs rounds of search, and tends the table between them.

use std::sync::atomic::AtomicU64;
use std::sync::{Mutex, OnceLock};

use sprague_core::{Budget, Component, Game, Meter, Nimber, Stop};

use crate::arena::Full;
use crate::journal::{Conflict, Journal, Note};
use crate::key::{self, Key};
use crate::knowledge::Knowledge;
use crate::progress::{Progress, Stats};
use crate::round::{End, Goal, Round};
use crate::storage::{Dropped, Storage, working_space};
use crate::table::Table;
use crate::worker::{Buffers, Worker};

/// Questions that take fewer options than this are not worth starting threads for.
const SOLO_OPTIONS: u64 = 500;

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
}

impl<G: Game> Engine<G> {
    pub fn new(budget: &Budget, progress: Progress) -> Self {
        let buffers = (0..budget.threads.get().min(MAX_THREADS)).map(|_| Buffers::default()).collect();
        Self { memory: budget.memory, storage: None, buffers, paused: None, progress, journal: None }
    }

    pub fn knowledge(&mut self, component: &G::Component) -> Knowledge {
        let Some(table) = self.storage.as_mut().map(Storage::open) else { return Knowledge::default() };
        let knowledge = table.knowledge_of(component.key());
        if knowledge.is_imported() {
            self.progress.use_import();
        }
        knowledge
    }

    /// Takes a result from elsewhere, as far as there is room. The journal hears of it if it is news.
    pub fn recall(&mut self, key: &[u8], nimber: Nimber, note: Note) -> Result<(), Conflict> {
        let mut enter = || loop {
            let storage = reserved(&mut self.storage, self.memory).ok()?;
            match storage.open().enter(key::hash(key), Key::Bytes(key)).map_err(|full| storage.make_room(full)) {
                Ok(record) => return Some(record),
                Err(Dropped::Nothing) => {}
                Err(_) => {
                    self.progress.add(Stats { drops: 1, ..Stats::default() });
                    return storage.open().enter(key::hash(key), Key::Bytes(key)).ok();
                }
            }
        };
        let Some((record, table)) = enter().zip(self.storage.as_mut().map(Storage::open)) else { return Ok(()) };
        let known = table.knowledge(record);
        if known.mover_wins(nimber) == Some(true) {
            return Err(Conflict { known: known.nimber() });
        }
        if known.nimber().is_none() || known.is_imported() && !note.imported {
            table.set_knowledge(record, Knowledge::exactly(nimber).marked(note.imported));
            table.add_work(record, note.expansions());
            self.journal.iter().for_each(|journal| journal(key, nimber, note));
        }
        Ok(())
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

    pub fn answer(&mut self, game: &G, goal: &Goal<'_, G::Component>, meter: &Meter) -> Result<bool, Stop> {
        let start = self.progress.stats();
        let name = (key::hash(goal.component.key()), goal.heap);
        let paused = self.paused.take_if(|paused| paused.0 == name);
        let [first, growth] = game.policy().restart;
        let (_, mut period, left) = paused.unwrap_or((name, first as u64, first as u64));
        let mut restart_at = start.options + left;
        let mut since_drop = Headway::default();
        loop {
            meter.check()?;
            let solo = self.progress.stats().options < start.options + SOLO_OPTIONS && self.buffers.len() > 1;
            let (threads, quota) =
                if solo { (1, start.options + SOLO_OPTIONS) } else { (self.buffers.len(), restart_at) };
            let (end, news) = self.round(game, goal, meter, threads, quota)?;
            since_drop.news += news;
            let storage = self.storage.as_mut().ok_or(Stop::Memory)?;
            match end {
                End::Answer(answer) => return Ok(answer),
                End::Stop(stop) => {
                    self.paused = Some((name, period, restart_at.saturating_sub(self.progress.stats().options)));
                    return Err(stop);
                }
                End::Quota if solo => {}
                End::Quota => {
                    storage.forget_costs();
                    period = (period as f32 * growth) as u64;
                    restart_at = self.progress.stats().options + period;
                }
                End::Full(full) => {
                    let is_stuck = since_drop.is_stuck_after(storage.make_room(full), &self.progress);
                    if is_stuck && !(full == Full::Lists && storage.widen_lists()) {
                        return Err(Stop::Memory);
                    }
                }
            }
        }
    }

    /// Runs one round, and returns why it ended and how much it added to the table.
    fn round(
        &mut self,
        game: &G,
        goal: &Goal<'_, G::Component>,
        meter: &Meter,
        threads: usize,
        quota: u64,
    ) -> Result<(End, u64), Stop> {
        let storage = reserved(&mut self.storage, self.memory)?;
        let gauge = storage.gauge();
        let round = Round {
            table: storage.open(),
            policy: game.policy(),
            meter,
            progress: &self.progress,
            journal: self.journal.as_ref(),
            gauge: &gauge,
            buffer_limit: (working_space(self.memory) / 2 / self.buffers.len()).min(i32::MAX as usize),
            shared: threads > 1,
            quota,
            news: AtomicU64::new(0),
            end: OnceLock::new(),
        };
        let before = round.table.records.used();
        std::thread::scope(|scope| {
            let (own, others) = self.buffers[..threads].split_at_mut(1);
            for buffers in others {
                // If the system refuses a thread, the others do its share.
                let _ = std::thread::Builder::new().spawn_scoped(scope, || Worker::run(game, &round, buffers, goal));
            }
            Worker::run(game, &round, &mut own[0], goal);
        });
        let grown = (round.table.records.used() - before) as u64;
        let end = *round.end.get().expect("a worker returns only once the round has ended");
        Ok((end, grown + round.news.into_inner()))
    }
}

fn reserved(storage: &mut Option<Storage>, memory: usize) -> Result<&mut Storage, Stop> {
    if storage.is_none() {
        *storage = Storage::reserve(memory);
    }
    storage.as_mut().ok_or(Stop::Memory)
}

/// What a question has gained since tables were last dropped for it.
#[derive(Default)]
struct Headway {
    news: u64,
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
