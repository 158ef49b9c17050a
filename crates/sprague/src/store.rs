//! A folder that keeps Sprouts results from one run to the next. `docs/stores.md` gives the format.
//!
//! ```
//! use sprague::store::{Store, Trust};
//! use sprague::{Budget, Query, Solver};
//!
//! # let folder = std::env::temp_dir().join(format!("sprague-doc-{}", std::process::id()));
//! let budget = Budget::default();
//! let store = Store::open(&folder, &budget)?;
//! Solver::with_store(budget, &store, Trust::Proved).solve(&"sprouts 7".parse()?, Query::default());
//! store.sync()?;
//! assert!(sprague::store::info(&folder)?.normal > 0);
//! # std::fs::remove_dir_all(folder)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod entry;
mod exchange;
mod log;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};
use std::time::Duration;

use serde::Serialize;
use sprague_core::{Budget, Interrupt};
use sprague_search::{Glossary, MisereSolver, Solver};
use sprague_sprouts::{Scratch, Simplified};

use self::entry::{Entry, Tray};
pub use self::exchange::{Intake, export};
use self::log::Log;
use crate::mixed::Mixed;

/// Results are written this often, and synced at every tenth time.
const TICK: Duration = Duration::from_millis(200);
const TICKS_PER_SYNC: u64 = 10;

/// A store that is open for writing, which no other process can be. Its clones are the same store.
#[derive(Clone)]
pub struct Store(Arc<Shared>);

struct Shared {
    path: PathBuf,
    log: Mutex<Log>,
    tray: Tray,
    at_opening: Info,
    interrupt: Interrupt,
    fault: OnceLock<StoreError>,
}

/// Which stored results to go by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trust {
    /// Those that Sprague proved from the rules alone.
    Proved,
    /// Also imported values, and results that rest on them.
    All,
}

/// Why a store could not be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct StoreError(String);

/// What a store holds. It serialises as the JSON of `sprague store info`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Info {
    /// Results of normal play. One that was dropped from memory and found again counts twice.
    pub normal: u64,
    /// Results of misère play.
    pub misere: u64,
    /// How many of all these were imported, or rest on imported values.
    pub imported: u64,
    /// The size of the sound part of the file.
    pub bytes: u64,
    /// The size of a last line that was cut short.
    pub torn_bytes: u64,
    #[serde(skip)]
    last_tree: u32,
}

/// Checks a store and counts its results. It changes nothing, and another process may be writing.
pub fn info(folder: &Path) -> Result<Info, StoreError> {
    let mut info = Info::default();
    let end = log::read(&log::path_in(folder), |line| info.count(line))?;
    Ok(Info { bytes: end.bytes, torn_bytes: end.torn, ..info })
}

impl Info {
    fn count(&mut self, line: &str) -> Result<(), String> {
        let entry = Entry::read(line)?;
        self.imported += u64::from(entry.is_imported());
        match entry {
            Entry::Nimber { .. } => self.normal += 1,
            Entry::Lost { .. } => self.misere += 1,
            Entry::Tree { name, .. } => self.last_tree = self.last_tree.max(name),
        }
        Ok(())
    }
}

/// Calls `visit` with each entry of a file that `trust` allows.
fn read_entries(
    path: &Path,
    trust: Trust,
    interrupt: &Interrupt,
    mut visit: impl FnMut(Entry<'_>) -> Result<(), String>,
) -> Result<(), StoreError> {
    let visit = |line: &str| match Entry::read(line)? {
        _ if interrupt.is_raised() => Err("reading was interrupted".to_owned()),
        entry if trust == Trust::Proved && entry.is_imported() => Ok(()),
        entry => visit(entry),
    };
    log::read(path, visit).map(drop)
}

impl Store {
    /// Opens a store, or makes one. A torn tail is dropped, and other damage is an error.
    ///
    /// If the store fails later, as on a full disk, it raises the budget's interrupt and [`sync`](Self::sync) says why.
    pub fn open(folder: &Path, budget: &Budget) -> Result<Self, StoreError> {
        let mut info = Info::default();
        let log = Log::open(folder, |line| info.count(line))?;
        let shared = Arc::new(Shared {
            path: log::path_in(folder),
            tray: Tray::after(info.last_tree),
            at_opening: Info { bytes: log.end.bytes, torn_bytes: log.end.torn, ..info },
            log: Mutex::new(log),
            interrupt: budget.interrupt.clone(),
            fault: OnceLock::new(),
        });
        let watched = Arc::downgrade(&shared);
        let writer = std::thread::Builder::new().spawn(move || keep_writing(&watched));
        writer.map(|_| Self(shared)).map_err(log::failed("start writing to", folder))
    }

    /// What it held when it was opened.
    pub fn at_opening(&self) -> &Info {
        &self.0.at_opening
    }

    /// Puts all results so far on the disk, or says what has gone wrong since the store was opened.
    pub fn sync(&self) -> Result<(), StoreError> {
        self.0.write(true)
    }

    /// Gives a new solver the stored results, and takes its own from then on. False if that failed.
    pub(crate) fn attach_normal(&self, solver: &mut Solver<Simplified>, trust: Trust) -> bool {
        let mut scratch = Scratch::default();
        let is_read = self
            .read(trust, |entry| entry.nimber()?.map_or(Ok(()), |fact| fact.teach_simplified(solver, &mut scratch)));
        solver.set_journal(self.0.tray.journal());
        is_read
    }

    pub(crate) fn attach_misere(&self, solver: &mut MisereSolver<Mixed>, trust: Trust) -> bool {
        let mut glossary = Glossary::default();
        let is_read = self.read(trust, |entry| entry.teach_misere(solver, &mut glossary).map(drop));
        solver.set_scribe(self.0.tray.clone(), &glossary);
        is_read
    }

    fn read(&self, trust: Trust, visit: impl FnMut(Entry<'_>) -> Result<(), String>) -> bool {
        let Shared { path, interrupt, .. } = &*self.0;
        let outcome = self.0.write(false).and_then(|()| read_entries(path, trust, interrupt, visit));
        if let Err(error) = &outcome
            && !interrupt.is_raised()
        {
            self.0.fail(error.clone());
        }
        outcome.is_ok()
    }
}

impl Shared {
    fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self, syncs: bool) -> Result<(), StoreError> {
        let mut log = self.log();
        let lines = self.tray.take();
        // Later lines may use trees that failed to be written, so nothing follows a failure.
        if self.fault.get().is_none()
            && let Err(error) = log.append(&lines).and_then(|()| if syncs { log.sync() } else { Ok(()) })
        {
            self.fail(error);
        }
        self.fault.get().cloned().map_or(Ok(()), Err)
    }

    fn fail(&self, error: StoreError) {
        self.fault.get_or_init(|| error);
        self.interrupt.raise();
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        let _ = self.write(false);
    }
}

fn keep_writing(store: &Weak<Shared>) {
    for tick in 1.. {
        std::thread::sleep(TICK);
        let Some(store) = store.upgrade() else { return };
        let _ = store.write(tick % TICKS_PER_SYNC == 0 || store.interrupt.is_raised());
    }
}
