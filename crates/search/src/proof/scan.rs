//! Goes through the options of one claim or need, reading the table and the proof so far.

use std::ops::ControlFlow::{Break, Continue};

use sprague_core::{Component, Game, Nimber};

use super::claimed::Claimed;
use crate::table::{Knowledge, Table};

/// A nimber that the table knows and the proof does not yet.
pub(super) struct NewClaim {
    pub key: Box<[u8]>,
    pub nimber: Nimber,
    /// A guess at how much it would add to the proof.
    pub cost: f32,
}

/// A component must be shown not to have a value.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Need {
    pub key: Box<[u8]>,
    pub value: Nimber,
    /// Whether this is part of the component's own claim, which then cannot show it.
    pub is_below_own_nimber: bool,
}

/// What a claim asks of the rest of the proof.
pub(super) enum Demand<C> {
    Claim(NewClaim),
    Need(Need),
    /// The table does not show that this option avoids this value.
    Search {
        option: Vec<C>,
        value: Nimber,
    },
}

/// The claims that one option would add.
pub(super) type Witness = Vec<NewClaim>;

/// A part of an option that the proof has not claimed.
#[derive(Clone, Copy)]
struct Unclaimed {
    index: usize,
    knowledge: Knowledge,
}

pub(super) struct Scanner<'a, G> {
    pub game: &'a G,
    pub table: &'a Table<'a>,
    pub claimed: &'a Claimed,
}

impl<G: Game> Scanner<'_, G> {
    /// The value of the claimed parts of an option. `unclaimed` gets the others, less any pairs of equal ones.
    fn claimed_value(&self, option: &[G::Component], unclaimed: &mut Vec<Unclaimed>) -> Nimber {
        unclaimed.clear();
        let mut value = 0;
        for (index, part) in option.iter().enumerate() {
            if let Some(nimber) = self.claimed.nimber(part.key()) {
                value ^= nimber;
            } else if let Some(twin) = unclaimed.iter().position(|other| option[other.index].key() == part.key()) {
                unclaimed.swap_remove(twin);
            } else {
                unclaimed.push(Unclaimed { index, knowledge: self.table.knowledge_of(part.key()) });
            }
        }
        value
    }

    fn new_claim(&self, part: &G::Component, nimber: Nimber) -> NewClaim {
        let work = self.table.work_of(part.key());
        NewClaim { key: part.key().into(), nimber, cost: 1.0 + work as f32 }
    }

    /// What it takes to show that a component has this nimber: no option has it, and each smaller value is ruled out.
    pub fn demands(&self, key: &[u8], nimber: Nimber, scratch: &mut G::Scratch) -> Vec<Demand<G::Component>> {
        let mut demands = Vec::new();
        let mut unclaimed = Vec::new();
        let mut unmet_values: Vec<Nimber> = (0..nimber).collect();
        let _ = self.game.options(&G::Component::from_key(key), scratch, |option| {
            let mut value = self.claimed_value(option, &mut unclaimed);
            if unclaimed.len() > 1 {
                unclaimed.sort_by_key(|part| {
                    let is_open = part.knowledge.nimber().is_none();
                    (is_open, self.game.estimate(&option[part.index]).loss().to_bits())
                });
            }
            let Some((hardest, sides)) = unclaimed.split_last() else {
                unmet_values.retain(|&smaller| smaller != value);
                return Continue(());
            };
            for side in sides {
                let Some(side_nimber) = side.knowledge.nimber() else {
                    demands.push(Demand::Search { option: option.to_vec(), value: nimber });
                    return Continue(());
                };
                value ^= side_nimber;
                demands.push(Demand::Claim(self.new_claim(&option[side.index], side_nimber)));
            }
            let key = option[hardest.index].key();
            if !self.claimed.has_need(key, nimber ^ value) {
                demands.push(Demand::Need(Need { key: key.into(), value: nimber ^ value, is_below_own_nimber: false }));
            }
            Continue(())
        });
        for value in unmet_values {
            demands.push(Demand::Need(Need { key: key.into(), value, is_below_own_nimber: true }));
        }
        demands
    }

    /// The known ways to meet a need. One that adds nothing ends the list.
    pub fn witnesses(&self, need: &Need, scratch: &mut G::Scratch) -> Vec<Witness> {
        let component = G::Component::from_key(&need.key);
        let mut witnesses = Vec::new();
        if !need.is_below_own_nimber {
            if self.claimed.nimber(&need.key).is_some() {
                return vec![Witness::new()];
            }
            if let Some(nimber) = self.table.knowledge_of(&need.key).nimber() {
                witnesses.push(vec![self.new_claim(&component, nimber)]);
                if nimber < need.value {
                    return witnesses;
                }
            }
        }
        let mut unclaimed = Vec::new();
        let _ = self.game.options(&component, scratch, |option| {
            let mut value = self.claimed_value(option, &mut unclaimed);
            for part in &unclaimed {
                let Some(nimber) = part.knowledge.nimber() else { return Continue(()) };
                value ^= nimber;
            }
            if value != need.value {
                return Continue(());
            }
            let claim = |part: &Unclaimed| self.new_claim(&option[part.index], part.knowledge.floor());
            witnesses.push(unclaimed.iter().map(claim).collect());
            if unclaimed.is_empty() { Break(()) } else { Continue(()) }
        });
        witnesses
    }
}
