//! Solves any impartial [`Game`](sprague_core::Game).
//!
//! The search is depth-first proof-number search (Nagai, 2002) on *couples*: a component plus a Nim heap of size
//! k, which the mover loses exactly when the component's nimber is k (Lemoine and Viennot, arXiv 1008.2320; Čížek,
//! Balko and Schmid, arXiv 2511.10339). `docs/solver.md` gives the whole picture.
//!
//! Programs should depend on the `sprague` crate, which re-exports the stable items: [`Solver`], [`MisereSolver`],
//! [`Move`], [`Progress`] and [`Stats`]. The other items serve the rest of Sprague:
//!
//! | need | items |
//! | --- | --- |
//! | a store | [`sink`], [`SolverExt`], [`MisereSolverExt`] |
//! | a proof | [`proof`], [`MemoryCap`] |
//! | a cluster | [`distributed`] |

mod costs;
mod dfpn;
pub mod distributed;
mod misere;
mod parallel;
mod progress;
pub mod proof;
pub mod sink;
mod solver;
mod table;
mod word;

pub use misere::{GenusKind, MisereSolver, MisereSolverExt, TreeGenus, TreeNames};
pub use progress::{Progress, ProgressExt, Stats};
pub use solver::{MemoryCap, Move, Solver, SolverExt};
