//! Turns the record of a game of Sprouts into steps for the board.

use sprague::review::{self, RecordError};
use sprague::{Budget, Convention};
use sprague_sprouts::Diagram;
use sprague_sprouts::record::{Record, ReplayError};

use super::error::BoardError;
use super::game::Game;
use super::kind::Kind;
use crate::Step;

/// A recorded game of Sprouts, ready to be drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordedGame {
    /// How many spots the game starts with.
    pub start: u8,
    /// The convention, if the record gives it.
    pub convention: Option<Convention>,
    /// Whether the record can mean different positions. The steps are then those of its likeliest reading.
    pub is_ambiguous: bool,
    /// The record with nothing but its header and its moves, which is short enough for a link.
    pub bare: String,
    /// The text of each [`Step`].
    pub steps: Vec<String>,
    /// How the record was read, where that may surprise.
    pub notes: Vec<String>,
}

impl RecordedGame {
    /// Reads a record in the players' notation.
    ///
    /// # Errors
    ///
    /// Fails if the text is not the record of a legal game, if the game is too large for the board, or if the budget
    /// ends.
    pub fn read(text: &str, budget: &Budget) -> Result<Self, BoardError> {
        let meter = budget.start();
        // The library's reader says which move is at fault, and why. It also finds out whether the readings fit.
        match review::Record::read_within(text, None, budget).err() {
            Some(RecordError::Illegal(error) | RecordError::Unreadable(error)) => {
                return Err(BoardError::Record(error));
            }
            Some(RecordError::Stopped(stop)) => return Err(BoardError::Stopped(stop)),
            _ => {}
        }
        let record: Record = text.parse().map_err(BoardError::Record)?;
        let replay = record.replay_within(&meter, usize::MAX).map_err(|fault| match fault {
            ReplayError::Stopped(stop) => BoardError::Stopped(stop),
            _ => BoardError::Replay,
        })?;
        let notes = record.notes(&replay).iter().map(ToString::to_string).collect();

        let mut diagram = Game::new(Kind::Sprouts, record.spots)?.diagram().clone();
        let mut steps = Vec::new();
        for line in replay.lines {
            let step = Step::from(line);
            steps.push(step.write(&diagram));
            diagram = diagram.after(&step.line);
        }
        let is_ambiguous = replay.stages.iter().any(|readings| positions_differ(readings));
        let mut bare = header(record.spots, record.convention.unwrap_or_default());
        for written in &record.moves {
            bare += &format!(" {written}");
        }
        Ok(Self { start: record.spots, convention: record.convention, is_ambiguous, bare, steps, notes })
    }
}

/// What a record starts with: the spots, and the sign of the convention.
pub(super) fn header(spots: u8, convention: Convention) -> String {
    match convention {
        Convention::Normal => format!("{spots}+"),
        Convention::Misere => format!("{spots}-"),
    }
}

fn positions_differ(readings: &[Diagram]) -> bool {
    readings.iter().any(|reading| reading.position() != readings[0].position())
}
