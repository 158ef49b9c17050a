//! Runs the real scheduler and real searches for many workers on one core, under a simulated clock.
//!
//! ```sh
//! cargo run --release --bin simulate SPOTS [WORKERS…]
//! ```
//!
//! Each rank has a clock of its own, which moves on by the processor time that its code takes. A message arrives after a
//! fixed delay, and holds up both ends for its length. The first row is the ordinary search on one thread.

mod network;

use std::error::Error;
use std::sync::{Arc, Mutex};

use sprague_cluster::{CoordinatorRank, WorkerRank};
use sprague_core::{Budget, Component, Convention};
use sprague_search::distributed::Distribute;
use sprague_search::{Solver, SolverExt, Stats};
use sprague_sprouts::weights::NORMAL_POLICY;
use sprague_sprouts::{Land, Position, Simplified};

use self::network::{Network, off_the_clock};

/// What the tables of all the workers may take together.
const MEMORY: usize = 20 << 30;
/// The version that all simulated ranks have.
const VERSION: &str = "";

fn new_solver(memory: usize) -> Solver<Simplified> {
    let mut budget = Budget::default();
    budget.memory = memory;
    Solver::new(Simplified::new(Convention::Normal).within(&budget), &budget).with_policy(NORMAL_POLICY)
}

fn spell(key: &[u8]) -> String {
    Land::from_key(key).to_string()
}

fn start_network(workers: usize) -> Network {
    let new_worker = move |_| new_solver(MEMORY / workers).into_worker(spell);
    Network::start((1..=workers).map(|rank| WorkerRank::new(VERSION, rank, workers, new_worker)).collect())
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
    let pool = Arc::new(Mutex::new(CoordinatorRank::new(start_network(workers), VERSION)?));
    let mut coordinator = new_solver(MEMORY);
    coordinator.coordinate(pool.clone(), spell);
    let Run { first_wins, seconds, stats } = solve(&mut coordinator, start)?;
    assert_eq!(first_wins, alone.first_wins, "the winners differ");

    let traffic = pool.lock().map_err(|_| "the search has panicked")?.traffic();
    let waited = off_the_clock(|simulation| simulation.waited).as_secs_f64();
    let worked = off_the_clock(|simulation| simulation.worked).as_secs_f64();
    let listened = off_the_clock(|simulation| simulation.listened).as_secs_f64();
    let speed_up = alone.seconds / seconds;
    let efficiency = percent(speed_up / workers as f64);
    let found_twice = percent(traffic.results.saturating_sub(stats.settled) as f64 / traffic.results as f64);
    let workers_busy = percent(worked / seconds / workers as f64);
    let workers_listening = percent(listened / seconds / workers as f64);
    let coordinator_busy = percent(1.0 - waited / seconds);
    let megabytes = traffic.bytes as f64 / 1e6;
    let relayed_megabytes = off_the_clock(|simulation| simulation.relayed_bytes) as f64 / 1e6;
    println!(
        "{workers}\t{seconds:.2}\t{speed_up:.1}\t{efficiency}\t{}\t{}\t{found_twice}\t{workers_busy}\t{workers_listening}\t\
         {coordinator_busy}\t{}\t{megabytes:.0}\t{relayed_megabytes:.0}",
        stats.options, stats.settled, traffic.jobs,
    );
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let start: Position = args.next().ok_or("give a number of spots, and then numbers of workers")?.parse()?;
    let start = Simplified::new(Convention::Normal).position(start.lands());
    let worker_counts: Vec<usize> = args.map(|arg| arg.parse()).collect::<Result<_, _>>()?;

    start_network(0);
    let alone = solve(&mut new_solver(MEMORY), &start)?;
    println!(
        "workers\tseconds\tspeed-up\tefficiency\toptions\tsettled\tfound twice\tworkers busy\tlistening\t\
         rank 0 busy\tjobs\tMB of rank 0\tMB relayed"
    );
    println!("alone\t{:.2}\t1\t100%\t{}\t{}", alone.seconds, alone.stats.options, alone.stats.settled);
    for workers in worker_counts {
        print_cluster_row(workers, &start, &alone)?;
    }
    Ok(())
}
