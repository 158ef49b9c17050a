//! The heap games straight from their rules, solved by retrograde analysis of the whole graph.

use std::collections::HashMap;

use fastrand::Rng;
use sprague::{Convention, Winner};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Plain {
    Nim(Vec<u32>),
    Subtraction(Vec<u32>, Vec<u32>),
    /// Squares from 1.
    Coins(Vec<u32>),
    /// With the reserves of the mover and the other player.
    Poker(Vec<u32>, u32, u32),
    Wythoff(u32, u32),
    /// The set, the pile, and what the mover and the other player hold.
    EvenWins(Vec<u32>, u32, u32, u32),
    Sum(Vec<Plain>),
}

pub fn join(numbers: &[u32], separator: &str) -> String {
    numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(separator)
}

pub fn random_set(rng: &mut Rng, most: u32) -> Vec<u32> {
    let first = rng.u32(1..=most / 2);
    let mut set: Vec<u32> = match rng.u8(..4) {
        0 => (first..=rng.u32(first..=most)).collect(),
        _ => (0..rng.usize(1..=5)).map(|_| rng.u32(1..=most)).collect(),
    };
    set.sort();
    set.dedup();
    set
}

fn changed(numbers: &[u32], at: usize, to: u32) -> Vec<u32> {
    [&numbers[..at], &[to], &numbers[at + 1..]].concat()
}

/// Each way to lower one number, but not below `least`, with the amount.
fn lowered(numbers: &[u32], least: u32) -> impl Iterator<Item = (Vec<u32>, u32)> {
    numbers
        .iter()
        .enumerate()
        .flat_map(move |(at, &from)| (least..from).map(move |to| (changed(numbers, at, to), from - to)))
}

impl Plain {
    pub fn text(&self) -> String {
        match self {
            Self::Nim(heaps) => format!("nim {}", join(heaps, " ")),
            Self::Subtraction(set, heaps) => format!("subtraction:{} {}", join(set, ","), join(heaps, " ")),
            Self::Coins(squares) => format!("coins {}", join(squares, " ")),
            Self::Poker(heaps, mover, other) => format!("poker-nim {} / {mover} {other}", join(heaps, " ")),
            Self::Wythoff(a, b) => format!("wythoff {a} {b}"),
            Self::EvenWins(set, pile, mover, other) => format!("even-wins:{} {pile} {mover} {other}", join(set, ",")),
            Self::Sum(parts) => parts.iter().map(Self::text).collect::<Vec<_>>().join(" + "),
        }
    }

    pub fn options(&self) -> Vec<Self> {
        match self {
            Self::Nim(heaps) => lowered(heaps, 0).map(|(heaps, _)| Self::Nim(heaps)).collect(),
            Self::Coins(squares) => lowered(squares, 1).map(|(squares, _)| Self::Coins(squares)).collect(),
            Self::Subtraction(set, heaps) => lowered(heaps, 0)
                .filter(|(_, amount)| set.contains(amount))
                .map(|(heaps, _)| Self::Subtraction(set.clone(), heaps))
                .collect(),
            Self::Poker(heaps, ..) if heaps.iter().all(|&heap| heap == 0) => Vec::new(),
            &Self::Poker(ref heaps, mover, other) => {
                let takes = lowered(heaps, 0).map(|(heaps, amount)| Self::Poker(heaps, other, mover + amount));
                let add =
                    |at: usize, amount: u32| Self::Poker(changed(heaps, at, heaps[at] + amount), other, mover - amount);
                takes.chain((0..heaps.len()).flat_map(|at| (1..=mover).map(move |amount| add(at, amount)))).collect()
            }
            &Self::Wythoff(a, b) => {
                let single =
                    lowered(&[a, b], 0).map(|(heaps, _)| Self::Wythoff(heaps[0], heaps[1])).collect::<Vec<_>>();
                single.into_iter().chain((1..=a.min(b)).map(|amount| Self::Wythoff(a - amount, b - amount))).collect()
            }
            &Self::EvenWins(ref set, pile, mover, other) => set
                .iter()
                .filter(|&&amount| amount <= pile)
                .map(|amount| Self::EvenWins(set.clone(), pile - amount, other, mover + amount))
                .collect(),
            Self::Sum(parts) => {
                let with = |at: usize, option: Self| Self::Sum([&parts[..at], &[option], &parts[at + 1..]].concat());
                (0..parts.len())
                    .flat_map(|at| parts[at].options().into_iter().map(move |option| with(at, option)))
                    .collect()
            }
        }
    }

    fn winner_at_end(&self, convention: Convention) -> Winner {
        let mover_wins = match self {
            Self::EvenWins(_, _, mover, other) if mover % 2 == other % 2 => return Winner::Draw,
            Self::EvenWins(_, _, mover, _) => mover % 2 == 0,
            _ => false,
        };
        Winner::when_mover_wins(mover_wins != (convention == Convention::Misere))
    }

    /// The winner of every position that can arise. What is never decided is a draw.
    pub fn winners(&self, convention: Convention) -> HashMap<Self, Winner> {
        let (mut options, mut order, mut queue) = (HashMap::new(), Vec::new(), vec![self.clone()]);
        while let Some(position) = queue.pop() {
            options.entry(position.clone()).or_insert_with(|| {
                order.push(position.clone());
                queue.extend(position.options());
                position.options()
            });
        }
        let mut winners: HashMap<Self, Winner> =
            order.iter().map(|position| (position.clone(), Winner::Draw)).collect();
        loop {
            let before = winners.clone();
            for position in order.iter().rev().chain(&order) {
                let after: Vec<Winner> = options[position].iter().map(|option| winners[option]).collect();
                let winner = match after.as_slice() {
                    [] => position.winner_at_end(convention),
                    _ if after.contains(&Winner::Second) => Winner::First,
                    _ if after.contains(&Winner::Draw) => Winner::Draw,
                    _ => Winner::Second,
                };
                winners.insert(position.clone(), winner);
            }
            if winners == before {
                return winners;
            }
        }
    }
}
