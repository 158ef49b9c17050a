//! The vocabulary that the games and the solver share.
//!
//! A position has moves, a move leads to a position, and a game fills in solutions, explanations and tables that name
//! both. So these types refer to each other, and to no game.

mod entry;
mod explanation;
mod game;
mod position;
mod solution;
mod table;

pub use self::entry::Entry;
pub(crate) use self::explanation::{Argument, MOST_ROWS};
pub use self::explanation::{Block, Explanation, Pattern, Section};
pub(crate) use self::game::{Coded, Findings, Instance, Moves, Ruleset, Summand};
pub(crate) use self::position::SUM;
pub use self::position::{Position, Rules};
pub use self::solution::{Move, Query, Refusal, Solution};
pub(crate) use self::solution::{as_text, as_text_or_null};
pub(crate) use self::table::Sink;
pub use self::table::{ArithmeticPeriod, Losing, Period, Request, Table, Values};
