//! Reduced positions, as flat strings of symbols. The land `0*3.1a1a.A|2A` is
//! `SPOTS+3 DOT  ONE INNER+2 ONE INNER+2 DOT  LINK+0 DOT BAR  TWO LINK+0 DOT BAR`.

/// A corner, a number of spots, or the end of a part. With at most 765 lives, the ranges below never overlap.
pub type Symbol = u16;
/// One land in its canonical form, without the `PLUS`. Its links are named 0, 1, 2 and so on.
pub type Land = Vec<Symbol>;

/// A vertex with two lives.
pub const ONE: Symbol = 1;
/// A vertex with one life and one corner.
pub const TWO: Symbol = 2;
/// The ports `A` and `B` of a part: vertices with one life, whose other corners are outside it.
pub const PORTS: [Symbol; 2] = [3, 4];
/// `INNER + d` has its other corner `d` steps on along this boundary. Without names, equal boundaries look equal.
pub const INNER: Symbol = 0x1000;
/// `LINK + name` is a vertex that two regions share.
pub const LINK: Symbol = 0x2000;
/// `SPOTS + n` is all the isolated spots of a region, stored as one boundary.
pub const SPOTS: Symbol = 0x3000;
/// `DOT` ends a boundary, `BAR` a region and `PLUS` a land.
pub const DOT: Symbol = 0x4000;
pub const BAR: Symbol = 0x4001;
pub const PLUS: Symbol = 0x4002;

/// The lands of a position, the regions of a land or the boundaries of a region, each without its `end`.
pub fn parts(symbols: &[Symbol], end: Symbol) -> impl Iterator<Item = &[Symbol]> {
    symbols.split(move |&symbol| symbol == end).filter(|part| !part.is_empty())
}

/// The name of the symbol, if it is a link.
pub fn link(symbol: Symbol) -> Option<usize> {
    (LINK..SPOTS).contains(&symbol).then(|| usize::from(symbol - LINK))
}

/// The ports that are open, in order.
pub fn open_ports(part: &[Symbol]) -> Vec<Symbol> {
    PORTS.into_iter().filter(|port| part.contains(port)).collect()
}

/// The index of the other corner of the vertex at `index`, if it is on the same boundary.
pub fn partner(boundary: &[Symbol], index: usize) -> Option<usize> {
    (INNER..LINK).contains(&boundary[index]).then(|| (index + usize::from(boundary[index] - INNER)) % boundary.len())
}

/// The lives of a land or a region, doubled, with a life that has two corners shared out between them.
pub fn half_lives(symbols: &[Symbol]) -> u16 {
    let of = |&symbol: &Symbol| match symbol {
        ONE => 4,
        _ if symbol == TWO || PORTS.contains(&symbol) => 2,
        SPOTS..DOT => 6 * (symbol - SPOTS),
        _ => u16::from(symbol < DOT),
    };
    symbols.iter().map(of).sum()
}

/// Scrambles a number, so that sums of scrambled numbers seldom agree by chance.
pub fn mix(number: u64) -> u64 {
    let product = number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (product ^ (product >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(32)
}

/// A cheap hash on which all spellings of a land agree: it knows only which kinds of corner are neighbours.
pub fn fingerprint(land: &[Symbol]) -> u64 {
    let kind = |&symbol: &Symbol| u64::from(if (INNER..SPOTS).contains(&symbol) { symbol & 0xf000 } else { symbol });
    let pairs =
        |walk: &[Symbol]| hash_all(walk.iter().zip(walk.iter().cycle().skip(1)).map(|(a, b)| kind(a) * kind(b)));
    hash_all(parts(land, BAR).map(|region| hash_all(parts(region, DOT).map(pairs))))
}

/// A hash of some numbers in any order.
pub fn hash_all(numbers: impl Iterator<Item = u64>) -> u64 {
    numbers.map(mix).fold(0, u64::wrapping_add)
}
