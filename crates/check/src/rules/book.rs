//! Proved rules, and the step that applies one of them to a land.

use std::ops::ControlFlow::{self, Continue};

use foldhash::HashMap;

use smallvec::SmallVec;

use super::matches::{Match, Patterns};
use crate::canonical::canonical;
use crate::land::{LINK, Land, PORT_A, PORT_B, PORTS, Symbol, join_lands, lands, link_corners, link_name, split_lands};
use crate::memo::Memo;
use crate::workers::Workers;

/// What the spelling of a part takes to remember.
const SPELLING_BYTES: usize = 200;

/// What a rule puts in place of its first side.
#[derive(PartialEq, Eq)]
struct Replacement {
    /// The second side, spelled as if it were one land. Its links are named 0, 1, 2 and so on.
    regions: Land,
    is_one_land: bool,
    heap: u64,
}

/// What one rule makes of a land.
pub struct Step {
    /// The lands, which are reduced but not canonical.
    pub lands: Vec<Vec<Symbol>>,
    pub heap: u64,
}

/// Rules that hold.
pub struct RuleBook {
    /// For each first side with its ports in either order, what the rules about it give.
    replacements: Vec<Vec<Replacement>>,
    /// The index in `replacements` of each canonical first side.
    sides: HashMap<Land, usize>,
    /// The index in `replacements` of parts as they were found in lands, which saves making them canonical.
    spellings: Memo<SmallVec<[Symbol; 32]>, Option<usize>>,
    patterns: Patterns,
}

impl RuleBook {
    /// A book with no rules.
    pub fn new(workers: &Workers) -> Self {
        Self {
            replacements: Vec::new(),
            sides: HashMap::default(),
            spellings: workers.new_memo(SPELLING_BYTES),
            patterns: Patterns::default(),
        }
    }

    /// Adds a rule, whose sides are parts with the same ports, all in live regions.
    pub fn add(&mut self, first: &[Symbol], second: &[Symbol], heap: u64) {
        let is_one_land = lands(second).count() == 1;
        let first = join_lands(first.to_vec());
        let second = join_lands(second.to_vec());
        self.patterns.add(&first);
        self.spellings.clear();
        self.add_replacement(&first, Replacement { regions: canonical(&second), is_one_land, heap });
        if first.contains(&PORT_B) {
            let regions = canonical(&swap_ports(&second));
            self.add_replacement(&swap_ports(&first), Replacement { regions, is_one_land, heap });
        }
    }

    fn add_replacement(&mut self, first: &[Symbol], replacement: Replacement) {
        let index = *self.sides.entry(canonical(first)).or_insert_with(|| {
            self.replacements.push(Vec::new());
            self.replacements.len() - 1
        });
        let replacements = &mut self.replacements[index];
        if !replacements.contains(&replacement) {
            replacements.push(replacement);
        }
    }

    /// Calls `visit` with each way to apply one rule to a land, until it breaks.
    pub fn try_each_step<B>(&self, land: &[Symbol], mut visit: impl FnMut(Step) -> ControlFlow<B>) -> ControlFlow<B> {
        self.patterns.try_each_match(land, |found| {
            let look_up = |part: &SmallVec<_>| self.sides.get(&canonical(part)).copied();
            let Some(index) = self.spellings.get_or_compute(found.part(), look_up) else {
                return Continue(());
            };
            self.replacements[index].iter().try_for_each(|replacement| visit(replace(found, replacement)))
        })
    }
}

/// Puts the replacement in place of the regions that were found. The result is reduced, since the new regions are
/// reduced and have all the ports of the old ones.
fn replace(found: &Match, replacement: &Replacement) -> Step {
    let mut regions = found.other_regions();
    let link_count = link_corners(&replacement.regions).count() / 2;
    let unused_links: Vec<Symbol> = (LINK..).filter(|link| !regions.contains(link)).take(link_count).collect();
    regions.extend(replacement.regions.iter().map(|&symbol| {
        if PORTS.contains(&symbol) {
            found.link_at(symbol)
        } else {
            link_name(symbol).map_or(symbol, |name| unused_links[name])
        }
    }));
    let lands = if replacement.is_one_land { vec![regions] } else { split_lands(&regions) };
    Step { lands, heap: replacement.heap }
}

fn swap_ports(part: &[Symbol]) -> Vec<Symbol> {
    let swap = |&symbol: &Symbol| match symbol {
        PORT_A => PORT_B,
        PORT_B => PORT_A,
        _ => symbol,
    };
    part.iter().map(swap).collect()
}
