//! Results to and from other stores, and the `.spr` databases of GLOP and SPOTS.
//!
//! Both sides go through the tables of a solver, which knows a position in any spelling, and so finds repeats and
//! conflicts. Only what is news to it comes out again.

use std::io::{self, Write};
use std::path::Path;

use sprague_core::{Budget, Nimber, is_blank};
use sprague_search::{Glossary, MisereSolver, Note, Progress, Solver};
use sprague_sprouts::{Scratch, Simplified, Sprouts};

use super::entry::{Entry, Fact, Tray};
use super::{Info, Store, StoreError, Trust, log, read_entries};
use crate::mixed::Mixed;
use crate::spelling::read_lands;

const SPR_HEADER: &str = "[Positions+Nimber]";
const TOO_LARGE: &str = "the results do not all fit in the memory cap, so conflicts could be missed";

/// Results on their way into a store. Nothing is changed before [`finish`](Self::finish).
pub struct Intake {
    store: Store,
    tables: Tables,
    tray: Tray,
    has_header: bool,
}

struct Tables {
    /// Each land as it was given, so that none is left out as a repeat of one that only acts like it.
    normal: Solver<Sprouts>,
    simplified: Solver<Simplified>,
    scratch: Scratch,
    misere: MisereSolver<Mixed>,
    progress: Progress,
}

impl Tables {
    fn new(budget: &Budget) -> Self {
        let (mut third, progress) = (budget.clone(), Progress::default());
        third.memory /= 3;
        let normal = Solver::with_progress(Sprouts, &third, progress.clone());
        let simplified = Solver::with_progress(Simplified::default(), &third, progress.clone());
        Self {
            normal,
            simplified,
            scratch: Scratch::default(),
            misere: MisereSolver::with_progress(Mixed::default(), &third, progress.clone()),
            progress,
        }
    }

    fn take(&mut self, entry: Entry<'_>, glossary: &mut Glossary) -> Result<(), String> {
        entry.nimber()?.map_or(Ok(()), |fact| self.take_nimber(&fact))?;
        let fits = entry.teach_misere(&mut self.misere, glossary)?;
        self.check_room(fits)
    }

    fn take_nimber(&mut self, fact: &Fact) -> Result<(), String> {
        fact.teach_simplified(&mut self.simplified, &mut self.scratch).and_then(|()| fact.teach(&mut self.normal))
    }

    fn check_room(&self, fits: bool) -> Result<(), String> {
        if fits && self.progress.stats().drops == 0 { Ok(()) } else { Err(TOO_LARGE.to_owned()) }
    }
}

impl Intake {
    /// Opens or makes the store that is to take results. All of them must fit in the budget's memory.
    pub fn new(folder: &Path, budget: &Budget) -> Result<Self, StoreError> {
        let (store, mut tables, mut glossary) =
            (Store::open(folder, budget)?, Tables::new(budget), Glossary::default());
        read_entries(&store.0.path, Trust::All, &budget.interrupt, |entry| tables.take(entry, &mut glossary))?;
        let tray = Tray::after(store.at_opening().last_tree);
        tables.normal.set_journal(tray.journal());
        tables.misere.set_scribe(tray.clone(), &glossary);
        Ok(Self { store, tables, tray, has_header: false })
    }

    /// What the store held when it was opened.
    pub fn at_opening(&self) -> &Info {
        self.store.at_opening()
    }

    /// Takes the results of another store, with their marks.
    pub fn merge(mut self, folder: &Path, trust: Trust) -> Result<Self, StoreError> {
        let (path, mut glossary) = (log::path_in(folder), Glossary::default());
        read_entries(&path, trust, &self.store.0.interrupt, |entry| self.tables.take(entry, &mut glossary))?;
        Ok(self)
    }

    /// Takes the next line of a `.spr` database that is not blank, and marks its value as imported.
    pub fn import_line(&mut self, line: &str) -> Result<(), StoreError> {
        let line = line.trim_matches(is_blank);
        let outcome = match std::mem::replace(&mut self.has_header, true) {
            _ if line.replace(' ', "").eq_ignore_ascii_case(SPR_HEADER) => Ok(()),
            true if !line.starts_with('[') => self.import_value(line),
            _ => Err(format!("only databases that start with {SPR_HEADER} can be read")),
        };
        outcome.map_err(StoreError)
    }

    fn import_value(&mut self, line: &str) -> Result<(), String> {
        let (position, nimber) = line.rsplit_once(is_blank).ok_or("a line is a position and then its nimber")?;
        let nimber: Nimber = nimber.parse().map_err(|_| "the line does not end with a nimber")?;
        let lands = read_lands(position.trim_matches(is_blank)).map_err(|error| error.to_string())?;
        match lands.lands() {
            _ if nimber as usize > lands.lives() => Err(format!("{lands} has too few lives for the nimber {nimber}")),
            [] => Ok(()),
            [land] => {
                self.tables.take_nimber(&Fact { land: land.clone(), nimber, note: Note { work: 0, imported: true } })
            }
            _ => Err(format!("{lands} is several lands, and a database gives the nimbers of single ones")),
        }?;
        self.tables.check_room(true)
    }

    /// Adds the results that are new to the store, all or none, and says what they were.
    pub fn finish(self) -> Result<Info, StoreError> {
        let (lines, mut added, mut log) = (self.tray.take(), Info::default(), self.store.0.log());
        lines.lines().try_for_each(|line| added.count(line)).map_err(StoreError)?;
        log.append(&lines)?;
        log.sync().map(|()| Info { bytes: log.end.bytes - self.store.at_opening().bytes, ..added })
    }
}

/// Writes the nimbers of a store as a `.spr` database, each once, and returns how many there are.
pub fn export(folder: &Path, trust: Trust, budget: &Budget, out: impl Write) -> Result<u64, StoreError> {
    let (mut tables, tray, mut out, mut count) = (Tables::new(budget), Tray::default(), io::BufWriter::new(out), 0);
    let unwritable = |error: io::Error| format!("cannot write the database: {error}");
    tables.normal.set_journal(tray.journal());
    writeln!(out, "{SPR_HEADER}").map_err(|error| StoreError(unwritable(error)))?;
    read_entries(&log::path_in(folder), trust, &budget.interrupt, |entry| {
        let Entry::Nimber { land, nimber, note } = entry else { return Ok(()) };
        // The format has no marks, and without them a value that was imported and later proved is no news.
        tables
            .take(Entry::Nimber { land, nimber, note: Note { imported: false, ..note } }, &mut Glossary::default())?;
        if !tray.take().is_empty() {
            writeln!(out, "{land} {nimber}").map_err(unwritable)?;
            count += 1;
        }
        Ok(())
    })?;
    out.flush().map(|()| count).map_err(|error| StoreError(unwritable(error)))
}
