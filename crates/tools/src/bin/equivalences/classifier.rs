//! Finds the class of each part, and remembers the simplest member of each class.

use std::collections::HashMap;

use sprague_core::{Convention, Nimber};
use sprague_sprouts::{Part, PartWeight, Scratch, write_parts};

use crate::classes::{ClassId, Classes, END, Form, Value};

/// The greatest heap of a rule.
const MAX_HEAP: Nimber = 3;
/// Parts of up to this many lives are tried beside each other, as members that no move need lead to.
const MAX_COMBINED_LIVES: u32 = 6;

/// A sum of parts that is in some class.
#[derive(Clone)]
struct Member {
    parts: Vec<Part>,
    /// The heap by which it differs from its class.
    heap: Nimber,
    weight: PartWeight,
}

#[derive(Clone, Copy)]
struct Classified {
    value: Value,
    weight: PartWeight,
}

pub struct Classifier {
    classes: Classes,
    parts: HashMap<Part, Classified>,
    simplest: HashMap<ClassId, Member>,
    scratch: Scratch,
}

impl Classifier {
    pub fn new(convention: Convention) -> Self {
        let classes = Classes::new(convention);
        Self { classes, parts: HashMap::new(), simplest: HashMap::new(), scratch: Scratch::default() }
    }

    /// How many parts have been classified.
    pub fn part_count(&self) -> usize {
        self.parts.len()
    }

    /// Classifies a part, and all that can arise from it.
    pub fn add(&mut self, part: &Part) {
        self.classify(part);
    }

    /// Offers each small part beside each small land without ports, as a member of the class of their sum.
    pub fn combine_small_parts(&mut self) {
        let mut with_ports = Vec::new();
        let mut closed = Vec::new();
        for (&class, member) in &self.simplest {
            if class != END && member.weight.lives <= MAX_COMBINED_LIVES {
                let side = if self.classes.open_ports(class) == 0 { &mut closed } else { &mut with_ports };
                side.push(member.parts.clone());
            }
        }
        with_ports.sort();
        closed.sort();
        for first in &with_ports {
            for second in &closed {
                self.classify_sum([&first[..], second].concat());
            }
        }
    }

    /// The rule that replaces a classified part, unless it is the simplest of its class.
    pub fn rule_for(&self, part: &Part) -> Option<String> {
        let Classified { value, weight } = self.parts[part];
        let simplest = &self.simplest[&value.class];
        let heap = value.heap ^ simplest.heap;
        if simplest.weight >= weight || heap > MAX_HEAP {
            return None;
        }
        Some(format!("{} {} {heap}", write_parts(std::slice::from_ref(part)), write_parts(&simplest.parts)))
    }

    fn classify(&mut self, part: &Part) -> Classified {
        if let Some(&known) = self.parts.get(part) {
            return known;
        }
        let mut form = Form::default();
        for option in part.options(&mut self.scratch) {
            form.options.push(self.classify_sum(option));
        }
        for port in 0..form.cuts.len() {
            form.cuts[port] = part.cut(port, &mut self.scratch).map(|rest| self.classify_sum(rest));
        }
        let classified = Classified { value: self.classes.value_of(form), weight: part.weight(&mut self.scratch) };
        self.parts.insert(part.clone(), classified);
        self.offer(vec![part.clone()], classified);
        classified
    }

    fn classify_sum(&mut self, parts: Vec<Part>) -> Value {
        let mut sum = Classified { value: Value::default(), weight: PartWeight::default() };
        for part in &parts {
            let Classified { value, weight } = self.classify(part);
            sum = Classified { value: self.classes.add(sum.value, value), weight: sum.weight + weight };
        }
        if parts.len() > 1 {
            self.offer(parts, sum);
        }
        sum.value
    }

    fn offer(&mut self, parts: Vec<Part>, Classified { value, weight }: Classified) {
        if self.simplest.get(&value.class).is_none_or(|simplest| weight < simplest.weight) {
            self.simplest.insert(value.class, Member { parts, heap: value.heap, weight });
        }
    }
}
