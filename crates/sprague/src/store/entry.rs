//! What the lines of a store say, and how they get into a solver.

use std::path::Path;

use sprague_core::{Meter, Nimber};
use sprague_search::sink::{Conflict, Note, Term};
use sprague_search::{MisereSolver, MisereSolverExt, Solver, SolverExt, TreeNames};
use sprague_sprouts::{Land, Scratch, Simplified, Sprouts};

use super::error::{Cause, StoreError};
use super::log;
use crate::games::sprouts::LandPieces;
use crate::games::sprouts::spelling::{read_sum, read_term, write_lands};
use crate::sum::misere::MisereSum;

/// The end of a line whose result was imported, or rests on imported values.
pub(super) const IMPORTED_MARK: &str = " imported";

/// Which stored results to go by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trust {
    /// Those that Sprague proved from the rules alone.
    Proved,
    /// Also imported values, and results that rest on them.
    All,
}

/// A line, with its positions still as text.
#[derive(Clone, Copy)]
pub(crate) enum Entry<'a> {
    Nimber { land: &'a str, nimber: Nimber, note: Note },
    Lost { sum: &'a str, note: Note },
    Tree { name: u32, options: &'a str },
}

/// Calls `visit` with each entry of a file that `trust` allows.
pub(super) fn read_entries(
    path: &Path,
    trust: Trust,
    meter: &Meter,
    mut visit: impl FnMut(Entry<'_>) -> Result<(), Cause>,
) -> Result<(), StoreError> {
    log::read(path, meter, |line| visit_line(line, trust, &mut visit))?;
    Ok(())
}

/// Calls `visit` with the entry on a line, if `trust` allows it.
pub(super) fn visit_line(
    line: &str,
    trust: Trust,
    visit: impl FnOnce(Entry<'_>) -> Result<(), Cause>,
) -> Result<(), Cause> {
    let entry = Entry::parse(line).ok_or(Cause::UnknownEntry)?;
    if trust == Trust::Proved && entry.is_imported() {
        return Ok(());
    }
    visit(entry)
}

impl<'a> Entry<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        let imported = line.ends_with(IMPORTED_MARK);
        let line = line.strip_suffix(IMPORTED_MARK).unwrap_or(line);
        let note = |work: &str| Some(Note { work: work.parse().ok()?, imported });
        let (kind, rest) = line.split_once(' ')?;
        let (subject, rest) = rest.split_once(' ')?;
        match kind {
            "n" => {
                let (nimber, work) = rest.split_once(' ')?;
                Some(Self::Nimber { land: subject, nimber: nimber.parse().ok()?, note: note(work)? })
            }
            "m" => Some(Self::Lost { sum: subject, note: note(rest)? }),
            "t" => Some(Self::Tree { name: subject.parse().ok()?, options: rest }),
            _ => None,
        }
    }

    pub fn is_imported(self) -> bool {
        match self {
            Self::Nimber { note, .. } | Self::Lost { note, .. } => note.imported,
            Self::Tree { .. } => false,
        }
    }

    /// What it says, if it is about normal play. `read_land` reads its land.
    pub fn stored_nimber(self, read_land: fn(&str) -> Option<Land>) -> Result<Option<StoredNimber>, Cause> {
        let Self::Nimber { land, nimber, note } = self else { return Ok(None) };
        Ok(Some(StoredNimber { land: read_land(land).ok_or(Cause::UnknownEntry)?, nimber, note }))
    }

    /// Hands it to a solver, if it is about misère play. Returns false if there was no room for its trees.
    pub fn load_misere(
        self,
        solver: &mut MisereSolver<MisereSum>,
        names: &TreeNames,
        scratch: &mut Scratch,
    ) -> Result<bool, Cause> {
        match self {
            Self::Nimber { .. } => Ok(true),
            Self::Tree { name, options } => {
                let options: Option<Vec<Term>> = options.split(' ').map(read_term).collect();
                solver.load_tree(name, &options.ok_or(Cause::UnknownEntry)?, names);
                Ok(true)
            }
            Self::Lost { sum, note } => {
                let lost =
                    read_sum(sum, LandPieces::in_sum(solver.game()).rules(), scratch).ok_or(Cause::UnknownEntry)?;
                solver.load_lost_sum(&lost, note, names).map_err(|_| Cause::MisereConflict { sum: sum.to_owned() })
            }
        }
    }
}

/// A land has a nimber.
pub(crate) struct StoredNimber {
    pub land: Land,
    pub nimber: Nimber,
    pub note: Note,
}

impl StoredNimber {
    /// Hands it to a solver that takes each land as it is.
    pub fn load(&self, solver: &mut Solver<Sprouts>) -> Result<(), Cause> {
        solver.load_nimber(&self.land, self.nimber, self.note).map_err(|conflict| self.conflict(conflict, 0))
    }

    /// Hands it to a solver that takes simplified lands. A land that the rules split tells nothing about either half.
    pub fn load_simplified(&self, solver: &mut Solver<Simplified>, scratch: &mut Scratch) -> Result<(), Cause> {
        let ([land], heap) = solver.game().land(&self.land, scratch) else { return Ok(()) };
        solver.load_nimber(land, self.nimber ^ heap, self.note).map_err(|conflict| self.conflict(conflict, heap))
    }

    /// The error for a conflict about a land that acts like this one plus `heap`.
    fn conflict(&self, conflict: Conflict, heap: Nimber) -> Cause {
        let known = conflict.known.map(|known| known ^ heap);
        Cause::NimberConflict { land: write_lands(&self.land), nimber: self.nimber, known }
    }
}
