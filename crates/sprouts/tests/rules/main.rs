//! The packed rules against plain ones, published counts and their own invariants.

mod brussels;
mod diagram;
mod equivalence;
mod fingerprint;
mod moves;
mod notation;
mod plain;
mod record;
mod trees;

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use sprague_core::Game;
use sprague_sprouts::{Position, Scratch, Sprouts};

fn parse(text: &str) -> Position {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn options(position: &Position) -> BTreeSet<Position> {
    let (lands, mut scratch, mut found) = (position.lands(), Scratch::default(), BTreeSet::new());
    for (at, land) in lands.iter().enumerate() {
        let _ = Sprouts.options(land, &mut scratch, |option| {
            found.insert([&lands[..at], option, &lands[at + 1..]].concat().into_iter().collect());
            ControlFlow::Continue(())
        });
    }
    found
}

fn data_lines(file: &str) -> Vec<String> {
    let text = std::fs::read_to_string(format!("{}/{file}", std::env::var("SPRAGUE_DATA").unwrap())).unwrap();
    let lines: Vec<String> = text.lines().filter(|line| !line.starts_with('#')).map(String::from).collect();
    assert!(!lines.is_empty());
    lines
}
