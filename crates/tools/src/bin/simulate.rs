//! Runs the real scheduler and real searches for many workers on one core, under a simulated clock.
//!
//! ```sh
//! cargo run --release --bin simulate SPOTS [WORKERS…]
//! ```
//!
//! Each rank has a clock of its own, which moves on by the processor time that its code takes. A message arrives after a
//! fixed delay, and holds up rank 0 for its length. The first row is the ordinary search on one thread.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::error::Error;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rustix::time::{ClockId, clock_gettime};
use sprague_cluster::{CoordinatorRank, Reaction, Received, Transport, WorkerRank};
use sprague_core::{Budget, Component, Convention};
use sprague_search::distributed::Distribute;
use sprague_search::{Solver, SolverExt, Stats};
use sprague_sprouts::weights::NORMAL_POLICY;
use sprague_sprouts::{Land, Position, Simplified};

/// How long a message is on its way, with the receiver's sleep.
const DELAY: Duration = Duration::from_micros(100);
/// How long an empty message holds up rank 0.
const TIME_PER_MESSAGE: Duration = Duration::from_micros(5);
/// How long each byte of a message holds up rank 0, at 100 Gbit/s.
const NANOSECONDS_PER_BYTE: f64 = 0.08;
/// What the tables of all the workers may take together.
const MEMORY: usize = 20 << 30;
/// The version that all simulated ranks have.
const VERSION: &str = "";

#[derive(Default)]
struct Simulation {
    workers: Vec<SimulatedWorker>,
    replies: BinaryHeap<Reverse<Reply>>,
    /// Rank 0's clock.
    now: Duration,
    /// The processor time at which rank 0's code last went on.
    resumed_at: Duration,
    /// How long rank 0 has waited.
    waited: Duration,
    /// How long the workers have worked, all together.
    worked: Duration,
}

struct SimulatedWorker {
    rank: WorkerRank<'static>,
    free_at: Duration,
}

/// A message on its way to rank 0. Replies are ordered by their arrival.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Reply {
    arrival: Duration,
    worker: usize,
    message: Vec<u8>,
}

// A transport must be `Send` and workers are not, so the simulation stays with the one thread.
thread_local!(static SIMULATION: RefCell<Simulation> = RefCell::default());

fn processor_time() -> Duration {
    let time = clock_gettime(ClockId::ThreadCPUTime);
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// Charges rank 0 for what it has done, and then does something that is not its work.
fn off_the_clock<T>(action: impl FnOnce(&mut Simulation) -> T) -> T {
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
    /// Nothing reaches a worker during a job, so the job can be run as soon as it is sent.
    fn send(&mut self, worker: usize, message: &[u8]) {
        self.now += transfer_time(message);
        let SimulatedWorker { rank, free_at } = &mut self.workers[worker];
        let started = processor_time();
        let reaction = rank.react(message);
        let taken = processor_time() - started;
        *free_at = (*free_at).max(self.now + DELAY) + taken;
        self.worked += taken;
        if let Reaction::Reply(message) = reaction {
            self.replies.push(Reverse(Reply { arrival: *free_at + DELAY, worker, message }));
        }
    }

    fn receive(&mut self) -> Received {
        let Reverse(reply) = self.replies.pop().expect("rank 0 waits only for a worker with a job");
        self.waited += reply.arrival.saturating_sub(self.now);
        self.now = reply.arrival.max(self.now) + transfer_time(&reply.message);
        Received { worker: reply.worker, message: reply.message }
    }
}

struct Network {
    workers: usize,
}

impl Transport for Network {
    fn workers(&self) -> usize {
        self.workers
    }

    fn send(&mut self, worker: usize, message: &[u8]) {
        off_the_clock(|simulation| simulation.send(worker, message));
    }

    fn receive(&mut self) -> Received {
        off_the_clock(Simulation::receive)
    }
}

fn new_solver(memory: usize) -> Solver<Simplified> {
    let mut budget = Budget::default();
    budget.memory = memory;
    Solver::new(Simplified::new(Convention::Normal), &budget).with_policy(NORMAL_POLICY)
}

fn spell(key: &[u8]) -> String {
    Land::from_key(key).to_string()
}

fn start_simulation(workers: usize) {
    let mut simulation = Simulation::default();
    for _ in 0..workers {
        let rank = WorkerRank::new(VERSION, move |_| new_solver(MEMORY / workers).into_worker(spell));
        simulation.workers.push(SimulatedWorker { rank, free_at: Duration::ZERO });
    }
    SIMULATION.set(simulation);
    // Dropping the workers of the last run is no part of this one.
    SIMULATION.with_borrow_mut(|simulation| simulation.resumed_at = processor_time());
}

/// What came of one search.
struct Run {
    first_wins: bool,
    seconds: f64,
    stats: Stats,
}

fn solve(solver: &mut Solver<Simplified>, start: &[Land]) -> Result<Run, Box<dyn Error>> {
    let first_wins = solver.mover_wins(start, 0)?;
    let seconds = off_the_clock(|simulation| simulation.now).as_secs_f64();
    Ok(Run { first_wins, seconds, stats: solver.progress().stats() })
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// Solves the start with so many workers, and prints the row that compares that with one solver.
fn print_cluster_row(workers: usize, start: &[Land], alone: &Run) -> Result<(), Box<dyn Error>> {
    start_simulation(workers);
    let pool = Arc::new(Mutex::new(CoordinatorRank::new(Network { workers }, VERSION)?));
    let mut coordinator = new_solver(MEMORY);
    coordinator.coordinate(pool.clone(), spell);
    let Run { first_wins, seconds, stats } = solve(&mut coordinator, start)?;
    assert_eq!(first_wins, alone.first_wins, "the winners differ");

    let traffic = pool.lock().map_err(|_| "the search has panicked")?.traffic();
    let waited = off_the_clock(|simulation| simulation.waited).as_secs_f64();
    let worked = off_the_clock(|simulation| simulation.worked).as_secs_f64();
    let speed_up = alone.seconds / seconds;
    let efficiency = percent(speed_up / workers as f64);
    let found_twice = percent(traffic.results.saturating_sub(stats.settled) as f64 / traffic.results as f64);
    let workers_busy = percent(worked / seconds / workers as f64);
    let coordinator_busy = percent(1.0 - waited / seconds);
    let megabytes = traffic.bytes as f64 / 1e6;
    println!(
        "{workers}\t{seconds:.2}\t{speed_up:.1}\t{efficiency}\t{}\t{}\t{found_twice}\t{workers_busy}\t\
         {coordinator_busy}\t{}\t{megabytes:.0}",
        stats.options, stats.settled, traffic.jobs,
    );
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let start: Position = args.next().ok_or("give a number of spots, and then numbers of workers")?.parse()?;
    let start = Simplified::new(Convention::Normal).position(start.lands());
    let worker_counts: Vec<usize> = args.map(|arg| arg.parse()).collect::<Result<_, _>>()?;

    start_simulation(0);
    let alone = solve(&mut new_solver(MEMORY), &start)?;
    println!(
        "workers\tseconds\tspeed-up\tefficiency\toptions\tsettled\tfound twice\tworkers busy\trank 0 busy\tjobs\tMB sent"
    );
    println!("alone\t{:.2}\t1\t100%\t{}\t{}", alone.seconds, alone.stats.options, alone.stats.settled);
    for workers in worker_counts {
        print_cluster_row(workers, &start, &alone)?;
    }
    Ok(())
}
