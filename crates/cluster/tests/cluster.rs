//! Whole clusters in one process, against the ordinary solver.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use fastrand::Rng;
use sprague_cluster::{Master, Reaction, Transport, Worker};
use sprague_core::{Budget, Component, Convention, Stop};
use sprague_search::spread::Hand;
use sprague_search::{MisereSolver, Note, Solver};
use sprague_sprouts::{Land, Position, Sprouts};

thread_local!(static WORKERS: RefCell<Vec<Worker<'static>>> = RefCell::default());

/// Runs each job as it is sent, and hands back the replies in any order of workers.
struct Loopback {
    replies: Vec<VecDeque<Vec<u8>>>,
    rng: Rng,
    /// How often each job is run.
    runs: usize,
    sent: usize,
}

impl Transport for Loopback {
    fn workers(&self) -> usize {
        self.replies.len()
    }

    fn send(&mut self, worker: usize, message: &[u8]) {
        self.sent += 1;
        for _ in 0..if self.sent <= self.workers() { 1 } else { self.runs } {
            if let Reaction::Reply(reply) = WORKERS.with_borrow_mut(|workers| workers[worker].react(message)) {
                self.replies[worker].push_back(reply);
            }
        }
    }

    fn receive(&mut self) -> (usize, Vec<u8>) {
        let ready: Vec<usize> = (0..self.workers()).filter(|&worker| !self.replies[worker].is_empty()).collect();
        let worker = self.rng.choice(ready).expect("rank 0 would wait for ever");
        (worker, self.replies[worker].pop_front().unwrap())
    }
}

fn budget(threads: usize, memory: usize) -> Budget {
    let mut budget = Budget::default();
    (budget.threads, budget.memory) = (threads.try_into().unwrap(), memory);
    budget
}

fn name(key: &[u8]) -> String {
    Land::from_key(key).to_string()
}

fn lands(text: &str) -> Vec<Land> {
    text.parse::<Position>().unwrap().lands().into()
}

fn hand(convention: Convention, budget: &Budget) -> Box<dyn Hand> {
    match convention {
        Convention::Normal => Solver::new(Sprouts, budget).into_hand(name),
        Convention::Misere => MisereSolver::new(Sprouts, budget).into_hand(name),
    }
}

fn loopback(workers: Vec<Worker<'static>>, runs: usize) -> Loopback {
    let replies = vec![VecDeque::new(); workers.len()];
    WORKERS.set(workers);
    Loopback { rng: Rng::with_seed(replies.len() as u64), replies, runs, sent: 0 }
}

fn cluster(workers: usize, runs: usize, budget: &Budget) -> Arc<Mutex<Master<Loopback>>> {
    let worker = |budget: Budget| Worker::new("1", move |convention| hand(convention, &budget));
    let workers = std::iter::repeat_n(budget.clone(), workers).map(worker).collect();
    Arc::new(Mutex::new(Master::new(loopback(workers, runs), "1").unwrap()))
}

const POSITIONS: [&str; 5] = ["0*8", "0*9", "0*4.AB|0*4.AB", "0*7.2+0*6.AB|AB", "0*10"];

#[test]
fn nimbers_and_moves_are_those_of_one_solver_even_if_every_job_runs_twice() {
    let mut alone = Solver::new(Sprouts, &Budget::default());
    for (workers, runs, threads) in [(1, 1, 1), (2, 2, 1), (4, 1, 2), (17, 2, 1)] {
        let (master, mut leader) =
            (cluster(workers, runs, &budget(threads, 1 << 26)), Solver::new(Sprouts, &Budget::default()));
        leader.lead(master.clone(), name);
        for position in POSITIONS.map(lands) {
            let found = leader.winning_move(&position, 0).unwrap().map(|found| alone.nimber(&found.apply(&position)));
            assert_eq!(found, alone.mover_wins(&position, 0).unwrap().then_some(Ok(0)));
            assert_eq!(leader.nimber(&position), alone.nimber(&position));
        }
        assert!(master.lock().unwrap().traffic().jobs > 10);
    }
}

#[test]
fn misere_winners_are_those_of_one_solver_though_each_rank_names_its_trees_in_its_own_way() {
    let mut alone = MisereSolver::new(Sprouts, &Budget::default());
    for (workers, runs) in [(1, 2), (3, 1)] {
        let (master, mut leader) =
            (cluster(workers, runs, &Budget::default()), MisereSolver::new(Sprouts, &Budget::default()));
        leader.lead(master.clone(), name);
        for position in POSITIONS.map(lands) {
            assert_eq!(leader.mover_wins(&position), alone.mover_wins(&position));
        }
        assert!(master.lock().unwrap().traffic().jobs > 10);
    }
}

#[test]
fn answers_stay_right_when_every_rank_drops_its_tables() {
    let (small, position) = (budget(1, 1 << 20), lands("0*12"));
    let mut leader = Solver::new(Sprouts, &small);
    leader.lead(cluster(3, 1, &small), name);
    assert_eq!(leader.mover_wins(&position, 0), Ok(false));
    assert!(leader.progress().stats().drops > 0);
}

#[test]
fn workers_are_told_what_rank_0_knew_and_it_hears_what_they_settle() {
    let (heard, position) = (Arc::new(Mutex::new(Vec::new())), lands("0*12"));
    let (mut leader, journal) = (Solver::new(Sprouts, &Budget::default()), heard.clone());
    leader.set_journal(Arc::new(move |key, nimber, _| journal.lock().unwrap().push((Land::from_key(key), nimber))));
    leader.lead(cluster(2, 1, &Budget::default()), name);
    assert_eq!(leader.mover_wins(&position, 0), Ok(false));
    let heard = heard.lock().unwrap();
    assert_eq!(heard.len() as u64, leader.progress().stats().settled);

    let (master, mut again) = (cluster(2, 1, &Budget::default()), Solver::new(Sprouts, &Budget::default()));
    let known = &heard[..heard.len() * 9 / 10];
    known.iter().for_each(|(land, nimber)| again.recall(land, *nimber, Note::default()).unwrap());
    again.lead(master.clone(), name);
    assert_eq!(again.mover_wins(&position, 0), Ok(false));
    assert!((1..known.len() as u64 / 2).contains(&master.lock().unwrap().traffic().results));
}

#[test]
fn a_conflict_stops_the_run_and_is_named() {
    let misled = Worker::new("1", |_| {
        let mut solver = Solver::new(Sprouts, &Budget::default());
        solver.recall(&lands("0*3")[0], 5, Note::default()).unwrap();
        solver.into_hand(name)
    });
    let master = Arc::new(Mutex::new(Master::new(loopback(vec![misled], 1), "1").unwrap()));
    let mut leader = Solver::new(Sprouts, &Budget::default());
    assert_eq!(leader.nimber(&lands("0*3")), Ok(1));
    leader.lead(master.clone(), name);
    assert_eq!(leader.mover_wins(&lands("0*12"), 0), Err(Stop::Interrupted));
    let error = master.lock().unwrap().check().unwrap_err().to_string();
    assert_eq!(
        error,
        "conflicting results of ranks 0 and 1: the value of 0*3 is 1 by the sender, and 5 by the receiver"
    );
}

#[test]
fn ranks_of_different_versions_refuse_to_work_together() {
    let workers = ["1", "2", "1"].map(|version| Worker::new(version, |_| panic!("no job may be given")));
    let error = Master::new(loopback(workers.into(), 1), "1").err().unwrap().to_string();
    assert!(error.contains("rank 0 has `1, protocol 1`, and rank 2 has `2, protocol 1`"), "{error}");
}

#[test]
fn a_time_limit_stops_the_run_and_the_next_question_is_answered() {
    let mut leader = Solver::new(Sprouts, &Budget::default());
    leader.lead(cluster(3, 1, &Budget::default()), name);
    leader.set_meter(Budget::default().start().within(std::time::Duration::from_millis(50)));
    assert_eq!(leader.mover_wins(&lands("0*63"), 0), Err(Stop::Time));
    leader.set_meter(Budget::default().start());
    assert_eq!(leader.mover_wins(&lands("0*11"), 0), Ok(true));
}
