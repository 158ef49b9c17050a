//! Answers a question by keeping a crew at work.

use std::convert::Infallible;
use std::sync::Arc;

use sprague_core::{Game, Meter, Stop};

use super::route::Route;
use super::top::Top;
use super::{Crew, Job, Lexicon, Outbox, Report, SharedCrew, lock};
use crate::engine::{Engine, Headway, Terms};
use crate::journal::Note;
use crate::progress::Stats;
use crate::round::{End, Goal};
use crate::table::Record;
use crate::worker::Worker;

/// Jobs start small, so that there is soon one for every hand, and grow to this share of what a hand has done so far.
const JOBS_SO_FAR: u64 = 64;
/// With many hands they grow faster at first, to this many options for each hand, or the leader could not keep up.
const QUOTA_PER_HAND: u64 = 500;
/// The least and the most options of a job, for each thread.
const QUOTA: [u64; 2] = [1_000, 200_000];
/// Restarts cost more here than in one table, so they are rarer: after this many options for each hand, and then
/// whenever the work has grown by this factor.
const FIRST_RESTART: u64 = 1_000_000;
const RESTART_GROWTH: u64 = 2;
/// Every hand must read every fact. So for each doubling of the hands past this, a win must be twice as dear to be told.
const HANDS_FOR_ALL_WINS: u64 = 16;

/// The leading solver's tie to its crew.
pub(crate) struct Foreman {
    crew: SharedCrew,
    lexicon: Lexicon,
    outbox: Outbox,
}

impl Foreman {
    /// Has the crew told of all that the engine has settled, and of all that it will.
    pub fn new<G: Game>(engine: &mut Engine<G>, crew: SharedCrew, lexicon: Lexicon) -> Self {
        let (outbox, mut key, mut hands) = (Outbox::default(), Vec::new(), lock(&crew));
        let (store, post) = (engine.journal.take(), outbox.journal(true, 0));
        hands.begin(lexicon.clone());
        if let Ok(table) = engine.table() {
            for record in table.index.addresses().map(Record) {
                let known = table.knowledge(record);
                let Some(nimber) = known.nimber() else { continue };
                table.key(record).write_to(&mut key);
                post(&key, nimber, Note::new(table.work(record).into(), known.is_imported()));
                hands.publish(&mut outbox.take().iter());
            }
        }
        drop(hands);
        engine.journal = Some(Arc::new(move |key, nimber, note| {
            store.iter().chain([&post]).for_each(|journal| journal(key, nimber, note));
        }));
        Self { crew, lexicon, outbox }
    }

    /// When it returns, no hand has a job, unless the crew has failed.
    pub fn answer<G: Game>(
        &self,
        engine: &mut Engine<G>,
        game: &G,
        goal: &Goal<'_, G::Component>,
        meter: &Meter,
    ) -> Result<bool, Stop> {
        let crew = &mut *lock(&self.crew);
        let (routes, top) = ((0..crew.hands()).map(|_| None).collect(), Top::new(crew.hands()));
        let (headway, done, restarts) = Default::default();
        let mut shift = Shift { foreman: self, crew, engine, game, goal, meter, routes, top, headway, done, restarts };
        let Err(end) = shift.run();
        while shift.routes.iter().any(Option::is_some) {
            shift.take_report()?;
        }
        match end {
            End::Answer(answer) => Ok(answer),
            End::Stop(stop) => Err(stop),
            End::Full(_) | End::Quota => unreachable!("a walk goes on after these"),
        }
    }
}

/// The work on one question.
struct Shift<'a, G: Game> {
    foreman: &'a Foreman,
    crew: &'a mut dyn Crew,
    engine: &'a mut Engine<G>,
    game: &'a G,
    goal: &'a Goal<'a, G::Component>,
    meter: &'a Meter,
    /// Where each hand is at work.
    routes: Vec<Option<Route>>,
    top: Top,
    headway: Headway,
    /// The options that have been made in jobs, for each thread of the hand that made them.
    done: u64,
    restarts: u64,
}

impl<G: Game> Shift<'_, G> {
    fn run(&mut self) -> Result<Infallible, End> {
        let mut restart_at = FIRST_RESTART * self.routes.len() as u64;
        loop {
            if self.done >= restart_at {
                self.restart()?;
                restart_at = RESTART_GROWTH * self.done;
            }
            while let Some(hand) = self.routes.iter().position(Option::is_none)
                && self.assign(hand)?
            {}
            let (route, work) = self.take_report().map_err(End::Stop)?;
            self.walk(|top, worker| top.revise(worker, &route, work))?;
        }
    }

    /// False if there is no job to give.
    fn assign(&mut self, hand: usize) -> Result<bool, End> {
        let (hands, is_first) = (self.routes.len() as u64, self.routes.iter().all(Option::is_none));
        let each = self.done / hands;
        let quota = (each / JOBS_SO_FAR).max((QUOTA_PER_HAND * hands).min(each / 4)).clamp(QUOTA[0], QUOTA[1]);
        let least_win = (hands / HANDS_FOR_ALL_WINS).checked_ilog2().unwrap_or(0) as u8;
        let blank = Job { sums: Vec::new(), parts: Vec::new(), quota, restarts: self.restarts, least_win };
        let picked = self.walk(|top, worker| top.pick(worker, hand, &blank, is_first))?;
        let Some((job, route)) = picked else { return Ok(false) };
        self.walk(|_, worker| route.occupy(worker))?;
        self.crew.publish(&mut self.foreman.outbox.take().iter());
        self.crew.assign(hand, job);
        self.routes[hand] = Some(route);
        Ok(true)
    }

    /// Waits for a job to end, and learns from it. Returns where it was, and how many expansions it made.
    fn take_report(&mut self) -> Result<(Route, u64), Stop> {
        let (hand, report) = self.crew.collect()?;
        let route = self.routes[hand].take().expect("a crew reports only on the jobs that it was given");
        route.vacate(&self.engine.table()?);
        let Report { facts, profiles, threads, .. } = &report;
        // New nimbers reach the crew through the journal. Wins are only passed on: those of the top are in the profiles.
        self.crew.publish(&mut facts.iter().filter(|fact| !fact.has_it));
        let (engine, lexicon, mut settled) = (&mut *self.engine, &self.foreman.lexicon, 0);
        let mut nimbers = facts.iter().filter(|fact| fact.has_it);
        (nimbers.try_for_each(|fact| fact.teach(engine, lexicon).map(|is_news| settled += u64::from(is_news))))
            .and_then(|()| profiles.iter().try_for_each(|profile| profile.teach(engine, lexicon)))
            .map_err(|fault| self.crew.fail(hand, fault))?;
        let stats = report.stats();
        engine.progress.add(Stats { settled, ..stats });
        self.headway.news += stats.expansions;
        self.done += stats.options / u64::from(*threads).max(1);
        Ok((route, stats.expansions))
    }

    /// Forgets all costs, as the search of one solver does from time to time.
    fn restart(&mut self) -> Result<(), End> {
        self.restarts += 1;
        self.engine.forget_costs();
        self.top.refresh();
        let routes = std::mem::take(&mut self.routes);
        let outcome = routes.iter().flatten().try_for_each(|route| self.walk(|_, worker| route.occupy(worker)));
        self.routes = routes;
        outcome
    }

    /// Does something in the top of the tree, and starts it again if the table fills up.
    fn walk<R>(&mut self, task: impl Fn(&mut Top, &mut Worker<'_, G>) -> Result<R, End>) -> Result<R, End> {
        let Self { engine, game, goal, top, headway, meter, .. } = self;
        loop {
            match engine.round(game, Terms { meter, threads: 1, quota: u64::MAX }, headway, |round, buffers| {
                Worker::run(*game, round, &mut buffers[0], goal, |worker| task(top, worker))
            }) {
                Err(End::Full(_)) => top.refresh(),
                outcome => return outcome,
            }
        }
    }
}
