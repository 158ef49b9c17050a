//! The table of moves. As in `docs/proofs.md`, a move joins the corners x and y, and makes the vertex z.

use std::ops::ControlFlow::{self, Continue};

use smallvec::{SmallVec, smallvec};

use crate::land::{
    DOT, LINK, Land, ONE, PORTS, Position, SPOTS, Symbol, boundaries, half_lives, is_link, link_corners, other_corner,
    regions,
};
use crate::reduce::{Reducer, SPOT_LIVES, Vertex};
use crate::version::Version;

/// The vertices at the corners of one boundary, in order.
type Walk = SmallVec<[Vertex; 8]>;
/// The boundaries of one region that are spelled the same. They have no links if there are several, since a link is in
/// a region only once. So they can be swapped: it matters how many of them a move uses or encloses, and not which.
type Bundle = SmallVec<[Walk; 1]>;

/// A rough description of a move, by which likely ones can be made first.
#[derive(Clone, Copy)]
pub struct Traits {
    /// The lives of the vertex at each end, or 0 for a link.
    pub ends: [u8; 2],
    /// For a move within a boundary, what each new region gets.
    pub sides: Option<[Side; 2]>,
}

/// What one of the two regions gets.
#[derive(Clone, Copy, Default)]
pub struct Side {
    pub spots: usize,
    /// The corners of the whole boundaries that are not spots.
    pub corners: usize,
    /// The steps along the boundary that the move has cut.
    pub steps: usize,
}

/// Calls `visit` with each option of a land, reduced, until it breaks. An option may come more than once.
pub fn try_each_option<B>(
    land: &Land,
    version: Version,
    visit: impl FnMut(&[Symbol]) -> ControlFlow<B>,
) -> ControlFlow<B> {
    try_chosen_options(land, version, |_| true, visit)
}

/// Calls `visit` with the option of each move whose traits `choose` accepts, until it breaks.
pub fn try_chosen_options<B>(
    land: &Land,
    version: Version,
    mut choose: impl FnMut(Traits) -> bool,
    mut visit: impl FnMut(&[Symbol]) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let mut reducer = reducer_for(land, version);
    // The order is free. A search for one good option ends soonest if it starts with the small regions.
    let mut small_first: Vec<&[Symbol]> = regions(land).collect();
    small_first.sort_by_key(|region| half_lives(region));
    let regions: Vec<Vec<Bundle>> = small_first.into_iter().map(|region| unpack_region(region, &mut reducer)).collect();

    let z = reducer.add_vertex(1);
    let link_count = link_corners(land).count() / 2;
    let mut generator =
        MoveGenerator { regions: &regions, region: 0, z, link_count, reducer, choose: &mut choose, visit: &mut visit };
    for (region, bundles) in regions.iter().enumerate() {
        generator.region = region;
        for first in 0..bundles.len() {
            generator.moves_within(first)?;
            for second in first..bundles.len() {
                generator.moves_between(first, second)?;
            }
        }
    }
    Continue(())
}

/// Calls `visit` with every option of a land, reduced. An option may come more than once.
pub fn each_option(land: &Land, version: Version, mut visit: impl FnMut(&[Symbol])) {
    let _: ControlFlow<()> = try_each_option(land, version, |option| {
        visit(option);
        Continue(())
    });
}

/// What is left of a part, reduced, when the life of an open port is used from outside.
pub fn cut(part: &Land, port: Symbol) -> Position {
    let mut reducer = reducer_for(part, Version::LATEST);
    let regions: Vec<Vec<Bundle>> = regions(part).map(|region| unpack_region(region, &mut reducer)).collect();
    if let Some(vertex) = *reducer.port(port) {
        reducer.take_life(vertex);
    }
    for bundles in &regions {
        add_unchanged_region(bundles, &mut reducer);
    }
    reducer.finish().to_vec()
}

/// A reducer whose first vertices are the links of the land, so that their names are their numbers.
fn reducer_for(land: &Land, version: Version) -> Reducer {
    let link_count = link_corners(land).count() / 2;
    Reducer::with_links(version, link_count)
}

/// Makes the vertices of a region, and returns its boundaries.
fn unpack_region(region: &[Symbol], reducer: &mut Reducer) -> Vec<Bundle> {
    let boundaries: Vec<&[Symbol]> = boundaries(region).collect();
    let mut bundles = Vec::with_capacity(boundaries.len());
    for equal_boundaries in boundaries.chunk_by(|a, b| a == b) {
        let bundle = if let &[spots @ SPOTS..DOT] = equal_boundaries[0] {
            let spot_count = spots - SPOTS;
            (0..spot_count).map(|_| smallvec![reducer.add_vertex(SPOT_LIVES)]).collect()
        } else {
            equal_boundaries.iter().map(|boundary| unpack_boundary(boundary, reducer)).collect()
        };
        bundles.push(bundle);
    }
    bundles
}

/// Makes the vertices of a boundary that is not a number of spots.
fn unpack_boundary(boundary: &[Symbol], reducer: &mut Reducer) -> Walk {
    let mut walk = Walk::with_capacity(boundary.len());
    for (index, &symbol) in boundary.iter().enumerate() {
        let vertex = match other_corner(boundary, index) {
            Some(other) if other < index => walk[other],
            _ if is_link(symbol) => symbol - LINK,
            _ if symbol == ONE => reducer.add_vertex(2),
            _ => reducer.add_vertex(1),
        };
        if PORTS.contains(&symbol) {
            *reducer.port(symbol) = Some(vertex);
        }
        walk.push(vertex);
    }
    walk
}

fn add_unchanged_region(bundles: &[Bundle], reducer: &mut Reducer) {
    for bundle in bundles {
        add_unchanged_boundaries(bundle, reducer);
    }
    reducer.end_region();
}

fn add_unchanged_boundaries(walks: &[Walk], reducer: &mut Reducer) {
    for walk in walks {
        reducer.add_boundary(&[walk]);
    }
}

/// Makes the moves in one land, and hands each option to a visitor.
struct MoveGenerator<'a, B> {
    /// The bundles of each region.
    regions: &'a [Vec<Bundle>],
    /// The index of the region to move in.
    region: usize,
    /// The new vertex.
    z: Vertex,
    /// The vertices below this number are links.
    link_count: usize,
    /// Builds the option.
    reducer: Reducer,
    choose: &'a mut dyn FnMut(Traits) -> bool,
    visit: &'a mut dyn FnMut(&[Symbol]) -> ControlFlow<B>,
}

impl<B> MoveGenerator<'_, B> {
    /// Joins a boundary of the bundle `first` to another of the bundle `second`, which may be the same bundle.
    ///
    /// (x α) and (y β) become (x α x z y β y z). For an isolated spot, `x x` is reduced to `x`.
    fn moves_between(&mut self, first: usize, second: usize) -> ControlFlow<B> {
        let bundles = &self.regions[self.region];
        let from = &bundles[first][0];
        let first_unused = if first == second { 1 } else { 0 };
        let Some(to) = bundles[second].get(first_unused) else { return Continue(()) };
        let z = [self.z];
        for i in 0..from.len() {
            for j in 0..to.len() {
                let ends = self.end_traits(from[i], to[j]);
                if !(self.choose)(Traits { ends, sides: None }) {
                    continue;
                }
                self.use_lives(from[i], to[j]);
                self.reducer.add_boundary(&[&from[i..], &from[..=i], &z, &to[j..], &to[..=j], &z]);
                for (k, bundle) in bundles.iter().enumerate() {
                    let used = usize::from(k == first) + usize::from(k == second);
                    add_unchanged_boundaries(&bundle[used..], &mut self.reducer);
                }
                self.reducer.end_region();
                self.finish_option()?;
                self.return_lives(from[i], to[j]);
            }
        }
        Continue(())
    }

    /// Joins two corners of the first boundary of a bundle.
    ///
    /// (x α y β) becomes (x α y z) and (y β x z). With `i == j` that is the loop: (x z) and (x α x z).
    fn moves_within(&mut self, bundle: usize) -> ControlFlow<B> {
        let walk = &self.regions[self.region][bundle][0];
        for i in 0..walk.len() {
            for j in i..walk.len() {
                let x = walk[i];
                let y = walk[j];
                if x == y && self.reducer.lives(x) < 2 {
                    continue;
                }
                self.split_region(bundle, i, j)?;
            }
        }
        Continue(())
    }

    /// Joins the corners `i` and `j` of the first boundary of the bundle `used`, and shares the other boundaries out
    /// between the two new regions, in every way.
    fn split_region(&mut self, used: usize, i: usize, j: usize) -> ControlFlow<B> {
        let bundles = &self.regions[self.region];
        let walk = &bundles[used][0];
        let z = [self.z];
        let ends = self.end_traits(walk[i], walk[j]);
        let unused = |k: usize| if k == used { &bundles[k][1..] } else { &bundles[k][..] };
        // How many unused boundaries of each bundle go inside.
        let mut enclosed: SmallVec<[usize; 8]> = smallvec![0; bundles.len()];
        loop {
            let mut sides = [j - i, walk.len() - (j - i)].map(|steps| Side { steps, ..Side::default() });
            for (k, &count) in enclosed.iter().enumerate() {
                self.add_to_side(&unused(k)[..count], &mut sides[0]);
                self.add_to_side(&unused(k)[count..], &mut sides[1]);
            }
            if (self.choose)(Traits { ends, sides: Some(sides) }) {
                self.use_lives(walk[i], walk[j]);
                self.reducer.add_boundary(&[&walk[i..=j], &z]);
                for (k, &count) in enclosed.iter().enumerate() {
                    add_unchanged_boundaries(&unused(k)[..count], &mut self.reducer);
                }
                self.reducer.end_region();

                self.reducer.add_boundary(&[&walk[j..], &walk[..=i], &z]);
                for (k, &count) in enclosed.iter().enumerate() {
                    add_unchanged_boundaries(&unused(k)[count..], &mut self.reducer);
                }
                self.reducer.end_region();
                self.finish_option()?;
                self.return_lives(walk[i], walk[j]);
            }

            // The counts go up like an odometer: the first that can grow does so, and those before it start again.
            let Some(growing) = (0..bundles.len()).find(|&k| enclosed[k] < unused(k).len()) else {
                return Continue(());
            };
            enclosed[growing] += 1;
            enclosed[..growing].fill(0);
        }
    }

    fn end_traits(&self, x: Vertex, y: Vertex) -> [u8; 2] {
        [x, y].map(|vertex| if usize::from(vertex) < self.link_count { 0 } else { self.reducer.lives(vertex) })
    }

    /// Counts some equal boundaries in the traits of a side.
    fn add_to_side(&self, walks: &[Walk], side: &mut Side) {
        match walks.first() {
            Some(walk) if self.reducer.lives(walk[0]) == SPOT_LIVES => side.spots += walks.len(),
            Some(walk) => side.corners += walks.len() * walk.len(),
            None => {}
        }
    }

    fn use_lives(&mut self, x: Vertex, y: Vertex) {
        self.reducer.take_life(x);
        self.reducer.take_life(y);
    }

    fn return_lives(&mut self, x: Vertex, y: Vertex) {
        self.reducer.return_life(x);
        self.reducer.return_life(y);
    }

    /// Adds the regions in which no move was made, and hands over the option.
    fn finish_option(&mut self) -> ControlFlow<B> {
        for (region, bundles) in self.regions.iter().enumerate() {
            if region != self.region {
                add_unchanged_region(bundles, &mut self.reducer);
            }
        }
        let option = self.reducer.finish();
        (self.visit)(option)
    }
}
