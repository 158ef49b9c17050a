//! The reductions, which turn walks around numbered vertices into lands.

use crate::Version;
use crate::land::{BAR, DOT, INNER, LINK, ONE, PLUS, PORTS, SPOTS, Symbol, TWO, parts};

/// An index into [`Reducer::lives`].
pub type Vertex = u16;

/// Takes a position boundary by boundary. One pass reduces it: vertices only die in moves, so no reduction makes two
/// corners adjacent or takes a life from another region.
#[derive(Default)]
pub struct Reducer {
    /// The lives of each vertex.
    pub lives: Vec<u8>,
    /// The vertices that are the ports `A` and `B`, if the position is a part.
    pub ports: [Option<Vertex>; 2],
    version: Version,
    /// The position so far. It is laid out like a land, but with vertices for corners.
    corners: Vec<Symbol>,
    /// Where the unfinished region starts, and its isolated spots.
    start: usize,
    spots: u16,
    /// For each finished region, the first region of its land.
    land_of: Vec<u16>,
}

impl Reducer {
    pub fn new(version: Version) -> Self {
        Self { version, ..Self::default() }
    }

    pub fn vertex(&mut self, lives: u8) -> Vertex {
        self.lives.push(lives);
        (self.lives.len() - 1) as Vertex
    }

    /// Adds the boundary that is these stretches in a row. Dead vertices go, and adjacent corners of one vertex merge.
    pub fn boundary(&mut self, stretches: &[&[Vertex]]) {
        let start = self.corners.len();
        for &vertex in stretches.iter().copied().flatten() {
            match self.lives[usize::from(vertex)] {
                3 => self.spots += 1,
                1 | 2 if self.corners.last() != Some(&vertex) => self.corners.push(vertex),
                _ => {}
            }
        }
        if matches!(self.corners[start..], [first, .., last] if first == last) {
            self.corners.pop();
        }
        self.corners.extend((self.corners.len() > start).then_some(DOT));
    }

    /// Ends a region. It goes if it has under two lives, and becomes one boundary if it has two or three.
    /// A port that is left alone stays, as a region with no move, to show that it is open.
    pub fn end_region(&mut self) {
        // Four distinct vertices are enough to tell. Until then `few` has a `DOT`, so that those are skipped.
        let (mut few, mut count, mut lives) = ([DOT; 4], 0, 0);
        for &vertex in &self.corners[self.start..] {
            if lives <= 3 && !few.contains(&vertex) {
                (few[count], count, lives) = (vertex, count + 1, lives + self.lives[usize::from(vertex)]);
            }
        }
        if self.spots > 0 {
            self.corners.extend([SPOTS + std::mem::take(&mut self.spots), DOT]);
        } else if lives < 2 && !self.ports.contains(&Some(few[0])) {
            return self.corners.truncate(self.start);
        } else if lives <= 3 {
            self.corners.truncate(self.start);
            self.corners.extend(&few[..=count]);
        }
        self.corners.push(BAR);
        self.start = self.corners.len();
        self.land_of.push(self.land_of.len() as u16);
    }

    /// Splits the position into lands, and makes ready for the next position on the same vertices.
    pub fn finish(&mut self) -> Vec<Symbol> {
        self.spell_corners();
        let mut position = Vec::with_capacity(self.corners.len() + self.land_of.len());
        for (land, _) in (0..).zip(&self.land_of).filter(|(region, land)| region == *land) {
            for (region, _) in parts(&self.corners, BAR).zip(&self.land_of).filter(|(_, of)| **of == land) {
                for boundary in region.split_inclusive(|&symbol| symbol == DOT) {
                    let becomes_one = self.version == Version::Two && boundary == [TWO, TWO, DOT];
                    position.extend_from_slice(if becomes_one { &[ONE, DOT] } else { boundary });
                }
                position.push(BAR);
            }
            position.push(PLUS);
        }
        self.corners.clear();
        self.land_of.clear();
        self.start = 0;
        position
    }

    /// Replaces each vertex by its symbol, and puts regions that share a vertex in one land.
    fn spell_corners(&mut self) {
        let (corners, mut first_corner) = (&mut self.corners, vec![None; self.lives.len()]);
        let (mut region, mut start) = (0, 0);
        for here in 0..corners.len() {
            let vertex = corners[here];
            if vertex >= SPOTS {
                (region, start) = (region + usize::from(vertex == BAR), here + 1);
                continue;
            }
            match first_corner[usize::from(vertex)].replace((region, here)) {
                None if self.ports[0] == Some(vertex) => corners[here] = PORTS[0],
                None if self.ports[1] == Some(vertex) => corners[here] = PORTS[1],
                None => corners[here] = if self.lives[usize::from(vertex)] == 2 { ONE } else { TWO },
                // Two corners in one region are on one boundary: the reader insists on it, and moves keep it so.
                Some((other, there)) if other == region => {
                    let length = corners[start..].iter().take_while(|&&symbol| symbol != DOT).count();
                    corners[there] = INNER + (here - there) as Symbol;
                    corners[here] = INNER + (length - (here - there)) as Symbol;
                }
                Some((other, there)) => {
                    (corners[there], corners[here]) = (LINK + vertex, LINK + vertex);
                    merge(&mut self.land_of, other, region);
                }
            }
        }
    }
}

/// Merges the classes of two members, where `class` gives for each member the least one of its class.
pub fn merge(class: &mut [u16], a: usize, b: usize) {
    let (low, high) = (class[a].min(class[b]), class[a].max(class[b]));
    class.iter_mut().filter(|member| **member == high).for_each(|member| *member = low);
}
