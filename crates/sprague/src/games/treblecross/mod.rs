//! Treblecross: mark squares of a strip, and make three in a row. It is the take-and-break game 0.007 in disguise.

mod blanks;
mod board;
mod squares;
mod strips;

use std::sync::Arc;

use sprague_core::ParseError;

use self::squares::Squares;
use self::strips::Strips;
use super::octal::{self, OctalRules};
use crate::context::Context;
use crate::game::{Entry, Position, Refusal, Request, Rules, Ruleset, Screen, Table, ValueSink};
use crate::heap_games::notes;

pub(super) const ENTRY: Entry = Entry {
    name: "treblecross",
    title: "Treblecross",
    parameter: None,
    aliases: &[],
    position: "lengths of empty strips, or a board of `.` and `X`",
    rules: "Both players mark squares of a strip, and three marks in a row win. A mark within two squares of another \
            loses at once, so it is no move here, and a position lists the runs of squares that are still safe. \
            Whoever marks the last safe square wins, or in misère play loses.",
    origin: "A strip of n squares is a heap of n + 2 in octal:0.007.",
    example: "treblecross 8",
    screens: &[Screen {
        id: "treblecross",
        title: "Treblecross",
        board: "squares",
        start: "13",
        start_label: "Strips",
        rules: "Mark a square; three marks in a row win. A mark within two squares of another would lose at once, so it \
                is no move here.",
        prompt: "Tap a square to mark it.",
        ..octal::SCREEN
    }],
    open,
};

struct TreblecrossRules {
    /// The game whose positions are lengths of strips.
    strips: OctalRules,
}

fn open(_parameter: &str) -> Result<Rules, ParseError> {
    let strips = OctalRules {
        name: ENTRY.name.into(),
        title: "Treblecross".into(),
        code: Arc::new("0.007".parse()?),
        style: &Strips,
        example: ENTRY.example,
    };
    Ok(Rules::new(TreblecrossRules { strips }))
}

impl Ruleset for TreblecrossRules {
    fn name(&self) -> String {
        self.strips.name()
    }

    fn read(&self, text: &str) -> Result<Position, ParseError> {
        if Squares::are_drawn_in(text) {
            return Ok(board::position(&self.strips, Squares::read(text)?));
        }
        self.strips.read(text)
    }

    fn notes(&self, text: &str) -> Vec<String> {
        if Squares::are_drawn_in(text) { Vec::new() } else { notes::on_numbers(text) }
    }

    fn tabulate(&self, context: &mut Context, request: &Request, table: &mut Table) -> Result<(), Refusal> {
        self.strips.tabulate(context, request, table)
    }

    fn stream(
        &self,
        context: &mut Context,
        request: &Request,
        table: &mut Table,
        sink: ValueSink<'_>,
    ) -> Result<(), Refusal> {
        self.strips.stream(context, request, table, sink)
    }
}
