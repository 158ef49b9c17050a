//! Streams a proof into a file, and reports what became of it.

use std::fmt;
use std::time::{Duration, Instant};

use serde::Serialize;
use sprague::proof::{ProofError, WriteProofError};
use sprague::{Convention, Position, Solver, Stop};

use crate::failure::Failure;
use crate::output::Output;
use crate::progress::ProgressLine;
use crate::units;

/// What became of a proof.
#[derive(Serialize)]
#[serde(untagged)]
pub enum ProofReport {
    Written {
        claims: u64,
        bytes: u64,
        seconds: f64,
        /// The options that were made in a search for results that were missing.
        searched_again: u64,
    },
    /// The budget ended before the proof was whole, so no file was written.
    Stopped {
        reason: String,
        #[serde(skip)]
        stop: Stop,
    },
}

impl ProofReport {
    /// Why no file was written.
    pub fn stop(&self) -> Option<Stop> {
        match self {
            Self::Written { .. } => None,
            Self::Stopped { stop, .. } => Some(*stop),
        }
    }
}

impl fmt::Display for ProofReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Written { claims, bytes, seconds, .. } => {
                let time = units::duration(Duration::from_secs_f64(*seconds));
                write!(f, "{} claims in {}, written in {time}", units::count(*claims), units::bytes(*bytes))
            }
            Self::Stopped { reason, .. } => write!(f, "not written ({reason})"),
        }
    }
}

/// Writes one proof of who wins each of the positions, whole or not at all.
///
/// # Errors
///
/// Fails if the file cannot be written, or no proof can be about these positions.
pub fn write(
    solver: &mut Solver,
    positions: &[Position],
    convention: Convention,
    output: &Output,
) -> Result<ProofReport, Failure> {
    let started = Instant::now();
    let progress = solver.progress();
    let options_before = progress.stats().options;
    let written = output.write(|file| {
        let write_proof = || solver.write_proof(positions, convention, &mut *file);
        let claims = ProgressLine::during_proof(progress.clone(), write_proof).map_err(|error| match error {
            WriteProofError::Proof(error) => Failure::Proof(error),
            WriteProofError::Io(error) => output.unwritable(error),
        })?;
        let bytes = file.metadata().map_err(|error| output.unwritable(error))?.len();
        Ok((claims, bytes))
    });
    match written {
        Ok((claims, bytes)) => Ok(ProofReport::Written {
            claims,
            bytes,
            seconds: units::seconds(started.elapsed()),
            searched_again: progress.stats().options - options_before,
        }),
        Err(Failure::Proof(ProofError::Stopped(stop))) => Ok(ProofReport::Stopped { reason: stop.to_string(), stop }),
        Err(failure) => Err(failure),
    }
}
