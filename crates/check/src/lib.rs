//! Checks proofs about Sprouts, by the rules of `docs/proofs.md`. It shares no code with the solver, so that a mistake
//! would have to be made twice.
//!
//! The game is in `land`, `moves`, `reduce` and `canonical`, and the logic in `normal`, `rules`, `alike`, `trees` and
//! `misere`. The file is read by `lines` and `notation`, and `work` runs the threads.

mod alike;
mod canonical;
mod land;
mod lines;
mod misere;
mod moves;
mod normal;
mod notation;
mod reduce;
mod rules;
#[cfg(test)]
mod tests;
mod trees;
mod work;

use std::{io::Read, num::NonZeroUsize};

pub use work::Progress;

/// What a valid proof shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The position, as the file spells it.
    pub position: String,
    /// Whether the player who makes the last move loses.
    pub misere: bool,
    /// Whether the player to move wins.
    pub first_wins: bool,
    /// The number of lines between the head and `end`, without blank lines and comments.
    pub claims: u64,
}

/// Why a proof was not accepted.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The proof is wrong, malformed, cut or corrupt.
    #[error("line {line}: {reason}")]
    Invalid {
        /// The line of the text, from 1.
        line: u64,
        /// What is wrong with it.
        reason: String,
    },
    /// The proof is past a limit, or in a newer format. It may still be right.
    #[error("{0}")]
    Refused(String),
    /// The input could not be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// The version of the format. In the second a boundary `22` becomes `1`, and normal play has rules.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Version {
    #[default]
    One,
    Two,
}

/// Checks a proof, which may be compressed.
///
/// The error does not depend on `threads`. It is the first line that cannot be read; or else the first `small` line
/// that fails, since the other claims mean nothing without the trees; or else the first rule or claim that fails;
/// or else the `winner` line.
pub fn verify(input: impl Read, threads: NonZeroUsize, progress: &Progress) -> Result<Verdict, Error> {
    let mut lines = lines::Lines::open(input)?;
    let version = match notation::number(&lines.field("sprague-proof", &[])?) {
        Some(1) => Version::One,
        Some(2) => Version::Two,
        Some(3..) => return Err(refused(lines.number, "the format is newer than version 2, which this checker reads")),
        _ => return Err(invalid(lines.number, "expected the version of the format")),
    };
    lines.field("game", &["sprouts"])?;
    let misere = lines.field("convention", &["normal", "misere"])? == "misere";
    let position = lines.field("position", &[])?;
    let lands = notation::read(&position, version, lines.number)?;
    let first_wins = lines.field("winner", &["first", "second"])? == "first";
    let winner_line = lines.number;

    let check = if misere { misere::check } else { normal::check };
    if !check(&mut lines, version, &lands, first_wins, &work::Workers { threads, progress })? {
        return Err(invalid(winner_line, "the claims do not show that this player wins"));
    }
    Ok(Verdict { position, misere, first_wins, claims: lines.claims })
}

fn invalid(line: u64, reason: impl Into<String>) -> Error {
    Error::Invalid { line, reason: reason.into() }
}

fn refused(line: u64, reason: &str) -> Error {
    Error::Refused(format!("line {line}: {reason}"))
}
