//! The text of a proof, compressed as it is made.

use std::io::{self, BufWriter, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use sprague_core::{Convention, Nimber, Winner};
use sprague_search::sink::{NamedSum, Note, ResultSink, Term};
use sprague_sprouts::Position as Lands;

use crate::games::sprouts::spelling::{name_land, write_lands, write_sum, write_terms};

/// The version of the format that is written.
const VERSION: u32 = 4;
/// The level of zstd's compression.
const COMPRESSION_LEVEL: i32 = 3;
/// The most claims that are sorted together. Sorted claims compress better, and are checked sooner.
const MAX_WAITING_CLAIMS: usize = 1 << 20;
/// What a claim that waits is taken to cost.
const CLAIM_BYTES: usize = 128;

pub(super) struct ProofWriter<W: Write> {
    text: BufWriter<zstd::Encoder<'static, W>>,
    waiting: Arc<WaitingLines>,
    max_waiting_claims: usize,
    claims_written: u64,
}

impl<W: Write> ProofWriter<W> {
    /// A writer whose waiting lines take about `max_bytes`.
    pub fn new(out: W, max_bytes: usize) -> io::Result<Self> {
        let mut encoder = zstd::Encoder::new(out, COMPRESSION_LEVEL)?;
        encoder.include_checksum(true)?;
        Ok(Self {
            text: BufWriter::new(encoder),
            waiting: Arc::default(),
            max_waiting_claims: MAX_WAITING_CLAIMS.min(max_bytes / CLAIM_BYTES),
            claims_written: 0,
        })
    }

    pub fn write_head(&mut self, convention: Convention) -> io::Result<()> {
        writeln!(self.text, "sprague-proof {VERSION}\ngame sprouts\nconvention {convention}")
    }

    pub fn write_winner(&mut self, position: &Lands, winner: Winner) -> io::Result<()> {
        writeln!(self.text, "position {}\nwinner {winner}", write_lands(position))
    }

    pub fn write_small_lives(&mut self, lives: u32) -> io::Result<()> {
        writeln!(self.text, "small-lives {lives}")
    }

    /// What takes the claims.
    pub fn sink(&self) -> Arc<dyn ResultSink> {
        self.waiting.clone()
    }

    /// Writes the lines that wait, if they have used up their room.
    pub fn write_if_many(&mut self) -> io::Result<()> {
        let count = self.waiting.lines().claims.len();
        if count >= self.max_waiting_claims { self.write_waiting() } else { Ok(()) }
    }

    fn write_waiting(&mut self) -> io::Result<()> {
        let Lines { trees, claims, .. } = &mut *self.waiting.lines();
        claims.sort_unstable();
        self.claims_written += claims.len() as u64;
        for line in trees.drain(..).chain(claims.drain(..)) {
            writeln!(self.text, "{line}")?;
        }
        Ok(())
    }

    /// Ends the proof with the rules that it has used, and returns how many claims it has.
    pub fn finish(mut self, rules: &[&str]) -> io::Result<u64> {
        self.write_waiting()?;
        for rule in rules {
            writeln!(self.text, "rule {rule}")?;
        }
        writeln!(self.text, "end")?;
        self.text.into_inner()?.finish()?.flush()?;
        Ok(self.claims_written)
    }
}

/// Turns claims into lines.
#[derive(Default)]
struct WaitingLines(Mutex<Lines>);

#[derive(Default)]
struct Lines {
    trees: Vec<String>,
    claims: Vec<String>,
    /// The name of a tree is the number of its line among all `tree` lines.
    last_tree: u32,
}

impl WaitingLines {
    fn lines(&self) -> MutexGuard<'_, Lines> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ResultSink for WaitingLines {
    fn add_nimber(&self, key: &[u8], nimber: Nimber, _: Note) {
        self.lines().claims.push(format!("{} {nimber}", name_land(key)));
    }

    fn add_tree(&self, options: &[Term]) -> Option<u32> {
        let mut lines = self.lines();
        lines.trees.push(format!("tree {}", write_terms(options)));
        lines.last_tree += 1;
        Some(lines.last_tree)
    }

    fn add_lost_sum(&self, sum: &NamedSum<&[u8]>, _: Note) {
        if let Some(sum) = write_sum(sum) {
            self.lines().claims.push(format!("lost {sum}"));
        }
    }
}
