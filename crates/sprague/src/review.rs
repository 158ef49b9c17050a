//! Judges a recorded game of Sprouts, move by move.
//!
//! ```
//! use sprague::review::Record;
//! use sprague::{Budget, Solver, Winner};
//!
//! let record = Record::read("3+ 1(4)2 3(5)3", None)?;
//! let review = Solver::new(Budget::default()).review(&record);
//! assert_eq!(review.start, Some(Winner::First));
//! assert_eq!(review.moves.len(), 2);
//! # Ok::<(), sprague::review::RecordError>(())
//! ```

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Serialize, Serializer};
use sprague_core::{Convention, ParseError, Stop, Winner};
use sprague_sprouts::record::{self, Fault};

use crate::context::Context;
use crate::model::{Position, Query, Solution, as_text, as_text_or_null};
use crate::solver::{self, Solver};

/// Each open position gets this long, then four times as long, and so on, so that a hard one does not hold up the rest.
const FIRST_SLICE: Duration = Duration::from_millis(250);

/// A game record that has been read and found legal.
#[derive(Clone, Debug)]
pub struct Record {
    spots: u8,
    convention: Convention,
    moves: Vec<String>,
    /// For the start and after each move, the distinct positions of its readings.
    stages: Vec<Vec<Position>>,
}

/// Why a record was not accepted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// The text is not a record.
    #[error(transparent)]
    Unreadable(ParseError),
    /// A move breaks a rule of the game.
    #[error(transparent)]
    Illegal(ParseError),
}

/// The judgement of a game. It serialises as the JSON of `sprague review`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// How many spots the game starts with.
    pub spots: u8,
    /// What making the last move means.
    #[serde(serialize_with = "as_text")]
    pub convention: Convention,
    /// Who wins from the start.
    #[serde(serialize_with = "as_verdict")]
    pub start: Option<Winner>,
    /// Each move.
    pub moves: Vec<Judgement>,
    /// Whether it rests on imported values that were not checked.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub imported: bool,
    /// Why some winners are unknown.
    #[serde(rename = "reason", serialize_with = "as_text_or_null", skip_serializing_if = "Option::is_none")]
    pub stop: Option<Stop>,
}

/// The judgement of one move.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Judgement {
    /// The move as it was written, tidied.
    #[serde(rename = "move")]
    pub written: String,
    /// The position after it, in the first reading.
    pub to: String,
    /// Who then wins with best play, [`Winner::First`] being the player who opened the game. `None` where the
    /// record's readings disagree.
    #[serde(serialize_with = "as_verdict")]
    pub winner: Option<Winner>,
    /// Whether it threw a win away. `None` where that is not known, or depends on the reading.
    pub mistake: Option<bool>,
    /// After a mistake, a move that would have kept the win, in the first reading.
    pub better: Option<String>,
    /// The position after it in each reading, if there are several.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub readings: Vec<Reading>,
}

/// One of several positions that a record can mean.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Reading {
    /// The position.
    pub to: String,
    /// Who wins it, [`Winner::First`] being the player who opened the game.
    #[serde(serialize_with = "as_text")]
    pub winner: Winner,
}

impl Record {
    /// Reads a record and plays it through. `convention` applies if the header has no `+` or `-`, and must not
    /// contradict it; without either, play is normal.
    pub fn read(text: &str, convention: Option<Convention>) -> Result<Self, RecordError> {
        let record: record::Record = text.parse().map_err(RecordError::Unreadable)?;
        if let Some((header, _)) = record.convention.zip(convention).filter(|(header, asked)| header != asked) {
            let message = format!("the record's header says {} play", header.in_words());
            return Err(RecordError::Unreadable(ParseError::new(message, record.header)));
        }
        let at_move = |at: usize, what: String| {
            ParseError::new(format!("move {}, {}, {what}", at + 1, record.moves[at]), record.moves[at].span.clone())
        };
        let replay = record.replay().map_err(|fault| match fault {
            Fault::Illegal(at, rule) => RecordError::Illegal(at_move(at, format!("is illegal: {rule}"))),
            Fault::TooVague(at) => RecordError::Unreadable(
                at_move(at, "leaves too many readings to follow".to_owned())
                    .with_help("say with `@` and lists where the moves before it were drawn"),
            ),
        })?;
        let distinct = |diagrams: Vec<_>| {
            let positions = diagrams.into_iter().rev().map(Position::from);
            positions
                .map(|position| (position.argument(), position))
                .collect::<BTreeMap<_, _>>()
                .into_values()
                .collect()
        };
        Ok(Self {
            spots: record.spots,
            convention: record.convention.or(convention).unwrap_or_default(),
            moves: record.moves.iter().map(ToString::to_string).collect(),
            stages: replay.stages.into_iter().map(distinct).collect(),
        })
    }
}

impl Solver {
    /// Settles as much of a game as the budget allows, from its end backwards. The time limit is for the whole game.
    pub fn review(&mut self, record: &Record) -> Review {
        let (solutions, stop) = settle(record, self.context.restart());
        let winners = |stage: usize| {
            solutions[stage].iter().map(move |solution| {
                let winner = solution.as_ref().map_or(Winner::Unknown, |solution| solution.winner);
                if stage.is_multiple_of(2) { winner } else { winner.swapped() }
            })
        };
        let judge = |(at, written): (usize, &String)| {
            let (mover, before, winner) =
                (Winner::when_mover_wins(at.is_multiple_of(2)), agreed(winners(at)), agreed(winners(at + 1)));
            let mistake = match (before, winner) {
                _ if before == Some(mover.swapped()) || winner == Some(mover) => Some(false),
                _ => (before == Some(mover) && winner == Some(mover.swapped())).then_some(true),
            };
            let better =
                solutions[at][0].as_ref().and_then(|solution| solution.moves.first()).filter(|_| mistake == Some(true));
            let readings = record.stages[at + 1]
                .iter()
                .zip(winners(at + 1))
                .map(|(position, winner)| Reading { to: position.argument(), winner });
            Judgement {
                written: written.clone(),
                to: record.stages[at + 1][0].argument(),
                winner,
                mistake,
                better: better.map(|found| found.description.clone()),
                readings: if readings.len() > 1 { readings.collect() } else { Vec::new() },
            }
        };
        let moves = record.moves.iter().enumerate().map(judge).collect();
        let imported = solutions.iter().flatten().flatten().any(|solution| solution.imported);
        Review { spots: record.spots, convention: record.convention, start: agreed(winners(0)), moves, imported, stop }
    }
}

/// The solution of each reading of each stage, as far as it got, and why some are not whole.
fn settle(record: &Record, context: &mut Context) -> (Vec<Vec<Option<Solution>>>, Option<Stop>) {
    let mut solutions: Vec<Vec<Option<Solution>>> = record.stages.iter().map(|stage| vec![None; stage.len()]).collect();
    let is_open =
        |solution: &Option<Solution>| solution.as_ref().is_none_or(|solution| solution.stop == Some(Stop::Time));
    let mut slice = FIRST_SLICE;
    while context.meter.check().is_ok() && solutions.iter().flatten().any(is_open) {
        let all = record.stages.iter().flatten().zip(solutions.iter_mut().flatten()).collect::<Vec<_>>();
        // After a few failures in a row, earlier positions are all but sure to be harder still.
        let mut failures = 0;
        for (position, solution) in all.into_iter().rev().filter(|(_, solution)| is_open(solution)) {
            if failures == 3 || context.meter.check().is_err() {
                break;
            }
            *solution =
                Some(context.within(slice, |context| solver::solve(context, position, Query::new(record.convention))));
            failures = if is_open(solution) { failures + 1 } else { 0 };
        }
        slice = slice.saturating_mul(4);
    }
    let unsettled =
        solutions.iter().flatten().find(|solution| solution.as_ref().is_none_or(|solution| solution.stop.is_some()));
    let stop = unsettled.and_then(|solution| context.meter.check().err().or(solution.as_ref()?.stop));
    (solutions, stop)
}

/// The winner in all readings: `None` if two disagree, and otherwise unknown if any is.
fn agreed(winners: impl Iterator<Item = Winner>) -> Option<Winner> {
    let winners: Vec<Winner> = winners.collect();
    let disagree = winners.contains(&Winner::First) && winners.contains(&Winner::Second);
    (!disagree).then(|| if winners.contains(&Winner::Unknown) { Winner::Unknown } else { winners[0] })
}

fn as_verdict<S: Serializer>(winner: &Option<Winner>, serializer: S) -> Result<S::Ok, S::Error> {
    winner.map_or("ambiguous".to_owned(), |winner| winner.to_string()).serialize(serializer)
}
