//! Poker Nim: Nim in which players keep the stones that they take, and may put them back instead of taking.

use std::fmt;
use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::{One, Zero};
use sprague_core::{ParseError, Stop};
use sprague_heaps::number::each_of;
use sprague_heaps::tame::Aim;

use super::heaps::{Heaps, Variant, describe_sizes, draw_heaps, read_sizes, write_numbers};
use super::typed::Typed;
use crate::context::Context;
use crate::explain::bouton;
use crate::model::{Argument, Entry, Findings, Move, Moves, Position, Refusal, Request, Ruleset, Table};
use crate::table;

pub(crate) const ENTRY: Entry = Entry {
    name: "poker-nim",
    parameter: None,
    aliases: &[],
    position: "heaps, then optionally `/` and both reserves, the mover's first",
    rules: "Take stones from one heap into your reserve, or add stones from your reserve to one heap. The game \
            ends when the table is empty.",
    origin: "From Winning Ways by Berlekamp, Conway and Guy, where it is played with poker chips.",
    example: "poker-nim 1 2 / 1 0",
    open: |_| Ok(Arc::new(Reserves::default())),
};

/// The mover's reserve, then the other player's.
#[derive(Clone, Default)]
struct Reserves([BigUint; 2]);

fn is_over(heaps: &Heaps<Reserves>) -> bool {
    heaps.sizes.iter().all(Zero::is_zero)
}

fn add(heaps: &Heaps<Reserves>, at: usize, amount: &BigUint) -> Move {
    let [mover, other] = &heaps.variant.0;
    let mut after = Heaps { variant: Reserves([other.clone(), mover - amount]), sizes: heaps.sizes.clone() };
    after.sizes[at] += amount;
    Move { description: format!("add {amount} to heap {}", at + 1), to: Position::new(after) }
}

impl Ruleset for Reserves {
    fn name(&self) -> String {
        ENTRY.name.to_owned()
    }

    fn read(&self, text: &str) -> Result<Position, ParseError> {
        let (table, reserves) = text.split_once('/').map_or((text, None), |(table, reserves)| (table, Some(reserves)));
        let sizes = read_sizes(table, ENTRY.example)?;
        let Some(reserves) = reserves else { return Ok(Position::new(Heaps { variant: Self::default(), sizes })) };
        let both = read_sizes(reserves, ENTRY.example).map_err(|error| error.shifted(table.len() + 1))?;
        let both = both.try_into().map_err(|_| {
            ParseError::new("there are two reserves", table.len()..text.len())
                .with_help("give the mover's and then the other player's")
        })?;
        Ok(Position::new(Heaps { variant: Self(both), sizes }))
    }

    fn tabulate(&self, context: &mut Context, request: &Request, table: &mut Table) -> Result<(), Refusal> {
        table::heaps::of_nim(0, context, request, table)
    }
}

impl Variant for Reserves {
    const HAS_RESERVES: bool = true;

    fn game(&self) -> String {
        self.name()
    }

    fn describe(heaps: &Heaps<Self>) -> String {
        let [mover, other] = &heaps.variant.0;
        format!(
            "Poker Nim with {} (reserves: {mover} for the mover, {other} for the other player)",
            describe_sizes(&heaps.sizes)
        )
    }

    fn write(heaps: &Heaps<Self>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_numbers(&heaps.sizes, f)?;
        f.write_str(" / ")?;
        write_numbers(&heaps.variant.0, f)
    }

    fn picture(heaps: &Heaps<Self>, players: [&str; 2]) -> Vec<String> {
        let [mover, other] = &heaps.variant.0;
        [draw_heaps(&heaps.sizes), vec![format!("reserves: {} {mover}, {} {other}", players[0], players[1])]].concat()
    }

    fn read_move(heaps: &Heaps<Self>, text: &str) -> Result<Move, ParseError> {
        let typed = Typed::read(text, Some("add"), &Self::move_help(heaps))?;
        if !typed.has_keyword {
            return heaps.read_take(&typed);
        }
        if is_over(heaps) {
            return Err(typed.refuse("the game is over".to_owned()));
        }
        let at = typed.heap(heaps.sizes.len())?;
        typed.at_most(&heaps.variant.0[0], "your reserve")?;
        Ok(add(heaps, at, &typed.amount))
    }

    fn move_help(_heaps: &Heaps<Self>) -> String {
        "type the amount and the heap, as in `take 2 from heap 3` or, outside a sum, `add 2 to heap 3`".to_owned()
    }

    fn after_taking(&self, amount: &BigUint) -> Self {
        Self([self.0[1].clone(), &self.0[0] + amount])
    }

    fn other_moves(heaps: &Heaps<Self>) -> Moves<'_> {
        let amounts = move || each_of(BigUint::one()..=heaps.variant.0[0].clone());
        let open = if is_over(heaps) { 0 } else { heaps.sizes.len() };
        Box::new((0..open).flat_map(move |at| amounts().map(move |amount| add(heaps, at, &amount))))
    }

    fn other_winning_moves(
        heaps: &Heaps<Self>,
        context: &mut Context,
        aim: &Aim,
        findings: &mut Findings,
    ) -> Result<(), Stop> {
        if is_over(heaps) {
            return Ok(());
        }
        for (at, (needed, size)) in heaps.needed_nimbers(context, aim)?.zip(&heaps.sizes).enumerate() {
            if needed > *size && &needed - size <= heaps.variant.0[0] {
                findings.offer_one(|| add(heaps, at, &(needed - size)));
            }
        }
        Ok(())
    }

    fn explain(heaps: &Heaps<Self>, context: &mut Context, argument: &mut Argument) -> Result<(), Stop> {
        let [mover, other] = &heaps.variant.0;
        argument.section("Adding stones is useless");
        argument.text(format!(
            "Whoever wins these heaps as plain Nim wins here too, whatever the reserves ({mover} and {other}). The \
             winner plays Nim and never adds. If the loser adds stones, the winner takes the same stones back: the \
             heaps are as they were, and the loser's reserve is smaller. So the loser can only delay, and must in \
             the end take from the table again."
        ));
        bouton::nim(argument, "heap", &heaps.genera(context)?);
        Ok(())
    }
}
