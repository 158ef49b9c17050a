//! The lines that a written move can mean on a diagram.
//!
//! The rules of the game decide which lines are possible. The customs of the notation then rank them: each custom
//! that a line breaks, while another keeps it, adds to its *doubt*.

use std::collections::BTreeSet;

use super::{Side, Written};
use crate::diagram::{Corner, Diagram, Line, Spot, Walk};

/// A line that a move can mean.
pub(super) struct Meaning {
    pub line: Line,
    pub doubt: u32,
    /// The side of the line that the list is on, if the line splits its region.
    listed: Option<Side>,
}

/// The first rule that a move breaks. A rule about its spots is broken in every reading of a record or in none.
#[derive(Clone, Debug)]
pub(super) enum Breach {
    Spots(String),
    Region(String),
    List(String),
}

impl Breach {
    pub fn into_text(self) -> String {
        let (Self::Spots(text) | Self::Region(text) | Self::List(text)) = self;
        text
    }
}

/// All that later moves can tell apart in a diagram.
pub(super) type Identity = Vec<Vec<Vec<(Spot, bool)>>>;

impl Diagram {
    pub(super) fn meanings(&self, written: &Written) -> Result<Vec<Meaning>, Breach> {
        self.check_spots(written).map_err(Breach::Spots)?;
        let [from, to] = written.ends;
        let mut regions: Vec<usize> =
            (0..self.regions.len()).filter(|&at| self.faces(from, at) && self.faces(to, at)).collect();
        if regions.is_empty() {
            return Err(Breach::Region(format!(
                "spots {from} and {to} share no region, so the line would cross another"
            )));
        }
        if let Some(near) = written.near {
            regions.retain(|&region| self.faces(near, region));
            if regions.is_empty() {
                return Err(Breach::Region(format!(
                    "spot {near}, after the `@`, is in no region that spots {from} and {to} share"
                )));
            }
        }
        let (mut meanings, mut breach) = (Vec::new(), String::new());
        for region in regions {
            let corners_of =
                |wanted: Spot| self.corners(region).filter(move |&(_, spot)| spot == wanted).map(|(corner, _)| corner);
            for (from, to) in corners_of(from).flat_map(|from| corners_of(to).map(move |to| (from, to))) {
                match self.enclosures(written, Line { region, from, to, on_right: Vec::new() }) {
                    Ok(found) => meanings.extend(found),
                    Err(reason) => breach = reason,
                }
            }
        }
        if meanings.is_empty() {
            return Err(Breach::List(breach));
        }
        self.apply_customs(written, &mut meanings);
        Ok(meanings)
    }

    fn check_spots(&self, written: &Written) -> Result<(), String> {
        let ([from, to], next) = (written.ends, self.spots() + 1);
        let unknown = |&spot: &Spot| spot == 0 || spot >= next;
        let others = written.list.iter().copied().chain(written.near).filter(|&spot| spot != next);
        if let Some(spot) = written.ends.into_iter().chain(others).find(unknown) {
            return Err(format!("there is no spot {spot} yet; the spots are 1 to {}", self.spots()));
        }
        if let Some(spot) = written.ends.into_iter().find(|&spot| !self.is_live(spot)) {
            return Err(format!("spot {spot} is dead: it has three lines already"));
        }
        if from == to && self.lives(from) < 2 {
            return Err(format!("spot {from} has one life left, and a loop takes two"));
        }
        if written.new != next {
            Err(format!("the new spot must be number {next}, not {}", written.new))
        } else {
            Ok(())
        }
    }

    pub(super) fn faces(&self, spot: Spot, region: usize) -> bool {
        self.regions[region].iter().any(|walk| walk.contains(&spot))
    }

    /// The ways in which a line between two corners can have the listed spots on one side. A listed spot stands for
    /// its whole boundary, and boundaries that are not listed go to the other side.
    fn enclosures(&self, written: &Written, line: Line) -> Result<Vec<Meaning>, String> {
        let walks = &self.regions[line.region];
        let listed: Vec<Spot> = written.list.iter().copied().filter(|&spot| spot != written.new).collect();
        if let Some(spot) = listed.iter().find(|&&spot| !self.faces(spot, line.region)) {
            return Err(format!("the list is impossible: spot {spot} is not in the region where the line is drawn"));
        }
        if line.from.boundary != line.to.boundary {
            return match listed.is_empty() {
                true => Ok(vec![Meaning { line, doubt: 0, listed: None }]),
                false => {
                    Err("the list is impossible: the line joins two separate boundaries, so it encloses nothing"
                        .to_owned())
                }
            };
        }
        let (cut, arcs) = (line.from.boundary, self.arcs(line.region, line.from, line.to));
        let is_listed = |at: usize| walks[at].iter().any(|spot| listed.contains(spot));
        let sides = [Side::Right, Side::Left].into_iter().zip(arcs).filter(|(side, arc)| {
            written.side.is_none_or(|given| given == *side)
                && listed.iter().all(|spot| arc.contains(spot) || !walks[cut].contains(spot))
        });
        let meaning = |(side, _): (Side, Walk)| {
            let on_right = (0..walks.len()).filter(|&at| at != cut && is_listed(at) == (side == Side::Right)).collect();
            Meaning { line: Line { on_right, ..line.clone() }, doubt: 0, listed: Some(side) }
        };
        let meanings: Vec<Meaning> = sides.map(meaning).collect();
        if meanings.is_empty() {
            Err("the list is impossible: its spots would not all be on that side of the line".to_owned())
        } else {
            Ok(meanings)
        }
    }

    fn apply_customs(&self, written: &Written, meanings: &mut [Meaning]) {
        let regions: BTreeSet<usize> = meanings.iter().map(|meaning| meaning.line.region).collect();
        // Of two regions, one that has a live spot of its own would have been named with `@`.
        prefer(
            meanings,
            |_, _| true,
            |meaning| {
                let is_shared = |spot: &Spot| regions.iter().all(|&region| self.faces(*spot, region));
                written.near.is_some() || self.live_spots(meaning.line.region).iter().all(is_shared)
            },
        );
        // Of the two sides of a spot, `!` marks the second. Before a list it may belong to the list instead.
        let are_alike = |a: &Meaning, b: &Meaning| self.live_spots(a.line.region) == self.live_spots(b.line.region);
        prefer(meanings, are_alike, |meaning| {
            self.is_second_side(meaning.line.region, meaning.line.from) == written.marked[0]
        });
        if written.marked[1] || !written.marked_list {
            prefer(meanings, are_alike, |meaning| {
                self.is_second_side(meaning.line.region, meaning.line.to) == written.marked[1]
            });
        }
        // A list names the live spots of the cut boundary too, if its side has any to itself.
        let same_ends = |a: &Meaning, b: &Meaning| {
            (a.line.region, a.line.from, a.line.to) == (b.line.region, b.line.from, b.line.to)
        };
        prefer(meanings, same_ends, |meaning| {
            let own = meaning.listed.map(|side| self.own_spots(&meaning.line, side)).unwrap_or_default();
            written.marked_list || own.is_empty() || own.iter().any(|spot| written.list.contains(spot))
        });
    }

    /// The live spots of the boundary that a line cuts which end up on one side only.
    pub(super) fn own_spots(&self, line: &Line, side: Side) -> Vec<Spot> {
        let [right, left] = self.arcs(line.region, line.from, line.to);
        let (own, other) = if side == Side::Right { (right, left) } else { (left, right) };
        own.into_iter().filter(|&spot| self.is_live(spot) && !other.contains(&spot)).collect()
    }

    /// Whether a corner is the side of its spot that takes a `!`: coming up to it, the neighbour on the left has the
    /// higher number. Where the other side is in another region, only live neighbours count.
    pub(super) fn is_second_side(&self, region: usize, corner: Corner) -> bool {
        let walk = &self.regions[region][corner.boundary];
        if let Some(is_second) = bridge_side(walk, corner.place) {
            return is_second;
        }
        let mut around =
            walk[corner.place + 1..].iter().chain(&walk[..corner.place]).filter(|&&spot| self.is_live(spot));
        around.next().zip(around.next_back()).is_some_and(|(left, right)| left > right)
    }

    /// What is left of it without the dead spots, other than those in `named`, and without dead regions.
    pub(super) fn identity(&self, named: &BTreeSet<Spot>) -> Identity {
        let boundary = |walk: &Walk| {
            let kept = (0..walk.len()).filter(|&at| self.is_live(walk[at]) || named.contains(&walk[at]));
            let mut corners: Vec<_> =
                kept.map(|at| (walk[at], self.is_live(walk[at]) && bridge_side(walk, at) == Some(true))).collect();
            let first = (0..corners.len()).min_by_key(|&at| corners[at]).unwrap_or(0);
            corners.rotate_left(first);
            corners
        };
        let region = |at: usize| {
            let boundaries = self.regions[at].iter().map(boundary).filter(|corners| !corners.is_empty());
            boundaries.collect::<BTreeSet<_>>().into_iter().collect::<Vec<_>>()
        };
        let mut regions: Identity = (0..self.regions.len()).filter(|&at| self.has_move(at)).map(region).collect();
        regions.sort();
        regions
    }
}

/// For a spot that is met twice on a walk, whether this is the corner after which the walk goes to the higher number.
pub(super) fn bridge_side(walk: &Walk, place: usize) -> Option<bool> {
    let other = (0..walk.len()).find(|&at| at != place && walk[at] == walk[place])?;
    let next = |at: usize| (walk[(at + 1) % walk.len()], at);
    Some(next(place) > next(other))
}

/// Adds doubt to each meaning that breaks a custom which a rival, no more doubtful than itself, keeps.
fn prefer(meanings: &mut [Meaning], are_rivals: impl Fn(&Meaning, &Meaning) -> bool, keeps: impl Fn(&Meaning) -> bool) {
    let kept: Vec<bool> = meanings.iter().map(keeps).collect();
    let loses = |at: usize| {
        let beats = |rival: usize| {
            kept[rival] && meanings[rival].doubt <= meanings[at].doubt && are_rivals(&meanings[at], &meanings[rival])
        };
        !kept[at] && (0..meanings.len()).any(beats)
    };
    for at in (0..meanings.len()).filter(|&at| loses(at)).collect::<Vec<_>>() {
        meanings[at].doubt += 1;
    }
}
