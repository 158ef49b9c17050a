//! Plays a record through, in all the ways in which it can be read.
//!
//! Every reading is kept until a later move is illegal in it. Of those that reach the end, the ones that break the
//! fewest customs of the notation are the game.

use std::collections::{BTreeMap, BTreeSet};

use super::meaning::{Breach, Identity};
use super::{Record, Written};
use crate::diagram::{Diagram, Line, Spot};
use crate::position::Position;

/// The most readings that are followed at once, times the spots of the game.
const MOST_READ_SPOTS: usize = 40_000;

/// The readings of a record.
#[derive(Clone, Debug)]
pub struct Replay {
    /// For the start and after each move, the diagram of every reading.
    pub stages: Vec<Vec<Diagram>>,
    /// The moves of one of the readings, from the start.
    pub lines: Vec<Line>,
}

/// Why a record cannot be played through.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The move with this index is illegal in every reading, because of this rule.
    Illegal(usize, String),
    /// By the move with this index there were too many readings to follow.
    TooVague(usize),
}

struct Reading {
    diagram: Diagram,
    doubt: u32,
    /// The readings one move earlier from which it comes with no more doubt than this.
    parents: Vec<usize>,
    /// The move by which this very diagram comes from the first of them.
    line: Option<Line>,
}

impl Record {
    /// Plays the record through.
    pub fn replay(&self) -> Result<Replay, Fault> {
        let start =
            Reading { diagram: Diagram::of(&Position::start(self.spots)), doubt: 0, parents: Vec::new(), line: None };
        let (mut stages, most) = (vec![vec![start]], MOST_READ_SPOTS / usize::from(self.spots).max(20));
        // The least doubt of a reading that had to be dropped, and where that was.
        let mut dropped: Option<(u32, usize)> = None;
        for (at, written) in self.moves.iter().enumerate() {
            let named =
                self.moves[at + 1..].iter().flat_map(|later| later.list.iter().copied().chain(later.near)).collect();
            let mut next = advance(&stages[at], written, &named).map_err(|breach| {
                dropped
                    .filter(|_| !matches!(breach, Breach::Spots(_)))
                    .map_or(Fault::Illegal(at, breach.into_text()), |(_, at)| Fault::TooVague(at))
            })?;
            next.sort_by_key(|reading| reading.doubt);
            dropped = dropped.into_iter().chain(next.get(most).map(|reading| (reading.doubt, at))).min();
            next.truncate(most);
            stages.push(next);
        }
        let least = stages[self.moves.len()][0].doubt;
        if let Some((_, at)) = dropped.filter(|&(doubt, _)| doubt <= least) {
            return Err(Fault::TooVague(at));
        }
        let mut kept: BTreeSet<usize> =
            (0..stages[self.moves.len()].partition_point(|reading| reading.doubt == least)).collect();
        let (mut lines, mut at) = (Vec::new(), 0);
        for stage in stages[1..].iter().rev() {
            lines.extend(stage[at].line.clone());
            at = stage[at].parents[0];
        }
        lines.reverse();
        let trace = |stage: Vec<Reading>| {
            let diagrams = kept.iter().map(|&at| stage[at].diagram.clone()).collect();
            kept = kept.iter().flat_map(|&at| stage[at].parents.iter().copied()).collect();
            diagrams
        };
        let mut stages: Vec<Vec<Diagram>> = stages.into_iter().rev().map(trace).collect();
        stages.reverse();
        Ok(Replay { stages, lines })
    }
}

/// The distinct readings after one more move. `named` are the spots that later moves point at.
fn advance(readings: &[Reading], written: &Written, named: &BTreeSet<Spot>) -> Result<Vec<Reading>, Breach> {
    let (mut next, mut breach): (BTreeMap<Identity, Reading>, _) = (BTreeMap::new(), None);
    for (parent, reading) in readings.iter().enumerate() {
        let meanings = reading.diagram.meanings(written).unwrap_or_else(|found| {
            breach.get_or_insert(found);
            Vec::new()
        });
        for meaning in meanings {
            let (diagram, doubt) = (reading.diagram.after(&meaning.line), reading.doubt + meaning.doubt);
            let (identity, fresh) =
                (diagram.identity(named), Reading { diagram, doubt, parents: vec![parent], line: Some(meaning.line) });
            match next.get_mut(&identity) {
                Some(known) if known.doubt <= doubt => known.parents.extend((known.doubt == doubt).then_some(parent)),
                _ => drop(next.insert(identity, fresh)),
            }
        }
    }
    match breach {
        Some(breach) if next.is_empty() => Err(breach),
        _ => Ok(next.into_values().collect()),
    }
}
