//! The flags that bound a command's work, and Ctrl-C.

use std::num::NonZeroUsize;
use std::time::Duration;

use sprague::{Budget, Interrupt};

use crate::failure::Exit;
use crate::{machine, units};

const MAX_THREADS: usize = 1024;
const LEAST_MEMORY: u64 = 12 << 20;
/// What is assumed of a machine that does not tell.
const FALLBACK_MEMORY: u64 = 2 << 30;
/// What the program needs outside the solver: its code and its buffers, and each thread's stack and scratch space.
const OWN_MEMORY: u64 = 6 << 20;
const THREAD_MEMORY: u64 = 128 << 10;
/// How long work has to wind down after Ctrl-C.
const GRACE: Duration = Duration::from_millis(700);

#[derive(clap::Args)]
pub struct Limits {
    /// How many threads search; one is deterministic [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    pub threads: Option<NonZeroUsize>,

    /// Give up on a position after this long: 500ms, 30s, 5m, 2h
    #[arg(long, value_name = "TIME", value_parser = units::parse_duration)]
    pub time_limit: Option<Duration>,

    /// Cap on the whole process: 48M, 2G [default: half of the machine or container]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    pub memory: Option<u64>,
}

/// How many processes of one job use this machine.
pub struct Sharers {
    pub of_memory: usize,
    pub of_cores: usize,
}

pub fn parse_threads(text: &str) -> Result<NonZeroUsize, String> {
    let threads = text.trim().parse().ok().filter(|threads: &NonZeroUsize| threads.get() <= MAX_THREADS);
    threads.ok_or_else(|| format!("give a number from 1 to {MAX_THREADS}"))
}

pub fn parse_memory(text: &str) -> Result<u64, String> {
    match units::parse_bytes(text)? {
        bytes @ LEAST_MEMORY.. => Ok(bytes),
        _ => Err(format!("the least cap is {}M; give a unit, as in 48M or 2G", LEAST_MEMORY >> 20)),
    }
}

impl Limits {
    /// The budget that the flags ask for. From now on Ctrl-C interrupts it.
    pub fn budget(&self) -> Budget {
        self.shared_budget(Sharers { of_memory: 1, of_cores: 1 })
    }

    /// The same for one of several processes, among which the defaults divide the machine.
    pub fn shared_budget(&self, sharers: Sharers) -> Budget {
        let machine = machine::memory().unwrap_or(FALLBACK_MEMORY);
        // A cap that the machine cannot honour would get the process killed.
        let cap = self
            .memory
            .map_or((machine / 2 / sharers.of_memory as u64).max(LEAST_MEMORY), |cap| cap.min(machine / 10 * 9));
        let spare = cap.saturating_sub(OWN_MEMORY);
        let threads = self.threads.map_or_else(|| machine::cores(sharers.of_cores), NonZeroUsize::get);
        let threads = (threads as u64).min(spare / 4 / THREAD_MEMORY);

        let mut budget = Budget::default();
        budget.threads = NonZeroUsize::new(threads as usize).unwrap_or(NonZeroUsize::MIN);
        budget.time_limit = self.time_limit;
        budget.memory = usize::try_from(spare - threads * THREAD_MEMORY).unwrap_or(usize::MAX);
        raise_on_ctrl_c(budget.interrupt.clone());
        budget
    }
}

fn raise_on_ctrl_c(interrupt: Interrupt) {
    // Without the handler, Ctrl-C still ends the process.
    let _ = ctrlc::set_handler(move || {
        interrupt.raise();
        // A command that is waiting for input never sees the interrupt.
        std::thread::sleep(GRACE);
        std::process::exit(Exit::Interrupted.code().into());
    });
}
