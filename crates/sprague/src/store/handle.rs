//! A store that is open for writing.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use sprague_core::{Budget, Interrupt};

use super::checkpoint::Checkpoint;
use super::error::{Cause, StoreError, cannot};
use super::info::Info;
use super::log::{Log, Mark, Reader};
use super::pending::PendingLines;
use super::users::Users;
use super::writer::Writer;

/// The file is synced to the disk after this many writes.
const WRITES_PER_SYNC: u64 = 10;
/// Under a time limit, opening takes no longer than this. The rest of the check is on the clocks of the questions.
const MAX_OPENING_TIME: Duration = Duration::from_millis(50);
/// How many lines are checked between two looks at the clock.
const LINES_PER_STEP: usize = 4096;

/// A store that is open for writing, which no other process can be. Its clones are the same store.
///
/// It can be opened again as soon as its clones and their solvers are dropped.
#[derive(Clone)]
pub struct Store {
    shared: Arc<Shared>,
    _writer: Arc<Writer<Shared>>,
}

struct Shared {
    folder: PathBuf,
    users: Arc<Users>,
    interrupt: Interrupt,
    file: Mutex<CountedLog>,
    lock_failure: Option<StoreError>,
    /// It is set when all lines have been checked, and nothing is written before.
    checked: OnceLock<Checked>,
    /// The first error since the store was opened.
    failure: OnceLock<StoreError>,
}

/// The log, and the counts of those of its lines that have been checked or written.
struct CountedLog {
    log: Log,
    counts: Info,
}

/// What only the whole log can tell.
struct Checked {
    at_opening: Info,
    /// The sink, which must know the names that trees already have.
    pending: Arc<PendingLines>,
}

/// How far results are written.
#[derive(Clone, Copy, PartialEq)]
enum Flush {
    ToFile,
    ToDisk,
}

impl Store {
    /// Opens a store, or makes one. Every line that is not in its index is checked, and a torn tail is dropped.
    ///
    /// If the budget has a time limit, a large store is checked only in part. The questions that need it do the rest,
    /// within their own time.
    ///
    /// If the store fails later, as on a full disk, it raises the budget's interrupt and [`sync`](Self::sync) says why.
    ///
    /// # Errors
    ///
    /// If the store cannot be read or made, is damaged, or is being written to by another process.
    pub fn open(folder: &Path, budget: &Budget) -> Result<Self, StoreError> {
        let mut meter = budget.start();
        if budget.time_limit.is_some() {
            meter = meter.within(MAX_OPENING_TIME);
        }
        let mut log = Log::open(folder)?;
        let mut counts = Info::default();
        if let Some(checkpoint) = Checkpoint::read(folder) {
            log.skip_to(checkpoint.mark)?;
            counts = checkpoint.counts();
        }
        let shared = Arc::new(Shared {
            folder: folder.to_owned(),
            users: Arc::default(),
            interrupt: budget.interrupt.clone(),
            lock_failure: log.lock_failure().cloned(),
            file: Mutex::new(CountedLog { log, counts }),
            checked: OnceLock::new(),
            failure: OnceLock::new(),
        });
        let writer = Writer::start(&shared, Shared::write_periodically).map_err(cannot("start writing to", folder))?;
        let store = Self { shared, _writer: Arc::new(writer) };
        while !store.check_some()? && meter.check().is_ok() {}
        Ok(store)
    }

    /// What it held when it was opened.
    ///
    /// This first checks all lines that are not yet checked, however long that takes. If one is damaged, the store
    /// fails and the lines before are counted.
    pub fn at_opening(&self) -> &Info {
        loop {
            if let Some(info) = self.at_opening_if_checked() {
                return info;
            }
            if let Err(error) = self.check_some() {
                self.fail(error);
                return &self.shared.finish_check(&self.shared.file().counts).at_opening;
            }
        }
    }

    /// What it held when it was opened, or `None` while a time limit has kept some lines from being checked.
    pub fn at_opening_if_checked(&self) -> Option<&Info> {
        self.shared.checked.get().map(|checked| &checked.at_opening)
    }

    /// Why the store could not be locked, on a file system that has no locks. The caller must keep other writers out.
    pub fn lock_failure(&self) -> Option<&StoreError> {
        self.shared.lock_failure.as_ref()
    }

    /// Puts all results so far on the disk.
    ///
    /// # Errors
    ///
    /// If anything has gone wrong with the store since it was opened.
    pub fn sync(&self) -> Result<(), StoreError> {
        self.shared.write(Flush::ToDisk)
    }

    /// Checks a few more lines, and returns whether all are checked now.
    pub(super) fn check_some(&self) -> Result<bool, StoreError> {
        let CountedLog { log, counts } = &mut *self.shared.file();
        self.shared.outcome()?;
        if self.shared.checked.get().is_some() {
            return Ok(true);
        }
        for _ in 0..LINES_PER_STEP {
            // The failure is kept while the log is held, so that no other thread reads on past a damaged line.
            let has_more =
                log.check_line(|line| counts.count(line)).inspect_err(|error| self.shared.keep(error.clone()))?;
            if !has_more {
                counts.set_size(log.end());
                self.shared.finish_check(counts);
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn folder(&self) -> &Path {
        &self.shared.folder
    }

    /// The searches that use it.
    pub(super) fn users(&self) -> &Arc<Users> {
        &self.shared.users
    }

    /// A reader of all results so far from a mark on, for a store that has been checked.
    pub(super) fn reader(&self, start: Mark) -> Result<Reader, StoreError> {
        self.shared.write(Flush::ToFile)?;
        self.shared.file().log.reader(start)
    }

    /// Writes all results so far, and returns the mark after them. The store must have been checked.
    pub(super) fn write_all(&self) -> Result<Mark, StoreError> {
        self.shared.write(Flush::ToFile)?;
        Ok(self.shared.file().log.end().mark)
    }

    /// Puts all results so far on the disk, where the next opening need not check them. Returns the mark after them.
    pub(super) fn write_checkpoint(&self) -> Result<Mark, StoreError> {
        self.shared.write(Flush::ToFile)?;
        let CountedLog { log, counts } = &*self.shared.file();
        log.sync()?;
        Checkpoint::new(log.end().mark, counts).write(&self.shared.folder)?;
        Ok(log.end().mark)
    }

    /// What takes the results of solvers, for a store that has been checked.
    pub(super) fn sink(&self) -> Arc<PendingLines> {
        self.shared.checked.get().expect("a store is checked before it is loaded").pending.clone()
    }

    /// Keeps an error for [`sync`](Self::sync), and stops the work.
    pub(super) fn fail(&self, error: StoreError) {
        self.shared.fail(error);
    }
}

impl Shared {
    fn file(&self) -> MutexGuard<'_, CountedLog> {
        self.file.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn finish_check(&self, counts: &Info) -> &Checked {
        let pending = Arc::new(PendingLines::new(counts.last_tree));
        self.checked.get_or_init(|| Checked { at_opening: counts.clone(), pending })
    }

    fn write(&self, flush: Flush) -> Result<(), StoreError> {
        let Some(checked) = self.checked.get() else { return self.outcome() };
        let CountedLog { log, counts } = &mut *self.file();
        let lines = checked.pending.take();
        // Later lines may use trees that failed to be written, so nothing follows a failure.
        self.outcome()?;
        let counted = lines.lines().try_for_each(|line| counts.count(line));
        let mut outcome = counted.map_err(Cause::into_error).and_then(|()| log.append(&lines));
        if outcome.is_ok() && flush == Flush::ToDisk {
            outcome = log.sync();
        }
        if let Err(error) = outcome {
            self.fail(error);
        }
        self.outcome()
    }

    /// Writes the pending results, as the writer's write with this number.
    fn write_periodically(&self, count: u64) {
        let is_sync_due = count.is_multiple_of(WRITES_PER_SYNC) || self.interrupt.is_raised();
        // The store keeps a failure, for `sync` to report.
        let _ = self.write(if is_sync_due { Flush::ToDisk } else { Flush::ToFile });
    }

    /// The first error since the store was opened, if there has been one.
    fn outcome(&self) -> Result<(), StoreError> {
        match self.failure.get() {
            Some(error) => Err(error.clone()),
            None => Ok(()),
        }
    }

    fn keep(&self, error: StoreError) {
        self.failure.get_or_init(|| error);
    }

    fn fail(&self, error: StoreError) {
        self.keep(error);
        self.interrupt.raise();
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        let _ = self.write(Flush::ToFile);
    }
}
