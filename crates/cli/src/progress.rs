//! Progress during long work: a live line in a terminal, or a line now and then in a log.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use sprague::{Progress, Stats};

use crate::units;

/// Work that ends sooner than this shows no progress.
const QUIET_START: Duration = Duration::from_secs(1);

/// How often the line in a terminal is redrawn.
const REDRAW_INTERVAL: Duration = Duration::from_millis(200);

/// The pause before the first line in a log. Each later pause is twice as long as the one before.
const FIRST_LOG_PAUSE: Duration = Duration::from_secs(10);

/// The first pause in the log of a cluster, whose user wants to see soon that the job has started.
const FIRST_CLUSTER_LOG_PAUSE: Duration = Duration::from_secs(2);

/// The longest pause between two lines in a log.
const MAX_LOG_PAUSE: Duration = Duration::from_secs(60);

/// Whether the work is that of a cluster.
static IS_CLUSTER: AtomicBool = AtomicBool::new(false);

/// From now on, a log gets its first line of progress as soon as suits a cluster.
#[cfg(feature = "mpi")]
pub fn log_as_cluster() {
    IS_CLUSTER.store(true, Ordering::Relaxed);
}

/// A thread that shows progress on standard error until this is dropped.
pub struct ProgressLine {
    done: Sender<()>,
    /// The thread, until it has been joined.
    thread: Option<JoinHandle<()>>,
}

impl ProgressLine {
    /// Does the work, and meanwhile shows the progress of a solver.
    pub fn during<T>(progress: Progress, work: impl FnOnce() -> T) -> T {
        Self::during_after(progress, "computing heaps one by one", work)
    }

    /// Does the work of a solver that first reads a store, and meanwhile shows its progress.
    pub fn during_with_store<T>(progress: Progress, work: impl FnOnce() -> T) -> T {
        Self::during_after(progress, "reading the store", work)
    }

    /// `preparation` says what the solver does while it counts no work.
    fn during_after<T>(progress: Progress, preparation: &'static str, work: impl FnOnce() -> T) -> T {
        let stats_before = progress.stats();
        Self::showing(move |elapsed| solver_status(&progress, stats_before, elapsed, preparation), work)
    }

    /// Makes a proof, and meanwhile shows how long that has taken, and any search that it needs.
    pub fn during_proof<T>(progress: Progress, work: impl FnOnce() -> T) -> T {
        let options_before = progress.stats().options;
        let status = move |elapsed| {
            let options = units::count(progress.stats().options - options_before);
            format!("{} | picking the claims of the proof | {options} options searched again", units::duration(elapsed))
        };
        Self::showing(status, work)
    }

    /// Does one of many small tasks. A thread for each would slow them, so an ordinary log gets no progress.
    pub fn during_one_of_many<T>(progress: Progress, work: impl FnOnce() -> T) -> T {
        if io::stderr().is_terminal() || IS_CLUSTER.load(Ordering::Relaxed) {
            Self::during(progress, work)
        } else {
            work()
        }
    }

    /// Does the work, and meanwhile shows the line that `status` makes from the time that has passed.
    pub fn showing<T>(status: impl Fn(Duration) -> String + Send + 'static, work: impl FnOnce() -> T) -> T {
        let _watch = Self::start(status);
        work()
    }

    /// Starts the thread, unless none is to be had.
    fn start(status: impl Fn(Duration) -> String + Send + 'static) -> Option<Self> {
        let is_terminal = io::stderr().is_terminal();
        let (sender, receiver) = mpsc::channel();
        let show = move || {
            if is_terminal {
                show_in_terminal(status, &receiver);
            } else {
                show_in_log(status, &receiver);
            }
        };
        let thread = thread::Builder::new().spawn(show).ok()?;
        Some(Self { done: sender, thread: Some(thread) })
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        // The line must be cleared before the answer is printed, so this waits for the thread.
        let _ = self.done.send(());
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

/// Waits for the pause or for the end of the work, and says whether the work goes on.
fn is_running_after(pause: Duration, done: &Receiver<()>) -> bool {
    done.recv_timeout(pause) == Err(RecvTimeoutError::Timeout)
}

fn show_in_terminal(status: impl Fn(Duration) -> String, done: &Receiver<()>) {
    let started = Instant::now();
    if !is_running_after(QUIET_START, done) {
        return;
    }
    let style = ProgressStyle::with_template("{wide_msg}").unwrap_or_else(|_| ProgressStyle::default_spinner());
    let bar = ProgressBar::new_spinner().with_style(style);
    bar.set_message(status(started.elapsed()));
    while is_running_after(REDRAW_INTERVAL, done) {
        bar.set_message(status(started.elapsed()));
    }
    bar.finish_and_clear();
}

fn show_in_log(status: impl Fn(Duration) -> String, done: &Receiver<()>) {
    let started = Instant::now();
    let mut pause = if IS_CLUSTER.load(Ordering::Relaxed) { FIRST_CLUSTER_LOG_PAUSE } else { FIRST_LOG_PAUSE };
    while is_running_after(pause, done) {
        let _ = writeln!(io::stderr(), "{}", status(started.elapsed()));
        pause = MAX_LOG_PAUSE.min(2 * pause);
    }
}

/// One line on what a solver has done since it had `stats_before`.
fn solver_status(progress: &Progress, stats_before: Stats, elapsed: Duration, preparation: &str) -> String {
    let time = units::duration(elapsed);
    let stats = progress.stats().since(stats_before);
    let is_searching = stats.options > 0;
    if !is_searching {
        return match progress.heaps() {
            0 => format!("{time} | {preparation}"),
            heaps => format!("{time} | {} heaps computed", units::count(heaps)),
        };
    }
    let millions_per_second = stats.options as f64 / elapsed.as_secs_f64() / 1e6;
    let settled = units::count(stats.settled);
    let memory = units::bytes(progress.memory());
    let (root_settled, root_options) = progress.root_options();
    format!(
        "{time} | {millions_per_second:.1}M options/s | {settled} positions settled | {memory} | \
         root {root_settled}/{root_options}"
    )
}
