//! Solves, explains and plays impartial games: who wins, by which move, and why.
//!
//! A [`Position`] is read from the same text that the `sprague` command takes, and a [`Solver`] turns it into a
//! [`Solution`]. Every answer is proved; where the [`Budget`] ends first, the winner is [`Winner::Unknown`].
//!
//! ```
//! use sprague::{Budget, Position, Query, Solver, Winner};
//!
//! let position: Position = "sprouts 5".parse()?;
//! let solution = Solver::new(Budget::default()).solve(&position, Query::default());
//! assert_eq!(solution.winner, Winner::First);
//! println!("move to {}", solution.moves[0].to);
//! # Ok::<(), sprague::ParseError>(())
//! ```
//!
//! To play a game, see [`play`]; to learn one, [`teach`]; to solve a game of your own, [`search`]. [`BigUint`] is that of num-bigint 0.4.

mod cluster;
mod context;
pub mod explain;
mod game;
mod games;
pub mod graph;
mod grid_games;
mod heap_games;
mod options;
pub mod play;
#[cfg(not(target_family = "wasm"))]
pub mod proof;
mod read;
mod render;
pub mod review;
mod solver;
mod stated;
#[cfg(not(target_family = "wasm"))]
pub mod store;
mod sum;
pub mod table;
pub mod teach;
mod text;
#[cfg(target_family = "wasm")]
mod unstored;
pub mod worksheet;

pub use game::{
    Action, Board, Entry, Fact, Holding, Holdings, Move, Position, Query, Refusal, RefusalKind, Rules, Screen,
    Solution, SolvedOption,
};
pub use games::catalogue;
pub use num_bigint::BigUint;
pub use read::parse_number;
pub use solver::Solver;
pub use sprague_core::{Budget, Convention, Interrupt, ParseError, Stop, Winner};
pub use sprague_search::{Progress, Stats};

/// The solver for any impartial game: implement [`Game`](search::Game), and hand it to a [`Solver`](search::Solver).
///
/// `examples/node_kayles.rs` is a whole game. With a [`Notation`](search::Notation) too, [`Rules::searched`] makes it a game like
/// those of the catalogue.
pub mod search {
    pub use sprague_core::{Component, Estimate, Game, Meter, Nimber};
    pub use sprague_search::{MisereSolver, Move, Solver};

    pub use crate::game::searched::Notation;
}

/// The rules of Sprouts, for use with [`search`].
pub mod sprouts {
    pub use sprague_sprouts::{Land, MAX_SPOTS, Position, Scratch, Sprouts};
}
