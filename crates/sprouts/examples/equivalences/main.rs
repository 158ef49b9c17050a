//! Derives `src/equivalences.txt`: every small region with one or two links that acts like a simpler one.
//!
//! `cargo run --release --example equivalences > crates/sprouts/src/equivalences.txt`

mod parts;

use std::collections::{BTreeSet, HashSet};
use std::ops::ControlFlow::Continue;

use sprague_core::Game;
use sprague_sprouts::{Position, Scratch, Sprouts};

use self::parts::{Part, Parts};

/// Larger regions with a rule come up too seldom to pay for it.
const MOST_LIVES: usize = 8;
/// The regions are those of all positions that can arise from this start.
const START: u8 = 6;

fn lives(region: &str) -> usize {
    let half_lives = |symbol: char| match symbol {
        '0' => 6,
        '1' => 4,
        '.' => 0,
        'a'..='z' => 1,
        _ => 2,
    };
    // Three spots or more are too many, whatever their count.
    region.replace("0*2", "00").replace('*', "000").chars().map(half_lives).sum::<usize>() / 2
}

/// The region with its links named `A` and `B`, if it has one or two.
fn renamed(region: &str) -> Option<String> {
    let links: Vec<char> = region.chars().filter(char::is_ascii_uppercase).collect();
    let rename = |symbol: char| links.iter().position(|&link| link == symbol).map_or(symbol, |at| ['A', 'B'][at]);
    (1..=2).contains(&links.len()).then(|| region.chars().map(rename).collect())
}

fn small_regions() -> BTreeSet<String> {
    let (mut open, mut seen, mut scratch) =
        (Position::start(START).lands().to_vec(), HashSet::new(), Scratch::default());
    while let Some(land) = open.pop() {
        let _ = Sprouts.options(&land, &mut scratch, |option| {
            open.extend(option.iter().filter(|&land| seen.insert(land.clone())).cloned());
            Continue(())
        });
    }
    let mut regions = |land| {
        Sprouts::without_pairs(land, &mut scratch).to_string().split('|').filter_map(renamed).collect::<Vec<_>>()
    };
    seen.iter().flat_map(&mut regions).filter(|region| lives(region) <= MOST_LIVES).collect()
}

fn derive() -> String {
    let (mut parts, mut list) = (Parts::default(), "# Made by examples/equivalences.\n".to_owned());
    let mut regions: Vec<(String, Part)> =
        small_regions().into_iter().map(|text| (text.clone(), parts.read(&text))).collect();
    regions.sort_by_key(|(text, part)| (lives(text), text.contains('a'), parts.option_count(*part)));
    let (mut simplest, mut seen) = (Vec::<(String, Part)>::new(), HashSet::new());
    for (text, part) in regions {
        let swapped = text.replace('A', "_").replace('B', "A").replace('_', "B");
        let other_way = text.contains('B').then(|| (swapped.clone(), parts.read(&swapped)));
        if !seen.insert(part) {
            continue;
        }
        seen.extend(other_way.iter().map(|way| way.1));
        match simplest.iter().find_map(|(simple, other)| Some((simple, parts.offset(part, *other)?))) {
            Some((simple, heap @ 0..=1)) => list += &format!("{text} {simple} {heap}\n"),
            // A replacement brings no letters of its own, which would need names.
            None if !text.contains('a') => simplest.extend([(text, part)].into_iter().chain(other_way)),
            _ => {}
        }
    }
    list
}

fn main() {
    print!("{}", derive());
}

#[test]
#[ignore = "slow"]
fn the_list_is_as_derived() {
    assert_eq!(derive(), sprague_sprouts::Simplified::RULES);
}
