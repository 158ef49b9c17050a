//! Subtraction games: take from one heap an amount that is in a fixed set.

use std::sync::Arc;

use sprague_core::{ParseError, Stop};
use sprague_heaps::Set;

use super::heaps::{Heaps, Variant, describe_sizes, read_sizes};
use crate::context::Context;
use crate::explain;
use crate::model::{Argument, Entry, Position, Refusal, Request, Ruleset, Table};
use crate::table;

pub(crate) const ENTRY: Entry = Entry {
    name: "subtraction",
    parameter: Some("SET"),
    aliases: &["bachet", "take-away"],
    position: "heaps",
    rules: "Take from one heap an amount that is in the set: a list such as 1,3,4, a range such as 1-3, or `squares`.",
    origin: "Bachet described the race to 100 in 1612. Also played as 21, and with `squares` as Subtract-a-Square.",
    example: "subtraction:1,3 7",
    open: |set| Ok(Arc::new(Subtraction(Arc::new(set.parse()?)))),
};

#[derive(Clone)]
struct Subtraction(Arc<Set>);

impl Ruleset for Subtraction {
    fn name(&self) -> String {
        format!("{}:{}", ENTRY.name, self.0)
    }

    fn read(&self, text: &str) -> Result<Position, ParseError> {
        Ok(Position::new(Heaps { variant: self.clone(), sizes: read_sizes(text, ENTRY.example)? }))
    }

    fn tabulate(&self, context: &mut Context, request: &Request, table: &mut Table) -> Result<(), Refusal> {
        table::heaps::of_subtraction(&self.0, context, request, table)
    }
}

impl Variant for Subtraction {
    fn game(&self) -> String {
        self.name()
    }

    fn set(&self) -> Option<&Set> {
        Some(&self.0)
    }

    fn describe(heaps: &Heaps<Self>) -> String {
        format!("Subtraction game (take {}) with {}", heaps.variant.0.in_words(), describe_sizes(&heaps.sizes))
    }

    fn explain(heaps: &Heaps<Self>, context: &mut Context, argument: &mut Argument) -> Result<(), Stop> {
        explain::subtraction::explain(&heaps.variant.0, &heaps.sizes, context, argument)
    }
}
