//! The couples that searches of normal play have settled, with the work that each took.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use sprague_core::{Component, Convention, Game, Interrupt, Leanings, Nimber};
use sprague_search::sink::{Note, ResultSink};
use sprague_search::{Solver, SolverExt};
use sprague_sprouts::network::{Network, inputs_of};
use sprague_sprouts::weights::NORMAL_POLICY;
use sprague_sprouts::{Land, Position, Simplified};
use sprague_tools::work::{budget, in_parallel};

/// So many searches are made before their results are merged, which bounds the memory.
const SEARCHES_PER_BATCH: usize = 16;

/// A couple, and what came of it in all the searches that settled it.
pub struct Sample {
    /// The inputs of its land.
    pub inputs: Vec<u16>,
    /// The natural logarithm of its land's cost of a loss, as the counts alone estimate it.
    pub log_estimate: f32,
    pub heap: usize,
    pub is_lost: bool,
    /// How many times it was settled.
    pub count: u32,
    /// The mean natural logarithm of the expansions that it took.
    pub log_work: f32,
}

#[derive(Default)]
pub struct Samples {
    pub all: Vec<Sample>,
    indices: HashMap<Couple, usize>,
}

#[derive(PartialEq, Eq, Hash)]
struct Couple {
    land: Land,
    heap: Nimber,
}

struct SettledCouple {
    couple: Couple,
    is_lost: bool,
    note: Note,
}

/// Keeps the results of one search, and stops it when they are enough.
struct Recorder {
    results: Mutex<Vec<SettledCouple>>,
    max_results: usize,
    interrupt: Interrupt,
}

impl Recorder {
    fn record(&self, key: &[u8], heap: Nimber, is_lost: bool, note: Note) {
        let mut results = self.results.lock().expect("no search panics");
        if (heap as usize) < Leanings::HEAPS {
            results.push(SettledCouple { couple: Couple { land: Land::from_key(key), heap }, is_lost, note });
        }
        if results.len() >= self.max_results {
            self.interrupt.raise();
        }
    }
}

impl ResultSink for Recorder {
    fn add_nimber(&self, key: &[u8], nimber: Nimber, note: Note) {
        self.record(key, nimber, true, note);
    }

    fn min_work_of_wins(&self) -> Option<u64> {
        Some(0)
    }

    fn add_win(&self, key: &[u8], heap: Nimber, note: Note) {
        self.record(key, heap, false, note);
    }
}

/// What a search settles until it has the winner, or about so many results.
fn search(rules: &Simplified, position: &Position, max_results: usize) -> Vec<SettledCouple> {
    let budget = budget(None);
    let recorder = Arc::new(Recorder { results: Mutex::default(), max_results, interrupt: budget.interrupt.clone() });
    let mut solver = Solver::new(rules.clone().within(&budget), &budget).with_policy(NORMAL_POLICY);
    solver.set_sink(recorder.clone());
    // A search that is stopped has given results all the same.
    let _ = solver.mover_wins(&rules.position(position.lands()), 0);
    std::mem::take(&mut recorder.results.lock().expect("no search panics"))
}

impl Samples {
    /// Adds what searches of some positions settle, if a network or none guides them.
    pub fn add_searches(&mut self, positions: &[Position], max_results: usize, network: Option<Network>) {
        let plain_rules = Simplified::new(Convention::Normal).with_network(None);
        let rules = plain_rules.clone().with_network(network);
        for batch in positions.chunks(SEARCHES_PER_BATCH) {
            for result in in_parallel(batch, |position| search(&rules, position, max_results)).into_iter().flatten() {
                self.add(result, &plain_rules);
            }
        }
    }

    fn add(&mut self, SettledCouple { couple, is_lost, note }: SettledCouple, plain_rules: &Simplified) {
        let index = *self.indices.entry(couple).or_insert_with_key(|Couple { land, heap }| {
            let log_estimate = plain_rules.estimate(land).loss().ln();
            let heap = *heap as usize;
            self.all.push(Sample { inputs: inputs_of(land), log_estimate, heap, is_lost, count: 0, log_work: 0.0 });
            self.all.len() - 1
        });
        let sample = &mut self.all[index];
        let log_work = f32::from(note.work.saturating_sub(1)) * std::f32::consts::LN_2;
        sample.count += 1;
        sample.log_work += (log_work - sample.log_work) / sample.count as f32;
    }
}
