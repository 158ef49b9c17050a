//! Brussels Sprouts: join two free arms, and draw a bar across the line, which makes a new arm on each side.

use std::collections::BTreeSet;

use crate::shares::shares;

/// The number of an arm, from 1.
pub type Arm = u32;

/// A drawing, as the free arms around each boundary of each region. It never has a boundary without one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    regions: Vec<Vec<Vec<Arm>>>,
    last_arm: Arm,
}

/// A move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Join {
    /// The arms that it joins.
    pub ends: [Arm; 2],
    /// If they are on one boundary, an arm of each other boundary that ends up with the arms that follow the first end.
    pub enclosed: Vec<Arm>,
}

impl Board {
    /// Regions of stars with these numbers of arms, which are numbered in turn. Stars without arms are left out.
    pub fn new(regions: &[Vec<Arm>]) -> Self {
        let mut last_arm = 0;
        let mut star = |&arms: &Arm| {
            last_arm += arms;
            (last_arm - arms + 1..=last_arm).collect()
        };
        let mut regions: Vec<Vec<Vec<Arm>>> =
            regions.iter().map(|stars| stars.iter().filter(|&&arms| arms > 0).map(&mut star).collect()).collect();
        regions.retain(|region| !region.is_empty());
        Self { regions, last_arm }
    }

    /// For each region, the free arms around each of its boundaries.
    pub fn regions(&self) -> &[Vec<Vec<Arm>>] {
        &self.regions
    }

    /// The region, the boundary and the place of a free arm.
    fn find(&self, arm: Arm) -> Result<[usize; 3], String> {
        let boundaries = self
            .regions
            .iter()
            .enumerate()
            .flat_map(|(r, region)| region.iter().enumerate().map(move |(b, arms)| (r, b, arms)));
        let mut places = boundaries.filter_map(|(r, b, arms)| Some([r, b, arms.iter().position(|&free| free == arm)?]));
        places.next().ok_or_else(|| {
            if (1..=self.last_arm).contains(&arm) {
                format!("arm {arm} is used already")
            } else {
                format!("there is no arm {arm}")
            }
        })
    }

    /// The board after a move, or the rule that the move breaks.
    pub fn after(&self, join: &Join) -> Result<Self, String> {
        let [first, second] = join.ends;
        let ([r, b, i], [other_region, c, j]) = (self.find(first)?, self.find(second)?);
        if first == second {
            return Err("a line joins two different arms".to_owned());
        }
        if r != other_region {
            return Err(format!("arms {first} and {second} are in different regions"));
        }
        let enclosed = join.enclosed.iter().map(|&arm| match self.find(arm)? {
            [region, boundary, _] if region == r && b == c && boundary != b => Ok(boundary),
            _ => Err(format!(
                "arm {arm} cannot be enclosed: a line within one boundary can enclose the other \
                              boundaries of its region"
            )),
        });
        let enclosed = enclosed.collect::<Result<BTreeSet<_>, _>>()?;

        let (region, new) = (&self.regions[r], [self.last_arm + 1, self.last_arm + 2]);
        let past =
            |boundary: usize, place: usize| [&region[boundary][place + 1..], &region[boundary][..place]].concat();
        let others = |inside: bool| {
            (0..region.len())
                .filter(move |at| ![b, c].contains(at))
                .filter(|at| enclosed.contains(at) == inside)
                .map(|at| region[at].clone())
                .collect()
        };
        let (mut next, mut outer): (_, Vec<_>) = (self.clone(), others(false));
        if b == c {
            let around = past(b, i);
            let (between, beyond) = around.split_at((j + around.len() - i) % (around.len() + 1));
            outer.push([&beyond[1..], &new[1..]].concat());
            next.regions.push([others(true), vec![[between, &new[..1]].concat()]].concat());
        } else {
            outer.push([past(b, i), vec![new[0]], past(c, j), vec![new[1]]].concat());
        }
        (next.regions[r], next.last_arm) = (outer, new[1]);
        Ok(next)
    }

    /// A move for each pair of arms in a region, which encloses nothing.
    pub fn pairs(&self) -> impl Iterator<Item = Join> {
        self.regions.iter().flat_map(|region| {
            let arms = move || region.iter().flatten().copied();
            let ends =
                arms().enumerate().flat_map(move |(at, first)| arms().skip(at + 1).map(move |second| [first, second]));
            ends.map(|ends| Join { ends, enclosed: Vec::new() })
        })
    }

    /// All its moves, made lazily.
    pub fn joins(&self) -> impl Iterator<Item = Join> {
        self.pairs().flat_map(|Join { ends, .. }| {
            let is_cut = |arms: &Vec<Arm>| ends.iter().all(|end| arms.contains(end));
            let region = self.regions.iter().find(|region| region.iter().any(is_cut));
            let others = region.into_iter().flatten().filter(|arms| !is_cut(arms)).map(|arms| vec![arms[0]]).collect();
            shares(others).map(move |enclosed| Join { ends, enclosed })
        })
    }
}
