//! The `rule` lines. Each replaces some regions of a land by others, beside a Nim heap.

mod alike;
mod book;
mod forms;
mod matches;

pub use self::alike::Parts;
pub use self::book::RuleBook;
pub use self::forms::{Form, Search};
use crate::error::{Error, Fault, Limit};
use crate::head::Head;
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
    misere: bool,
    rules: Vec<Rule>,
}

impl Rules {
    /// No rules yet, for the proof with this head.
    pub fn new(head: &Head) -> Self {
        Self { version: head.version, misere: head.misere, rules: Vec::new() }
    }

    /// Reads the words after `rule`, and adds that rule.
    pub fn read(&mut self, words: &[&str], line: u64) -> Result<(), Error> {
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

    /// The number of rules.
    pub fn count(&self) -> u64 {
        self.rules.len() as u64
    }

    /// Proves the rules, and returns them ready for use. A rule holds if its sides are alike and its heap is their gap.
    pub fn prove(&self, workers: &Workers) -> Result<RuleBook, Error> {
        let parts = Parts::new(self.misere);
        let mut book = RuleBook::new(workers);
        for rule in &self.rules {
            let Some(gap) = parts.gap_if_alike(&rule.first, &rule.second) else {
                return Err(Fault::NotAlike.at(rule.line));
            };
            if gap != rule.heap {
                return Err(Fault::HeapIsNotGap(gap).at(rule.line));
            }
            book.add(&rule.first, &rule.second, rule.heap);
        }
        Ok(book)
    }
}
