//! `sprague solve`: who wins, and by which move.

mod answer;
mod batch;

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::time::Instant;

use sprague::proof::ProofError;
use sprague::store::Trust;
use sprague::{Budget, Position, Query, Solution, Solver, Winner};

use self::answer::{Written, write_json, write_text};
use crate::cluster::{Cluster, Helpers};
use crate::failure::{Exit, Failure};
use crate::keeping::Keeping;
use crate::limits::Limits;
use crate::output::Output;
use crate::progress::Watch;
use crate::subject::Subject;

/// This share of the memory cap is kept from the tables, for the claims of a proof and their text.
const PROOF_SHARE: usize = 3;

const EXAMPLES: &str = "\
Examples:
  sprague solve sprouts 11
  sprague solve sprouts '0*4.AB|0*2.AB' --nimber --all-moves
  sprague solve subtraction:1-3 11 --misere
  sprague solve nim 3 5 + wythoff 4 9 + sprouts 5
  sprague solve sprouts 20 --proof 20.proof --store results
  sprague solve nim --batch positions.txt";

/// Say who wins a position, and by which move
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
pub struct Solve {
    #[command(flatten)]
    subject: Subject,

    /// Find the Grundy number even where it costs more than the winner
    #[arg(long)]
    nimber: bool,

    /// Find every winning move, not just one
    #[arg(long)]
    all_moves: bool,

    /// Answer with one JSON object on one line
    #[arg(long)]
    json: bool,

    /// Solve one position a line (- is standard input) with shared tables, and answer each with a line of JSON.
    /// If no GAME is given, each line starts with its own
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,

    /// Write a certificate of who wins a Sprouts position, for `sprague verify`
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    proof: Option<PathBuf>,

    #[command(flatten)]
    keeping: Keeping,

    #[command(flatten)]
    limits: Limits,

    #[command(flatten)]
    cluster: Cluster,
}

impl Solve {
    pub fn run(self) -> Result<Exit, Failure> {
        self.cluster.run(&self.limits, |budget, helpers| match &self.batch {
            Some(path) => self.run_batch(path, budget, helpers),
            None => self.run_one(budget, helpers),
        })
    }

    fn run_one(&self, mut budget: Budget, helpers: &dyn Helpers) -> Result<Exit, Failure> {
        let mut out = BufWriter::new(io::stdout().lock());
        let position: Position = self.subject.read()?;
        if self.proof.is_some() && !position.has_proofs() {
            return Err(Failure::Message(ProofError::NotSprouts.to_string()));
        }
        let output = self.proof.as_deref().map(Output::new).transpose()?;
        if output.is_some() {
            budget.memory -= budget.memory / PROOF_SHARE;
        }
        let (kept, time_limit) = (self.keeping.open(&budget)?, budget.time_limit);
        let mut solver = kept.solver(budget, if output.is_some() { Trust::Proved } else { Trust::All });
        helpers.serve(&mut solver);
        if !self.json {
            writeln!(out, "{}", self.subject.heading(&position))?;
            out.flush()?;
        }
        let solution = self.solve(&mut solver, &position);
        kept.sync().and(helpers.check())?;
        if !self.json {
            write_text(&mut out, &solution)?;
        }
        solver.set_time_limit(time_limit.map(|limit| limit.saturating_sub(solution.elapsed)));
        let output = output.filter(|_| solution.winner != Winner::Unknown);
        let written = output.map(|output| self.prove(&mut solver, &position, &output)).transpose()?;
        kept.sync().and(helpers.check())?;
        if self.json {
            write_json(&mut out, &solution, written.as_ref())?;
        } else if let Some(written) = &written {
            writeln!(out, "Proof:  {written}")?;
        }
        out.flush()?;
        Ok(Exit::after(if let Some(Written::Not { stop, .. }) = written { Some(stop) } else { solution.stop }))
    }

    fn prove(&self, solver: &mut Solver, position: &Position, output: &Output) -> Result<Written, Failure> {
        let started = Instant::now();
        let proof = match Watch::during(solver.progress(), || solver.prove(position, self.subject.convention())) {
            Ok(proof) => proof,
            Err(ProofError::Stopped(stop)) => return Ok(Written::Not { reason: stop.to_string(), stop }),
            Err(error) => return Err(Failure::Message(error.to_string())),
        };
        let write = |file: &mut File| proof.write(&mut *file).and_then(|()| file.metadata());
        let bytes = output.write(|file| write(file).map_err(|error| output.unwritable(error)))?.len();
        Ok(Written::Whole { claims: proof.claims() as u64, bytes, seconds: started.elapsed().as_micros() as f64 / 1e6 })
    }

    fn solve(&self, solver: &mut Solver, position: &Position) -> Solution {
        let mut query = Query::new(self.subject.convention());
        query.nimber = self.nimber;
        query.all_moves = self.all_moves;
        Watch::during(solver.progress(), || solver.solve(position, query))
    }
}
