//! The solver against a plain mex, on games made at random.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::time::Duration;

use fastrand::Rng;
use sprague_core::{Budget, Component, Estimate, Game, Nimber, Stop};
use sprague_search::{MisereSolver, Solver};

#[derive(Clone, Debug, PartialEq)]
struct Node([u8; 4]);

fn node(number: usize) -> Node {
    Node((number as u32).to_le_bytes())
}

impl Node {
    fn number(&self) -> usize {
        u32::from_le_bytes(self.0) as usize
    }
}

impl Component for Node {
    fn key(&self) -> &[u8] {
        &self.0
    }

    fn from_key(key: &[u8]) -> Self {
        Self(key.try_into().unwrap())
    }
}

/// A game given by the options of each node, which are sums of earlier nodes. Its estimates are nonsense.
#[derive(Clone)]
struct Listed(Vec<Vec<Vec<Node>>>);

impl Game for Listed {
    type Component = Node;
    type Scratch = ();

    fn options(&self, from: &Node, (): &mut (), mut visit: impl FnMut(&[Node]) -> ControlFlow<()>) -> ControlFlow<()> {
        self.0[from.number()].iter().try_for_each(|option| visit(option))
    }

    fn is_small(&self, node: &Node) -> bool {
        node.number() < self.0.len() / 2
    }

    fn estimate(&self, node: &Node) -> Estimate {
        let wild = [0.0, 1.0, 7.0, -3.0, 100.0, f32::NAN, 2.0, 1e4, 5.0, 3.0, 1.0];
        Estimate::new(wild[node.number() % 11], wild[node.number() / 11 % 11])
    }
}

impl Listed {
    fn random(rng: &mut Rng, nodes: usize, most_options: usize) -> Self {
        let mut options_of = |from: usize| {
            let count = if from == 0 { 0 } else { rng.usize(..=most_options) };
            (0..count)
                .map(|_| {
                    (0..[0, 1, 1, 1, 1, 1, 2, 2, 3][rng.usize(..9)]).map(|_| node(rng.usize(from / 2..from))).collect()
                })
                .collect()
        };
        Self((0..nodes).map(&mut options_of).collect())
    }

    fn nimbers(&self) -> Vec<Nimber> {
        self.0.iter().fold(Vec::new(), |mut nimbers, options| {
            let values: Vec<Nimber> = options.iter().map(|option| sum(&nimbers, option)).collect();
            nimbers.push((0..).find(|value| !values.contains(value)).unwrap());
            nimbers
        })
    }
}

fn sum(nimbers: &[Nimber], position: &[Node]) -> Nimber {
    position.iter().fold(0, |sum, node| sum ^ nimbers[node.number()])
}

fn budget(threads: usize, memory: usize) -> Budget {
    let mut budget = Budget::default();
    (budget.threads, budget.memory) = (threads.try_into().unwrap(), memory);
    budget
}

fn check(solver: &mut Solver<Listed>, game: &Listed, nimbers: &[Nimber], position: &[Node], heap: Nimber) {
    let value = sum(nimbers, position);
    let after = |at: usize, option: &[Node]| {
        let mut nodes: Vec<usize> =
            [&position[..at], option, &position[at + 1..]].concat().iter().map(Node::number).collect();
        nodes.sort();
        nodes
    };
    match solver.winning_move(position, heap).unwrap() {
        Some(found) => {
            assert!(game.0[position[found.component].number()].contains(&found.option));
            assert_eq!(sum(nimbers, &found.apply(position)), heap);
        }
        None => assert!(value <= heap),
    }
    assert_eq!(solver.mover_wins(position, heap), Ok(value != heap));
    assert_eq!(solver.nimber(position), Ok(value));

    let (mut found, mut expected) = (Vec::new(), std::collections::BTreeSet::new());
    solver.winning_moves(position, heap, |winning| found.push(after(winning.component, &winning.option))).unwrap();
    for (at, part) in position.iter().enumerate() {
        let winning =
            game.0[part.number()].iter().filter(|option| value ^ nimbers[part.number()] ^ sum(nimbers, option) == heap);
        expected.extend(winning.map(|option| after(at, option)));
    }
    found.sort();
    assert_eq!(found, Vec::from_iter(expected));
}

#[test]
fn every_question_agrees_with_a_plain_mex() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..300 {
        let nodes = rng.usize(1..600);
        let game = Listed::random(&mut rng, nodes, 12);
        let nimbers = game.nimbers();
        let mut solver = Solver::new(game.clone(), &budget(rng.usize(1..=4), 1 << 22));
        for _ in 0..3 {
            let position: Vec<Node> = (0..rng.usize(..4)).map(|_| node(rng.usize(..nodes))).collect();
            check(&mut solver, &game, &nimbers, &position, [0, 0, 0, 1, 2, 5, 100][rng.usize(..7)]);
        }
    }
}

#[test]
fn answers_stay_right_when_tables_are_dropped_many_times() {
    let mut rng = Rng::with_seed(2);
    let game = Listed::random(&mut rng, 10_000, 4);
    let nimbers = game.nimbers();
    for threads in [1, 3] {
        let mut solver = Solver::new(game.clone(), &budget(threads, 300_000));
        for top in (100..10_000).step_by(10) {
            check(&mut solver, &game, &nimbers, &[node(top), node(top / 2)], 0);
        }
        let stats = solver.progress().stats();
        assert!(stats.drops >= 10 && stats.settled > 10_000, "results were not dropped: {stats:?}");
    }
}

#[test]
fn large_nimbers() {
    let nim = Listed((0..200).map(|heap| (0..heap).map(|less| vec![node(less)]).collect()).collect());
    let mut solver = Solver::new(nim.clone(), &budget(2, 1 << 24));
    check(&mut solver, &nim, &nim.nimbers(), &[node(199), node(77), node(130)], 0);
}

fn chain(length: usize) -> Listed {
    Listed((0..=length).map(|from| from.checked_sub(1).map(|next| vec![node(next)]).into_iter().collect()).collect())
}

#[test]
fn a_deep_search_does_not_overflow_the_stack() {
    assert_eq!(Solver::new(chain(300_001), &budget(2, 1 << 31)).mover_wins(&[node(300_001)], 0), Ok(true));
}

#[test]
fn each_limit_stops_the_search_with_its_reason() {
    let solve = |budget: &Budget| Solver::new(chain(50_000), budget).mover_wins(&[node(50_000)], 0);
    for memory in [0, 100, 10_000, 1 << 20] {
        assert_eq!(solve(&budget(2, memory)), Err(Stop::Memory));
    }
    let mut budget = Budget::default();
    budget.time_limit = Some(Duration::ZERO);
    assert_eq!(solve(&budget), Err(Stop::Time));
    budget.interrupt.raise();
    assert_eq!(solve(&budget), Err(Stop::Interrupted));
}

fn misere_mover_wins(game: &Listed, mut position: Vec<usize>, known: &mut HashMap<Vec<usize>, bool>) -> bool {
    position.sort();
    if let Some(&wins) = known.get(&position) {
        return wins;
    }
    let moves = (0..position.len()).flat_map(|at| game.0[position[at]].iter().map(move |option| (at, option)));
    let after = |(at, option): (usize, &Vec<Node>)| {
        [&position[..at], &position[at + 1..]].concat().into_iter().chain(option.iter().map(Node::number)).collect()
    };
    let options: Vec<Vec<usize>> = moves.map(after).collect();
    let wins = options.is_empty() || options.into_iter().any(|option| !misere_mover_wins(game, option, known));
    *known.entry(position).or_insert(wins)
}

#[test]
fn misere_winners_agree_with_a_plain_search() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..300 {
        let mut game = Listed::random(&mut rng, 14, 4);
        // With few parts to an option, the sums stay small enough for the plain search.
        game.0.iter_mut().enumerate().for_each(|(from, options)| {
            options.iter_mut().for_each(|option| option.truncate(1 + usize::from(from % 5 == 0)))
        });
        let mut solver = MisereSolver::new(game.clone(), &budget(rng.usize(1..=3), 1 << 22));
        let mut known = HashMap::new();
        for _ in 0..10 {
            let position: Vec<usize> = (0..rng.usize(..4)).map(|_| rng.usize(..14)).collect();
            let nodes: Vec<Node> = position.iter().copied().map(node).collect();
            assert_eq!(solver.mover_wins(&nodes), Ok(misere_mover_wins(&game, position, &mut known)));
        }
    }
}
