//! The ladder: 1, 2, 3, … spots in turn, with shared tables.

use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use serde::Serialize;
use sprague::{Budget, Convention, Position, Query, Solver, Stop, Winner};

use crate::failure::{Exit, Failure};
use crate::output::Output;
use crate::progress::Watch;
use crate::{render, units};

/// Difficulty follows the number of spots mod 6, so after this many failures in a row nothing is in reach.
const MOST_FAILURES: usize = 6;

pub struct Ladder<'a> {
    pub budget: Budget,
    pub convention: Convention,
    pub last: u8,
    pub proofs: Option<&'a Path>,
    pub json: bool,
}

#[derive(Serialize)]
struct Rung {
    spots: u8,
    winner: String,
    /// Whether that is as the Sprouts conjecture says. It is about normal play.
    as_conjectured: Option<bool>,
    seconds: f64,
    options: u64,
    settled: u64,
    /// The claims of its proof, if that was written and found valid.
    verified_claims: Option<u64>,
    #[serde(skip)]
    stop: Option<Stop>,
}

impl Ladder<'_> {
    pub fn run(self) -> Result<Exit, Failure> {
        let (mut solver, mut rungs, out) = (Solver::new(self.budget.clone()), Vec::<Rung>::new(), &mut io::stdout());
        if !self.json {
            writeln!(out, "spots  winner   conjecture       time         options     settled       proof")?;
        }
        let started = Instant::now();
        for spots in 1..=self.last {
            rungs.push(Watch::during(solver.progress(), || self.climb(&mut solver, spots))?);
            rungs.last().filter(|_| !self.json).map(|rung| write_rung(out, rung)).transpose()?;
            let failures = rungs.iter().rev().take_while(|rung| rung.stop.is_some()).count();
            if failures == MOST_FAILURES || self.budget.interrupt.is_raised() {
                break;
            }
        }
        let unbroken = rungs.iter().take_while(|rung| rung.stop.is_none()).count();
        if self.json {
            let seconds = started.elapsed().as_secs_f64();
            render::json(out, &serde_json::json!({"rungs": rungs, "without_gap": unbroken, "seconds": seconds}))?;
        } else {
            writeln!(
                out,
                "Settled without a gap up to {unbroken} spots. In all: {}",
                units::duration(started.elapsed())
            )?;
        }
        Ok(rungs.iter().map(|rung| Exit::after(rung.stop)).max().unwrap_or(Exit::Answered))
    }

    fn climb(&self, solver: &mut Solver, spots: u8) -> Result<Rung, Failure> {
        let text = format!("sprouts {spots}");
        let position: Position = text.parse().map_err(|error| Failure::Parse(text.clone(), error))?;
        let solution = solver.solve(&position, Query::new(self.convention));
        let is_known = solution.winner != Winner::Unknown;
        let conjectured = Winner::when_mover_wins(spots % 6 >= 3);
        let file = self.proofs.filter(|_| is_known).map(|folder| folder.join(format!("{spots}.proof")));
        Ok(Rung {
            spots,
            winner: solution.winner.to_string(),
            as_conjectured: (is_known && self.convention == Convention::Normal)
                .then_some(solution.winner == conjectured),
            seconds: solution.elapsed.as_secs_f64(),
            options: solution.stats.options,
            settled: solution.stats.settled,
            verified_claims: file.map(|file| self.prove(solver, &position, &file)).transpose()?.flatten(),
            stop: solution.stop.filter(|_| !is_known),
        })
    }

    /// Writes a proof and checks it, unless the budget ends first.
    fn prove(&self, solver: &mut Solver, position: &Position, file: &Path) -> Result<Option<u64>, Failure> {
        let (Ok(proof), output) = (solver.prove(position, self.convention), Output::new(file)?) else {
            return Ok(None);
        };
        let written = output.write(|out| proof.write(out).map_err(|error| output.unwritable(error)));
        let input = written.and_then(|()| std::fs::File::open(file).map_err(|error| output.unwritable(error)))?;
        sprague_check::verify(input, self.budget.threads, &Default::default())
            .map(|_| Some(proof.claims() as u64))
            .map_err(|error| Failure::Message(format!("{} does not verify: {error}", file.display())))
    }
}

fn write_rung(out: &mut impl Write, rung: &Rung) -> io::Result<()> {
    let conjecture = rung.as_conjectured.map_or("-", |holds| if holds { "holds" } else { "FAILS" });
    let (time, [options, settled]) =
        (units::duration(Duration::from_secs_f64(rung.seconds)), [rung.options, rung.settled].map(units::count));
    let proof = rung.verified_claims.map_or("-".to_owned(), units::count);
    writeln!(
        out,
        "{:>5}  {:<8} {conjecture:<10} {time:>10} {options:>15} {settled:>11} {proof:>11}",
        rung.spots, rung.winner
    )
}
