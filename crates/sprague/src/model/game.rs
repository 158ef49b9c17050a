//! What the library needs from each game.

use num_bigint::BigUint;
use sprague_core::{ParseError, Stop, Winner};
use sprague_heaps::octal::Code;
use sprague_heaps::tame::{Aim, Genus};

use super::{Argument, Move, Position, Query, Refusal, Request, Sink, Table};
use crate::context::Context;
use crate::mixed::Pieces;

/// A list of all moves stops at this many, or once the positions that they lead to take this many bytes.
const MOST_MOVES: usize = 10_000;
const MOST_MOVE_BYTES: usize = 1 << 18;

/// A game with its parameter.
pub(crate) trait Ruleset: Send + Sync {
    /// The GAME argument.
    fn name(&self) -> String;

    /// Reads the text that follows the name.
    fn read(&self, text: &str) -> Result<Position, ParseError>;

    /// Fills in a table of its values.
    fn tabulate(&self, _context: &mut Context, _request: &Request, _table: &mut Table) -> Result<(), Refusal> {
        Err(Refusal(format!("`{}` has no table of heaps; use `solve` on its positions", self.name())))
    }

    /// The same, with the values of single heaps going to the sink.
    fn stream(
        &self,
        context: &mut Context,
        request: &Request,
        table: &mut Table,
        sink: Sink<'_>,
    ) -> Result<(), Refusal> {
        self.tabulate(context, &Request { summary: false, ..request.clone() }, table)?;
        table.hand_over(sink);
        Ok(())
    }
}

pub(crate) type Moves<'a> = Box<dyn Iterator<Item = Move> + 'a>;

/// A position of one game. It displays as the text that reads back as it.
pub(crate) trait Instance: std::fmt::Display + Send + Sync {
    /// The GAME argument.
    fn game(&self) -> String;

    /// The position in words, to show how it was read.
    fn describe(&self) -> String;

    /// The position in lines of text. `players` names the mover and the other player.
    fn picture(&self, players: [&str; 2]) -> Vec<String>;

    /// Every legal move, made lazily.
    fn moves(&self) -> Moves<'_>;

    fn read_move(&self, text: &str) -> Result<Move, ParseError>;

    fn move_help(&self) -> String;

    /// One spelling for the positions that differ only in the order of their heaps, if this is not it already.
    fn sorted(&self) -> Option<Position> {
        None
    }

    /// How many moves are left, in a game whose length no move can change.
    fn fixed_length(&self) -> Option<BigUint> {
        None
    }

    /// Its lands, if it is a position of Sprouts and nothing else.
    fn lands(&self) -> Option<sprague_sprouts::Position> {
        None
    }

    /// Whether it can matter which move is made.
    fn has_choices(&self) -> bool {
        self.fixed_length().is_none()
    }

    /// Whether a position can come up twice in one game.
    fn can_repeat(&self) -> bool {
        false
    }

    /// The position as a part of a sum, or why it cannot be one.
    fn summand(&self) -> Result<&dyn Summand, &'static str>;

    /// Fills in the findings as far as the budget allows.
    fn solve(&self, context: &mut Context, query: Query, findings: &mut Findings) -> Result<(), Stop>;

    /// Adds the reasons behind the solution that `argument` holds.
    fn explain(&self, context: &mut Context, argument: &mut Argument) -> Result<(), Stop>;
}

/// A position that can be added to others.
pub(crate) trait Summand: Instance {
    /// 0 if formulas or tables give its values at once, and otherwise more for a longer search.
    fn hardness(&self) -> u64 {
        0
    }

    /// Whether its genus also tells how it acts in misère sums. If not, those are searched.
    fn is_tame(&self) -> bool {
        true
    }

    fn genus(&self, context: &mut Context) -> Result<Genus, Stop>;

    /// Its nimber, if that is known or takes no real work.
    fn cheap_nimber(&self, context: &mut Context) -> Option<BigUint> {
        (self.hardness() == 0).then(|| self.genus(context).ok()).flatten().map(|genus| genus.nimber)
    }

    fn meets(&self, context: &mut Context, aim: &Aim) -> Result<bool, Stop> {
        Ok(self.genus(context)?.meets(aim))
    }

    /// Offers the moves to positions that meet `aim`, for as long as more are wanted.
    fn moves_meeting(&self, context: &mut Context, aim: &Aim, findings: &mut Findings) -> Result<(), Stop>;

    /// The moves that it has as a part of a sum.
    fn moves_in_sum(&self) -> Moves<'_> {
        self.moves()
    }

    fn read_move_in_sum(&self, text: &str) -> Result<Move, ParseError> {
        self.read_move(text)
    }

    /// What it becomes when a move is made in another part, if that changes it.
    fn after_turn(&self) -> Option<Position> {
        None
    }

    /// Adds its components for a search.
    fn add_pieces(&self, pieces: &mut Pieces) -> Result<(), Stop>;
}

/// A take-and-break game, as its tables and explanations see it.
#[derive(Clone, Copy)]
pub(crate) struct Coded<'a> {
    pub code: &'a Code,
    /// How much larger the code's heap is than the number that stands for it. Only the strips of Treblecross differ.
    pub offset: u64,
}

/// What has been proved about a position so far.
pub(crate) struct Findings {
    pub winner: Option<Winner>,
    pub nimber: Option<BigUint>,
    pub moves: Vec<Move>,
    /// How many moves were offered, listed or not.
    pub count: BigUint,
    pub wants_all: bool,
    room: usize,
}

impl Findings {
    pub fn new(wants_all: bool, position_bytes: usize) -> Self {
        let room = if wants_all { (MOST_MOVE_BYTES / position_bytes.max(1)).clamp(1, MOST_MOVES) } else { 1 };
        Self { winner: None, nimber: None, moves: Vec::new(), count: BigUint::ZERO, wants_all, room }
    }

    pub fn wants_more(&self) -> bool {
        self.wants_all || self.moves.is_empty()
    }

    /// Counts `count` moves, and makes as many of them as there is room for.
    pub fn offer(&mut self, count: impl Into<BigUint>, moves: impl Iterator<Item = Move>) {
        self.count += count.into();
        self.moves.extend(moves.take(self.room - self.moves.len()));
    }

    pub fn offer_one(&mut self, make: impl FnOnce() -> Move) {
        self.offer(1u8, std::iter::once_with(make));
    }
}
