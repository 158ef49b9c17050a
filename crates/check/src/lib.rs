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
//! | `trees`, `forest` | 6, the simplest forms of lands and parts |
//! | `rules` | 7, the rules that replace regions, and the forms of a sum |
//! | `misere` | 8, the claims of misère play |
//! | `head`, `notation`, `lines`, `input` | the reading of the file |
//! | `claims`, `shards`, `tape` | where the claims are kept, in memory or on the disk |
//! | `workers`, `memo` | the threads, which check every claim, and the results that they remember |
//!
//! `canonical` and `ranking` choose distinct names for the links of a land, `hash` and `filter` skip lands that cannot
//! match, and `history` tries likely moves first. A bad choice or a bad hash could make the checker refuse a true proof, but not accept a false one.

mod canonical;
mod claims;
mod classes;
mod error;
mod filter;
mod forest;
mod hash;
mod head;
mod history;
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
mod shards;
mod spelling;
mod tape;
#[cfg(test)]
mod tests;
mod trees;
mod version;
mod workers;

use std::io::Read;

pub use crate::error::Error;
use crate::head::Head;
use crate::lines::Lines;
use crate::workers::Workers;
pub use crate::workers::{Progress, Resources};

/// What a valid proof shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// Who wins each position that the proof is about, in the order of the file. There is at least one.
    pub outcomes: Vec<Outcome>,
    /// Whether the player who makes the last move loses.
    pub misere: bool,
    /// The number of lines between the head and `end`, without blank lines and comments.
    pub claims: u64,
}

/// Who wins a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The position, as the file spells it.
    pub position: String,
    /// Whether the player to move wins.
    pub first_wins: bool,
}

/// Checks a proof, which may be compressed.
///
/// ```
/// let proof = "sprague-proof 4
/// game sprouts
/// convention normal
/// position 0
/// winner second
/// 0 0
/// AB|AB 1
/// end";
/// let verdict = sprague_check::verify(proof.as_bytes(), Default::default(), &Default::default())?;
/// assert!(!verdict.outcomes[0].first_wins);
/// # Ok::<(), sprague_check::Error>(())
/// ```
///
/// # Errors
///
/// Fails if the proof is wrong, is past a limit, or cannot be read. The error does not depend on the resources. It names
/// the first line that cannot be read; or else the first `rule` or `small` line that fails, since the claims mean
/// nothing without them; or else the first claim that fails; or else the first such `winner` line.
pub fn verify(input: impl Read, resources: Resources, progress: &Progress) -> Result<Verdict, Error> {
    let mut lines = Lines::open(input)?;
    let head = Head::read(&mut lines)?;
    let check = if head.misere { misere::check } else { normal::check };
    check(&head, &mut lines, &Workers::new(resources, progress))?;

    let mut outcomes = Vec::new();
    for statement in head.statements {
        outcomes.push(Outcome { position: statement.position_text, first_wins: statement.first_wins });
    }
    Ok(Verdict { outcomes, misere: head.misere, claims: lines.claim_count() })
}
