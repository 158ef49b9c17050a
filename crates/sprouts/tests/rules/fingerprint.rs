//! A hash of a written position that ignores names, orders, turns and mirrors, by colour refinement.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use sprague_sprouts::Position;

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn hash_unordered(values: impl IntoIterator<Item = u64>) -> u64 {
    hash(values.into_iter().fold(0u64, |sum, value| sum.wrapping_add(hash(value))))
}

pub fn fingerprint(position: &Position) -> u64 {
    hash_unordered(position.lands().iter().map(|land| land_fingerprint(&land.to_string())))
}

/// A corner is its character, and for a lower-case letter the number of its boundary too.
type Corner = (char, usize);

fn land_fingerprint(text: &str) -> u64 {
    assert!(!text.contains('('), "too many letters for this test");
    // The one-move game has two spellings, and the order of two vertices in a small region decides which comes up.
    let text = if text == "AB|AB" { "22." } else { text };
    let mut serial = 0;
    let mut corners = |boundary: &str| -> Vec<Corner> {
        serial += 1;
        match boundary.strip_prefix("0*") {
            Some(count) => vec![('0', count.parse().unwrap())],
            None => boundary.chars().map(|c| (c, if c.is_lowercase() { serial } else { 0 })).collect(),
        }
    };
    let regions: Vec<Vec<Vec<Corner>>> =
        text.trim_end_matches('.').split('|').map(|region| region.split('.').map(&mut corners).collect()).collect();
    let mut colours: HashMap<Corner, u64> = HashMap::new();
    let mut whole = 0;
    for _ in 0..4 {
        let colour =
            |corner: &Corner| if corner.0.is_ascii_digit() { hash(corner) } else { *colours.get(corner).unwrap_or(&0) };
        let reading = |boundary: &[Corner], at: usize, forward: bool| {
            let len = boundary.len();
            hash(
                (0..len)
                    .map(|step| colour(&boundary[(at + if forward { step } else { len - step }) % len]))
                    .collect::<Vec<_>>(),
            )
        };
        let mut refined = HashMap::new();
        whole = hash_unordered(regions.iter().map(|region| {
            let facing = [false, true].map(|forward| {
                hash_unordered(region.iter().map(|b| hash_unordered((0..b.len()).map(|at| reading(b, at, forward)))))
            });
            for boundary in region {
                for (at, &corner) in boundary.iter().enumerate() {
                    let view =
                        hash_unordered([0, 1].map(|side| hash((facing[side], reading(boundary, at, side == 1)))));
                    refined.entry(corner).and_modify(|sum: &mut u64| *sum = sum.wrapping_add(view)).or_insert(view);
                }
            }
            hash_unordered(facing)
        }));
        colours = refined;
    }
    whole
}
