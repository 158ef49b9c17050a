//! Reduced positions, as flat strings of symbols. The land `0*3.1a1a.A|2A` is
//!
//! ```text
//! SPOTS+3 DOT   ONE INNER+2 ONE INNER+2 DOT   LINK+0 DOT   BAR   TWO LINK+0 DOT   BAR
//!   0*3    .     1     a     1     a     .      A           |     2    A
//! ```

use smallvec::SmallVec;

use crate::classes::Classes;

/// A corner, a number of spots, or an end mark. With at most [`MAX_LIVES`], the ranges of symbols never overlap.
pub type Symbol = u16;
/// Any number of reduced lands, each with a [`PLUS`] after it.
pub type Position = Vec<Symbol>;
/// One land in its canonical form, without the [`PLUS`]. Its links are named 0, 1, 2 and so on.
pub type Land = Vec<Symbol>;

/// The most lives in a position, which are those of 255 spots.
pub const MAX_LIVES: u32 = 765;

/// A vertex with two lives.
pub const ONE: Symbol = 1;
/// A vertex with one life and one corner.
pub const TWO: Symbol = 2;
/// The port `A` of a part: a vertex with one life, whose other corner is outside the part.
pub const PORT_A: Symbol = 3;
/// The port `B` of a part: a vertex with one life, whose other corner is outside the part.
pub const PORT_B: Symbol = 4;
/// Both ports, in order.
pub const PORTS: [Symbol; 2] = [PORT_A, PORT_B];
/// `INNER + d` has its other corner `d` steps on along this boundary. Without names, equal boundaries look equal.
pub const INNER: Symbol = 0x1000;
/// `LINK + name` is a vertex that two regions share.
pub const LINK: Symbol = 0x2000;
/// `SPOTS + n` is all `n` isolated spots of a region, stored as one boundary.
pub const SPOTS: Symbol = 0x3000;
/// Ends a boundary. Every symbol from this one on is an end mark.
pub const DOT: Symbol = 0x4000;
/// Ends a region.
pub const BAR: Symbol = 0x4001;
/// Ends a land.
pub const PLUS: Symbol = 0x4002;

/// The lands of a position, each without its [`PLUS`].
pub fn lands(position: &[Symbol]) -> impl Iterator<Item = &[Symbol]> {
    split_at_marks(position, PLUS)
}

/// The regions of a land, each without its [`BAR`].
pub fn regions(land: &[Symbol]) -> impl Iterator<Item = &[Symbol]> {
    split_at_marks(land, BAR)
}

/// The boundaries of a region, each without its [`DOT`].
pub fn boundaries(region: &[Symbol]) -> impl Iterator<Item = &[Symbol]> {
    split_at_marks(region, DOT)
}

fn split_at_marks(symbols: &[Symbol], mark: Symbol) -> impl Iterator<Item = &[Symbol]> {
    symbols.split(move |&symbol| symbol == mark).filter(|piece| !piece.is_empty())
}

/// All the regions of a position, as if they were one land.
pub fn join_lands(mut position: Position) -> Vec<Symbol> {
    position.retain(|&symbol| symbol != PLUS);
    position
}

/// The lands that these regions fall into. Regions that share a link are in one land.
pub fn split_lands(joined: &[Symbol]) -> Vec<Vec<Symbol>> {
    let regions: Vec<&[Symbol]> = joined.split_inclusive(|&symbol| symbol == BAR).collect();
    let mut classes = Classes::singletons(regions.len());
    for (number, region) in regions.iter().enumerate() {
        for link in link_corners(region) {
            if let Some(earlier) = regions[..number].iter().position(|earlier| earlier.contains(&link)) {
                classes.merge(earlier, number);
            }
        }
    }
    let mut lands = vec![Vec::new(); regions.len()];
    for (number, region) in regions.iter().enumerate() {
        lands[classes.least_of(number)].extend_from_slice(region);
    }
    lands.retain(|land| !land.is_empty());
    lands
}

/// Whether the symbol is a corner of a vertex that two regions share.
pub fn is_link(symbol: Symbol) -> bool {
    (LINK..SPOTS).contains(&symbol)
}

/// Whether the symbol is a corner of a vertex that has two on this boundary.
pub fn is_inner(symbol: Symbol) -> bool {
    (INNER..LINK).contains(&symbol)
}

/// The name of the symbol, if it is a link.
pub fn link_name(symbol: Symbol) -> Option<usize> {
    if is_link(symbol) { Some(usize::from(symbol - LINK)) } else { None }
}

/// The corners that are links, in the order in which they come.
pub fn link_corners(symbols: &[Symbol]) -> impl Iterator<Item = Symbol> {
    symbols.iter().copied().filter(|&symbol| is_link(symbol))
}

/// Names the links 0, 1, 2 and so on, in the order in which they come, and returns how many there are.
pub fn number_links(symbols: &mut [Symbol]) -> usize {
    let mut links: SmallVec<[Symbol; 32]> = SmallVec::new();
    for symbol in symbols.iter_mut().filter(|symbol| is_link(**symbol)) {
        let number = links.iter().position(|link| link == symbol).unwrap_or(links.len());
        if number == links.len() {
            links.push(*symbol);
        }
        *symbol = LINK + number as Symbol;
    }
    links.len()
}

/// The ports of a part that are open, in order.
pub fn open_ports(part: &[Symbol]) -> &'static [Symbol] {
    match PORTS.map(|port| part.contains(&port)) {
        [true, true] => &PORTS,
        [true, false] => &[PORT_A],
        [false, true] => &[PORT_B],
        [false, false] => &[],
    }
}

/// The index of the other corner of the vertex at `index`, if it is on the same boundary.
pub fn other_corner(boundary: &[Symbol], index: usize) -> Option<usize> {
    let symbol = boundary[index];
    if !is_inner(symbol) {
        return None;
    }
    let steps = usize::from(symbol - INNER);
    Some((index + steps) % boundary.len())
}

/// The number of isolated spots in a land.
pub fn spot_count(land: &[Symbol]) -> u16 {
    land.iter().filter(|symbol| (SPOTS..DOT).contains(symbol)).map(|symbol| symbol - SPOTS).sum()
}

/// The lives of a land or a region, doubled. A life that has two corners counts 1 at each of them.
pub fn half_lives(symbols: &[Symbol]) -> u16 {
    let mut total = 0;
    for &symbol in symbols {
        total += match symbol {
            ONE => 4,
            TWO | PORT_A | PORT_B => 2,
            INNER..SPOTS => 1,
            SPOTS..DOT => 6 * (symbol - SPOTS),
            _ => 0,
        };
    }
    total
}
