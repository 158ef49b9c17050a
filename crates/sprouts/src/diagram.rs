//! A game as players see it: numbered spots, on which real moves are made.
//!
//! Nothing is reduced here, and dead spots stay. A boundary is walked with its region on the left.

use crate::canonical::Packer;
use crate::position::Position;
use crate::sketch::{FIRST_LETTER, Id, Kind, NO_ID, ONE, Sketch, TWO};
use crate::subsets::subsets;

/// The number of a spot, from 1.
pub type Spot = u16;

/// The spots met in one walk around a boundary.
pub(crate) type Walk = Vec<Spot>;

/// A place where a spot faces a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Corner {
    pub boundary: usize,
    pub place: usize,
}

/// A move on a diagram.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub(crate) region: usize,
    pub(crate) from: Corner,
    pub(crate) to: Corner,
    /// If the line splits the region, the other boundaries that end up on its right. That is also the side of the
    /// walk from `from` on to `to`.
    pub(crate) on_right: Vec<usize>,
}

/// A Sprouts position with numbered spots.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagram {
    /// The lives of each spot, after an unused entry.
    lives: Vec<u8>,
    pub(crate) regions: Vec<Vec<Walk>>,
}

impl Diagram {
    /// A diagram of a position. Its spots are numbered in the order in which the notation first shows them.
    pub fn of(position: &Position) -> Self {
        let mut diagram = Self { lives: vec![0], regions: Vec::new() };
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
                diagram.regions.push(walks);
            }
        }
        diagram
    }

    fn add_spot(&mut self, lives: u8) -> Spot {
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

    pub(crate) fn spot(&self, region: usize, corner: Corner) -> Spot {
        self.regions[region][corner.boundary][corner.place]
    }

    pub(crate) fn corners(&self, region: usize) -> impl Iterator<Item = (Corner, Spot)> + Clone {
        let walks = self.regions[region].iter().enumerate();
        walks.flat_map(|(boundary, walk)| {
            walk.iter().enumerate().map(move |(place, &spot)| (Corner { boundary, place }, spot))
        })
    }

    pub(crate) fn is_live(&self, spot: Spot) -> bool {
        self.lives(spot) > 0
    }

    /// The position that it reduces to.
    pub fn position(&self) -> Position {
        let mut corners = vec![0u8; self.lives.len()];
        self.regions.iter().flatten().flatten().for_each(|&spot| corners[usize::from(spot)] += 1);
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
        for walks in &self.regions {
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
        let (mut left, mut right) = (Vec::new(), Vec::new());
        for (at, walk) in self.regions[line.region].iter().enumerate() {
            if at != line.from.boundary && at != line.to.boundary {
                if line.on_right.contains(&at) { &mut right } else { &mut left }.push(walk.clone());
            }
        }
        if line.from.boundary == line.to.boundary {
            let [right_arc, left_arc] = self.arcs(line.region, line.from, line.to);
            left.push([left_arc, vec![new]].concat());
            right.push([right_arc, vec![new]].concat());
            next.regions.push(right);
        } else {
            let [from, to] = [line.from, line.to].map(|end| self.round(line.region, end));
            left.push([from, vec![new], to, vec![new]].concat());
        }
        next.regions[line.region] = left;
        next
    }

    /// The whole way round a boundary from a corner back to it. An isolated spot has just the one corner.
    fn round(&self, region: usize, Corner { boundary, place }: Corner) -> Walk {
        let walk = &self.regions[region][boundary];
        if self.lives(walk[place]) == 3 { walk.clone() } else { [&walk[place..], &walk[..=place]].concat() }
    }

    /// The parts of a boundary, each with both ends, that a line between two of its corners has on its right and left.
    pub(crate) fn arcs(&self, region: usize, from: Corner, to: Corner) -> [Walk; 2] {
        let round = self.round(region, from);
        let len = self.regions[region][from.boundary].len();
        let steps = (to.place + len - from.place) % len;
        [round[..=steps].to_vec(), round[steps..].to_vec()]
    }

    /// Its moves, made lazily. Isolated spots are alike, so those with the lowest numbers stand for all.
    pub fn lines(&self) -> impl Iterator<Item = Line> {
        (0..self.regions.len()).flat_map(move |region| {
            let isolated = self.isolated(region);
            let usable = |&(corner, spot): &(Corner, Spot)| {
                self.is_live(spot) && !isolated.iter().skip(2).any(|&at| at == corner.boundary)
            };
            let mut corners: Vec<(Corner, Spot)> = self.corners(region).filter(usable).collect();
            corners.sort_by_key(|&(_, spot)| spot);
            let mut ends = Vec::new();
            for (at, &(from, first)) in corners.iter().enumerate() {
                for &(to, second) in &corners[at..] {
                    let is_spare = |end: Corner, other: Corner| {
                        isolated.get(1) == Some(&end.boundary) && other.boundary != isolated[0]
                    };
                    if (first != second || (from == to && self.lives(first) >= 2))
                        && !is_spare(from, to)
                        && !is_spare(to, from)
                    {
                        ends.push((from, to));
                    }
                }
            }
            ends.into_iter().flat_map(move |(from, to)| {
                self.shares(region, from, to).map(move |on_right| Line { region, from, to, on_right })
            })
        })
    }

    /// The boundaries of a region that are isolated spots, by their numbers.
    fn isolated(&self, region: usize) -> Vec<usize> {
        let walks = &self.regions[region];
        let mut isolated: Vec<usize> = (0..walks.len()).filter(|&at| self.lives(walks[at][0]) == 3).collect();
        isolated.sort_by_key(|&at| walks[at][0]);
        isolated
    }

    /// Each set of live boundaries that a line can have on its right.
    fn shares(&self, region: usize, from: Corner, to: Corner) -> impl Iterator<Item = Vec<usize>> + use<> {
        let is_free = |at: &usize| from.boundary == to.boundary && *at != from.boundary;
        let isolated: Vec<usize> = self.isolated(region).into_iter().filter(is_free).collect();
        let is_drawn =
            |&at: &usize| !isolated.contains(&at) && self.regions[region][at].iter().any(|&spot| self.is_live(spot));
        let drawn: Vec<usize> = (0..self.regions[region].len()).filter(is_free).filter(is_drawn).collect();
        subsets(drawn).flat_map(move |chosen| {
            (0..=isolated.len()).map(|count| [&chosen, &isolated[..count]].concat()).collect::<Vec<_>>()
        })
    }
}
