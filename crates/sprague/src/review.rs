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
use sprague_core::{Budget, Convention, Meter, ParseError, Stop, Winner};
use sprague_sprouts::Diagram;
use sprague_sprouts::record::{self, ReplayError};

use crate::context::Context;
use crate::game::json::{as_reason, as_text};
use crate::game::{Position, Query, Solution};
use crate::play::is_mistake;
use crate::solver::{self, Solver};

/// How long each position is searched in the first round, so that a hard one does not hold up the rest.
const FIRST_SLICE: Duration = Duration::from_millis(250);
/// How many times longer a position is searched in each round than in the round before.
const SLICE_GROWTH: u32 = 4;
/// How many positions in a row may run out of time before a round ends. Earlier ones are all but sure to be harder.
const MAX_TIMEOUTS_IN_A_ROW: usize = 3;
/// The readings of a record may take one part in this many of the memory. Those that are kept take as much again.
const READINGS_SHARE: usize = 3;

/// A game record that has been read and found legal.
#[derive(Clone, Debug)]
pub struct Record {
    spots: u8,
    convention: Convention,
    moves: Vec<String>,
    /// The distinct positions that the record can mean at each stage: the start, and then after each move.
    stages: Vec<Vec<Position>>,
    notes: Vec<String>,
    /// About how many bytes were held while it was read.
    bytes: usize,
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
    /// The budget ended before all its readings had been followed.
    #[error("the record was not read to its end: {0}")]
    Stopped(Stop),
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
    /// The judgement of each move, in order.
    pub moves: Vec<Judgement>,
    /// Whether the review rests on imported values that were not checked.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub imported: bool,
    /// How the record was read, where that may surprise.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// Why some winners are unknown.
    #[serde(flatten, serialize_with = "as_reason")]
    pub stop: Option<Stop>,
}

/// The judgement of one move.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Judgement {
    /// The move as it was written, tidied.
    #[serde(rename = "move")]
    pub written: String,
    /// The position after the move, in the first reading.
    pub to: String,
    /// Who then wins with best play, [`Winner::First`] being the player who opened the game. `None` where the
    /// record's readings disagree.
    #[serde(serialize_with = "as_verdict")]
    pub winner: Option<Winner>,
    /// Whether the move threw a win away. `None` where that is not known, or depends on the reading.
    pub mistake: Option<bool>,
    /// After a mistake, a move that would have kept the win, in the first reading.
    pub better: Option<String>,
    /// The position after the move in each reading, if there are several.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub readings: Vec<Reading>,
}

/// One of several positions that a record can mean.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Reading {
    /// The position.
    pub to: String,
    /// Who wins the position, [`Winner::First`] being the player who opened the game.
    #[serde(serialize_with = "as_text")]
    pub winner: Winner,
}

/// A position of a record, and what the search has found out about it.
struct Attempt<'a> {
    position: &'a Position,
    /// The result of the latest search, if there has been one.
    solution: Option<Solution>,
}

/// The attempts on all positions that a record can mean after some number of moves.
struct Stage<'a> {
    moves_made: usize,
    attempts: Vec<Attempt<'a>>,
}

impl Record {
    /// Reads a record and plays it through. `convention` applies if the header has no `+` or `-`, and must not
    /// contradict it; without either, play is normal.
    ///
    /// # Errors
    ///
    /// [`RecordError::Illegal`] if a move breaks a rule. [`RecordError::Unreadable`] if the text is not a record,
    /// contradicts `convention`, leaves it unclear whether play is misère, or has too many readings to follow.
    pub fn read(text: &str, convention: Option<Convention>) -> Result<Self, RecordError> {
        let mut unlimited = Budget::default();
        unlimited.memory = usize::MAX;
        Self::read_within(text, convention, &unlimited)
    }

    /// Reads a record within a budget. A long one can have thousands of readings, which take seconds to follow.
    ///
    /// # Errors
    ///
    /// [`RecordError::Stopped`] if the budget ends, and the errors of [`read`](Self::read).
    pub fn read_within(text: &str, convention: Option<Convention>, budget: &Budget) -> Result<Self, RecordError> {
        let meter = budget.start();
        let record: record::Record = text.parse().map_err(RecordError::Unreadable)?;
        if let Some(in_record) = record.convention
            && convention.is_some_and(|asked| asked != in_record)
        {
            let message = format!("the record says {} play", in_record.in_words());
            return Err(RecordError::Unreadable(ParseError::new(message, record.header)));
        }
        if let Some(span) = record.unclear_convention.clone()
            && convention.is_none()
        {
            let spots = record.spots;
            let error = ParseError::new("it is not clear whether the title means that this game is misère", span);
            let help = format!("write the header as `{spots}+` for normal play, or as `{spots}-` for misère play");
            return Err(RecordError::Unreadable(error.with_help(help)));
        }
        let replay = record.replay_within(&meter, budget.memory / READINGS_SHARE);
        let replay = replay.map_err(|fault| locate_fault(fault, &record))?;
        let notes = record.notes(&replay).iter().map(ToString::to_string).collect();
        let kept_bytes: usize = replay.stages.iter().flatten().map(Diagram::bytes).sum();
        let stages = replay.stages.into_iter().map(|diagrams| distinct_positions(diagrams, &meter));
        Ok(Self {
            bytes: replay.bytes + kept_bytes,
            spots: record.spots,
            convention: record.convention.or(convention).unwrap_or_default(),
            moves: record.moves.iter().map(ToString::to_string).collect(),
            stages: stages.collect::<Result<_, _>>().map_err(RecordError::Stopped)?,
            notes,
        })
    }

    /// What making the last move means.
    pub fn convention(&self) -> Convention {
        self.convention
    }

    /// About how many bytes its reading took. A solver that shares a cap with it should do without them.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// How the record was read, where that may surprise.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

/// Turns a fault in playing a record through into an error that points at the move.
fn locate_fault(fault: ReplayError, record: &record::Record) -> RecordError {
    let error_at = |index: usize, complaint: &str| {
        let written = &record.moves[index];
        ParseError::new(format!("move {}, {written}, {complaint}", index + 1), written.span.clone())
    };
    match fault {
        ReplayError::Illegal(index, rule) => RecordError::Illegal(error_at(index, &format!("is illegal: {rule}"))),
        ReplayError::Stopped(stop) => RecordError::Stopped(stop),
        ReplayError::TooVague(index) => {
            let error = error_at(index, "leaves too many readings to follow");
            RecordError::Unreadable(error.with_help("say with `@` and lists where the moves before it were drawn"))
        }
    }
}

/// The positions of some diagrams in the order of their notations, each with the first diagram that has it.
fn distinct_positions(diagrams: Vec<Diagram>, meter: &Meter) -> Result<Vec<Position>, Stop> {
    let mut positions = BTreeMap::new();
    for diagram in diagrams {
        meter.check()?;
        let position = Position::from(diagram);
        positions.entry(position.argument()).or_insert(position);
    }
    Ok(positions.into_values().collect())
}

impl Solver {
    /// Settles as much of a game as the budget allows, from its end backwards. The time limit is for the whole game.
    pub fn review(&mut self, record: &Record) -> Review {
        let mut stages = Vec::new();
        for (moves_made, positions) in record.stages.iter().enumerate() {
            let attempts = positions.iter().map(|position| Attempt { position, solution: None }).collect();
            stages.push(Stage { moves_made, attempts });
        }
        let context = self.context.restart();
        settle(&mut stages, record.convention, context);

        let mut moves = Vec::new();
        for (index, written) in record.moves.iter().enumerate() {
            moves.push(judge(written, &stages[index], &stages[index + 1]));
        }
        let mut solutions = all_attempts(&stages).filter_map(|attempt| attempt.solution.as_ref());
        Review {
            spots: record.spots,
            convention: record.convention,
            start: stages[0].winner(),
            moves,
            imported: solutions.any(|solution| solution.imported),
            notes: record.notes.clone(),
            stop: reason_for_stopping(&stages, context),
        }
    }
}

impl Attempt<'_> {
    /// Who wins, [`Winner::First`] being the player to move.
    fn winner(&self) -> Winner {
        self.solution.as_ref().map_or(Winner::Unknown, |solution| solution.winner)
    }

    /// Whether more time could tell more.
    fn wants_time(&self) -> bool {
        self.solution.as_ref().is_none_or(|solution| solution.stop == Some(Stop::Time))
    }

    fn is_settled(&self) -> bool {
        self.solution.as_ref().is_some_and(|solution| solution.stop.is_none())
    }

    fn winning_move(&self) -> Option<String> {
        let found = self.solution.as_ref()?.moves.first()?;
        Some(found.description.clone())
    }
}

impl Stage<'_> {
    /// Who wins in all readings, [`Winner::First`] being the player to move. It is `None` if two readings disagree, and
    /// otherwise unknown if any is.
    fn agreed_winner(&self) -> Option<Winner> {
        let winners: Vec<Winner> = self.attempts.iter().map(Attempt::winner).collect();
        if winners.contains(&Winner::First) && winners.contains(&Winner::Second) {
            None
        } else if winners.contains(&Winner::Unknown) {
            Some(Winner::Unknown)
        } else {
            Some(winners[0])
        }
    }

    /// Who wins in all readings, [`Winner::First`] being the player who opened the game.
    fn winner(&self) -> Option<Winner> {
        self.agreed_winner().map(|winner| self.as_seen_by_opener(winner))
    }

    fn as_seen_by_opener(&self, winner: Winner) -> Winner {
        if self.moves_made.is_multiple_of(2) { winner } else { winner.swapped() }
    }
}

fn all_attempts<'a>(stages: &'a [Stage<'a>]) -> impl Iterator<Item = &'a Attempt<'a>> {
    stages.iter().flat_map(|stage| &stage.attempts)
}

/// Searches the positions from the last to the first, in rounds of growing slices, until no time is left or wanted.
fn settle(stages: &mut [Stage<'_>], convention: Convention, context: &mut Context) {
    let query = Query::new(convention);
    let mut slice = FIRST_SLICE;
    while context.meter.check().is_ok() && all_attempts(stages).any(Attempt::wants_time) {
        let mut timeouts = 0;
        for attempt in stages.iter_mut().flat_map(|stage| &mut stage.attempts).rev() {
            if !attempt.wants_time() {
                continue;
            }
            if timeouts == MAX_TIMEOUTS_IN_A_ROW || context.meter.check().is_err() {
                break;
            }
            let solution = context.within(slice, |context| solver::solve(context, attempt.position, query));
            attempt.solution = Some(solution);
            timeouts = if attempt.wants_time() { timeouts + 1 } else { 0 };
        }
        slice = slice.saturating_mul(SLICE_GROWTH);
    }
}

/// Why some position is not settled, if there is such a position.
fn reason_for_stopping(stages: &[Stage<'_>], context: &Context) -> Option<Stop> {
    let unsettled = all_attempts(stages).find(|attempt| !attempt.is_settled())?;
    let own_reason = unsettled.solution.as_ref().and_then(|solution| solution.stop);
    context.meter.check().err().or(own_reason)
}

fn judge(written: &str, before: &Stage<'_>, after: &Stage<'_>) -> Judgement {
    // Readings that disagree tell no more about a mistake than a winner that is unknown.
    let winner_before = before.agreed_winner().unwrap_or(Winner::Unknown);
    let winner_after = after.agreed_winner().unwrap_or(Winner::Unknown);
    let mistake = is_mistake(winner_before, winner_after);
    let better = if mistake == Some(true) { before.attempts[0].winning_move() } else { None };

    let mut readings = Vec::new();
    if after.attempts.len() > 1 {
        for attempt in &after.attempts {
            let winner = after.as_seen_by_opener(attempt.winner());
            readings.push(Reading { to: attempt.position.argument(), winner });
        }
    }
    Judgement {
        written: written.to_owned(),
        to: after.attempts[0].position.argument(),
        winner: after.winner(),
        mistake,
        better,
        readings,
    }
}

fn as_verdict<S: Serializer>(winner: &Option<Winner>, serializer: S) -> Result<S::Ok, S::Error> {
    match winner {
        Some(winner) => serializer.collect_str(winner),
        None => serializer.serialize_str("ambiguous"),
    }
}
