//! Certificates for Sprouts, which `sprague verify` checks. `docs/proofs.md` gives the format.
//!
//! ```
//! use sprague::{Budget, Convention, Solver};
//!
//! let proof = Solver::new(Budget::default()).prove(&"sprouts 6".parse()?, Convention::Normal)?;
//! let mut file = Vec::new();
//! proof.write(&mut file)?;
//! assert!(proof.claims() > 1 && !file.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod claims;
mod writer;

use std::io::{self, Write};

use sprague_core::{Convention, Stop};
use sprague_sprouts::MAX_SPOTS;

use crate::game::Position;
use crate::games::sprouts::lands_of;
use crate::solver::Solver;

/// The most lives of the position of a proof: those of the largest start.
const MAX_LIVES: usize = 3 * MAX_SPOTS;
/// The most positions that one proof is about.
pub const MAX_POSITIONS: usize = 100_000;

/// The claims that show who wins a position, compressed.
#[derive(Clone, Debug)]
pub struct Proof {
    file: Vec<u8>,
    claims: usize,
}

/// Why there is no proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProofError {
    /// The position is not one of Sprouts.
    #[error("proofs are for Sprouts alone; for other games `explain` gives the argument")]
    NotSprouts,
    /// A sum has more lives than a proof may start from.
    #[error("a proof is for a position of up to {MAX_LIVES} lives")]
    TooLarge,
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// No position was given, or too many.
    #[error("a proof covers at least 1 position, and at most {MAX_POSITIONS}")]
    PositionCount,
}

/// Why a proof was not written to its end.
#[derive(Debug, thiserror::Error)]
pub enum WriteProofError {
    /// There is no proof.
    #[error(transparent)]
    Proof(#[from] ProofError),
    /// The output failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<Stop> for WriteProofError {
    fn from(stop: Stop) -> Self {
        Self::Proof(stop.into())
    }
}

impl Position {
    /// Whether [`Solver::prove`] takes it.
    pub fn has_proofs(&self) -> bool {
        lands_of(self).is_some()
    }
}

impl Solver {
    /// Proves who wins, as [`write_proof`](Self::write_proof) does, and holds the file in memory.
    ///
    /// # Errors
    ///
    /// If the position is not one of Sprouts or is too large, or the budget runs out.
    pub fn prove(&mut self, position: &Position, convention: Convention) -> Result<Proof, ProofError> {
        let mut file = Vec::new();
        match self.write_proof(std::slice::from_ref(position), convention, &mut file) {
            Ok(claims) => Ok(Proof { file, claims: claims as usize }),
            Err(WriteProofError::Proof(error)) => Err(error),
            // Writing to memory fails only for want of it.
            Err(WriteProofError::Io(_)) => Err(Stop::Memory.into()),
        }
    }

    /// Writes one proof of who wins each position, as it is made. Returns how many positions it gives the value of.
    ///
    /// That is quick after [`solve`](Self::solve), and otherwise includes the search. A solver
    /// [without a store](Self::with_store) also searches again for the results that its tables have dropped.
    ///
    /// The proof is made within the budget's memory: meanwhile the tables give up a third of theirs, and drop what no
    /// longer fits. A proof never rests on imported values, so from now on this solver does without them.
    ///
    /// ```
    /// use sprague::{Budget, Convention, Solver};
    ///
    /// let starts = ["sprouts 5".parse()?, "sprouts 6".parse()?];
    /// let claims = Solver::new(Budget::default()).write_proof(&starts, Convention::Normal, std::io::sink())?;
    /// assert!(claims > 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a position is not one of Sprouts or is too large, the budget runs out, or `out` fails. What has been written
    /// by then lacks its last line, so no checker accepts it.
    pub fn write_proof(
        &mut self,
        positions: &[Position],
        convention: Convention,
        out: impl Write,
    ) -> Result<u64, WriteProofError> {
        if !(1..=MAX_POSITIONS).contains(&positions.len()) {
            return Err(ProofError::PositionCount.into());
        }
        let mut all_lands = Vec::new();
        for position in positions {
            let lands = lands_of(position).ok_or(ProofError::NotSprouts)?;
            if lands.lives() > MAX_LIVES {
                return Err(ProofError::TooLarge.into());
            }
            all_lands.push(lands);
        }
        let context = self.context.restart();
        context.distrust_imports();
        claims::write(context, &all_lands, convention, out)
    }
}

impl Proof {
    /// How many positions it gives the value of.
    pub fn claims(&self) -> usize {
        self.claims
    }

    /// Writes it, compressed.
    ///
    /// # Errors
    ///
    /// If `out` cannot be written to.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        out.write_all(&self.file)?;
        out.flush()
    }
}
