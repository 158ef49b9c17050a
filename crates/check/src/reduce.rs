//! The reductions, which turn walks around numbered vertices into lands.

use crate::classes::Classes;
use crate::land::{BAR, DOT, INNER, LINK, ONE, PLUS, PORT_A, PORT_B, Position, SPOTS, Symbol, TWO};
use crate::version::Version;

/// The number of a vertex. It is always below [`SPOTS`].
pub type Vertex = u16;

/// The lives of an isolated spot.
pub const SPOT_LIVES: u8 = 3;
/// A move uses this many lives, so a region with fewer has no move.
const LIVES_PER_MOVE: u8 = 2;
/// In a region with at most this many lives, it does not matter how the vertices lie on boundaries.
const MAX_SHAPELESS_LIVES: u8 = 3;
/// Buffers start with room for this many symbols, which is enough for most positions.
const USUAL_SYMBOLS: usize = 128;

/// Takes a position boundary by boundary, and reduces it.
///
/// One pass is enough: vertices only die in moves, so no reduction makes two corners adjacent or takes a life from
/// another region.
pub struct Reducer {
    version: Version,
    /// The lives of each vertex.
    lives: Vec<u8>,
    /// The vertex that is the port `A`, if the position is a part that has it.
    port_a: Option<Vertex>,
    /// The vertex that is the port `B`, if the position is a part that has it.
    port_b: Option<Vertex>,
    /// The position so far. It is laid out like a land, but with vertices for corners.
    corners: Vec<Symbol>,
    /// Where the unfinished region starts in `corners`.
    region_start: usize,
    /// The isolated spots of the unfinished region.
    region_spots: u16,
    /// The finished regions, with one class for each land.
    lands: Classes,
    /// For each vertex, where [`Self::finish`] has first met it.
    first_corners: Vec<Option<Place>>,
    /// What [`Self::finish`] has made last.
    position: Position,
}

/// Where a corner is in the position.
#[derive(Clone, Copy)]
struct Place {
    region: u16,
    index: u16,
}

impl Reducer {
    /// An empty position, with no vertices.
    pub fn new(version: Version) -> Self {
        Self::with_links(version, 0)
    }

    /// An empty position, whose first `count` vertices have one life each.
    pub fn with_links(version: Version, count: usize) -> Self {
        let mut lives = Vec::with_capacity(count + USUAL_SYMBOLS);
        lives.resize(count, 1);
        Self {
            version,
            lives,
            port_a: None,
            port_b: None,
            corners: Vec::with_capacity(USUAL_SYMBOLS),
            region_start: 0,
            region_spots: 0,
            lands: Classes::default(),
            first_corners: Vec::new(),
            position: Vec::with_capacity(USUAL_SYMBOLS),
        }
    }

    /// Makes a vertex, which is on no boundary yet.
    pub fn add_vertex(&mut self, lives: u8) -> Vertex {
        self.lives.push(lives);
        (self.lives.len() - 1) as Vertex
    }

    /// The lives that a vertex has left.
    pub fn lives(&self, vertex: Vertex) -> u8 {
        self.lives[usize::from(vertex)]
    }

    /// Uses one life of a vertex.
    pub fn take_life(&mut self, vertex: Vertex) {
        self.lives[usize::from(vertex)] -= 1;
    }

    /// Undoes [`Self::take_life`].
    pub fn return_life(&mut self, vertex: Vertex) {
        self.lives[usize::from(vertex)] += 1;
    }

    /// The vertex that is `port`, which is [`PORT_A`] or [`PORT_B`].
    pub fn port(&mut self, port: Symbol) -> &mut Option<Vertex> {
        if port == PORT_A { &mut self.port_a } else { &mut self.port_b }
    }

    /// Adds the boundary that is these stretches in a row. Dead vertices go, and adjacent corners of one vertex merge.
    pub fn add_boundary(&mut self, stretches: &[&[Vertex]]) {
        let start = self.corners.len();
        for &stretch in stretches {
            for &vertex in stretch {
                let lives = self.lives(vertex);
                if lives == SPOT_LIVES {
                    self.region_spots += 1;
                } else if lives > 0 && self.corners.last() != Some(&vertex) {
                    self.corners.push(vertex);
                }
            }
        }
        // A boundary is a cycle, so its last corner is adjacent to its first.
        if let [first, .., last] = self.corners[start..]
            && first == last
        {
            self.corners.pop();
        }
        if self.corners.len() > start {
            self.corners.push(DOT);
        }
    }

    /// Ends a region. It goes if it has under two lives, and becomes one boundary if it has two or three.
    /// A port that is left alone stays, as a region with no move, to show that it is open.
    pub fn end_region(&mut self) {
        if self.region_spots > 0 {
            // A spot has three lives, so the region either has more than three or is one boundary already.
            self.corners.extend([SPOTS + self.region_spots, DOT]);
            self.region_spots = 0;
        } else if let Some(few) = self.few_vertices() {
            self.corners.truncate(self.region_start);
            let vertices = &few.vertices[..few.count];
            let has_port = vertices.iter().any(|&vertex| self.is_port(vertex));
            if few.lives < LIVES_PER_MOVE && !has_port {
                return;
            }
            self.corners.extend_from_slice(vertices);
            self.corners.push(DOT);
        }
        self.corners.push(BAR);
        self.region_start = self.corners.len();
        self.lands.add_singleton();
    }

    /// The vertices of the unfinished region, unless they have more than [`MAX_SHAPELESS_LIVES`].
    fn few_vertices(&self) -> Option<FewVertices> {
        let mut few = FewVertices { vertices: [DOT; _], count: 0, lives: 0 };
        for &vertex in &self.corners[self.region_start..] {
            if vertex == DOT || few.has(vertex) {
                continue;
            }
            few.lives += self.lives(vertex);
            if few.lives > MAX_SHAPELESS_LIVES {
                return None;
            }
            few.vertices[few.count] = vertex;
            few.count += 1;
        }
        Some(few)
    }

    fn is_port(&self, vertex: Vertex) -> bool {
        self.port_a == Some(vertex) || self.port_b == Some(vertex)
    }

    /// Returns the position, split into lands, and makes ready for another position on the same vertices.
    pub fn finish(&mut self) -> &[Symbol] {
        self.replace_vertices_by_symbols();
        self.position.clear();
        for first_region in 0..self.lands.member_count() {
            if self.lands.least_of(first_region) == first_region {
                self.write_land(first_region);
            }
        }
        self.corners.clear();
        self.lands.clear();
        self.region_start = 0;
        &self.position
    }

    /// Appends the land that starts with `first_region` to the position.
    fn write_land(&mut self, first_region: usize) {
        let mut region = 0;
        let mut is_in_land = first_region == 0;
        for &symbol in &self.corners {
            if is_in_land {
                if symbol == DOT && self.version >= Version::Two && ends_in_boundary_22(&self.position) {
                    self.position.truncate(self.position.len() - 2);
                    self.position.push(ONE);
                }
                self.position.push(symbol);
            }
            if symbol == BAR {
                region += 1;
                is_in_land = region < self.lands.member_count() && self.lands.least_of(region) == first_region;
            }
        }
        self.position.push(PLUS);
    }

    /// Replaces each vertex by its symbol, and puts regions that share a vertex in one land.
    fn replace_vertices_by_symbols(&mut self) {
        self.first_corners.clear();
        self.first_corners.resize(self.lives.len(), None);
        let mut region = 0;
        let mut boundary_start = 0;
        for index in 0..self.corners.len() {
            let vertex = self.corners[index];
            let is_vertex = vertex < SPOTS;
            if !is_vertex {
                region += u16::from(vertex == BAR);
                boundary_start = index + 1;
                continue;
            }
            match self.first_corners[usize::from(vertex)] {
                // The vertex is taken to have one corner, until a second one turns up.
                None => {
                    self.first_corners[usize::from(vertex)] = Some(Place { region, index: index as u16 });
                    self.corners[index] = self.symbol_of_only_corner(vertex);
                }
                // Two corners in one region are on one boundary: the reader insists on it, and moves keep it so.
                Some(first) if first.region == region => {
                    let length = self.corners[boundary_start..].iter().take_while(|&&symbol| symbol != DOT).count();
                    let steps = index - usize::from(first.index);
                    self.corners[usize::from(first.index)] = INNER + steps as Symbol;
                    self.corners[index] = INNER + (length - steps) as Symbol;
                }
                Some(first) => {
                    self.corners[usize::from(first.index)] = LINK + vertex;
                    self.corners[index] = LINK + vertex;
                    self.lands.merge(usize::from(first.region), usize::from(region));
                }
            }
        }
    }

    fn symbol_of_only_corner(&self, vertex: Vertex) -> Symbol {
        if self.port_a == Some(vertex) {
            PORT_A
        } else if self.port_b == Some(vertex) {
            PORT_B
        } else if self.lives(vertex) == 2 {
            ONE
        } else {
            TWO
        }
    }
}

/// Whether the unfinished boundary at the end of a position is `22`.
fn ends_in_boundary_22(position: &[Symbol]) -> bool {
    matches!(position, [TWO, TWO] | [.., DOT..=PLUS, TWO, TWO])
}

/// The vertices of a region with few lives, each once.
struct FewVertices {
    /// The first `count` are vertices, and the rest are [`DOT`].
    vertices: [Vertex; MAX_SHAPELESS_LIVES as usize],
    count: usize,
    lives: u8,
}

impl FewVertices {
    fn has(&self, vertex: Vertex) -> bool {
        let [first, second, third] = self.vertices;
        vertex == first || vertex == second || vertex == third
    }
}
