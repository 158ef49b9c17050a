//! `sprague solve`: who wins, and by which move.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::json;
use sprague::proof::ProofError;
use sprague::store::Trust;
use sprague::{Budget, ParseError, Position, Query, Rules, Solution, Solver, Stop, Winner};

use crate::batch::{Line, Lines};
use crate::cluster::{Cluster, Helpers};
use crate::failure::{Exit, Failure};
use crate::keeping::Keeping;
use crate::limits::Limits;
use crate::output::Output;
use crate::progress::Watch;
use crate::subject::Subject;
use crate::{machine, render, units};

/// The most bytes on a line of a batch, and how many times its length a line may take once it is read.
const LINE_LIMIT: usize = 32 << 20;
const LINE_GROWTH: usize = 100;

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

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    solution: &'a Solution,
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<&'a Written>,
    stats: serde_json::Value,
}

/// What became of the proof.
#[derive(Serialize)]
#[serde(untagged)]
enum Written {
    Whole {
        claims: u64,
        bytes: u64,
        seconds: f64,
    },
    Not {
        reason: String,
        #[serde(skip)]
        stop: Stop,
    },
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
        match (self.json, &written) {
            (true, _) => write_json(&mut out, &solution, written.as_ref())?,
            (false, Some(Written::Whole { claims, bytes, seconds })) => {
                let (claims, time) = (units::count(*claims), units::duration(Duration::from_secs_f64(*seconds)));
                writeln!(out, "Proof:  {claims} claims in {}, written in {time}", units::bytes(*bytes))?;
            }
            (false, Some(Written::Not { reason, .. })) => writeln!(out, "Proof:  not written ({reason})")?,
            (false, None) => {}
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

    fn run_batch(&self, path: &Path, budget: Budget, helpers: &dyn Helpers) -> Result<Exit, Failure> {
        let out = &mut BufWriter::new(io::stdout().lock());
        let rules: Option<Rules> = (!self.subject.is_empty()).then(|| self.subject.read()).transpose()?;
        let limit = LINE_LIMIT.min(budget.memory / LINE_GROWTH);
        let unreadable = |error: io::Error| Failure::Message(format!("cannot read {}: {error}", path.display()));
        let (mut lines, kept) = (Lines::open(path, limit).map_err(unreadable)?, self.keeping.open(&budget)?);
        let (mut solver, mut exit) = (kept.solver(budget, Trust::All), Exit::Answered);
        helpers.serve(&mut solver);
        while exit != Exit::Interrupted
            && let Some(line) = lines.next().map_err(unreadable)?
        {
            exit = exit.max(match read_line(rules.as_ref(), &line, limit) {
                Ok(position) => {
                    let solution = self.solve(&mut solver, &position);
                    helpers.check()?;
                    write_json(out, &solution, None)?;
                    Exit::after(solution.stop)
                }
                Err(error) => {
                    let column = line.text.map_or(0, |text| text[..error.span().start].chars().count()) + 1;
                    let (message, help) = (error.to_string(), error.help());
                    render::json(out, &json!({"error": message, "line": line.number, "column": column, "help": help}))?;
                    Exit::BadInput
                }
            });
        }
        kept.sync().map(|()| exit)
    }
}

fn read_line(rules: Option<&Rules>, line: &Line, limit: usize) -> Result<Position, ParseError> {
    match (&line.text, rules) {
        (None, _) => Err(ParseError::new(
            format!("the line is longer than the {} bytes that the limits allow", units::count(limit as u64)),
            0..0,
        )),
        (Some(text), None) => text.parse(),
        (Some(text), Some(rules)) => rules.position(text),
    }
}

fn write_text(out: &mut impl Write, solution: &Solution) -> io::Result<()> {
    render::solution(out, solution)?;
    if solution.stats.options > 0 {
        let [settled, options] = [solution.stats.settled, solution.stats.options].map(units::count);
        writeln!(
            out,
            "Work:   {}, positions settled {settled}, options made {options}",
            units::duration(solution.elapsed)
        )?;
    }
    out.flush()
}

fn write_json(out: &mut impl Write, solution: &Solution, proof: Option<&Written>) -> io::Result<()> {
    let stats = json!({
        "seconds": solution.elapsed.as_micros() as f64 / 1e6,
        "options": solution.stats.options,
        "expansions": solution.stats.expansions,
        "visits": solution.stats.visits,
        "settled": solution.stats.settled,
        "drops": solution.stats.drops,
        "peak_memory": machine::peak_memory(),
    });
    render::json(out, &Answer { solution, proof, stats })
}
