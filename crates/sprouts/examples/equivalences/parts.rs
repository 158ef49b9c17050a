//! Parts of a position that hang from the rest by the letters `A` and `B`, and when two of them act alike.
//!
//! The rest is stood in for by a marker region on each letter, in which no move is made. So the ordinary rules make the
//! moves of a part, and the ordinary canonical form tells parts apart.

use std::collections::HashMap;
use std::ops::ControlFlow::Continue;

use sprague_core::{Game, Nimber};
use sprague_sprouts::{Position, Scratch, Sprouts};

/// The marker of each letter. No part has as many spots, and every move in a marker takes one away.
const MARKERS: [&str; 2] = ["0*5", "0*4"];

pub type Part = usize;

struct Node {
    /// What is left when the rest uses each letter, if that is alive.
    cuts: [Option<Part>; 2],
    options: Vec<Part>,
    /// Its nimber once both letters are used.
    base: Nimber,
}

#[derive(Default)]
pub struct Parts {
    nodes: Vec<Node>,
    by_position: HashMap<Position, Part>,
    alike: HashMap<(Part, Part), bool>,
}

fn regions(text: &str) -> impl Iterator<Item = &str> {
    text.split(['+', '|'])
}

/// The position once the rest has used the letter on this marker. `None` if it is used already.
fn cut(text: &str, marker: &str) -> Option<Position> {
    let land = text.split('+').find(|land| regions(land).any(|region| region.starts_with(marker)))?;
    let letter = regions(land).find_map(|region| region.strip_prefix(marker)?.strip_prefix('.'))?;
    let without = |region: &str| {
        let kept =
            if letter == "2" && !region.starts_with(marker) { region.to_owned() } else { region.replace(letter, "") };
        kept.split('.').filter(|boundary| !boundary.is_empty()).collect::<Vec<_>>().join(".")
    };
    let rest = regions(land).map(without).collect::<Vec<_>>().join("|");
    Some(text.replacen(land, &rest, 1).parse().expect("a position less a letter is a position"))
}

impl Parts {
    /// The part that is these regions.
    pub fn read(&mut self, regions: &str) -> Part {
        let marker = |(marker, letter): (&str, char)| match regions.contains(letter) {
            true => format!("|{marker}.{letter}"),
            false => format!("|{marker}"),
        };
        let markers: String = MARKERS.into_iter().zip(['A', 'B']).map(marker).collect();
        self.part(format!("{regions}{markers}").parse().expect("the regions come from a position"))
    }

    fn part(&mut self, position: Position) -> Part {
        if let Some(&part) = self.by_position.get(&position) {
            return part;
        }
        let text = position.to_string();
        let cuts = MARKERS.map(|marker| cut(&text, marker).map(|rest| self.part(rest)));
        let (lands, mut after) = (position.lands(), Vec::<Position>::new());
        for (at, land) in lands.iter().enumerate() {
            let _ = Sprouts.options(land, &mut Scratch::default(), |option| {
                after.push([&lands[..at], option, &lands[at + 1..]].concat().into_iter().collect());
                Continue(())
            });
        }
        after.sort();
        after.dedup();
        after.retain(|option| {
            let text = option.to_string();
            MARKERS.iter().all(|marker| regions(&text).any(|region| region.starts_with(marker)))
        });
        let options: Vec<Part> = after.into_iter().map(|option| self.part(option)).collect();
        let mex = (0..).find(|&value| options.iter().all(|&option| self.nodes[option].base != value));
        let base = cuts.iter().flatten().next().map(|&rest| self.nodes[rest].base).or(mex).unwrap_or(0);
        self.nodes.push(Node { cuts, options, base });
        self.by_position.insert(position, self.nodes.len() - 1);
        self.nodes.len() - 1
    }

    pub fn option_count(&self, part: Part) -> usize {
        self.nodes[part].options.len()
    }

    /// The heap that one part needs beside it to act like the other, if any does.
    pub fn offset(&mut self, a: Part, b: Part) -> Option<Nimber> {
        let (heap, pair) = (self.nodes[a].base ^ self.nodes[b].base, (a.min(b), a.max(b)));
        if a != b && !self.alike.contains_key(&pair) {
            let are_alike = self.mirror_wins(a, b, heap);
            self.alike.insert(pair, are_alike);
        }
        (a == b || self.alike[&pair]).then_some(heap)
    }

    /// Whether the second player wins the rest with `a`, plus the rest with `b`, plus the heap, by copying each move in
    /// the rest and answering each other move at once.
    fn mirror_wins(&mut self, a: Part, b: Part, heap: Nimber) -> bool {
        let cuts_agree = |parts: &mut Self, letter: usize| match [a, b].map(|part| parts.nodes[part].cuts[letter]) {
            [Some(a), Some(b)] => parts.offset(a, b) == Some(heap),
            [a, b] => a == b,
        };
        let has_letters = self.nodes[a].cuts != [None; 2];
        (0..2).all(|letter| cuts_agree(self, letter))
            && (!has_letters
                || [(a, b), (b, a)].into_iter().all(|(moved, other)| {
                    self.nodes[moved].options.clone().into_iter().all(|option| self.can_answer(option, other, heap))
                }) && (0..heap).all(|smaller| self.can_answer_by_move(a, b, smaller)))
    }

    fn can_answer(&mut self, a: Part, b: Part, heap: Nimber) -> bool {
        self.offset(a, b).is_some_and(|offset| offset != heap) || self.can_answer_by_move(a, b, heap)
    }

    fn can_answer_by_move(&mut self, a: Part, b: Part, heap: Nimber) -> bool {
        [(a, b), (b, a)].into_iter().any(|(moved, other)| {
            let fits = |parts: &Self, option: Part| parts.nodes[option].base ^ parts.nodes[other].base == heap;
            let options = self.nodes[moved].options.clone();
            options.into_iter().any(|option| fits(self, option) && self.offset(option, other).is_some())
        })
    }
}
