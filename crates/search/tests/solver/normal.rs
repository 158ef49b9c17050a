//! Normal play against a plain mex.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use fastrand::Rng;
use sprague_core::{Component, Game, LeaningWeights, Nimber, Policy, Weight};
use sprague_search::{Solver, SolverExt};

use crate::listed::{Listed, Node, after_move, budget, nimber_of, node, random_position, sorted_numbers};

/// The heaps that questions are asked with: each entry is as likely as any other.
const HEAPS: [Nimber; 7] = [0, 0, 0, 1, 2, 5, 100];

/// Asks a solver of `game` every kind of question about a position plus a heap, and checks the answers.
pub fn check_answers(
    solver: &mut Solver<impl Game<Component = Node>>,
    game: &Listed,
    nimbers: &[Nimber],
    position: &[Node],
    heap: Nimber,
) {
    let value = nimber_of(nimbers, position);
    match solver.winning_move(position, heap).unwrap() {
        Some(found) => {
            assert!(game.options[position[found.component].number()].contains(&found.option));
            assert_eq!(nimber_of(nimbers, &found.apply(position)), heap);
        }
        None => assert!(value <= heap),
    }
    assert_eq!(solver.mover_wins(position, heap), Ok(value != heap));
    assert_eq!(solver.nimber(position), Ok(value));

    let mut expected = BTreeSet::new();
    for (index, part) in position.iter().enumerate() {
        for option in &game.options[part.number()] {
            let after = after_move(position, index, option);
            if nimber_of(nimbers, &after) == heap {
                expected.insert(sorted_numbers(&after));
            }
        }
    }
    let mut found = Vec::new();
    solver.winning_moves(position, heap, |winning| found.push(sorted_numbers(&winning.apply(position)))).unwrap();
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
            let position = random_position(&mut rng, nodes);
            check_answers(&mut solver, &game, &nimbers, &position, HEAPS[rng.usize(..HEAPS.len())]);
        }
    }
}

#[test]
fn leanings_change_the_search_and_no_answer() {
    let mut rng = Rng::with_seed(2);
    let mut changed_searches = 0;
    for _ in 0..100 {
        let game = Listed::random(&mut rng, 400, 12);
        let nimbers = game.nimbers();
        let mut random_weight = || Weight { win: rng.f32() - 0.5, loss: rng.f32() - 0.5 };
        let leaning = LeaningWeights { estimated: random_weight(), searched: random_weight() };
        let visits = [LeaningWeights::NONE, leaning].map(|leaning| {
            let policy = Policy { leaning, ..Policy::default() };
            let mut solver = Solver::new(game.clone(), &budget(1, 1 << 22)).with_policy(policy);
            check_answers(&mut solver, &game, &nimbers, &[node(399), node(350)], 0);
            solver.progress().stats().visits
        });
        changed_searches += usize::from(visits[0] != visits[1]);
    }
    assert!(changed_searches > 90, "{changed_searches}");
}

/// A node whose key is padded to about the greatest length that an option list holds: some more, and some less.
#[derive(Clone)]
struct PaddedNode(Vec<u8>);

impl PaddedNode {
    fn new(node: &Node) -> Self {
        let mut key = vec![0; usize::from(u16::MAX) - 5 + node.number() % 4];
        key.extend(node.key());
        Self(key)
    }
}

impl Component for PaddedNode {
    fn key(&self) -> &[u8] {
        &self.0
    }

    fn from_key(key: &[u8]) -> Self {
        Self(key.to_vec())
    }
}

struct Padded(Listed);

impl Game for Padded {
    type Component = PaddedNode;
    type Scratch = ();

    fn options(
        &self,
        from: &PaddedNode,
        (): &mut (),
        mut visit: impl FnMut(&[PaddedNode]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let from = Node::from_key(from.0.last_chunk::<4>().unwrap());
        self.0.options(&from, &mut (), |option| visit(&option.iter().map(PaddedNode::new).collect::<Vec<_>>()))
    }
}

#[test]
fn components_with_very_long_keys_are_solved() {
    let game = Listed::random(&mut Rng::with_seed(3), 60, 6);
    let mut solver = Solver::new(Padded(game.clone()), &budget(1, 1 << 30));
    for (number, nimber) in game.nimbers().into_iter().enumerate().rev() {
        assert_eq!(solver.nimber(&[PaddedNode::new(&node(number))]), Ok(nimber));
    }
}

#[test]
fn large_nimbers_are_found() {
    let heap_options = |heap: usize| (0..heap).map(|smaller| vec![node(smaller)]).collect();
    let nim = Listed { options: (0..200).map(heap_options).collect() };
    let mut solver = Solver::new(nim.clone(), &budget(2, 1 << 24));
    check_answers(&mut solver, &nim, &nim.nimbers(), &[node(199), node(77), node(130)], 0);
}

#[test]
fn a_deep_search_does_not_overflow_the_stack() {
    let mut solver = Solver::new(Listed::chain(300_001), &budget(2, 1 << 31));
    assert_eq!(solver.mover_wins(&[node(300_001)], 0), Ok(true));
}
