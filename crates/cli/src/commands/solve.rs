//! `sprague solve`: who wins, and by which move.

mod answer;
mod batch;
mod coverage;
mod run_batch;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::time::Instant;

use sprague::proof::ProofError;
use sprague::store::Trust;
use sprague::{Budget, Convention, Position, Query, Solution, Solver, Winner};

use crate::cluster::{ClusterArgs, Workers};
use crate::failure::{Exit, Failure};
use crate::game_args::GameArgs;
use crate::limits::{self, LimitArgs};
use crate::output::{self, Input, Output};
use crate::progress::ProgressLine;
use crate::store_args::{StoreArgs, has_sprouts};
use crate::{machine, proof_file, render};

/// The end of the command's help.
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
pub struct SolveCommand {
    #[command(flatten)]
    game: GameArgs,

    /// Find the Grundy number even where it costs more than the winner; with --misere, the misère nimber and the genus
    #[arg(long)]
    nimber: bool,

    /// Find every winning move, not just one
    #[arg(long)]
    all_moves: bool,

    /// Do not look for a winning move
    #[arg(long, conflicts_with = "all_moves")]
    winner_only: bool,

    /// List every option with its winner, as far as the limits allow
    #[arg(long)]
    options: bool,

    /// Answer with one JSON object on one line
    #[arg(long)]
    json: bool,

    /// Solve one position a line (- is standard input) with shared tables, and answer each with a line of JSON.
    /// If no GAME is given, each line starts with its own
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,

    /// Write a certificate of who wins a Sprouts position, or each one of a batch, for `sprague verify`
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,

    #[command(flatten)]
    store: StoreArgs,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    cluster: ClusterArgs,
}

impl SolveCommand {
    pub fn run(self) -> Result<Exit, Failure> {
        output::check_stdout_spares(&self.inputs())?;
        self.cluster.run(&self.limits, |budget, workers| match &self.batch {
            Some(path) => self.run_batch(path, budget, workers),
            None => self.run_one(budget, workers),
        })
    }

    /// The files that the command reads.
    fn inputs(&self) -> Vec<Input> {
        let mut inputs = self.store.inputs();
        inputs.extend(self.game.inputs());
        if let Some(path) = &self.batch {
            inputs.push(Input::file(path));
        }
        inputs
    }

    /// Solves the position in the arguments, and proves the answer if that is asked for.
    fn run_one(&self, mut budget: Budget, workers: &dyn Workers) -> Result<Exit, Failure> {
        let started = Instant::now();
        let position: Position = self.game.read()?;
        limits::deduct_time_since(started, &mut budget);
        let proof_output = self.proof_output(position.has_proofs())?;
        let trust = if proof_output.is_some() { Trust::Proved } else { Trust::All };
        let time_limit = budget.time_limit;
        let store = match proof_output {
            Some(_) => self.store.open_for_proof(&budget)?,
            None => self.store.open_for(&position, &budget)?,
        };
        let mut solver = store.solver(budget, trust);
        workers.serve(&mut solver);

        let mut out = BufWriter::new(io::stdout().lock());
        if !self.json {
            writeln!(out, "{}", self.game.heading(&position))?;
            out.flush()?;
        }
        let solution = self.solve_showing_progress(&mut solver, &position);
        store.sync()?;
        workers.check()?;
        // The notes of the position were told when it was read.
        for note in solution.notes.iter().filter(|note| !position.notes().contains(note)) {
            render::note(note);
        }
        if !self.json {
            answer::write_text(&mut out, &solution)?;
        }
        render::cause(&solution);

        let mut proof_report = None;
        if let Some(output) = proof_output
            && solution.winner != Winner::Unknown
        {
            // The search and the proof share one time limit.
            solver.set_time_limit(time_limit.map(|limit| limit.saturating_sub(solution.elapsed)));
            proof_report = Some(proof_file::write(&mut solver, &[position], self.game.convention(), &output)?);
            store.sync()?;
            workers.check()?;
        }
        if self.json {
            answer::write_json(&mut out, &solution, proof_report.as_ref(), machine::peak_memory())?;
        } else if let Some(report) = &proof_report {
            writeln!(out, "Proof:  {report}")?;
        }
        out.flush()?;

        Ok(Exit::after(proof_report.and_then(|report| report.stop()).or(solution.stop)))
    }

    fn solve_showing_progress(&self, solver: &mut Solver, position: &Position) -> Solution {
        if self.store.is_given() && has_sprouts(position) {
            ProgressLine::during_with_store(solver.progress(), || self.solve(solver, position))
        } else {
            ProgressLine::during(solver.progress(), || self.solve(solver, position))
        }
    }

    fn solve(&self, solver: &mut Solver, position: &Position) -> Solution {
        let mut query = Query::new(self.game.convention());
        query.nimber = self.nimber;
        query.all_moves = self.all_moves;
        query.options = self.options;
        query.winner_only = self.winner_only;
        let mut solution = solver.solve(position, query);
        let notes = self.notes_on_ignored_flags(position, &solution);
        solution.notes.extend(notes);
        solution
    }

    /// The notes on flags that the library knows nothing of, and that did nothing for this position.
    fn notes_on_ignored_flags(&self, position: &Position, solution: &Solution) -> Vec<String> {
        let mut notes = Vec::new();
        if has_sprouts(position) {
            return notes;
        }
        if self.store.is_given() {
            notes.push(render::ignored("--store", "a store keeps only results about Sprouts"));
        }
        // The ranks also share the search of a misère sum of other games.
        let searched_misere_sum = solution.convention == Convention::Misere && solution.stats.options > 0;
        if self.cluster.is_given() && !searched_misere_sum {
            notes.push(render::ignored("--cluster", "this position has no search to share among ranks"));
        }
        notes
    }

    /// The file that `--proof` names. A proof that could not be made or written is refused before the search.
    fn proof_output(&self, has_proofs: bool) -> Result<Option<Output>, Failure> {
        let Some(path) = &self.proof else {
            return Ok(None);
        };
        if !has_proofs {
            return Err(ProofError::NotSprouts.into());
        }
        let mut output = Output::sparing(path, self.inputs());
        // The folder is made only after the other checks, so that a refused path leaves nothing behind.
        if matches!(output, Err(Failure::CannotWrite { .. })) {
            self.store.make_folder_if_it_holds(path);
            output = Output::sparing(path, self.inputs());
        }
        Ok(Some(output?))
    }
}
