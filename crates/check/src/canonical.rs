//! The canonical form of a land. Once the links have names the rest is sorting, which `spell` does. So each form is a
//! spelling of the land itself, and **different lands never share a form**, whatever the rest of this file does.
//!
//! The rest makes sure that a land has only one form. Links are ranked by their surroundings, in a way that depends
//! on no spelling. Where some tie, each is put first in turn, and the least result wins. A poor hash would only leave
//! more ties. The method is known as individualisation and refinement.

use crate::land::{BAR, DOT, INNER, LINK, Land, Symbol, hash_all, link, mix, parts};
use crate::reduce::merge;

/// The one spelling that stands for all spellings of this reduced land.
pub fn canonical(land: &[Symbol]) -> Land {
    let mut links: Vec<Symbol> = land.iter().copied().filter(|&symbol| link(symbol).is_some()).collect();
    links.sort_unstable();
    links.dedup();
    let from_zero = |symbol: &Symbol| links.binary_search(symbol).map_or(*symbol, |name| LINK + name as Symbol);
    let land: Vec<Symbol> = land.iter().map(from_zero).collect();
    let views = Views { mirrored: mirrored(&land), land };
    views.least(views.refined(vec![0; links.len()]), &mut Vec::from_iter(0..links.len() as u16)).0
}

/// For each link, the number of links that come strictly before it. Ranks without ties serve as names.
type Ranks = Vec<u16>;
/// A spelling, and the names that give it.
type Naming = (Land, Ranks);

/// A land, and the same with every boundary reversed.
struct Views {
    land: Vec<Symbol>,
    mirrored: Vec<Symbol>,
}

impl Views {
    /// The least spelling among all ways to break the ties. Each level of the recursion breaks one.
    ///
    /// Two namings with one spelling reveal a symmetry, and links that a symmetry swaps lead to the same spellings.
    /// `orbits` collects such links. It starts with each link alone, and learns only symmetries that keep `ranks`.
    fn least(&self, ranks: Ranks, orbits: &mut [u16]) -> Naming {
        let Some(first) = first_tied(&ranks) else { return self.spell(ranks) };
        let mut best = self.least(self.put_first(&ranks, first), orbits);
        for next in (first + 1..ranks.len()).filter(|&link| ranks[link] == ranks[first]) {
            if usize::from(orbits[next]) < next {
                continue;
            }
            let mut sample = self.put_first(&ranks, next);
            while let Some(link) = first_tied(&sample) {
                sample = self.put_first(&sample, link);
            }
            let (spelling, names) = self.spell(sample);
            if spelling == best.0 {
                let image = |link: usize| best.1.iter().position(|&name| name == names[link]).unwrap_or(link);
                (0..names.len()).for_each(|link| merge(orbits, link, image(link)));
            } else {
                best = best.min(self.least(self.put_first(&ranks, next), &mut Vec::from_iter(0..ranks.len() as u16)));
            }
        }
        best
    }

    /// Puts a link before those that it ties with.
    fn put_first(&self, ranks: &[u16], chosen: usize) -> Ranks {
        let rank = |link: usize| ranks[link] + u16::from(link != chosen && ranks[link] == ranks[chosen]);
        self.refined((0..ranks.len()).map(rank).collect())
    }

    /// Breaks ties by surroundings for as long as that helps.
    fn refined(&self, mut ranks: Ranks) -> Ranks {
        let (mut changed, mut walks) = (true, Vec::with_capacity(ranks.len()));
        while changed && first_tied(&ranks).is_some() {
            let mut keys: Vec<_> = (0..ranks.len()).map(|link| (ranks[link], 0, link)).collect();
            for region in parts(&self.land, BAR).chain(parts(&self.mirrored, BAR)) {
                // Each direction has its own hash, or else boundaries would seem as if they could be mirrored singly.
                walks_from_links(region, &ranks, &mut walks);
                let whole = hash_all(walks.iter().map(|walk| walk.1)) ^ region.len() as u64;
                walks.drain(..).for_each(|(link, walk)| keys[link].1 = mix(whole ^ walk).wrapping_add(keys[link].1));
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
        (spelling, names)
    }
}

/// The first link of the lowest rank that is shared. A rank is shared exactly if the next one is not in use.
fn first_tied(ranks: &[u16]) -> Option<usize> {
    let unused = (1..ranks.len() as u16).find(|rank| !ranks.contains(rank))?;
    ranks.iter().position(|&rank| rank == unused - 1)
}

/// Adds each link of a region, with a hash of the walk around its boundary that starts there.
fn walks_from_links(region: &[Symbol], ranks: &[u16], walks: &mut Vec<(usize, u64)>) {
    let step = |hash: u64, &symbol: &Symbol| hash.wrapping_mul(0x2545_f491) ^ u64::from(renamed(symbol, ranks));
    for boundary in parts(region, DOT) {
        let walk = |i: usize| boundary[i..].iter().chain(&boundary[..i]).fold(1, step);
        (0..boundary.len()).for_each(|i| walks.extend(link(boundary[i]).map(|link| (link, walk(i)))));
    }
}

fn renamed(symbol: Symbol, names: &[u16]) -> Symbol {
    link(symbol).map_or(symbol, |link| LINK + names[link])
}

fn mirrored(land: &[Symbol]) -> Vec<Symbol> {
    let mut land = land.to_vec();
    for boundary in land.split_mut(|&symbol| symbol >= DOT) {
        boundary.reverse();
        let length = boundary.len() as Symbol;
        boundary.iter_mut().filter(|s| (INNER..LINK).contains(s)).for_each(|s| *s = INNER + length - (*s - INNER));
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
        symbols.copy_from_slice(&parts.concat());
    }
}
