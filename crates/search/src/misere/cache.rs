//! One thread's cache of the options of parts. A part is in many wholes, and its options are costly.
//!
//! Most parts come up once or twice, and the search then stops after a few of their options. So all options of a part are
//! made and kept only once it has come up several times.

use std::collections::HashMap;
use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

use foldhash::fast::FixedState as Hasher;

use super::encoder::Run;
use super::forest::MAP_ENTRY_BYTES;
use crate::table;

/// A part whose options take more bytes than this is not cached.
const MAX_ENTRY_BYTES: usize = 1 << 18;
/// A part is cached when it has come up this many times before. The number is also the mask of a counter.
const EARLIER_SIGHTINGS: u32 = 3;
/// The most counters of sightings.
const MAX_COUNTERS: usize = 1 << 18;
/// There is at most one counter for this many bytes of the cache.
const BYTES_PER_COUNTER: usize = 64;

#[derive(Default)]
pub(super) struct OptionCache {
    /// Where the options of each part are in `runs`.
    ranges: HashMap<Box<[u8]>, Range<usize>, Hasher>,
    /// For each option, four bytes with twice its length plus its heap of 1, and then its parts.
    runs: Vec<u8>,
    /// The hashes of the parts met lately, each with its count of sightings in its lowest bits.
    counters: Vec<u32>,
}

/// Takes the options of one part for the cache.
pub(super) struct Entry<'a> {
    runs: &'a mut Vec<u8>,
    max_len: usize,
}

impl Entry<'_> {
    /// Adds an option, and breaks if they have become too many to keep.
    pub fn push(&mut self, run: Run<'_>) -> ControlFlow<()> {
        let header = 2 * run.parts.len() as u32 + u32::from(run.odd);
        self.runs.extend(header.to_le_bytes());
        self.runs.extend_from_slice(run.parts);
        if self.runs.len() > self.max_len { Break(()) } else { Continue(()) }
    }
}

impl OptionCache {
    /// The options of a part, if they are kept or worth keeping. `fill` makes them, and breaks if it cannot make all.
    pub fn options(
        &mut self,
        part: &[u8],
        max_bytes: usize,
        fill: impl FnOnce(Entry<'_>) -> ControlFlow<()>,
    ) -> Option<&[u8]> {
        let range = match self.ranges.get(part).cloned() {
            Some(range) => range,
            None if self.count_sighting(part, max_bytes) => self.insert(part, max_bytes, fill)?,
            None => return None,
        };
        Some(&self.runs[range])
    }

    /// Returns whether the part has come up often enough.
    fn count_sighting(&mut self, part: &[u8], max_bytes: usize) -> bool {
        let counter_count = (max_bytes / BYTES_PER_COUNTER).clamp(1, MAX_COUNTERS);
        if self.counters.is_empty() {
            self.counters = vec![0; counter_count];
        }
        let hash = (table::hash(part) >> 1) as u32;
        let counter = &mut self.counters[hash as usize % counter_count];
        let tag = hash & !EARLIER_SIGHTINGS;
        if *counter == tag | EARLIER_SIGHTINGS {
            return true;
        }
        *counter = if *counter & !EARLIER_SIGHTINGS == tag { *counter + 1 } else { tag + 1 };
        false
    }

    fn insert(
        &mut self,
        part: &[u8],
        max_bytes: usize,
        fill: impl FnOnce(Entry<'_>) -> ControlFlow<()>,
    ) -> Option<Range<usize>> {
        // A vector doubles when it grows.
        if 2 * self.runs.len() + self.ranges.len() * MAP_ENTRY_BYTES > max_bytes {
            self.ranges.clear();
            self.runs.clear();
        }
        let start = self.runs.len();
        let max_len = start + MAX_ENTRY_BYTES.min(max_bytes / 4);
        if fill(Entry { runs: &mut self.runs, max_len }).is_break() {
            self.runs.truncate(start);
            return None;
        }
        self.ranges.insert(part.into(), start..self.runs.len());
        Some(start..self.runs.len())
    }
}

/// The options that [`OptionCache::options`] has given.
pub(super) fn read_runs(mut bytes: &[u8]) -> impl Iterator<Item = Run<'_>> {
    std::iter::from_fn(move || {
        let (&header, rest) = bytes.split_first_chunk()?;
        let header = u32::from_le_bytes(header) as usize;
        let (parts, rest) = rest.split_at(header / 2);
        bytes = rest;
        Some(Run { parts, odd: header % 2 == 1 })
    })
}
