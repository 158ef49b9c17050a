//! What the targets share. Each one reads an input, and then uses what it has read for a moment.

use std::str::FromStr;
use std::time::Duration;

use sprague::table::Request;
use sprague::{Budget, Convention, ParseError, Position, Query, Rules, Solver};

/// Little memory, and very little time.
pub fn budget() -> Budget {
    let mut budget = Budget::default();
    (budget.time_limit, budget.memory) = (Some(Duration::from_millis(2)), 16 << 20);
    budget
}

/// Checks that an error points into the text.
pub fn check_error(text: &str, error: &ParseError) {
    assert!(text.get(error.span()).is_some(), "{:?} is not a part of {text:?}", error.span());
}

/// Reads a text. What it is read as must be written in a way that reads back the same.
pub fn read<T: FromStr<Err = ParseError> + ToString>(text: &str) -> Option<T> {
    let read: T = text.parse().inspect_err(|error| check_error(text, error)).ok()?;
    let written = read.to_string();
    assert_eq!(written.parse::<T>().map(|again| again.to_string()), Ok(written));
    Some(read)
}

/// Solves and explains a position, and reads back the first of its moves.
pub fn use_position(position: &Position, convention: Convention) {
    let mut solver = Solver::new(budget());
    let solution = solver.solve(position, Query::new(convention));
    let _ = solver.explain(position, convention);
    for found in solution.moves.into_iter().chain(position.moves().take(1)) {
        let again = position.read_move(&found.description).map(|again| again.to.to_string());
        assert_eq!(again, Ok(found.to.to_string()), "{}", found.description);
    }
}

/// Reads a game with its parameter, and uses it.
pub fn use_game(text: &str) {
    let Some(rules) = read::<Rules>(text) else { return };
    let mut request = Request::default();
    (request.to, request.convention) = (Some(20u8.into()), convention(text));
    let _ = Solver::new(budget()).table(&rules, &request);
    rules.position("9").iter().for_each(|position| use_position(position, request.convention));
}

/// Either one, as the text has it.
pub fn convention(text: &str) -> Convention {
    if text.len().is_multiple_of(2) { Convention::Normal } else { Convention::Misere }
}
