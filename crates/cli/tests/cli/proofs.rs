//! Proofs that the solver writes, judged by the checker.

use fastrand::Rng;
use sprague::{Budget, Convention, Position, Query, Solver, Winner};
use sprague_check::{Error, Verdict};

use crate::{folder, json, json_with_code, path, run};

const CONVENTIONS: [Convention; 2] = [Convention::Normal, Convention::Misere];

fn verify(file: &[u8]) -> Result<Verdict, Error> {
    sprague_check::verify(file, 2.try_into().unwrap(), &Default::default())
}

fn prove(solver: &mut Solver, position: &Position, convention: Convention) -> Vec<u8> {
    let mut file = Vec::new();
    solver.prove(position, convention).unwrap().write(&mut file).unwrap();
    file
}

fn random_position(rng: &mut Rng, most_spots: u8) -> Position {
    let start: Position = format!("sprouts {}", rng.u8(1..=most_spots)).parse().unwrap();
    (0..rng.u8(..7)).fold(start, |position, _| {
        rng.choice(position.moves().collect::<Vec<_>>()).map_or(position.clone(), |made| made.to)
    })
}

fn assert_random_positions_verify(count: u64, most_spots: [u8; 2]) {
    for seed in 0..count {
        let (mut rng, mut budget) = (Rng::with_seed(seed), Budget::default());
        let misere = rng.usize(..2);
        let position = random_position(&mut rng, most_spots[misere]);
        (budget.threads, budget.memory) =
            (rng.usize(1..5).try_into().unwrap(), [1 << 21, 1 << 25][misere] << rng.u8(..4));
        let mut solver = Solver::new(budget);
        let winner = solver.solve(&position, Query::new(CONVENTIONS[misere])).winner;
        let verdict = verify(&prove(&mut solver, &position, CONVENTIONS[misere]));
        let verdict = verdict.unwrap_or_else(|error| panic!("seed {seed}, {position}: {error}"));
        assert_eq!((Winner::when_mover_wins(verdict.first_wins), verdict.misere), (winner, misere == 1), "{position}");
    }
}

#[test]
fn random_positions_verify_whatever_the_threads_and_the_memory() {
    assert_random_positions_verify(60, [11, 7]);
}

#[test]
fn a_lone_heap_of_one_is_claimed_in_misere_play() {
    let file = prove(&mut Solver::new(Budget::default()), &"sprouts 2".parse().unwrap(), Convention::Misere);
    assert!(!verify(&file).unwrap().first_wins);
}

#[test]
#[ignore = "slow"]
fn many_larger_positions_verify() {
    assert_random_positions_verify(300, [16, 10]);
}

#[test]
fn a_proof_is_found_again_after_the_table_has_dropped_it() {
    let mut budget = Budget::default();
    budget.memory = 1 << 20;
    let (mut solver, position) = (Solver::new(budget), "sprouts 13".parse().unwrap());
    assert!(solver.solve(&position, Query::default()).stats.drops > 0);
    assert!(!verify(&prove(&mut solver, &position, Convention::Normal)).unwrap().first_wins);
}

fn mutate(lines: &mut Vec<String>, rng: &mut Rng) {
    let (at, other) = (rng.usize(5..lines.len() - 1), rng.usize(5..lines.len() - 1));
    let stem = |line: &str| line.rsplit_once(' ').map_or(String::new(), |(stem, _)| stem.to_owned());
    match rng.u8(..7) {
        0 => lines[at] = format!("{} {}", stem(&lines[at]), rng.u8(..4)),
        1 => drop(lines.remove(at)),
        2 => lines[3] = format!("position {}", random_position(rng, 8).argument().trim_end_matches('.')),
        3 => lines[4] = format!("winner {}", if lines[4].ends_with("first") { "second" } else { "first" }),
        // The root vouches for itself.
        4 => {
            let root = lines[3].replace("position ", "");
            lines[at] = if lines[2].ends_with("misere") { format!("lost {root}") } else { format!("{root} 0") };
            lines[4] = "winner second".to_owned();
        }
        5 => lines.swap(at, other),
        _ => {
            let place = rng.usize(..lines[at].len());
            lines[at]
                .replace_range(place..=place, rng.choice(["0", "1", "2", "A", "a", ".", "|", "+", "*", ""]).unwrap());
        }
    }
}

#[test]
fn no_mutation_makes_the_checker_accept_a_false_claim() {
    for convention in CONVENTIONS {
        let (mut solver, mut rng, mut rejected) = (Solver::new(Budget::default()), Rng::with_seed(6), 0);
        let spots = if convention == Convention::Normal { "sprouts 5 + sprouts 6" } else { "sprouts 4" };
        let file = prove(&mut solver, &spots.parse().unwrap(), convention);
        let text = String::from_utf8(zstd::decode_all(file.as_slice()).unwrap()).unwrap();
        for _ in 0..300 {
            let mut lines: Vec<String> = text.lines().map(String::from).collect();
            (0..rng.u8(1..3)).for_each(|_| mutate(&mut lines, &mut rng));
            let Ok(verdict) = verify(lines.join("\n").as_bytes()) else {
                rejected += 1;
                continue;
            };
            let mut solve = |lands: &str, query| {
                let dot = if lands.bytes().all(|byte| byte.is_ascii_digit()) { "." } else { "" };
                solver.solve(&format!("sprouts {lands}{dot}").parse().unwrap(), query)
            };
            assert_eq!(
                solve(&verdict.position, Query::new(convention)).winner,
                Winner::when_mover_wins(verdict.first_wins)
            );
            let claims = lines[5..].iter().filter(|line| !line.starts_with("rule"));
            for (land, nimber) in claims.filter_map(|line| line.split_once(' ')).filter(|_| !verdict.misere) {
                let mut query = Query::default();
                query.nimber = true;
                assert_eq!(solve(land, query).nimber, nimber.parse().ok(), "{land}");
            }
        }
        assert!(rejected > 120, "{rejected}");
        assert!((0..file.len()).step_by(7).all(|cut| verify(&file[..cut]).is_err()));
        assert!((0..text.len() - 1).step_by(31).all(|cut| verify(&text.as_bytes()[..cut]).is_err()));
    }
}

#[test]
fn the_commands_write_and_check_a_proof() {
    let file = format!("{}/9.proof", folder("proof"));
    let claims = json(&format!("solve sprouts 9 --misere --proof {file}"))["proof"]["claims"].clone();
    let verdict = json(&format!("verify {file}"));
    let said =
        ["valid", "game", "position", "convention", "winner"].map(|key| verdict[key].to_string().replace('"', ""));
    assert_eq!(said, ["true", "sprouts", "0*9", "misere", "second"]);
    assert!(verdict["claims"].as_u64() >= claims.as_u64());

    let whole = std::fs::read(path(&file)).unwrap();
    json_with_code(&format!("solve sprouts 60 --time-limit 50ms --proof {file}"), 3);
    assert_eq!((std::fs::read(path(&file)).unwrap(), path("proof").read_dir().unwrap().count()), (whole.clone(), 1));
    std::fs::write(path(&file), &whole[..whole.len() - 1]).unwrap();
    assert_eq!(json_with_code(&format!("verify {file}"), 1)["valid"], false);

    let bomb = format!("sprague-proof 1\n{}", "#\n".repeat(20_000_000));
    std::fs::write(path(&file), zstd::encode_all(bomb.as_bytes(), 1).unwrap()).unwrap();
    for (args, cause) in [
        (format!("verify {file}"), "cannot check"),
        ("verify proof/none".to_owned(), "cannot check"),
        ("solve sprouts 99 --proof proof/none/99.proof".to_owned(), "cannot write"),
        (format!("solve nim 3 + sprouts 2 --proof {file}"), "for Sprouts alone"),
    ] {
        let run = run(&args);
        assert!(run.code == 2 && run.err.contains(cause), "{args}: {}", run.err);
    }
}

#[test]
fn proofs_of_each_version_verify() {
    assert!(verify(include_bytes!("../samples/normal-1.proof")).unwrap().first_wins);
    assert!(!verify(include_bytes!("../samples/misere-1.proof")).unwrap().first_wins);
    assert!(verify(include_bytes!("../samples/normal-2.proof")).unwrap().first_wins);
    assert!(!verify(include_bytes!("../samples/misere-2.proof")).unwrap().first_wins);
}
