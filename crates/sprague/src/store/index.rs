//! The results of a log by their keys, so that a search can use them without holding them.
//!
//! An index is a copy of the log for one kind of search, and can be made again from it at any time. Results gather in a
//! [`Batch`]. A *commit* first puts the log on the disk, and then adds the batch to the [`Database`] in one step. So the
//! index names no tree that the log has not. A small store never has a commit, and so has no index on the disk.

mod batch;
mod database;
mod filter;
mod keys;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use sprague_search::sink::KeptNimber;

use self::batch::Batch;
use self::database::{Database, Reach};
pub(super) use self::keys::Key;
use super::error::StoreError;
use super::handle::Store;
use super::log::{self, Mark};
use super::users::User;

/// The most bytes of a batch. A store that is opened reads about as many results from its log, at most.
const MAX_BATCH_BYTES: usize = 64 << 20;
/// A batch takes at most one part in so many of the index's memory. Another may be filled while it is committed.
const BATCH_SHARE_DIVISOR: usize = 8;
/// Loading ends with a commit if it has read this many bytes of the log.
const MIN_BYTES_WORTH_INDEXING: u64 = 8 << 20;

/// The folder that holds all indexes of a store.
pub(super) fn folder_in(store: &Path) -> PathBuf {
    store.join("index")
}

pub(super) struct Index {
    /// It is set once there is one on the disk. It comes before `user`, as it must be closed before that use ends.
    database: OnceLock<Database>,
    store: Store,
    user: User,
    folder: PathBuf,
    memory: usize,
    batch: Mutex<Batch>,
    /// The place before which the database has all lines. It is held throughout a commit.
    indexed: Mutex<Mark>,
    /// How far the search has read the log, unless it has read all.
    loaded: Mutex<Option<Mark>>,
    /// Whether the database may have results that the search has not.
    has_more_results: AtomicBool,
    has_gap: AtomicBool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Index {
    /// Opens the index with this name, which may take `memory` bytes. One that does not fit the log is started afresh.
    pub fn open(store: &Store, name: &str, memory: usize) -> Self {
        let user = store.users().add(name);
        let folder = folder_in(store.folder()).join(name);
        let mut database = OnceLock::new();
        let mut indexed = Mark::default();
        if user.owns_index
            && let Some((found, reach)) = Database::open(&folder, memory)
            && reach.log_end.is_in(&log::path_in(store.folder()))
        {
            database = found.into();
            indexed = reach.indexed;
        }
        Self {
            has_more_results: AtomicBool::new(database.get().is_some()),
            has_gap: AtomicBool::new(false),
            database,
            store: store.clone(),
            user,
            folder,
            memory,
            batch: Mutex::default(),
            indexed: Mutex::new(indexed),
            loaded: Mutex::new(Some(indexed)),
        }
    }

    /// The place in the log before which it has all lines.
    pub fn indexed(&self) -> Mark {
        *lock(&self.indexed)
    }

    /// The options of the first tree in the database whose name is above `after`, with that name.
    pub fn next_tree(&self, after: u32) -> Result<Option<(u32, String)>, StoreError> {
        self.database.get().map_or(Ok(None), |database| database.next_tree(after))
    }

    /// Notes that the lines before this place have all been added.
    pub fn set_loaded(&self, mark: Mark) {
        *lock(&self.loaded) = Some(mark);
    }

    /// Notes that the whole log has been added. From now on each result must be added before its line is written.
    pub fn finish_loading(&self) {
        let read_bytes = lock(&self.loaded).map_or(0, |loaded| loaded.bytes) - self.indexed().bytes;
        if read_bytes >= MIN_BYTES_WORTH_INDEXING {
            self.commit(0);
        }
        *lock(&self.loaded) = None;
    }

    /// Notes that a line could not be added. A later search must read it, so no more of the log counts as indexed.
    pub fn leave_gap(&self) {
        self.has_gap.store(true, Relaxed);
    }

    pub fn add_result(&self, key: &Key, result: KeptNimber) {
        self.add(lock(&self.batch), key, &keys::write_value(result));
    }

    /// Adds a tree with the name that `write_line` gives it. No commit comes between the two.
    pub fn add_tree(&self, options: &str, write_line: impl FnOnce() -> Option<u32>) -> Option<u32> {
        let batch = lock(&self.batch);
        let name = write_line()?;
        self.add(batch, &Key::of_tree(name), options.as_bytes());
        Some(name)
    }

    fn add(&self, mut batch: MutexGuard<'_, Batch>, key: &Key, value: &[u8]) {
        if !self.user.owns_index {
            return;
        }
        let max_bytes = MAX_BATCH_BYTES.min(self.memory / BATCH_SHARE_DIVISOR);
        batch.push(key.bytes(), value);
        if batch.bytes() >= max_bytes {
            drop(batch);
            self.commit(max_bytes);
        }
    }

    /// Sees to it that all results so far are found.
    pub fn prepare_to_find(&self) {
        self.commit(1);
        self.has_more_results.store(self.database.get().is_some(), Relaxed);
    }

    pub fn has_more_results(&self) -> bool {
        self.has_more_results.load(Relaxed)
    }

    /// The result with this key. If the database cannot be read, the store fails.
    #[inline]
    pub fn find(&self, key: &Key) -> Option<KeptNimber> {
        self.database.get()?.find(key).unwrap_or_else(|error| {
            self.store.fail(error);
            None
        })
    }

    /// Commits the batch, if it has at least so many bytes once no other commit is under way. An error fails the store.
    fn commit(&self, min_bytes: usize) {
        let mut indexed = lock(&self.indexed);
        if !self.user.owns_index || lock(&self.batch).bytes() < min_bytes {
            return;
        }
        match self.try_commit(*indexed) {
            Ok(mark) => *indexed = mark,
            Err(error) => {
                *lock(&self.batch) = Batch::default();
                self.store.fail(error);
            }
        }
    }

    /// Returns the place before which the database then has all lines.
    fn try_commit(&self, indexed_before: Mark) -> Result<Mark, StoreError> {
        // A failed commit has lost its batch, and this fails after it, so that no later one claims those lines.
        let written = self.store.write_all()?;
        let indexed = match *lock(&self.loaded) {
            _ if self.has_gap.load(Relaxed) => indexed_before,
            Some(loaded) => loaded,
            None if self.user.is_only_writer() => written,
            None => indexed_before,
        };
        let batch = std::mem::take(&mut *lock(&self.batch));
        let database = match self.database.get() {
            Some(database) => database,
            None => {
                let made = Database::create(&self.folder, self.memory)?;
                self.database.get_or_init(|| made)
            }
        };
        let log_end = self.store.write_checkpoint()?;
        database.add(batch, Reach { indexed, log_end })?;
        Ok(indexed)
    }
}
