//! Time limits, interrupts and memory caps.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use fastrand::Rng;
use sprague_core::{Budget, Game, Interrupt, Meter, Stop};
use sprague_search::proof::{HeapedSum, Theorem, prove};
use sprague_search::sink::{KeptNimber, Note, ResultSink};
use sprague_search::{MemoryCap, MisereSolver, Solver, SolverExt};

use crate::listed::{Listed, Node, budget, node};
use crate::normal::check_answers;

/// How many nodes a game has that is to fill small tables.
const MANY_NODES: usize = 10_000;

fn large_game() -> Listed {
    Listed::random(&mut Rng::with_seed(2), MANY_NODES, 4)
}

/// Checks answers for nodes all through the game, the easy ones first.
fn check_all_through(solver: &mut Solver<Listed>, game: &Listed) {
    let nimbers = game.nimbers();
    for top in (100..MANY_NODES).step_by(10) {
        check_answers(solver, game, &nimbers, &[node(top), node(top / 2)], 0);
    }
}

#[test]
fn answers_stay_right_when_tables_are_dropped_many_times() {
    let game = large_game();
    for threads in [1, 3] {
        let mut solver = Solver::new(game.clone(), &budget(threads, 300_000));
        check_all_through(&mut solver, &game);
        let stats = solver.progress().stats();
        assert!(stats.drops >= 10 && stats.settled > 10_000, "results were not dropped: {stats:?}");
    }
}

#[test]
fn each_limit_stops_the_search_with_its_reason() {
    let solve = |budget: &Budget| Solver::new(Listed::chain(50_000), budget).mover_wins(&[node(50_000)], 0);
    for memory in [0, 100, 10_000, 1 << 20] {
        assert_eq!(solve(&budget(2, memory)), Err(Stop::Memory));
    }
    let mut budget = Budget::default();
    budget.time_limit = Some(Duration::ZERO);
    assert_eq!(solve(&budget), Err(Stop::Time));
    budget.interrupt.raise();
    assert_eq!(solve(&budget), Err(Stop::Interrupted));
}

#[test]
fn a_lowered_cap_is_kept_at_once_and_can_be_raised_again() {
    let game = large_game();
    let low_cap = 300_000;
    let mut solver = Solver::new(game.clone(), &budget(2, 1 << 24));
    let progress = solver.progress();
    check_all_through(&mut solver, &game);
    assert!(progress.memory() > 2 * low_cap as u64);

    solver.set_memory_cap(low_cap);
    assert!(progress.memory() <= low_cap as u64);
    assert!((0..MANY_NODES).any(|number| solver.known_nimber(&[node(number)]).is_some()), "nothing was kept");
    check_all_through(&mut solver, &game);
    assert!(progress.memory() <= low_cap as u64);

    solver.set_memory_cap(usize::MAX);
    assert_eq!(solver.memory_cap(), 1 << 24);
    check_all_through(&mut solver, &game);
    assert!(progress.memory() > low_cap as u64);
}

#[test]
fn a_lowered_cap_drops_nothing_from_tables_that_fit() {
    let mut solver = Solver::new(Listed::chain(1000), &budget(1, 1 << 26));
    assert_eq!(solver.nimber(&[node(1000)]), Ok(0));
    solver.set_memory_cap(1 << 22);
    assert_eq!(solver.progress().stats().drops, 0);
    assert_eq!(solver.known_nimber(&[node(1000)]), Some(0));
}

#[test]
fn a_cap_that_is_lowered_to_next_to_nothing_stops_the_search_until_it_is_raised() {
    let mut solver = Solver::new(Listed::chain(1000), &budget(1, 1 << 22));
    for cap in [0, 80, 100, 200, 1000] {
        assert_eq!(solver.nimber(&[node(10)]), Ok(0));
        solver.set_memory_cap(cap);
        assert_eq!(solver.nimber(&[node(999)]), Err(Stop::Memory));
        solver.set_memory_cap(1 << 22);
    }
    assert_eq!(solver.nimber(&[node(999)]), Ok(1));
}

#[test]
fn threads_that_have_no_room_for_their_stacks_give_way_to_fewer() {
    let mut solver = Solver::new(Listed::chain(5000), &budget(64, 1 << 25));
    assert_eq!(solver.mover_wins(&[node(5000)], 0), Ok(false));
}

/// A game in which all is small, and which raises an interrupt at the tenth call for options.
struct Interrupting<'a> {
    game: &'a Listed,
    calls: &'a AtomicU32,
    interrupt: Interrupt,
}

impl Game for Interrupting<'_> {
    type Component = Node;
    type Scratch = ();

    fn options(&self, from: &Node, (): &mut (), visit: impl FnMut(&[Node]) -> ControlFlow<()>) -> ControlFlow<()> {
        if self.calls.fetch_add(1, SeqCst) + 1 == 10 {
            self.interrupt.raise();
        }
        self.game.options(from, &mut (), visit)
    }

    fn is_small(&self, _: &Node) -> bool {
        true
    }
}

#[test]
fn the_growth_of_a_tree_stops_at_an_interrupt_and_can_go_on_later() {
    let game = Listed::chain(100);
    let budget = budget(1, 1 << 22);
    let calls = AtomicU32::new(0);
    let rules = Interrupting { game: &game, calls: &calls, interrupt: budget.interrupt.clone() };
    let mut solver = MisereSolver::new(rules, &budget);
    assert_eq!(solver.mover_wins(&[node(100)]), Err(Stop::Interrupted));
    assert_eq!(calls.load(SeqCst), 10);

    solver.set_meter(Meter::default());
    for position in [[node(100)], [node(99)]] {
        assert_eq!(solver.mover_wins(&position), Ok(game.misere_mover_wins(&position, &mut HashMap::new())));
    }
}

/// A sink that gives back what it had when it was last told of a drop.
#[derive(Default)]
struct Archive {
    results: Mutex<HashMap<Vec<u8>, KeptNimber>>,
    findable: Mutex<HashMap<Vec<u8>, KeptNimber>>,
}

impl ResultSink for Archive {
    fn add_nimber(&self, key: &[u8], nimber: u32, note: Note) {
        let earlier = self.results.lock().unwrap().insert(key.to_vec(), KeptNimber { nimber, note });
        assert_eq!(earlier, None, "a result was searched for again");
    }

    fn prepare_to_find(&self) {
        self.findable.lock().unwrap().clone_from(&self.results.lock().unwrap());
    }

    fn has_more_results(&self) -> bool {
        !self.findable.lock().unwrap().is_empty()
    }

    fn find_nimber(&self, key: &[u8]) -> Option<KeptNimber> {
        self.findable.lock().unwrap().get(key).copied()
    }
}

#[test]
fn what_a_sink_gives_back_is_never_searched_for_again() {
    let game = large_game();
    let archive = Arc::new(Archive::default());
    let mut solver = Solver::new(game.clone(), &budget(1, 300_000));
    solver.set_sink(archive.clone());
    check_all_through(&mut solver, &game);
    assert!(archive.has_more_results());

    let before = solver.progress().stats();
    let sums = vec![HeapedSum { parts: vec![node(MANY_NODES - 10), node(MANY_NODES / 2 - 5)], heap: 0 }];
    let claims = Archive::default();
    prove::<_, Stop>(&mut solver, &Theorem { sums, evident: Vec::new() }, 1 << 24, &claims, || Ok(())).unwrap();
    assert!(claims.results.lock().unwrap().len() > 100);
    assert_eq!(solver.progress().stats().since(before).options, 0);
}
