//! The flags that bound a command's work.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use sprague::Budget;

use crate::units::{self, UnitError};
use crate::{machine, signals};

/// The most threads that `--threads` accepts.
const MAX_THREADS: usize = 1024;

/// The smallest cap that `--memory` accepts.
const MIN_MEMORY: u64 = 12 << 20;

/// The memory that is assumed of a machine that does not report its own.
const FALLBACK_MEMORY: u64 = 2 << 30;

/// The memory that the program needs outside the solver, for its code and its buffers.
const PROGRAM_MEMORY: u64 = 7 << 20;

/// The memory that each thread needs outside the solver, for its stack and its scratch space.
const THREAD_MEMORY: u64 = 128 << 10;

#[derive(clap::Args)]
pub struct LimitArgs {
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
pub struct LocalProcesses {
    /// The number of processes that need a share of its memory.
    pub ranks: usize,
    /// The number of processes that need a share of its cores.
    pub workers: usize,
}

/// Why the value of `--threads` or `--memory` is refused.
#[derive(Debug, thiserror::Error)]
pub enum LimitError {
    #[error("give a number from 1 to {MAX_THREADS}")]
    Threads,
    #[error("the least cap is {}M; give a unit, as in 48M or 2G", MIN_MEMORY >> 20)]
    MemoryWithoutUnit,
    #[error("the least cap is {}M", MIN_MEMORY >> 20)]
    TooLittleMemory,
    #[error(transparent)]
    Unit(#[from] UnitError),
}

/// Reads the value of `--threads`.
///
/// # Errors
///
/// Fails unless it is a number from 1 to [`MAX_THREADS`].
pub fn parse_threads(text: &str) -> Result<NonZeroUsize, LimitError> {
    match text.trim().parse::<NonZeroUsize>() {
        Ok(threads) if threads.get() <= MAX_THREADS => Ok(threads),
        _ => Err(LimitError::Threads),
    }
}

/// Reads the value of `--memory`, in bytes.
///
/// # Errors
///
/// Fails unless it is a size of at least [`MIN_MEMORY`].
pub fn parse_memory(text: &str) -> Result<u64, LimitError> {
    let bytes = units::parse_bytes(text)?;
    if bytes < MIN_MEMORY {
        let has_unit = text.contains(char::is_alphabetic);
        return Err(if has_unit { LimitError::TooLittleMemory } else { LimitError::MemoryWithoutUnit });
    }
    Ok(bytes)
}

impl LimitArgs {
    /// The budget that the flags ask for. From now on Ctrl-C interrupts it.
    pub fn budget(&self) -> Budget {
        self.shared_budget(LocalProcesses { ranks: 1, workers: 1 })
    }

    /// The budget that the flags ask for, with this time limit unless `--time-limit` gives another.
    pub fn budget_with_default_time(&self, default: Duration) -> Budget {
        let mut budget = self.budget();
        budget.time_limit = Some(self.time_limit.unwrap_or(default));
        budget
    }

    /// The budget of one of several processes, among which the defaults divide the machine. From now on Ctrl-C
    /// interrupts it.
    pub fn shared_budget(&self, processes: LocalProcesses) -> Budget {
        let available = self.memory_cap(processes.ranks).saturating_sub(PROGRAM_MEMORY);
        let wanted_threads = match self.threads {
            Some(threads) => threads.get(),
            None => machine::cores(processes.workers),
        };
        // The threads may take a quarter of the memory, so that most of it is left for the tables.
        let affordable_threads = available / 4 / THREAD_MEMORY;
        let threads = affordable_threads.min(wanted_threads as u64);
        let solver_memory = available - threads * THREAD_MEMORY;

        let mut budget = Budget::default();
        budget.threads = NonZeroUsize::new(threads as usize).unwrap_or(NonZeroUsize::MIN);
        budget.time_limit = self.time_limit;
        budget.memory = usize::try_from(solver_memory).unwrap_or(usize::MAX);
        signals::interrupt_on_request(&budget.interrupt);
        budget
    }

    /// The cap on the whole process, when so many processes share the machine.
    pub fn memory_cap(&self, processes: usize) -> u64 {
        let Some(machine_memory) = machine::memory() else {
            return self.memory.unwrap_or(MIN_MEMORY.max(FALLBACK_MEMORY / 2 / processes as u64));
        };
        match self.memory {
            // A cap that the machine cannot honour would get the process killed.
            Some(cap) => cap.min(machine_memory / 10 * 9),
            None => MIN_MEMORY.max(machine_memory / 2 / processes as u64),
        }
    }
}

/// Takes the time since `started` off a budget, so that reading the input counts towards the limit.
pub fn deduct_time_since(started: Instant, budget: &mut Budget) {
    budget.time_limit = budget.time_limit.map(|limit| limit.saturating_sub(started.elapsed()));
}
