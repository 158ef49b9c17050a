//! Solves any impartial [`Game`](sprague_core::Game).
//!
//! The search is depth-first proof-number search (Nagai, 2002) on *couples*: a component plus a Nim heap of size
//! k, which the mover loses exactly when the component's nimber is k (Lemoine and Viennot, arXiv 1008.2320; Čížek,
//! Balko and Schmid, arXiv 2511.10339). `docs/solver.md` gives the whole picture.
//!
//! Programs should depend on the `sprague` crate, which re-exports what is stable.

mod arena;
mod costs;
mod engine;
mod index;
mod journal;
mod key;
mod knowledge;
mod list;
mod misere;
mod progress;
mod proof;
mod round;
mod solver;
#[doc(hidden)]
pub mod spread;
mod storage;
mod survey;
mod table;
mod worker;

pub use journal::{Conflict, Journal, Note};
pub use misere::{Glossary, MisereSolver, Scribe, Sum, Term};
pub use progress::{Progress, Stats};
pub use solver::{Move, Solver};
