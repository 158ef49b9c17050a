//! Results to and from other stores, and the `.spr` databases of GLOP and SPOTS.
//!
//! Both sides go through the tables of a solver, which knows a position in any spelling, and so finds repeats and
//! conflicts. Only what is new to it comes out again.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sprague_core::{Budget, Meter, Nimber, is_blank};
use sprague_search::sink::Note;
use sprague_search::{MisereSolver, MisereSolverExt, Progress, Solver, SolverExt, TreeNames};
use sprague_sprouts::{Scratch, Simplified, Sprouts};

use super::entry::{Entry, StoredNimber, Trust, read_entries, visit_line};
use super::error::{Cause, SPR_HEADER, StoreError, check_clock};
use super::info::Info;
use super::log::{self, Log};
use super::pending::PendingLines;
use crate::games::sprouts::new_normal_solver;
use crate::games::sprouts::spelling::{read_land, read_lands, write_lands};
use crate::games::standard_sum;
use crate::sum::misere::MisereSum;

/// How the files of each packing program start, as text in which U+FFFD stands for each byte that is not UTF-8.
const PACKED_FORMATS: [PackedFormat; 6] = [
    PackedFormat { name: "zip", start: "PK\u{3}\u{4}" },
    PackedFormat { name: "gzip", start: "\u{1f}\u{fffd}" },
    PackedFormat { name: "bzip2", start: "BZh" },
    PackedFormat { name: "xz", start: "\u{fffd}7zXZ" },
    PackedFormat { name: "zstd", start: "(\u{fffd}/\u{fffd}" },
    PackedFormat { name: "7z", start: "7z\u{fffd}\u{fffd}" },
];

/// What starts the name of a land's 26th link and each later one. SPOTS takes such a name for the vertex `2`.
const LONG_LINK_NAME: &str = "Z(";

struct PackedFormat {
    name: &'static str,
    start: &'static str,
}

/// Results on their way into a store. No result is added, and no store is made, before [`finish`](Self::finish).
///
/// The budget's time limit is for all of its work together.
pub struct Intake {
    folder: PathBuf,
    /// The log of the store, if there is one yet.
    log: Option<Log>,
    at_opening: Info,
    meter: Meter,
    tables: Tables,
    new_lines: Arc<PendingLines>,
    /// Whether a line of a database has been given, so that the next need not be its header.
    has_begun_database: bool,
}

/// Solvers that only hold results, each in a third of the memory.
struct Tables {
    /// Each land as it was given, so that none is left out as a repeat of one that only acts like it.
    normal: Solver<Sprouts>,
    simplified: Solver<Simplified>,
    misere: MisereSolver<MisereSum>,
    scratch: Scratch,
    progress: Progress,
}

impl Tables {
    fn new(budget: &Budget) -> Self {
        let mut third = budget.clone();
        third.memory /= 3;
        let progress = Progress::default();
        Self {
            normal: Solver::with_progress(Sprouts, &third, progress.clone()),
            simplified: new_normal_solver(&third, progress.clone()),
            misere: MisereSolver::with_progress(standard_sum(&third), &third, progress.clone()),
            scratch: Scratch::default(),
            progress,
        }
    }

    fn load(&mut self, entry: Entry<'_>, names: &TreeNames) -> Result<(), Cause> {
        if let Some(stored) = entry.stored_nimber(read_land)? {
            return self.load_nimber(&stored);
        }
        if !entry.load_misere(&mut self.misere, names, &mut self.scratch)? {
            return Err(Cause::TooLarge);
        }
        self.check_nothing_dropped()
    }

    fn load_nimber(&mut self, stored: &StoredNimber) -> Result<(), Cause> {
        stored.load_simplified(&mut self.simplified, &mut self.scratch)?;
        stored.load(&mut self.normal)?;
        self.check_nothing_dropped()
    }

    fn check_nothing_dropped(&self) -> Result<(), Cause> {
        if self.progress.stats().drops == 0 { Ok(()) } else { Err(Cause::TooLarge) }
    }
}

impl Intake {
    /// Opens the store that is to take results, if it exists.
    ///
    /// # Errors
    ///
    /// If the store cannot be read, is damaged or is being written to by another process, if its results conflict, or
    /// if the budget runs out.
    pub fn new(folder: &Path, budget: &Budget) -> Result<Self, StoreError> {
        let meter = budget.start();
        let mut tables = Tables::new(budget);
        let names = TreeNames::default();
        let mut at_opening = Info::default();
        let mut log = if log::path_in(folder).exists() { Some(Log::open(folder)?) } else { None };
        if let Some(log) = &mut log {
            let mut take_line = |line: &str| {
                at_opening.count(line)?;
                visit_line(line, Trust::All, |entry| tables.load(entry, &names))
            };
            while log.check_line(&mut take_line)? {
                check_clock(&meter)?;
            }
            at_opening.set_size(log.end());
        }
        let new_lines = Arc::new(PendingLines::new(at_opening.last_tree));
        tables.normal.set_sink(new_lines.clone());
        tables.misere.set_sink(new_lines.clone(), &names);
        Ok(Self { folder: folder.to_owned(), log, at_opening, meter, tables, new_lines, has_begun_database: false })
    }

    /// What the store held when it was opened.
    pub fn at_opening(&self) -> &Info {
        &self.at_opening
    }

    /// Why the store could not be locked, if it exists on a file system that has no locks.
    pub fn lock_failure(&self) -> Option<&StoreError> {
        self.log.as_ref()?.lock_failure()
    }

    /// Takes the results of another store, with their marks.
    ///
    /// # Errors
    ///
    /// If the other store cannot be read, the results conflict, or the budget runs out.
    pub fn merge(mut self, folder: &Path, trust: Trust) -> Result<Self, StoreError> {
        let names = TreeNames::default();
        read_entries(&log::path_in(folder), trust, &self.meter, |entry| self.tables.load(entry, &names))?;
        Ok(self)
    }

    /// Takes the next line of a `.spr` database that is not blank, and marks its value as imported.
    ///
    /// # Errors
    ///
    /// If the line cannot be read, its value conflicts with another, or the budget runs out.
    pub fn import_line(&mut self, line: &str) -> Result<(), StoreError> {
        check_clock(&self.meter)?;
        let is_first = !self.has_begun_database;
        self.has_begun_database = true;
        if is_first && let Some(format) = PACKED_FORMATS.iter().find(|format| line.starts_with(format.start)) {
            return Err(Cause::Packed { format: format.name }.into_error());
        }
        let line = line.trim_matches(is_blank);
        if line.replace(' ', "").eq_ignore_ascii_case(SPR_HEADER) {
            return Ok(());
        }
        if is_first || line.starts_with('[') {
            return Err(Cause::UnknownDatabase.into_error());
        }
        self.import_value(line).map_err(Cause::into_error)
    }

    fn import_value(&mut self, line: &str) -> Result<(), Cause> {
        let (position, nimber) = line.rsplit_once(is_blank).ok_or(Cause::OneWord)?;
        let nimber: Nimber = nimber.parse().map_err(|_| Cause::NoNimber)?;
        let lands = read_lands(position.trim_matches(is_blank)).map_err(Cause::Position)?;
        if nimber as usize > lands.lives() {
            return Err(Cause::TooFewLives { lands: lands.to_string(), nimber });
        }
        match lands.lands() {
            [] => self.tables.check_nothing_dropped(),
            [land] => {
                let note = Note { work: 0, imported: true };
                self.tables.load_nimber(&StoredNimber { land: land.clone(), nimber, note })
            }
            _ => Err(Cause::SeveralLands { lands: lands.to_string() }),
        }
    }

    /// Adds the results that are new to the store, all or none, and says what they were.
    ///
    /// # Errors
    ///
    /// If the store cannot be written to.
    pub fn finish(self) -> Result<Info, StoreError> {
        let lines = self.new_lines.take();
        let mut added = Info::default();
        for line in lines.lines() {
            added.count(line).map_err(Cause::into_error)?;
        }
        added.bytes = match self.log {
            Some(mut log) => append_durably(&mut log, &lines)?,
            None => make_store(&self.folder, &lines)?,
        };
        Ok(added)
    }
}

/// Adds lines and puts them on the disk. Returns how many bytes they take.
fn append_durably(log: &mut Log, lines: &str) -> Result<u64, StoreError> {
    let bytes_before = log.end().mark.bytes;
    log.append(lines)?;
    log.sync()?;
    Ok(log.end().mark.bytes - bytes_before)
}

/// Makes a store of some lines, or leaves none. Returns how many bytes they take.
fn make_store(folder: &Path, lines: &str) -> Result<u64, StoreError> {
    let is_folder_new = !folder.exists();
    let mut log = Log::open(folder)?;
    let outcome = fill_new_log(&mut log, folder, lines);
    if outcome.is_err() {
        log.remove_if_empty();
        if is_folder_new {
            let _ = std::fs::remove_dir(folder);
        }
    }
    outcome
}

fn fill_new_log(log: &mut Log, folder: &Path, lines: &str) -> Result<u64, StoreError> {
    // Results that another process has put there meanwhile were not compared with the lines.
    while log.check_line(|_| Err(Cause::Locked { folder: folder.to_owned() }))? {}
    append_durably(log, lines)
}

/// What became of the nimbers of a store in an export.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exported {
    /// How many were written.
    pub written: u64,
    /// How many were left out, since their lands have more than 25 links and SPOTS would read them as other lands.
    pub left_out: u64,
}

/// Writes the nimbers of a store as [`export_counted`] does, and returns how many were written.
///
/// # Errors
///
/// If the store cannot be read, its results conflict, the budget runs out, or `out` fails.
pub fn export(folder: &Path, trust: Trust, budget: &Budget, out: impl Write) -> Result<u64, StoreError> {
    Ok(export_counted(folder, trust, budget, out)?.written)
}

/// Writes the nimbers of a store as a `.spr` database, each once, without the lands that SPOTS would misread.
///
/// # Errors
///
/// If the store cannot be read, its results conflict, the budget runs out, or `out` fails.
pub fn export_counted(folder: &Path, trust: Trust, budget: &Budget, out: impl Write) -> Result<Exported, StoreError> {
    let unwritable = |error: io::Error| Cause::UnwritableDatabase { reason: error.to_string() };
    let mut out = BufWriter::new(out);
    writeln!(out, "{SPR_HEADER}").map_err(|error| unwritable(error).into_error())?;

    let mut tables = Tables::new(budget);
    let new_lines = Arc::new(PendingLines::default());
    tables.normal.set_sink(new_lines.clone());
    let mut exported = Exported::default();
    read_entries(&log::path_in(folder), trust, &budget.start(), |entry| {
        let Entry::Nimber { land, nimber, mut note } = entry else { return Ok(()) };
        // The format has no marks, and without them a value that was imported and later proved is a repeat.
        note.imported = false;
        tables.load(Entry::Nimber { land, nimber, note }, &TreeNames::default())?;
        let is_repeat = new_lines.take().is_empty();
        if is_repeat {
            return Ok(());
        }
        // A search has its own spelling of lands, and a database gets that of every other output.
        let land = write_lands(&read_land(land).ok_or(Cause::UnknownEntry)?);
        if land.contains(LONG_LINK_NAME) {
            exported.left_out += 1;
        } else {
            writeln!(out, "{land} {nimber}").map_err(unwritable)?;
            exported.written += 1;
        }
        Ok(())
    })?;
    out.flush().map_err(|error| unwritable(error).into_error())?;
    Ok(exported)
}
