//! Results on their way to and from a store.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sprague_core::Nimber;

/// What is kept with a result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    /// How many binary digits its count of expansions has. Dear results are the last to be dropped.
    pub work: u8,
    /// Whether it rests on a value that was taken on trust.
    pub imported: bool,
}

/// A recalled result contradicts one that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// The nimber that is known, unless all that is known is that it is another.
    pub known: Option<Nimber>,
}

/// Is told the key and the nimber of each component as it is settled, by any thread.
pub type Journal = Arc<dyn Fn(&[u8], Nimber, Note) + Send + Sync>;

impl Note {
    pub(crate) fn new(expansions: u64, imported: bool) -> Self {
        Self { work: (u64::BITS - expansions.leading_zeros()) as u8, imported }
    }

    pub(crate) fn expansions(self) -> u64 {
        1 << self.work.min(40) >> 1
    }
}
