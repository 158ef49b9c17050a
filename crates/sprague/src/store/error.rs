//! Why a store could not be read or written.

use std::io;
use std::path::{Path, PathBuf};

use sprague_core::{Meter, Nimber, ParseError, Stop};

/// The first line of a `.spr` database.
pub(super) const SPR_HEADER: &str = "[Positions+Nimber]";

/// Why a store could not be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.as_ref().map(Line::prefix).unwrap_or_default())]
pub struct StoreError {
    /// It is boxed to keep every `Result` small.
    cause: Box<Cause>,
    line: Option<Line>,
}

/// The kinds of [`StoreError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StoreErrorKind {
    /// The system could not read or write a file.
    Io,
    /// Another process is writing to the store.
    Locked,
    /// A line of the store, or a block of its index, does not match its checksum.
    Damaged,
    /// A file or a line is not of a format that this version reads.
    Format,
    /// Two values contradict each other, or one cannot be true.
    Conflict,
    /// The results do not fit in the memory cap.
    Memory,
    /// The budget's interrupt was raised.
    Interrupted,
    /// The budget's time limit passed.
    Time,
}

/// The line of a store at which an error was found.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Line {
    path: PathBuf,
    number: u64,
}

impl Line {
    fn prefix(&self) -> String {
        format!("{}, line {}: ", self.path.display(), self.number)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("cannot {action} {}: {reason}", path.display())]
    Io { action: &'static str, path: PathBuf, reason: String },
    #[error("cannot write the database: {reason}")]
    UnwritableDatabase { reason: String },
    #[error("another process is writing to the store {}", folder.display())]
    Locked { folder: PathBuf },
    #[error("the store is damaged here, and is left as it is; the lines before are sound")]
    Damaged,
    #[error("the index {} is damaged; delete that folder, and it is made again from the log", path.display())]
    DamagedIndex { path: PathBuf },
    #[error("this is not a store")]
    NotAStore,
    #[error("this store is of a later version, or damaged")]
    UnknownVersion,
    #[error("this line is not a result that this version knows")]
    UnknownEntry,
    #[error("only databases that start with {SPR_HEADER} can be read")]
    UnknownDatabase,
    #[error("this is a {format} file; unpack it, and import the .spr file that it holds")]
    Packed { format: &'static str },
    #[error("a line is a position and then its nimber")]
    OneWord,
    #[error("the line does not end with a nimber")]
    NoNimber,
    #[error(transparent)]
    Position(ParseError),
    #[error("{lands} is several lands, and a database gives the nimbers of single ones")]
    SeveralLands { lands: String },
    #[error("{lands} has too few lives for the nimber {nimber}")]
    TooFewLives { lands: String, nimber: Nimber },
    #[error(
        "conflicting values: {land} has the nimber {nimber} here, and {} elsewhere",
        known.map_or("another".to_owned(), |known| known.to_string())
    )]
    NimberConflict { land: String, nimber: Nimber, known: Option<Nimber> },
    #[error("conflicting values: {sum} is lost in misère play here, and won elsewhere")]
    MisereConflict { sum: String },
    #[error("the results do not all fit in the memory cap, so conflicts could be missed")]
    TooLarge,
    #[error("reading was interrupted")]
    Interrupted,
    #[error("the time limit was reached before all was read")]
    Time,
}

impl Cause {
    /// The error that this cause makes apart from any line of a store.
    pub fn into_error(self) -> StoreError {
        StoreError { cause: Box::new(self), line: None }
    }

    pub fn at_line(self, path: &Path, number: u64) -> StoreError {
        StoreError { cause: Box::new(self), line: Some(Line { path: path.to_owned(), number }) }
    }
}

impl StoreError {
    /// What kind of error it is.
    pub fn kind(&self) -> StoreErrorKind {
        match *self.cause {
            Cause::Io { .. } | Cause::UnwritableDatabase { .. } => StoreErrorKind::Io,
            Cause::Locked { .. } => StoreErrorKind::Locked,
            Cause::Damaged | Cause::DamagedIndex { .. } => StoreErrorKind::Damaged,
            Cause::NotAStore
            | Cause::UnknownVersion
            | Cause::UnknownEntry
            | Cause::UnknownDatabase
            | Cause::Packed { .. }
            | Cause::OneWord
            | Cause::NoNimber
            | Cause::Position(_)
            | Cause::SeveralLands { .. } => StoreErrorKind::Format,
            Cause::TooFewLives { .. } | Cause::NimberConflict { .. } | Cause::MisereConflict { .. } => {
                StoreErrorKind::Conflict
            }
            Cause::TooLarge => StoreErrorKind::Memory,
            Cause::Interrupted => StoreErrorKind::Interrupted,
            Cause::Time => StoreErrorKind::Time,
        }
    }
}

/// Checks that work which cannot pause may go on.
pub(super) fn check_clock(meter: &Meter) -> Result<(), StoreError> {
    match meter.check() {
        Ok(()) => Ok(()),
        Err(Stop::Time) => Err(Cause::Time.into_error()),
        Err(_) => Err(Cause::Interrupted.into_error()),
    }
}

/// Turns an error of the system into that of failing to do `action` to a file.
pub(super) fn cannot(action: &'static str, path: &Path) -> impl Fn(io::Error) -> StoreError + Copy {
    move |error| Cause::Io { action, path: path.to_owned(), reason: error.to_string() }.into_error()
}
