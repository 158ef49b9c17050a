//! Take-and-break games, against a plain search of whole positions.

use std::collections::HashMap;

use sprague::{Budget, Convention, Position, Query, Solver, Winner};

fn mover_wins(position: &Position, convention: Convention, known: &mut HashMap<Vec<String>, bool>) -> bool {
    let sorted = |part: &str| {
        let mut words: Vec<&str> = part.split(' ').filter(|&word| word != "0").collect();
        words.sort_unstable();
        words.join(" ")
    };
    let key: Vec<String> = position.to_string().split(" + ").map(sorted).collect();
    if let Some(&wins) = known.get(&key) {
        return wins;
    }
    let is_over = position.moves().next().is_none();
    let wins = is_over && convention == Convention::Misere
        || position.moves().any(|found| !mover_wins(&found.to, convention, known));
    *known.entry(key).or_insert(wins)
}

#[test]
fn winners_and_all_winning_moves_equal_a_plain_search() {
    let (mut rng, mut solver) = (fastrand::Rng::with_seed(1), Solver::new(Budget::default()));
    let games = "kayles,dawsons-chess,officers,lasker,grundy,treblecross,octal:0.3F,octal:C.1[24],sprouts 2 + kayles,grundy 6 + nim 2 + octal:.07";
    for (game, convention) in games.split(',').flat_map(|game| [(game, Convention::Normal), (game, Convention::Misere)])
    {
        let mut known = HashMap::new();
        for _ in 0..12 {
            let position: Position = format!("{game} {} {}", rng.u8(..13), rng.u8(..6)).parse().unwrap();
            let mut query = Query::new(convention);
            query.all_moves = true;
            let solution = solver.solve(&position, query);
            assert_eq!(
                solution.winner,
                Winner::when_mover_wins(mover_wins(&position, convention, &mut known)),
                "{position}"
            );
            let winning = position.moves().filter(|found| !mover_wins(&found.to, convention, &mut known));
            let [mut expected, mut found]: [Vec<_>; 2] = [winning.collect(), solution.moves]
                .map(|moves: Vec<sprague::Move>| moves.iter().map(|found| found.to.to_string()).collect());
            expected.sort();
            found.sort();
            assert_eq!(found, expected, "{position}, {convention}");
            for made in position.moves() {
                assert_eq!(position.read_move(&made.description).unwrap().to.to_string(), made.to.to_string());
            }
        }
    }
}

#[test]
fn treblecross_is_won_as_on_a_real_strip() {
    fn wins(marks: u32, length: u32, known: &mut HashMap<u32, bool>) -> bool {
        known.get(&marks).copied().unwrap_or_else(|| {
            let mut after = (0..length).map(|square| marks | 1 << square).filter(|&after| after != marks);
            let found = after.any(|after| after & after >> 1 & after >> 2 != 0 || !wins(after, length, known));
            *known.entry(marks).or_insert(found)
        })
    }
    for length in 3..=16 {
        let position = format!("treblecross {length}").parse().unwrap();
        let winner = Solver::new(Budget::default()).solve(&position, Query::default()).winner;
        assert_eq!(winner, Winner::when_mover_wins(wins(0, length, &mut HashMap::new())), "{length}");
    }
}

#[test]
fn typed_moves_are_read_or_refused_with_the_rule() {
    let position: Position = "octal:4.72 9 4".parse().unwrap();
    let read =
        |text: &str| position.read_move(text).map(|made| made.to.argument()).unwrap_or_else(|error| error.to_string());
    for (text, answer) in [
        ("1 1 leaving 5", "5 3 4"),
        ("Take 1 from heap 1, leaving 0 and 8", "8 4"),
        ("split 2 into 3, 1", "9 3 1"),
        ("2 1 leaving 3 and 4", "taking 2 must leave one heap"),
        ("3 1", "no move takes 3"),
        ("split heap 2", "a split must leave two heaps"),
        ("split into 1 and 3", "9 1 3"),
        ("split 9 into 4 and 5", "4 5 4"),
        ("split into 1 and 2", "say which heap"),
        ("take 1 from heap 1 and split into 2 and 6, leaving 2 6 4", "2 6 4"),
        ("take 1 from heap 2, leaving 9 3", "9 3"),
        ("1 1 leaving 5 and 2", "the new heaps must hold 8 in all"),
        ("1 2 leaving 5", "the new heaps can hold only 3 in all"),
    ] {
        assert_eq!(read(text), answer, "{text}");
    }
}
