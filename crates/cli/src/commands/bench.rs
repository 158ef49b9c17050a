//! `sprague bench`: a benchmark suite, beside another solver if one is given.
//!
//! Each case runs in a process of its own, so that its tables are cold, its peak memory is its own, and its time
//! includes starting up, as a peer's does.

mod drawing;
mod ladder;
mod suites;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use serde_json::json;
use sprague::Convention;

use self::ladder::Ladder;
use self::suites::{Job, Suite};
use crate::failure::{Exit, Failure};
use crate::limits::Limits;
use crate::{limits, render, units};

/// The cap is fixed, since the work done depends on when tables are dropped.
const MEMORY: &str = "1G";

const RUNG_TIME: Duration = Duration::from_secs(60);

const EXAMPLES: &str = "\
Examples:
  sprague bench
  sprague bench heaps
  sprague bench --ladder --threads 2 --memory 8G --spots 32
  sprague bench --spots 12,13 --peer 'spots-solver {position} --algorithm dfpn'";

/// Time a benchmark suite from cold tables
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Bench {
    /// Which cases to time
    #[arg(default_value = "sprouts", ignore_case = true)]
    suite: Suite,

    /// Time these numbers of spots instead of the suite's
    #[arg(long, value_name = "N,…", value_delimiter = ',', value_parser = clap::value_parser!(u8).range(1..))]
    spots: Vec<u8>,

    /// Also time this shell command on each case. {position} stands for 0*12, quoted, and {spots} for 12; if neither
    /// is there, the position is added at the end. In the octal suite, {code} and {to} stand for the game and the last heap
    #[arg(long, value_name = "COMMAND")]
    peer: Option<String>,

    /// Solve 1, 2, 3, … spots in turn with shared tables, up to --spots or until six in a row run out of time (1m each),
    /// and compare the winners with the Sprouts conjecture
    #[arg(long, conflicts_with = "peer")]
    ladder: bool,

    /// Write a proof of each rung of the ladder to this folder, and verify it
    #[arg(long, value_name = "DIR", requires = "ladder")]
    proofs: Option<PathBuf>,

    /// How many threads search; only one gives a signature
    #[arg(long, value_name = "N", default_value = "1", value_parser = limits::parse_threads)]
    threads: NonZeroUsize,

    /// Give up on a case after this long. The peer is not limited
    #[arg(long, value_name = "TIME", value_parser = units::parse_duration)]
    time_limit: Option<Duration>,

    /// Cap on the memory of each case
    #[arg(long, value_name = "SIZE", default_value = MEMORY, value_parser = limits::parse_memory)]
    memory: u64,

    /// Report as one JSON object on one line
    #[arg(long)]
    json: bool,
}

#[derive(Serialize, Deserialize)]
struct Work {
    options: u64,
    expansions: u64,
    visits: u64,
    settled: u64,
    peak_memory: Option<u64>,
}

#[derive(Deserialize)]
struct Answer {
    winner: String,
    stats: Work,
}

#[derive(Serialize)]
struct Case {
    name: String,
    spots: Option<u8>,
    winner: String,
    seconds: f64,
    #[serde(flatten)]
    work: Work,
    peer_seconds: Option<f64>,
    /// How many times faster than the peer. A case that was not solved has none.
    ratio: Option<f64>,
}

impl Bench {
    pub fn run(self) -> Result<Exit, Failure> {
        if self.ladder {
            return self.climb();
        }
        if self.suite == Suite::Drawing {
            return drawing::run(&self.spots, self.threads, self.json);
        }
        let (mut out, jobs) = (io::stdout().lock(), self.suite.jobs(&self.spots));
        if jobs
            .iter()
            .any(|job| job.spots.is_none() && !self.spots.is_empty() || job.for_peer.is_empty() && self.peer.is_some())
        {
            return Err(Failure::Message(
                "--peer and --spots are for the Sprouts suites, and --peer for the octal one".to_owned(),
            ));
        }
        let width = jobs.iter().map(|job| job.name.len()).max().unwrap_or(0);
        if !self.json {
            let peer = if self.peer.is_some() { "        peer   ratio" } else { "" };
            writeln!(
                out,
                "{:width$}  winner        time      options  expansions    settled     memory{peer}",
                "case"
            )?;
        }
        let (mut cases, mut solved_all) = (Vec::new(), true);
        for job in jobs {
            let case = self.time_case(&job)?;
            if !self.json {
                write_row(&mut out, &case, width)?;
            }
            solved_all &= case.winner != "unknown" || job.own_limits.is_some();
            cases.push(case);
        }
        self.write_summary(&mut out, &cases, solved_all)?;
        Ok(if solved_all { Exit::Answered } else { Exit::OutOfBudget })
    }

    fn climb(&self) -> Result<Exit, Failure> {
        let convention = match self.suite {
            Suite::Sprouts => Convention::Normal,
            Suite::Misere => Convention::Misere,
            _ => return Err(Failure::Message("--ladder is for the Sprouts suites".to_owned())),
        };
        if let Some(folder) = &self.proofs {
            let unmade = |error| Failure::Message(format!("cannot make {}: {error}", folder.display()));
            std::fs::create_dir_all(folder).map_err(unmade)?;
        }
        let time_limit = self.time_limit.or(Some(RUNG_TIME));
        let budget = Limits { threads: Some(self.threads), time_limit, memory: Some(self.memory) }.budget();
        let last = self.spots.iter().copied().max().unwrap_or(u8::MAX);
        Ladder { budget, convention, last, proofs: self.proofs.as_deref(), json: self.json }.run()
    }

    fn time_case(&self, job: &Job) -> Result<Case, Failure> {
        let cannot_run = |error: &dyn std::fmt::Display| Failure::Message(format!("cannot time {}: {error}", job.name));
        let mut command = Command::new(std::env::current_exe().map_err(|error| cannot_run(&error))?);
        command
            .args(["solve", "--batch=-", &format!("--threads={}", self.threads)])
            .args(job.misere.then_some("--misere"));
        match job.own_limits {
            Some(limits) => command.args(limits),
            None => command
                .arg(format!("--memory={}", self.memory))
                .args(self.time_limit.map(|limit| format!("--time-limit={}s", limit.as_secs_f64()))),
        };
        let started = Instant::now();
        let output = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().and_then(|mut child| {
            child.stdin.take().map(|mut input| input.write_all(job.position.as_bytes())).transpose()?;
            child.wait_with_output()
        });
        let (output, seconds) = (output.map_err(|error| cannot_run(&error))?, started.elapsed().as_secs_f64());
        let Answer { winner, stats } =
            serde_json::from_slice(&output.stdout).map_err(|_| cannot_run(&output.status))?;
        let peer_seconds = self.peer.as_deref().map(|peer| time_peer(peer, job)).transpose()?;
        let ratio = peer_seconds.filter(|_| winner != "unknown").map(|peer| peer / seconds);
        Ok(Case { name: job.name.clone(), spots: job.spots, winner, seconds, work: stats, peer_seconds, ratio })
    }

    fn write_summary(&self, out: &mut impl Write, cases: &[Case], solved_all: bool) -> io::Result<()> {
        let seconds = geometric_mean(cases.iter().map(|case| case.seconds));
        let ratios: Option<Vec<f64>> = cases.iter().map(|case| case.ratio).collect();
        let ratio =
            ratios.map(|ratios| (geometric_mean(ratios.iter().copied()), ratios.into_iter().fold(f64::MAX, f64::min)));
        let work: u64 = cases.iter().map(|case| case.work.options + case.work.visits).sum();
        let signature = (solved_all && self.threads.get() == 1 && work > 0).then_some(work);
        if self.json {
            let (mean, least) = ratio.unzip();
            let report = json!({
                "threads": self.threads, "cases": cases, "mean_seconds": seconds,
                "mean_ratio": mean, "least_ratio": least, "signature": signature,
            });
            return render::json(out, &report);
        }
        writeln!(out, "Geometric mean: {}", units::duration(Duration::from_secs_f64(seconds)))?;
        if let Some((mean, least)) = ratio {
            writeln!(
                out,
                "Against the peer: {mean:.1} times as fast by geometric mean, and {least:.1} times at the least"
            )?;
        }
        signature.map_or(Ok(()), |signature| writeln!(out, "Signature: {signature}"))
    }
}

fn time_peer(template: &str, job: &Job) -> Result<f64, Failure> {
    let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };
    let line = match job.for_peer.iter().fold(template.to_owned(), |line, (name, value)| line.replace(name, value)) {
        line if line == template => format!("{template} {}", job.for_peer[0].1),
        line => line,
    };
    let started = Instant::now();
    match Command::new(shell).args([flag, &line]).stdin(Stdio::null()).stdout(Stdio::null()).status() {
        Ok(status) if status.success() => Ok(started.elapsed().as_secs_f64()),
        Ok(status) => Err(Failure::Message(format!("the peer `{line}` failed ({status})"))),
        Err(error) => Err(Failure::Message(format!("cannot start the peer `{line}`: {error}"))),
    }
}

fn write_row(out: &mut impl Write, case: &Case, width: usize) -> io::Result<()> {
    let time = |seconds: f64| units::duration(Duration::from_secs_f64(seconds));
    let [options, expansions, settled] = [case.work.options, case.work.expansions, case.work.settled].map(units::count);
    let memory = case.work.peak_memory.map_or("-".to_owned(), units::bytes);
    write!(
        out,
        "{:width$}  {:<7} {:>10} {options:>12} {expansions:>11} {settled:>10} {memory:>10}",
        case.name,
        case.winner,
        time(case.seconds)
    )?;
    if let Some(peer) = case.peer_seconds {
        write!(out, " {:>11} {:>7}", time(peer), case.ratio.map_or("-".to_owned(), |ratio| format!("{ratio:.1}")))?;
    }
    writeln!(out)
}

fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(f64::ln).sum::<f64>() / count).exp()
}
