//! Keeps a check within its limits, from outside.
//!
//! The checker has no clock and only estimates its memory, which keeps it short enough to be trusted. It runs on a thread of its
//! own, and is left behind when a limit is reached, wherever it is: in one long claim, or waiting for its input.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use sprague::{Budget, Stop};
use sprague_check::{Error, Progress, Resources, Verdict};

use crate::lines;
use crate::machine::MemoryGauge;

/// How often the limits are looked at. A check gains a megabyte or two at most in this time.
const WATCH_INTERVAL: Duration = Duration::from_millis(2);

/// From this percentage of the cap on, the checker is asked to save memory.
const SAVING_PERCENT: u64 = 80;

/// It is asked again whenever the process has grown by this percentage of the cap.
const SAVING_STEP_PERCENT: u64 = 2;

/// How a check ended.
pub enum Outcome {
    Finished(Result<Verdict, Error>),
    /// A limit was reached. The checker goes on until the process ends, so the caller must let it end soon.
    Stopped(Stop),
}

/// Checks the proof in a file, with the budget's threads and time. `memory_cap` is for the whole process.
pub fn check(path: PathBuf, budget: &Budget, memory_cap: u64, progress: &Arc<Progress>) -> Outcome {
    let meter = budget.start();
    let resources = Resources { threads: budget.threads, memory: budget.memory };
    let checker_progress = Arc::clone(progress);
    let (sender, receiver) = mpsc::channel();
    let spawned = thread::Builder::new().spawn(move || {
        let input = lines::open_input(&path).map_err(Error::Io);
        let result = input.and_then(|input| sprague_check::verify(input, resources, &checker_progress));
        let _ = sender.send(result);
    });
    let checker = match spawned {
        Ok(checker) => checker,
        Err(error) => return Outcome::Finished(Err(Error::Io(error))),
    };

    let mut gauge = MemoryGauge::default();
    let mut saving_threshold = memory_cap / 100 * SAVING_PERCENT;
    loop {
        match receiver.recv_timeout(WATCH_INTERVAL) {
            Ok(result) => return Outcome::Finished(result),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                panic::resume_unwind(checker.join().expect_err("a checker that sends nothing has panicked"));
            }
        }
        if let Err(stop) = meter.check() {
            return Outcome::Stopped(stop);
        }
        let resident = gauge.resident().unwrap_or(0);
        if resident > memory_cap {
            return Outcome::Stopped(Stop::Memory);
        }
        if resident > saving_threshold {
            progress.save_memory();
            saving_threshold = resident + memory_cap / 100 * SAVING_STEP_PERCENT;
        }
    }
}
