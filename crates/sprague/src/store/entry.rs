//! What the lines of a store say, and how they get into a solver and out of it.

use std::fmt::Write;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use sprague_core::Nimber;
use sprague_search::{Conflict, Glossary, Journal, MisereSolver, Note, Scribe, Solver, Sum, Term};
use sprague_sprouts::{Land, Scratch, Simplified, Sprouts};

use crate::mixed::{Mixed, Piece};
use crate::spelling::{name_land, read_land, read_sum, read_term, write_lands, write_sum, write_terms};

const IMPORTED: &str = " imported";
pub(super) const UNREADABLE: &str = "this line is not a result that this version knows";

/// A line, with its positions still as text.
#[derive(Clone, Copy)]
pub(super) enum Entry<'a> {
    Nimber { land: &'a str, nimber: Nimber, note: Note },
    Lost { sum: &'a str, note: Note },
    Tree { name: u32, options: &'a str },
}

impl<'a> Entry<'a> {
    pub fn read(line: &'a str) -> Result<Self, String> {
        let (line, imported) = line.strip_suffix(IMPORTED).map_or((line, false), |line| (line, true));
        let note = |work: &str| Some(Note { work: work.parse().ok()?, imported });
        let entry = || {
            let (kind, rest) = line.split_once(' ')?;
            let (first, rest) = rest.split_once(' ')?;
            Some(match (kind, rest.split_once(' ')) {
                ("n", Some((nimber, work))) => {
                    Self::Nimber { land: first, nimber: nimber.parse().ok()?, note: note(work)? }
                }
                ("m", None) => Self::Lost { sum: first, note: note(rest)? },
                ("t", _) => Self::Tree { name: first.parse().ok()?, options: rest },
                _ => return None,
            })
        };
        entry().ok_or_else(|| UNREADABLE.to_owned())
    }

    pub fn is_imported(self) -> bool {
        matches!(self, Self::Nimber { note, .. } | Self::Lost { note, .. } if note.imported)
    }

    /// What it says, if it is about normal play.
    pub fn nimber(self) -> Result<Option<Fact>, String> {
        let Self::Nimber { land, nimber, note } = self else { return Ok(None) };
        Ok(Some(Fact { land: read_land(land).ok_or(UNREADABLE)?, nimber, note }))
    }

    /// Hands it to a solver, if it is about misère play. False if there was no room for its trees.
    pub fn teach_misere(self, solver: &mut MisereSolver<Mixed>, glossary: &mut Glossary) -> Result<bool, String> {
        match self {
            Self::Nimber { .. } => Ok(true),
            Self::Tree { name, options } => {
                let options: Vec<Term> = options.split(' ').map(read_term).collect::<Option<_>>().ok_or(UNREADABLE)?;
                solver.recall_tree(name, &options, glossary);
                Ok(true)
            }
            Self::Lost { sum, note } => (solver.recall(&read_sum(sum).ok_or(UNREADABLE)?, note, glossary))
                .map_err(|_| format!("conflicting values: {sum} is lost in misère play here, and won elsewhere")),
        }
    }
}

/// A land has a nimber.
pub(super) struct Fact {
    pub land: Land,
    pub nimber: Nimber,
    pub note: Note,
}

impl Fact {
    pub fn teach(&self, solver: &mut Solver<Sprouts>) -> Result<(), String> {
        solver.recall(&self.land, self.nimber, self.note).map_err(|conflict| self.name(conflict, 0))
    }

    pub fn teach_simplified(&self, solver: &mut Solver<Simplified>, scratch: &mut Scratch) -> Result<(), String> {
        let (land, heap) = Simplified::land(&self.land, scratch);
        solver.recall(&land, self.nimber ^ heap, self.note).map_err(|conflict| self.name(conflict, heap))
    }

    fn name(&self, Conflict { known }: Conflict, heap: Nimber) -> String {
        let known = known.map_or("another".to_owned(), |known| (known ^ heap).to_string());
        format!(
            "conflicting values: {} has the nimber {} here, and {known} elsewhere",
            write_lands(&self.land),
            self.nimber
        )
    }
}

/// Lines that wait to be written. Its clones are the same tray.
#[derive(Clone, Default)]
pub(super) struct Tray(Arc<Mutex<Waiting>>);

#[derive(Default)]
struct Waiting {
    lines: String,
    last_tree: u32,
}

impl Tray {
    /// A tray for a store whose trees have names up to this one.
    pub fn after(last_tree: u32) -> Self {
        Self(Arc::new(Mutex::new(Waiting { lines: String::new(), last_tree })))
    }

    fn waiting(&self) -> MutexGuard<'_, Waiting> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn take(&self) -> String {
        std::mem::take(&mut self.waiting().lines)
    }

    fn add(&self, result: std::fmt::Arguments<'_>, note: Note) {
        let _ = writeln!(self.waiting().lines, "{result} {}{}", note.work, if note.imported { IMPORTED } else { "" });
    }

    pub fn journal(&self) -> Journal {
        let tray = self.clone();
        Arc::new(move |key, nimber, note| tray.add(format_args!("n {} {nimber}", name_land(key)), note))
    }
}

impl Scribe<Piece> for Tray {
    fn tree(&mut self, options: &[Term]) -> u32 {
        let Waiting { lines, last_tree } = &mut *self.waiting();
        *last_tree += 1;
        let _ = writeln!(lines, "t {last_tree} {}", write_terms(options));
        *last_tree
    }

    fn lost(&mut self, sum: &Sum<Piece>, note: Note) {
        write_sum(sum).into_iter().for_each(|sum| self.add(format_args!("m {sum}"), note));
    }
}
