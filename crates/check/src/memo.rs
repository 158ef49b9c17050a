//! Remembers the results of a function, to save time.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;
use foldhash::quality::RandomState;

/// The results are spread over this many maps, each with its own lock, so that threads seldom wait.
const SHARDS: usize = 32;
/// A map may hold this many results however short memory is.
const MIN_RESULTS_PER_SHARD: usize = 4;

/// The results of one function, which threads may share.
pub struct Memo<K, V> {
    hasher: RandomState,
    shards: [Mutex<Shard<K, V>>; SHARDS],
    /// How often memory has been found short.
    shortages: Arc<AtomicU32>,
}

struct Shard<K, V> {
    results: HashMap<K, V>,
    /// With this many results the map forgets them all, rather than grow for ever.
    max_results: usize,
    shortages_heeded: u32,
}

impl<K, V> Shard<K, V> {
    fn new(max_results: usize) -> Self {
        Self { results: HashMap::default(), max_results, shortages_heeded: 0 }
    }

    /// Halves the room for results, if there has been a new shortage and this map has a part in it.
    fn heed(&mut self, shortages: u32) {
        if shortages > self.shortages_heeded && !self.results.is_empty() {
            // The capacity tells how large the map has been, even if it has just forgotten its results.
            let room = self.max_results.min(self.results.capacity());
            self.max_results = MIN_RESULTS_PER_SHARD.max(room / 2);
        }
        self.shortages_heeded = shortages;
    }
}

impl<K, V> Memo<K, V> {
    /// A memo of at most `max_results`, which shrinks whenever the count of shortages grows.
    pub fn new(max_results: usize, shortages: Arc<AtomicU32>) -> Self {
        let shards = std::array::from_fn(|_| Mutex::new(Shard::new(MIN_RESULTS_PER_SHARD.max(max_results / SHARDS))));
        Self { hasher: RandomState::default(), shards, shortages }
    }

    /// A memo that forgets nothing.
    pub fn unbounded() -> Self {
        Self::new(usize::MAX, Arc::default())
    }

    /// Forgets all results.
    pub fn clear(&self) {
        for shard in &self.shards {
            lock(shard).results.clear();
        }
    }
}

impl<K: Hash + Eq, V: Clone> Memo<K, V> {
    /// The result for `key`, computed unless it is remembered. No lock is held during `compute`, so it may recurse.
    pub fn get_or_compute(&self, key: K, compute: impl FnOnce(&K) -> V) -> V {
        if let Some(result) = self.get(&key) {
            return result;
        }
        let result = compute(&key);
        self.insert(key, result.clone());
        result
    }

    /// The result for `key`, if it is remembered.
    pub fn get(&self, key: &K) -> Option<V> {
        self.shard(key).results.get(key).cloned()
    }

    /// Remembers a result, in place of any earlier one for `key`.
    pub fn insert(&self, key: K, result: V) {
        let mut shard = self.shard(&key);
        shard.heed(self.shortages.load(Ordering::Relaxed));
        if shard.results.len() >= shard.max_results {
            shard.results.clear();
        }
        shard.results.insert(key, result);
    }

    fn shard(&self, key: &K) -> MutexGuard<'_, Shard<K, V>> {
        lock(&self.shards[self.hasher.hash_one(key) as usize % SHARDS])
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_memo_shrinks_at_each_shortage_and_gives_the_same_results() {
        let memo = Memo::new(1 << 20, Arc::default());
        let mut keys = 0..;
        let mut most_remembered = || {
            let mut most = 0;
            for key in keys.by_ref().take(10_000) {
                assert_eq!(memo.get_or_compute(key, |key| 2 * key), 2 * key);
                most = most.max(memo.shards.iter().map(|shard| lock(shard).results.len()).sum());
            }
            most
        };
        assert_eq!(most_remembered(), 10_000);
        for _ in 0..4 {
            memo.shortages.fetch_add(1, Ordering::Relaxed);
            most_remembered();
        }
        assert!(most_remembered() <= 10_000 / 8);
    }
}
