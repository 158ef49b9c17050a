//! Threads, and what they remember. Nothing here affects which proofs are valid.

use std::hash::{BuildHasher, Hash, RandomState};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{collections::HashMap, num::NonZeroUsize, thread};

use crate::Error;

/// How far a check has come. Another thread may watch it.
#[derive(Debug, Default)]
pub struct Progress {
    checked: AtomicU64,
    total: AtomicU64,
}

impl Progress {
    /// The claims checked, and the claims in all. Both are 0 until the whole file has been read.
    pub fn counts(&self) -> (u64, u64) {
        (self.checked.load(Relaxed), self.total.load(Relaxed))
    }
}

/// The threads that check claims.
pub struct Workers<'a> {
    pub threads: NonZeroUsize,
    pub progress: &'a Progress,
}

impl Workers<'_> {
    pub fn start(&self, checked: u64, total: u64) {
        self.progress.total.store(total, Relaxed);
        self.progress.checked.store(checked, Relaxed);
    }

    /// Checks all claims, or fails with the first that fails. Claims are handed out in order and each one that is
    /// begun is finished, so timing cannot change which that is.
    pub fn check<T: Sync>(&self, claims: &[T], check: impl Fn(&T) -> Result<(), Error> + Sync) -> Result<(), Error> {
        let (queue, failures) = (Mutex::new(claims.iter().enumerate()), Mutex::new(Vec::new()));
        let next = || lock(&failures).is_empty().then_some(&queue).and_then(|queue| lock(queue).next());
        let work = || {
            while let Some((index, claim)) = next() {
                match check(claim) {
                    Ok(()) => _ = self.progress.checked.fetch_add(1, Relaxed),
                    Err(error) => lock(&failures).push((index, error)),
                }
            }
        };
        thread::scope(|scope| {
            for _ in 1..self.threads.get().min(claims.len()) {
                // If the system has no more threads to give, the others do the work.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        lock(&failures).drain(..).min_by_key(|failure| failure.0).map_or(Ok(()), |failure| Err(failure.1))
    }
}

/// Results that the threads share. It has many locks so that they seldom wait, and forgets rather than grow for ever.
#[derive(Default)]
pub struct Memo<K, V> {
    hasher: RandomState,
    shards: [Mutex<HashMap<K, V>>; 32],
}

impl<K: Hash + Eq, V: Clone> Memo<K, V> {
    /// The result for this key, computed unless it is remembered.
    pub fn get(&self, key: K, compute: impl FnOnce(&K) -> V) -> V {
        let shard = &self.shards[self.hasher.hash_one(&key) as usize % self.shards.len()];
        if let Some(value) = lock(shard).get(&key) {
            return value.clone();
        }
        let value = compute(&key);
        let mut shard = lock(shard);
        if shard.len() >= 100_000 {
            shard.clear();
        }
        shard.insert(key, value.clone());
        value
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
