//! Counts what a store holds.

use std::path::Path;

use serde::Serialize;
use sprague_core::Budget;

use super::entry::Entry;
use super::error::{Cause, StoreError};
use super::log::{self, End};

/// What a store holds. It serialises as the JSON of `sprague store info`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Info {
    /// Results of normal play. One that was dropped from memory and found again counts twice.
    pub normal: u64,
    /// Results of misère play.
    pub misere: u64,
    /// How many results of either convention were imported, or rest on imported values.
    pub imported: u64,
    /// The size of the sound part of the file.
    pub bytes: u64,
    /// The size of a last line that was cut short.
    pub torn_bytes: u64,
    #[serde(skip)]
    pub(super) last_tree: u32,
}

/// Checks a store and counts its results. It changes nothing, and another process may be writing.
///
/// # Errors
///
/// If the store cannot be read, or is damaged.
pub fn info(folder: &Path) -> Result<Info, StoreError> {
    info_within(folder, &Budget::default())
}

/// Checks a store and counts its results as [`info`] does, within the time of a budget.
///
/// # Errors
///
/// If the store cannot be read or is damaged, or if the time runs out or the interrupt is raised.
pub fn info_within(folder: &Path, budget: &Budget) -> Result<Info, StoreError> {
    let mut info = Info::default();
    let end = log::read(&log::path_in(folder), &budget.start(), |line| info.count(line))?;
    info.set_size(end);
    Ok(info)
}

impl Info {
    pub(super) fn count(&mut self, line: &str) -> Result<(), Cause> {
        let entry = Entry::parse(line).ok_or(Cause::UnknownEntry)?;
        self.imported += u64::from(entry.is_imported());
        match entry {
            Entry::Nimber { .. } => self.normal += 1,
            Entry::Lost { .. } => self.misere += 1,
            Entry::Tree { name, .. } => self.last_tree = self.last_tree.max(name),
        }
        Ok(())
    }

    pub(super) fn set_size(&mut self, end: End) {
        self.bytes = end.mark.bytes;
        self.torn_bytes = end.torn_bytes;
    }
}
