//! Sprouts through the library, against published values.

use sprague::sprouts::{Position, Sprouts};
use sprague::{Budget, Convention, Query, Solver, Winner, search};

fn budget(threads: usize, memory: usize) -> Budget {
    let mut budget = Budget::default();
    (budget.threads, budget.memory) = (threads.try_into().unwrap(), memory);
    budget
}

fn winner(solver: &mut Solver, position: &str) -> Winner {
    solver.solve(&format!("sprouts {position}").parse().unwrap(), Query::default()).winner
}

/// The winners up to 17 spots (Applegate, Jacobson and Sleator; Lemoine and Viennot).
fn published_winner(spots: usize) -> Winner {
    Winner::when_mover_wins([3, 4, 5, 9, 10, 11, 15, 16, 17, 21, 22, 23].contains(&spots))
}

#[test]
fn starts_have_their_published_winners_and_moves_that_win() {
    for (spots, threads) in (1..=13).flat_map(|spots| [(spots, 1), (spots, 4)]) {
        let solution =
            Solver::new(budget(threads, 1 << 28)).solve(&format!("sprouts {spots}").parse().unwrap(), Query::default());
        assert_eq!(solution.winner, published_winner(spots), "{spots} spots");
        assert_eq!(solution.moves.len(), usize::from(solution.winner == Winner::First));
        for found in solution.moves {
            assert_eq!(winner(&mut Solver::new(Budget::default()), &found.to.argument()), Winner::Second);
        }
    }
}

#[test]
fn answers_stay_right_when_tables_are_dropped_many_times() {
    for threads in [1, 2] {
        let mut solver = Solver::new(budget(threads, 3 << 19));
        for spots in [9, 10, 11, 12, 13, 14, 16, 17, 22] {
            let found = winner(&mut solver, &spots.to_string());
            // With several threads, a run in so little room is now and then unlucky enough to give up.
            let may_give_up = threads > 1 && spots > 12;
            assert!(found == published_winner(spots) || may_give_up && found == Winner::Unknown, "{spots} spots");
        }
        let drops = solver.progress().stats().drops;
        assert!(drops > 10, "{drops}");
    }
}

#[test]
fn a_won_position_always_has_a_real_move_that_wins() {
    let (mut rng, mut solver) = (fastrand::Rng::with_seed(1), Solver::new(Budget::default()));
    for convention in [Convention::Normal, Convention::Misere].repeat(60) {
        let mut position: sprague::Position = format!("sprouts {}", rng.u8(3..=7)).parse().unwrap();
        while let Some(next) = rng.choice(position.moves().collect::<Vec<_>>()) {
            let solution = solver.solve(&position, Query::new(convention));
            assert_eq!(solution.moves.len(), usize::from(solution.winner == Winner::First), "{position}");
            for found in solution.moves {
                let typed = position.read_move(&found.description).unwrap();
                assert_eq!(solver.solve(&typed.to, Query::new(convention)).winner, Winner::Second, "{position}");
            }
            position = next.to;
        }
    }
}

#[test]
fn one_thread_does_the_same_work_every_time() {
    let work = || Solver::new(Budget::default()).solve(&"sprouts 12".parse().unwrap(), Query::default()).stats;
    assert_eq!(work(), work());
}

#[test]
#[ignore = "needs SPRAGUE_DATA"]
fn every_reference_land_has_its_nimber() {
    for (file, count) in [("sprouts-lands.tsv", 17_251), ("sprouts-larger-lands.tsv", 550)] {
        let rows = data_rows(file);
        assert_eq!(rows.len(), count);
        for threads in [1, 4] {
            // Largest first and in short runs, so that most lands are searched rather than remembered.
            for run in rows.rchunks(10) {
                let mut solver = search::Solver::new(Sprouts, &budget(threads, 1 << 28));
                for row in run.iter().rev() {
                    let position: Position = row[0].parse().unwrap();
                    assert_eq!(solver.nimber(position.lands()), Ok(row[1].parse().unwrap()), "{}", row[0]);
                }
            }
        }
    }
}

/// The misère winners up to 14 spots (OEIS A164950).
fn check_misere_starts(spots: std::ops::RangeInclusive<usize>, threads: usize, memory: usize) {
    for spots in spots {
        let (mut solver, query) = (Solver::new(budget(threads, memory)), Query::new(Convention::Misere));
        let solution = solver.solve(&format!("sprouts {spots}").parse().unwrap(), query);
        assert_eq!(solution.winner, Winner::when_mover_wins([1, 5, 6, 10, 11, 12].contains(&spots)), "{spots} spots");
        assert_eq!(solution.moves.len(), usize::from(solution.winner == Winner::First));
        assert!(solution.moves.iter().all(|found| solver.solve(&found.to, query).winner == Winner::Second));
    }
}

#[test]
fn misere_starts_have_their_published_winners() {
    check_misere_starts(1..=11, 1, 1 << 28);
    check_misere_starts(1..=11, 4, 1 << 28);
    // Neither the trees nor the tables fit in this.
    check_misere_starts(1..=9, 2, 1 << 20);
}

#[test]
#[ignore = "slow"]
fn larger_misere_starts_have_their_published_winners() {
    check_misere_starts(12..=14, 2, 1 << 32);
}

#[test]
#[ignore = "needs SPRAGUE_DATA"]
fn every_reference_position_has_its_misere_winner_and_a_move() {
    let rows = data_rows("sprouts-misere.tsv");
    assert_eq!(rows.len(), 24_784);
    for threads in [1, 4] {
        let (mut solver, query) = (Solver::new(budget(threads, 1 << 28)), Query::new(Convention::Misere));
        for row in &rows {
            let solution = solver.solve(&format!("sprouts {}", row[0]).parse().unwrap(), query);
            assert_eq!(solution.winner.to_string(), row[1], "{}", row[0]);
            assert_eq!(solution.moves.len(), usize::from(row[1] == "first" && row[0] != "!"), "{}", row[0]);
        }
    }
}

fn data_rows(file: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(format!("{}/{file}", std::env::var("SPRAGUE_DATA").unwrap())).unwrap();
    text.lines()
        .filter(|line| !line.starts_with('#'))
        .map(|line| line.split('\t').map(String::from).collect())
        .collect()
}

#[test]
fn no_proof_is_made_that_the_checker_would_refuse_as_too_large() {
    let position = "sprouts 200 + sprouts 200".parse().unwrap();
    let outcome = Solver::new(Budget::default()).prove(&position, Convention::Normal);
    assert_eq!(outcome.err(), Some(sprague::proof::ProofError::TooLarge));
}

#[test]
fn a_table_of_misere_values_leaves_only_true_losses_in_a_store() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("misere-values");
    let _ = std::fs::remove_dir_all(&folder);
    let (budget, mut request) = (Budget::default(), sprague::table::Request::default());
    let store = sprague::store::Store::open(&folder, &budget).unwrap();
    let stocked = || Solver::with_store(budget.clone(), &store, sprague::store::Trust::All);
    (request.convention, request.to) = (Convention::Misere, Some(12u8.into()));
    stocked().table(&"kayles".parse().unwrap(), &request).unwrap();
    for heap in 0..=12 {
        let (position, query) = (format!("kayles {heap}").parse().unwrap(), Query::new(Convention::Misere));
        let fresh = Solver::new(budget.clone()).solve(&position, query);
        assert_eq!(stocked().solve(&position, query).winner, fresh.winner, "{heap}");
    }
}
