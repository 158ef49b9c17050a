//! An index on the disk: a log-structured merge tree of the `lsm-tree` crate, behind a filter.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::{Arc, OnceLock};

use lsm_tree::compaction::Leveled;
use lsm_tree::config::PinningPolicy;
use lsm_tree::{AbstractTree, AnyTree, Cache, Config, Guard, SeqNo, SequenceNumberCounter};
use serde::{Deserialize, Serialize};
use sprague_search::sink::KeptNimber;

use super::batch::Batch;
use super::filter::Filter;
use super::keys::{self, Key, REACH};
use crate::games::sprouts::key_fingerprint;
use crate::store::error::{Cause, StoreError};
use crate::store::log::Mark;

/// The version of the keys, the values and the filter. An index of another one is made again.
const VERSION: u32 = 1;
/// A read with this number sees the latest of everything.
const LATEST: SeqNo = SeqNo::MAX;
/// The cache of blocks takes one part in so many of the memory.
const CACHE_SHARE_DIVISOR: usize = 4;
/// The filter takes one part in so many of the memory. Those that it has outgrown take at most as much again.
const FILTER_SHARE_DIVISOR: usize = 4;
/// After a batch, the tree gets this many chances to merge its tables.
const MERGES_PER_BATCH: usize = 4;

/// What a database has of its log.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Reach {
    /// It has all lines before this place.
    pub indexed: Mark,
    /// It has no result and no tree that the log gives only after this place.
    pub log_end: Mark,
}

/// What the keys of a database mean.
#[derive(PartialEq, Serialize, Deserialize)]
struct Build {
    version: u32,
    key_fingerprint: u32,
}

impl Build {
    fn ours() -> Self {
        Self { version: VERSION, key_fingerprint: key_fingerprint() }
    }
}

pub(super) struct Database {
    folder: PathBuf,
    tree: AnyTree,
    /// The filters by their size classes. Threads read them without a lock, so none is dropped.
    filters: [OnceLock<Filter>; usize::BITS as usize],
    /// The size class of the filter that has all keys.
    current_filter: AtomicUsize,
    max_filter_bytes: usize,
}

impl Database {
    /// Opens the database in a folder. `None` if there is none that is sound and has the keys of this build.
    pub fn open(folder: &Path, memory: usize) -> Option<(Self, Reach)> {
        let filter = Filter::read(&filter_path(folder), memory / FILTER_SHARE_DIVISOR)?;
        let database = Self::with_filter(folder, memory, filter).ok()?;
        let value = database.tree.get([REACH], LATEST).ok()??;
        let (build, rest) = postcard::take_from_bytes::<Build>(&value).ok()?;
        if build != Build::ours() {
            return None;
        }
        Some((database, postcard::from_bytes(rest).ok()?))
    }

    /// Makes an empty database in a folder, in the place of whatever is there.
    pub fn create(folder: &Path, memory: usize) -> Result<Self, StoreError> {
        if folder.exists() {
            std::fs::remove_dir_all(folder).map_err(|error| unusable(folder, error))?;
        }
        Self::with_filter(folder, memory, Filter::new(0, 0)).map_err(|error| unusable(folder, error))
    }

    fn with_filter(folder: &Path, memory: usize, filter: Filter) -> lsm_tree::Result<Self> {
        let next_number = SequenceNumberCounter::default();
        // With every block small and none pinned, the cache bounds the memory.
        let tree = Config::new(folder.join("tree"), next_number.clone(), SequenceNumberCounter::default())
            .use_cache(Arc::new(Cache::with_capacity_bytes((memory / CACHE_SHARE_DIVISOR) as u64)))
            .filter_block_partitioning_policy(PinningPolicy::all(true))
            .index_block_partitioning_policy(PinningPolicy::all(true))
            .filter_block_pinning_policy(PinningPolicy::disabled())
            .index_block_pinning_policy(PinningPolicy::disabled())
            .open()?;
        next_number.set(tree.get_highest_seqno().map_or(0, |highest| highest + 1));
        let database = Self {
            folder: folder.to_owned(),
            tree,
            filters: std::array::from_fn(|_| OnceLock::new()),
            current_filter: AtomicUsize::new(0),
            max_filter_bytes: memory / FILTER_SHARE_DIVISOR,
        };
        database.set_filter(filter);
        Ok(database)
    }

    #[inline]
    fn filter(&self) -> &Filter {
        self.filters[self.current_filter.load(Acquire)].get().expect("a filter is set before it is current")
    }

    /// Takes a filter that has all keys, and is larger than any before.
    fn set_filter(&self, filter: Filter) {
        let size_class = filter.size_class();
        self.filters[size_class].get_or_init(|| filter);
        self.current_filter.store(size_class, Release);
    }

    #[inline]
    pub fn find(&self, key: &Key) -> Result<Option<KeptNimber>, StoreError> {
        if !self.filter().may_have(key.bytes()) {
            return Ok(None);
        }
        let value = self.tree.get(key.bytes(), LATEST).map_err(|error| unusable(&self.folder, error))?;
        Ok(value.and_then(|value| keys::read_value(&value)))
    }

    /// The options of the first tree whose name is above `after`, with that name.
    pub fn next_tree(&self, after: u32) -> Result<Option<(u32, String)>, StoreError> {
        let Some(name) = after.checked_add(1) else { return Ok(None) };
        let Some(entry) = self.tree.range(Key::of_tree(name).bytes().., LATEST, None).next() else { return Ok(None) };
        let (key, options) = entry.into_inner().map_err(|error| unusable(&self.folder, error))?;
        Ok(keys::tree_name(&key).map(|name| (name, String::from_utf8_lossy(&options).into_owned())))
    }

    /// Adds all of a batch and its reach, or nothing. Only one thread may add at a time.
    pub fn add(&self, batch: Batch, reach: Reach) -> Result<(), StoreError> {
        self.try_add(batch, reach).map_err(|error| unusable(&self.folder, error))
    }

    fn try_add(&self, mut batch: Batch, reach: Reach) -> lsm_tree::Result<()> {
        let value = postcard::to_allocvec(&(Build::ours(), reach)).expect("a vector takes any number of bytes");
        batch.push(&[REACH], &value);
        batch.sort();

        // The filter is written first, since it may have more keys than the tree but never fewer.
        self.grow_filter(self.tree.approximate_len() + batch.entries().len())?;
        for (key, _) in batch.entries() {
            self.filter().insert(key);
        }
        self.filter().write(&filter_path(&self.folder))?;

        let mut ingestion = self.tree.ingestion()?;
        for (key, value) in batch.entries() {
            ingestion.write(key, value)?;
        }
        ingestion.finish()?;
        drop(batch);
        for _ in 0..MERGES_PER_BATCH {
            self.tree.compact(Arc::new(Leveled::default()), LATEST)?;
        }
        Ok(())
    }

    /// Replaces the filter by a larger one, if it is too small for so many keys.
    fn grow_filter(&self, keys: usize) -> lsm_tree::Result<()> {
        if !self.filter().should_grow(keys, self.max_filter_bytes) {
            return Ok(());
        }
        let filter = Filter::new(keys, self.max_filter_bytes);
        for entry in self.tree.iter(LATEST, None) {
            filter.insert(&entry.key()?);
        }
        self.set_filter(filter);
        Ok(())
    }
}

fn filter_path(folder: &Path) -> PathBuf {
    folder.join("filter")
}

fn unusable(folder: &Path, error: impl Into<lsm_tree::Error>) -> StoreError {
    let path = folder.to_owned();
    match error.into() {
        lsm_tree::Error::Io(error) if !is_damage(&error) => {
            Cause::Io { action: "write to or read", path, reason: error.to_string() }.into_error()
        }
        _ => Cause::DamagedIndex { path }.into_error(),
    }
}

/// Whether an error of the system says that a file has not what was written to it.
fn is_damage(error: &std::io::Error) -> bool {
    use std::io::ErrorKind::{InvalidData, NotFound, UnexpectedEof};
    matches!(error.kind(), InvalidData | NotFound | UnexpectedEof)
}
