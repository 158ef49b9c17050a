//! `sprague verify`: check a proof.

use std::fs::File;
use std::io::{self, Read, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use serde_json::json;
use sprague::{Convention, Winner};
use sprague_check::{Error, Progress, Verdict};

use crate::failure::{Exit, Failure};
use crate::progress::Watch;
use crate::{limits, render, units};

const EXAMPLES: &str = "\
Examples:
  sprague solve sprouts 20 --proof 20.proof
  sprague verify 20.proof";

/// Check a proof, with rules and a reader that share nothing with the solver
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
pub struct Verify {
    /// The proof, or - for standard input
    file: PathBuf,

    /// How many threads check [default: all cores]
    #[arg(long, value_name = "N", value_parser = limits::parse_threads)]
    threads: Option<NonZeroUsize>,

    /// Answer with one JSON object on one line
    #[arg(long)]
    json: bool,
}

impl Verify {
    pub fn run(self) -> Result<Exit, Failure> {
        let (started, out) = (Instant::now(), &mut io::stdout());
        let (line, reason) = match self.check() {
            Ok(verdict) => return self.accept(&verdict, started),
            Err(Error::Invalid { line, reason }) => (line, reason),
            Err(error) => return Err(Failure::Message(format!("cannot check {}: {error}", self.file.display()))),
        };
        match self.json {
            true => render::json(out, &json!({"valid": false, "line": line, "error": reason}))?,
            false => writeln!(out, "The proof is not valid. Line {line}: {reason}")?,
        }
        Ok(Exit::Wrong)
    }

    fn check(&self) -> Result<Verdict, Error> {
        let input: Box<dyn Read> = match self.file.as_os_str() == "-" {
            true => Box::new(io::stdin().lock()),
            false => Box::new(File::open(&self.file).map_err(Error::Io)?),
        };
        let threads = self.threads.or(std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN);
        let progress = Arc::new(Progress::default());
        let watched = progress.clone();
        let line = move |elapsed| {
            let [done, all] = <[u64; 2]>::from(watched.counts()).map(units::count);
            format!("{} | {done} of {all} claims checked", units::duration(elapsed))
        };
        Watch::showing(line, || sprague_check::verify(input, threads, &progress))
    }

    fn accept(&self, verdict: &Verdict, started: Instant) -> Result<Exit, Failure> {
        let convention = if verdict.misere { Convention::Misere } else { Convention::Normal };
        let (winner, out) = (Winner::when_mover_wins(verdict.first_wins), &mut io::stdout());
        // As an argument, digits alone would count spots.
        let dot = if verdict.position.bytes().all(|byte| byte.is_ascii_digit()) { "." } else { "" };
        let position = format!("{}{dot}", verdict.position);
        if self.json {
            let (convention, winner) = (convention.to_string(), winner.to_string());
            let report = json!({
                "valid": true, "game": "sprouts", "position": position, "convention": convention, "winner": winner,
                "claims": verdict.claims,
            });
            render::json(out, &report)?;
        } else {
            writeln!(
                out,
                "The proof is valid: the {winner} player wins Sprouts {position} in {} play",
                convention.in_words()
            )?;
            writeln!(
                out,
                "Work:   {}, lines checked {}",
                units::duration(started.elapsed()),
                units::count(verdict.claims)
            )?;
        }
        Ok(Exit::Answered)
    }
}
