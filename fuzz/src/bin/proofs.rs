//! A proof. If it is accepted, the solver must agree with it.
#![no_main]

use std::num::NonZeroUsize;

use sprague::{Convention, Query, Solver, Winner};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(verdict) = sprague_check::verify(bytes, NonZeroUsize::MIN, &Default::default()) else { return };
    let dot = if verdict.position.bytes().all(|byte| byte.is_ascii_digit()) { "." } else { "" };
    let Ok(position) = format!("sprouts {}{dot}", verdict.position).parse() else { return };
    let query = Query::new(if verdict.misere { Convention::Misere } else { Convention::Normal });
    let loser = if verdict.first_wins { Winner::Second } else { Winner::First };
    assert_ne!(Solver::new(sprague_fuzz::budget()).solve(&position, query).winner, loser);
});
