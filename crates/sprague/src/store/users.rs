//! Keeps count of the searches of one process that use a store.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[derive(Default)]
pub(super) struct Users(Mutex<State>);

#[derive(Default)]
struct State {
    /// The name of the index of each search.
    names: Vec<String>,
    have_overlapped: bool,
}

/// One search's use of a store, which ends when this is dropped.
pub(super) struct User {
    users: Arc<Users>,
    name: String,
    /// Whether no other search wanted its index when it came. Only then may it open that index.
    pub owns_index: bool,
}

impl Users {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds a search that wants the index with this name.
    pub fn add(self: &Arc<Self>, name: &str) -> User {
        let mut state = self.state();
        let owns_index = state.names.iter().all(|other| other != name);
        state.have_overlapped |= !state.names.is_empty();
        state.names.push(name.to_owned());
        User { users: Arc::clone(self), name: name.to_owned(), owns_index }
    }
}

impl User {
    /// Whether every line that has been added to the log since this search read it is its own.
    pub fn is_only_writer(&self) -> bool {
        !self.users.state().have_overlapped
    }
}

impl Drop for User {
    fn drop(&mut self) {
        let names = &mut self.users.state().names;
        if let Some(index) = names.iter().position(|name| *name == self.name) {
            names.swap_remove(index);
        }
    }
}
