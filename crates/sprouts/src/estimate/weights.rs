//! The weights that order the search and decide nothing. The tool `tune` fits them, as `docs/solver.md` tells.

mod features;
mod misere;
mod normal;

pub use sprague_core::Weight;

pub use self::features::{FEATURE_COUNT, FEATURE_NAMES, Features};
pub use self::misere::{MISERE_POLICY, MISERE_WEIGHTS};
pub use self::normal::{NORMAL_POLICY, NORMAL_WEIGHTS};
