//! What the games of independent heaps share: a move takes from one heap, and the heaps' nimbers add up.

use std::fmt;

use num_bigint::BigUint;
use num_traits::{One, ToPrimitive};
use sprague_core::{ParseError, Stop};
use sprague_heaps::number::each_of;
use sprague_heaps::tame::{Aim, Genus, Total};
use sprague_heaps::{Set, number};

use super::typed::Typed;
use crate::context::Context;
use crate::mixed::Pieces;
use crate::model::{Argument, Findings, Instance, Move, Moves, Position, Query, Summand};
use crate::sum;
use crate::text::list;

/// Heaps up to this size are drawn stone by stone.
const DRAWN_STONES: usize = 40;

/// How one such game differs from Nim.
pub(super) trait Variant: Clone + Send + Sync + 'static {
    /// Whether players keep what they take and may put it back. In a sum they never do.
    const HAS_RESERVES: bool = false;

    fn game(&self) -> String;

    fn describe(heaps: &Heaps<Self>) -> String;

    fn explain(heaps: &Heaps<Self>, context: &mut Context, argument: &mut Argument) -> Result<(), Stop>;

    /// The amounts that may be taken, unless any may.
    fn set(&self) -> Option<&Set> {
        None
    }

    fn write(heaps: &Heaps<Self>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_numbers(&heaps.sizes, f)
    }

    fn picture(heaps: &Heaps<Self>, _players: [&str; 2]) -> Vec<String> {
        draw_heaps(&heaps.sizes)
    }

    fn describe_take(heaps: &Heaps<Self>, at: usize, amount: &BigUint) -> String {
        if heaps.sizes.len() == 1 { format!("take {amount}") } else { format!("take {amount} from heap {}", at + 1) }
    }

    fn read_move(heaps: &Heaps<Self>, text: &str) -> Result<Move, ParseError> {
        heaps.read_take(&Typed::read(text, None, &heaps.move_help())?)
    }

    fn move_help(heaps: &Heaps<Self>) -> String {
        let help = if heaps.sizes.len() == 1 {
            "type how many to take"
        } else {
            "type the amount and the heap, as in `take 2 from heap 3` or just `2 3`"
        };
        help.to_owned()
    }

    /// What the variant's own state becomes when the mover has taken this many, which may be 0.
    fn after_taking(&self, _amount: &BigUint) -> Self {
        self.clone()
    }

    /// The moves that do not take.
    fn other_moves(_heaps: &Heaps<Self>) -> Moves<'_> {
        Box::new(std::iter::empty())
    }

    /// Offers those of them that meet `aim`.
    fn other_winning_moves(
        _heaps: &Heaps<Self>,
        _context: &mut Context,
        _aim: &Aim,
        _findings: &mut Findings,
    ) -> Result<(), Stop> {
        Ok(())
    }
}

/// A position of such a game.
#[derive(Clone)]
pub(super) struct Heaps<V> {
    pub variant: V,
    pub sizes: Vec<BigUint>,
}

/// Reads one or more numbers. `example` is shown if there is none.
pub(super) fn read_sizes(text: &str, example: &str) -> Result<Vec<BigUint>, ParseError> {
    let sizes = number::read_all(text).map(|number| number.map(|(size, _)| size)).collect::<Result<Vec<_>, _>>()?;
    if sizes.is_empty() { Err(missing(text, example)) } else { Ok(sizes) }
}

pub(super) fn missing(text: &str, example: &str) -> ParseError {
    ParseError::new("the position is missing", text.len()..text.len()).with_help(format!("try `{example}`"))
}

pub(super) fn write_numbers(numbers: &[BigUint], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    numbers.iter().enumerate().try_for_each(|(at, number)| {
        let space = if at == 0 { "" } else { " " };
        match number.to_u64() {
            Some(small) => write!(f, "{space}{small}"),
            None => write!(f, "{space}{number}"),
        }
    })
}

/// `a heap of 3`, `heaps of 3, 5, 7`.
pub(super) fn describe_sizes(sizes: &[BigUint]) -> String {
    format!("{} of {}", if sizes.len() == 1 { "a heap" } else { "heaps" }, list(sizes))
}

/// Stones in groups of five, after their number.
pub(super) fn draw_stones(size: &BigUint) -> String {
    let stones = (1..=size.to_usize().filter(|&size| size <= DRAWN_STONES).unwrap_or(0))
        .map(|n| if n % 5 == 0 { "o " } else { "o" });
    format!("{:>3}  {}", size.to_string(), stones.collect::<String>()).trim_end().to_owned()
}

pub(super) fn draw_heaps(sizes: &[BigUint]) -> Vec<String> {
    let width = sizes.len().to_string().len();
    sizes
        .iter()
        .zip(1..)
        .map(|(size, number): (_, usize)| format!("heap {number:>width$}: {}", draw_stones(size)))
        .collect()
}

impl<V: Variant> Heaps<V> {
    pub fn genera(&self, context: &mut Context) -> Result<Vec<Genus>, Stop> {
        let Some(set) = self.variant.set() else { return Ok(self.sizes.iter().cloned().map(Genus::of_heap).collect()) };
        let (table, meter) = context.subtraction(set);
        self.sizes.iter().map(|size| table.nimber(size, meter).map(Genus::of_heap)).collect()
    }

    /// For each heap, the nimber that it would need for the whole to meet `aim`.
    pub fn needed_nimbers(
        &self,
        context: &mut Context,
        aim: &Aim,
    ) -> Result<impl Iterator<Item = BigUint> + use<V>, Stop> {
        let (genera, aim) = (self.genera(context)?, aim.clone());
        let total: Total = genera.iter().collect();
        Ok(genera.into_iter().map(move |genus| total.without(&genus).aim_for_rest(&aim).heap_nimber()))
    }

    pub fn take(&self, at: usize, amount: &BigUint) -> Move {
        let mut after = Self { variant: self.variant.after_taking(amount), sizes: self.sizes.clone() };
        after.sizes[at] -= amount;
        Move { description: V::describe_take(self, at, amount), to: Position::new(after) }
    }

    pub fn read_take(&self, typed: &Typed) -> Result<Move, ParseError> {
        let at = typed.heap(self.sizes.len())?;
        self.variant.set().map_or(Ok(()), |set| typed.within(set))?;
        typed.at_most(&self.sizes[at], &format!("heap {}", at + 1))?;
        Ok(self.take(at, &typed.amount))
    }

    fn amounts<'a>(&'a self, size: &BigUint) -> Box<dyn Iterator<Item = BigUint> + 'a> {
        match self.variant.set() {
            Some(set) => Box::new(set.up_to(size.clone())),
            None => Box::new(each_of(BigUint::one()..=size.clone())),
        }
    }
}

impl<V: Variant> fmt::Display for Heaps<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        V::write(self, f)
    }
}

impl<V: Variant> Instance for Heaps<V> {
    fn game(&self) -> String {
        self.variant.game()
    }

    fn describe(&self) -> String {
        V::describe(self)
    }

    fn picture(&self, players: [&str; 2]) -> Vec<String> {
        V::picture(self, players)
    }

    fn moves(&self) -> Moves<'_> {
        Box::new(self.moves_in_sum().chain(V::other_moves(self)))
    }

    fn read_move(&self, text: &str) -> Result<Move, ParseError> {
        V::read_move(self, text)
    }

    fn move_help(&self) -> String {
        V::move_help(self)
    }

    fn sorted(&self) -> Option<Position> {
        let mut sorted = self.clone();
        sorted.sizes.sort();
        Some(Position::new(sorted))
    }

    fn can_repeat(&self) -> bool {
        V::HAS_RESERVES
    }

    fn summand(&self) -> Result<&dyn Summand, &'static str> {
        Ok(self)
    }

    fn solve(&self, context: &mut Context, query: Query, findings: &mut Findings) -> Result<(), Stop> {
        sum::solve_alone(self, context, query, findings)?;
        if query.all_moves {
            V::other_winning_moves(self, context, &Aim::loss(query.convention), findings)
        } else {
            Ok(())
        }
    }

    fn explain(&self, context: &mut Context, argument: &mut Argument) -> Result<(), Stop> {
        V::explain(self, context, argument)
    }
}

impl<V: Variant> Summand for Heaps<V> {
    fn genus(&self, context: &mut Context) -> Result<Genus, Stop> {
        Ok(self.genera(context)?.iter().collect::<Total>().genus())
    }

    fn moves_meeting(&self, context: &mut Context, aim: &Aim, findings: &mut Findings) -> Result<(), Stop> {
        for (at, (nimber, size)) in self.needed_nimbers(context, aim)?.zip(&self.sizes).enumerate() {
            if !findings.wants_more() {
                break;
            }
            if let Some(set) = self.variant.set() {
                let (table, meter) = context.subtraction(set);
                meter.check()?;
                table.takes_to(size, &nimber, meter, |run| {
                    findings.offer(run.end() - run.start() + 1u8, each_of(run).map(|amount| self.take(at, &amount)));
                })?;
            } else if nimber < *size {
                findings.offer_one(|| self.take(at, &(size - nimber)));
            }
        }
        Ok(())
    }

    fn moves_in_sum(&self) -> Moves<'_> {
        let sizes = self.sizes.iter().enumerate();
        Box::new(sizes.flat_map(move |(at, size)| self.amounts(size).map(move |amount| self.take(at, &amount))))
    }

    fn read_move_in_sum(&self, text: &str) -> Result<Move, ParseError> {
        if V::HAS_RESERVES {
            self.read_take(&Typed::read(text, None, "in a sum, stones can only be taken")?)
        } else {
            self.read_move(text)
        }
    }

    fn after_turn(&self) -> Option<Position> {
        V::HAS_RESERVES.then(|| {
            Position::new(Self { variant: self.variant.after_taking(&BigUint::ZERO), sizes: self.sizes.clone() })
        })
    }

    fn add_pieces(&self, pieces: &mut Pieces) -> Result<(), Stop> {
        self.sizes.iter().try_for_each(|size| pieces.add_heap(self.variant.set(), size))
    }
}
