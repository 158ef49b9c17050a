//! Finds claims by their keys. A hash deals them into small shards, which stand one after another on a tape.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::OnceLock;

use crate::claims::{Claims, Record};
use crate::error::Error;
use crate::hash::hash_symbols;
use crate::land::Symbol;
use crate::tape::Tape;

/// The mean size of a shard in memory.
const SMALL_SHARD_BYTES: u64 = 128;
/// The least mean size of a shard in a file. They are larger where their starts would not fit in memory.
const LARGE_SHARD_BYTES: u64 = 512;
/// A vector doubles when it grows.
const SLACK: u64 = 2;

pub struct Shards {
    tape: Tape,
    /// Where each shard starts, and last where the final one ends.
    starts: Vec<u64>,
    /// The first error in reading the tape. After one, claims seem to be missing, so a check can only fail.
    error: OnceLock<Error>,
}

/// What the first claim with some key says.
#[derive(Clone, Copy)]
pub struct Found {
    pub line: u64,
    pub nimber: u16,
}

fn shard_of(key: impl Iterator<Item = Symbol>, shard_count: usize) -> usize {
    (hash_symbols(key) % shard_count as u64) as usize
}

fn records_in(mut shard: &[u8]) -> impl Iterator<Item = Record<'_>> {
    std::iter::from_fn(move || {
        let record = Record::first_in(shard).ok()?;
        shard = &shard[record.0.len()..];
        Some(record)
    })
}

/// Some of `count` shards, from one pass over the claims. Each has only the first claim with any key.
fn gather(claims: &Claims, count: usize, wanted: Range<usize>) -> Result<Vec<Vec<u8>>, Error> {
    let mut shards = vec![Vec::new(); wanted.len()];
    let mut reader = claims.reader();
    for _ in 0..claims.count() {
        let record = reader.next_record()?;
        let number = shard_of(record.key(), count);
        if wanted.contains(&number) {
            let shard = &mut shards[number - wanted.start];
            if !records_in(shard).any(|earlier| earlier.has_key(record.key())) {
                shard.extend_from_slice(record.0);
            }
        }
    }
    Ok(shards)
}

impl Shards {
    /// Deals the claims out, in as many passes as it takes to hold only `max_bytes` of them at a time.
    pub fn new(claims: &Claims, max_bytes: usize) -> Result<Self, Error> {
        let shard_bytes = if claims.tape().is_in_memory() { SMALL_SHARD_BYTES } else { LARGE_SHARD_BYTES };
        let max_count = max_bytes / 2 / size_of::<u64>();
        let count = max_count.min((claims.tape().len() / shard_bytes) as usize).max(1);
        let passes = (SLACK * claims.tape().len()).div_ceil(max_bytes.max(1) as u64).max(1);
        let shards_per_pass = count.div_ceil(passes as usize);

        let mut shards =
            Self { tape: Tape::new(max_bytes), starts: Vec::with_capacity(count + 1), error: OnceLock::new() };
        shards.starts.push(0);
        for first in (0..count).step_by(shards_per_pass) {
            for shard in gather(claims, count, first..count.min(first + shards_per_pass))? {
                shards.tape.append(&shard)?;
                shards.starts.push(shards.tape.len());
            }
        }
        Ok(shards)
    }

    /// The first claim that has just this key.
    pub fn find(&self, key: &[Symbol]) -> Option<Found> {
        thread_local! {
            static BUFFER: RefCell<Vec<u8>> = RefCell::default();
        }
        let shard = shard_of(key.iter().copied(), self.starts.len() - 1);
        let start = self.starts[shard];
        let len = (self.starts[shard + 1] - start) as usize;
        BUFFER.with_borrow_mut(|buffer| {
            let shard = self.tape.read(start, len, buffer).map_err(|error| self.error.set(error)).ok()?;
            let record = records_in(shard).find(|record| record.has_key(key.iter().copied()))?;
            Some(Found { line: record.line(), nimber: record.nimber() })
        })
    }

    /// Fails if any shard could not be read.
    pub fn finish(self) -> Result<(), Error> {
        self.error.into_inner().map_or(Ok(()), Err)
    }
}
