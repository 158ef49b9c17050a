//! The exact work of some searches on one thread.
//!
//! A change that moves a count has changed the search. If that is its purpose, measure it with `sprague bench`, and
//! give the new counts here. `sprague solve POSITION --threads 1 --json` prints them under `stats`.

use std::num::NonZeroUsize;

use sprague::{Budget, Convention, Query, Solver};

/// The cap is fixed, since the work depends on when tables are dropped.
const MEMORY: usize = 500 << 20;

#[derive(Debug, PartialEq)]
struct Work {
    options: u64,
    expansions: u64,
    visits: u64,
    settled: u64,
}

/// Solves a position from cold tables.
fn work(position: &str, convention: Convention) -> Work {
    let mut budget = Budget::default();
    budget.threads = NonZeroUsize::MIN;
    budget.memory = MEMORY;
    let solution = Solver::new(budget).solve(&position.parse().unwrap(), Query::new(convention));
    assert_eq!(solution.stop, None, "{position}");
    let stats = solution.stats;
    Work { options: stats.options, expansions: stats.expansions, visits: stats.visits, settled: stats.settled }
}

#[test]
fn sprouts_in_normal_play() {
    for (position, expected) in [
        ("sprouts 7", Work { options: 786, expansions: 132, visits: 331, settled: 39 }),
        ("sprouts 11", Work { options: 2386, expansions: 353, visits: 684, settled: 78 }),
        ("sprouts 12", Work { options: 15324, expansions: 1780, visits: 4026, settled: 264 }),
        ("sprouts 17", Work { options: 11983, expansions: 1512, visits: 3353, settled: 230 }),
    ] {
        assert_eq!(work(position, Convention::Normal), expected, "{position}");
    }
}

#[test]
fn sprouts_in_misere_play() {
    for (position, expected) in [
        ("sprouts 6", Work { options: 215, expansions: 41, visits: 81, settled: 9 }),
        ("sprouts 7", Work { options: 340, expansions: 60, visits: 112, settled: 11 }),
        ("sprouts 9", Work { options: 4064, expansions: 607, visits: 1032, settled: 63 }),
    ] {
        assert_eq!(work(position, Convention::Misere), expected, "{position}");
    }
}

#[test]
fn sums_of_heaps_in_misere_play() {
    for (position, expected) in [
        ("kayles 14 9", Work { options: 348, expansions: 66, visits: 117, settled: 18 }),
        ("subtraction:1,3,4 20 31 + dawsons-chess 12", Work { options: 63, expansions: 20, visits: 34, settled: 6 }),
        ("wythoff 9 14 + kayles 11 + nim 3", Work { options: 586, expansions: 102, visits: 156, settled: 19 }),
    ] {
        assert_eq!(work(position, Convention::Misere), expected, "{position}");
    }
}
