//! Hashes. They only save time: no claim is accepted because two of them agree.

use crate::land::{INNER, LINK, PORT_A, PORT_B, SPOTS, Symbol, boundaries, regions};

/// Scrambles a number, so that sums of scrambled numbers seldom agree by chance. The factors are those of SplitMix64.
pub fn scramble(number: u64) -> u64 {
    let product = number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let folded = product ^ (product >> 29);
    folded.wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(32)
}

/// A hash of some numbers that does not depend on their order.
fn hash_unordered(numbers: impl Iterator<Item = u64>) -> u64 {
    numbers.map(scramble).fold(0, u64::wrapping_add)
}

/// A hash of some symbols in their order.
pub fn hash_symbols(symbols: impl Iterator<Item = Symbol>) -> u64 {
    scramble(
        symbols.fold(0, |hash: u64, symbol| (hash ^ u64::from(symbol)).wrapping_mul(0x0100_0000_01b3).rotate_left(5)),
    )
}

/// A cheap hash on which all spellings of a land agree: it knows only which kinds of corner are neighbours.
pub fn fingerprint(land: &[Symbol]) -> u64 {
    regions(land).map(region_fingerprint).fold(0, u64::wrapping_add)
}

/// The fingerprint of one region. A port counts as a link.
pub fn region_fingerprint(region: &[Symbol]) -> u64 {
    scramble(hash_unordered(boundaries(region).map(boundary_fingerprint)))
}

fn boundary_fingerprint(boundary: &[Symbol]) -> u64 {
    let mut hash = 0u64;
    let mut previous = boundary.last().map_or(0, |&last| kind(last));
    for &corner in boundary {
        let current = kind(corner);
        hash = hash.wrapping_add(scramble(previous * current));
        previous = current;
    }
    hash
}

/// The symbol without the name or the distance that another spelling would change.
fn kind(symbol: Symbol) -> u64 {
    u64::from(match symbol {
        INNER..LINK => INNER,
        LINK..SPOTS | PORT_A | PORT_B => LINK,
        _ => symbol,
    })
}
