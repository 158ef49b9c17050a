//! Nim: take any number of stones from one heap.

use std::sync::Arc;

use sprague_core::{ParseError, Stop};

use super::heaps::{Heaps, Variant, describe_sizes, read_sizes};
use crate::context::Context;
use crate::explain::bouton;
use crate::model::{Argument, Entry, Position, Refusal, Request, Ruleset, Table};
use crate::table;

pub(crate) const ENTRY: Entry = Entry {
    name: "nim",
    parameter: None,
    aliases: &["fruit-game"],
    position: "heaps",
    rules: "Take any number of stones from one heap.",
    origin: "Solved by Charles Bouton in 1901. With four heaps it is also known as the Fruit Game.",
    example: "nim 1 2 3",
    open: |_| Ok(Arc::new(Nim)),
};

#[derive(Clone)]
struct Nim;

impl Ruleset for Nim {
    fn name(&self) -> String {
        ENTRY.name.to_owned()
    }

    fn read(&self, text: &str) -> Result<Position, ParseError> {
        Ok(Position::new(Heaps { variant: Self, sizes: read_sizes(text, ENTRY.example)? }))
    }

    fn tabulate(&self, context: &mut Context, request: &Request, table: &mut Table) -> Result<(), Refusal> {
        table::heaps::of_nim(0, context, request, table)
    }
}

impl Variant for Nim {
    fn game(&self) -> String {
        self.name()
    }

    fn describe(heaps: &Heaps<Self>) -> String {
        format!("Nim with {}", describe_sizes(&heaps.sizes))
    }

    fn explain(heaps: &Heaps<Self>, context: &mut Context, argument: &mut Argument) -> Result<(), Stop> {
        bouton::nim(argument, "heap", &heaps.genera(context)?);
        Ok(())
    }
}
