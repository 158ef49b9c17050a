//! Lists the moves of a diagram.

use std::collections::BTreeMap;

use crate::diagram::{Corner, Diagram, Line, Spot};
use crate::shares::shares;

/// What a boundary is like. Boundaries with equal likenesses can trade places without changing the game.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    /// It shares no live spot. For each live corner: its lives, and how far on its spot's next corner is.
    Alone(Vec<(u8, usize)>),
    /// A loop of two live spots around nothing else.
    EmptyLoop,
    /// Like no other. The number is one of its spots.
    Linked(Spot),
}

impl Diagram {
    /// Its moves, made lazily. Of boundaries that are plainly alike, those with the lowest numbers stand for all.
    pub fn lines(&self) -> impl Iterator<Item = Line> {
        (0..self.regions.len()).filter(|&region| self.has_move(region)).flat_map(move |region| {
            let groups = self.groups(region);
            self.ends(region, &groups).into_iter().flat_map(move |(from, to)| {
                let is_free = |at: &usize| from.boundary == to.boundary && *at != from.boundary;
                let free = groups.iter().map(|group| group.iter().copied().filter(is_free).collect()).collect();
                shares(free).map(move |on_right| Line { region, from, to, on_right })
            })
        })
    }

    /// The pairs of corners that can be joined, by their spots' numbers.
    fn ends(&self, region: usize, groups: &[Vec<usize>]) -> Vec<(Corner, Corner)> {
        let leader = |boundary: usize| {
            groups.iter().find(|group| group.iter().take(2).any(|&at| at == boundary)).map(|group| group[0])
        };
        let usable = |&(corner, spot): &(Corner, Spot)| self.is_live(spot) && leader(corner.boundary).is_some();
        let mut corners: Vec<(Corner, Spot)> = self.corners(region).filter(usable).collect();
        corners.sort_by_key(|&(_, spot)| spot);
        // The second of a group is needed only to be joined to the first.
        let is_needed =
            |end: Corner, other: Corner| [Some(end.boundary), Some(other.boundary)].contains(&leader(end.boundary));
        let mut ends = Vec::new();
        for (at, &(from, first)) in corners.iter().enumerate() {
            for &(to, second) in &corners[at..] {
                if (first != second || (from == to && self.lives(first) >= 2))
                    && is_needed(from, to)
                    && is_needed(to, from)
                {
                    ends.push((from, to));
                }
            }
        }
        ends
    }

    /// The live boundaries of a region, in groups of alike ones, each by their spots' numbers.
    fn groups(&self, region: usize) -> Vec<Vec<usize>> {
        let others = (0..self.regions.len()).filter(|&other| other != region && self.has_move(other));
        let others: Vec<_> = others.map(|other| self.live_spots(other)).collect();
        let mut groups: BTreeMap<Likeness, Vec<(Spot, usize)>> = BTreeMap::new();
        for (at, walk) in self.regions[region].iter().enumerate() {
            let live: Vec<Spot> = walk.iter().copied().filter(|&spot| self.is_live(spot)).collect();
            let Some(&lowest) = live.iter().min() else { continue };
            let likeness = match others.iter().find(|other| live.iter().any(|spot| other.contains(spot))) {
                None => Likeness::Alone(self.shape(&live)),
                Some(other) if live.len() == 2 && other.len() == 2 && other.iter().all(|spot| live.contains(spot)) => {
                    Likeness::EmptyLoop
                }
                Some(_) => Likeness::Linked(lowest),
            };
            groups.entry(likeness).or_default().push((lowest, at));
        }
        let by_number = |mut group: Vec<(Spot, usize)>| {
            group.sort_unstable();
            group.into_iter().map(|(_, at)| at).collect()
        };
        groups.into_values().map(by_number).collect()
    }

    /// The same for a cycle of live corners wherever it starts.
    fn shape(&self, live: &[Spot]) -> Vec<(u8, usize)> {
        let onward = |at: usize| (1..live.len()).find(|step| live[(at + step) % live.len()] == live[at]).unwrap_or(0);
        let shape: Vec<(u8, usize)> = (0..live.len()).map(|at| (self.lives(live[at]), onward(at))).collect();
        (0..shape.len()).map(|start| [&shape[start..], &shape[..start]].concat()).min().unwrap_or_default()
    }
}
