//! Sprouts through the library, against published values.

mod reference;

use std::ops::RangeInclusive;
use std::path::Path;

use fastrand::Rng;
use sprague::proof::ProofError;
use sprague::sprouts::{self, Sprouts};
use sprague::store::{Store, Trust};
use sprague::table::Request;
use sprague::{Budget, Convention, Position, Query, Solution, Solver, Winner, search};

/// The bytes in a mebibyte.
const MIB: usize = 1 << 20;
/// A memory cap that the searches of these tests never reach.
const AMPLE_MEMORY: usize = 256 * MIB;
/// The starts up to 23 spots that the first player wins (Applegate, Jacobson and Sleator; Lemoine and Viennot).
const NORMAL_WINS: [usize; 12] = [3, 4, 5, 9, 10, 11, 15, 16, 17, 21, 22, 23];
/// The starts up to 14 spots that the first player wins in misère play (OEIS A164950).
const MISERE_WINS: [usize; 6] = [1, 5, 6, 10, 11, 12];

fn budget(threads: usize, memory: usize) -> Budget {
    let mut budget = Budget::default();
    budget.threads = threads.try_into().unwrap();
    budget.memory = memory;
    budget
}

/// The position of Sprouts that a number of spots, or any other notation, gives.
fn sprouts(notation: impl std::fmt::Display) -> Position {
    format!("sprouts {notation}").parse().unwrap()
}

fn published_winner(spots: usize) -> Winner {
    Winner::when_mover_wins(NORMAL_WINS.contains(&spots))
}

/// How many moves a solution must give: one for a won position, and none for any other.
fn expected_move_count(solution: &Solution) -> usize {
    usize::from(solution.winner == Winner::First)
}

#[test]
fn starts_have_their_published_winners_and_moves_that_win() {
    for spots in 1..=13 {
        for threads in [1, 4] {
            let solution = Solver::new(budget(threads, AMPLE_MEMORY)).solve(&sprouts(spots), Query::default());
            assert_eq!(solution.winner, published_winner(spots), "{spots} spots");
            assert_eq!(solution.moves.len(), expected_move_count(&solution));
            for winning in solution.moves {
                let after = Solver::new(Budget::default()).solve(&sprouts(winning.to.argument()), Query::default());
                assert_eq!(after.winner, Winner::Second);
            }
        }
    }
}

#[test]
fn answers_stay_right_when_tables_are_dropped_many_times() {
    for threads in [1, 2] {
        let mut solver = Solver::new(budget(threads, 3 * MIB / 2));
        for spots in [9, 10, 11, 12, 13, 14, 16, 17, 19, 22] {
            let winner = solver.solve(&sprouts(spots), Query::default()).winner;
            // With several threads, a run in so little room is now and then unlucky enough to give up.
            let may_give_up = threads > 1 && spots > 12;
            if may_give_up && winner == Winner::Unknown {
                continue;
            }
            assert_eq!(winner, published_winner(spots), "{spots} spots");
        }
        let drops = solver.progress().stats().drops;
        assert!(drops > 5, "{drops}");
    }
}

#[test]
fn a_won_position_always_has_a_real_move_that_wins() {
    let mut rng = Rng::with_seed(1);
    let mut solver = Solver::new(Budget::default());
    for convention in [Convention::Normal, Convention::Misere].repeat(60) {
        let query = Query::new(convention);
        let mut position = sprouts(rng.u8(3..=7));
        while let Some(next) = rng.choice(position.moves().collect::<Vec<_>>()) {
            let solution = solver.solve(&position, query);
            assert_eq!(solution.moves.len(), expected_move_count(&solution), "{position}");
            for winning in solution.moves {
                let typed = position.read_move(&winning.description).unwrap();
                assert_eq!(solver.solve(&typed.to, query).winner, Winner::Second, "{position}");
            }
            position = next.to;
        }
    }
}

/// The library searches with its books, and the plain rules have none.
#[test]
fn random_positions_have_the_same_values_with_and_without_the_books() {
    let mut rng = Rng::with_seed(16);
    let budget = budget(1, AMPLE_MEMORY);
    let mut solvers = [Solver::new(budget.clone()), Solver::new(budget.clone())];
    let mut plain_normal = search::Solver::new(Sprouts, &budget);
    let mut plain_misere = search::MisereSolver::new(Sprouts, &budget);
    for _ in 0..150 {
        let mut position = sprouts(rng.u8(6..=10));
        for _ in 0..rng.u8(3..10) {
            position = rng.choice(position.moves().collect::<Vec<_>>()).unwrap().to;
        }
        let lands: sprouts::Position = position.argument().parse().unwrap();
        let mut query = Query::default();
        query.nimber = true;
        let nimber = plain_normal.nimber(lands.lands()).unwrap();
        assert_eq!(solvers[0].solve(&position, query).nimber, Some(nimber.into()), "{position}");
        let winner = Winner::when_mover_wins(plain_misere.mover_wins(lands.lands()).unwrap());
        assert_eq!(solvers[1].solve(&position, Query::new(Convention::Misere)).winner, winner, "{position}");
    }
}

#[test]
fn one_thread_does_the_same_work_every_time() {
    let work = || Solver::new(Budget::default()).solve(&sprouts(12), Query::default()).stats;
    assert_eq!(work(), work());
}

#[test]
#[ignore = "needs SPRAGUE_DATA"]
fn every_reference_land_has_its_nimber() {
    for (file, row_count) in [("sprouts-lands.tsv", 17_251), ("sprouts-larger-lands.tsv", 550)] {
        let mut rows = reference::rows(file);
        assert_eq!(rows.len(), row_count);
        // The largest come first, and each solver gets only a few, so that most lands are searched and not remembered.
        rows.reverse();
        for threads in [1, 4] {
            for batch in rows.chunks(10) {
                let mut solver = search::Solver::new(Sprouts, &budget(threads, AMPLE_MEMORY));
                for row in batch {
                    let position: sprouts::Position = row[0].parse().unwrap();
                    let nimber = row[1].parse().unwrap();
                    assert_eq!(solver.nimber(position.lands()), Ok(nimber), "{}", row[0]);
                }
            }
        }
    }
}

fn check_misere_starts(starts: RangeInclusive<usize>, threads: usize, memory: usize) {
    let query = Query::new(Convention::Misere);
    for spots in starts {
        let mut solver = Solver::new(budget(threads, memory));
        let solution = solver.solve(&sprouts(spots), query);
        assert_eq!(solution.winner, Winner::when_mover_wins(MISERE_WINS.contains(&spots)), "{spots} spots");
        assert_eq!(solution.moves.len(), expected_move_count(&solution));
        for winning in solution.moves {
            assert_eq!(solver.solve(&winning.to, query).winner, Winner::Second, "{spots} spots");
        }
    }
}

#[test]
fn misere_starts_have_their_published_winners() {
    check_misere_starts(1..=11, 1, AMPLE_MEMORY);
    check_misere_starts(1..=11, 4, AMPLE_MEMORY);
    // Neither the trees nor the tables fit in one mebibyte.
    check_misere_starts(1..=9, 2, MIB);
}

#[test]
#[ignore = "slow"]
fn larger_misere_starts_have_their_published_winners() {
    check_misere_starts(12..=14, 2, 4096 * MIB);
}

#[test]
#[ignore = "needs SPRAGUE_DATA"]
fn every_reference_position_has_its_misere_winner_and_a_move() {
    let rows = reference::rows("sprouts-misere.tsv");
    assert_eq!(rows.len(), 24_784);
    for threads in [1, 4] {
        let mut solver = Solver::new(budget(threads, AMPLE_MEMORY));
        for row in &rows {
            let notation = &row[0];
            let solution = solver.solve(&sprouts(notation), Query::new(Convention::Misere));
            assert_eq!(solution.winner.to_string(), row[1], "{notation}");
            // The empty position is won in misère play, with no move to make.
            let move_count = if notation == "!" { 0 } else { expected_move_count(&solution) };
            assert_eq!(solution.moves.len(), move_count, "{notation}");
        }
    }
}

#[test]
fn no_proof_is_made_that_the_checker_would_refuse_as_too_large() {
    let position = "sprouts 200 + sprouts 200".parse().unwrap();
    let outcome = Solver::new(Budget::default()).prove(&position, Convention::Normal);
    assert_eq!(outcome.err(), Some(ProofError::TooLarge));
}

#[test]
fn a_table_of_misere_values_leaves_only_true_losses_in_a_store() {
    const LAST_HEAP: u8 = 12;
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("misere-values");
    // An earlier run may have left the folder behind.
    let _ = std::fs::remove_dir_all(&folder);
    let store = Store::open(&folder, &Budget::default()).unwrap();
    let solver_with_store = || Solver::with_store(Budget::default(), &store, Trust::All);

    let mut request = Request::default();
    request.convention = Convention::Misere;
    request.to = Some(LAST_HEAP.into());
    solver_with_store().table(&"kayles".parse().unwrap(), &request).unwrap();

    let query = Query::new(Convention::Misere);
    for heap in 0..=LAST_HEAP {
        let position = format!("kayles {heap}").parse().unwrap();
        let fresh = Solver::new(Budget::default()).solve(&position, query);
        assert_eq!(solver_with_store().solve(&position, query).winner, fresh.winner, "{heap}");
    }
}
