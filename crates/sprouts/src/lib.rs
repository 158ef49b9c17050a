//! The rules and notations of Sprouts.
//!
//! A position is a sum of *lands*; a land is a set of *regions* tied by shared vertices; a region is a set of
//! *boundaries*; a boundary is a cycle of *corners*, the places where a vertex with a life left faces the region.
//! The representation and its reductions are those of Lemoine and Viennot, "Computer analysis of Sprouts with
//! nimbers" (arXiv 1008.2320).
//!
//! A position has two forms. A [`Position`] is reduced and packed, for the search. A [`Diagram`] keeps every spot and
//! its number, for players.
//!
//! Programs should depend on the `sprague` crate, which re-exports what is stable.

pub mod brussels;
mod diagram;
mod equivalence;
mod estimate;
mod land;
mod length;
mod movegen;
mod notation;
pub mod record;
mod rules;
mod shares;
mod simplified;
mod skeletons;

pub use diagram::{Corner, Diagram, Exit, Line, Spot};
pub use equivalence::{Book, Part, PartWeight, RuleLog, write_parts};
pub use estimate::{network, weights};
pub use land::Land;
pub use land::position::{MAX_SPOTS, Position};
pub use length::{LengthFinder, Lengths};
pub use rules::{Scratch, Sprouts};
pub use simplified::Simplified;
