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
/// A filter goes by this many leading bits of a hash.
const FILTER_BITS: u32 = 16;
/// The corners `A` and `B` of a part that is built alone.
const OWN_PORTS: [CornerId; 2] = [FIRST_LETTER, FIRST_LETTER + 2];
/// The lowest id of the other letters of a part that is built alone.
pub(crate) const FIRST_OWN_LETTER: CornerId = OWN_PORTS[1] + 2;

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
    /// The hashes of the rules' parts.
    parts: Filter,
    /// The hashes of all sets of regions within those parts.
    subsets: Filter,
    /// The greatest sum of the lives of the regions of a rule's part.
    max_lives: u16,
}

/// A bit for the leading bits of each of some hashes.
struct Filter(Box<[u64; (1 << FILTER_BITS) / u64::BITS as usize]>);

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

/// The three words of a rule.
pub(crate) struct RuleLine {
    pub part: &'static str,
    pub replacement: &'static str,
    pub heap: Nimber,
}

/// A book, and which of its rules have been applied.
pub struct RuleLog {
    book: &'static Book,
    is_used: Vec<AtomicBool>,
}

fn bucket_of(hash: u32) -> usize {
    (hash >> (u32::BITS - BUCKET_BITS)) as usize
}

impl Filter {
    fn new() -> Self {
        Self(Box::new([0; _]))
    }

    /// The word that has the bit of a hash, and that bit.
    #[inline(always)]
    fn place(hash: u32) -> (usize, u64) {
        let index = hash >> (u32::BITS - FILTER_BITS);
        ((index / u64::BITS) as usize, 1 << (index % u64::BITS))
    }

    fn insert(&mut self, hash: u32) {
        let (word, bit) = Self::place(hash);
        self.0[word] |= bit;
    }

    #[inline(always)]
    fn may_have(&self, hash: u32) -> bool {
        let (word, bit) = Self::place(hash);
        self.0[word] & bit != 0
    }
}

impl RuleLine {
    fn read(line: &'static str) -> Self {
        let mut words = line.split(' ');
        let mut word = || words.next().expect("a rule has three words");
        Self { part: word(), replacement: word(), heap: word().parse().expect("a rule ends with its heap") }
    }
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
            parts: Filter::new(),
            subsets: Filter::new(),
            max_lives: 0,
        };
        let mut unpacked = UnpackedLand::default();
        let mut regions = Vec::new();
        let mut subset_hashes = Vec::new();
        let mut hashed_lines = Vec::new();
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            unpacked.rewind(Checkpoint::default());
            Self::build_side(RuleLine::read(line).part, &mut unpacked, &mut regions);
            // Each region doubles the subsets, and the last of them is the whole part.
            subset_hashes.clear();
            subset_hashes.push(0u32);
            for region in &regions {
                let without = subset_hashes.len();
                subset_hashes.extend_from_within(..);
                for hash in &mut subset_hashes[without..] {
                    *hash = hash.wrapping_add(region.hash);
                    book.subsets.insert(*hash);
                }
            }
            let hash = subset_hashes[subset_hashes.len() - 1];
            let lives = regions.iter().map(|region| region.lives).sum();
            book.max_lives = book.max_lives.max(lives);
            book.parts.insert(hash);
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

    #[inline]
    pub(crate) fn max_lives(&self) -> u16 {
        self.max_lives
    }

    /// Whether a set of regions with this hash may be within the part of some rule.
    #[inline]
    pub(crate) fn may_hold(&self, hash: u32) -> bool {
        self.subsets.may_have(hash)
    }

    /// Whether a set of regions with this hash may be the part of some rule.
    #[inline]
    pub(crate) fn may_be_part(&self, hash: u32) -> bool {
        self.parts.may_have(hash)
    }

    /// The indices of the rules whose parts have this hash.
    #[inline]
    pub(crate) fn with_hash(&self, hash: u32) -> Range<usize> {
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

    pub(crate) fn rule_count(&self) -> usize {
        self.rules.len()
    }

    pub(crate) fn line(&self, index: usize) -> RuleLine {
        RuleLine::read(self.rules[index].line)
    }

    /// Builds one side of a rule, as the only regions of the list. Returns the first id that it does not use.
    pub(crate) fn build_side(side: &str, unpacked: &mut UnpackedLand, regions: &mut Vec<Region>) -> CornerId {
        let mut next_letter = FIRST_OWN_LETTER;
        regions.clear();
        pattern::build(side, OWN_PORTS, &mut next_letter, unpacked, regions);
        next_letter
    }
}

impl RuleDetails {
    fn of(line: &'static str, unpacked: &mut UnpackedLand, packer: &mut PartPacker) -> Self {
        let RuleLine { part, replacement, heap } = RuleLine::read(line);
        Book::build_side(part, unpacked, &mut packer.regions);
        let [a, b] = OWN_PORTS;
        let port_orders = if part.contains('B') { vec![[a, b], [b, a]] } else { vec![[a, NO_CORNER]] };
        let mut keys = Vec::new();
        for ports in port_orders {
            keys.push(packer.pack(unpacked, ports).expect("the part of a rule is connected").clone());
        }
        Self { keys, replacement, heap }
    }
}

impl RuleLog {
    /// A log in which no rule has been applied.
    pub fn new(book: &'static Book) -> Self {
        Self { book, is_used: book.rules.iter().map(|_| AtomicBool::new(false)).collect() }
    }

    #[inline]
    pub(crate) fn book(&self) -> &'static Book {
        self.book
    }

    /// Notes that a rule was applied. Threads share the log, so it is written only the first time.
    #[inline]
    pub(crate) fn record(&self, index: usize) {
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
