//! The forms of a sum: all that rules make of it.

use std::ops::ControlFlow::{self, Break, Continue};

use foldhash::HashSet;

use super::book::{RuleBook, Step};
use crate::canonical::canonical;
use crate::land::{Symbol, lands};

/// The most forms of one sum that are looked at.
const MAX_FORMS: usize = 10_000;

/// A sum of lands and a Nim heap.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Form {
    /// The lands, which are reduced but need not be canonical.
    pub lands: Vec<Vec<Symbol>>,
    /// The exclusive or of the heaps that rules have put beside them.
    pub heap: u64,
}

/// Which forms of a sum to look at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Search {
    /// Only the one of [`RuleBook::greedy_form`], which is nearly always the one that a proof uses.
    Greedy,
    /// All of them.
    Full,
}

impl RuleBook {
    /// The form that is left after applying the first rule that is found, for as long as there is one.
    pub fn greedy_form(&self, position: &[Symbol]) -> Form {
        let mut form = Form { lands: lands(position).map(<[Symbol]>::to_vec).collect(), heap: 0 };
        // Rules may go round in a circle.
        let mut steps_left = position.len();
        let mut index = 0;
        while index < form.lands.len() && steps_left > 0 {
            match self.try_each_step(&form.lands[index], Break) {
                Break(step) => {
                    form.lands.swap_remove(index);
                    form.lands.extend(step.lands);
                    form.heap ^= step.heap;
                    steps_left -= 1;
                }
                Continue(()) => index += 1,
            }
        }
        form
    }

    /// Whether one of the forms that the search looks at passes the test.
    pub fn any_form(&self, position: &[Symbol], search: Search, mut test: impl FnMut(&Form) -> bool) -> bool {
        match search {
            Search::Greedy => test(&self.greedy_form(position)),
            Search::Full => self.all_forms(position).iter().any(test),
        }
    }

    /// Calls `visit` with each form that the search looks at.
    pub fn each_form(&self, position: &[Symbol], search: Search, mut visit: impl FnMut(&Form)) {
        self.any_form(position, search, |form| {
            visit(form);
            false
        });
    }

    /// The forms of a position, up to [`MAX_FORMS`]. Those to which no rule applies are the likeliest, and come first.
    pub fn all_forms(&self, position: &[Symbol]) -> Vec<Form> {
        let mut start = Form { lands: lands(position).map(canonical).collect(), heap: 0 };
        start.lands.sort_unstable();
        let mut seen = HashSet::from_iter([start.clone()]);
        let mut waiting = vec![start];
        let mut finished = Vec::new();
        let mut unfinished = Vec::new();
        while let Some(form) = waiting.pop() {
            let successors = self.successors(&form);
            if successors.is_empty() {
                finished.push(form);
            } else {
                unfinished.push(form);
            }
            for successor in successors {
                if seen.len() < MAX_FORMS && seen.insert(successor.clone()) {
                    waiting.push(successor);
                }
            }
        }
        finished.extend(unfinished.into_iter().rev());
        finished
    }

    /// All that one rule makes of a form.
    fn successors(&self, form: &Form) -> Vec<Form> {
        let mut successors = Vec::new();
        for (index, land) in form.lands.iter().enumerate() {
            let _: ControlFlow<()> = self.try_each_step(land, |step| {
                successors.push(form.after(index, &step));
                Continue(())
            });
        }
        successors
    }
}

impl Form {
    /// The form after a step in the land at `index`. If the lands were canonical and in order, they stay so.
    fn after(&self, index: usize, step: &Step) -> Self {
        let mut lands: Vec<Vec<Symbol>> = step.lands.iter().map(|land| canonical(land)).collect();
        lands.extend_from_slice(&self.lands[..index]);
        lands.extend_from_slice(&self.lands[index + 1..]);
        lands.sort_unstable();
        Self { lands, heap: self.heap ^ step.heap }
    }
}
