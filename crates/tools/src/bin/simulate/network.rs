//! Workers that take turns on one core, each with a clock of its own.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Duration;

use rustix::time::{ClockId, clock_gettime};
use sprague_cluster::{Outgoing, Received, Transport, WorkerRank};

/// How long a message is on its way, with the receiver's sleep.
const DELAY: Duration = Duration::from_micros(100);
/// How long an empty message holds up its sender, and its receiver.
const TIME_PER_MESSAGE: Duration = Duration::from_micros(5);
/// How long each byte of a message holds up its sender, and its receiver, at 100 Gbit/s.
const NANOSECONDS_PER_BYTE: f64 = 0.08;

#[derive(Default)]
pub struct Simulation {
    workers: Vec<SimulatedWorker>,
    /// The messages on their way to rank 0.
    inbox: Inbox,
    /// Rank 0's clock.
    pub now: Duration,
    /// The processor time at which rank 0's code last went on.
    resumed_at: Duration,
    /// How long rank 0 has waited.
    pub waited: Duration,
    /// How long the workers have spent on their jobs, all together.
    pub worked: Duration,
    /// How long the workers have spent on reading messages, all together.
    pub listened: Duration,
    /// How many messages have been sent.
    messages: u64,
    /// The bytes of the messages from worker to worker.
    pub relayed_bytes: u64,
}

struct SimulatedWorker {
    rank: WorkerRank<'static>,
    now: Duration,
    inbox: Inbox,
}

impl SimulatedWorker {
    /// When it next does something, unless it waits for a message that has not been sent.
    fn next_turn(&self) -> Option<Duration> {
        if self.rank.has_job() {
            return Some(self.now);
        }
        Some(self.inbox.peek()?.0.arrival.max(self.now))
    }
}

type Inbox = BinaryHeap<Reverse<Message>>;

/// A message on its way. Messages are ordered by their arrival, and then by when they were sent.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Message {
    arrival: Duration,
    number: u64,
    source: usize,
    bytes: Vec<u8>,
}

// A transport must be `Send` and workers are not, so the simulation stays with the one thread.
thread_local!(static SIMULATION: RefCell<Simulation> = RefCell::default());

fn processor_time() -> Duration {
    let time = clock_gettime(ClockId::ThreadCPUTime);
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// Charges rank 0 for what it has done, and then does something that is not its work.
pub fn off_the_clock<T>(action: impl FnOnce(&mut Simulation) -> T) -> T {
    SIMULATION.with_borrow_mut(|simulation| {
        simulation.now += processor_time() - simulation.resumed_at;
        let result = action(simulation);
        simulation.resumed_at = processor_time();
        result
    })
}

fn transfer_time(message: &[u8]) -> Duration {
    TIME_PER_MESSAGE + Duration::from_nanos((message.len() as f64 * NANOSECONDS_PER_BYTE) as u64)
}

impl Simulation {
    /// Puts a message on its way, and charges its sender.
    fn send(&mut self, source: usize, Outgoing { rank, message }: Outgoing) {
        let clock = if source == 0 { &mut self.now } else { &mut self.workers[source - 1].now };
        *clock += transfer_time(&message);
        let arrival = *clock + DELAY;
        self.messages += 1;
        if source > 0 && rank > 0 {
            self.relayed_bytes += message.len() as u64;
        }
        let inbox = if rank == 0 { &mut self.inbox } else { &mut self.workers[rank - 1].inbox };
        inbox.push(Reverse(Message { arrival, number: self.messages, source, bytes: message }));
    }

    /// Lets the workers take their turns in the order of their clocks, until rank 0 has a message to read.
    fn receive(&mut self) -> Received {
        loop {
            let turns = self.workers.iter().zip(0..).filter_map(|(worker, index)| Some((worker.next_turn()?, index)));
            let next_read = self.inbox.peek().map_or(Duration::MAX, |message| message.0.arrival.max(self.now));
            match turns.min() {
                Some((time, index)) if time < next_read => self.take_turn(index, time),
                _ => break,
            }
        }
        let Reverse(message) = self.inbox.pop().expect("rank 0 waits only for a worker with a job");
        self.waited += message.arrival.saturating_sub(self.now);
        self.now = message.arrival.max(self.now) + transfer_time(&message.bytes);
        Received { worker: message.source - 1, message: message.bytes }
    }

    /// Has a worker read the messages that have come by some time, and take a step.
    fn take_turn(&mut self, index: usize, time: Duration) {
        let worker = &mut self.workers[index];
        let started = processor_time();
        let mut listened = Duration::ZERO;
        while worker.inbox.peek().is_some_and(|message| message.0.arrival <= time)
            && let Some(Reverse(message)) = worker.inbox.pop()
        {
            listened += transfer_time(&message.bytes);
            worker.rank.receive(message.source, &message.bytes);
        }
        let has_read_at = processor_time();
        let outgoing = worker.rank.step();
        let worked = processor_time() - has_read_at;
        listened += has_read_at - started;

        worker.now = time + listened + worked;
        self.listened += listened;
        self.worked += worked;
        for message in outgoing {
            self.send(index + 1, message);
        }
    }
}

/// Rank 0's way to the simulated workers.
pub struct Network {
    workers: usize,
}

impl Network {
    /// Starts a new simulation, with all clocks at 0.
    pub fn start(ranks: Vec<WorkerRank<'static>>) -> Self {
        let network = Self { workers: ranks.len() };
        let worker = |rank| SimulatedWorker { rank, now: Duration::ZERO, inbox: Inbox::new() };
        SIMULATION.set(Simulation { workers: ranks.into_iter().map(worker).collect(), ..Simulation::default() });
        // Dropping the workers of the last run is no part of this one.
        SIMULATION.with_borrow_mut(|simulation| simulation.resumed_at = processor_time());
        network
    }
}

impl Transport for Network {
    fn workers(&self) -> usize {
        self.workers
    }

    fn send(&mut self, worker: usize, message: &[u8]) {
        off_the_clock(|simulation| simulation.send(0, Outgoing { rank: worker + 1, message: message.into() }));
    }

    fn receive(&mut self) -> Received {
        off_the_clock(Simulation::receive)
    }
}
