//! A game that is given as a list, and the plain searches that solve it.

use std::collections::HashMap;
use std::ops::ControlFlow;

use fastrand::Rng;
use sprague_core::{Budget, Component, Estimate, Game, Leanings, Nimber};

/// How many parts a random option has: each entry is as likely as any other.
const PART_COUNTS: [usize; 9] = [0, 1, 1, 1, 1, 1, 2, 2, 3];
/// The costs that estimates are drawn from, some of which make no sense.
const WILD_COSTS: [f32; 11] = [0.0, 1.0, 7.0, -3.0, 100.0, f32::NAN, 2.0, 1e4, 5.0, 3.0, 1.0];

#[derive(Clone, Debug, PartialEq)]
pub struct Node([u8; 4]);

pub fn node(number: usize) -> Node {
    Node((number as u32).to_le_bytes())
}

impl Node {
    pub fn number(&self) -> usize {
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
pub struct Listed {
    pub options: Vec<Vec<Vec<Node>>>,
}

impl Game for Listed {
    type Component = Node;
    type Scratch = ();

    fn options(&self, from: &Node, (): &mut (), mut visit: impl FnMut(&[Node]) -> ControlFlow<()>) -> ControlFlow<()> {
        self.options[from.number()].iter().try_for_each(|option| visit(option))
    }

    fn is_small(&self, node: &Node) -> bool {
        node.number() < self.options.len() / 2
    }

    fn estimate(&self, node: &Node) -> Estimate {
        let count = WILD_COSTS.len();
        let leanings = Leanings::from_bits(Rng::with_seed(node.number() as u64).u16(..));
        Estimate::new(WILD_COSTS[node.number() % count], WILD_COSTS[node.number() / count % count])
            .with_leanings(leanings)
    }
}

impl Listed {
    pub fn random(rng: &mut Rng, nodes: usize, max_options: usize) -> Self {
        let mut options = vec![Vec::new(); nodes];
        for (from, options) in options.iter_mut().enumerate().skip(1) {
            for _ in 0..rng.usize(..=max_options) {
                let parts = PART_COUNTS[rng.usize(..PART_COUNTS.len())];
                options.push((0..parts).map(|_| node(rng.usize(from / 2..from))).collect());
            }
        }
        Self { options }
    }

    /// A random game with few parts to an option, so that its sums stay small enough for a plain misère search.
    pub fn random_for_misere(rng: &mut Rng, nodes: usize) -> Self {
        let mut game = Self::random(rng, nodes, 4);
        for (from, options) in game.options.iter_mut().enumerate() {
            let max_parts = if from % 5 == 0 { 2 } else { 1 };
            for option in options {
                option.truncate(max_parts);
            }
        }
        game
    }

    /// The game in which each node but 0 has one move, to the node before it.
    pub fn chain(length: usize) -> Self {
        let mut options = vec![Vec::new()];
        for previous in 0..length {
            options.push(vec![vec![node(previous)]]);
        }
        Self { options }
    }

    /// The nimber of each node, by the mex rule.
    pub fn nimbers(&self) -> Vec<Nimber> {
        let mut nimbers = Vec::new();
        for options in &self.options {
            let values: Vec<Nimber> = options.iter().map(|option| nimber_of(&nimbers, option)).collect();
            nimbers.push((0..).find(|value| !values.contains(value)).unwrap());
        }
        nimbers
    }

    /// Who wins in misère play, by a plain search. `known` holds the results for this game so far.
    pub fn misere_mover_wins(&self, position: &[Node], known: &mut HashMap<Vec<usize>, bool>) -> bool {
        let numbers = sorted_numbers(position);
        if let Some(&wins) = known.get(&numbers) {
            return wins;
        }
        let mut options = Vec::new();
        for (index, part) in position.iter().enumerate() {
            for option in &self.options[part.number()] {
                options.push(after_move(position, index, option));
            }
        }
        let wins = options.is_empty() || options.iter().any(|option| !self.misere_mover_wins(option, known));
        known.insert(numbers, wins);
        wins
    }
}

pub fn random_position(rng: &mut Rng, nodes: usize) -> Vec<Node> {
    (0..rng.usize(..4)).map(|_| node(rng.usize(..nodes))).collect()
}

pub fn nimber_of(nimbers: &[Nimber], position: &[Node]) -> Nimber {
    position.iter().fold(0, |sum, node| sum ^ nimbers[node.number()])
}

pub fn after_move(position: &[Node], index: usize, option: &[Node]) -> Vec<Node> {
    [&position[..index], option, &position[index + 1..]].concat()
}

pub fn sorted_numbers(position: &[Node]) -> Vec<usize> {
    let mut numbers: Vec<usize> = position.iter().map(Node::number).collect();
    numbers.sort();
    numbers
}

pub fn budget(threads: usize, memory: usize) -> Budget {
    let mut budget = Budget::default();
    budget.threads = threads.try_into().unwrap();
    budget.memory = memory;
    budget
}
