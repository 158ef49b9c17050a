//! The live line that a terminal shows during long work.

use std::io::{IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use sprague::{Progress, Stats};

use crate::units;

const QUIET_START: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(200);

/// In a log, the pause between lines doubles from the first of these to the second.
const PAUSES: [Duration; 2] = [Duration::from_secs(2), Duration::from_secs(60)];

static WRITES_LINES: AtomicBool = AtomicBool::new(false);

/// From now on, progress that no terminal would show is written a line at a time.
#[cfg(feature = "mpi")]
pub fn write_lines_without_terminal() {
    WRITES_LINES.store(true, Relaxed);
}

/// Shows progress on standard error.
pub struct Watch(Option<(Sender<()>, JoinHandle<()>)>);

impl Watch {
    /// Does the work, and watches the search if standard error is a terminal.
    pub fn during<T>(progress: Progress, work: impl FnOnce() -> T) -> T {
        let before = progress.stats();
        Self::showing(move |elapsed| line(&progress, before, elapsed), work)
    }

    /// The same with any line, made from the time that has passed.
    pub fn showing<T>(line: impl Fn(Duration) -> String + Send + 'static, work: impl FnOnce() -> T) -> T {
        let _watch = Self::start(line);
        work()
    }

    fn start(line: impl Fn(Duration) -> String + Send + 'static) -> Self {
        let is_terminal = std::io::stderr().is_terminal();
        if !is_terminal && !WRITES_LINES.load(Relaxed) {
            return Self(None);
        }
        let (done, is_done) = mpsc::channel();
        let thread = std::thread::Builder::new()
            .spawn(move || if is_terminal { show(line, &is_done) } else { log(line, &is_done) });
        Self(thread.ok().map(|thread| (done, thread)))
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        if let Some((done, thread)) = self.0.take() {
            drop(done);
            let _ = thread.join();
        }
    }
}

fn show(line: impl Fn(Duration) -> String, is_done: &Receiver<()>) {
    let started = Instant::now();
    let goes_on_after = |wait: Duration| is_done.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
    if !goes_on_after(QUIET_START) {
        return;
    }
    let style = ProgressStyle::with_template("{wide_msg}").unwrap_or_else(|_| ProgressStyle::default_spinner());
    let bar = ProgressBar::new_spinner().with_style(style);
    loop {
        bar.set_message(line(started.elapsed()));
        if !goes_on_after(TICK) {
            return bar.finish_and_clear();
        }
    }
}

fn log(line: impl Fn(Duration) -> String, is_done: &Receiver<()>) {
    let (started, mut pause) = (Instant::now(), PAUSES[0]);
    while is_done.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
        let _ = writeln!(std::io::stderr(), "{}", line(started.elapsed()));
        pause = PAUSES[1].min(2 * pause);
    }
}

fn line(progress: &Progress, before: Stats, elapsed: Duration) -> String {
    let (stats, (settled, options)) = (progress.stats().since(before), progress.root_options());
    if stats.options == 0 {
        return match progress.heaps() {
            0 => format!("{} | computing heaps one by one", units::duration(elapsed)),
            heaps => format!("{} | {} heaps computed", units::duration(elapsed), units::count(heaps)),
        };
    }
    format!(
        "{} | {:.1}M options/s | {} lands settled | {} | root {settled}/{options}",
        units::duration(elapsed),
        stats.options as f64 / elapsed.as_secs_f64() / 1e6,
        units::count(stats.settled),
        units::bytes(progress.memory()),
    )
}
