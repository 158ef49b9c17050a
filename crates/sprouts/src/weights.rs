//! The weights that order the search. `examples/tune` fits them.

use sprague_core::Policy;

use crate::estimate::Table;

/// All that can be fitted for normal play.
#[derive(Clone, Copy, Debug)]
pub struct Weights {
    /// For a win and for a loss, the weight of each feature of a land in log2 of the cost of proving it.
    pub features: Table,
    /// How the search weighs those costs.
    pub policy: Policy,
}

impl Weights {
    /// The weights of the features where a land is one part of a misère sum.
    pub const MISERE: Table = include!("weights/misere.in");
}

impl Default for Weights {
    #[allow(clippy::excessive_precision, clippy::approx_constant, reason = "the file is written by a program")]
    fn default() -> Self {
        include!("weights/normal.in")
    }
}
