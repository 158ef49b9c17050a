//! Checks proofs about Sprouts. The format and the rules are in `docs/proofs.md`.
//!
//! This crate shares no code with the solver, so that a mistake would have to be made twice. Read it in this order:
//!
//! | module | job |
//! | --- | --- |
//! | `land` | how positions are stored |
//! | `moves`, `reduce` | the rules of the game |
//! | `canonical` | when two lands are the same |
//! | `normal` | claims about normal play |
//! | `trees`, `sums`, `misere` | claims about misère play |
//! | `lines`, `notation` | reading the file |
//! | `work` | threads, and what they remember |

mod canonical;
mod land;
mod lines;
mod misere;
mod moves;
mod normal;
mod notation;
mod reduce;
mod sums;
#[cfg(test)]
mod tests;
mod trees;
mod work;

use std::io::Read;
use std::num::NonZeroUsize;

use land::Symbol;
use lines::{Line, Lines};
pub use work::Progress;
use work::Workers;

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

/// Checks a proof, which may be compressed.
///
/// The error does not depend on `threads`. It is the first line that cannot be read; or else the first `small` line
/// that fails, since the other claims mean nothing without the trees; or else the first claim that fails; or else
/// the `winner` line.
///
/// ```
/// use std::num::NonZeroUsize;
/// use sprague_check::{Progress, verify};
///
/// let proof = "sprague-proof 1\ngame sprouts\nconvention normal\nposition 0\nwinner second\n0 0\nend\n";
/// let verdict = verify(proof.as_bytes(), NonZeroUsize::MIN, &Progress::default())?;
/// assert!(!verdict.first_wins);
/// # Ok::<(), sprague_check::Error>(())
/// ```
pub fn verify(input: impl Read, threads: NonZeroUsize, progress: &Progress) -> Result<Verdict, Error> {
    let mut lines = Lines::open(input)?;
    read_format(&mut lines)?;
    let misere = choice(&field(&mut lines, "convention")?, "misere", "normal")?;
    let position = field(&mut lines, "position")?;
    let lands = notation::read(&position.text, position.number)?;
    let winner = field(&mut lines, "winner")?;
    let goal = Goal { lands, first_wins: choice(&winner, "first", "second")?, line: winner.number };

    let check = if misere { misere::check } else { normal::check };
    let claims = check(&mut lines, &goal, &Workers { threads, progress })?;
    Ok(Verdict { position: position.text, misere, first_wins: goal.first_wins, claims })
}

/// What the head says, and the claims must show.
struct Goal {
    lands: Vec<Symbol>,
    first_wins: bool,
    line: u64,
}

fn invalid(line: u64, reason: impl Into<String>) -> Error {
    Error::Invalid { line, reason: reason.into() }
}

fn refused(line: u64, reason: &str) -> Error {
    Error::Refused(format!("line {line}: {reason}"))
}

fn read_format(lines: &mut Lines) -> Result<(), Error> {
    let version = field(lines, "sprague-proof")?;
    match notation::number(&version.text) {
        Some(1) => {}
        Some(2..) => {
            return Err(refused(version.number, "the format is newer than version 1, which this checker reads"));
        }
        _ => return Err(invalid(version.number, "expected the version of the format")),
    }
    let game = field(lines, "game")?;
    if game.text == "sprouts" { Ok(()) } else { Err(invalid(game.number, "expected `game sprouts`")) }
}

/// The next line without its first word, which must be `key`.
fn field(lines: &mut Lines, key: &str) -> Result<Line, Error> {
    let line = lines.expect_line()?;
    match line.words()[..] {
        [word, value] if word == key => Ok(Line { number: line.number, text: value.to_owned() }),
        _ => Err(invalid(line.number, format!("expected `{key}` and one more word"))),
    }
}

fn choice(field: &Line, yes: &str, no: &str) -> Result<bool, Error> {
    if field.text != yes && field.text != no {
        return Err(invalid(field.number, format!("expected `{yes}` or `{no}`")));
    }
    Ok(field.text == yes)
}
