//! Rank 0's dealings with the workers.

use sprague_core::{Convention, Stop};
use sprague_search::distributed::{Fact, Fault, Job, KeyFormat, KeyTranslator, MAX_WORKERS, Report, WorkerPool};

use crate::error::ClusterError;
use crate::fact_queue::FactQueue;
use crate::transport::{Received, Transport};
use crate::wire::{self, Finished, Order, Reply, Session};

/// Rank 0's pool of workers. Dropping it tells them that their work is over.
pub struct CoordinatorRank<T: Transport> {
    transport: T,
    facts: FactQueue,
    /// How many searches have begun.
    session: u64,
    /// One for each worker.
    translators: Vec<KeyTranslator>,
    /// The memory of the last job's message, kept for the next.
    buffer: Vec<u8>,
    /// The number of the job that each worker has.
    jobs: Vec<Option<u64>>,
    traffic: Traffic,
    /// Once there is one, no more is asked of the workers.
    failure: Option<Failure>,
}

struct Failure {
    worker: usize,
    fault: Fault,
}

/// Counts of what has passed between rank 0 and the workers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traffic {
    /// The jobs that rank 0 has given out.
    pub jobs: u64,
    /// The bytes of all messages to and from rank 0.
    pub bytes: u64,
    /// The nimbers that workers have found, once for each that found one.
    pub results: u64,
}

impl<T: Transport> CoordinatorRank<T> {
    /// Greets the workers.
    ///
    /// # Errors
    ///
    /// If there are no workers or too many, or one of them has another `version`.
    pub fn new(transport: T, version: &str) -> Result<Self, ClusterError> {
        let workers = transport.workers();
        // It is made before any check, so that dropping it lets the workers of a refused cluster go.
        let mut rank = Self {
            transport,
            facts: FactQueue::default(),
            session: 0,
            translators: Vec::new(),
            buffer: Vec::new(),
            jobs: vec![None; workers],
            traffic: Traffic::default(),
            failure: None,
        };
        if !(1..=MAX_WORKERS).contains(&workers) {
            return Err(ClusterError::RankCount);
        }
        rank.exchange_greetings(wire::greeting(version))?;
        Ok(rank)
    }

    fn exchange_greetings(&mut self, ours: String) -> Result<(), ClusterError> {
        self.send_to_all(ours.as_bytes());
        let mut greetings: Vec<Received> = (0..self.workers()).map(|_| self.transport.receive()).collect();
        greetings.sort_by_key(|greeting| greeting.worker);
        match greetings.iter().find(|greeting| greeting.message != ours.as_bytes()) {
            None => Ok(()),
            Some(Received { worker, message }) => {
                let theirs = String::from_utf8_lossy(message).into_owned();
                Err(ClusterError::Version { rank: worker + 1, ours, theirs })
            }
        }
    }

    /// What has passed so far.
    pub fn traffic(&self) -> Traffic {
        self.traffic
    }

    /// Checks that the ranks still work together.
    ///
    /// # Errors
    ///
    /// If the work was stopped by something that the search's [`Stop`] does not explain.
    pub fn check(&self) -> Result<(), ClusterError> {
        let Some(Failure { worker, fault }) = &self.failure else { return Ok(()) };
        let rank = worker + 1;
        match fault {
            Fault::Conflict(results) => Err(ClusterError::Conflict { rank, results: results.clone() }),
            Fault::Garbled => Err(ClusterError::Garbled { rank }),
            Fault::Memory | Fault::Interrupted | Fault::Rules => Ok(()),
        }
    }

    fn send(&mut self, worker: usize, message: &[u8]) {
        self.traffic.bytes += message.len() as u64;
        self.transport.send(worker, message);
    }

    fn send_to_all(&mut self, message: &[u8]) {
        for worker in 0..self.workers() {
            self.send(worker, message);
        }
    }

    /// The report in a worker's reply. `None` if it is a second reply to a job.
    fn read_reply(&mut self, worker: usize, mut message: &[u8]) -> Result<Option<Report>, Fault> {
        let Reply { number, outcome } = wire::read(&mut message)?;
        let Finished { definitions, mut report } = outcome?;
        self.translators[worker].define(&definitions)?;
        self.translators[worker].translate_report(&mut report)?;
        self.traffic.results += report.stats().settled;
        Ok(if self.jobs[worker] == Some(number) { Some(report) } else { None })
    }
}

impl<T: Transport> WorkerPool for CoordinatorRank<T> {
    fn workers(&self) -> usize {
        self.jobs.len()
    }

    fn begin(&mut self, format: KeyFormat) {
        self.facts = FactQueue::default();
        self.session += 1;
        self.translators = (0..self.workers()).map(|_| format.translator()).collect();
        if self.failure.is_none() {
            let order =
                Order::Begin(Session { number: self.session, misere: format.convention() == Convention::Misere });
            self.send_to_all(&wire::write(&order, Vec::new()));
        }
    }

    fn publish(&mut self, fact: &Fact) {
        self.facts.push(fact);
    }

    fn assign(&mut self, worker: usize, job: Job) {
        if self.failure.is_some() {
            return;
        }
        self.traffic.jobs += 1;
        let number = self.traffic.jobs;
        let order = Order::Job { number, definitions: self.translators[worker].take_definitions(), job };
        let mut message = wire::write(&order, std::mem::take(&mut self.buffer));
        self.facts.append_page(&mut message);
        self.send(worker, &message);
        self.jobs[worker] = Some(number);
        message.clear();
        self.buffer = message;
    }

    fn cancel(&mut self, worker: usize) {
        if let Some(number) = self.jobs[worker] {
            self.send(worker, &wire::write(&Order::Cancel { number }, Vec::new()));
        }
    }

    fn collect(&mut self) -> Result<(usize, Report), Stop> {
        if let Some(failure) = &self.failure {
            return Err(failure.fault.to_stop());
        }
        loop {
            let Received { worker, message } = self.transport.receive();
            self.traffic.bytes += message.len() as u64;
            let outcome = match self.read_reply(worker, &message) {
                Ok(None) => continue,
                Ok(Some(report)) => Ok((worker, report)),
                Err(fault) => Err(self.fail(worker, fault)),
            };
            self.jobs[worker] = None;
            return outcome;
        }
    }

    fn fail(&mut self, worker: usize, fault: Fault) -> Stop {
        self.failure.get_or_insert(Failure { worker, fault }).fault.to_stop()
    }
}

impl<T: Transport> Drop for CoordinatorRank<T> {
    fn drop(&mut self) {
        // After a panic the job is aborted, and there may be no reply to wait for.
        if std::thread::panicking() {
            return;
        }
        // No message may be on its way when the ranks part.
        for worker in 0..self.workers() {
            self.cancel(worker);
        }
        while self.jobs.iter().any(Option::is_some) {
            let worker = self.transport.receive().worker;
            self.jobs[worker] = None;
        }
        self.send_to_all(wire::FAREWELL);
    }
}
