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

use std::io::{self, BufWriter, Write};

use sprague_core::{Convention, Stop, Winner};
use sprague_search::{Note, Scribe, Sum, Term};
use sprague_sprouts::{MAX_SPOTS, Position as Lands, Simplified};

use crate::context::Context;
use crate::mixed::{Mixed, Piece};
use crate::model::Position;
use crate::solver::Solver;
use crate::spelling::{write_lands, write_sum, write_terms};

const VERSION: u32 = 2;
const COMPRESSION: i32 = 3;
/// The claims may take this share of the budget's memory, on top of the tables.
const SHARE: usize = 5;

/// The claims that show who wins a position.
#[derive(Clone, Debug)]
pub struct Proof {
    head: String,
    definitions: Vec<String>,
    claims: Vec<String>,
}

/// Why there is no proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProofError {
    /// The position is not one of Sprouts.
    #[error("proofs are for Sprouts alone; for other games `explain` gives the argument")]
    NotSprouts,
    /// A sum has more lives than a proof may start from.
    #[error("a proof is for a position of up to {} lives", 3 * MAX_SPOTS)]
    TooLarge,
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl Position {
    /// Whether [`Solver::prove`] takes it.
    pub fn has_proofs(&self) -> bool {
        self.0.lands().is_some()
    }
}

impl Solver {
    /// Proves who wins. That is quick after [`solve`](Self::solve), and otherwise includes the search.
    ///
    /// A proof never rests on imported values, so from now on this solver does without them.
    pub fn prove(&mut self, position: &Position, convention: Convention) -> Result<Proof, ProofError> {
        let lands = position.0.lands().ok_or(ProofError::NotSprouts)?;
        if lands.lives() > 3 * MAX_SPOTS {
            return Err(ProofError::TooLarge);
        }
        self.context.restart().distrust_imports();
        let mut proof = Proof { head: String::new(), definitions: Vec::new(), claims: Vec::new() };
        let mover_wins = match convention {
            Convention::Normal => proof.add_nimbers(&lands, &mut self.context)?,
            Convention::Misere => proof.add_lost_sums(&lands, &mut self.context)?,
        };
        let (position, winner) = (write_lands(&lands), Winner::when_mover_wins(mover_wins));
        proof.head = format!(
            "sprague-proof {VERSION}\ngame sprouts\nconvention {convention}\nposition {position}\nwinner {winner}"
        );
        proof.claims.sort_unstable();
        proof.claims.dedup();
        Ok(proof)
    }
}

impl Proof {
    /// How many positions it gives the value of.
    pub fn claims(&self) -> usize {
        self.claims.len()
    }

    /// Writes it, compressed.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let mut encoder = zstd::Encoder::new(out, COMPRESSION)?;
        encoder.include_checksum(true)?;
        let mut text = BufWriter::new(encoder);
        [&self.head]
            .into_iter()
            .chain(&self.definitions)
            .chain(&self.claims)
            .try_for_each(|line| writeln!(text, "{line}"))?;
        writeln!(text, "end")?;
        text.into_inner()?.finish()?.flush()
    }

    fn add_nimbers(&mut self, lands: &Lands, context: &mut Context) -> Result<bool, Stop> {
        let (room, solver) = (context.budget.memory / SHARE, context.sprouts());
        let lands = Simplified::position(lands.lands());
        let mover_wins = solver.mover_wins(&lands, 0)?;
        let claims = solver.proof(&lands, 0, room)?;
        // The search writes a rule's heap as this land, and cancels it against a real one without a claim.
        self.claims.push("1 1".to_owned());
        let rules = Simplified::RULES.lines().filter(|line| !line.starts_with('#'));
        self.definitions.extend(rules.map(|rule| format!("rule {rule}")));
        self.claims.extend(claims.into_iter().map(|(land, nimber)| format!("{} {nimber}", write_lands(&land))));
        Ok(mover_wins)
    }

    fn add_lost_sums(&mut self, lands: &Lands, context: &mut Context) -> Result<bool, Stop> {
        let pieces: Vec<Piece> = lands.lands().iter().map(Piece::land).collect();
        let (room, solver) = (context.budget.memory / SHARE, context.mixed(&Mixed::default()));
        let mover_wins = solver.mover_wins(&pieces)?;
        let small = solver.proof(&pieces, room, self)?;
        let trees = self.definitions.len();
        self.definitions
            .extend(small.iter().filter_map(Piece::as_land).map(|land| format!("small {}", write_lands(&land))));
        self.definitions[trees..].sort_unstable();
        Ok(mover_wins)
    }
}

#[doc(hidden)]
impl Scribe<Piece> for Proof {
    fn tree(&mut self, options: &[Term]) -> u32 {
        self.definitions.push(format!("tree {}", write_terms(options)));
        self.definitions.len() as u32
    }

    fn lost(&mut self, sum: &Sum<Piece>, _: Note) {
        self.claims.extend(write_sum(sum).map(|sum| format!("lost {sum}")));
    }
}
