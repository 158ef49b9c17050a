//! Derives a book of Sprouts: the parts that searches meet most, each with the simplest part that acts like it.
//!
//! `equivalences CONVENTION` writes a new `crates/sprouts/src/equivalence/CONVENTION.txt`. `docs/solver.md` has the method.

mod census;
mod classes;
mod classifier;

use std::collections::BTreeSet;
use std::error::Error;

use sprague_core::Convention;
use sprague_sprouts::{Book, Position, Simplified};
use sprague_tools::{read_convention, sets};

use self::classifier::Classifier;

/// One pass over some positions, with the book so far. Small parts go first, so that no larger one holds any of them.
struct Round {
    /// How many positions of the tuning set are solved.
    positions: usize,
    /// The most lives of a part.
    max_lives: u32,
    /// How often a part must be met.
    min_count: u32,
}

const ROUNDS: [Round; 4] = [
    Round { positions: 8, max_lives: 6, min_count: 100 },
    Round { positions: 24, max_lives: 8, min_count: 50 },
    Round { positions: 48, max_lives: 11, min_count: 50 },
    Round { positions: usize::MAX, max_lives: 13, min_count: 100 },
];

/// The lines of a book, sorted by their parts' length.
fn derive(convention: Convention, positions: &[Position], rounds: &[Round]) -> &'static str {
    let mut classifier = Classifier::new(convention);
    let mut frequent_parts = BTreeSet::new();
    let mut text = "";
    for round in rounds {
        let rules = Simplified::with_book(convention, Box::leak(Box::new(Book::new(text))));
        let solved = &positions[..positions.len().min(round.positions)];
        for (part, count) in census::count_parts(&rules, convention, solved, round.max_lives) {
            if count >= round.min_count {
                frequent_parts.insert(part);
            }
        }
        for part in &frequent_parts {
            classifier.add(part);
        }
        classifier.combine_small_parts();
        let mut lines: Vec<String> = frequent_parts.iter().filter_map(|part| classifier.rule_for(part)).collect();
        lines.sort_by_cached_key(|line| (line.find(' '), line.clone()));
        eprintln!("{} rules, from {} parts of up to {} lives", lines.len(), classifier.part_count(), round.max_lives);
        text = (lines.join("\n") + "\n").leak();
    }
    text
}

fn main() -> Result<(), Box<dyn Error>> {
    let name = std::env::args().nth(1).ok_or("usage: equivalences normal|misere")?;
    let convention = read_convention(&name)?;
    let book = derive(convention, &sets::tuning(convention), &ROUNDS);
    println!("# Made by `cargo run --release --bin equivalences {name}`.");
    print!("{book}");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn small_book(convention: Convention) -> Vec<&'static str> {
        let rounds = [Round { positions: 1, max_lives: 5, min_count: 1 }];
        derive(convention, &[Position::start(7)], &rounds).lines().collect()
    }

    /// Shue's Browser Sprouts has these classes.
    #[test]
    fn known_rules_are_found_in_both_conventions() {
        for convention in [Convention::Normal, Convention::Misere] {
            let book = small_book(convention);
            for rule in ["0.A A2 0", "1A A2 1", "0.AB BA2 0"] {
                assert!(book.contains(&rule), "{convention}: {rule}");
            }
        }
    }
}
