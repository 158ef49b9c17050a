//! The routes that take the record of a game of Sprouts.

use serde::{Deserialize, Serialize};
use sprague::review::{Record, RecordError, Review};
use sprague::{Convention, Solver};
use sprague_drawing::board::{BoardError, RecordedGame};

use crate::context::{Attempt, Context};
use crate::failure::{Cause, Failure};
use crate::solvers::SolverKind;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RecordRequest {
    record: String,
}

#[derive(Serialize)]
pub struct RecordReply {
    start: u8,
    /// The convention, if the record gives it.
    misere: Option<bool>,
    ambiguous: bool,
    /// The record without its title and its remarks.
    bare: String,
    steps: Vec<String>,
    /// How the record was read, where that may surprise.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
}

/// Turns a record into steps.
pub async fn read(context: Context, request: RecordRequest) -> Result<RecordReply, Failure> {
    let recorded = RecordedGame::read(&request.record, &context.record_budget()).map_err(|error| match error {
        BoardError::Record(error) => Failure::Refused(Cause::unreadable(&request.record, error)),
        BoardError::StartSize(_) | BoardError::Stopped(_) => Failure::refused(error),
        _ => Failure::from(error),
    })?;
    Ok(RecordReply {
        start: recorded.start,
        misere: recorded.convention.map(|convention| convention == Convention::Misere),
        ambiguous: recorded.is_ambiguous,
        bare: recorded.bare,
        steps: recorded.steps,
        notes: recorded.notes,
    })
}

/// Judges each move of a record in all its readings.
pub async fn review(context: Context, request: RecordRequest) -> Result<Review, Failure> {
    let record = Record::read_within(&request.record, None, &context.record_budget()).map_err(|error| match error {
        RecordError::Unreadable(error) | RecordError::Illegal(error) => Cause::unreadable(&request.record, error),
        _ => Cause::OutOfTime,
    });
    let record = record.map_err(Failure::Refused)?;
    let kind = SolverKind::for_search(record.convention());
    let question = move |solver: &mut Solver| {
        let review = solver.review(&record);
        Attempt { stop: review.stop, answer: review }
    };
    Ok(context.ask(kind, question).await)
}
