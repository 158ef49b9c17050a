//! `sprague bench`: a benchmark suite, beside another solver if one is given.

mod drawing;
mod ladder;
mod report;
mod suites;
mod timing;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;
use std::{fs, io};

use sprague::Convention;

use self::ladder::Ladder;
use self::report::{Report, TextLayout};
use self::suites::{Case, Suite};
use self::timing::Timer;
use crate::failure::{Exit, Failure};
use crate::launcher::Launcher;
use crate::limits::LimitArgs;
use crate::store_args::StoreArgs;
use crate::{limits, render, units};

/// The default cap does not depend on the machine, since the work done depends on when tables are dropped.
const DEFAULT_MEMORY: u64 = 1 << 30;

/// The time for each rung of the ladder, unless `--time-limit` gives another.
const DEFAULT_RUNG_TIME: Duration = Duration::from_secs(60);

/// The end of the command's help.
const EXAMPLES: &str = "\
Examples:
  sprague bench
  sprague bench heaps
  sprague bench --ladder --threads 2 --memory 8G --spots 32
  sprague bench --spots 12,13 --peer 'spots-solver {position} --algorithm dfpn'";

/// Time a benchmark suite from cold tables
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("store", |arg| arg.requires("ladder")))]
pub struct BenchCommand {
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

    /// Write one proof of all rungs of the ladder to this file, and verify it
    #[arg(long, value_name = "FILE", requires = "ladder")]
    proof: Option<PathBuf>,

    #[command(flatten)]
    store: StoreArgs,

    /// How many threads search; only one gives a signature
    #[arg(long, value_name = "N", default_value = "1", value_parser = limits::parse_threads)]
    threads: NonZeroUsize,

    /// Give up on a case after this long. The peer is not limited
    #[arg(long, value_name = "TIME", value_parser = units::parse_duration)]
    time_limit: Option<Duration>,

    /// Cap on the memory of each case [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = limits::parse_memory)]
    memory: Option<u64>,

    /// Report as one JSON object on one line
    #[arg(long)]
    json: bool,
}

impl BenchCommand {
    pub fn run(self, launcher: &Launcher) -> Result<Exit, Failure> {
        self.note_ignored_flags();
        if self.ladder {
            self.run_ladder()
        } else if self.suite == Suite::Drawing {
            drawing::run(&self.spots, self.threads, self.json)
        } else {
            self.run_suite(launcher)
        }
    }

    fn note_ignored_flags(&self) {
        if self.ladder {
            if self.spots.len() > 1 {
                render::note_ignored("all but the largest of --spots", "the ladder climbs through every start");
            }
            return;
        }
        if self.suite == Suite::Drawing {
            if self.peer.is_some() {
                render::note_ignored("--peer", "the drawing suite has no peer");
            }
            self.note_ignored_limits("the drawing suite has no limits");
            return;
        }
        for case in self.suite.cases(&self.spots) {
            if case.own_limits.is_some() {
                self.note_ignored_limits(&format!(
                    "the case `{}` has limits of its own; it holds for the other cases",
                    case.name
                ));
            }
        }
    }

    fn note_ignored_limits(&self, reason: &str) {
        if self.time_limit.is_some() {
            render::note_ignored("--time-limit", reason);
        }
        if self.memory.is_some() {
            render::note_ignored("--memory", reason);
        }
    }

    fn memory(&self) -> u64 {
        self.memory.unwrap_or(DEFAULT_MEMORY)
    }

    fn run_suite(&self, launcher: &Launcher) -> Result<Exit, Failure> {
        let cases = self.suite.cases(&self.spots);
        if !cases.iter().all(|case| self.flags_apply_to(case)) {
            return Err(Failure::FlagNotForSuite);
        }
        let timer = Timer {
            launcher,
            threads: self.threads,
            memory: self.memory(),
            time_limit: self.time_limit,
            peer: self.peer.as_deref(),
        };

        let mut out = io::stdout().lock();
        let name_width = cases.iter().map(|case| case.name.len()).max().unwrap_or(0);
        let layout = TextLayout { name_width, has_peer: self.peer.is_some() };
        if !self.json {
            layout.write_header(&mut out)?;
        }
        let mut timings = Vec::new();
        let mut all_finished = true;
        for case in &cases {
            let timing = timer.time(case)?;
            if !self.json {
                layout.write_row(&mut out, &timing)?;
            }
            let is_meant_to_run_out = case.own_limits.is_some();
            if !timing.is_solved && !is_meant_to_run_out {
                all_finished = false;
            }
            timings.push(timing);
        }

        let report = Report::new(self.threads, timings, all_finished);
        if self.json {
            render::json(&mut out, &report)?;
        } else {
            report.write_summary(&mut out)?;
        }
        Ok(if all_finished { Exit::Answered } else { Exit::OutOfBudget })
    }

    /// Whether `--spots` and `--peer`, where they are given, mean something for the case.
    fn flags_apply_to(&self, case: &Case) -> bool {
        let spots_apply = self.spots.is_empty() || case.spots.is_some();
        let peer_applies = self.peer.is_none() || !case.placeholders.is_empty();
        spots_apply && peer_applies
    }

    fn run_ladder(&self) -> Result<Exit, Failure> {
        let convention = match self.suite {
            Suite::Sprouts => Convention::Normal,
            Suite::Misere => Convention::Misere,
            _ => return Err(Failure::NoLadderForSuite),
        };
        if let Some(folder) = &self.proofs {
            fs::create_dir_all(folder).map_err(|error| Failure::CannotMakeFolder { path: folder.clone(), error })?;
        }
        let limits =
            LimitArgs { threads: Some(self.threads), time_limit: self.time_limit, memory: Some(self.memory()) };
        let budget = limits.budget_with_default_time(DEFAULT_RUNG_TIME);
        let last = self.spots.iter().copied().max().unwrap_or(u8::MAX);
        Ladder {
            budget,
            convention,
            last,
            proofs: self.proofs.as_deref(),
            proof: self.proof.as_deref(),
            store: &self.store,
            json: self.json,
        }
        .run()
    }
}
