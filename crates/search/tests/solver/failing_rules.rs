//! Rules that fail stop the search, and leave nothing wrong behind.

use std::collections::HashMap;
use std::ops::ControlFlow::{self, Continue};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI64};
use std::sync::{Arc, Mutex};

use fastrand::Rng;
use sprague_core::{Component, Estimate, Game, Nimber, Stop};
use sprague_search::sink::{NamedSum, Note, ResultSink, Term};
use sprague_search::{MisereSolver, MisereSolverExt, Solver, SolverExt, TreeNames, proof};

use crate::listed::{Listed, Node, budget, nimber_of, node, random_position};
use crate::normal::check_answers;

/// The memory of a solver, and of a proof.
const MEMORY: usize = 1 << 22;

/// A game in which one call of `options` can be made to fail. Its clones fail together.
#[derive(Clone)]
struct Failing {
    game: Listed,
    fuse: Arc<Fuse>,
}

#[derive(Default)]
struct Fuse {
    /// The call that brings this to 0 fails.
    calls_left: AtomicI64,
    has_failed: AtomicBool,
}

impl Failing {
    fn new(game: &Listed) -> Self {
        Self { game: game.clone(), fuse: Arc::default() }
    }

    fn fail_at_call(&self, call: i64) {
        self.fuse.calls_left.store(call, SeqCst);
    }

    /// Makes the rules work again, and returns whether they had failed.
    fn mend(&self) -> bool {
        self.fuse.calls_left.store(0, SeqCst);
        self.fuse.has_failed.swap(false, SeqCst)
    }
}

impl Game for Failing {
    type Component = Node;
    type Scratch = ();

    fn options(&self, from: &Node, (): &mut (), mut visit: impl FnMut(&[Node]) -> ControlFlow<()>) -> ControlFlow<()> {
        if self.fuse.calls_left.fetch_sub(1, SeqCst) != 1 {
            return self.game.options(from, &mut (), visit);
        }
        // The call lists no option, or one that need not be real, and owns up only afterwards.
        let flow = if from.number() % 2 == 1 { visit(&[]) } else { Continue(()) };
        self.fuse.has_failed.store(true, SeqCst);
        flow
    }

    fn has_failed(&self) -> bool {
        self.fuse.has_failed.load(SeqCst)
    }

    fn is_small(&self, node: &Node) -> bool {
        self.game.is_small(node)
    }

    fn estimate(&self, node: &Node) -> Estimate {
        self.game.estimate(node)
    }
}

/// Keeps all that a solver sends.
#[derive(Default)]
struct Recorder {
    nimbers: Mutex<Vec<(Node, Nimber)>>,
    wins: Mutex<Vec<(Node, Nimber)>>,
    trees: Mutex<Vec<Vec<Term>>>,
    lost_sums: Mutex<Vec<NamedSum<Node>>>,
}

impl ResultSink for Recorder {
    fn add_nimber(&self, key: &[u8], nimber: Nimber, _: Note) {
        self.nimbers.lock().unwrap().push((Node::from_key(key), nimber));
    }

    fn min_work_of_wins(&self) -> Option<u64> {
        Some(0)
    }

    fn add_win(&self, key: &[u8], heap: Nimber, _: Note) {
        self.wins.lock().unwrap().push((Node::from_key(key), heap));
    }

    fn add_tree(&self, options: &[Term]) -> Option<u32> {
        let mut trees = self.trees.lock().unwrap();
        trees.push(options.to_vec());
        Some(trees.len() as u32)
    }

    fn add_lost_sum(&self, sum: &NamedSum<&[u8]>, _: Note) {
        let components = sum.components.iter().map(|key| Node::from_key(key)).collect();
        self.lost_sums.lock().unwrap().push(NamedSum { components, terms: sum.terms.clone() });
    }
}

impl Recorder {
    /// Checks the nimbers and the wins, and returns how many there are.
    fn check_normal(&self, nimbers: &[Nimber]) -> usize {
        let sent_nimbers = self.nimbers.lock().unwrap();
        let sent_wins = self.wins.lock().unwrap();
        for (node, nimber) in sent_nimbers.iter() {
            assert_eq!(nimbers[node.number()], *nimber);
        }
        for (node, heap) in sent_wins.iter() {
            assert_ne!(nimbers[node.number()], *heap);
        }
        sent_nimbers.len() + sent_wins.len()
    }

    /// Checks the lost sums in a game that has a further node for each tree, and returns how many there are.
    fn check_misere(&self, game: &Listed) -> usize {
        let heap_of_1 = game.options.len();
        let nodes_of = |term: &Term| {
            let mut nodes = vec![node(heap_of_1 + 1 + term.name as usize)];
            if term.odd {
                nodes.push(node(heap_of_1));
            }
            nodes
        };
        let mut game = game.clone();
        // The heap of 1 comes first, and then the tree 0, which has no move.
        game.options.push(vec![Vec::new()]);
        game.options.push(Vec::new());
        for options in self.trees.lock().unwrap().iter() {
            game.options.push(options.iter().map(nodes_of).collect());
        }
        let mut known = HashMap::new();
        let sums = self.lost_sums.lock().unwrap();
        for sum in sums.iter() {
            let mut position = sum.components.clone();
            position.extend(sum.terms.iter().flat_map(nodes_of));
            assert!(!game.misere_mover_wins(&position, &mut known), "{sum:?} is not lost");
        }
        sums.len()
    }
}

/// Checks that a question stopped just if the rules failed, and mends them. Returns whether it stopped.
///
/// With several threads, one may finish a sound answer while the call of another fails.
fn check_stop<T>(outcome: &Result<T, Stop>, rules: &Failing, threads: usize) -> bool {
    let has_failed = rules.mend();
    match outcome {
        Ok(_) => assert!(!has_failed || threads > 1),
        Err(stop) => assert!(*stop == Stop::Rules && has_failed),
    }
    outcome.is_err()
}

#[test]
fn in_normal_play_nothing_wrong_is_kept_or_sent() {
    let mut rng = Rng::with_seed(4);
    let mut stops_by_question = [0; 5];
    let mut results = 0;
    for _ in 0..400 {
        let nodes = rng.usize(1..600);
        let threads = rng.usize(1..=3);
        let game = Listed::random(&mut rng, nodes, 12);
        let nimbers = game.nimbers();
        let rules = Failing::new(&game);
        let recorder = Arc::new(Recorder::default());
        let mut solver = Solver::new(rules.clone(), &budget(threads, MEMORY));
        solver.set_sink(recorder.clone());
        let position = random_position(&mut rng, nodes);
        let value = nimber_of(&nimbers, &position);
        for _ in 0..6 {
            // Early calls are those of a question whose search is done; late ones come after the threads have started.
            let last_call = if rng.bool() { 2 } else { 200 };
            rules.fail_at_call(rng.i64(1..=last_call));
            let question = rng.usize(..stops_by_question.len());
            let outcome = match question {
                0 => solver.mover_wins(&position, 0).map(|wins| assert_eq!(wins, value != 0)),
                1 => solver.nimber(&position).map(|nimber| assert_eq!(nimber, value)),
                2 => solver.winning_move(&position, 0).map(|found| assert_eq!(found.is_some(), value != 0)),
                3 => solver.winning_moves(&position, 0, |_| {}),
                _ => {
                    let sums = vec![proof::HeapedSum { parts: position.clone(), heap: 0 }];
                    let theorem = proof::Theorem { sums, evident: Vec::new() };
                    proof::prove(&mut solver, &theorem, MEMORY, &*recorder, || Ok(()))
                }
            };
            stops_by_question[question] += usize::from(check_stop(&outcome, &rules, threads));
        }
        check_answers(&mut solver, &game, &nimbers, &position, 0);
        for (number, &nimber) in nimbers.iter().enumerate() {
            assert_eq!(solver.nimber(&[node(number)]), Ok(nimber));
        }
        results += recorder.check_normal(&nimbers);
    }
    assert!(stops_by_question.iter().all(|&stops| stops > 50), "{stops_by_question:?}");
    assert!(results > 10_000);
}

#[test]
fn in_misere_play_nothing_wrong_is_kept_or_sent() {
    let nodes = 14;
    let mut rng = Rng::with_seed(5);
    let mut stops = 0;
    let mut results = 0;
    for _ in 0..400 {
        let threads = rng.usize(1..=3);
        let game = Listed::random_for_misere(&mut rng, nodes);
        let rules = Failing::new(&game);
        let recorder = Arc::new(Recorder::default());
        let mut solver = MisereSolver::new(rules.clone(), &budget(threads, MEMORY));
        solver.set_sink(recorder.clone(), &TreeNames::default());
        let mut known = HashMap::new();
        for _ in 0..10 {
            let position = random_position(&mut rng, nodes);
            let expected = game.misere_mover_wins(&position, &mut known);
            // Half of the nodes are small, so the call may be one that grows a tree or one that fills a cache.
            rules.fail_at_call(rng.i64(1..=6));
            let outcome = solver.mover_wins(&position).map(|wins| assert_eq!(wins, expected));
            stops += usize::from(check_stop(&outcome, &rules, threads));
            assert_eq!(solver.mover_wins(&position), Ok(expected));
        }
        results += recorder.check_misere(&game);
    }
    assert!(stops > 300, "{stops}");
    assert!(results > 1000, "{results}");
}
