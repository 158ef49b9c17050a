//! The table of moves.

use std::ops::{ControlFlow, ControlFlow::Continue, Range};

use crate::Version;
use crate::land::{BAR, DOT, LINK, Land, ONE, PORTS, SPOTS, Symbol, half_lives, link, partner, parts};
use crate::reduce::{Reducer, Vertex};

/// The walks around boundaries of one region that are spelled alike. They have no links, since a link is in a region
/// only once. So they can be swapped: it matters how many of them a move uses or encloses, and not which.
type Bundle = Vec<Vec<Vertex>>;

/// Calls `visit` with each option of a land, reduced, until it breaks. An option may come more than once.
pub fn each_option<B>(
    land: &Land,
    version: Version,
    mut visit: impl FnMut(&[Symbol]) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let mut out = with_links(land, version);
    // The order is free. A search for one good option ends soonest if it starts with the small regions.
    let mut regions: Vec<&[Symbol]> = parts(land, BAR).collect();
    regions.sort_by_key(|region| half_lives(region));
    let regions: Vec<_> = regions.into_iter().map(|region| bundles(region, &mut out)).collect();

    let mut mover = Mover { regions: &regions, region: 0, z: out.vertex(1), out, visit: &mut visit };
    for (region, bundles) in regions.iter().enumerate() {
        mover.region = region;
        for first in 0..bundles.len() {
            mover.moves_within(first)?;
            (first..bundles.len()).try_for_each(|second| mover.moves_between(first, second))?;
        }
    }
    Continue(())
}

/// What is left of a part, reduced, when the life of a port is used from outside.
pub fn cut(part: &Land, port: Symbol) -> Vec<Symbol> {
    let mut out = with_links(part, Version::Two);
    for region in parts(part, BAR) {
        let walks = bundles(region, &mut out).concat();
        if let Some(vertex) = out.ports[usize::from(port - PORTS[0])] {
            out.lives[usize::from(vertex)] = 0;
        }
        walks.iter().for_each(|walk| out.boundary(&[walk]));
        out.end_region();
    }
    out.finish()
}

/// The links come first among the vertices, so that their names are their numbers.
fn with_links(land: &Land, version: Version) -> Reducer {
    let mut out = Reducer::new(version);
    out.lives = vec![1; land.iter().filter_map(|&symbol| link(symbol)).count() / 2];
    out
}

fn bundles(region: &[Symbol], out: &mut Reducer) -> Vec<Bundle> {
    let bundle = |alike: &[&[Symbol]]| match alike[0] {
        [spots @ SPOTS..DOT] => (SPOTS..*spots).map(|_| vec![out.vertex(3)]).collect(),
        _ => alike.iter().map(|boundary| walk(boundary, out)).collect(),
    };
    parts(region, DOT).collect::<Vec<_>>().chunk_by(|a, b| a == b).map(bundle).collect()
}

fn walk(boundary: &[Symbol], out: &mut Reducer) -> Vec<Vertex> {
    let mut walk = Vec::with_capacity(boundary.len());
    for (index, &symbol) in boundary.iter().enumerate() {
        walk.push(match partner(boundary, index) {
            Some(other) if other < index => walk[other],
            _ if symbol >= LINK => symbol - LINK,
            _ => out.vertex(if symbol == ONE { 2 } else { 1 }),
        });
        if PORTS.contains(&symbol) {
            out.ports[usize::from(symbol - PORTS[0])] = Some(walk[index]);
        }
    }
    walk
}

struct Mover<'a, B> {
    regions: &'a [Vec<Bundle>],
    /// The region to move in, and the new vertex.
    region: usize,
    z: Vertex,
    out: Reducer,
    visit: &'a mut dyn FnMut(&[Symbol]) -> ControlFlow<B>,
}

impl<B> Mover<'_, B> {
    /// (x α) and (y β) become (x α x z y β y z). For an isolated spot, `x x` is reduced to `x`.
    fn moves_between(&mut self, first: usize, second: usize) -> ControlFlow<B> {
        let bundles = &self.regions[self.region];
        let (a, z) = (&bundles[first][0], [self.z]);
        let Some(b) = bundles[second].get(usize::from(first == second)) else { return Continue(()) };
        for (i, j) in (0..a.len()).flat_map(|i| (0..b.len()).map(move |j| (i, j))) {
            self.joining(a[i], b[j], |mover| {
                mover.out.boundary(&[&a[i..], &a[..=i], &z, &b[j..], &b[..=j], &z]);
                mover.keep(bundles, |k| usize::from(k == first) + usize::from(k == second)..bundles[k].len());
                mover.finish()
            })?;
        }
        Continue(())
    }

    /// (x α y β) becomes (x α y z) and (y β x z). With `i == j` that is the loop: (x z) and (x α x z).
    fn moves_within(&mut self, bundle: usize) -> ControlFlow<B> {
        let (walk, z) = (&self.regions[self.region][bundle][0], [self.z]);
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
            self.keep(bundles, |k| cuts[k]..bundles[k].len());
            self.finish()?;
            let Some(wheel) = (0..bundles.len()).find(|&k| cuts[k] < bundles[k].len()) else { return Continue(()) };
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
    fn keep(&mut self, bundles: &[Bundle], chosen: impl Fn(usize) -> Range<usize>) {
        (0..bundles.len()).flat_map(|k| &bundles[k][chosen(k)]).for_each(|walk| self.out.boundary(&[walk]));
        self.out.end_region();
    }

    /// Adds the other regions, and hands over the option.
    fn finish(&mut self) -> ControlFlow<B> {
        for bundles in self.regions[..self.region].iter().chain(&self.regions[self.region + 1..]) {
            self.keep(bundles, |k| 0..bundles[k].len());
        }
        (self.visit)(&self.out.finish())
    }
}
