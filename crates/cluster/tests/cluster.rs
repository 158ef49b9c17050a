//! Whole clusters in one process, against the ordinary solver.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use fastrand::Rng;
use sprague_cluster::{ClusterError, CoordinatorRank, Outgoing, Received, Transport, WorkerRank};
use sprague_core::{Budget, Component, Convention, Nimber, Stop};
use sprague_search::distributed::{Distribute, Worker};
use sprague_search::sink::{Note, ResultSink};
use sprague_search::{MisereSolver, Solver, SolverExt};
use sprague_sprouts::{Land, Position, Sprouts};

/// The version that the ranks of these tests have.
const VERSION: &str = "1";
/// Positions that take a cluster some jobs, in either convention.
const POSITIONS: [&str; 5] = ["0*8", "0*9", "0*4.AB|0*4.AB", "0*7.2+0*6.AB|AB", "0*10"];

// A transport must be `Send` and workers are not, so they stay with the thread of the test.
thread_local!(static WORKERS: RefCell<Vec<WorkerRank<'static>>> = RefCell::default());

/// Delivers messages and lets workers take steps, in a random order. Those from one rank to another keep theirs.
struct Loopback {
    workers: usize,
    /// The messages on their way, by their source and their destination.
    channels: BTreeMap<(usize, usize), VecDeque<Vec<u8>>>,
    rng: Rng,
    /// How often each message of rank 0 after the greetings is delivered.
    deliveries: usize,
    sent: usize,
}

impl Loopback {
    fn new(workers: Vec<WorkerRank<'static>>, deliveries: usize) -> Self {
        let count = workers.len();
        WORKERS.set(workers);
        Self { workers: count, channels: BTreeMap::new(), rng: Rng::with_seed(count as u64), deliveries, sent: 0 }
    }

    /// Takes the next message of some channel to a rank, with its source.
    fn take_message(&mut self, rank: usize) -> Option<(usize, Vec<u8>)> {
        let ready = self.channels.iter_mut().filter(|((_, to), messages)| *to == rank && !messages.is_empty());
        let ((source, _), messages) = self.rng.choice(ready.collect::<Vec<_>>())?;
        Some((*source, messages.pop_front()?))
    }

    fn take_turn(&mut self) {
        let rank = self.rng.usize(1..=self.workers);
        WORKERS.with_borrow_mut(|workers| {
            let worker = &mut workers[rank - 1];
            while self.rng.u8(..8) > 0
                && let Some((source, message)) = self.take_message(rank)
            {
                assert!(!worker.has_left());
                worker.receive(source, &message);
            }
            for Outgoing { rank: to, message } in worker.step() {
                self.channels.entry((rank, to)).or_default().push_back(message);
            }
        });
    }
}

impl Transport for Loopback {
    fn workers(&self) -> usize {
        self.workers
    }

    fn send(&mut self, worker: usize, message: &[u8]) {
        self.sent += 1;
        let is_greeting_or_farewell = self.sent <= self.workers || message.is_empty();
        let deliveries = if is_greeting_or_farewell { 1 } else { self.deliveries };
        self.channels.entry((0, worker + 1)).or_default().extend(vec![message.to_vec(); deliveries]);
    }

    fn receive(&mut self) -> Received {
        loop {
            self.take_turn();
            if let Some((source, message)) = self.take_message(0) {
                return Received { worker: source - 1, message };
            }
        }
    }
}

/// Rank 0 has said farewell by now. All workers must leave, with no message to them left unread.
impl Drop for Loopback {
    fn drop(&mut self) {
        if std::thread::panicking() {
            return;
        }
        for _ in 0..1000 * self.workers {
            self.take_turn();
        }
        assert!(WORKERS.with_borrow(|workers| workers.iter().all(WorkerRank::has_left)));
        assert!(self.channels.iter().all(|((_, to), messages)| *to == 0 || messages.is_empty()));
    }
}

type Pool = Arc<Mutex<CoordinatorRank<Loopback>>>;

fn budget(threads: usize, memory: usize) -> Budget {
    let mut budget = Budget::default();
    budget.threads = threads.try_into().unwrap();
    budget.memory = memory;
    budget
}

fn spell(key: &[u8]) -> String {
    Land::from_key(key).to_string()
}

fn lands(text: &str) -> Vec<Land> {
    text.parse::<Position>().unwrap().lands().into()
}

fn new_solver() -> Solver<Sprouts> {
    Solver::new(Sprouts, &Budget::default())
}

fn new_worker(convention: Convention, budget: &Budget) -> Box<dyn Worker> {
    match convention {
        Convention::Normal => Solver::new(Sprouts, budget).into_worker(spell),
        Convention::Misere => MisereSolver::new(Sprouts, budget).into_worker(spell),
    }
}

fn pool_of(workers: Vec<WorkerRank<'static>>, deliveries: usize) -> Pool {
    Arc::new(Mutex::new(CoordinatorRank::new(Loopback::new(workers, deliveries), VERSION).unwrap()))
}

fn new_pool(workers: usize, deliveries: usize, budget: &Budget) -> Pool {
    let mut ranks = Vec::new();
    for rank in 1..=workers {
        let budget = budget.clone();
        ranks.push(WorkerRank::new(VERSION, rank, workers, move |convention| new_worker(convention, &budget)));
    }
    pool_of(ranks, deliveries)
}

#[test]
fn nimbers_and_moves_are_those_of_one_solver_even_if_every_job_runs_twice() {
    let mut alone = new_solver();
    for (workers, deliveries, threads) in [(1, 1, 1), (2, 2, 1), (4, 1, 2), (17, 2, 1)] {
        let pool = new_pool(workers, deliveries, &budget(threads, 1 << 26));
        let mut coordinator = new_solver();
        coordinator.coordinate(pool.clone(), spell);
        for position in POSITIONS.map(lands) {
            match coordinator.winning_move(&position, 0).unwrap() {
                Some(found) => assert_eq!(alone.nimber(&found.apply(&position)), Ok(0)),
                None => assert_eq!(alone.mover_wins(&position, 0), Ok(false)),
            }
            assert_eq!(coordinator.nimber(&position), alone.nimber(&position));
        }
        assert!(pool.lock().unwrap().traffic().jobs > 10);
    }
}

#[test]
fn misere_winners_are_those_of_one_solver_though_each_rank_names_its_trees_in_its_own_way() {
    let mut alone = MisereSolver::new(Sprouts, &Budget::default());
    for (workers, deliveries) in [(1, 2), (3, 1), (11, 1)] {
        let pool = new_pool(workers, deliveries, &Budget::default());
        let mut coordinator = MisereSolver::new(Sprouts, &Budget::default());
        coordinator.coordinate(pool.clone(), spell);
        for position in POSITIONS.map(lands) {
            assert_eq!(coordinator.mover_wins(&position), alone.mover_wins(&position));
        }
        assert!(pool.lock().unwrap().traffic().jobs > 10);
    }
}

#[test]
fn answers_stay_right_when_every_rank_drops_its_tables() {
    let small = budget(1, 1 << 20);
    let mut coordinator = Solver::new(Sprouts, &small);
    coordinator.coordinate(new_pool(3, 1, &small), spell);
    assert_eq!(coordinator.mover_wins(&lands("0*13"), 0), Ok(false));
    assert!(coordinator.progress().stats().drops > 0);
}

#[derive(Default)]
struct Recorder(Mutex<Vec<(Land, Nimber)>>);

impl ResultSink for Recorder {
    fn add_nimber(&self, key: &[u8], nimber: Nimber, _: Note) {
        self.0.lock().unwrap().push((Land::from_key(key), nimber));
    }
}

#[test]
fn workers_are_told_what_rank_0_knew_and_it_hears_what_they_settle() {
    let position = lands("0*12");
    let recorder = Arc::new(Recorder::default());
    let mut coordinator = new_solver();
    coordinator.set_sink(recorder.clone());
    coordinator.coordinate(new_pool(2, 1, &Budget::default()), spell);
    assert_eq!(coordinator.mover_wins(&position, 0), Ok(false));
    let heard = recorder.0.lock().unwrap();
    assert_eq!(heard.len() as u64, coordinator.progress().stats().settled);
    drop(coordinator);

    let pool = new_pool(2, 1, &Budget::default());
    let mut resumed = new_solver();
    let known = &heard[..heard.len() * 9 / 10];
    for (land, nimber) in known {
        resumed.load_nimber(land, *nimber, Note::default()).unwrap();
    }
    resumed.coordinate(pool.clone(), spell);
    assert_eq!(resumed.mover_wins(&position, 0), Ok(false));
    let new = resumed.progress().stats().settled;
    let found_again = pool.lock().unwrap().traffic().results.saturating_sub(new);
    assert!(new > 0 && found_again < known.len() as u64 / 8, "{found_again} of {}", known.len());
}

#[test]
fn a_conflict_stops_the_run_and_is_named() {
    let misled = WorkerRank::new(VERSION, 1, 1, |_| {
        let mut solver = new_solver();
        solver.load_nimber(&lands("0*3")[0], 5, Note::default()).unwrap();
        solver.into_worker(spell)
    });
    let pool = pool_of(vec![misled], 1);
    let mut coordinator = new_solver();
    assert_eq!(coordinator.nimber(&lands("0*3")), Ok(1));
    coordinator.coordinate(pool.clone(), spell);
    assert_eq!(coordinator.mover_wins(&lands("0*12"), 0), Err(Stop::Interrupted));
    assert_eq!(
        pool.lock().unwrap().check().unwrap_err().to_string(),
        "conflicting results of rank 1 and another: the value of 0*3 is 1 by the sender, and 5 by the receiver"
    );
}

#[test]
fn ranks_of_different_versions_refuse_to_work_together() {
    let new_rank = |(rank, version)| WorkerRank::new(version, rank, 3, |_| panic!("no job may be given"));
    let workers = [(1, VERSION), (2, "2"), (3, VERSION)].map(new_rank);
    let error = CoordinatorRank::new(Loopback::new(workers.into(), 1), VERSION).err().unwrap();
    assert!(matches!(error, ClusterError::Version { rank: 2, .. }));
    assert!(error.to_string().contains("rank 0 has `1, protocol 2`, and rank 2 has `2, protocol 2`"), "{error}");
}

#[test]
fn a_time_limit_stops_the_run_and_the_next_question_is_answered() {
    let mut coordinator = new_solver();
    coordinator.coordinate(new_pool(3, 1, &Budget::default()), spell);
    coordinator.set_meter(Budget::default().start().within(Duration::from_millis(50)));
    assert_eq!(coordinator.mover_wins(&lands("0*63"), 0), Err(Stop::Time));
    coordinator.set_meter(Budget::default().start());
    assert_eq!(coordinator.mover_wins(&lands("0*11"), 0), Ok(true));
}

#[test]
fn the_same_ranks_serve_one_search_after_another() {
    let pool = new_pool(11, 1, &budget(1, 1 << 26));
    for _ in 0..2 {
        let mut normal = new_solver();
        normal.coordinate(pool.clone(), spell);
        assert_eq!(normal.mover_wins(&lands("0*9"), 0), Ok(true));
        let mut misere = MisereSolver::new(Sprouts, &Budget::default());
        misere.coordinate(pool.clone(), spell);
        assert_eq!(misere.mover_wins(&lands("0*9")), Ok(false));
    }
}
