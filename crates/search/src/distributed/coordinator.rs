//! Answers a question by keeping a pool of workers busy.

use std::convert::Infallible;
use std::sync::{Arc, PoisonError};

use sprague_core::{Game, Meter, Stop};

use super::import::{insert_fact, insert_profile};
use super::messages::{CoupleState, Fact, Fault, Job, Report};
use super::outbox::Outbox;
use super::pool::{SharedPool, WorkerPool};
use super::route::Route;
use super::scheduler::{Assignment, Scheduler};
use super::translator::KeyFormat;
use crate::costs::Costs;
use crate::dfpn::{End, Engine, Goal, RoundLimits, SearchThread, StallDetector};
use crate::progress::Stats;
use crate::sink::Note;

/// Jobs start small, so that there is soon one for every worker. They grow to one part in so many of what a worker has
/// done so far.
const QUOTA_DIVISOR: u64 = 4;
/// The least quota of a job, for each thread.
const MIN_QUOTA: u64 = 1_000;
/// The greatest quota of a job, for each thread.
const MAX_QUOTA: u64 = 200_000;
/// Restarts cost more here than in one table, so the first comes only after this many options for each worker.
const FIRST_RESTART: u64 = 1_000_000;
/// A further restart comes whenever the work has grown by this factor.
const RESTART_GROWTH: u64 = 2;
/// Every worker must read every fact. So a win is passed on only if it took one expansion for this many workers.
const WORKERS_PER_WIN_EXPANSION: u64 = 16;
/// The coordinator must keep up. So a job ignores its limits for a share of its quota: all of it with this many workers.
const WORKERS_FOR_WHOLE_QUOTAS: u64 = 256;
/// However few the workers are, a job ignores its limits for one part in so many of its quota.
const MIN_SHARE_DIVISOR: u64 = 10;

/// A solver's tie to the workers that do its searching.
pub(crate) struct Coordinator {
    pool: SharedPool,
    format: KeyFormat,
    outbox: Arc<Outbox>,
}

impl Coordinator {
    /// Has the workers told of all that the engine has settled, and of all that it will.
    pub(super) fn new<G: Game>(engine: &mut Engine<G>, pool: SharedPool, format: KeyFormat) -> Self {
        let mut workers = pool.lock().unwrap_or_else(PoisonError::into_inner);
        workers.begin(format.clone());
        if let Ok(table) = engine.table() {
            for record in table.all_records() {
                let knowledge = table.knowledge(record);
                let Some(nimber) = knowledge.nimber() else { continue };
                let note = Note::new(table.work(record).into(), knowledge.is_imported());
                workers.publish(&Fact {
                    key: table.key(record).to_vec(),
                    heap: nimber,
                    note,
                    state: CoupleState::Lost,
                });
            }
        }
        drop(workers);
        let outbox = Arc::new(Outbox::for_coordinator(engine.sink.take()));
        engine.sink = Some(outbox.clone());
        Self { pool, format, outbox }
    }

    /// Answers a question. When it returns, no worker has a job, unless the pool has failed.
    pub fn answer<G: Game>(
        &self,
        engine: &mut Engine<G>,
        game: &G,
        goal: &Goal<'_, G::Component>,
        meter: &Meter,
    ) -> Result<bool, Stop> {
        let mut pool = self.pool.lock().unwrap_or_else(PoisonError::into_inner);
        let workers = pool.workers();
        let mut search = SharedSearch {
            coordinator: self,
            pool: &mut *pool,
            engine,
            game,
            goal,
            meter,
            routes: (0..workers).map(|_| None).collect(),
            scheduler: Scheduler::new(workers),
            stall: StallDetector::default(),
            options_done: 0,
            restarts: 0,
        };
        let Err(end) = search.run();
        search.cancel_jobs(|_| true);
        while !search.all_are_idle() {
            search.take_report()?;
        }
        match end {
            End::Answer(answer) => Ok(answer),
            End::Stop(stop) => Err(stop),
            End::Full(_) | End::BufferFull | End::Quota => unreachable!("a walk makes room and has no quota"),
        }
    }
}

/// The work on one question.
struct SharedSearch<'a, G: Game> {
    coordinator: &'a Coordinator,
    pool: &'a mut dyn WorkerPool,
    engine: &'a mut Engine<G>,
    game: &'a G,
    goal: &'a Goal<'a, G::Component>,
    meter: &'a Meter,
    /// Where each worker's job is, if it has one.
    routes: Vec<Option<Route>>,
    scheduler: Scheduler,
    stall: StallDetector,
    /// The options that have been made in jobs, for each thread of the worker that made them.
    options_done: u64,
    restarts: u64,
}

struct FinishedJob {
    route: Route,
    expansions: u64,
}

impl<G: Game> SharedSearch<'_, G> {
    fn run(&mut self) -> Result<Infallible, End> {
        let mut restart_at = FIRST_RESTART * self.routes.len() as u64;
        loop {
            if self.options_done >= restart_at {
                self.restart()?;
                restart_at = RESTART_GROWTH * self.options_done;
            }
            self.assign_jobs()?;
            let FinishedJob { route, expansions } = self.take_report().map_err(End::Stop)?;
            let settled = self.walk(|scheduler, thread| scheduler.update_route(thread, &route, expansions))?;
            if let Some(depth) = settled {
                self.cancel_jobs(|other| other.passes(&route.path[depth]));
            }
        }
    }

    fn cancel_jobs(&mut self, is_useless: impl Fn(&Route) -> bool) {
        for (worker, route) in self.routes.iter().enumerate() {
            if route.as_ref().is_some_and(&is_useless) {
                self.pool.cancel(worker);
            }
        }
    }

    /// Has the workers told of the nimbers that the coordinator has found itself.
    fn publish_own_facts(&mut self) {
        for fact in self.coordinator.outbox.take() {
            self.pool.publish(&fact);
        }
    }

    fn all_are_idle(&self) -> bool {
        self.routes.iter().all(Option::is_none)
    }

    /// Gives each idle worker a job, as long as there are jobs worth giving.
    fn assign_jobs(&mut self) -> Result<(), End> {
        while let Some(worker) = self.routes.iter().position(Option::is_none) {
            let all_are_idle = self.all_are_idle();
            let empty_job = self.empty_job();
            let assignment =
                self.walk(|scheduler, thread| scheduler.next_job(thread, worker, &empty_job, all_are_idle))?;
            let Some(Assignment { job, route }) = assignment else { break };
            self.occupy(&route)?;
            self.publish_own_facts();
            self.pool.assign(worker, job);
            self.routes[worker] = Some(route);
        }
        Ok(())
    }

    /// A job without options, of the size that suits the search so far.
    fn empty_job(&self) -> Job {
        let workers = self.routes.len() as u64;
        let done_by_each = self.options_done / workers;
        let quota = (done_by_each / QUOTA_DIVISOR).clamp(MIN_QUOTA, MAX_QUOTA);
        let min_options = (quota * workers / WORKERS_FOR_WHOLE_QUOTAS).clamp(quota / MIN_SHARE_DIVISOR, quota);
        let min_win_work = workers / WORKERS_PER_WIN_EXPANSION;
        let limits = Costs::UNLIMITED.to_bits();
        Job {
            options: Vec::new(),
            parts: Vec::new(),
            quota,
            min_options,
            limits,
            restarts: self.restarts,
            min_win_work,
        }
    }

    /// Waits for a job to end, and learns from it.
    fn take_report(&mut self) -> Result<FinishedJob, Stop> {
        let (worker, report) = self.pool.collect()?;
        let route = self.routes[worker].take().expect("a pool reports only on the jobs that it was given");
        route.vacate(&self.engine.table()?);
        let settled = self.insert_report(&report).map_err(|fault| self.pool.fail(worker, fault))?;
        let stats = report.stats();
        self.engine.progress.add(Stats { settled, ..stats });
        self.stall.gains += stats.expansions;
        self.options_done += stats.options / u64::from(report.threads).max(1);
        Ok(FinishedJob { route, expansions: stats.expansions })
    }

    /// Returns how many components the report settles that were open.
    fn insert_report(&mut self, report: &Report) -> Result<u64, Fault> {
        self.publish_own_facts();
        let format = &self.coordinator.format;
        let mut settled = 0;
        for fact in &report.facts {
            settled += u64::from(insert_fact(self.engine, fact, format)?);
        }
        for profile in &report.profiles {
            settled += u64::from(insert_profile(self.engine, profile, format)?);
        }
        // The workers have told each other all of that.
        self.coordinator.outbox.take();
        Ok(settled)
    }

    /// Forgets all costs, as the search of one solver does from time to time.
    fn restart(&mut self) -> Result<(), End> {
        self.restarts += 1;
        self.engine.forget_costs();
        self.scheduler.refresh();
        let routes = std::mem::take(&mut self.routes);
        let outcome = routes.iter().flatten().try_for_each(|route| self.occupy(route));
        self.routes = routes;
        outcome
    }

    fn occupy(&mut self, route: &Route) -> Result<(), End> {
        self.walk(|_, thread| Ok(route.occupy(&thread.round.table, &thread.round.policy)?))
    }

    /// Does a task in the top of the tree, and starts it again if the table fills up.
    fn walk<R>(&mut self, task: impl Fn(&mut Scheduler, &mut SearchThread<'_, G>) -> Result<R, End>) -> Result<R, End> {
        let Self { engine, game, goal, scheduler, stall, meter, .. } = self;
        let limits = RoundLimits { meter, threads: 1, quota: u64::MAX };
        loop {
            let outcome = engine.run_round(limits, stall, |round, buffers| {
                SearchThread::run(*game, round, &mut buffers[0], goal, |thread| task(scheduler, thread))
            });
            match outcome {
                Err(End::Full(_) | End::BufferFull) => scheduler.refresh(),
                outcome => return outcome,
            }
        }
    }
}
