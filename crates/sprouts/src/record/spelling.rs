//! Reads and writes single moves on a diagram.

use std::collections::{BTreeMap, BTreeSet};

use sprague_core::ParseError;

use crate::diagram::{Diagram, Line, Spot};
use crate::record::brief_move::read_typed_move;
use crate::record::identity::Identity;
use crate::record::illegal::IllegalMove;
use crate::record::written::{Side, WrittenEnd, WrittenMove};

impl Diagram {
    /// Reads one move in the players' notation, or without its new spot, as in `1 2`.
    ///
    /// # Errors
    ///
    /// If the text is not one move, if the move is illegal, or if it can mean moves that lead to different positions.
    pub fn read(&self, text: &str) -> Result<Line, ParseError> {
        let written = read_typed_move(text, self.spots() + 1)?;
        let lines = self.customary_lines(&written);
        let lines = lines.map_err(|rule| ParseError::new(rule.to_string(), written.span.clone()))?;
        let mut lines: Vec<Line> = lines.into_values().collect();
        let positions: BTreeSet<_> = lines.iter().map(|line| self.after(line).position()).collect();
        if positions.len() > 1 {
            let choices: Vec<String> = lines.iter().map(|line| self.write(line)).collect();
            return Err(ParseError::new("this can mean different moves", written.span)
                .with_help(format!("write {}", choices.join(" or "))));
        }
        // A custom adds doubt only where a rival keeps it, so some line is without doubt.
        Ok(lines.swap_remove(0))
    }

    /// A move in the players' notation, as briefly as still leaves it one reading.
    ///
    /// # Panics
    ///
    /// It may panic if the line is not a legal move here.
    pub fn write(&self, line: &Line) -> String {
        self.write_with_inside(line, None)
    }

    /// A move in the players' notation. Where that leaves it one reading, its list names the spots of this side.
    ///
    /// # Panics
    ///
    /// It may panic if the line is not a legal move here.
    pub fn write_with_inside(&self, line: &Line, inside: Option<Side>) -> String {
        let target = self.identity_after(line);
        let enclosed = inside.map(|side| self.spots_beside(line, side));
        let mut spellings = self.spellings(line);
        spellings.sort_by_key(|written| {
            let marks = usize::from(written.from.is_marked) + usize::from(written.to.is_marked);
            let lists_outside = enclosed.as_ref().is_some_and(|enclosed| *enclosed != written.list);
            (lists_outside, written.side.is_some(), marks + usize::from(written.near.is_some()), written.list.len())
        });
        for written in &spellings {
            if let Ok(lines) = self.customary_lines(written)
                && lines.len() == 1
                && lines.contains_key(&target)
            {
                return written.to_string();
            }
        }
        // No spelling is clear, so the fullest has to do.
        spellings.last().map(WrittenMove::to_string).unwrap_or_default()
    }

    fn identity_after(&self, line: &Line) -> Identity {
        self.after(line).identity(&BTreeSet::new())
    }

    /// The lines that a move means without doubt, one for each distinct diagram that they lead to.
    fn customary_lines(&self, written: &WrittenMove) -> Result<BTreeMap<Identity, Line>, IllegalMove> {
        let mut lines = BTreeMap::new();
        for meaning in self.meanings(written)? {
            if meaning.doubt == 0 {
                lines.entry(self.identity_after(&meaning.line)).or_insert(meaning.line);
            }
        }
        Ok(lines)
    }

    /// The ways to write a line, with and without each mark that could be needed.
    fn spellings(&self, line: &Line) -> Vec<WrittenMove> {
        let bare = WrittenMove {
            from: WrittenEnd { spot: self.spot(line.region, line.from), is_marked: false },
            to: WrittenEnd { spot: self.spot(line.region, line.to), is_marked: false },
            new_spot: self.spots() + 1,
            ..WrittenMove::default()
        };
        let mut spellings = Vec::new();
        if line.splits() {
            for side in [Side::Right, Side::Left] {
                spellings.push(WrittenMove { list: self.spots_beside(line, side), ..bare.clone() });
            }
            for side in [Side::Right, Side::Left] {
                spellings.push(WrittenMove { list: self.spots_beside(line, side), side: Some(side), ..bare.clone() });
            }
        } else {
            spellings.push(bare);
        }
        if let Some(near) = self.telling_spot(line) {
            add_variants(&mut spellings, |written| written.near = Some(near));
        }
        if self.is_second_side(line.region, line.from) {
            add_variants(&mut spellings, |written| written.from.is_marked = true);
        }
        if self.is_second_side(line.region, line.to) {
            add_variants(&mut spellings, |written| written.to.is_marked = true);
        }
        spellings
    }

    /// If the ends of a line share a second region, a live spot that faces the line's region and not that one.
    fn telling_spot(&self, line: &Line) -> Option<Spot> {
        let from = self.spot(line.region, line.from);
        let to = self.spot(line.region, line.to);
        let other_region = self.shared_regions(from, to).find(|&region| region != line.region)?;
        self.live_spots(line.region).into_iter().find(|&spot| !self.faces(spot, other_region))
    }

    /// The live spots that a splitting line has on one side only, in order.
    pub(super) fn spots_beside(&self, line: &Line, side: Side) -> Vec<Spot> {
        let mut spots = BTreeSet::from_iter(self.own_spots(line, side));
        for (boundary, walk) in self.walks(line.region).iter().enumerate() {
            let its_side = if line.on_right.contains(&boundary) { Side::Right } else { Side::Left };
            if boundary != line.from.boundary && its_side == side {
                spots.extend(walk.iter().filter(|&&spot| self.is_live(spot)));
            }
        }
        spots.into_iter().collect()
    }
}

/// Adds a changed copy of each spelling.
fn add_variants(spellings: &mut Vec<WrittenMove>, change: impl Fn(&mut WrittenMove)) {
    for mut variant in spellings.clone() {
        change(&mut variant);
        spellings.push(variant);
    }
}
