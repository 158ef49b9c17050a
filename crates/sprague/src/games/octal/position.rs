//! A position of a take-and-break game.

use std::fmt;
use std::ops::ControlFlow::{Break, Continue};

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use sprague_core::{ParseError, Stop};
use sprague_heaps::number::each_of;
use sprague_heaps::octal::{Cut, cuts};
use sprague_heaps::tame::{Aim, Genus};

use super::{Breaking, typed};
use crate::context::Context;
use crate::explain;
use crate::games::heaps::{describe_sizes, draw_heaps, write_numbers};
use crate::mixed::Pieces;
use crate::model::{Argument, Findings, Instance, Move, Moves, Position, Query, Summand};
use crate::sum;
use crate::text::{both, list};

#[derive(Clone)]
pub(super) struct Rows {
    pub game: Breaking,
    pub sizes: Vec<BigUint>,
}

impl Rows {
    /// The heap of the code that the number at this place stands for.
    pub fn heap(&self, at: usize) -> BigUint {
        &self.sizes[at] + self.game.offset()
    }

    /// The move that replaces one heap by its parts, or by a 0 if it has none.
    pub fn make(&self, at: usize, cut: Cut) -> Move {
        let (description, offset) = (self.describe_cut(at, &cut), BigUint::from(self.game.offset()));
        let mut parts: Vec<BigUint> =
            cut.parts.iter().filter(|&part| *part > offset).map(|part| part - &offset).collect();
        parts.resize(parts.len().max(1), BigUint::ZERO);
        let sizes = [&self.sizes[..at], &parts, &self.sizes[at + 1..]].concat();
        Move { description, to: Position::new(Self { game: self.game.clone(), sizes }) }
    }

    fn describe_cut(&self, at: usize, Cut { taken, parts }: &Cut) -> String {
        let which = |words: &str| if self.sizes.len() == 1 { String::new() } else { format!(" {words} {}", at + 1) };
        match parts.as_slice() {
            [before, _] if self.game.has_strips() => format!("mark square {}{}", before + 1u8, which("of strip")),
            _ if self.game.has_strips() => format!("mark square 1{}", which("of strip")),
            _ if taken.is_zero() => format!("split{} into {}", which("heap"), both(parts)),
            [] | [_] => format!("take {taken}{}", which("from heap")),
            _ => format!("take {taken}{} and split into {}", which("from heap"), both(parts)),
        }
    }

    fn nimbers(&self, context: &mut Context) -> Result<Vec<BigUint>, Stop> {
        let heaps: Vec<BigUint> = (0..self.sizes.len()).map(|at| self.heap(at)).collect();
        let table = context.octal_up_to(&self.game.code, heaps.iter().max().unwrap_or(&BigUint::ZERO))?;
        heaps.iter().map(|heap| table.known(heap).ok_or(Stop::Reach)).collect()
    }
}

fn nim_sum(nimbers: &[BigUint]) -> BigUint {
    nimbers.iter().fold(BigUint::ZERO, |sum, nimber| sum ^ nimber)
}

impl fmt::Display for Rows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_numbers(&self.sizes, f)
    }
}

impl Instance for Rows {
    fn game(&self) -> String {
        self.game.name.to_string()
    }

    fn describe(&self) -> String {
        match (self.game.has_strips(), self.sizes.len()) {
            (true, 1) => format!("Treblecross, played to the last safe square, with a strip of {}", self.sizes[0]),
            (true, _) => format!("Treblecross, played to the last safe square, with strips of {}", list(&self.sizes)),
            _ => format!("{} with {}", self.game.title(), describe_sizes(&self.sizes)),
        }
    }

    fn picture(&self, _players: [&str; 2]) -> Vec<String> {
        let lines = draw_heaps(&self.sizes).into_iter();
        lines
            .map(|line| if self.game.has_strips() { line.replace("heap", "strip").replace('o', "_") } else { line })
            .collect()
    }

    fn moves(&self) -> Moves<'_> {
        let from = move |at: usize| cuts(&self.game.code, self.heap(at)).map(move |cut| self.make(at, cut));
        Box::new((0..self.sizes.len()).flat_map(from))
    }

    fn read_move(&self, text: &str) -> Result<Move, ParseError> {
        typed::read(self, text)
    }

    fn move_help(&self) -> String {
        typed::help(self)
    }

    fn sorted(&self) -> Option<Position> {
        let mut sizes: Vec<BigUint> = self.sizes.iter().filter(|size| !size.is_zero()).cloned().collect();
        sizes.resize(sizes.len().max(1), BigUint::ZERO);
        sizes.sort();
        Some(Position::new(Self { game: self.game.clone(), sizes }))
    }

    fn summand(&self) -> Result<&dyn Summand, &'static str> {
        Ok(self)
    }

    fn solve(&self, context: &mut Context, query: Query, findings: &mut Findings) -> Result<(), Stop> {
        sum::solve_alone(self, context, query, findings)
    }

    fn explain(&self, context: &mut Context, argument: &mut Argument) -> Result<(), Stop> {
        explain::octal::explain(self.game.coded(), &self.sizes, context, argument)
    }
}

impl Summand for Rows {
    fn is_tame(&self) -> bool {
        false
    }

    fn genus(&self, context: &mut Context) -> Result<Genus, Stop> {
        Ok(Genus::of_heap(nim_sum(&self.nimbers(context)?)))
    }

    fn moves_meeting(&self, context: &mut Context, aim: &Aim, findings: &mut Findings) -> Result<(), Stop> {
        let (nimbers, meter) = (self.nimbers(context)?, context.meter.clone());
        let (change, table) = (nim_sum(&nimbers) ^ &aim.value, context.octal(&self.game.code));
        // A heap has a move to each smaller nimber, so those that must fall come first.
        let (falling, rising): (Vec<usize>, _) =
            (0..nimbers.len()).partition(|&at| &nimbers[at] ^ &change < nimbers[at]);
        for at in falling.into_iter().chain(rising) {
            if !findings.wants_more() {
                break;
            }
            meter.check()?;
            table.cuts_to(
                &self.heap(at),
                &(&nimbers[at] ^ &change),
                &meter,
                |count: BigUint, cut: &dyn Fn(u64) -> Cut| {
                    let indices = each_of(BigUint::ZERO..=&count - 1u8).map_while(|index| index.to_u64());
                    findings.offer(count, indices.map(|index| self.make(at, cut(index))));
                    if findings.wants_more() { Continue(()) } else { Break(()) }
                },
            )?;
        }
        Ok(())
    }

    fn add_pieces(&self, pieces: &mut Pieces) -> Result<(), Stop> {
        (0..self.sizes.len()).try_for_each(|at| pieces.add_octal(&self.game.code, &self.heap(at)))
    }
}
