//! Coins on a strip: slide one coin to the left. A coin on square n is a Nim heap of n − 1.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use sprague_core::{ParseError, Stop, words};
use sprague_heaps::number;

use super::heaps::{Heaps, Variant, missing};
use crate::context::Context;
use crate::explain::bouton;
use crate::model::{Argument, Entry, Move, Position, Refusal, Request, Ruleset, Table};
use crate::table;
use crate::text::{join, list};

pub(crate) const ENTRY: Entry = Entry {
    name: "coins",
    parameter: None,
    aliases: &["nimble"],
    position: "squares: letters with `a` leftmost, or numbers from 1",
    rules: "Slide one coin any distance to the left along a strip. Coins may jump each other and share a square.",
    origin: "Nim in disguise, called Nimble in Winning Ways by Berlekamp, Conway and Guy.",
    example: "coins b c d",
    open: |_| Ok(Arc::new(Coins { as_letters: false })),
};

const LETTERS: u8 = 26;

/// Squares are written as the coins were given.
#[derive(Clone)]
struct Coins {
    as_letters: bool,
}

impl Coins {
    /// The name of the square that is this far from the left end.
    fn square(&self, distance: &BigUint) -> String {
        match distance.to_u8() {
            Some(distance) if self.as_letters => char::from(b'a' + distance).to_string(),
            _ => (distance + 1u8).to_string(),
        }
    }
}

fn squares(heaps: &Heaps<Coins>) -> Vec<String> {
    heaps.sizes.iter().map(|size| heaps.variant.square(size)).collect()
}

fn is_lettered(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic())
}

/// How far a lettered square is from the left end.
fn read_letter(word: &str, span: Range<usize>) -> Result<BigUint, ParseError> {
    match word.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Ok((letter.to_ascii_lowercase() - b'a').into()),
        _ => Err(ParseError::new("this is not a lettered square", span)
            .with_help("give single letters from `a` to `z` with spaces between, or give all squares as numbers")),
    }
}

/// How far a numbered square is from the left end.
fn distance((square, span): (BigUint, Range<usize>)) -> Result<BigUint, ParseError> {
    if square.is_zero() { Err(ParseError::new("squares are numbered from 1", span)) } else { Ok(square - 1u8) }
}

impl Ruleset for Coins {
    fn name(&self) -> String {
        ENTRY.name.to_owned()
    }

    fn read(&self, text: &str) -> Result<Position, ParseError> {
        let as_letters = is_lettered(words(text).next().ok_or_else(|| missing(text, ENTRY.example))?.0);
        let sizes: Result<_, _> = match as_letters {
            true => words(text).map(|(word, span)| read_letter(word, span)).collect(),
            false => number::read_all(text).map(|square| distance(square?)).collect(),
        };
        Ok(Position::new(Heaps { variant: Self { as_letters }, sizes: sizes? }))
    }

    fn tabulate(&self, context: &mut Context, request: &Request, table: &mut Table) -> Result<(), Refusal> {
        table::heaps::of_nim(1, context, request, table)
    }
}

impl Variant for Coins {
    fn game(&self) -> String {
        self.name()
    }

    fn describe(heaps: &Heaps<Self>) -> String {
        format!(
            "{} {}",
            if heaps.sizes.len() == 1 { "A coin on square" } else { "Coins on squares" },
            list(&squares(heaps))
        )
    }

    fn write(heaps: &Heaps<Self>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&squares(heaps).join(" "))
    }

    fn picture(heaps: &Heaps<Self>, _players: [&str; 2]) -> Vec<String> {
        let Some(last) = heaps.sizes.iter().max().and_then(ToPrimitive::to_u8).filter(|&last| last < LETTERS) else {
            return vec![Self::describe(heaps)];
        };
        let strip = || (0..=last).map(BigUint::from);
        let coins = |square: BigUint| match heaps.sizes.iter().filter(|&size| *size == square).count() {
            0 => " .".to_owned(),
            1 => " O".to_owned(),
            many => format!("{many}O"),
        };
        vec![
            join(strip().map(coins), " "),
            join(strip().map(|square| format!("{:>2}", heaps.variant.square(&square))), " "),
        ]
    }

    fn describe_take(heaps: &Heaps<Self>, at: usize, amount: &BigUint) -> String {
        format!(
            "slide {} to {}",
            heaps.variant.square(&heaps.sizes[at]),
            heaps.variant.square(&(&heaps.sizes[at] - amount))
        )
    }

    fn read_move(heaps: &Heaps<Self>, text: &str) -> Result<Move, ParseError> {
        let plain = text.replace(['-', '>'], " ").replace('→', "   ");
        let named =
            words(&plain).filter(|(word, _)| !["slide", "move", "from", "to"].contains(&word.to_lowercase().as_str()));
        let Ok([from, to]) = <[_; 2]>::try_from(named.collect::<Vec<_>>()) else {
            return Err(ParseError::new("this is not a move", 0..text.len()).with_help(Self::move_help(heaps)));
        };
        let read = |(word, span): (&str, Range<usize>)| {
            if is_lettered(word) {
                read_letter(word, span)
            } else {
                distance((number::read(word, span.clone())?, span))
            }
        };
        let (start, end) = (read(from.clone())?, read(to.clone())?);
        let at = heaps
            .sizes
            .iter()
            .position(|size| *size == start)
            .ok_or_else(|| ParseError::new("there is no coin on this square", from.1))?;
        if end < start {
            Ok(heaps.take(at, &(start - end)))
        } else {
            Err(ParseError::new("a coin slides to the left", to.1))
        }
    }

    fn move_help(heaps: &Heaps<Self>) -> String {
        format!("type the two squares, as in `{}`", if heaps.variant.as_letters { "d b" } else { "4 2" })
    }

    fn explain(heaps: &Heaps<Self>, context: &mut Context, argument: &mut Argument) -> Result<(), Stop> {
        argument.section("The strip is Nim");
        argument.text(
            "Coins never block each other, so each is a game of its own. Count the squares to the left of a coin: a \
             slide lowers that count by any amount, just as a move lowers a Nim heap. Do not count the coin's own \
             square, since a coin on the first square cannot move.",
        );
        let rows = squares(heaps).into_iter().zip(&heaps.sizes).zip(1..);
        argument.table(
            ["coin", "square", "heap"],
            rows.map(|((square, size), number): (_, usize)| [number.to_string(), square, size.to_string()]),
        );
        bouton::nim(argument, "coin", &heaps.genera(context)?);
        Ok(())
    }
}
