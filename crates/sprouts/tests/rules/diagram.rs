//! Real moves against the options of lands, and against their own notation.

use std::collections::BTreeSet;

use fastrand::Rng;
use sprague_sprouts::record::Record;
use sprague_sprouts::{Diagram, LengthFinder, Line, Position};

use crate::fingerprint::fingerprint;
use crate::{options, parse};

/// Each diagram of a random game, with the move made on it.
fn random_game(rng: &mut Rng, spots: u8) -> Vec<(Diagram, Line)> {
    let (mut diagram, mut game) = (Diagram::of(&Position::start(spots)), Vec::new());
    while let Some(line) = rng.choice(diagram.lines().collect::<Vec<_>>()) {
        game.push((diagram.clone(), line.clone()));
        diagram = diagram.after(&line);
    }
    game
}

#[test]
fn the_lands_of_a_diagrams_moves_are_the_options_of_its_lands() {
    let mut rng = Rng::with_seed(7);
    for (played, _) in (1..=8).flat_map(|spots| [spots; 5]).flat_map(|spots| random_game(&mut rng, spots)) {
        let expected: BTreeSet<u64> = options(&played.position()).iter().map(fingerprint).collect();
        for diagram in [Diagram::of(&played.position()), played] {
            let found: BTreeSet<u64> =
                diagram.lines().map(|line| fingerprint(&diagram.after(&line).position())).collect();
            assert_eq!(found, expected, "{}", diagram.position());
        }
    }
}

#[test]
fn a_random_game_written_and_read_back_is_the_same_game() {
    let mut rng = Rng::with_seed(8);
    for spots in (1..=12).flat_map(|spots| [spots; 25]) {
        let game = random_game(&mut rng, spots);
        let text = game.iter().fold(format!("{spots}+"), |text, (diagram, line)| text + " " + &diagram.write(line));
        let replay = text.parse::<Record>().unwrap().replay().unwrap_or_else(|fault| panic!("{text}: {fault:?}"));
        for ((diagram, line), readings) in game.iter().zip(&replay.stages[1..]) {
            let listings: Vec<_> = readings.iter().map(contents).collect();
            assert_eq!(listings, [contents(&diagram.after(line))], "{text}, at {}", diagram.write(line));
        }
    }
}

/// The lands of a diagram, and which numbered spots are around each boundary of each region.
fn contents(diagram: &Diagram) -> (u64, BTreeSet<BTreeSet<Vec<String>>>) {
    let spots = |boundary: &str| {
        let mut spots: Vec<String> =
            boundary.split([' ', ')']).filter(|spot| !spot.is_empty()).map(String::from).collect();
        spots.sort();
        spots
    };
    let region = |line: &String| line.split_once(':').unwrap_or_default().1.split('(').map(spots).collect();
    (fingerprint(&diagram.position()), diagram.listing().iter().map(region).collect())
}

#[test]
fn every_move_of_a_position_given_in_notation_reads_back() {
    let mut rng = Rng::with_seed(9);
    for (played, _) in
        [3, 4, 5, 6, 7].into_iter().flat_map(|spots| [spots; 4]).flat_map(|spots| random_game(&mut rng, spots))
    {
        let diagram = Diagram::of(&played.position());
        for line in diagram.lines() {
            let read =
                diagram.read(&diagram.write(&line)).unwrap_or_else(|error| panic!("{}: {error}", diagram.position()));
            assert_eq!(contents(&diagram.after(&read)), contents(&diagram.after(&line)));
        }
    }
}

#[test]
fn alike_boundaries_do_not_multiply_the_moves() {
    let loops: Vec<String> = (1..=30).map(|pair| format!("Z({})Z({})", 2 * pair, 2 * pair + 1)).collect();
    let position = parse(&format!("1{}.{}|{}", ".2".repeat(30), loops.join("."), loops.join("|")));
    assert!(Diagram::of(&position).lines().take(5000).count() < 5000);
}

#[test]
fn four_spots_last_from_eight_to_eleven_moves() {
    assert_eq!(LengthFinder::default().lengths(&parse("4")), Some([8, 11]));
    assert_eq!(LengthFinder::default().lengths(&parse("40")), None);
}

#[test]
#[ignore = "needs SPRAGUE_DATA"]
fn every_reference_land_has_its_lengths() {
    let mut finder = LengthFinder::default();
    for row in crate::data_lines("sprouts-lands.tsv") {
        let row: Vec<&str> = row.split('\t').collect();
        assert_eq!(
            finder.lengths(&parse(row[0])),
            Some([row[2], row[3]].map(|length| length.parse().unwrap())),
            "{row:?}"
        );
    }
}
