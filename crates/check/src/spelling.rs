//! The least spelling of a land, once its links have names.
//!
//! This file only renames links, reorders regions and boundaries, turns boundaries, and reverses all boundaries of a
//! region at once. So what it returns is a spelling of the land itself, and **different lands never share a spelling**,
//! however the distinct names were chosen.

use std::ops::Range;

use crate::land::{BAR, DOT, INNER, LINK, Land, Symbol, is_inner, link_name, number_links};

/// Spells one land after another, and keeps its buffers in between.
#[derive(Default)]
pub struct Speller {
    /// The land as it was given, but with its links numbered from 0.
    land: Vec<Symbol>,
    link_count: usize,
    mirrored: Vec<Symbol>,
    sorter: Sorter,
}

impl Speller {
    /// Takes the next land, and numbers its links in the order in which they come.
    pub fn load(&mut self, land: &[Symbol]) {
        self.land.clear();
        self.land.extend_from_slice(land);
        self.link_count = number_links(&mut self.land);
    }

    /// The land, with numbers for its links.
    pub fn land(&self) -> &[Symbol] {
        &self.land
    }

    pub fn link_count(&self) -> usize {
        self.link_count
    }

    /// The least spelling in which link i is called `names[i]`: each region faces the way that is less, and the regions
    /// are sorted.
    pub fn spell(&mut self, names: &[u16]) -> Land {
        let rename = |&symbol: &Symbol| link_name(symbol).map_or(symbol, |link| LINK + names[link]);
        let mut spelling: Land = self.land.iter().map(rename).collect();
        for region in spelling.split_mut(|&symbol| symbol == BAR) {
            let longest_boundary = turn_boundaries(region);
            self.sorter.sort(region, DOT);
            // A boundary of one or two corners is its own mirror image.
            if longest_boundary > 2 {
                self.mirrored.clear();
                self.mirrored.extend_from_slice(region);
                mirror(&mut self.mirrored);
                turn_boundaries(&mut self.mirrored);
                self.sorter.sort(&mut self.mirrored, DOT);
                if *self.mirrored < *region {
                    region.copy_from_slice(&self.mirrored);
                }
            }
        }
        self.sorter.sort(&mut spelling, BAR);
        spelling
    }
}

/// Reverses every boundary of a region.
fn mirror(region: &mut [Symbol]) {
    for boundary in region.split_mut(|&symbol| symbol == DOT) {
        boundary.reverse();
        let length = boundary.len();
        for symbol in boundary {
            *symbol = mirror_symbol(*symbol, length);
        }
    }
}

/// What a symbol becomes when its boundary of this length is reversed.
pub fn mirror_symbol(symbol: Symbol, length: usize) -> Symbol {
    // The other corner is then as many steps back as it was ahead.
    if is_inner(symbol) { INNER + length as Symbol - (symbol - INNER) } else { symbol }
}

/// Turns each boundary of a region to its least spelling, and returns the length of the longest.
fn turn_boundaries(region: &mut [Symbol]) -> usize {
    let mut longest = 0;
    for boundary in region.split_mut(|&symbol| symbol == DOT) {
        longest = longest.max(boundary.len());
        let mut best = 0;
        for start in 1..boundary.len() {
            let is_tied = boundary[start] == boundary[best];
            if boundary[start] < boundary[best] || is_tied && walk_from(boundary, start).lt(walk_from(boundary, best)) {
                best = start;
            }
        }
        if best > 0 {
            // Three reversals turn a short boundary faster than `rotate_left` does.
            boundary[..best].reverse();
            boundary[best..].reverse();
            boundary.reverse();
        }
    }
    longest
}

/// The corners of a boundary, once around from `start`.
fn walk_from(boundary: &[Symbol], start: usize) -> impl Iterator<Item = &Symbol> {
    boundary[start..].iter().chain(&boundary[..start])
}

/// The buffers for sorting boundaries or regions.
#[derive(Default)]
struct Sorter {
    pieces: Vec<Range<usize>>,
    copy: Vec<Symbol>,
}

impl Sorter {
    /// Sorts the pieces that each end in `mark`.
    fn sort(&mut self, symbols: &mut [Symbol], mark: Symbol) {
        if symbols.split_inclusive(|&symbol| symbol == mark).is_sorted() {
            return;
        }
        self.pieces.clear();
        let mut start = 0;
        for piece in symbols.split_inclusive(|&symbol| symbol == mark) {
            self.pieces.push(start..start + piece.len());
            start += piece.len();
        }
        self.pieces.sort_unstable_by_key(|piece| &symbols[piece.clone()]);
        self.copy.clear();
        for piece in &self.pieces {
            self.copy.extend_from_slice(&symbols[piece.clone()]);
        }
        symbols.copy_from_slice(&self.copy);
    }
}
