//! Seeded properties of the move generator and the canonical form.

use std::collections::BTreeSet;

use fastrand::Rng;
use sprague_core::{Budget, Nimber};
use sprague_search::Solver;
use sprague_sprouts::{Position, Sprouts};

use crate::fingerprint::fingerprint;
use crate::plain::Plain;
use crate::{options, parse};

fn nimber(position: &Position) -> Nimber {
    Solver::new(Sprouts, &Budget::default()).nimber(position.lands()).unwrap()
}

#[test]
fn the_fast_generator_agrees_with_the_plain_one() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..400 {
        let spots = rng.usize(2..=9);
        let moves = rng.usize(..2 * spots);
        let plain = Plain::random(&mut rng, spots, moves);
        let expected: BTreeSet<Position> = plain.options().iter().map(|option| parse(&option.text())).collect();
        let [expected, fast] = [expected, options(&parse(&plain.text()))]
            .map(|options| options.iter().map(fingerprint).collect::<BTreeSet<_>>());
        assert_eq!(fast, expected, "{}", plain.text());
    }
}

#[test]
fn relabelling_rotating_mirroring_and_reordering_keep_the_nimber() {
    let (mut rng, mut missed) = (Rng::with_seed(3), 0);
    for _ in 0..400 {
        let spots = rng.usize(2..=7);
        let moves = rng.usize((3 * spots).saturating_sub(14)..2 * spots);
        let plain = Plain::random(&mut rng, spots, moves);
        let [a, b] = [plain.text(), plain.scrambled(&mut rng).text()].map(|text| parse(&text));
        assert_eq!(fingerprint(&a), fingerprint(&b), "{a} and {b}");
        assert_eq!(nimber(&a), nimber(&b), "{a} and {b}");
        missed += usize::from(a != b);
    }
    assert!(missed <= 8, "the canonical form missed {missed} duplicates");
}

#[test]
fn lands_that_only_look_alike_stay_apart() {
    assert_eq!(nimber(&parse("2.2.A.B|2A|2B")), 1);
    assert_eq!(nimber(&parse("2.2.AB|2A|2B")), 2);
    assert_eq!(nimber(&parse("12aAa|12.A")), 2);
    assert_eq!(nimber(&parse("12aAa|2A")), 0);
}

#[test]
fn a_game_of_n_spots_lasts_from_2n_to_3n_minus_1_moves() {
    let mut rng = Rng::with_seed(4);
    for spots in (1..=12).flat_map(|spots| [spots; 15]) {
        let play = |position: &Position| rng.choice(options(position));
        let moves = std::iter::successors(Some(Position::start(spots)), play).count() - 1;
        assert!((2 * spots..3 * spots).contains(&(moves as u8)), "{spots} spots lasted {moves} moves");
    }
}
