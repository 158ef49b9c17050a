//! The index of a store. Under a small cap even a small search makes one.

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use sprague_core::{Budget, Convention, Stop, Winner};
use tempfile::TempDir;

use super::*;
use crate::games::sprouts::LandPieces;
use crate::sum::search::misere_solver;
use crate::{Query, Solution, Solver};

/// A start in each convention, with a cap under which its search makes an index, and the winner.
const CASES: [(Convention, u32, usize, Winner); 2] =
    [(Convention::Normal, 15, 1 << 20, Winner::First), (Convention::Misere, 12, 7 << 20, Winner::First)];

fn budget(memory: usize) -> Budget {
    let mut budget = Budget::default();
    budget.threads = NonZeroUsize::MIN;
    budget.memory = memory;
    budget
}

fn ask(solver: &mut Solver, spots: u32, convention: Convention) -> Solution {
    let mut query = Query::new(convention);
    query.winner_only = true;
    solver.solve(&format!("sprouts {spots}").parse().unwrap(), query)
}

/// Opens the store, answers one question and closes it.
fn solve(folder: &Path, spots: u32, convention: Convention, memory: usize) -> Result<Solution, StoreError> {
    let budget = budget(memory);
    let store = Store::open(folder, &budget)?;
    let solution = ask(&mut Solver::with_store(budget, &store, Trust::All), spots, convention);
    store.sync()?;
    Ok(solution)
}

fn indexed_store(spots: u32, convention: Convention, memory: usize) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    solve(folder.path(), spots, convention, memory).unwrap();
    assert!(index::folder_in(folder.path()).exists(), "{convention}");
    folder
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// Asserts that a store has all that a proof of the start needs.
fn assert_is_whole(folder: &Path, spots: u32, convention: Convention) {
    let budget = budget(1 << 26);
    let store = Store::open(folder, &budget).unwrap();
    let mut solver = Solver::with_store(budget, &store, Trust::All);
    solver.prove(&format!("sprouts {spots}").parse().unwrap(), convention).unwrap();
    assert!(solver.progress().stats().options < 100);
}

#[test]
fn what_is_indexed_is_used_and_counted_without_being_read_from_the_log() {
    for (convention, spots, memory, winner) in CASES {
        let folder = indexed_store(spots, convention, memory);
        let counts = info(folder.path()).unwrap();
        let path = log::path_in(folder.path());
        let mut bytes = fs::read(&path).unwrap();
        bytes[30..100].fill(b'x');
        fs::write(&path, bytes).unwrap();

        let opened = Store::open(folder.path(), &budget(memory)).unwrap().at_opening().clone();
        assert_eq!([opened.normal, opened.misere, opened.bytes], [counts.normal, counts.misere, counts.bytes]);
        assert_eq!(solve(folder.path(), spots, convention, memory).unwrap().winner, winner);
        assert_is_whole(folder.path(), spots, convention);
        assert_eq!(info(folder.path()).unwrap_err().kind(), StoreErrorKind::Damaged);
    }
}

#[test]
fn an_index_that_is_ahead_of_its_log_or_of_another_is_not_believed() {
    for (convention, spots, memory, winner) in CASES {
        let folder = indexed_store(spots, convention, memory);
        let path = log::path_in(folder.path());
        let first_lines: String = fs::read_to_string(&path).unwrap().split_inclusive('\n').take(20).collect();
        fs::write(&path, first_lines).unwrap();
        // The log grows past its old length with other lines, and its trees get other names.
        for other_spots in [spots + 1, spots + 2, spots - 1] {
            solve(folder.path(), other_spots, convention, 1 << 26).unwrap();
        }
        assert_eq!(solve(folder.path(), spots, convention, memory).unwrap().winner, winner);

        fs::remove_dir_all(index::folder_in(folder.path())).unwrap();
        assert_is_whole(folder.path(), spots, convention);
    }
}

#[test]
fn damage_to_any_file_of_an_index_is_mended_or_named() {
    let (convention, spots, memory, winner) = CASES[0];
    let original = indexed_store(spots, convention, memory);
    let files = files_under(original.path());
    let mut rng = fastrand::Rng::with_seed(1);
    for damaged in files_under(&index::folder_in(original.path())).iter().cycle().take(40) {
        let folder = tempfile::tempdir().unwrap();
        for file in &files {
            let mut bytes = fs::read(file).unwrap();
            if file == damaged && !bytes.is_empty() {
                let place = rng.usize(..bytes.len());
                if rng.bool() { bytes[place] ^= 1 << rng.u8(..8) } else { bytes.truncate(place) }
            }
            let copy = folder.path().join(file.strip_prefix(original.path()).unwrap());
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            fs::write(copy, bytes).unwrap();
        }
        for (spots, winner) in [(spots, winner), (12, Winner::Second)] {
            match solve(folder.path(), spots, convention, memory) {
                Ok(solution) => assert_eq!(solution.winner, winner),
                Err(error) => assert!(error.to_string().contains("delete that folder"), "{error}"),
            }
        }
    }
}

#[test]
fn two_solvers_of_one_store_lose_none_of_each_others_results() {
    let folder = tempfile::tempdir().unwrap();
    // This cap is small enough for an index, and leaves room for the solver that has none.
    let budget = budget(3 << 19);
    let store = Store::open(folder.path(), &budget).unwrap();
    let mut solvers = [(); 2].map(|()| Solver::with_store(budget.clone(), &store, Trust::All));
    for (solver, spots) in [(0, 12), (1, 15), (0, 14)] {
        assert_eq!(ask(&mut solvers[solver], spots, Convention::Normal).stop, None);
    }
    store.sync().unwrap();
    drop((solvers, store));
    assert!(index::folder_in(folder.path()).exists());
    assert_is_whole(folder.path(), 15, Convention::Normal);
}

#[test]
fn an_imported_value_is_kept_out_of_proofs_and_is_compared_with_the_index() {
    let (convention, spots, memory, _) = CASES[0];
    let folder = tempfile::tempdir().unwrap();
    let mut intake = Intake::new(folder.path(), &Budget::default()).unwrap();
    for line in ["[Positions+Nimber]", "0*15 0"] {
        intake.import_line(line).unwrap();
    }
    intake.finish().unwrap();
    solve(folder.path(), 14, convention, memory).unwrap();
    assert!(solve(folder.path(), spots, convention, memory).unwrap().imported);

    let budget = budget(memory);
    let store = Store::open(folder.path(), &budget).unwrap();
    let mut solver = Solver::with_store(budget.clone(), &store, Trust::Proved);
    let mut query = Query::new(convention);
    query.nimber = true;
    assert_eq!(solver.solve(&"sprouts 15".parse().unwrap(), query).winner, Winner::First);
    drop(solver);
    let mut solver = Solver::with_store(budget, &store, Trust::All);
    assert_eq!(ask(&mut solver, spots, convention).stop, Some(Stop::Interrupted));
    assert_eq!(store.sync().unwrap_err().kind(), StoreErrorKind::Conflict);
}

fn count_trees(folder: &Path) -> usize {
    fs::read_to_string(log::path_in(folder)).unwrap().matches(" t ").count()
}

#[test]
fn a_tree_keeps_its_name_when_the_limit_for_small_lands_rises() {
    let folder = tempfile::tempdir().unwrap();
    solve(folder.path(), 12, Convention::Misere, 1 << 26).unwrap();
    // Fifteen spots have a higher limit, under which some lands of the stored sums are trees.
    let load_with_higher_limit = || {
        let budget = budget(1 << 28);
        let store = Store::open(folder.path(), &budget).unwrap();
        let mut solver = Solver::with_store(budget, &store, Trust::All);
        let context = solver.context.restart();
        LandPieces::suit_to(&sprague_sprouts::Position::start(15), context);
        let rules = context.standard_sum.clone();
        misere_solver(context, &rules);
        store.sync().unwrap();
    };
    let at_first = count_trees(folder.path());
    load_with_higher_limit();
    let after_one_load = count_trees(folder.path());
    assert!(after_one_load > at_first);
    load_with_higher_limit();
    assert_eq!(count_trees(folder.path()), after_one_load);
}

#[test]
fn sums_whose_trees_a_small_cap_had_no_room_for_are_still_found_later() {
    let folder = tempfile::tempdir().unwrap();
    solve(folder.path(), 12, Convention::Misere, 1 << 26).unwrap();
    solve(folder.path(), 5, Convention::Misere, 200_000).unwrap();
    assert!(index::folder_in(folder.path()).exists());
    assert_is_whole(folder.path(), 12, Convention::Misere);
}
