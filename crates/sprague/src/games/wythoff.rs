//! Wythoff's game: take from one of two heaps, or the same from both.

use std::fmt;
use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};
use sprague_core::{ParseError, Stop};
use sprague_heaps::number;
use sprague_heaps::number::each_of;
use sprague_heaps::tame::{Aim, Genus};
use sprague_heaps::wythoff::{self, Heaps};

use super::heaps::{draw_heaps, write_numbers};
use super::typed::Typed;
use crate::context::Context;
use crate::explain;
use crate::mixed::Pieces;
use crate::model::{
    Argument, Entry, Findings, Instance, Move, Moves, Position, Query, Refusal, Request, Ruleset, Summand, Table,
};
use crate::sum;
use crate::table;
use crate::text::join;

pub(crate) const ENTRY: Entry = Entry {
    name: "wythoff",
    parameter: None,
    aliases: &["jian-shizi"],
    position: "two heaps",
    rules: "Take any number of stones from one heap, or the same number from both.",
    origin: "Solved by Willem Wythoff in 1907, and long played in China as jian shizi, picking stones. On a board \
             it is Corner the Queen.",
    example: "wythoff 2 3",
    open: |_| Ok(Arc::new(Rules)),
};

/// Positions with up to this many below them get their nimber unasked.
const CHEAP_SQUARES: u64 = 100_000;
/// The largest heap that is drawn as a board too.
const DRAWN_SIDE: usize = 24;

struct Rules;

struct Wythoff(Heaps);

impl Ruleset for Rules {
    fn name(&self) -> String {
        ENTRY.name.to_owned()
    }

    fn read(&self, text: &str) -> Result<Position, ParseError> {
        let numbers = number::read_all(text).take(3).collect::<Result<Vec<_>, _>>()?;
        let span = numbers.get(2).map_or(text.len()..text.len(), |(_, span)| span.clone());
        let heaps = numbers.into_iter().map(|(heap, _)| heap).collect::<Vec<_>>().try_into();
        let help = format!("try `{}`", ENTRY.example);
        Ok(Position::new(Wythoff(
            heaps.map_err(|_| ParseError::new("Wythoff's game has two heaps", span).with_help(help))?,
        )))
    }

    fn tabulate(&self, context: &mut Context, request: &Request, table: &mut Table) -> Result<(), Refusal> {
        table::wythoff::fill(context, request, table)
    }
}

impl Wythoff {
    fn move_to(&self, after: Heaps) -> Move {
        let description = match [&self.0[0] - &after[0], &self.0[1] - &after[1]] {
            [amount, other] if other.is_zero() => format!("take {amount} from heap 1"),
            [other, amount] if other.is_zero() => format!("take {amount} from heap 2"),
            [amount, _] => format!("take {amount} from both heaps"),
        };
        Move { description, to: Position::new(Self(after)) }
    }

    /// Takes `amount` from each heap that is marked.
    fn take(&self, from: [bool; 2], amount: &BigUint) -> Move {
        self.move_to([0, 1].map(|at| if from[at] { &self.0[at] - amount } else { self.0[at].clone() }))
    }

    fn most(&self, from: [bool; 2]) -> BigUint {
        self.0.iter().zip(from).filter(|&(_, marked)| marked).map(|(heap, _)| heap).min().cloned().unwrap_or_default()
    }
}

impl fmt::Display for Wythoff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_numbers(&self.0, f)
    }
}

impl Instance for Wythoff {
    fn game(&self) -> String {
        Rules.name()
    }

    fn describe(&self) -> String {
        format!("Wythoff's game with heaps of {} and {}", self.0[0], self.0[1])
    }

    fn picture(&self, _players: [&str; 2]) -> Vec<String> {
        let mut lines = draw_heaps(&self.0);
        if let [Some(up), Some(right)] =
            self.0.each_ref().map(|heap| heap.to_usize().filter(|&side| side <= DRAWN_SIDE))
        {
            let square = |row: usize, column: usize| if (row, column) == (up, right) { " Q" } else { " ." };
            lines.extend(
                (0..=up)
                    .rev()
                    .map(|row| format!("{row:>2} {}", join((0..=right).map(|column| square(row, column)), " "))),
            );
            lines.push(format!("   {}", join((0..=right).map(|column| format!("{column:>2}")), " ")));
        }
        lines
    }

    fn moves(&self) -> Moves<'_> {
        let takes = move |from| each_of(BigUint::one()..=self.most(from)).map(move |amount| self.take(from, &amount));
        Box::new([[true, false], [false, true], [true, true]].into_iter().flat_map(takes))
    }

    fn read_move(&self, text: &str) -> Result<Move, ParseError> {
        let typed = Typed::read(text, Some("both"), &self.move_help())?;
        if typed.has_keyword && typed.names_a_heap() {
            return Err(ParseError::new("name one heap or say `both`", 0..text.len()).with_help(self.move_help()));
        }
        let heap = if typed.has_keyword { None } else { Some(typed.heap(2)?) };
        let from = [0, 1].map(|at| heap.is_none_or(|heap| heap == at));
        typed
            .at_most(&self.most(from), &heap.map_or("the smaller heap".to_owned(), |at| format!("heap {}", at + 1)))?;
        Ok(self.take(from, &typed.amount))
    }

    fn move_help(&self) -> String {
        "type `take 2 from heap 1` or `take 2 from both`, or just `2 1` or `2 both`".to_owned()
    }

    fn sorted(&self) -> Option<Position> {
        (self.0[0] > self.0[1]).then(|| Position::new(Self([self.0[1].clone(), self.0[0].clone()])))
    }

    fn summand(&self) -> Result<&dyn Summand, &'static str> {
        Ok(self)
    }

    fn solve(&self, context: &mut Context, query: Query, findings: &mut Findings) -> Result<(), Stop> {
        sum::solve_alone(self, context, query, findings)
    }

    fn explain(&self, _context: &mut Context, argument: &mut Argument) -> Result<(), Stop> {
        explain::wythoff::explain(&self.0, argument);
        Ok(())
    }
}

impl Summand for Wythoff {
    fn hardness(&self) -> u64 {
        let squares = (&self.0[0] * &self.0[1]).to_u64().unwrap_or(u64::MAX);
        if squares <= CHEAP_SQUARES { 0 } else { squares }
    }

    fn genus(&self, context: &mut Context) -> Result<Genus, Stop> {
        wythoff::genus(&self.0, &context.allowance())
    }

    fn meets(&self, context: &mut Context, aim: &Aim) -> Result<bool, Stop> {
        Ok(if aim.value.is_zero() {
            wythoff::is_lost(&self.0, aim.convention)
        } else {
            self.genus(context)?.meets(aim)
        })
    }

    fn moves_meeting(&self, context: &mut Context, aim: &Aim, findings: &mut Findings) -> Result<(), Stop> {
        for after in wythoff::options_meeting(&self.0, aim, &context.allowance())? {
            findings.offer_one(|| self.move_to(after));
        }
        Ok(())
    }

    fn add_pieces(&self, pieces: &mut Pieces) -> Result<(), Stop> {
        pieces.add_wythoff(&self.0)
    }
}
