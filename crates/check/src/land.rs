//! Reduced positions, as flat strings of symbols.
//!
//! ```text
//! 0*3.1a1a.A|2A+22   SPOTS+3 DOT  ONE INNER+2 ONE INNER+2 DOT  LINK+0 DOT BAR  TWO LINK+0 DOT BAR PLUS
//!                    TWO TWO DOT BAR PLUS
//! ```
//!
//! A position has at most 765 lives and so at most 1,530 corners. The ranges below therefore never overlap.

/// A corner, a number of isolated spots, or the end of a part.
pub type Symbol = u16;

/// A vertex with two lives.
pub const ONE: Symbol = 1;
/// A vertex with one life and one corner.
pub const TWO: Symbol = 2;
/// `INNER + d` is a vertex whose other corner is `d` steps further along this boundary. Since it has no name, equal
/// boundaries look equal.
pub const INNER: Symbol = 0x1000;
/// `LINK + name` is a vertex that two regions share.
pub const LINK: Symbol = 0x2000;
/// `SPOTS + n` is all the isolated spots of a region, stored as one boundary.
pub const SPOTS: Symbol = 0x3000;
/// Ends a boundary.
pub const DOT: Symbol = 0x4000;
/// Ends a region.
pub const BAR: Symbol = 0x4001;
/// Ends a land.
pub const PLUS: Symbol = 0x4002;

/// One land in its canonical form, without the `PLUS`.
pub type Land = Vec<Symbol>;

/// The lands of a position, the regions of a land or the boundaries of a region, each without its `end`.
pub fn parts(symbols: &[Symbol], end: Symbol) -> impl Iterator<Item = &[Symbol]> {
    symbols.split(move |&symbol| symbol == end).filter(|part| !part.is_empty())
}

/// The name of the symbol, if it is a link.
pub fn link(symbol: Symbol) -> Option<usize> {
    (LINK..SPOTS).contains(&symbol).then(|| usize::from(symbol - LINK))
}

/// The number of steps to the other corner, if that is on the same boundary.
pub fn inner(symbol: Symbol) -> Option<usize> {
    (INNER..LINK).contains(&symbol).then(|| usize::from(symbol - INNER))
}

/// The lives of a land or a region, doubled, with a life that has two corners shared out between them.
pub fn half_lives(symbols: &[Symbol]) -> usize {
    let of = |&symbol: &Symbol| match symbol {
        ONE => 4,
        TWO => 2,
        INNER..SPOTS => 1,
        SPOTS..DOT => 6 * usize::from(symbol - SPOTS),
        _ => 0,
    };
    symbols.iter().map(of).sum()
}

/// Scrambles a number, so that sums of scrambled numbers seldom agree by chance.
pub fn mix(number: u64) -> u64 {
    let product = number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (product ^ (product >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(32)
}

/// A hash on which all spellings of a land agree. It is much cheaper than the canonical form, and only ever serves
/// to show that two lands differ.
pub fn fingerprint(land: &[Symbol]) -> u64 {
    let of_region = |region| mix(parts(region, DOT).map(boundary_fingerprint).fold(0, u64::wrapping_add));
    parts(land, BAR).map(of_region).fold(0, u64::wrapping_add)
}

/// Hashes the unordered pairs of neighbours, leaving out all that depends on names or on the direction.
fn boundary_fingerprint(boundary: &[Symbol]) -> u64 {
    let plain = |symbol: Symbol| match symbol {
        INNER..LINK => u64::from(symbol.min(2 * INNER + boundary.len() as Symbol - symbol)),
        LINK..SPOTS => u64::from(LINK),
        _ => u64::from(symbol),
    };
    let mut previous = plain(boundary[boundary.len() - 1]);
    let mut sum = 0;
    for &symbol in boundary {
        sum = mix(previous * plain(symbol)).wrapping_add(sum);
        previous = plain(symbol);
    }
    mix(sum)
}
