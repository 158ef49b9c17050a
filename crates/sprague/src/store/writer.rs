//! The thread that writes to a store from time to time, and never keeps it open after its last user has left.

use std::io;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

/// The pause before each write.
const WRITE_INTERVAL: Duration = Duration::from_millis(200);

/// A thread that writes to a target until this is dropped.
pub(super) struct Writer<T> {
    /// The thread holds this lock for as long as it holds the target.
    target: Arc<Mutex<Weak<T>>>,
}

impl<T: Send + Sync + 'static> Writer<T> {
    /// Starts the thread. `write` gets the target and the number of the write, counted from 1.
    pub fn start(target: &Arc<T>, write: fn(&T, u64)) -> io::Result<Self> {
        let target = Arc::new(Mutex::new(Arc::downgrade(target)));
        let watched = Arc::clone(&target);
        std::thread::Builder::new().spawn(move || keep_writing(&watched, write))?;
        Ok(Self { target })
    }
}

impl<T> Drop for Writer<T> {
    /// Waits for a write that is under way. A store that the thread still held could not be opened again at once.
    fn drop(&mut self) {
        *self.target.lock().unwrap_or_else(PoisonError::into_inner) = Weak::new();
    }
}

fn keep_writing<T>(watched: &Mutex<Weak<T>>, write: fn(&T, u64)) {
    for count in 1.. {
        std::thread::sleep(WRITE_INTERVAL);
        let guard = watched.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(target) = guard.upgrade() else { return };
        write(&target, count);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{self, Sender};

    use super::*;

    #[test]
    fn a_writer_that_is_dropped_during_a_write_has_let_go_of_its_target() {
        let (sender, write_begun) = mpsc::channel();
        let target = Arc::new(sender);
        let write_slowly = |sender: &Sender<u64>, count| {
            sender.send(count).unwrap();
            std::thread::sleep(WRITE_INTERVAL);
        };
        let writer = Writer::start(&target, write_slowly).unwrap();
        assert_eq!(write_begun.recv(), Ok(1));
        drop(writer);
        assert_eq!(Arc::strong_count(&target), 1);
    }
}
