//! The ladder: 1, 2, 3, … spots in turn, with shared tables.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use serde::Serialize;
use sprague::store::Trust;
use sprague::{Budget, Convention, Position, Query, Solver, Stop, Winner};
use sprague_check::Resources;

use crate::failure::{Exit, Failure};
use crate::output::Output;
use crate::progress::ProgressLine;
use crate::proof_file::{self, ProofReport};
use crate::store_args::StoreArgs;
use crate::{render, units};

/// Difficulty follows the number of spots mod 6, so after this many failures in a row nothing is in reach.
const MAX_FAILURES: usize = 6;
/// The names of the columns, spaced as [`write_rung`] writes them.
const HEADER: &str = "spots  winner   conjecture       time         options     settled       proof";

/// Solves the starts of Sprouts in turn, until several in a row are out of reach.
pub struct Ladder<'a> {
    /// The budget of each rung.
    pub budget: Budget,
    pub convention: Convention,
    /// The most spots that are tried.
    pub last: u8,
    /// The folder to which a proof of each rung is written, to be verified.
    pub proofs: Option<&'a Path>,
    /// The file to which one proof of all rungs is written, to be verified.
    pub proof: Option<&'a Path>,
    pub store: &'a StoreArgs,
    /// Whether to print JSON at the end, in place of a line after each rung.
    pub json: bool,
}

/// The result for one number of spots.
#[derive(Serialize)]
struct Rung {
    spots: u8,
    winner: String,
    /// Whether the winner is the one that the Sprouts conjecture names. It names none for misère play.
    as_conjectured: Option<bool>,
    seconds: f64,
    options: u64,
    settled: u64,
    /// The number of claims in the proof, if one was written and found valid.
    verified_claims: Option<u64>,
    /// Why the winner is unknown.
    #[serde(skip)]
    stop: Option<Stop>,
}

impl Ladder<'_> {
    /// Climbs the ladder and prints it.
    ///
    /// # Errors
    ///
    /// If the output or a proof cannot be written, or a proof does not verify.
    pub fn run(self) -> Result<Exit, Failure> {
        if let Some(file) = self.proof {
            Output::sparing(file, self.store.inputs())?;
        }
        let wants_proofs = self.proof.or(self.proofs).is_some();
        let store =
            if wants_proofs { self.store.open_for_proof(&self.budget)? } else { self.store.open(&self.budget)? };
        let mut solver = store.solver(self.budget.clone(), Trust::Proved);
        let mut out = io::stdout();
        if !self.json {
            writeln!(out, "{HEADER}")?;
        }

        let started = Instant::now();
        let mut rungs = Vec::new();
        let mut failures_in_a_row = 0;
        for spots in 1..=self.last {
            let rung = self.solve_rung(&mut solver, spots)?;
            store.sync()?;
            if !self.json {
                write_rung(&mut out, &rung)?;
            }
            failures_in_a_row = if rung.stop.is_some() { failures_in_a_row + 1 } else { 0 };
            rungs.push(rung);
            if failures_in_a_row == MAX_FAILURES || self.budget.interrupt.is_raised() {
                break;
            }
        }

        let verified_claims = self.prove_all(&mut solver, &rungs)?;
        let without_gap = rungs.iter().take_while(|rung| rung.stop.is_none()).count();
        if self.json {
            let seconds = started.elapsed().as_secs_f64();
            let report = serde_json::json!({"rungs": rungs, "without_gap": without_gap, "seconds": seconds, "verified_claims": verified_claims});
            render::json(&mut out, &report)?;
        } else {
            if let Some((file, claims)) = self.proof.zip(verified_claims) {
                writeln!(
                    out,
                    "{} proves all that are settled with {} claims, and is valid",
                    file.display(),
                    units::count(claims)
                )?;
            }
            let time = units::duration(started.elapsed());
            writeln!(out, "Settled without a gap up to {without_gap} spots. In all: {time}")?;
        }
        let exit = rungs.iter().map(|rung| Exit::after(rung.stop)).max().unwrap_or(Exit::Answered);
        if self.proof.is_some() && verified_claims.is_none() {
            render::note("no proof of all rungs was written");
            return Ok(exit.max(Exit::OutOfBudget));
        }
        Ok(exit)
    }

    /// Proves all rungs that are settled in one file, if that is asked for. The time limit is only for single rungs.
    fn prove_all(&self, solver: &mut Solver, rungs: &[Rung]) -> Result<Option<u64>, Failure> {
        let settled = rungs.iter().filter(|rung| rung.stop.is_none());
        let starts: Vec<Position> = settled.map(|rung| start(rung.spots)).collect::<Result<_, _>>()?;
        let Some(file) = self.proof.filter(|_| !starts.is_empty()) else { return Ok(None) };
        solver.set_time_limit(None);
        self.prove(solver, &starts, file)
    }

    fn solve_rung(&self, solver: &mut Solver, spots: u8) -> Result<Rung, Failure> {
        let position = start(spots)?;
        let solution = ProgressLine::during(solver.progress(), || solver.solve(&position, Query::new(self.convention)));
        let mut rung = Rung {
            spots,
            winner: solution.winner.to_string(),
            as_conjectured: None,
            seconds: solution.elapsed.as_secs_f64(),
            options: solution.stats.options,
            settled: solution.stats.settled,
            verified_claims: None,
            stop: None,
        };
        if solution.winner == Winner::Unknown {
            rung.stop = solution.stop;
            return Ok(rung);
        }
        if self.convention == Convention::Normal {
            rung.as_conjectured = Some(solution.winner == conjectured_winner(spots));
        }
        if let Some(folder) = self.proofs {
            rung.verified_claims = self.prove(solver, &[position], &folder.join(format!("{spots}.proof")))?;
        }
        Ok(rung)
    }

    /// Writes one proof of some starts, verifies it, and returns its number of claims. `None` if the budget ends first.
    fn prove(&self, solver: &mut Solver, starts: &[Position], file: &Path) -> Result<Option<u64>, Failure> {
        let output = Output::sparing(file, self.store.inputs())?;
        let ProofReport::Written { claims, .. } = proof_file::write(solver, starts, self.convention, &output)? else {
            return Ok(None);
        };
        let input = File::open(file).map_err(|error| output.unwritable(error))?;
        let resources = Resources { threads: self.budget.threads, memory: self.budget.memory };
        match sprague_check::verify(input, resources, &Default::default()) {
            Ok(_) => Ok(Some(claims)),
            Err(error) => Err(Failure::Message(format!("{} does not verify: {error}", file.display()))),
        }
    }
}

fn start(spots: u8) -> Result<Position, Failure> {
    let text = format!("sprouts {spots}");
    text.parse().map_err(|error| Failure::Parse(text.clone(), error))
}

/// The Sprouts conjecture: in normal play, the first player wins just if the number of spots is 3, 4 or 5 mod 6.
fn conjectured_winner(spots: u8) -> Winner {
    Winner::when_mover_wins(matches!(spots % 6, 3..=5))
}

fn write_rung(out: &mut impl Write, rung: &Rung) -> io::Result<()> {
    let Rung { spots, winner, .. } = rung;
    let conjecture = match rung.as_conjectured {
        Some(true) => "holds",
        Some(false) => "FAILS",
        None => "-",
    };
    let time = units::duration(Duration::from_secs_f64(rung.seconds));
    let options = units::count(rung.options);
    let settled = units::count(rung.settled);
    let proof = rung.verified_claims.map_or("-".to_owned(), units::count);
    writeln!(out, "{spots:>5}  {winner:<8} {conjecture:<10} {time:>10} {options:>15} {settled:>11} {proof:>11}")
}
