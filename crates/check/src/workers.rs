//! Shares the claims out among threads, and the memory among its uses. Neither ever changes the result.

use std::num::NonZeroUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use crate::error::Error;
use crate::memo::Memo;

/// The most claims that a thread takes at once. Neighbouring claims share results, so they are best left to one thread.
const MAX_BATCH: usize = 64;
/// Batches are smaller unless each thread gets this many, so that none is left alone with much at the end.
const MIN_BATCHES_PER_THREAD: usize = 1024;
/// A tape, a filter or a memo takes at most one part in so many of the memory. Few of them ever fill theirs.
const SHARE_DIVISOR: usize = 10;

/// What a check may use.
#[derive(Clone, Copy, Debug)]
pub struct Resources {
    /// How many threads check.
    pub threads: NonZeroUsize,
    /// The bytes that it plans to stay within. Claims that do not fit go to a temporary file. Trees cannot.
    pub memory: usize,
}

impl Default for Resources {
    /// One thread and 1 GiB.
    fn default() -> Self {
        Self { threads: NonZeroUsize::MIN, memory: 1 << 30 }
    }
}

/// How far a check has come. Another thread may watch it.
#[derive(Debug, Default)]
pub struct Progress {
    checked: AtomicU64,
    total: AtomicU64,
    memory_shortages: Arc<AtomicU32>,
}

impl Progress {
    /// The claims checked, and the claims in all. The second is 0 until the file has been read and its rules proved.
    pub fn counts(&self) -> (u64, u64) {
        (self.checked.load(Relaxed), self.total.load(Relaxed))
    }

    /// Asks the check to remember fewer results, and fewer again at each call. That cannot change its verdict.
    pub fn save_memory(&self) {
        self.memory_shortages.fetch_add(1, Relaxed);
    }

    fn count_claim(&self) {
        self.checked.fetch_add(1, Relaxed);
    }
}

/// The threads that check claims.
pub struct Workers<'a> {
    resources: Resources,
    progress: &'a Progress,
}

impl<'a> Workers<'a> {
    pub fn new(resources: Resources, progress: &'a Progress) -> Self {
        Self { resources, progress }
    }

    /// The bytes that one tape, filter or memo may take.
    pub fn share_of_memory(&self) -> usize {
        self.resources.memory / SHARE_DIVISOR
    }

    /// A memo for the threads to share, whose results take about so many bytes each. It heeds [`Progress::save_memory`].
    pub fn new_memo<K, V>(&self, result_bytes: usize) -> Memo<K, V> {
        Memo::new(self.share_of_memory() / result_bytes, Arc::clone(&self.progress.memory_shortages))
    }

    /// Tells whoever watches that the file has `total` claims, of which all but `unchecked` need no more work.
    pub fn start_progress(&self, unchecked: u64, total: u64) {
        self.progress.total.store(total, Relaxed);
        self.progress.checked.store(total - unchecked, Relaxed);
    }

    /// Checks all claims, or fails with the first that fails or cannot be read. A claim is skipped only if an earlier
    /// one has failed, so timing cannot change which that is.
    pub fn check_all<T>(
        &self,
        claims: impl ExactSizeIterator<Item = Result<T, Error>> + Send,
        check: impl Fn(&T) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        let threads = self.resources.threads.get().min(claims.len()).max(1);
        let batch_size = (claims.len() / threads / MIN_BATCHES_PER_THREAD).clamp(1, MAX_BATCH);
        let queue = Mutex::new(claims.enumerate());
        let first_failure = AtomicUsize::new(usize::MAX);
        let failures = Mutex::new(Vec::new());
        let work = || {
            while first_failure.load(Relaxed) == usize::MAX {
                let batch: Vec<_> =
                    queue.lock().unwrap_or_else(PoisonError::into_inner).by_ref().take(batch_size).collect();
                if batch.is_empty() {
                    return;
                }
                for (index, claim) in batch.into_iter().filter(|(index, _)| *index < first_failure.load(Relaxed)) {
                    match claim.and_then(|claim| check(&claim)) {
                        Ok(()) => self.progress.count_claim(),
                        Err(error) => {
                            first_failure.fetch_min(index, Relaxed);
                            failures.lock().unwrap_or_else(PoisonError::into_inner).push((index, error));
                        }
                    }
                }
            }
        };

        thread::scope(|scope| {
            for _ in 1..threads {
                // If the system has no more threads to give, the others do the work.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });

        let failures = failures.into_inner().unwrap_or_else(PoisonError::into_inner);
        match failures.into_iter().min_by_key(|(index, _)| *index) {
            Some((_, error)) => Err(error),
            None => Ok(()),
        }
    }
}
