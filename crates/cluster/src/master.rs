//! Rank 0's dealings with the workers.

use sprague_core::{Convention, Stop};
use sprague_search::spread::{Crew, Fact, Fault, Job, Lexicon, Link, MAX_HANDS, Report};

use crate::Transport;
use crate::log::Log;
use crate::wire::{self, Order, Reply};

/// The workers as a crew. Dropping it sends them home.
pub struct Master<T: Transport> {
    transport: T,
    log: Log,
    links: Vec<Link>,
    /// The room of the last job's message, for the next.
    buffer: Vec<u8>,
    /// The number of the job that each worker has. Jobs are counted from 1.
    jobs: Vec<Option<u64>>,
    traffic: Traffic,
    /// Once there is one, no more is asked of the workers.
    failure: Option<(usize, Fault)>,
}

/// Counts of what has passed between the ranks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traffic {
    /// The jobs that rank 0 has given out.
    pub jobs: u64,
    /// The bytes of all messages, both ways.
    pub bytes: u64,
    /// The nimbers that workers have found, once for each that found one.
    pub results: u64,
}

/// Why the ranks cannot work together.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ClusterError(pub(crate) String);

impl<T: Transport> Master<T> {
    /// Greets the workers, of which there must be at least one. All ranks must have the same `version`.
    pub fn new(transport: T, version: &str) -> Result<Self, ClusterError> {
        let (workers, ours) = (transport.workers(), wire::greeting(version));
        let (log, jobs, traffic) = (Log::new(workers), vec![None; workers], Traffic::default());
        let mut master = Self { transport, log, links: Vec::new(), buffer: Vec::new(), jobs, traffic, failure: None };
        if !(1..=MAX_HANDS).contains(&workers) {
            let most = MAX_HANDS + 1;
            return Err(ClusterError(format!("a cluster has 2 to {most} ranks; give each more threads instead")));
        }
        (0..workers).for_each(|worker| master.send(worker, ours.as_bytes()));
        let strangers =
            (0..workers).map(|_| master.transport.receive()).filter(|(_, theirs)| theirs != ours.as_bytes());
        match strangers.min() {
            None => Ok(master),
            Some((worker, theirs)) => Err(ClusterError(format!(
                "the ranks have different versions: rank 0 has `{ours}`, and rank {} has `{}`",
                worker + 1,
                String::from_utf8_lossy(&theirs).escape_debug(),
            ))),
        }
    }

    /// What has passed so far.
    pub fn traffic(&self) -> Traffic {
        self.traffic
    }

    /// Fails if the work was stopped by something that no budget explains.
    pub fn check(&self) -> Result<(), ClusterError> {
        let Some((worker, fault)) = &self.failure else { return Ok(()) };
        let rank = worker + 1;
        match fault {
            Fault::Conflict(how) => Err(ClusterError(format!("conflicting results of ranks 0 and {rank}: {how}"))),
            Fault::Garbled => Err(ClusterError(format!("a message between ranks 0 and {rank} made no sense"))),
            Fault::Memory | Fault::Interrupted => Ok(()),
        }
    }

    fn send(&mut self, worker: usize, message: &[u8]) {
        self.traffic.bytes += message.len() as u64;
        self.transport.send(worker, message);
    }

    /// `None` if it is a second reply to a job.
    fn read(&mut self, worker: usize, mut message: &[u8]) -> Result<Option<Report>, Fault> {
        let Reply { number, outcome } = wire::read(&mut message)?;
        let (definitions, mut report) = outcome?;
        self.links[worker].define(&definitions)?;
        self.links[worker].read_report(&mut report)?;
        self.traffic.results += report.stats().settled;
        Ok(Some(report).filter(|_| self.jobs[worker] == Some(number)))
    }
}

impl<T: Transport> Crew for Master<T> {
    fn hands(&self) -> usize {
        self.jobs.len()
    }

    fn begin(&mut self, lexicon: Lexicon) {
        self.log = Log::new(self.hands());
        self.links = (0..self.hands()).map(|_| lexicon.link()).collect();
        let order = wire::write(&Order::Begin { misere: lexicon.convention() == Convention::Misere }, Vec::new());
        if self.failure.is_none() {
            (0..self.hands()).for_each(|worker| self.send(worker, &order));
        }
    }

    fn publish(&mut self, facts: &mut dyn Iterator<Item = &Fact>) {
        facts.for_each(|fact| self.log.push(fact));
    }

    fn assign(&mut self, worker: usize, job: Job) {
        if self.failure.is_some() {
            return;
        }
        self.traffic.jobs += 1;
        let (number, definitions) = (self.traffic.jobs, self.links[worker].definitions());
        let mut message = wire::write(&Order::Job { number, definitions, job }, std::mem::take(&mut self.buffer));
        self.log.copy_news(worker, &mut message);
        self.send(worker, &message);
        message.clear();
        (self.buffer, self.jobs[worker]) = (message, Some(number));
    }

    fn collect(&mut self) -> Result<(usize, Report), Stop> {
        loop {
            if let Some((_, fault)) = &self.failure {
                return Err(stop_for(fault));
            }
            let (worker, message) = self.transport.receive();
            self.traffic.bytes += message.len() as u64;
            if let Some(outcome) = self.read(worker, &message).transpose() {
                self.jobs[worker] = None;
                return outcome.map(|report| (worker, report)).map_err(|fault| self.fail(worker, fault));
            }
        }
    }

    fn fail(&mut self, worker: usize, fault: Fault) -> Stop {
        stop_for(&self.failure.get_or_insert((worker, fault)).1)
    }
}

fn stop_for(fault: &Fault) -> Stop {
    if *fault == Fault::Memory { Stop::Memory } else { Stop::Interrupted }
}

impl<T: Transport> Drop for Master<T> {
    fn drop(&mut self) {
        // A worker listens only once its reply has been taken.
        while self.jobs.iter().any(Option::is_some) {
            self.jobs[self.transport.receive().0] = None;
        }
        (0..self.hands()).for_each(|worker| self.send(worker, wire::FAREWELL));
    }
}
