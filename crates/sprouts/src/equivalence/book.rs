//! The rules of one convention, filed by the hashes of their parts.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{LazyLock, OnceLock};

use sprague_core::{Convention, Nimber};

use crate::equivalence::marker::PartPacker;
use crate::equivalence::pattern;
use crate::land::Land;
use crate::land::corner::{CornerId, FIRST_LETTER, NO_CORNER};
use crate::land::unpacked::{Checkpoint, Region, UnpackedLand};

/// Rules are filed by this many leading bits of their part's hash.
const BUCKET_BITS: u32 = 13;
/// The filter of regions goes by this many leading bits of their hashes.
const FILTER_BITS: u32 = 15;
/// The corners `A` and `B` of a part that is built alone.
const OWN_PORTS: [CornerId; 2] = [FIRST_LETTER, FIRST_LETTER + 2];

static NORMAL: LazyLock<Book> = LazyLock::new(|| Book::new(Book::shipped_text(Convention::Normal)));
static MISERE: LazyLock<Book> = LazyLock::new(|| Book::new(Book::shipped_text(Convention::Misere)));

/// Rules that each replace a part by a simpler one.
pub struct Book {
    /// The rules, in the order of their hashes.
    rules: Vec<Rule>,
    /// For each rule, the sum of the hashes of its part's regions.
    hashes: Vec<u32>,
    /// Where each bucket starts in `rules`, and last where the final one ends.
    bucket_starts: Vec<u32>,
    /// A bit for each region of each rule's part.
    region_filter: Vec<u64>,
    /// The greatest sum of the lives of the regions of a rule's part.
    pub(super) max_lives: u16,
}

/// One line of a book.
struct Rule {
    line: &'static str,
    /// It is worked out when a part first has the rule's hash.
    details: OnceLock<Box<RuleDetails>>,
}

/// What it takes to apply a rule.
pub(super) struct RuleDetails {
    /// The part with its markers, and then the same with its ports exchanged if it has two.
    pub keys: Vec<Land>,
    pub replacement: &'static str,
    pub heap: Nimber,
}

/// A book, and which of its rules have been applied.
pub struct RuleLog {
    pub(super) book: &'static Book,
    is_used: Vec<AtomicBool>,
}

fn bucket_of(hash: u32) -> usize {
    (hash >> (u32::BITS - BUCKET_BITS)) as usize
}

/// The word of the filter that has a region's bit, and that bit.
#[inline]
fn filter_bit(region: &Region) -> (usize, u64) {
    let index = region.hash >> (u32::BITS - FILTER_BITS);
    ((index / u64::BITS) as usize, 1 << (index % u64::BITS))
}

/// Builds the part that a rule replaces, as the only regions of the list.
fn build_part(line: &str, unpacked: &mut UnpackedLand, regions: &mut Vec<Region>) {
    let part = line.split(' ').next().unwrap_or_default();
    let mut next_letter = OWN_PORTS[1] + 2;
    regions.clear();
    pattern::build(part, OWN_PORTS, &mut next_letter, unpacked, regions);
}

impl Book {
    /// The book that Sprague uses in a convention.
    pub fn shipped(convention: Convention) -> &'static Self {
        match convention {
            Convention::Normal => &NORMAL,
            Convention::Misere => &MISERE,
        }
    }

    /// The text of the book that Sprague uses in a convention.
    pub fn shipped_text(convention: Convention) -> &'static str {
        match convention {
            Convention::Normal => include_str!("normal.txt"),
            Convention::Misere => include_str!("misere.txt"),
        }
    }

    /// Reads a book, whose text is trusted. Each line that is not a comment has a part, its replacement and a heap.
    pub fn new(text: &'static str) -> Self {
        let mut book = Self {
            rules: Vec::new(),
            hashes: Vec::new(),
            bucket_starts: vec![0; (1 << BUCKET_BITS) + 1],
            region_filter: vec![0; (1 << FILTER_BITS) / u64::BITS as usize],
            max_lives: 0,
        };
        let mut unpacked = UnpackedLand::default();
        let mut regions = Vec::new();
        let mut hashed_lines = Vec::new();
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            unpacked.rewind(Checkpoint::default());
            build_part(line, &mut unpacked, &mut regions);
            let mut hash = 0u32;
            let mut lives = 0;
            for region in &regions {
                let (word, bit) = filter_bit(region);
                book.region_filter[word] |= bit;
                hash = hash.wrapping_add(region.hash);
                lives += region.lives;
            }
            book.max_lives = book.max_lives.max(lives);
            hashed_lines.push((hash, line));
        }
        hashed_lines.sort_by_key(|&(hash, _)| hash);
        for (hash, line) in hashed_lines {
            book.rules.push(Rule { line, details: OnceLock::new() });
            book.hashes.push(hash);
            book.bucket_starts[bucket_of(hash) + 1] += 1;
        }
        for bucket in 1..book.bucket_starts.len() {
            book.bucket_starts[bucket] += book.bucket_starts[bucket - 1];
        }
        book
    }

    /// Whether a region may be in the part of some rule.
    #[inline]
    pub(super) fn may_hold(&self, region: &Region) -> bool {
        let (word, bit) = filter_bit(region);
        self.region_filter[word] & bit != 0
    }

    /// The indices of the rules whose parts have this hash.
    #[inline]
    pub(super) fn with_hash(&self, hash: u32) -> Range<usize> {
        let bucket = bucket_of(hash);
        let mut start = self.bucket_starts[bucket] as usize;
        let mut end = self.bucket_starts[bucket + 1] as usize;
        while start < end && self.hashes[start] != hash {
            start += 1;
        }
        while start < end && self.hashes[end - 1] != hash {
            end -= 1;
        }
        start..end
    }

    /// What it takes to apply a rule. The first call adds to the pools, and overwrites the packer's regions.
    #[inline]
    pub(super) fn details(&self, index: usize, unpacked: &mut UnpackedLand, packer: &mut PartPacker) -> &RuleDetails {
        let rule = &self.rules[index];
        rule.details.get_or_init(|| Box::new(RuleDetails::of(rule.line, unpacked, packer)))
    }
}

impl RuleDetails {
    fn of(line: &'static str, unpacked: &mut UnpackedLand, packer: &mut PartPacker) -> Self {
        let words: Vec<&str> = line.split(' ').collect();
        let [part, replacement, heap] = words[..] else { panic!("a rule has three words") };
        build_part(line, unpacked, &mut packer.regions);
        let [a, b] = OWN_PORTS;
        let port_orders = if part.contains('B') { vec![[a, b], [b, a]] } else { vec![[a, NO_CORNER]] };
        let mut keys = Vec::new();
        for ports in port_orders {
            keys.push(packer.pack(unpacked, ports).expect("the part of a rule is connected").clone());
        }
        Self { keys, replacement, heap: heap.parse().expect("a rule ends with its heap") }
    }
}

impl RuleLog {
    /// A log in which no rule has been applied.
    pub fn new(book: &'static Book) -> Self {
        Self { book, is_used: book.rules.iter().map(|_| AtomicBool::new(false)).collect() }
    }

    /// Notes that a rule was applied. Threads share the log, so it is written only the first time.
    #[inline]
    pub(super) fn record(&self, index: usize) {
        if !self.is_used[index].load(Relaxed) {
            self.is_used[index].store(true, Relaxed);
        }
    }

    /// Forgets which rules have been applied.
    pub fn clear(&self) {
        for is_used in &self.is_used {
            is_used.store(false, Relaxed);
        }
    }

    /// The lines of the rules that have been applied, sorted.
    pub fn used(&self) -> Vec<&'static str> {
        let mut lines = Vec::new();
        for (rule, is_used) in self.book.rules.iter().zip(&self.is_used) {
            if is_used.load(Relaxed) {
                lines.push(rule.line);
            }
        }
        lines.sort_unstable();
        lines
    }
}
