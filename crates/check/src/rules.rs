//! Rules of normal play, which replace a region by another beside a Nim heap.

use std::collections::{HashMap, HashSet};

use crate::land::{BAR, LINK, Land, PORTS, Symbol, fingerprint, half_lives, link, open_ports};
use crate::{Error, alike::Parts, canonical::canonical, invalid, notation, refused};

/// Its regions have ports for links, and end in `BAR`.
struct Rule {
    line: u64,
    first: Land,
    second: Land,
    heap: u64,
}

#[derive(Default)]
pub struct Rules {
    rules: Vec<Rule>,
    /// For a region with its ports in either order, the second region and the heap of the first rule about it.
    replacements: HashMap<Land, (Land, u64)>,
    /// Those of the first regions, with links for their ports.
    fingerprints: HashSet<u64>,
}

impl Rules {
    /// Reads the words after `rule`.
    pub fn read(&mut self, words: &[&str], line: u64) -> Result<(), Error> {
        let (&[first, second, _], Some(heap @ ..=1)) = (words, words.last().and_then(|word| notation::number(word)))
        else {
            return Err(invalid(line, "expected `rule`, two regions and a heap of 0 or 1"));
        };
        let (first, second) = (notation::read_region(first, line)?, notation::read_region(second, line)?);
        let ports = open_ports(&first);
        if !ports.contains(&PORTS[0]) || ports != open_ports(&second) {
            return Err(invalid(line, "both regions must have the link `A`, or both `A` and `B`"));
        } else if half_lives(&second) < 4 || half_lives(&second) > half_lives(&first) {
            return Err(invalid(line, "the second region must have at least two lives, and no more than the first"));
        } else if half_lives(&first) > 2 * 12 {
            return Err(refused(line, "a rule has a region with more than 12 lives"));
        } else if self.rules.len() == 1000 {
            return Err(refused(line, "there are more than 1,000 rules"));
        }
        for order in [PORTS, [PORTS[1], PORTS[0]]] {
            let replacement = (renamed(&second, &PORTS, &order), heap);
            self.replacements.entry(canonical(&renamed(&first, &PORTS, &order))).or_insert(replacement);
        }
        self.fingerprints.insert(fingerprint(&renamed(&first, &PORTS, &[LINK; 2])));
        self.rules.push(Rule { line, first, second, heap });
        Ok(())
    }

    /// Proves the rules, and returns their number.
    pub fn check(&self) -> Result<u64, Error> {
        let parts = Parts::default();
        for rule in &self.rules {
            match parts.gap_if_alike(&rule.first, &rule.second) {
                Some(gap) if gap == rule.heap => {}
                Some(gap) => return Err(invalid(rule.line, format!("the regions have the gap {gap}, not this heap"))),
                None => return Err(invalid(rule.line, "the regions are not alike")),
            }
        }
        Ok(self.rules.len() as u64)
    }

    /// The exclusive or of the heaps, and the position with its regions replaced. It stays reduced and keeps its lands,
    /// since each new region is reduced and has the links of the old one.
    pub fn apply(&self, position: &[Symbol]) -> (u64, Vec<Symbol>) {
        let (mut heaps, mut after) = (0, Vec::with_capacity(position.len()));
        // A piece is a region with its `BAR`, or a `PLUS`.
        for piece in position.split_inclusive(|&symbol| symbol >= BAR) {
            if let Some((region, heap)) = self.replace(piece) {
                heaps ^= heap;
                after.extend(region);
            } else {
                after.extend_from_slice(piece);
            }
        }
        (heaps, after)
    }

    fn replace(&self, region: &[Symbol]) -> Option<(Land, u64)> {
        let links = region.iter().copied().filter(|&symbol| link(symbol).is_some());
        let may_match = !self.rules.is_empty() && matches!(links.clone().count(), 1 | 2) && half_lives(region) < 2 * 12;
        if !may_match || !self.fingerprints.contains(&fingerprint(region)) {
            return None;
        }
        let links: Vec<Symbol> = links.collect();
        let (second, heap) = self.replacements.get(&canonical(&renamed(region, &links, &PORTS)))?;
        Some((renamed(second, &PORTS, &links), *heap))
    }
}

/// The region with each symbol of `from` changed to its counterpart in `to`.
fn renamed(region: &[Symbol], from: &[Symbol], to: &[Symbol]) -> Land {
    let rename = |&symbol: &Symbol| from.iter().zip(to).find(|pair| *pair.0 == symbol).map_or(symbol, |pair| *pair.1);
    region.iter().map(rename).collect()
}
