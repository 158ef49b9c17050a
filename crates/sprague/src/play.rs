//! Playing a game move by move, against the engine or between people.
//!
//! A [`Match`] holds the moves so far. [`Solver::choose`](crate::Solver::choose) gives the engine's best move, and an
//! [`Opponent`] plays at a lower [`Strength`]. [`is_mistake`] judges a move.
//!
//! ```
//! use sprague::play::Match;
//! use sprague::{Budget, Convention, Solver, Winner};
//!
//! let mut solver = Solver::new(Budget::default());
//! let mut game = Match::new("nim 1 2".parse()?, Convention::Normal);
//! while let Some(choice) = solver.choose(game.position(), game.convention()) {
//!     game.try_play(&choice.chosen)?;
//! }
//! assert_eq!(game.result(&mut solver), Some(Winner::First));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod choice;
mod game;
mod mistake;
mod opponent;

pub use self::choice::Choice;
pub use self::game::{IllegalMove, Match};
pub use self::mistake::{Mistake, is_mistake};
pub use self::opponent::{Opponent, Strength, UnknownStrength};
