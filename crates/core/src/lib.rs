//! The vocabulary that Sprague's games and solvers share.
//!
//! Programs should depend on the `sprague` crate, which re-exports what is stable.

mod budget;
mod game;
mod leanings;
mod outcome;
pub mod palette;
mod parse;
mod plain_text;
mod policy;
pub mod rough;

pub use budget::{Budget, Interrupt, Meter, Stop};
pub use game::{Component, Estimate, Game};
pub use leanings::Leanings;
pub use outcome::{Convention, Nimber, Winner};
pub use parse::{ParseError, is_blank, is_thousands_mark, nearest, word_length, words};
pub use plain_text::PlainText;
pub use policy::{Factors, LeaningWeights, Policy, Restarts, SidePartWeights, SumWeights, Weight};
