//! Goes through the options of one claim or need, reading the table and the proof so far.

use std::ops::ControlFlow::{Break, Continue};

use sprague_core::{Component, Game, Nimber};

use super::{Claims, Key};
use crate::knowledge::Knowledge;
use crate::table::Table;

/// A nimber that the table knows and the proof does not yet.
pub(super) struct Claim {
    pub key: Key,
    pub nimber: Nimber,
    /// A guess at how much it would add to the proof.
    pub cost: f32,
}

/// A component must be shown not to have a value.
#[derive(PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Need {
    pub key: Key,
    pub value: Nimber,
    /// Whether this is part of the component's own claim, which then cannot show it.
    pub is_below: bool,
}

/// What a claim asks of the rest of the proof.
pub(super) enum Demand<C> {
    Claim(Claim),
    Need(Need),
    /// The table does not show that this option avoids this value.
    Search(Vec<C>, Nimber),
}

/// The claims that one option would add.
pub(super) type Witness = Vec<Claim>;

pub(super) struct Scanner<'a, G> {
    pub game: &'a G,
    pub table: &'a Table<'a>,
    pub claims: &'a Claims,
}

impl<G: Game> Scanner<'_, G> {
    /// The value of the claimed parts of an option. `open` gets the others, less any pairs of equal ones.
    fn fold(&self, option: &[G::Component], open: &mut Vec<(usize, Knowledge)>) -> Nimber {
        open.clear();
        let mut value = 0;
        for (at, part) in option.iter().enumerate() {
            if let Some(nimber) = self.claims.get(part.key()) {
                value ^= nimber;
            } else if let Some(twin) = open.iter().position(|&(other, _)| option[other].key() == part.key()) {
                open.swap_remove(twin);
            } else {
                open.push((at, self.table.knowledge_of(part.key())));
            }
        }
        value
    }

    fn claim(&self, part: &G::Component, nimber: Nimber) -> Claim {
        let work = self.table.record_of(part.key()).map_or(0, |record| self.table.work(record));
        Claim { key: part.key().into(), nimber, cost: 1.0 + work as f32 }
    }

    pub fn demands(&self, key: &[u8], nimber: Nimber, scratch: &mut G::Scratch) -> Vec<Demand<G::Component>> {
        let (mut demands, mut open, mut below) = (Vec::new(), Vec::new(), Vec::from_iter(0..nimber));
        let _ = self.game.options(&G::Component::from_key(key), scratch, |option| {
            let mut value = self.fold(option, &mut open);
            if open.len() > 1 {
                let hardness = |at: usize| self.game.estimate(&option[at]).loss().to_bits();
                open.sort_by_key(|&(at, knowledge)| (knowledge.nimber().is_none(), hardness(at)));
            }
            let Some((&(last, _), sides)) = open.split_last() else {
                below.retain(|&smaller| smaller != value);
                return Continue(());
            };
            for &(at, side) in sides {
                let Some(side) = side.nimber() else {
                    demands.push(Demand::Search(option.to_vec(), nimber));
                    return Continue(());
                };
                value ^= side;
                demands.push(Demand::Claim(self.claim(&option[at], side)));
            }
            demands.push(Demand::Need(Need { key: option[last].key().into(), value: nimber ^ value, is_below: false }));
            Continue(())
        });
        demands.extend(below.into_iter().map(|value| Demand::Need(Need { key: key.into(), value, is_below: true })));
        demands
    }

    /// The known ways to meet a need. One that adds nothing ends the list.
    pub fn witnesses(&self, need: &Need, scratch: &mut G::Scratch) -> Vec<Witness> {
        if !need.is_below && self.claims.contains_key(&need.key) {
            return vec![Witness::new()];
        }
        let (component, mut witnesses, mut open) = (G::Component::from_key(&need.key), Vec::new(), Vec::new());
        let own = self.table.knowledge_of(&need.key).nimber().filter(|_| !need.is_below);
        witnesses.extend(own.map(|nimber| vec![self.claim(&component, nimber)]));
        if own.is_some_and(|nimber| nimber < need.value) {
            return witnesses;
        }
        let _ = self.game.options(&component, scratch, |option| {
            let folded = self.fold(option, &mut open);
            if open.iter().try_fold(folded, |sum, (_, known)| Some(sum ^ known.nimber()?)) == Some(need.value) {
                let claim = |&(at, known): &(usize, Knowledge)| self.claim(&option[at], known.floor());
                witnesses.push(open.iter().map(claim).collect());
            }
            if witnesses.last().is_some_and(Witness::is_empty) { Break(()) } else { Continue(()) }
        });
        witnesses
    }
}
