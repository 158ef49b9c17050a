//! The `rule` lines. Each replaces some regions of a land by others, beside a Nim heap.

mod book;
mod forms;
mod matches;

pub use self::book::RuleBook;
pub use self::forms::{Form, Search};
use crate::error::{Error, Fault, Limit};
use crate::forest::Forest;
use crate::land::{DOT, PORT_A, PORT_B, Position, Symbol, half_lives, lands, open_ports, regions};
use crate::notation;
use crate::version::Version;
use crate::workers::Workers;

/// The most rules in a proof.
const MAX_RULES: usize = 100_000;
/// The most lives in a side of a rule.
const MAX_RULE_LIVES: u16 = 20;

/// A `rule` line: the part `first` acts like the part `second` beside a Nim heap.
struct Rule {
    line: u64,
    first: Position,
    second: Position,
    heap: u64,
}

impl Rule {
    /// Reads the words after `rule`.
    fn read(words: &[&str], line: u64) -> Result<Self, Error> {
        let &[first, second, heap] = words else {
            return Err(Fault::ExpectedRule.at(line));
        };
        let Some(heap) = notation::read_number(heap) else {
            return Err(Fault::ExpectedRule.at(line));
        };
        let first = notation::read_part(first, line)?;
        let second = notation::read_part(second, line)?;

        let ports = open_ports(&first);
        if !ports.contains(&PORT_A) || ports != open_ports(&second) {
            return Err(Fault::PortsDiffer.at(line));
        }
        if has_port_in_dead_region(&first) || has_port_in_dead_region(&second) {
            return Err(Fault::PortInDeadRegion.at(line));
        }
        if lands(&first).count() != 1 {
            return Err(Fault::NotOneLand(lands(&first).count()).at(line));
        }
        if half_lives(&second) > half_lives(&first) {
            return Err(Fault::RuleAddsLives.at(line));
        }
        if half_lives(&first) > 2 * MAX_RULE_LIVES {
            return Err(Limit::RuleLives.at(line));
        }
        Ok(Self { line, first, second, heap })
    }

    /// A rule holds if its first side has the tree of the second beside the heap. `proved` are rules that hold.
    fn check(&self, forest: &Forest, proved: &RuleBook) -> Result<(), Error> {
        let tree = |side: &Position| forest.tree_of_position(side, proved).ok_or_else(|| Limit::Trees.overall());
        let first = tree(&self.first)?;
        let second = tree(&self.second)?;
        if first.root() != second.root() {
            return Err(Fault::NotAlike.at(self.line));
        }
        let gap = u64::from(first.heap() ^ second.heap());
        if gap == self.heap { Ok(()) } else { Err(Fault::HeapIsNotGap(gap).at(self.line)) }
    }

    fn fits_version_2(&self) -> bool {
        let is_one_region = |part: &[Symbol]| lands(part).flat_map(regions).count() == 1;
        is_one_region(&self.first) && is_one_region(&self.second) && self.heap <= 1
    }
}

fn has_port_in_dead_region(part: &[Symbol]) -> bool {
    lands(part).flat_map(regions).any(|region| matches!(region, [PORT_A | PORT_B, DOT]))
}

/// The rules of one proof, which are not proved yet.
pub struct Rules {
    version: Version,
    rules: Vec<Rule>,
}

impl Rules {
    /// No rules yet, for a proof of this version.
    pub fn new(version: Version) -> Self {
        Self { version, rules: Vec::new() }
    }

    /// Reads the words after `rule`, and adds that rule.
    pub fn read(&mut self, words: &[&str], line: u64, is_after_claims: bool) -> Result<(), Error> {
        if is_after_claims && self.version < Version::Four {
            return Err(Fault::RuleAfterClaims.at(line));
        }
        let rule = Rule::read(words, line)?;
        if self.version == Version::Two && !rule.fits_version_2() {
            return Err(Fault::RuleNeedsVersion3.at(line));
        }
        if self.rules.len() == MAX_RULES {
            return Err(Limit::Rules.at(line));
        }
        self.rules.push(rule);
        Ok(())
    }

    /// Proves the rules, and returns them ready for use.
    pub fn prove(&self, forest: &Forest, workers: &Workers) -> Result<RuleBook, Error> {
        let mut smallest_first: Vec<&Rule> = self.rules.iter().collect();
        smallest_first.sort_by_key(|rule| half_lives(&rule.first));
        // The smaller rules save time for the larger ones.
        let mut book = RuleBook::new(workers);
        for rules in smallest_first.chunk_by(|a, b| half_lives(&a.first) == half_lives(&b.first)) {
            let check = |rule: &&Rule| rule.check(forest, &book);
            if let Err(error) = workers.check_all(rules.iter().copied().map(Ok), check) {
                // The fault that is reported is that of the first line.
                return Err(workers.check_all(self.rules.iter().map(Ok), check).err().unwrap_or(error));
            }
            for rule in rules {
                book.add(&rule.first, &rule.second, rule.heap);
            }
        }
        Ok(book)
    }
}
