//! The canonical form of a land.
//!
//! Once the links have names the rest is sorting, which `spell` does. So each form is a spelling of the land itself,
//! and **different lands never share a form**, whatever the rest of this file does.
//!
//! The rest makes sure that a land has only one form. Links are ranked by their surroundings, in a way that depends
//! on no spelling. Where some tie, each is put first in turn, and the least result wins. A poor hash would only leave
//! more ties. This is McKay's method of individualisation and refinement.

use crate::land::{BAR, DOT, INNER, LINK, Land, Symbol, inner, link, mix, parts};
use crate::reduce::merge;

/// The one spelling that stands for all spellings of this reduced land.
pub fn canonical(land: &[Symbol]) -> Land {
    let (land, links) = with_links_from_zero(land);
    let views = Views { mirrored: mirrored(&land), land };
    views.least(views.refined(vec![0; links]), &mut (0..links as u16).collect::<Vec<_>>()).spelling
}

/// For each link, the number of links that come strictly before it. Ranks without ties serve as names.
type Ranks = Vec<u16>;

struct Naming {
    names: Ranks,
    spelling: Land,
}

/// A land, and the same with every boundary reversed.
struct Views {
    land: Vec<Symbol>,
    mirrored: Vec<Symbol>,
}

impl Views {
    /// The least spelling among all ways to break the ties.
    ///
    /// Two namings with one spelling reveal a symmetry, and links that a symmetry swaps lead to the same spellings.
    /// `orbits` collects such links. It starts with each link alone, and learns only symmetries that keep `ranks`.
    /// Each level of the recursion breaks a tie, so there are fewer levels than links.
    fn least(&self, ranks: Ranks, orbits: &mut [u16]) -> Naming {
        let Some(first) = first_tied(&ranks) else { return self.spell(ranks) };
        let mut best = self.least(self.put_first(&ranks, first), orbits);
        let mut tried = vec![first];
        for next in (first + 1..ranks.len()).filter(|&link| ranks[link] == ranks[first]) {
            if tried.iter().any(|&link| orbits[link] == orbits[next]) {
                continue;
            }
            tried.push(next);
            let sample = self.any_naming(self.put_first(&ranks, next));
            if sample.spelling == best.spelling {
                learn_symmetry(&best.names, &sample.names, orbits);
            } else {
                let other = self.least(self.put_first(&ranks, next), &mut (0..ranks.len() as u16).collect::<Vec<_>>());
                best = std::cmp::min_by(best, other, |a, b| a.spelling.cmp(&b.spelling));
            }
        }
        best
    }

    fn any_naming(&self, mut ranks: Ranks) -> Naming {
        while let Some(link) = first_tied(&ranks) {
            ranks = self.put_first(&ranks, link);
        }
        self.spell(ranks)
    }

    /// Puts a link before those that it ties with.
    fn put_first(&self, ranks: &[u16], chosen: usize) -> Ranks {
        let rank = |link: usize| ranks[link] + u16::from(link != chosen && ranks[link] == ranks[chosen]);
        self.refined((0..ranks.len()).map(rank).collect())
    }

    /// Breaks ties by surroundings for as long as that helps.
    fn refined(&self, mut ranks: Ranks) -> Ranks {
        let mut changed = true;
        while changed && first_tied(&ranks).is_some() {
            let mut keys: Vec<_> = ranks.iter().enumerate().map(|(link, &rank)| (rank, 0, link)).collect();
            for region in parts(&self.land, BAR).chain(parts(&self.mirrored, BAR)) {
                surroundings(region, &ranks, |link, hash| keys[link].1 = hash.wrapping_add(keys[link].1));
            }
            keys.sort_unstable();
            changed = false;
            let mut rank = 0;
            for tied in keys.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
                changed |= rank != tied[0].0;
                tied.iter().for_each(|key| ranks[key.2] = rank);
                rank += tied.len() as u16;
            }
        }
        ranks
    }

    /// The least spelling with these names: each region faces the way that is less, and the regions are sorted.
    fn spell(&self, names: Ranks) -> Naming {
        let rename = |view: &[Symbol]| view.iter().map(|&symbol| renamed(symbol, &names)).collect::<Vec<_>>();
        let (mut spelling, mut mirrored) = (rename(&self.land), rename(&self.mirrored));
        for (region, mirrored) in spelling.split_mut(|&s| s == BAR).zip(mirrored.split_mut(|&s| s == BAR)) {
            arrange(region);
            arrange(mirrored);
            if mirrored < region {
                region.copy_from_slice(mirrored);
            }
        }
        sort_parts(&mut spelling, BAR);
        Naming { names, spelling }
    }
}

/// The first link of the lowest rank that is shared. A rank is shared exactly if the next one is not in use.
fn first_tied(ranks: &[u16]) -> Option<usize> {
    let unused = (1..ranks.len() as u16).find(|rank| !ranks.contains(rank))?;
    ranks.iter().position(|&rank| rank == unused - 1)
}

fn learn_symmetry(names: &[u16], other_names: &[u16], orbits: &mut [u16]) {
    for (link, name) in names.iter().enumerate() {
        if let Some(image) = other_names.iter().position(|other| other == name) {
            merge(orbits, link, image);
        }
    }
}

/// Reports for each link of a region a hash of the region, and of the walk that starts at the link.
fn surroundings(region: &[Symbol], ranks: &[u16], mut report: impl FnMut(usize, u64)) {
    let step =
        |hash: u64, &symbol: &Symbol| hash.wrapping_mul(0x2545_f491_4f6c_dd1d) ^ u64::from(renamed(symbol, ranks));
    let walk = |boundary: &[Symbol], i: usize| boundary[i..].iter().chain(&boundary[..i]).fold(1, step);
    let links = || parts(region, DOT).flat_map(|b| (0..b.len()).filter_map(move |i| Some((link(b[i])?, b, i))));
    // The direction counts. Without it, boundaries that cannot be mirrored one by one would seem as if they could.
    let whole = links().fold(region.len() as u64, |sum, (_, boundary, i)| sum.wrapping_add(mix(walk(boundary, i))));
    links().for_each(|(link, boundary, i)| report(link, mix(whole ^ walk(boundary, i))));
}

fn renamed(symbol: Symbol, names: &[u16]) -> Symbol {
    link(symbol).map_or(symbol, |link| LINK + names[link])
}

/// The land with its links named 0, 1, 2 and so on, and their number.
fn with_links_from_zero(land: &[Symbol]) -> (Vec<Symbol>, usize) {
    let (mut land, mut seen) = (land.to_vec(), Vec::new());
    for symbol in land.iter_mut().filter(|symbol| link(**symbol).is_some()) {
        let name = seen.iter().position(|other| other == symbol).unwrap_or(seen.len());
        if name == seen.len() {
            seen.push(*symbol);
        }
        *symbol = LINK + name as Symbol;
    }
    (land, seen.len())
}

fn mirrored(land: &[Symbol]) -> Vec<Symbol> {
    let mut land = land.to_vec();
    for boundary in land.split_mut(|&symbol| symbol >= DOT) {
        boundary.reverse();
        let length = boundary.len();
        for symbol in boundary {
            *symbol = inner(*symbol).map_or(*symbol, |steps| INNER + (length - steps) as Symbol);
        }
    }
    land
}

/// Turns each boundary of a region to its least spelling, and sorts them.
fn arrange(region: &mut [Symbol]) {
    for boundary in region.split_mut(|&symbol| symbol == DOT).filter(|boundary| boundary.len() > 1) {
        let from = |start: usize| boundary[start..].iter().chain(&boundary[..start]);
        let start = (0..boundary.len()).min_by(|&a, &b| from(a).cmp(from(b))).unwrap_or(0);
        boundary.rotate_left(start);
    }
    sort_parts(region, DOT);
}

fn sort_parts(symbols: &mut [Symbol], end: Symbol) {
    let parts = symbols.split_inclusive(|&symbol| symbol == end);
    if !parts.clone().is_sorted() {
        let mut parts: Vec<_> = parts.collect();
        parts.sort_unstable();
        let sorted = parts.concat();
        symbols.copy_from_slice(&sorted);
    }
}
