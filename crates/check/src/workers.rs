//! Shares the claims out among threads. The number of threads never changes the result.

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

/// How far a check has come. Another thread may watch it.
#[derive(Debug, Default)]
pub struct Progress {
    checked: AtomicU64,
    total: AtomicU64,
    memory_shortages: Arc<AtomicU32>,
}

impl Progress {
    /// The claims checked, and the claims in all. Both are 0 until the whole file has been read.
    pub fn counts(&self) -> (u64, u64) {
        (self.checked.load(Relaxed), self.total.load(Relaxed))
    }

    /// Asks the check to remember fewer results, and fewer again at each call. That cannot change its verdict.
    pub fn save_memory(&self) {
        self.memory_shortages.fetch_add(1, Relaxed);
    }
}

/// The threads that check claims.
pub struct Workers<'a> {
    threads: NonZeroUsize,
    progress: &'a Progress,
}

/// A claim that does not hold.
struct Failure {
    line: u64,
    error: Error,
}

impl<'a> Workers<'a> {
    pub fn new(threads: NonZeroUsize, progress: &'a Progress) -> Self {
        Self { threads, progress }
    }

    /// A memo of at most `max_results` for the threads to share, which heeds [`Progress::save_memory`].
    pub fn new_memo<K, V>(&self, max_results: usize) -> Memo<K, V> {
        Memo::new(max_results, Arc::clone(&self.progress.memory_shortages))
    }

    /// Tells whoever watches that the file has `total` claims, of which `checked` need no more work.
    pub fn start_progress(&self, checked: u64, total: u64) {
        self.progress.total.store(total, Relaxed);
        self.progress.checked.store(checked, Relaxed);
    }

    /// Checks all claims, or fails with the one that fails on the first line. A claim is skipped only if one above it
    /// has failed, so timing cannot change which that is.
    pub fn check_all<T: Sync>(
        &self,
        claims: &[T],
        line_of: impl Fn(&T) -> u64 + Sync,
        check: impl Fn(&T) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        let batch_size = (claims.len() / self.threads / MIN_BATCHES_PER_THREAD).clamp(1, MAX_BATCH);
        let next_batch = AtomicUsize::new(0);
        let first_failed_line = AtomicU64::new(u64::MAX);
        let failures = Mutex::new(Vec::new());
        let work = || {
            while let Some(batch) = claims.chunks(batch_size).nth(next_batch.fetch_add(1, Relaxed)) {
                for claim in batch.iter().filter(|claim| line_of(claim) < first_failed_line.load(Relaxed)) {
                    let Err(error) = check(claim) else {
                        self.progress.checked.fetch_add(1, Relaxed);
                        continue;
                    };
                    let line = line_of(claim);
                    first_failed_line.fetch_min(line, Relaxed);
                    failures.lock().unwrap_or_else(PoisonError::into_inner).push(Failure { line, error });
                }
            }
        };

        let thread_count = self.threads.get().min(claims.len());
        thread::scope(|scope| {
            for _ in 1..thread_count {
                // If the system has no more threads to give, the others do the work.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });

        let failures = failures.into_inner().unwrap_or_else(PoisonError::into_inner);
        match failures.into_iter().min_by_key(|failure| failure.line) {
            Some(first) => Err(first.error),
            None => Ok(()),
        }
    }
}
