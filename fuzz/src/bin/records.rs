//! The record of a game of Sprouts.
#![no_main]

use sprague::Solver;
use sprague::review::{Record, RecordError};

libfuzzer_sys::fuzz_target!(|text: &str| match Record::read(text, None) {
    Ok(record) => drop(Solver::new(sprague_fuzz::budget()).review(&record)),
    Err(RecordError::Unreadable(error) | RecordError::Illegal(error)) => sprague_fuzz::check_error(text, &error),
    Err(error) => panic!("{error}"),
});
