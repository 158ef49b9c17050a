//! Has the search of either convention pick the claims of a proof, and hands them to the writer.

use std::io::Write;

use sprague_core::{Convention, Winner};
use sprague_search::proof::{Claim, HeapedSum, Theorem, prove};
use sprague_search::{MemoryCap, MisereSolver, MisereSolverExt, Solver, SolverExt};
use sprague_sprouts::{Land, Position as Lands, Scratch, Simplified};

use super::WriteProofError;
use super::writer::ProofWriter;
use crate::context::Context;
use crate::games::sprouts::{LandPieces, normal_solver};
use crate::sum::misere::MisereSum;
use crate::sum::search::misere_solver;

/// While a proof is made, the search gives up one part in so many of its memory.
const PROOF_SHARE_DIVISOR: usize = 3;
/// The lines that wait to be written take one part in so many of that. The rest is for picking the claims.
const TEXT_SHARE_DIVISOR: usize = 8;

/// Writes a whole proof, and returns how many claims it has.
pub(super) fn write(
    context: &mut Context,
    positions: &[Lands],
    convention: Convention,
    out: impl Write,
) -> Result<u64, WriteProofError> {
    match convention {
        Convention::Normal => with_room_for_proof(normal_solver(context), out, |solver, writer, max_bytes| {
            write_normal(solver, positions, writer, max_bytes)
        }),
        Convention::Misere => {
            // A proof has one limit for small lands.
            if let Some(largest) = positions.iter().max_by_key(|lands| lands.lives()) {
                LandPieces::suit_to(largest, context);
            }
            let rules = context.standard_sum.clone();
            with_room_for_proof(misere_solver(context, &rules), out, |solver, writer, max_bytes| {
                write_misere(solver, positions, writer, max_bytes)
            })
        }
    }
}

/// Lowers the memory cap of a solver while `work` runs with a writer and the bytes that it may take.
fn with_room_for_proof<S: MemoryCap, W: Write>(
    solver: &mut S,
    out: W,
    work: impl FnOnce(&mut S, ProofWriter<W>, usize) -> Result<u64, WriteProofError>,
) -> Result<u64, WriteProofError> {
    let cap = solver.memory_cap();
    let room = cap / PROOF_SHARE_DIVISOR;
    let text_bytes = room / TEXT_SHARE_DIVISOR;
    let writer = ProofWriter::new(out, text_bytes)?;
    solver.set_memory_cap(cap - room);
    let outcome = work(solver, writer, room - text_bytes);
    solver.set_memory_cap(cap);
    outcome
}

fn write_normal(
    solver: &mut Solver<Simplified>,
    positions: &[Lands],
    mut writer: ProofWriter<impl Write>,
    max_bytes: usize,
) -> Result<u64, WriteProofError> {
    let rules = solver.game().clone();
    writer.write_head(Convention::Normal)?;
    for lands in positions {
        let winner = Winner::when_mover_wins(solver.mover_wins(&rules.position(lands.lands()), 0)?);
        writer.write_winner(lands, winner)?;
    }
    let mut theorem = Theorem { sums: Vec::new(), evident: Vec::new() };
    // The search writes a rule's heap as these lands, and cancels them against real ones without a claim.
    for land in Land::of_heap(3) {
        theorem.evident.push(Claim { component: land.clone(), nimber: solver.nimber(std::slice::from_ref(land))? });
    }
    rules.log().clear();
    for lands in positions {
        theorem.sums.push(HeapedSum { parts: rules.position(lands.lands()), heap: 0 });
    }
    prove(solver, &theorem, max_bytes, &*writer.sink(), || writer.write_if_many().map_err(WriteProofError::Io))?;
    Ok(writer.finish(&rules.log().used())?)
}

fn write_misere(
    solver: &mut MisereSolver<MisereSum>,
    positions: &[Lands],
    mut writer: ProofWriter<impl Write>,
    max_bytes: usize,
) -> Result<u64, WriteProofError> {
    let rules = LandPieces::in_sum(solver.game()).rules().clone();
    writer.write_head(Convention::Misere)?;
    for lands in positions {
        let winner = Winner::when_mover_wins(solver.mover_wins(&LandPieces::pieces(lands.lands()))?);
        writer.write_winner(lands, winner)?;
    }
    writer.write_small_lives(rules.max_small_lives())?;
    rules.log().clear();
    let mut scratch = Scratch::default();
    let sums: Vec<_> =
        positions.iter().map(|lands| LandPieces::pieces_by(&rules, lands.lands(), &mut scratch)).collect();
    solver.prove(&sums, max_bytes, writer.sink(), || writer.write_if_many().map_err(WriteProofError::Io))?;
    Ok(writer.finish(&rules.log().used())?)
}
