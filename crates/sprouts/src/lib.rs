//! The rules and notations of Sprouts.
//!
//! A position is a sum of *lands*; a land is a set of *regions* tied by shared vertices; a region is a set of
//! *boundaries*; a boundary is a cycle of *corners*, the places where a vertex with a life left faces the region.
//! The representation and its reductions are those of Lemoine and Viennot, "Computer analysis of Sprouts with
//! nimbers" (arXiv 1008.2320).
//!
//! Programs should depend on the `sprague` crate, which re-exports what is stable.

pub mod brussels;
mod canonical;
mod crosses;
mod diagram;
mod equivalence;
mod estimate;
mod history;
mod land;
mod length;
mod lines;
mod listing;
mod moves;
mod notation;
mod position;
pub mod record;
mod rules;
mod shares;
mod sketch;
mod symmetry;
mod weights;

pub use diagram::{Corner, Diagram, Exit, Line, Spot};
pub use land::Land;
pub use length::{LengthFinder, Lengths};
pub use position::{MAX_SPOTS, Position};
pub use rules::{Scratch, Simplified, Sprouts};
pub use weights::Weights;
