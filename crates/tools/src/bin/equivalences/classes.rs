//! Sorts parts into classes that act alike, by bringing each to its simplest form.
//!
//! A form is a set of options, with what is left when the rest of the land uses each port. It has the value of a simpler
//! one if it has the same cuts and all of its options, and each further option can be answered by a move to it. This is
//! the simplification of Grundy and Smith (1956), with ports. `docs/proofs.md` gives the argument.

use std::collections::HashMap;

use sprague_core::{Convention, Nimber};

/// The index of a class.
pub type ClassId = u32;

/// The class of the game with no move and no port.
pub const END: ClassId = 0;

/// A part acts like its class beside a Nim heap. In misère play that is 0 or 1.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Value {
    pub class: ClassId,
    pub heap: Nimber,
}

impl Value {
    fn plus_heap(self, heap: Nimber) -> Self {
        Self { class: self.class, heap: self.heap ^ heap }
    }
}

/// What can happen to a part.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Form {
    pub options: Vec<Value>,
    /// What is left when the rest uses each port, if that is open.
    pub cuts: [Option<Value>; 2],
}

struct Class {
    /// Its simplest form, with the options in order.
    form: Form,
    /// More than the height of each of its options.
    height: u32,
    /// Whether the mover loses it in misère play, if no port is used from outside, beside a heap of 0 and of 1.
    is_lost_alone: [bool; 2],
}

/// The classes of one convention that have been met.
pub struct Classes {
    convention: Convention,
    all: Vec<Class>,
    by_form: HashMap<Form, ClassId>,
    sums: HashMap<[ClassId; 2], Value>,
}

impl Classes {
    pub fn new(convention: Convention) -> Self {
        let mut classes = Self { convention, all: Vec::new(), by_form: HashMap::new(), sums: HashMap::new() };
        classes.insert(Form::default());
        classes
    }

    fn class(&self, id: ClassId) -> &Class {
        &self.all[id as usize]
    }

    /// How many ports of a class are open.
    pub fn open_ports(&self, id: ClassId) -> usize {
        self.class(id).form.cuts.iter().flatten().count()
    }

    /// The value of the part that has this form.
    pub fn value_of(&mut self, mut form: Form) -> Value {
        form.options.sort_unstable();
        form.options.dedup();
        if self.convention == Convention::Normal && form.cuts == [None; 2] {
            let mex = (0..).zip(&form.options).take_while(|(heap, option)| option.heap == *heap).count();
            return Value { class: END, heap: mex as Nimber };
        }
        if let Some(&class) = self.by_form.get(&form) {
            return Value { class, heap: 0 };
        }
        self.simpler_value(&form).unwrap_or_else(|| self.insert(form))
    }

    /// The value of a sum, whose two sides have different ports.
    pub fn add(&mut self, left: Value, right: Value) -> Value {
        let heap = left.heap ^ right.heap;
        let pair = [left.class.min(right.class), left.class.max(right.class)];
        if pair[0] == END {
            return Value { class: pair[1], heap };
        }
        if let Some(sum) = self.sums.get(&pair) {
            return sum.plus_heap(heap);
        }
        let mut form = Form::default();
        for [moved, other] in [pair, [pair[1], pair[0]]] {
            let other = Value { class: other, heap: 0 };
            let moved = self.class(moved).form.clone();
            for option in moved.options {
                form.options.push(self.add(option, other));
            }
            for (port, cut) in moved.cuts.into_iter().enumerate() {
                if let Some(cut) = cut {
                    form.cuts[port] = Some(self.add(cut, other));
                }
            }
        }
        let sum = self.value_of(form);
        self.sums.insert(pair, sum);
        sum.plus_heap(heap)
    }

    /// The tallest option of a form is no option of a simpler class. So it is in that class, or has a move to it.
    fn simpler_value(&self, form: &Form) -> Option<Value> {
        let tallest = form.options.iter().max_by_key(|option| self.class(option.class).height)?.class;
        let next_classes = self.class(tallest).form.options.iter().map(|option| option.class);
        for class in next_classes.chain([tallest]) {
            let heaps = match form.cuts.iter().zip(self.class(class).form.cuts).find(|(cut, _)| cut.is_some()) {
                Some((Some(ours), Some(theirs))) => vec![ours.heap ^ theirs.heap],
                Some(_) => continue,
                None => vec![0, 1],
            };
            for heap in heaps {
                if self.has_value(form, Value { class, heap }) {
                    return Some(Value { class, heap });
                }
            }
        }
        None
    }

    fn has_value(&self, form: &Form, value: Value) -> bool {
        let simpler = &self.class(value.class).form;
        if form.cuts != simpler.cuts.map(|cut| cut.map(|cut| cut.plus_heap(value.heap))) {
            return false;
        }
        let has_option = |form: &Form, option: Value| form.options.binary_search(&option).is_ok();
        let has_moves = simpler.options.iter().all(|option| has_option(form, option.plus_heap(value.heap)));
        let has_heap_moves = (0..value.heap).all(|heap| has_option(form, Value { class: value.class, heap }));
        let is_answered = |option: &Value| {
            if option.class == value.class {
                return option.heap != value.heap;
            }
            has_option(simpler, option.plus_heap(value.heap))
                || has_option(&self.class(option.class).form, value.plus_heap(option.heap))
        };
        let ends_alike = self.convention == Convention::Normal || self.is_form_lost(form) == self.is_lost(value);
        has_moves && has_heap_moves && form.options.iter().all(is_answered) && ends_alike
    }

    fn is_lost(&self, value: Value) -> bool {
        self.class(value.class).is_lost_alone[value.heap as usize % 2]
    }

    fn is_form_lost(&self, form: &Form) -> bool {
        !form.options.is_empty() && form.options.iter().all(|&option| !self.is_lost(option))
    }

    fn insert(&mut self, form: Form) -> Value {
        let class = self.all.len() as ClassId;
        let height = form.options.iter().map(|option| self.class(option.class).height + 1).max().unwrap_or(0);
        let is_lost = self.is_form_lost(&form);
        let is_lost_with_heap = !is_lost && form.options.iter().all(|option| !self.is_lost(option.plus_heap(1)));
        self.by_form.insert(form.clone(), class);
        self.all.push(Class { form, height, is_lost_alone: [is_lost, is_lost_with_heap] });
        Value { class, heap: 0 }
    }
}
