//! Checks proofs about Sprouts, by the rules of `docs/proofs.md`. It shares no code with the solver, so that a mistake
//! would have to be made twice.
//!
//! # How to read it
//!
//! Read `docs/proofs.md` first, and then the modules in this order. The numbers are those of its section "What the
//! checker takes for granted".
//!
//! | module | what it holds |
//! | --- | --- |
//! | `land` | how a position is stored |
//! | `moves` | 1, the moves |
//! | `reduce`, `classes` | 2, the reductions |
//! | `spelling` | 3, sameness |
//! | `normal` | 5, the claims of normal play |
//! | `rules` | 6, the rules that replace regions, the test that proves them, and the forms of a sum |
//! | `trees`, `misere` | 7, the claims of misère play |
//! | `head`, `notation`, `lines`, `input` | the reading of the file |
//! | `workers`, `memo` | the threads, which check every claim, and the results that they remember |
//!
//! `canonical` and `ranking` choose distinct names for the links of a land, and `hash` helps to skip lands that cannot
//! match. A bad choice or a bad hash could make the checker refuse a true proof, but not accept a false one.

mod canonical;
mod classes;
mod error;
mod hash;
mod head;
mod input;
mod land;
mod lines;
mod memo;
mod misere;
mod moves;
mod normal;
mod notation;
mod ranking;
mod reduce;
mod rules;
mod spelling;
#[cfg(test)]
mod tests;
mod trees;
mod version;
mod workers;

use std::io::Read;
use std::num::NonZeroUsize;

pub use crate::error::Error;
use crate::error::Fault;
use crate::head::Head;
use crate::lines::Lines;
pub use crate::workers::Progress;
use crate::workers::Workers;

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

/// Checks a proof, which may be compressed.
///
/// ```
/// use std::num::NonZeroUsize;
///
/// let proof = "sprague-proof 3
/// game sprouts
/// convention normal
/// position 0
/// winner second
/// 0 0
/// AB|AB 1
/// end";
/// let verdict = sprague_check::verify(proof.as_bytes(), NonZeroUsize::MIN, &Default::default())?;
/// assert!(!verdict.first_wins);
/// # Ok::<(), sprague_check::Error>(())
/// ```
///
/// # Errors
///
/// Fails if the proof is wrong, is past a limit, or cannot be read. The error does not depend on `threads`. It names
/// the first line that cannot be read; or else the first `rule` or `small` line that fails, since the claims mean
/// nothing without them; or else the first claim that fails; or else the `winner` line.
pub fn verify(input: impl Read, threads: NonZeroUsize, progress: &Progress) -> Result<Verdict, Error> {
    let mut lines = Lines::open(input)?;
    let head = Head::read(&mut lines)?;
    let workers = Workers::new(threads, progress);

    let check_claims = if head.misere { misere::check } else { normal::check };
    let winner_is_shown = check_claims(&head, &mut lines, &workers)?;
    if !winner_is_shown {
        return Err(Fault::WinnerNotShown.at(head.winner_line));
    }
    Ok(Verdict {
        position: head.position_text,
        misere: head.misere,
        first_wins: head.first_wins,
        claims: lines.claim_count(),
    })
}
