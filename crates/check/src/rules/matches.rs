//! Finds the sets of regions that a rule may be about: those that hang together, and have one or two links to the rest
//! of their land. Hashes rule most of them out. The caller compares the others exactly.

use std::ops::ControlFlow::{self, Continue};
use std::ops::Range;

use foldhash::HashSet;
use smallvec::SmallVec;

use crate::hash::{region_fingerprint, scramble};
use crate::land::{BAR, PORT_A, PORTS, Symbol, half_lives, link_corners, link_name, number_links, open_ports, regions};

/// What the first sides of the rules look like.
#[derive(Default)]
pub struct Patterns {
    /// The fingerprints of their regions.
    regions: HashSet<u64>,
    /// For each side, the sum of the fingerprints of its regions and of a [`port_hash`] for each port.
    sides: HashSet<u64>,
    max_half_lives: u16,
}

/// What a port adds to the hash of a side, given the region that it is in.
fn port_hash(region_fingerprint: u64) -> u64 {
    scramble(region_fingerprint)
}

impl Patterns {
    /// Adds the first side of a rule.
    pub fn add(&mut self, side: &[Symbol]) {
        let mut hash = 0u64;
        for region in regions(side) {
            let fingerprint = region_fingerprint(region);
            self.regions.insert(fingerprint);
            hash = hash.wrapping_add(fingerprint);
            for _ in region.iter().filter(|symbol| PORTS.contains(symbol)) {
                hash = hash.wrapping_add(port_hash(fingerprint));
            }
        }
        self.sides.insert(hash);
        self.max_half_lives = self.max_half_lives.max(half_lives(side));
    }

    /// Calls `visit` with each set of regions of the land that looks like a first side, until it breaks.
    pub fn try_each_match<B>(
        &self,
        land: &[Symbol],
        mut visit: impl FnMut(&Match) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if self.sides.is_empty() {
            return Continue(());
        }
        let mut graph = Graph::default();
        graph.fill(land, self);
        let mut found = Match {
            graph: &graph,
            members: SmallVec::new(),
            corners: SmallVec::new(),
            ports: SmallVec::new(),
            half_lives: 0,
        };
        for (first, region) in graph.regions.iter().enumerate() {
            if region.may_be_in_rule {
                found.push(first);
                self.grow(&mut found, 0, &mut visit)?;
                found.pop();
            }
        }
        Continue(())
    }

    /// Decides, for each link from the corner `next` on, whether it is a port or its far region joins the set. A set
    /// grows only from its first region, so each comes up once.
    fn grow<B>(
        &self,
        found: &mut Match,
        mut next: usize,
        visit: &mut impl FnMut(&Match) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        while found.corners.get(next).is_some_and(|corner| found.members.contains(&corner.far_region)) {
            next += 1;
        }
        let Some(&corner) = found.corners.get(next) else {
            let may_match = !found.ports.is_empty() && self.sides.contains(&found.hash());
            return if may_match { visit(found) } else { Continue(()) };
        };
        if found.ports.len() < PORTS.len() {
            found.ports.push(corner);
            self.grow(found, next + 1, visit)?;
            found.ports.pop();
        }
        if self.may_join(found, corner.far_region) {
            found.push(usize::from(corner.far_region));
            self.grow(found, next + 1, visit)?;
            found.pop();
        }
        Continue(())
    }

    fn may_join(&self, found: &Match, number: u16) -> bool {
        let region = &found.graph.regions[usize::from(number)];
        region.may_be_in_rule
            && number > found.members[0]
            && found.half_lives + region.half_lives < self.max_half_lives
            && found.ports.iter().all(|port| port.far_region != number)
    }
}

/// The regions of a land, and the links between them.
#[derive(Default)]
struct Graph<'a> {
    regions: SmallVec<[Region<'a>; 16]>,
    corners: SmallVec<[Corner; 32]>,
}

/// One region of a land, with what the search needs to know about it.
struct Region<'a> {
    symbols: &'a [Symbol],
    /// Where its links are in [`Graph::corners`].
    corners: Range<usize>,
    fingerprint: u64,
    half_lives: u16,
    may_be_in_rule: bool,
}

/// One end of a link.
#[derive(Clone, Copy)]
struct Corner {
    link: Symbol,
    region: u16,
    far_region: u16,
}

impl<'a> Graph<'a> {
    fn fill(&mut self, land: &'a [Symbol], patterns: &Patterns) {
        // For each name of a link, the exclusive or of the numbers of its two regions.
        let mut both_regions: SmallVec<[u16; 64]> = SmallVec::from_buf([0; 64]);
        for (number, symbols) in (0..).zip(regions(land)) {
            let start = self.corners.len();
            for link in link_corners(symbols) {
                let name = name_of(link);
                if name >= both_regions.len() {
                    both_regions.resize(name + 1, 0);
                }
                both_regions[name] ^= number;
                self.corners.push(Corner { link, region: number, far_region: number });
            }
            let fingerprint = region_fingerprint(symbols);
            self.regions.push(Region {
                symbols,
                corners: start..self.corners.len(),
                fingerprint,
                half_lives: half_lives(symbols),
                // In a part, a rule applies only away from the ports, whose names it would take for its own.
                may_be_in_rule: patterns.regions.contains(&fingerprint) && open_ports(symbols).is_empty(),
            });
        }
        for corner in &mut self.corners {
            corner.far_region = corner.region ^ both_regions[name_of(corner.link)];
        }
    }
}

fn name_of(link: Symbol) -> usize {
    link_name(link).expect("the symbol is a link")
}

/// Some regions of a land. Once it is complete, its ports are all its links to the other regions.
pub struct Match<'a, 'land> {
    graph: &'a Graph<'land>,
    /// The numbers of the regions.
    members: SmallVec<[u16; 16]>,
    /// The corners of links in those regions.
    corners: SmallVec<[Corner; 32]>,
    ports: SmallVec<[Corner; 2]>,
    half_lives: u16,
}

impl Match<'_, '_> {
    /// The regions as a part, with ports for their links to the rest of the land. The other links are named in order.
    pub fn part(&self) -> SmallVec<[Symbol; 32]> {
        let mut part: SmallVec<[Symbol; 32]> = SmallVec::new();
        for &member in &self.members {
            part.extend_from_slice(self.graph.regions[usize::from(member)].symbols);
            part.push(BAR);
        }
        for (corner, port) in self.ports.iter().zip(PORTS) {
            for symbol in part.iter_mut().filter(|symbol| **symbol == corner.link) {
                *symbol = port;
            }
        }
        number_links(&mut part);
        part
    }

    /// The rest of the land.
    pub fn other_regions(&self) -> Vec<Symbol> {
        let mut others = Vec::with_capacity(64);
        for (number, region) in (0..).zip(&self.graph.regions) {
            if !self.members.contains(&number) {
                others.extend_from_slice(region.symbols);
                others.push(BAR);
            }
        }
        others
    }

    /// The link that is this port of [`Self::part`].
    pub fn link_at(&self, port: Symbol) -> Symbol {
        self.ports[usize::from(port - PORT_A)].link
    }

    fn push(&mut self, number: usize) {
        let region = &self.graph.regions[number];
        self.members.push(number as u16);
        for &corner in &self.graph.corners[region.corners.clone()] {
            self.corners.push(corner);
        }
        self.half_lives += region.half_lives;
    }

    fn pop(&mut self) {
        let number = self.members.pop().expect("a region has been pushed");
        let region = &self.graph.regions[usize::from(number)];
        self.corners.truncate(self.corners.len() - region.corners.len());
        self.half_lives -= region.half_lives;
    }

    /// The hash that [`Patterns::sides`] would have for these regions.
    fn hash(&self) -> u64 {
        let fingerprint = |number: u16| self.graph.regions[usize::from(number)].fingerprint;
        let regions = self.members.iter().map(|&member| fingerprint(member));
        let ports = self.ports.iter().map(|port| port_hash(fingerprint(port.region)));
        regions.chain(ports).fold(0, u64::wrapping_add)
    }
}
