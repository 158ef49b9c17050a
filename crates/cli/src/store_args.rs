//! The flag that names a store.

use std::path::{Path, PathBuf};
use std::sync::Once;

use sprague::store::{Info, Store, StoreError, Trust};
use sprague::{Budget, Position, Solver};
use tempfile::TempDir;

use crate::failure::Failure;
use crate::output::{Input, folder_of, is_same_place};
use crate::render;

/// What to do about a temporary store that fails.
const TEMPORARY_ADVICE: &str = "give --store, or set TMPDIR to a folder with room";

#[derive(clap::Args)]
pub struct StoreArgs {
    /// Keep Sprouts results in this folder, and start from those that are there
    #[arg(long, value_name = "DIR")]
    store: Option<PathBuf>,
}

/// The open store, if `--store` was given.
pub struct OptionalStore {
    store: Option<Store>,
    /// Sees to it that a torn line is told of once.
    torn_note: Once,
    /// The folder of a store that lasts only as long as the command. It comes last, and so goes after the store.
    temporary_folder: Option<TempDir>,
}

impl StoreArgs {
    pub fn is_given(&self) -> bool {
        self.store.is_some()
    }

    /// The store that the flag names, as something that no output may replace.
    pub fn inputs(&self) -> Vec<Input> {
        self.store.iter().cloned().map(Input::Store).collect()
    }

    /// Makes the folder of a file, if making the store would. A failure is reported when the file is written.
    pub fn make_folder_if_it_holds(&self, file: &Path) {
        let Some(store) = &self.store else { return };
        let folder = folder_of(file);
        if store.ancestors().any(|above| is_same_place(above, folder)) {
            let _ = std::fs::create_dir_all(folder);
        }
    }

    /// Opens the store for one position. Without Sprouts in the position, the folder is neither made nor read.
    ///
    /// # Errors
    ///
    /// Fails as [`open`](Self::open) does.
    pub fn open_for(&self, position: &Position, budget: &Budget) -> Result<OptionalStore, Failure> {
        if has_sprouts(position) { self.open(budget) } else { Ok(OptionalStore::none()) }
    }

    /// Opens the store that the flag names, if there is one.
    ///
    /// # Errors
    ///
    /// Fails if the store is damaged, cannot be written, or is in use.
    pub fn open(&self, budget: &Budget) -> Result<OptionalStore, Failure> {
        let mut opened = OptionalStore::none();
        if let Some(folder) = &self.store {
            let store = Store::open(folder, budget)?;
            note_missing_lock(store.lock_failure());
            opened.store = Some(store);
            opened.note_torn_line_once();
        }
        Ok(opened)
    }

    /// Opens the store that the flag names, or else a temporary one, so that a proof finds the results that were
    /// dropped. Where no temporary one can be made there is none, and the proof searches for them again.
    ///
    /// # Errors
    ///
    /// Fails as [`open`](Self::open) does.
    pub fn open_for_proof(&self, budget: &Budget) -> Result<OptionalStore, Failure> {
        let mut opened = self.open(budget)?;
        if opened.store.is_some() {
            return Ok(opened);
        }
        opened.temporary_folder = TempDir::with_prefix("sprague-store-").ok();
        opened.store = opened.temporary_folder.as_ref().and_then(|folder| Store::open(folder.path(), budget).ok());
        if opened.store.is_none() {
            render::note(&format!("no temporary store can be made, so the proof may take longer; {TEMPORARY_ADVICE}"));
        }
        Ok(opened)
    }
}

impl OptionalStore {
    fn none() -> Self {
        Self { store: None, torn_note: Once::new(), temporary_folder: None }
    }

    /// A solver that starts from the store and adds its results to it, or a plain one if there is no store.
    pub fn solver(&self, budget: Budget, trust: Trust) -> Solver {
        match &self.store {
            Some(store) => Solver::with_store(budget, store, trust),
            None => Solver::new(budget),
        }
    }

    /// Puts all results on the disk. A store that fails interrupts the search, so call this before showing an answer.
    ///
    /// # Errors
    ///
    /// Fails if any write to the store has failed.
    pub fn sync(&self) -> Result<(), Failure> {
        if let Some(store) = &self.store {
            store.sync().map_err(|error| match self.temporary_folder {
                Some(_) => Failure::Message(format!("{error}; a proof needs a store, so {TEMPORARY_ADVICE}")),
                None => error.into(),
            })?;
        }
        self.note_torn_line_once();
        Ok(())
    }

    /// Tells of a torn line as soon as the end of the store has been reached, which a time limit can delay.
    fn note_torn_line_once(&self) {
        if let Some(store) = &self.store
            && let Some(info) = store.at_opening_if_checked()
        {
            self.torn_note.call_once(|| note_torn_line(info));
        }
    }
}

/// Whether a part of the position is Sprouts, which is the only game of the catalogue that needs large tables.
pub fn has_sprouts(position: &Position) -> bool {
    position.needs_large_tables()
}

/// Warns the user if a store could not be locked.
pub fn note_missing_lock(failure: Option<&StoreError>) {
    if let Some(error) = failure {
        render::note(&format!("{error}; going on without a lock, so let no other process write to this store"));
    }
}

/// Tells the user if opening a store dropped a half-written last line.
pub fn note_torn_line(info: &Info) {
    if info.torn_bytes > 0 {
        let unit = if info.torn_bytes == 1 { "byte" } else { "bytes" };
        render::note(&format!("the store ended in a torn line of {} {unit}, which was dropped", info.torn_bytes));
    }
}
