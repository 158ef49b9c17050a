//! A move on the board, as data.

use serde::Serialize;
use sprague_sprouts::{Diagram, Spot};

use super::kind::Kind;
use crate::Step;

/// A move on the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Turn {
    /// The move as a [`Step`], which has one reading.
    pub step: String,
    /// The move in the players' notation, or in words if the game has none.
    pub written: String,
    /// The move in words.
    pub words: String,
    /// The position after the move, with the name of its game.
    pub position: String,
    /// The spots that the line joins.
    pub ends: [Spot; 2],
    /// What the line does to its region.
    pub effect: Effect,
}

/// What a line does to the region that it is drawn in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Effect {
    /// Both ends are on one boundary, so the region falls in two.
    Split,
    /// The ends are on two boundaries, which become one.
    Join,
}

impl Turn {
    /// Describes a step that is made in the diagram `before`.
    pub(super) fn new(kind: Kind, before: &Diagram, step: &Step) -> Self {
        let line = &step.line;
        let effect = if line.from.boundary == line.to.boundary { Effect::Split } else { Effect::Join };
        let effect_in_words = || effect.in_words().to_owned();
        Self {
            step: step.write(before),
            written: if kind.has_records() { before.write_with_inside(line, step.inside) } else { effect_in_words() },
            words: if kind.has_records() { before.say(line, step.inside) } else { effect_in_words() },
            position: kind.position(&before.after(line)).to_string(),
            ends: [before.spot(line.region, line.from), before.spot(line.region, line.to)],
            effect,
        }
    }
}

impl Effect {
    fn in_words(self) -> &'static str {
        match self {
            Self::Split => "splits a region",
            Self::Join => "joins two parts",
        }
    }
}
