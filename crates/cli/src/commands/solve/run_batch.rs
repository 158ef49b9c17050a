//! Answers the positions of `solve --batch` with one solver, and proves the answers in one file.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::Duration;

use serde_json::json;
use sprague::store::Trust;
use sprague::{Budget, Position, Rules, Solution, Solver};

use super::batch::Batch;
use super::coverage::Coverage;
use super::{SolveCommand, answer};
use crate::cluster::Workers;
use crate::failure::{Exit, Failure};
use crate::machine::PeakGauge;
use crate::output::Output;
use crate::progress::ProgressLine;
use crate::store_args::has_sprouts;
use crate::{proof_file, render};

/// An answer of a batch is quick if it takes less than this.
const QUICK_ANSWER: Duration = Duration::from_millis(100);

/// After so many quick answers in a row, a batch stops showing progress, whose thread would cost more than the answer.
const QUICK_ANSWERS_BEFORE_QUIET: u64 = 100;

/// The proof of a batch, before it is written.
struct BatchProof {
    output: Output,
    coverage: Coverage,
}

impl SolveCommand {
    /// Answers each position of a file with a line of JSON. A proof gets a last line of its own.
    pub(super) fn run_batch(&self, path: &Path, budget: Budget, workers: &dyn Workers) -> Result<Exit, Failure> {
        let rules: Option<Rules> = if self.game.is_empty() { None } else { Some(self.game.read()?) };
        let may_have_proofs =
            rules.as_ref().is_none_or(|rules| rules.position("0").is_ok_and(|empty| empty.has_proofs()));
        let proof_output = self.proof_output(may_have_proofs)?;
        let mut proof = proof_output.map(|output| BatchProof { output, coverage: Coverage::default() });
        let mut batch = Batch::open(path, rules, &budget)?;
        let store = if proof.is_some() { self.store.open_for_proof(&budget)? } else { self.store.open(&budget)? };
        let mut solver = store.solver(budget, if proof.is_some() { Trust::Proved } else { Trust::All });
        workers.serve(&mut solver);

        let mut out = BufWriter::new(io::stdout().lock());
        let mut exit = Exit::Answered;
        let mut is_empty = true;
        let mut peak_gauge = PeakGauge::default();
        let mut quick_answers = 0;
        while exit != Exit::Interrupted
            && let Some(line) = batch.next_position()?
        {
            is_empty = false;
            match line {
                Ok(position) => {
                    let solution = self.solve_one_of_many(&mut solver, &position, quick_answers);
                    quick_answers = if solution.elapsed < QUICK_ANSWER { quick_answers + 1 } else { 0 };
                    workers.check()?;
                    answer::write_json(&mut out, &solution, None, peak_gauge.recent())?;
                    exit = exit.max(Exit::after(solution.stop));
                    if let Some(proof) = &mut proof {
                        proof.coverage.add(position, solution.winner)?;
                    }
                }
                Err(bad_line) => {
                    render::json(&mut out, &bad_line)?;
                    exit = exit.max(Exit::BadInput);
                }
            }
        }
        if is_empty {
            render::note("the batch holds no position");
        }
        store.sync()?;

        let Some(proof) = proof else { return Ok(exit) };
        if exit == Exit::Interrupted {
            render::note("no proof is written, since the work was interrupted");
        } else if proof.coverage.positions().is_empty() {
            render::note("no proof is written, since no position of Sprouts was settled");
            exit = if exit == Exit::Answered { Exit::BadInput } else { exit };
        } else {
            exit = exit.max(self.write_batch_proof(&mut solver, &proof, &mut out)?);
            store.sync()?;
            workers.check()?;
        }
        Ok(exit)
    }

    /// `quick_answers` is how many answers in a row have just been quick.
    fn solve_one_of_many(&self, solver: &mut Solver, position: &Position, quick_answers: u64) -> Solution {
        match (has_sprouts(position), quick_answers < QUICK_ANSWERS_BEFORE_QUIET) {
            (true, true) => self.solve_showing_progress(solver, position),
            (false, false) => self.solve(solver, position),
            _ => ProgressLine::during_one_of_many(solver.progress(), || self.solve(solver, position)),
        }
    }

    fn write_batch_proof(
        &self,
        solver: &mut Solver,
        proof: &BatchProof,
        out: &mut impl Write,
    ) -> Result<Exit, Failure> {
        let positions = proof.coverage.positions();
        let report = proof_file::write(solver, positions, self.game.convention(), &proof.output)?;
        if let Some(stop) = report.stop() {
            render::note(&format!("no proof is written, since {stop}"));
        } else if let Some(left_out) = proof.coverage.left_out() {
            render::note(&format!("answers left out of the proof, as unknown or not about Sprouts: {left_out}"));
        }
        render::json(out, &json!({"proof": report, "positions": positions.len()}))?;
        Ok(Exit::after(report.stop()))
    }
}
