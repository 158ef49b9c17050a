//! Take-and-break games: any octal or hexadecimal code, and those that have names.

mod position;
mod typed;

use std::sync::Arc;

use sprague_core::ParseError;
use sprague_heaps::octal::Code;

use self::position::Rows;
use super::heaps::read_sizes;
use crate::context::Context;
use crate::model::{Coded, Entry, Position, Refusal, Request, Ruleset, Sink, Table};
use crate::table;

pub(crate) const ENTRY: Entry = Entry {
    name: "octal",
    parameter: Some("CODE"),
    aliases: &["hexadecimal"],
    position: "heaps",
    rules: "Digit k after the point says how k stones may be taken from one heap. It is the sum of 1 if they may be \
            the whole heap, 2 if one heap may be left, 4 if two, and 8 if three. A 4 before the point allows a split \
            without taking, and digits in brackets repeat for ever.",
    origin: "The codes are those of Guy and Smith, 1956.",
    example: "octal:0.77 5",
    open,
};

/// An entry for a game that is a code under a name.
macro_rules! named {
    ($name:literal, $title:literal, $aliases:expr, $code:literal, $rules:literal, $origin:literal, $heap:literal) => {
        Entry {
            name: $name,
            parameter: None,
            aliases: $aliases,
            position: "heaps",
            rules: concat!($rules, " This is octal:", $code, "."),
            origin: $origin,
            example: concat!($name, " ", $heap),
            open: |_| Ok(Breaking::open($name, Some($title), $code.parse()?, concat!($name, " ", $heap))),
        }
    };
}

pub(crate) const KAYLES: Entry = named!(
    "kayles",
    "Kayles",
    &[],
    "0.77",
    "Knock down one pin of a row, or two that stand side by side.",
    "From Dudeney's Canterbury Puzzles, 1907.",
    "5"
);
pub(crate) const DAWSONS_KAYLES: Entry = named!(
    "dawsons-kayles",
    "Dawson's Kayles",
    &["dawson-kayles"],
    "0.07",
    "Knock down two pins that stand side by side.",
    "It is Dawson's chess with one more pin in each row.",
    "8"
);
pub(crate) const DAWSONS_CHESS: Entry = named!(
    "dawsons-chess",
    "Dawson's chess",
    &[],
    "0.137",
    "Take one stone of a row, together with its neighbours.",
    "Dawson posed it in 1934 as a game of pawns, in misère play.",
    "7"
);
pub(crate) const OFFICERS: Entry = named!(
    "officers",
    "Officers",
    &[],
    "0.6",
    "Take one stone from a heap of two or more, and leave the rest as one heap or two.",
    "No period of it is known.",
    "6"
);
pub(crate) const LASKER: Entry = named!(
    "lasker",
    "Lasker's Nim",
    &["laskers-nim"],
    "4.[3]",
    "Take any number of stones from one heap, or split a heap in two.",
    "From Emanuel Lasker's book on board games, 1931.",
    "4"
);

pub(crate) const GRUNDY: Entry = Entry {
    name: "grundy",
    parameter: None,
    aliases: &["grundys-game"],
    position: "heaps",
    rules: "Split one heap into two of different sizes.",
    origin: "Grundy described it in 1939. No period of it is known.",
    example: "grundy 8",
    open: |_| Ok(Breaking::open(GRUNDY.name, Some("Grundy's game"), Code::grundy(), GRUNDY.example)),
};

pub(crate) const TREBLECROSS: Entry = Entry {
    name: "treblecross",
    parameter: None,
    aliases: &[],
    position: "lengths of empty strips",
    rules: "Both players mark squares of a strip, and three marks in a row win. A mark within two squares of another \
            loses at once, so it is no move here, and a position lists the runs of squares that are still safe. \
            Whoever marks the last safe square wins, or in misère play loses.",
    origin: "A strip of n squares is a heap of n + 2 in octal:0.007.",
    example: "treblecross 8",
    open: |_| Ok(Breaking::open(TREBLECROSS.name, Some("Treblecross"), "0.007".parse()?, TREBLECROSS.example)),
};

/// A code, or the name of a game that is one.
fn open(text: &str) -> Result<Arc<dyn Ruleset>, ParseError> {
    let named = [KAYLES, DAWSONS_KAYLES, DAWSONS_CHESS, OFFICERS, LASKER];
    if let Some(entry) = named.into_iter().find(|entry| entry.name.eq_ignore_ascii_case(text)) {
        return (entry.open)("");
    }
    let code: Code = text.parse()?;
    Ok(Breaking::open(&format!("{}:{code}", ENTRY.name), None, code, ENTRY.example))
}

/// One such game.
#[derive(Clone)]
pub(crate) struct Breaking {
    name: Arc<str>,
    title: Option<&'static str>,
    pub code: Arc<Code>,
    example: &'static str,
}

impl Breaking {
    fn open(name: &str, title: Option<&'static str>, code: Code, example: &'static str) -> Arc<dyn Ruleset> {
        Arc::new(Self { name: name.into(), title, code: Arc::new(code), example })
    }

    pub fn coded(&self) -> Coded<'_> {
        Coded { code: &self.code, offset: self.offset() }
    }

    /// Its name in a sentence.
    pub fn title(&self) -> String {
        self.title.map_or_else(|| format!("Take-and-break game {}", self.code), str::to_owned)
    }

    /// Whether its numbers are the lengths of Treblecross strips.
    pub fn has_strips(&self) -> bool {
        *self.name == *TREBLECROSS.name
    }

    /// How much larger the code's heap is than the number that stands for it.
    pub fn offset(&self) -> u64 {
        if self.has_strips() { 2 } else { 0 }
    }
}

impl Ruleset for Breaking {
    fn name(&self) -> String {
        self.name.to_string()
    }

    fn read(&self, text: &str) -> Result<Position, ParseError> {
        Ok(Position::new(Rows { game: self.clone(), sizes: read_sizes(text, self.example)? }))
    }

    fn tabulate(&self, context: &mut Context, request: &Request, table: &mut Table) -> Result<(), Refusal> {
        table::octal::tabulate(self.coded(), context, request, table, None)
    }

    fn stream(
        &self,
        context: &mut Context,
        request: &Request,
        table: &mut Table,
        sink: Sink<'_>,
    ) -> Result<(), Refusal> {
        table::octal::tabulate(self.coded(), context, request, table, Some(sink))
    }
}
