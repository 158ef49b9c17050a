//! A search in WebAssembly, where there are no stores.

use sprague_core::{Budget, Meter};

use crate::context::Context;

/// A solver that has nothing to wait for.
pub(crate) struct StoredSearch<S> {
    pub solver: S,
}

impl<S> StoredSearch<S> {
    /// `new` makes an empty solver.
    pub fn new(new: impl Fn(&Budget) -> S, context: &Context) -> Self {
        Self { solver: new(&context.search_budget()) }
    }

    /// Returns false, as it never has anything to load.
    pub fn load(&mut self, _meter: &Meter) -> bool {
        false
    }
}
