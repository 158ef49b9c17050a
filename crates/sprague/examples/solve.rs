//! Solves a position within ten seconds: `cargo run --release --example solve sprouts 11`.

use std::time::Duration;

use sprague::{Budget, ParseError, Position, Query, Solver};

fn answer(text: &str) -> Result<String, ParseError> {
    let position: Position = text.parse()?;
    let mut budget = Budget::default();
    budget.time_limit = Some(Duration::from_secs(10));

    let solution = Solver::new(budget).solve(&position, Query::default());
    let how = solution.moves.first().map_or(String::new(), |found| format!(", by {}", found.description));
    Ok(format!("winner: {}{how}", solution.winner))
}

fn main() {
    match answer(&std::env::args().skip(1).collect::<Vec<_>>().join(" ")) {
        Ok(answer) => println!("{answer}"),
        Err(error) => eprintln!("error: {error}"),
    }
}

#[test]
fn it_names_the_winner_and_the_move() {
    assert_eq!(answer("nim 1 2").unwrap(), "winner: first, by take 1 from heap 2");
}
