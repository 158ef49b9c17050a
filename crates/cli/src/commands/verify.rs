//! `sprague verify`: check a proof.

mod watch;

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::json;
use sprague::{Convention, Stop, Winner};
use sprague_check::{Error, Progress, Verdict};

use self::watch::Outcome;
use crate::failure::{Exit, Failure};
use crate::limits::LimitArgs;
use crate::output::{self, Input};
use crate::progress::ProgressLine;
use crate::{render, units};

/// The end of the command's help.
const EXAMPLES: &str = "\
Examples:
  sprague solve sprouts 20 --proof 20.proof
  sprague verify 20.proof";

/// Check a proof, with rules and a reader that share nothing with the solver
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
#[command(mut_arg("threads", |arg| arg.help("How many threads check [default: all cores]")))]
#[command(mut_arg("time_limit", |arg| arg.help("Give up after this long: 500ms, 30s, 5m, 2h")))]
pub struct VerifyCommand {
    /// The proof, or - for standard input
    file: PathBuf,

    /// Answer with one JSON object on one line
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: LimitArgs,
}

impl VerifyCommand {
    pub fn run(self) -> Result<Exit, Failure> {
        output::check_stdout_spares(&[Input::file(&self.file)])?;
        let started = Instant::now();
        let mut out = io::stdout();
        let progress = Arc::new(Progress::default());
        match self.check(&progress) {
            Outcome::Finished(Ok(verdict)) => {
                self.write_verdict(&mut out, &verdict, started.elapsed())?;
                Ok(Exit::Answered)
            }
            Outcome::Finished(Err(Error::Invalid { line, reason })) => {
                let reason = reason.to_string();
                if self.json {
                    render::json(&mut out, &json!({"valid": false, "line": line, "error": reason}))?;
                } else {
                    writeln!(out, "The proof is not valid. Line {line}: {reason}")?;
                }
                Ok(Exit::Wrong)
            }
            Outcome::Finished(Err(error)) => Err(Failure::CannotCheck { path: self.file, error }),
            Outcome::Stopped(stop) => {
                self.write_stop(&mut out, stop, &progress)?;
                Ok(Exit::after(Some(stop)))
            }
        }
    }

    fn check(&self, progress: &Arc<Progress>) -> Outcome {
        let budget = self.limits.budget();
        let memory_cap = self.limits.memory_cap(1);
        let watched = Arc::clone(progress);
        let status = move |elapsed| {
            let (checked, total) = watched.counts();
            let time = units::duration(elapsed);
            if total == 0 {
                return format!("{time} | reading the proof, and proving its rules");
            }
            format!("{time} | {} of {} claims checked", units::count(checked), units::count(total))
        };
        ProgressLine::showing(status, || watch::check(self.file.clone(), &budget, memory_cap, progress))
    }

    fn write_stop(&self, out: &mut impl Write, stop: Stop, progress: &Progress) -> io::Result<()> {
        let (checked, total) = progress.counts();
        if self.json {
            let report = json!({"valid": null, "reason": stop.to_string(), "reason_id": stop.id(), "checked": checked});
            return render::json(out, &report);
        }
        writeln!(out, "It is unknown whether the proof is valid: {stop}")?;
        if total > 0 {
            writeln!(out, "Work:   lines checked {} of {}", units::count(checked), units::count(total))?;
        }
        Ok(())
    }

    fn write_verdict(&self, out: &mut impl Write, verdict: &Verdict, elapsed: Duration) -> io::Result<()> {
        let convention = if verdict.misere { Convention::Misere } else { Convention::Normal };
        let shown: Vec<Shown> = verdict.outcomes.iter().map(Shown::new).collect();
        if self.json {
            let report = json!({
                "valid": true,
                "game": "sprouts",
                "position": shown[0].position,
                "convention": convention.to_string(),
                "winner": shown[0].winner,
                "claims": verdict.claims,
                "positions": shown,
            });
            return render::json(out, &report);
        }
        let convention = convention.in_words();
        if let [Shown { position, winner }] = &shown[..] {
            writeln!(out, "The proof is valid: the {winner} player wins Sprouts {position} in {convention} play")?;
        } else {
            writeln!(
                out,
                "The proof is valid for {} positions in {convention} play:",
                units::count(shown.len() as u64)
            )?;
            for Shown { position, winner } in &shown {
                writeln!(out, "  the {winner} player wins Sprouts {position}")?;
            }
        }
        writeln!(out, "Work:   {}, lines checked {}", units::duration(elapsed), units::count(verdict.claims))
    }
}

/// A position whose winner a proof shows.
#[derive(Serialize)]
struct Shown {
    position: String,
    winner: String,
}

impl Shown {
    fn new(outcome: &sprague_check::Outcome) -> Self {
        let mut position = outcome.position.clone();
        // As an argument, digits alone would count spots.
        if position.bytes().all(|byte| byte.is_ascii_digit()) {
            position.push('.');
        }
        Self { position, winner: Winner::when_mover_wins(outcome.first_wins).to_string() }
    }
}
