//! The heap games against brute force and published figures.

mod breaking;
mod plain;
mod published;

use std::collections::{BTreeSet, HashMap, HashSet};

use fastrand::Rng;
use sprague::play::Match;
use sprague::table::{Losing, Request};
use sprague::{Budget, Convention, Position, Query, Solver, Winner};

use crate::plain::{Plain, join, random_set};

const CONVENTIONS: [Convention; 2] = [Convention::Normal, Convention::Misere];

fn read(plain: &Plain) -> Position {
    plain.text().parse().unwrap()
}

/// Starts from which every small position of each game arises, with random parameters.
fn starts() -> Vec<Plain> {
    let mut rng = Rng::with_seed(1);
    let mut starts = vec![
        Plain::Nim(vec![7, 6, 4, 2]),
        Plain::Coins(vec![8, 6, 4]),
        Plain::Poker(vec![2, 3, 1], 2, 1),
        Plain::Poker(vec![4], 1, 2),
        Plain::Wythoff(24, 24),
        Plain::Sum(vec![Plain::Wythoff(4, 5), Plain::Wythoff(3, 3), Plain::Nim(vec![3])]),
    ];
    for _ in 0..25 {
        starts.push(Plain::Subtraction(random_set(&mut rng, 12), vec![rng.u32(40..80)]));
        starts.push(Plain::Subtraction(random_set(&mut rng, 8), vec![rng.u32(8..20), rng.u32(5..12), rng.u32(..8)]));
        starts.push(Plain::EvenWins(random_set(&mut rng, 8), rng.u32(15..30), rng.u32(..2), rng.u32(..2)));
        let part = Plain::Subtraction(random_set(&mut rng, 6), vec![rng.u32(4..12)]);
        starts.push(Plain::Sum(vec![
            Plain::Wythoff(rng.u32(..5), rng.u32(..5)),
            part,
            Plain::Coins(vec![rng.u32(1..5)]),
        ]));
    }
    starts
}

#[test]
fn winners_moves_and_all_winning_moves_equal_brute_force() {
    let mut solver = Solver::new(Budget::default());
    let texts = |positions: Vec<Position>| {
        let mut texts: Vec<String> = positions.iter().map(Position::to_string).collect();
        texts.sort();
        texts
    };
    for (start, convention) in starts().iter().flat_map(|start| CONVENTIONS.map(|convention| (start, convention))) {
        let winners = start.winners(convention);
        for (plain, &winner) in &winners {
            let (position, mut query) = (read(plain), Query::new(convention));
            assert_eq!(
                texts(position.moves().map(|found| found.to).collect()),
                texts(plain.options().iter().map(read).collect())
            );
            let best = plain
                .options()
                .into_iter()
                .filter(|option| winner != Winner::Second && winners[option] == winner.swapped());
            let best = texts(best.map(|option| read(&option)).collect());

            let one = solver.solve(&position, query);
            assert_eq!((one.winner, one.moves.len()), (winner, best.len().min(1)), "{position}, {convention}");
            assert!(one.moves.iter().all(|found| best.contains(&found.to.to_string())), "{position}, {convention}");
            query.all_moves = true;
            let all = solver.solve(&position, query).moves;
            assert_eq!(texts(all.iter().map(|found| found.to.clone()).collect()), best, "{position}, {convention}");
            for found in all {
                let sorted =
                    |position: &Position| position.argument().split(' ').map(str::to_owned).collect::<BTreeSet<_>>();
                assert_eq!(sorted(&position.read_move(&found.description).unwrap().to), sorted(&found.to));
            }
        }
    }
}

/// Follows every line of play for the opponent, and checks that each ends in the engine's win.
fn engine_wins(game: &mut Match, solver: &mut Solver, path: &mut Vec<String>, safe: &mut HashSet<String>) {
    let name = game.position().to_string();
    assert!(!path.contains(&name), "the engine goes in circles at {name}");
    if safe.contains(&name) {
        return;
    }
    path.push(name.clone());
    let choice = solver.choose(game.position(), game.convention());
    let replies: Vec<_> = choice.iter().flat_map(|choice| choice.chosen.to.moves()).collect();
    choice.iter().for_each(|choice| game.play(choice.chosen.clone()));
    assert_eq!(game.result(solver), replies.is_empty().then_some(Winner::First), "{name}");
    for reply in replies {
        game.play(reply);
        engine_wins(game, solver, path, safe);
        game.undo();
    }
    if choice.is_some() {
        game.undo();
    }
    path.pop();
    safe.insert(name);
}

#[test]
fn the_engine_wins_every_won_position_against_every_line() {
    let mut solver = Solver::new(Budget::default());
    for (start, convention) in starts().iter().flat_map(|start| CONVENTIONS.map(|convention| (start, convention))) {
        let mut safe = HashSet::new();
        for (plain, _) in start.winners(convention).iter().filter(|(_, winner)| **winner == Winner::First) {
            engine_wins(&mut Match::new(read(plain), convention), &mut solver, &mut Vec::new(), &mut safe);
        }
    }
}

#[test]
fn a_losing_engine_leaves_the_most_room_for_error() {
    // 4 5 leaves one right reply among nine; emptying a heap leaves one among five.
    let choice = Solver::new(Budget::default()).choose(&"nim 5 5".parse().unwrap(), Convention::Normal).unwrap();
    assert_eq!((choice.winner, choice.chosen.to.argument().as_str()), (Winner::Second, "4 5"));
}

#[test]
fn the_rule_that_explain_states_agrees_with_brute_force() {
    const PILE: u32 = 400;
    let (mut rng, mut solver) = (Rng::with_seed(2), Solver::new(Budget::default()));
    for (set, convention) in (0..200).flat_map(|_| CONVENTIONS.map(|convention| (random_set(&mut rng, 14), convention)))
    {
        let is_misere = convention == Convention::Misere;
        let mut rule = |text: String| solver.explain(&text.parse().unwrap(), convention).rule;
        let subtraction = rule(format!("subtraction:{} 10^30", join(&set, ",")));
        let even_wins = [0, 1].map(|total| rule(format!("even-wins:{} {}", join(&set, ","), 100 + total)));
        // Scores for the mover: -1, 0 or 1.
        let (mut wins, mut scores) = (Vec::<bool>::new(), HashMap::<_, i32>::new());
        for pile in 0..PILE {
            let takes = || set.iter().copied().filter(move |&amount| amount <= pile);
            wins.push(takes().map(|amount| !wins[(pile - amount) as usize]).max().unwrap_or(is_misere));
            assert_eq!(
                subtraction[0].winner(&pile.into()),
                Winner::when_mover_wins(wins[pile as usize]),
                "{set:?} {pile}"
            );
            for (mover, other) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                let at_end = (other as i32 - mover as i32) * if is_misere { -1 } else { 1 };
                let score = takes()
                    .map(|amount| -scores[&(pile - amount, other, (mover + amount) % 2)])
                    .max()
                    .unwrap_or(at_end);
                scores.insert((pile, mover, other), score);
                let stated = even_wins[((pile + mover + other) % 2) as usize][mover as usize].winner(&pile.into());
                assert_eq!(
                    stated,
                    [Winner::Second, Winner::Draw, Winner::First][(score + 1) as usize],
                    "{set:?} {pile}"
                );
            }
        }
    }
}

#[test]
fn every_small_position_can_be_explained() {
    let mut solver = Solver::new(Budget::default());
    for (start, convention) in starts()[..14].iter().flat_map(|start| CONVENTIONS.map(|convention| (start, convention)))
    {
        for plain in start.winners(convention).keys() {
            let explanation = solver.explain(&read(plain), convention);
            assert!(explanation.sections.iter().any(|section| section.title == "This position"), "{plain:?}");
        }
    }
}

#[test]
fn losing_combinations_equal_brute_force() {
    let set = vec![2, 3, 7];
    for convention in CONVENTIONS {
        let mut request = Request::default();
        (request.convention, request.heaps, request.to) = (convention, Some(3), Some(12u8.into()));
        let table = Solver::new(Budget::default()).table(&"subtraction:2,3,7".parse().unwrap(), &request).unwrap();
        let rising = (1..=12).flat_map(|a| (a..=12).flat_map(move |b| (b..=12).map(move |c| vec![a, b, c])));
        let is_lost = |heaps: &Vec<u32>| {
            let plain = Plain::Subtraction(set.clone(), heaps.clone());
            plain.winners(convention)[&plain] == Winner::Second
        };
        assert_eq!(
            table.losing,
            Losing::Positions(rising.filter(is_lost).map(|heaps| heaps.into_iter().map(u64::from).collect()).collect())
        );
    }
}

#[test]
fn sums_with_sprouts_equal_a_search_of_their_moves() {
    fn mover_wins(position: &Position, convention: Convention, known: &mut HashMap<String, bool>) -> bool {
        if let Some(&wins) = known.get(&position.to_string()) {
            return wins;
        }
        let wins = position.moves().map(|found| !mover_wins(&found.to, convention, known)).max();
        *known.entry(position.to_string()).or_insert(wins.unwrap_or(convention == Convention::Misere))
    }
    let mut solver = Solver::new(Budget::default());
    for convention in CONVENTIONS {
        let mut known = HashMap::new();
        for start in ["sprouts 0*2 + nim 3 + wythoff 2 2", "sprouts 0.AB|AB + subtraction:2,3 7 + sprouts 12."] {
            mover_wins(&start.parse().unwrap(), convention, &mut known);
        }
        for (text, &wins) in &known {
            let (position, mut query): (Position, _) = (text.parse().unwrap(), Query::new(convention));
            let expected = position.moves().filter(|found| !known[&found.to.to_string()]).count();
            for (all_moves, count) in [(false, expected.min(1)), (true, expected)] {
                query.all_moves = all_moves;
                let solution = solver.solve(&position, query);
                assert_eq!(
                    (solution.winner, solution.moves.len()),
                    (Winner::when_mover_wins(wins), count),
                    "{text}, {convention}"
                );
                assert!(solution.moves.iter().all(|found| !known[&found.to.to_string()]), "{text}, {convention}");
            }
        }
    }
}
