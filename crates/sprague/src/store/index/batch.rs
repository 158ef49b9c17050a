//! Entries that wait to be added to an index.

use std::ops::Range;

/// A vector doubles when it grows.
const SLACK: usize = 2;

#[derive(Default)]
pub(super) struct Batch {
    /// Each key, followed by its value.
    bytes: Vec<u8>,
    entries: Vec<Entry>,
}

/// Where an entry is in the bytes.
#[derive(Clone, Copy)]
struct Entry {
    start: u32,
    key_end: u32,
    value_end: u32,
}

impl Entry {
    fn key(self) -> Range<usize> {
        self.start as usize..self.key_end as usize
    }

    fn value(self) -> Range<usize> {
        self.key_end as usize..self.value_end as usize
    }
}

impl Batch {
    pub fn push(&mut self, key: &[u8], value: &[u8]) {
        let start = self.bytes.len() as u32;
        self.bytes.extend_from_slice(key);
        let key_end = self.bytes.len() as u32;
        self.bytes.extend_from_slice(value);
        self.entries.push(Entry { start, key_end, value_end: self.bytes.len() as u32 });
    }

    /// The most bytes that it takes.
    pub fn bytes(&self) -> usize {
        SLACK * (self.bytes.len() + size_of_val(self.entries.as_slice()))
    }

    /// Puts the entries in the order of their keys, and keeps only the last of those that share one.
    pub fn sort(&mut self) {
        let bytes = &self.bytes;
        self.entries.sort_unstable_by(|a, b| bytes[a.key()].cmp(&bytes[b.key()]).then(b.start.cmp(&a.start)));
        self.entries.dedup_by_key(|entry| &bytes[entry.key()]);
    }

    /// The key and the value of each entry.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = (&[u8], &[u8])> {
        self.entries.iter().map(|entry| (&self.bytes[entry.key()], &self.bytes[entry.value()]))
    }
}
