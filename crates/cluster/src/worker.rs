//! A rank that runs jobs.

use sprague_core::Convention;
use sprague_search::distributed::{Definitions, Fact, Fault, Job, KeyTranslator, Worker};

use crate::relay::{Relay, neighbours};
use crate::transport::Outgoing;
use crate::wire::{self, Finished, News, Order, Reply, Session};

/// Runs the jobs of rank 0, and trades facts with its neighbours.
///
/// Its transport gives it each message that has come, and then lets it take a step, until it has left. The messages from
/// one rank must keep their order.
pub struct WorkerRank<'a> {
    rank: usize,
    neighbours: Vec<usize>,
    /// Its greeting, until it has been sent.
    greeting: Option<String>,
    new_worker: Box<dyn Fn(Convention) -> Box<dyn Worker> + 'a>,
    /// `None` until rank 0 has begun a search.
    search: Option<Search>,
    /// The number of the job in hand.
    job: Option<u64>,
    /// What has gone wrong. It is the reply to every job from then on.
    fault: Option<Fault>,
    outgoing: Vec<Outgoing>,
    /// The ranks that have sent their last message.
    gone: Vec<usize>,
}

/// A worker, and its conversations in one session.
struct Search {
    session: Session,
    worker: Box<dyn Worker>,
    /// It rewrites the keys of rank 0.
    translator: KeyTranslator,
    relay: Relay,
}

impl<'a> WorkerRank<'a> {
    /// The worker with this rank, from 1 to `workers`. All ranks must have the same `version`.
    ///
    /// It calls `new_worker` whenever rank 0 starts afresh.
    pub fn new(
        version: &str,
        rank: usize,
        workers: usize,
        new_worker: impl Fn(Convention) -> Box<dyn Worker> + 'a,
    ) -> Self {
        Self {
            rank,
            neighbours: neighbours(rank, workers),
            greeting: Some(wire::greeting(version)),
            new_worker: Box::new(new_worker),
            search: None,
            job: None,
            fault: None,
            outgoing: Vec::new(),
            gone: Vec::new(),
        }
    }

    /// Whether a step would do something even if no message comes.
    pub fn has_job(&self) -> bool {
        self.job.is_some()
    }

    /// Whether its work is over, and no rank will send it anything more.
    pub fn has_left(&self) -> bool {
        // Before the first session, neighbours may be of another version, and exchange nothing.
        let neighbours_are_gone = self.search.is_none() || self.neighbours.iter().all(|rank| self.gone.contains(rank));
        self.gone.contains(&0) && neighbours_are_gone && self.outgoing.is_empty()
    }

    /// Takes a message from a rank.
    pub fn receive(&mut self, source: usize, message: &[u8]) {
        if message == wire::FAREWELL {
            self.take_farewell(source);
        } else if let Some(greeting) = self.greeting.take() {
            self.outgoing.push(Outgoing { rank: 0, message: greeting.into() });
        } else if !self.gone.contains(&0) {
            let outcome = if source == 0 { self.take_order(message) } else { self.take_news(source, message) };
            if let Err(fault) = outcome {
                self.fault.get_or_insert(fault);
            }
        }
    }

    /// Does a slice of its job, if it has one. Returns the messages to send.
    pub fn step(&mut self) -> Vec<Outgoing> {
        if self.job.is_some() && self.fault.is_none() {
            self.fault = self.work().err();
        }
        if let Some(fault) = self.fault.clone() {
            self.reply(Err(fault));
        }
        if let Some(search) = self.search.as_mut().filter(|_| !self.gone.contains(&0)) {
            search.relay.take_messages(&mut self.outgoing);
        }
        std::mem::take(&mut self.outgoing)
    }

    fn take_farewell(&mut self, source: usize) {
        if source == 0 && self.search.is_some() && !self.gone.contains(&0) {
            self.outgoing.extend(self.neighbours.iter().map(|&rank| Outgoing { rank, message: wire::FAREWELL.into() }));
        }
        self.gone.push(source);
    }

    fn take_order(&mut self, mut message: &[u8]) -> Result<(), Fault> {
        match wire::read(&mut message) {
            Ok(Order::Begin(session)) => {
                self.join(session);
                Ok(())
            }
            Ok(Order::Job { number, .. }) if self.job == Some(number) => Ok(()),
            Ok(Order::Job { number, definitions, job }) => {
                self.job = Some(number);
                self.search()?.start(&definitions, job, message)
            }
            Ok(Order::Cancel { number }) if self.job == Some(number) && self.fault.is_none() => self.finish_job(),
            Ok(Order::Cancel { .. }) => Ok(()),
            Err(fault) => {
                // Rank 0 may be waiting for a reply to what could not be read.
                self.job.get_or_insert(0);
                Err(fault)
            }
        }
    }

    fn take_news(&mut self, source: usize, mut message: &[u8]) -> Result<(), Fault> {
        let News { session, definitions } = wire::read(&mut message)?;
        // A neighbour may hear of a new session sooner than this rank does, or later.
        self.join(session);
        let search = self.search()?;
        if session.number < search.session.number {
            return Ok(());
        }
        let translator = search.relay.translator(source).ok_or(Fault::Garbled)?;
        translator.define(&definitions)?;
        let facts = read_facts(message, translator)?;
        search.learn(&facts, source)
    }

    /// Makes new tables for a search that rank 0 has begun, unless it has joined that search or a later one.
    fn join(&mut self, session: Session) {
        if self.search.as_ref().is_some_and(|search| search.session.number >= session.number) {
            return;
        }
        // The old tables go first, as there is room for only one set.
        self.search = None;
        let worker = (self.new_worker)(if session.misere { Convention::Misere } else { Convention::Normal });
        let translator = worker.key_format().translator();
        let relay = Relay::new(session, &self.neighbours, worker.key_format());
        self.search = Some(Search { session, worker, translator, relay });
    }

    fn search(&mut self) -> Result<&mut Search, Fault> {
        self.search.as_mut().ok_or(Fault::Garbled)
    }

    fn work(&mut self) -> Result<(), Fault> {
        let rank = self.rank;
        let search = self.search()?;
        let slice = search.worker.work()?;
        search.relay.pass_on(&slice.facts, rank);
        if slice.is_done { self.finish_job() } else { Ok(()) }
    }

    fn finish_job(&mut self) -> Result<(), Fault> {
        let search = self.search()?;
        let report = search.worker.report()?;
        let definitions = search.translator.take_definitions();
        self.reply(Ok(Finished { definitions, report }));
        Ok(())
    }

    /// Ends the job in hand, if there is one.
    fn reply(&mut self, outcome: Result<Finished, Fault>) {
        if let Some(number) = self.job.take() {
            self.outgoing.push(Outgoing { rank: 0, message: wire::write(&Reply { number, outcome }, Vec::new()) });
        }
    }
}

impl Search {
    fn start(&mut self, definitions: &Definitions, mut job: Job, facts: &[u8]) -> Result<(), Fault> {
        self.translator.define(definitions)?;
        self.learn(&read_facts(facts, &self.translator)?, 0)?;
        self.translator.translate_job(&mut job)?;
        self.worker.start(job)
    }

    /// Takes the facts that a rank has sent as known, and passes them on.
    fn learn(&mut self, facts: &[Fact], source: usize) -> Result<(), Fault> {
        self.relay.pass_on(facts, source);
        facts.iter().try_for_each(|fact| self.worker.learn(fact))
    }
}

/// The facts in the rest of a message, with our keys.
fn read_facts(mut bytes: &[u8], translator: &KeyTranslator) -> Result<Vec<Fact>, Fault> {
    let mut facts = Vec::new();
    while !bytes.is_empty() {
        let mut fact = wire::read(&mut bytes)?;
        translator.translate_fact(&mut fact)?;
        facts.push(fact);
    }
    Ok(facts)
}
