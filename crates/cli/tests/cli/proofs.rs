//! Proofs that the solver writes, judged by the checker.

use std::fs;
use std::num::NonZeroUsize;

use fastrand::Rng;
use sprague::{Budget, Convention, Position, Query, Solver, Winner};
use sprague_check::{Error, Progress, Resources, Verdict};

use crate::common::{empty_folder, json, json_with_code, run, scratch_path};

/// The index of the line of a proof that names its position.
const POSITION_LINE: usize = 3;

/// The index of the line of a proof that names the winner.
const WINNER_LINE: usize = 4;

/// The number of lines that come before the claims and the rules of a proof.
const HEADER_LINES: usize = 5;

/// The most spots that a random game starts with, in each convention.
struct MaxSpots {
    normal: u8,
    misere: u8,
}

fn verify(file: &[u8]) -> Result<Verdict, Error> {
    let resources = Resources { threads: NonZeroUsize::new(2).unwrap(), ..Resources::default() };
    sprague_check::verify(file, resources, &Progress::default())
}

fn prove(solver: &mut Solver, position: &Position, convention: Convention) -> Vec<u8> {
    let mut file = Vec::new();
    solver.prove(position, convention).unwrap().write(&mut file).unwrap();
    file
}

/// A position up to six random moves into a game.
fn random_position(rng: &mut Rng, max_spots: u8) -> Position {
    let mut position: Position = format!("sprouts {}", rng.u8(1..=max_spots)).parse().unwrap();
    for _ in 0..rng.u8(..7) {
        let moves: Vec<_> = position.moves().collect();
        if let Some(chosen) = rng.choice(moves) {
            position = chosen.to;
        }
    }
    position
}

fn assert_random_positions_verify(count: u64, max_spots: MaxSpots) {
    for seed in 0..count {
        let mut rng = Rng::with_seed(seed);
        let is_misere = rng.usize(..2) == 1;
        let convention = if is_misere { Convention::Misere } else { Convention::Normal };
        let position = random_position(&mut rng, if is_misere { max_spots.misere } else { max_spots.normal });

        let min_memory = if is_misere { 32 << 20 } else { 2 << 20 };
        let mut budget = Budget::default();
        budget.threads = NonZeroUsize::new(rng.usize(1..5)).unwrap();
        budget.memory = min_memory << rng.u8(..4);
        let mut solver = Solver::new(budget);
        let winner = solver.solve(&position, Query::new(convention)).winner;

        let file = prove(&mut solver, &position, convention);
        let verdict = verify(&file).unwrap_or_else(|error| panic!("seed {seed}, {position}: {error}"));
        assert_eq!(Winner::when_mover_wins(verdict.outcomes[0].first_wins), winner, "{position}");
        assert_eq!(verdict.misere, is_misere, "{position}");
    }
}

#[test]
fn random_positions_verify_whatever_the_threads_and_the_memory() {
    assert_random_positions_verify(60, MaxSpots { normal: 11, misere: 7 });
}

#[test]
#[ignore = "slow"]
fn many_larger_positions_verify() {
    assert_random_positions_verify(300, MaxSpots { normal: 16, misere: 10 });
}

/// This search has a higher limit for small lands than smaller ones.
#[test]
#[ignore = "slow"]
fn the_proof_for_fifteen_spots_in_misere_play_verifies() {
    let file = prove(&mut Solver::new(Budget::default()), &"sprouts 15".parse().unwrap(), Convention::Misere);
    assert!(!verify(&file).unwrap().outcomes[0].first_wins);
}

/// The books, as the solver has them.
const BOOKS: [(&str, &str); 2] = [
    ("normal", include_str!("../../../sprouts/src/equivalence/normal.txt")),
    ("misere", include_str!("../../../sprouts/src/equivalence/misere.txt")),
];

fn text_of(file: &[u8]) -> String {
    String::from_utf8(zstd::decode_all(file).unwrap()).unwrap()
}

#[test]
fn the_checker_proves_every_rule_of_both_books() {
    for (convention, book) in BOOKS {
        // With no move left, the mover wins only in misère play.
        let winner = if convention == "misere" { "first" } else { "second" };
        let mut text = format!("sprague-proof 3\ngame sprouts\nconvention {convention}\nposition !\nwinner {winner}\n");
        let rules: Vec<&str> = book.lines().filter(|line| !line.starts_with('#')).collect();
        for rule in &rules {
            text += &format!("rule {rule}\n");
        }
        text += "end\n";
        let verdict = verify(text.as_bytes()).unwrap_or_else(|error| panic!("{convention}: {error}"));
        assert_eq!(verdict.claims as usize, rules.len());
    }
}

#[test]
fn a_proof_carries_only_its_own_rules() {
    for convention in [Convention::Normal, Convention::Misere] {
        let rule_count = |solver: &mut Solver, position: &str| {
            let text = text_of(&prove(solver, &position.parse().unwrap(), convention));
            text.lines().filter(|line| line.starts_with("rule ")).count()
        };
        let mut solver = Solver::new(Budget::default());
        let of_nine_spots = rule_count(&mut solver, "sprouts 9");
        let of_four_spots = rule_count(&mut solver, "sprouts 4");
        assert!(3 * of_four_spots < of_nine_spots, "{of_four_spots} and {of_nine_spots}");
        assert_eq!(rule_count(&mut solver, "sprouts 1"), 0);
    }
}

#[test]
fn a_lone_heap_of_one_is_claimed_in_misere_play() {
    let mut solver = Solver::new(Budget::default());
    let file = prove(&mut solver, &"sprouts 2".parse().unwrap(), Convention::Misere);
    assert!(!verify(&file).unwrap().outcomes[0].first_wins);
}

#[test]
fn a_proof_is_found_again_after_the_table_has_dropped_it() {
    let mut budget = Budget::default();
    budget.memory = 1 << 20;
    let mut solver = Solver::new(budget);
    let position = "sprouts 13".parse().unwrap();
    assert!(solver.solve(&position, Query::default()).stats.drops > 0);

    let file = prove(&mut solver, &position, Convention::Normal);
    assert!(!verify(&file).unwrap().outcomes[0].first_wins);
}

/// Makes one random change to the lines of a proof.
fn mutate(lines: &mut Vec<String>, convention: Convention, rng: &mut Rng) {
    let claim_lines = HEADER_LINES..lines.len() - 1;
    let index = rng.usize(claim_lines.clone());
    let other_index = rng.usize(claim_lines);
    match rng.u8(..7) {
        // A claim gets another nimber.
        0 => {
            let stem = lines[index].rsplit_once(' ').map_or("", |(stem, _)| stem);
            lines[index] = format!("{stem} {}", rng.u8(..4));
        }
        // A claim is lost.
        1 => {
            lines.remove(index);
        }
        // The proof is offered for another position.
        2 => lines[POSITION_LINE] = format!("position {}", random_position(rng, 8).argument().trim_end_matches('.')),
        // The other player is said to win.
        3 => {
            let other_winner = if lines[WINNER_LINE].ends_with("first") { "second" } else { "first" };
            lines[WINNER_LINE] = format!("winner {other_winner}");
        }
        // The root vouches for itself.
        4 => {
            let root = lines[POSITION_LINE].replace("position ", "");
            lines[index] = match convention {
                Convention::Normal => format!("{root} 0"),
                Convention::Misere => format!("lost {root}"),
            };
            lines[WINNER_LINE] = "winner second".to_owned();
        }
        // Two claims change places.
        5 => lines.swap(index, other_index),
        // One character is replaced or lost.
        _ => {
            let place = rng.usize(..lines[index].len());
            let replacement = rng.choice(["0", "1", "2", "A", "a", ".", "|", "+", "*", ""]).unwrap();
            lines[index].replace_range(place..=place, replacement);
        }
    }
}

/// Reads a position as a proof writes it. There digits alone are vertices, and not a number of spots.
fn position_of(lands: &str) -> Position {
    let dot = if lands.bytes().all(|byte| byte.is_ascii_digit()) { "." } else { "" };
    format!("sprouts {lands}{dot}").parse().unwrap()
}

/// Checks with the solver that the verdict is true, and in normal play each nimber that the proof claims.
fn assert_claims_hold(solver: &mut Solver, lines: &[String], verdict: &Verdict, convention: Convention) {
    let solution = solver.solve(&position_of(&verdict.outcomes[0].position), Query::new(convention));
    assert_eq!(solution.winner, Winner::when_mover_wins(verdict.outcomes[0].first_wins));
    if verdict.misere {
        return;
    }
    let mut query = Query::default();
    query.nimber = true;
    for line in &lines[HEADER_LINES..] {
        if !line.starts_with("rule")
            && let Some((land, nimber)) = line.split_once(' ')
        {
            assert_eq!(solver.solve(&position_of(land), query).nimber, nimber.parse().ok(), "{land}");
        }
    }
}

#[test]
fn no_mutation_makes_the_checker_accept_a_false_claim() {
    for (position, convention) in [("sprouts 5 + sprouts 6", Convention::Normal), ("sprouts 4", Convention::Misere)] {
        let mut solver = Solver::new(Budget::default());
        let file = prove(&mut solver, &position.parse().unwrap(), convention);
        let text = text_of(&file);

        let mut rng = Rng::with_seed(6);
        let mut rejected = 0;
        for _ in 0..300 {
            let mut lines: Vec<String> = text.lines().map(String::from).collect();
            for _ in 0..rng.u8(1..3) {
                mutate(&mut lines, convention, &mut rng);
            }
            match verify(lines.join("\n").as_bytes()) {
                Ok(verdict) => assert_claims_hold(&mut solver, &lines, &verdict, convention),
                Err(_) => rejected += 1,
            }
        }
        assert!(rejected > 120, "{rejected}");

        for length in (0..file.len()).step_by(7) {
            assert!(verify(&file[..length]).is_err(), "the file, cut to {length} bytes");
        }
        for length in (0..text.len() - 1).step_by(31) {
            assert!(verify(&text.as_bytes()[..length]).is_err(), "the text, cut to {length} bytes");
        }
    }
}

#[test]
fn the_commands_write_and_check_a_proof() {
    let folder = empty_folder("proof");
    let file = format!("{folder}/9.proof");
    let answer = json(&format!("solve sprouts 9 --misere --proof {file}"));
    let verdict = json(&format!("verify {file}"));
    assert_eq!(verdict["valid"], true);
    assert_eq!(verdict["game"], "sprouts");
    assert_eq!(verdict["position"], "0*9");
    assert_eq!(verdict["convention"], "misere");
    assert_eq!(verdict["winner"], "second");
    assert!(verdict["claims"].as_u64() >= answer["proof"]["claims"].as_u64());

    // A search that does not finish leaves the old proof, and no draft beside it.
    let proof = fs::read(scratch_path(&file)).unwrap();
    json_with_code(&format!("solve sprouts 60 --time-limit 50ms --proof {file}"), 3);
    assert_eq!(fs::read(scratch_path(&file)).unwrap(), proof);
    assert_eq!(scratch_path(&folder).read_dir().unwrap().count(), 1);

    fs::write(scratch_path(&file), &proof[..proof.len() - 1]).unwrap();
    assert_eq!(json_with_code(&format!("verify {file}"), 1)["valid"], false);
}

#[test]
fn what_cannot_be_proved_or_checked_is_refused() {
    let folder = empty_folder("no-proof");
    let file = format!("{folder}/inflating.proof");
    let huge_text = format!("sprague-proof 1\n{}", "#\n".repeat(20_000_000));
    fs::write(scratch_path(&file), zstd::encode_all(huge_text.as_bytes(), 1).unwrap()).unwrap();

    run(&format!("verify {file}")).assert_failed("cannot check");
    run(&format!("verify {folder}/none")).assert_failed("cannot check");
    run(&format!("solve sprouts 99 --proof {folder}/none/99.proof")).assert_failed("cannot write");
    run(&format!("solve nim 3 + sprouts 2 --proof {file}")).assert_failed("for Sprouts alone");
}

#[test]
fn proofs_of_each_version_verify() {
    assert!(verify(include_bytes!("../samples/normal-1.proof")).unwrap().outcomes[0].first_wins);
    assert!(!verify(include_bytes!("../samples/misere-1.proof")).unwrap().outcomes[0].first_wins);
    assert!(verify(include_bytes!("../samples/normal-2.proof")).unwrap().outcomes[0].first_wins);
    assert!(!verify(include_bytes!("../samples/misere-2.proof")).unwrap().outcomes[0].first_wins);
    assert!(verify(include_bytes!("../samples/normal-3.proof")).unwrap().outcomes[0].first_wins);
    assert!(!verify(include_bytes!("../samples/misere-3.proof")).unwrap().outcomes[0].first_wins);
    for sample in [&include_bytes!("../samples/normal-4.proof")[..], include_bytes!("../samples/misere-4.proof")] {
        let winners: Vec<bool> = verify(sample).unwrap().outcomes.iter().map(|outcome| outcome.first_wins).collect();
        assert_eq!(winners, [true, false]);
    }
}
