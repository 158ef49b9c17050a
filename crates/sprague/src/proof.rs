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
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use sprague_core::{Convention, Stop, Winner};
use sprague_search::proof::Claim;
use sprague_search::sink::{NamedSum, Note, ResultSink, Term};
use sprague_search::{MemoryCap, MisereSolver, MisereSolverExt, Solver as NormalSolver, SolverExt};
use sprague_sprouts::{Land, MAX_SPOTS, Position as Lands, Simplified};

use crate::game::Position;
use crate::games::sprouts::spelling::{write_lands, write_sum, write_terms};
use crate::games::sprouts::{LandPieces, lands_of, normal_solver};
use crate::solver::Solver;
use crate::sum::misere::MisereSum;
use crate::sum::search::misere_solver;

/// The version of the format that is written.
const VERSION: u32 = 3;
/// The level of zstd's compression.
const COMPRESSION_LEVEL: i32 = 3;
/// The most lives of the position of a proof: those of the largest start.
const MAX_LIVES: usize = 3 * MAX_SPOTS;
/// While a proof is made, the search gives up one part in so many of its memory.
const PROOF_SHARE_DIVISOR: usize = 3;
/// The claims may take so many fifteenths of the memory cap. The rest of what the search gives up is for their text.
const CLAIM_FIFTEENTHS: usize = 2;

/// The claims that show who wins a position.
#[derive(Clone, Debug)]
pub struct Proof {
    head: String,
    body: Body,
}

/// The lines of a proof after its head.
#[derive(Clone, Debug, Default)]
struct Body {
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
    #[error("a proof is for a position of up to {MAX_LIVES} lives")]
    TooLarge,
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl Position {
    /// Whether [`Solver::prove`] takes it.
    pub fn has_proofs(&self) -> bool {
        lands_of(self).is_some()
    }
}

impl Solver {
    /// Proves who wins. That is quick after [`solve`](Self::solve), and otherwise includes the search.
    ///
    /// The proof is made within the budget's memory: meanwhile the tables give up a third of theirs, and drop what no
    /// longer fits. A proof never rests on imported values, so from now on this solver does without them.
    ///
    /// # Errors
    ///
    /// If the position is not one of Sprouts or is too large, or the budget runs out.
    pub fn prove(&mut self, position: &Position, convention: Convention) -> Result<Proof, ProofError> {
        let lands = lands_of(position).ok_or(ProofError::NotSprouts)?;
        if lands.lives() > MAX_LIVES {
            return Err(ProofError::TooLarge);
        }
        let context = self.context.restart();
        context.distrust_imports();
        let max_bytes = context.budget.memory / 15 * CLAIM_FIFTEENTHS;
        let (winner, mut body) = match convention {
            Convention::Normal => {
                with_room_for_proof(normal_solver(context), |solver| prove_normal(solver, &lands, max_bytes))?
            }
            Convention::Misere => {
                LandPieces::suit_to(&lands, context);
                let rules = context.standard_sum.clone();
                with_room_for_proof(misere_solver(context, &rules), |solver| prove_misere(solver, &lands, max_bytes))?
            }
        };
        body.claims.sort_unstable();
        body.claims.dedup();
        let position = write_lands(&lands);
        let head = format!(
            "sprague-proof {VERSION}\ngame sprouts\nconvention {convention}\nposition {position}\nwinner {winner}"
        );
        Ok(Proof { head, body })
    }
}

impl Proof {
    /// How many positions it gives the value of.
    pub fn claims(&self) -> usize {
        self.body.claims.len()
    }

    /// Writes it, compressed.
    ///
    /// # Errors
    ///
    /// If `out` cannot be written to.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let mut encoder = zstd::Encoder::new(out, COMPRESSION_LEVEL)?;
        encoder.include_checksum(true)?;
        let mut text = BufWriter::new(encoder);
        writeln!(text, "{}", self.head)?;
        for line in self.body.definitions.iter().chain(&self.body.claims) {
            writeln!(text, "{line}")?;
        }
        writeln!(text, "end")?;
        text.into_inner()?.finish()?.flush()
    }
}

/// Lowers the memory cap of a solver while `work` runs.
fn with_room_for_proof<S: MemoryCap, T>(solver: &mut S, work: impl FnOnce(&mut S) -> T) -> T {
    let cap = solver.memory_cap();
    solver.set_memory_cap(cap - cap / PROOF_SHARE_DIVISOR);
    let result = work(solver);
    solver.set_memory_cap(cap);
    result
}

fn prove_normal(
    solver: &mut NormalSolver<Simplified>,
    lands: &Lands,
    max_bytes: usize,
) -> Result<(Winner, Body), Stop> {
    let rules = solver.game().clone();
    let winner = Winner::when_mover_wins(solver.mover_wins(&rules.position(lands.lands()), 0)?);
    rules.log().clear();
    let mut claims = sprague_search::proof::claims(solver, &rules.position(lands.lands()), 0, max_bytes)?;
    // The search writes a rule's heap as these lands, and cancels them against real ones without a claim.
    for land in Land::of_heap(3) {
        claims.push(Claim { component: land.clone(), nimber: solver.nimber(std::slice::from_ref(land))? });
    }
    let claims = claims.iter().map(|claim| format!("{} {}", write_lands(&claim.component), claim.nimber)).collect();
    Ok((winner, Body { definitions: rule_lines(&rules), claims }))
}

fn prove_misere(solver: &mut MisereSolver<MisereSum>, lands: &Lands, max_bytes: usize) -> Result<(Winner, Body), Stop> {
    let rules = LandPieces::in_sum(solver.game()).rules().clone();
    let winner = Winner::when_mover_wins(solver.mover_wins(&LandPieces::pieces(lands.lands()))?);
    rules.log().clear();
    let sink = Arc::new(BodySink::default());
    solver.prove(&LandPieces::pieces_by(&rules, lands.lands()), max_bytes, sink.clone())?;
    let Body { definitions: trees, claims } = std::mem::take(&mut *sink.body());
    let mut definitions = rule_lines(&rules);
    definitions.push(format!("small-lives {}", rules.max_small_lives()));
    definitions.extend(trees);
    Ok((winner, Body { definitions, claims }))
}

/// The lines of the rules that have been applied since the log was cleared.
fn rule_lines(rules: &Simplified) -> Vec<String> {
    rules.log().used().iter().map(|rule| format!("rule {rule}")).collect()
}

/// Writes the trees and the lost sums of a misère proof as lines.
#[derive(Default)]
struct BodySink(Mutex<Body>);

impl BodySink {
    fn body(&self) -> MutexGuard<'_, Body> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ResultSink for BodySink {
    /// The name of a tree is the number of its line among the definitions.
    fn add_tree(&self, options: &[Term]) -> Option<u32> {
        let mut body = self.body();
        body.definitions.push(format!("tree {}", write_terms(options)));
        Some(body.definitions.len() as u32)
    }

    fn add_lost_sum(&self, sum: &NamedSum<&[u8]>, _: Note) {
        if let Some(sum) = write_sum(sum) {
            self.body().claims.push(format!("lost {sum}"));
        }
    }
}
