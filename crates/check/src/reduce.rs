//! The reductions, which turn walks around numbered vertices into lands.

use crate::land::{BAR, DOT, INNER, LINK, ONE, PLUS, SPOTS, Symbol, TWO};

/// An index into [`Reducer::lives`].
pub type Vertex = u16;

/// Takes a position boundary by boundary, and reduces it.
///
/// One pass is enough. Vertices only die in moves, so no reduction makes two corners adjacent or takes a life from
/// another region.
#[derive(Default)]
pub struct Reducer {
    /// The lives of each vertex.
    pub lives: Vec<u8>,
    /// The position so far. It is laid out like a land, but with vertices for corners.
    corners: Vec<Symbol>,
    /// Where each finished region ends in `corners`.
    ends: Vec<usize>,
    /// The isolated spots of the unfinished region.
    spots: u16,
    /// For each vertex, the region and the index of its first corner.
    first_corner: Vec<Option<(u16, u16)>>,
    /// For each region, the first region of its land.
    land_of: Vec<u16>,
    position: Vec<Symbol>,
}

impl Reducer {
    /// Makes a vertex.
    pub fn vertex(&mut self, lives: u8) -> Vertex {
        self.lives.push(lives);
        (self.lives.len() - 1) as Vertex
    }

    /// Adds the boundary that is these stretches in a row. Dead vertices go, and adjacent corners of one vertex merge.
    #[inline]
    pub fn boundary(&mut self, stretches: &[&[Vertex]]) {
        let start = self.corners.len();
        for &vertex in stretches.iter().copied().flatten() {
            match self.lives[usize::from(vertex)] {
                0 => {}
                3 => self.spots += 1,
                _ if self.corners.last() == Some(&vertex) => {}
                _ => self.corners.push(vertex),
            }
        }
        if matches!(self.corners[start..], [first, .., last] if first == last) {
            self.corners.pop();
        }
        if self.corners.len() > start {
            self.corners.push(DOT);
        }
    }

    /// Ends a region. It goes if it has under two lives, and becomes one boundary if it has two or three.
    pub fn end_region(&mut self) {
        let start = self.ends.last().copied().unwrap_or(0);
        if self.spots > 0 {
            self.corners.extend([SPOTS + std::mem::take(&mut self.spots), DOT]);
        } else if let Some((vertices, count, lives)) = self.at_most_three_lives(&self.corners[start..]) {
            self.corners.truncate(start);
            if lives < 2 {
                return;
            }
            self.corners.extend(vertices.into_iter().take(count).chain([DOT]));
        }
        self.corners.push(BAR);
        self.ends.push(self.corners.len());
    }

    /// The distinct vertices of a region, their number and their lives, unless there are more than three lives.
    fn at_most_three_lives(&self, region: &[Symbol]) -> Option<([Vertex; 3], usize, u8)> {
        let (mut vertices, mut count, mut lives) = ([DOT; 3], 0, 0);
        for &vertex in region {
            if vertex != DOT && !vertices.contains(&vertex) {
                lives += self.lives[usize::from(vertex)];
                if lives > 3 {
                    return None;
                }
                vertices[count] = vertex;
                count += 1;
            }
        }
        Some((vertices, count, lives))
    }

    /// Splits the position into lands, and makes ready for the next position on the same vertices.
    pub fn finish(&mut self) -> &[Symbol] {
        self.first_corner.clear();
        self.first_corner.resize(self.lives.len(), None);
        self.land_of.clear();
        self.land_of.extend(0..self.ends.len() as u16);
        self.spell_corners();
        self.position.clear();
        for land in (0..self.ends.len()).filter(|&region| usize::from(self.land_of[region]) == region) {
            for region in (land..self.ends.len()).filter(|&region| usize::from(self.land_of[region]) == land) {
                let start = if region == 0 { 0 } else { self.ends[region - 1] };
                self.position.extend_from_slice(&self.corners[start..self.ends[region]]);
            }
            self.position.push(PLUS);
        }
        self.corners.clear();
        self.ends.clear();
        &self.position
    }

    /// Replaces each vertex by its symbol, and puts regions that share a vertex in one land.
    fn spell_corners(&mut self) {
        let (mut region, mut start) = (0, 0);
        for here in 0..self.corners.len() {
            match self.corners[here] {
                BAR => (region, start) = (region + 1, here + 1),
                DOT => start = here + 1,
                SPOTS.. => {}
                vertex => self.spell_corner(vertex, region, start, here),
            }
        }
    }

    fn spell_corner(&mut self, vertex: Vertex, region: u16, boundary_start: usize, here: usize) {
        let first = self.first_corner[usize::from(vertex)].replace((region, here as u16));
        match first.map(|(region, there)| (region, usize::from(there))) {
            None => self.corners[here] = if self.lives[usize::from(vertex)] == 2 { ONE } else { TWO },
            // Two corners in one region are on one boundary: the reader insists on it, and moves keep it so.
            Some((other, there)) if other == region => {
                let end = here + self.corners[here..].iter().take_while(|&&symbol| symbol != DOT).count();
                self.corners[there] = INNER + (here - there) as Symbol;
                self.corners[here] = INNER + (end - boundary_start - (here - there)) as Symbol;
            }
            Some((other, there)) => {
                (self.corners[there], self.corners[here]) = (LINK + vertex, LINK + vertex);
                merge(&mut self.land_of, usize::from(other), usize::from(region));
            }
        }
    }
}

/// Merges the classes of two members, where `class` gives for each member the least one of its class.
pub fn merge(class: &mut [u16], a: usize, b: usize) {
    let (low, high) = (class[a].min(class[b]), class[a].max(class[b]));
    if low != high {
        class.iter_mut().filter(|member| **member == high).for_each(|member| *member = low);
    }
}
