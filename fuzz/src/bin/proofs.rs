//! A proof. If it is accepted, the solver must agree with it.
#![no_main]

use sprague::{Convention, Query, Solver, Winner};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(verdict) = sprague_check::verify(bytes, Default::default(), &Default::default()) else { return };
    for outcome in &verdict.outcomes {
        // Without a dot, digits alone would be read as a number of spots.
        let is_all_digits = outcome.position.bytes().all(|byte| byte.is_ascii_digit());
        let dot = if is_all_digits { "." } else { "" };
        let Ok(position) = format!("sprouts {}{dot}", outcome.position).parse() else { continue };
        let query = Query::new(if verdict.misere { Convention::Misere } else { Convention::Normal });
        let loser = if outcome.first_wins { Winner::Second } else { Winner::First };
        let solution = Solver::new(sprague_fuzz::budget()).solve(&position, query);
        assert_ne!(solution.winner, loser);
    }
});
