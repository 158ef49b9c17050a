//! The table of moves.

use std::ops::ControlFlow::{self, Continue};

use crate::land::{BAR, DOT, INNER, LINK, ONE, SPOTS, Symbol, half_lives, parts};
use crate::reduce::{Reducer, Vertex};

/// Calls `visit` with each option of a land, reduced, until it breaks. An option may come more than once.
pub fn each_option<B>(land: &[Symbol], mut visit: impl FnMut(&[Symbol]) -> ControlFlow<B>) -> ControlFlow<B> {
    let mut out = Reducer::default();
    let z = out.vertex(1);
    // The order is free. A search for one good option ends soonest if it starts with the small regions.
    let mut regions: Vec<&[Symbol]> = parts(land, BAR).collect();
    regions.sort_by_cached_key(|region| half_lives(region));
    let mut links = Vec::new();
    let regions: Vec<_> = regions.into_iter().map(|region| bundles(region, &mut links, &mut out)).collect();

    let mut mover = Mover { regions: &regions, region: 0, z, out, visit: &mut visit };
    for (region, bundles) in regions.iter().enumerate() {
        mover.region = region;
        for first in 0..bundles.len() {
            mover.moves_within(first)?;
            (first..bundles.len()).try_for_each(|second| mover.moves_between(first, second))?;
        }
    }
    Continue(())
}

/// Boundaries of one region that are spelled alike. They have no links, since a link is in a region only once. So
/// they can be swapped: it matters how many of them a move uses or encloses, and not which.
struct Bundle {
    /// The walks around the boundaries, one after the other.
    corners: Vec<Vertex>,
    length: usize,
    count: usize,
}

impl Bundle {
    fn walk(&self, index: usize) -> &[Vertex] {
        &self.corners[index * self.length..][..self.length]
    }
}

/// Numbers the vertices of a region. `links` holds those that another region has numbered.
fn bundles(region: &[Symbol], links: &mut Vec<(Symbol, Vertex)>, out: &mut Reducer) -> Vec<Bundle> {
    let mut bundles = Vec::new();
    let mut boundaries = parts(region, DOT).peekable();
    while let Some(boundary) = boundaries.next() {
        let mut count = if let [spots @ SPOTS..DOT] = *boundary { usize::from(spots - SPOTS) } else { 1 };
        while boundaries.next_if_eq(&boundary).is_some() {
            count += 1;
        }
        let mut corners = Vec::with_capacity(count * boundary.len());
        (0..count).for_each(|_| number_boundary(boundary, &mut corners, links, out));
        bundles.push(Bundle { corners, length: boundary.len(), count });
    }
    bundles
}

fn number_boundary(boundary: &[Symbol], to: &mut Vec<Vertex>, links: &mut Vec<(Symbol, Vertex)>, out: &mut Reducer) {
    for (index, &symbol) in boundary.iter().enumerate() {
        to.push(match symbol {
            SPOTS.. => out.vertex(3),
            ONE => out.vertex(2),
            // The way to the other corner passes the end of the boundary, so that corner came earlier.
            INNER..LINK if index + usize::from(symbol - INNER) >= boundary.len() => {
                to[to.len() + usize::from(symbol - INNER) - boundary.len()]
            }
            LINK.. => links.iter().find(|link| link.0 == symbol).map(|link| link.1).unwrap_or_else(|| {
                let vertex = out.vertex(1);
                links.push((symbol, vertex));
                vertex
            }),
            _ => out.vertex(1),
        });
    }
}

struct Mover<'a, B> {
    regions: &'a [Vec<Bundle>],
    /// The region to move in.
    region: usize,
    /// The new vertex.
    z: Vertex,
    out: Reducer,
    visit: &'a mut dyn FnMut(&[Symbol]) -> ControlFlow<B>,
}

impl<B> Mover<'_, B> {
    /// (x α) and (y β) become (x α x z y β y z). For an isolated spot, `x x` is reduced to `x`.
    fn moves_between(&mut self, first: usize, second: usize) -> ControlFlow<B> {
        let bundles = &self.regions[self.region];
        let copy = usize::from(first == second);
        if copy == bundles[second].count {
            return Continue(());
        }
        let (a, b, z) = (bundles[first].walk(0), bundles[second].walk(copy), [self.z]);
        for (i, j) in (0..a.len()).flat_map(|i| (0..b.len()).map(move |j| (i, j))) {
            self.joining(a[i], b[j], |mover| {
                mover.out.boundary(&[&a[i..], &a[..=i], &z, &b[j..], &b[..=j], &z]);
                mover.keep(bundles, |k| usize::from(k == first) + usize::from(k == second)..bundles[k].count);
                mover.finish()
            })?;
        }
        Continue(())
    }

    /// (x α y β) becomes (x α y z) and (y β x z). With `i == j` that is the loop: (x z) and (x α x z).
    fn moves_within(&mut self, bundle: usize) -> ControlFlow<B> {
        let (walk, z) = (self.regions[self.region][bundle].walk(0), [self.z]);
        for (i, j) in (0..walk.len()).flat_map(|i| (i..walk.len()).map(move |j| (i, j))) {
            let (inside, outside) = ([&walk[i..=j], &z], [&walk[j..], &walk[..=i], &z]);
            self.joining(walk[i], walk[j], |mover| mover.share_out(bundle, &inside, &outside))?;
        }
        Continue(())
    }

    /// Splits the region in every way. The first boundary of the bundle `used` has become the two given ones.
    fn share_out(&mut self, used: usize, inside: &[&[Vertex]], outside: &[&[Vertex]]) -> ControlFlow<B> {
        let bundles = &self.regions[self.region];
        let start = |k| usize::from(k == used);
        // The boundaries of bundle k go inside up to `cuts[k]`. The cuts count up like an odometer.
        let mut cuts: Vec<usize> = (0..bundles.len()).map(start).collect();
        loop {
            self.out.boundary(inside);
            self.keep(bundles, |k| start(k)..cuts[k]);
            self.out.boundary(outside);
            self.keep(bundles, |k| cuts[k]..bundles[k].count);
            self.finish()?;
            let Some(wheel) = (0..bundles.len()).find(|&k| cuts[k] < bundles[k].count) else { return Continue(()) };
            cuts[wheel] += 1;
            (0..wheel).for_each(|k| cuts[k] = start(k));
        }
    }

    /// Runs `draw` with one life taken from each end, if they have the lives.
    fn joining(&mut self, x: Vertex, y: Vertex, draw: impl FnOnce(&mut Self) -> ControlFlow<B>) -> ControlFlow<B> {
        let ends = [usize::from(x), usize::from(y)];
        if x == y && self.out.lives[ends[0]] < 2 {
            return Continue(());
        }
        ends.iter().for_each(|&end| self.out.lives[end] -= 1);
        let flow = draw(self);
        ends.iter().for_each(|&end| self.out.lives[end] += 1);
        flow
    }

    /// Adds the chosen boundaries of each bundle unchanged, and ends the region.
    fn keep(&mut self, bundles: &[Bundle], chosen: impl Fn(usize) -> std::ops::Range<usize>) {
        for (k, bundle) in bundles.iter().enumerate() {
            chosen(k).for_each(|index| self.out.boundary(&[bundle.walk(index)]));
        }
        self.out.end_region();
    }

    /// Adds the other regions, and hands over the option.
    fn finish(&mut self) -> ControlFlow<B> {
        for (region, bundles) in self.regions.iter().enumerate() {
            if region != self.region {
                self.keep(bundles, |k| 0..bundles[k].count);
            }
        }
        (self.visit)(self.out.finish())
    }
}
