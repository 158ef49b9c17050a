//! Trims a solver's results down to those that some answers rest on.
//!
//! A *claim* gives a component's nimber. Each of its options must be shown to have another value: all its parts but one
//! are claimed, and the last *needs* a witness, an option with the value that it must not have. The parts of a witness
//! are claimed in turn. The proof grows a wave at a time, and each wave chooses its witnesses together, so that they are
//! shared.
//!
//! Every witness is made of results, and every result has gone to the solver's sink. So where that sink gives results
//! back, a proof needs no search. Otherwise what the table has dropped is searched for again.
//!
//! For misère play, see [`MisereSolverExt::prove`](crate::MisereSolverExt::prove).

mod claimed;
mod cover;
mod prover;
mod scan;

pub use self::prover::{Claim, Theorem, prove};
pub use crate::dfpn::HeapedSum;
