//! A game as players see it: numbered spots, on which real moves are made.
//!
//! Nothing is reduced here, and dead spots stay. A boundary is walked with its region on the left.

use std::collections::BTreeSet;

use crate::canonical::Packer;
use crate::position::Position;
use crate::sketch::{FIRST_LETTER, Id, Kind, NO_ID, ONE, Sketch, TWO};

/// The number of a spot, from 1.
pub type Spot = u16;

/// The spots met in one walk around a boundary.
pub(crate) type Walk = Vec<Spot>;

/// A curve as seen leaving a spot: twice its number, and one more if it is walked backwards. Each move draws a curve
/// from its first end to its new spot, and the next from there to its second end.
pub type Exit = u16;

/// The exit of a corner that no drawn line leaves.
const NO_EXIT: Exit = Exit::MAX;

/// A place where a spot faces a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Corner {
    /// The index of the boundary in its region.
    pub boundary: usize,
    /// The index in the walk around that boundary.
    pub place: usize,
}

/// A move on a diagram.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// The index of the region that it is drawn in.
    pub region: usize,
    /// Its first end.
    pub from: Corner,
    /// Its second end.
    pub to: Corner,
    /// If the line splits the region, the other boundaries that end up on its right. That is also the side of the
    /// walk from `from` on to `to`.
    pub on_right: Vec<usize>,
}

/// A Sprouts position with numbered spots.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagram {
    /// The lives of each spot, after an unused entry.
    pub(crate) lives: Vec<u8>,
    pub(crate) regions: Vec<Vec<Walk>>,
    /// For each corner of `regions`, the line by which the walk leaves it.
    pub(crate) exits: Vec<Vec<Vec<Exit>>>,
    pub(crate) curves: u16,
    pub(crate) has_crosses: bool,
}

impl Diagram {
    /// A diagram of a position. Its spots are numbered in the order in which the notation first shows them.
    pub fn of(position: &Position) -> Self {
        let mut diagram =
            Self { lives: vec![0], regions: Vec::new(), exits: Vec::new(), curves: 0, has_crosses: false };
        let (mut sketch, mut regions) = (Sketch::default(), Vec::new());
        for land in position.lands() {
            let mut letters = vec![0; usize::from(sketch.unpack(land, &mut regions) / 2)];
            for &region in &regions {
                let mut walks: Vec<Walk> = (0..region.spots).map(|_| vec![diagram.add_spot(3)]).collect();
                for &boundary in sketch.boundaries(region) {
                    let walk = sketch.corners(boundary).iter().map(|corner| {
                        match (corner.kind, &mut letters[usize::from(corner.id / 2)]) {
                            (Kind::One, _) => diagram.add_spot(2),
                            (Kind::Two, _) => diagram.add_spot(1),
                            (_, letter) => {
                                *letter = if *letter == 0 { diagram.add_spot(1) } else { *letter };
                                *letter
                            }
                        }
                    });
                    walks.push(walk.collect());
                }
                diagram.exits.push(walks.iter().map(|walk| vec![NO_EXIT; walk.len()]).collect());
                diagram.regions.push(walks);
            }
        }
        diagram
    }

    pub(crate) fn add_spot(&mut self, lives: u8) -> Spot {
        self.lives.push(lives);
        self.spots()
    }

    /// How many spots it has, dead ones included.
    pub fn spots(&self) -> Spot {
        (self.lives.len() - 1) as Spot
    }

    /// How many lives a spot has left; 0 if there is no such spot.
    pub fn lives(&self, spot: Spot) -> u8 {
        self.lives.get(usize::from(spot)).copied().unwrap_or(0)
    }

    /// How many regions it has, dead ones included.
    pub fn region_count(&self) -> usize {
        self.regions.len()
    }

    /// The spots met in a walk around each boundary of a region.
    pub fn walks(&self, region: usize) -> &[Vec<Spot>] {
        &self.regions[region]
    }

    /// The line by which the walk leaves a corner, if a move on this diagram drew it.
    pub fn exit(&self, region: usize, corner: Corner) -> Option<Exit> {
        Some(self.exits[region][corner.boundary][corner.place]).filter(|&exit| exit != NO_EXIT)
    }

    /// Whether a move can be made in a region.
    pub fn has_move(&self, region: usize) -> bool {
        self.live_spots(region).into_iter().map(|spot| usize::from(self.lives(spot))).sum::<usize>() >= 2
    }

    pub(crate) fn live_spots(&self, region: usize) -> BTreeSet<Spot> {
        self.corners(region).map(|(_, spot)| spot).filter(|&spot| self.is_live(spot)).collect()
    }

    /// The spot at a corner.
    pub fn spot(&self, region: usize, corner: Corner) -> Spot {
        self.regions[region][corner.boundary][corner.place]
    }

    /// The corners of a region, with their spots.
    pub fn corners(&self, region: usize) -> impl Iterator<Item = (Corner, Spot)> + Clone {
        let walks = self.regions[region].iter().enumerate();
        walks.flat_map(|(boundary, walk)| {
            walk.iter().enumerate().map(move |(place, &spot)| (Corner { boundary, place }, spot))
        })
    }

    /// The corners of all regions, each with its region and its spot.
    pub fn all_corners(&self) -> impl Iterator<Item = (usize, Corner, Spot)> {
        (0..self.regions.len())
            .flat_map(|region| self.corners(region).map(move |(corner, spot)| (region, corner, spot)))
    }

    pub(crate) fn is_live(&self, spot: Spot) -> bool {
        self.lives(spot) > 0
    }

    /// The position that it reduces to.
    pub fn position(&self) -> Position {
        self.reduce(self.regions.iter())
    }

    /// The regions with a move, in groups that share live spots, and what each group reduces to.
    pub fn lands(&self) -> Vec<(Vec<usize>, Position)> {
        let mut groups: Vec<(Vec<usize>, BTreeSet<Spot>)> = Vec::new();
        for region in (0..self.regions.len()).filter(|&region| self.has_move(region)) {
            let (mut regions, mut spots) = (vec![region], self.live_spots(region));
            for (more, theirs) in groups.extract_if(.., |(_, theirs)| !theirs.is_disjoint(&spots)).collect::<Vec<_>>() {
                regions.extend(more);
                spots.extend(theirs);
            }
            groups.push((regions, spots));
        }
        let reduced = |regions: &[usize]| self.reduce(regions.iter().map(|&region| &self.regions[region]));
        groups.into_iter().map(|(regions, _)| (regions.clone(), reduced(&regions))).collect()
    }

    fn reduce<'a>(&self, drawn: impl Iterator<Item = &'a Vec<Walk>> + Clone) -> Position {
        let mut corners = vec![0u8; self.lives.len()];
        drawn.clone().flatten().flatten().for_each(|&spot| corners[usize::from(spot)] += 1);
        let (mut sketch, mut ids, mut unused) = (Sketch::default(), vec![NO_ID; self.lives.len()], FIRST_LETTER);
        let mut id_of = |spot: usize| -> Id {
            match (self.lives[spot], corners[spot], ids[spot]) {
                (2, ..) => ONE,
                (_, 1, _) => TWO,
                (_, _, NO_ID) => {
                    (ids[spot], unused) = (unused, unused + 2);
                    ids[spot]
                }
                (.., first) => first ^ 1,
            }
        };
        let mut regions = Vec::new();
        for walks in drawn {
            let (start, mut spots) = (sketch.begin_region(), 0);
            for walk in walks {
                spots += u8::from(self.lives(walk[0]) == 3);
                sketch.draft.extend(
                    walk.iter().filter(|&&spot| matches!(self.lives(spot), 1 | 2)).map(|&spot| id_of(spot.into())),
                );
                let boundary = sketch.finish_boundary();
                sketch.push_boundary(boundary);
            }
            regions.push(sketch.finish_region(start, spots));
        }
        sketch.drop_dead_regions(&mut regions);
        Packer::default().pack(&sketch, &regions).iter().cloned().collect()
    }

    /// The diagram after a move of this diagram.
    #[must_use]
    pub fn after(&self, line: &Line) -> Self {
        let mut next = self.clone();
        let new = next.add_spot(1);
        for end in [line.from, line.to] {
            next.lives[usize::from(self.spot(line.region, end))] -= 1;
        }
        let [from, to] = [line.from, line.to].map(|end| self.spot(line.region, end));
        let exit = 2 * self.curves;
        self.rewire(&mut next.regions, line, [[from, new], [to, new]]);
        self.rewire(&mut next.exits, line, [[exit, exit + 2], [exit + 3, exit + 1]]);
        next.curves += 2;
        if self.has_crosses {
            next.add_bar();
        }
        next
    }

    /// Makes a move on anything that has one item for each corner. `crossings` has the two items of the walk along
    /// the new line from its first end, and from its second: that of the end itself, and that of the new spot.
    fn rewire<T: Copy>(&self, regions: &mut Vec<Vec<Vec<T>>>, line: &Line, [forth, back]: [[T; 2]; 2]) {
        let old = std::mem::take(&mut regions[line.region]);
        let (mut left, mut right) = (Vec::new(), Vec::new());
        for (at, walk) in old.iter().enumerate().filter(|&(at, _)| at != line.from.boundary && at != line.to.boundary) {
            if line.on_right.contains(&at) { &mut right } else { &mut left }.push(walk.clone());
        }
        let from = self.round(line.region, line.from, &old);
        if line.from.boundary == line.to.boundary {
            let (to_the_right, to_the_left) = from.split_at(self.steps(line.region, line.from, line.to));
            left.push([to_the_left, &forth].concat());
            right.push([to_the_right, &back].concat());
            regions.push(right);
        } else {
            left.push([&from, &forth[..], &self.round(line.region, line.to, &old), &back].concat());
        }
        regions[line.region] = left;
    }

    /// The items of a boundary from a corner up to where the walk is back at it. An isolated spot takes no step.
    fn round<T: Copy>(&self, region: usize, corner: Corner, walks: &[Vec<T>]) -> Vec<T> {
        let walk = &walks[corner.boundary];
        if self.lives(self.spot(region, corner)) == 3 {
            Vec::new()
        } else {
            [&walk[corner.place..], &walk[..corner.place]].concat()
        }
    }

    /// How many steps the walk takes from one corner of a boundary on to another.
    pub fn steps(&self, region: usize, from: Corner, to: Corner) -> usize {
        let len = self.regions[region][from.boundary].len();
        (to.place + len - from.place) % len
    }

    /// The parts of a boundary, each with both ends, that a line between two of its corners has on its right and left.
    pub(crate) fn arcs(&self, region: usize, from: Corner, to: Corner) -> [Walk; 2] {
        let round = [self.round(region, from, &self.regions[region]), vec![self.spot(region, from)]].concat();
        let steps = self.steps(region, from, to);
        [round[..=steps].to_vec(), round[steps..].to_vec()]
    }
}
