//! Puts a diagram and its moves into words, and reads single moves on it.

use std::collections::BTreeSet;

use sprague_core::ParseError;

use super::meaning::{Identity, bridge_side};
use super::{Side, Written, ranges};
use crate::diagram::{Diagram, Line, Spot, Walk};

impl Diagram {
    /// A move in the players' notation, as briefly as still leaves it one reading.
    pub fn write(&self, line: &Line) -> String {
        let target = self.after(line).identity(&BTreeSet::new());
        let mut spellings = self.spellings(line);
        spellings.sort_by_key(|written| {
            let marks = written.marked.iter().filter(|&&marked| marked).count();
            (written.side.is_some(), marks + usize::from(written.near.is_some()), written.list.len())
        });
        let is_clear = |written: &&Written| {
            self.readings(written).is_ok_and(|readings| matches!(&readings[..], [(only, _)] if *only == target))
        };
        spellings.iter().find(is_clear).or(spellings.last()).map(Written::to_string).unwrap_or_default()
    }

    /// The ways to write a line, with and without each mark that could be needed.
    fn spellings(&self, line: &Line) -> Vec<Written> {
        let ends = [line.from, line.to].map(|end| self.spot(line.region, end));
        let plain = Written { ends, new: self.spots() + 1, ..Written::default() };
        let mut all = vec![plain.clone()];
        if line.from.boundary == line.to.boundary {
            let with_list = |(side, is_said): (Side, bool)| Written {
                list: self.spots_beside(line, side),
                side: is_said.then_some(side),
                ..plain.clone()
            };
            all = [(Side::Right, false), (Side::Left, false), (Side::Right, true), (Side::Left, true)]
                .map(with_list)
                .into();
        }
        let rival =
            (0..self.regions.len()).find(|&at| at != line.region && ends.iter().all(|&end| self.faces(end, at)));
        if let Some(near) =
            rival.and_then(|rival| self.live_spots(line.region).into_iter().find(|&spot| !self.faces(spot, rival)))
        {
            all.extend(all.clone().into_iter().map(|written| Written { near: Some(near), ..written }));
        }
        for (end, corner) in [line.from, line.to].into_iter().enumerate() {
            if self.is_second_side(line.region, corner) {
                let marked = all.iter().cloned().map(|mut written| {
                    written.marked[end] = true;
                    written
                });
                all.extend(marked.collect::<Vec<_>>());
            }
        }
        all
    }

    /// The live spots that a splitting line has on one side only.
    fn spots_beside(&self, line: &Line, side: Side) -> Vec<Spot> {
        let walks = self.regions[line.region].iter().enumerate();
        let others =
            walks.filter(|&(at, _)| at != line.from.boundary && line.on_right.contains(&at) == (side == Side::Right));
        let live = others.flat_map(|(_, walk)| walk).copied().filter(|&spot| self.is_live(spot));
        live.chain(self.own_spots(line, side)).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The distinct lines that a move means by the customs of the notation.
    fn readings(&self, written: &Written) -> Result<Vec<(Identity, Line)>, String> {
        let meanings = self
            .meanings(written)
            .map_err(|breach| breach.into_text())?
            .into_iter()
            .filter(|meaning| meaning.doubt == 0);
        let mut readings: Vec<_> =
            meanings.map(|meaning| (self.after(&meaning.line).identity(&BTreeSet::new()), meaning.line)).collect();
        readings.sort_by(|a, b| a.0.cmp(&b.0));
        readings.dedup_by(|a, b| a.0 == b.0);
        Ok(readings)
    }

    /// Reads one move. It is refused if it is illegal, or if it can mean moves that lead to different positions.
    pub fn read(&self, text: &str) -> Result<Line, ParseError> {
        let written: Written = text.parse()?;
        let mut readings = self.readings(&written).map_err(|rule| ParseError::new(rule, written.span.clone()))?;
        if readings.iter().map(|(_, line)| self.after(line).position()).collect::<BTreeSet<_>>().len() > 1 {
            let choices: Vec<String> = readings.iter().map(|(_, line)| self.write(line)).collect();
            return Err(ParseError::new("this can mean different moves", written.span)
                .with_help(format!("write {}", choices.join(" or "))));
        }
        Ok(readings.swap_remove(0).1)
    }

    /// Lines that list each region in which a move can be made, and then the lives of their spots.
    pub fn listing(&self) -> Vec<String> {
        let open: Vec<usize> = (0..self.regions.len()).filter(|&region| self.has_move(region)).collect();
        let mut lines: Vec<String> = open
            .iter()
            .zip(1..)
            .map(|(&region, number): (_, usize)| format!("region {number}: {}", self.region_text(region)))
            .collect();
        let spots: BTreeSet<Spot> = open.iter().flat_map(|&region| self.live_spots(region)).collect();
        let with_lives = |(lives, words): (u8, &str)| {
            let spots: Vec<Spot> = spots.iter().copied().filter(|&spot| self.lives(spot) == lives).collect();
            (!spots.is_empty()).then(|| format!("{words}: {}", ranges(&spots, " ")))
        };
        let lives: Vec<String> =
            [(3, "three lives"), (2, "two lives"), (1, "one life")].into_iter().filter_map(with_lives).collect();
        lines.push(if lives.is_empty() { "no region has a move left".to_owned() } else { lives.join("; ") });
        lines
    }

    /// The isolated spots, and then in brackets the live spots around each boundary.
    fn region_text(&self, region: usize) -> String {
        let isolated: Vec<Spot> = self.live_spots(region).into_iter().filter(|&spot| self.lives(spot) == 3).collect();
        let around = |walk: &Walk| {
            let live = (0..walk.len()).filter(|&at| matches!(self.lives(walk[at]), 1 | 2));
            let names: Vec<String> = live
                .map(|at| format!("{}{}", walk[at], if bridge_side(walk, at) == Some(true) { "!" } else { "" }))
                .collect();
            (!names.is_empty()).then(|| format!("({})", names.join(" ")))
        };
        let isolated = (!isolated.is_empty()).then(|| ranges(&isolated, " "));
        isolated.into_iter().chain(self.regions[region].iter().filter_map(around)).collect::<Vec<_>>().join(" ")
    }
}
