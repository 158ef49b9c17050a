//! The options that come from the tables of skeletons, against those of the plain rules.

use std::collections::BTreeSet;
use std::ops::ControlFlow::{Break, Continue};

use fastrand::Rng;
use sprague_core::{Budget, Convention, Game};
use sprague_sprouts::{Book, Land, Position, Scratch, Simplified};

use crate::common::{options, parse};
use crate::fingerprint::{fingerprint, fingerprints};
use crate::plain::Plain;

fn without_book() -> Simplified {
    Simplified::with_book(Convention::Normal, Box::leak(Box::new(Book::new(""))))
}

fn simplified_options(rules: &Simplified, land: &Land, scratch: &mut Scratch) -> Vec<Position> {
    let mut found = Vec::new();
    let _ = rules.options(land, scratch, |option| {
        found.push(option.iter().cloned().collect());
        Continue(())
    });
    found
}

/// Without a book, the options are those of the plain rules, with each `22` as `1`.
fn assert_plain_options(rules: &Simplified, position: &Position, scratch: &mut Scratch) {
    for land in rules.position(position.lands()) {
        let plain = options(&Position::from_iter([land.clone()]));
        let expected = fingerprints(plain.iter().map(|option| rules.position(option.lands()).into_iter().collect()));
        assert_eq!(fingerprints(simplified_options(rules, &land, scratch)), expected, "{land}");
    }
}

fn random_plain(rng: &mut Rng, max_spots: usize) -> Plain {
    let spots = rng.usize(2..=max_spots);
    let moves = rng.usize(..2 * spots);
    Plain::random(rng, spots, moves)
}

#[test]
fn random_lands_have_the_plain_options_also_with_tables_that_are_often_emptied() {
    let mut small = Budget::default();
    small.memory = 1 << 20;
    let mut rng = Rng::with_seed(5);
    for rules in [without_book().within(&Budget::default()), without_book().within(&small)] {
        let mut scratch = Scratch::default();
        for _ in 0..200 {
            assert_plain_options(&rules, &parse(&random_plain(&mut rng, 10).text()), &mut scratch);
        }
    }
}

/// One skeleton has other moves wherever other links of it are alike.
#[test]
fn moves_are_left_out_only_where_what_is_behind_the_links_is_alike() {
    let centres =
        ["A.B.C.D", "0*2.ABCD", "0.AB.CD", "0.A.B.CD", "1ABC.D", "A2BC2D", "aAaB.C.D", "aABaCD", "0.A1.B1.C.D"];
    let surroundings = [
        "2A|2B|2C|2D",
        "2A|2B|2C|0*2.D",
        "2A|0*2.B|2C|0*2.D",
        "0*2.A|0*3.B|0*2.C|0*2.D",
        "AB|CD",
        "AC|BD",
        "0.AD|0.BC",
        "ABC|2D",
        "A1B2|2C|2D",
        "ABCD",
        "ABDC",
        "AE|BF|2E|0*2.F|2C|2D",
    ];
    let rules = without_book();
    let mut scratch = Scratch::default();
    for centre in centres {
        for around in surroundings {
            assert_plain_options(&rules, &parse(&format!("{centre}|{around}")), &mut scratch);
        }
    }
}

#[test]
fn lands_at_and_past_each_limit_of_the_tables_have_the_plain_options() {
    let rules = without_book();
    let mut scratch = Scratch::default();
    for text in [
        // A move takes a region past the most corners, or back below them.
        "0.12212221121222",
        "0.12212221121222112",
        // The same for the most links.
        "1ABCDEFG|ABC|DE|FG",
        "ABCDEFGH|ABC|DE|FGH",
        // The same for the most symmetries.
        "0.A.B.C.D.E|2A|2B|2C|DE",
        "A.B.C.D.E.F|2A|2B|2C|DEF",
        // The same for the length of a key.
        "2A|A1B|B2C|C2D|D2E|E2F|F2G|G2H|H2I|I2J|J2K|K2L|L2M|M2N|0.N12",
        "2A|A1B|B2C|C2D|D2E|E2F|F2G|G2H|H2I|I2J|J2K|K2L|L2M|M2N|N2O|0.O12",
        // There are too many moves to rank.
        "0*200.1a2a.12.A|2A",
    ] {
        assert_plain_options(&rules, &parse(text), &mut scratch);
    }
}

#[test]
fn every_spelling_of_a_land_gets_one_key() {
    let rules = without_book();
    let mut rng = Rng::with_seed(6);
    let mut missed = 0;
    for _ in 0..1000 {
        let plain = random_plain(&mut rng, 8);
        let key_of = |plain: &Plain| Position::from_iter(rules.position(parse(&plain.text()).lands()));
        let original = key_of(&plain);
        let scrambled = key_of(&plain.scrambled(&mut rng));
        assert_eq!(fingerprint(&original), fingerprint(&scrambled), "{original} and {scrambled}");
        missed += usize::from(original != scrambled);
    }
    assert!(missed <= 10, "the canonical form missed {missed} duplicates");
}

/// A store keeps lands as text, and must find each again under the key that the search gave it.
#[test]
fn an_option_is_as_simple_as_the_book_allows_and_keeps_its_key_through_text() {
    for convention in [Convention::Normal, Convention::Misere] {
        let rules = Simplified::new(convention).with_max_small_lives(0);
        let mut rng = Rng::with_seed(7);
        let mut scratch = Scratch::default();
        let mut lands = BTreeSet::new();
        let mut texts: Vec<String> = (0..150).map(|_| random_plain(&mut rng, 9).text()).collect();
        // Some options of these are too large for the tables.
        texts.extend(["abcAcba1.aBCaDE|EA2|B2|DC2", "0*3.abcAcba1.B.C.D|DA2|BE|CF|FE"].map(String::from));
        for text in texts {
            for land in rules.position(parse(&text).lands()) {
                let options = simplified_options(&rules, &land, &mut scratch);
                lands.extend(options.iter().flat_map(Position::lands).cloned());
            }
        }
        assert!(lands.len() > 1000);
        for land in lands {
            let read = Land::read_as_written(&land.to_string()).unwrap();
            assert_eq!(rules.position_in(&read, &mut scratch), [land]);
        }
    }
}

#[test]
fn one_scratch_space_serves_two_books_in_turn() {
    let books = [Simplified::new(Convention::Normal), Simplified::new(Convention::Misere).with_max_small_lives(0)];
    let mut rng = Rng::with_seed(8);
    let mut shared = Scratch::default();
    for rules in books.iter().cycle().take(60) {
        for land in rules.position(parse(&random_plain(&mut rng, 7).text()).lands()) {
            let expected = simplified_options(rules, &land, &mut Scratch::default());
            assert_eq!(simplified_options(rules, &land, &mut shared), expected, "{land}");
        }
    }
}

#[test]
fn no_text_is_no_land() {
    assert!(Land::read_as_written(" ").is_err());
}

#[test]
fn the_options_of_a_land_do_not_depend_on_where_earlier_searches_stopped() {
    let rules = Simplified::new(Convention::Normal);
    let mut scratch = Scratch::default();
    // Some options of this land are too large for the tables.
    let land = &rules.position(parse("0*3.abcAcba1.B.C.D|DA2|BE|CF|FE").lands())[0];
    let sorted_options = |scratch: &mut Scratch| {
        let mut options = simplified_options(&rules, land, scratch);
        options.sort();
        options
    };
    let expected = sorted_options(&mut scratch);
    for stop in (0..expected.len()).step_by(expected.len() / 8) {
        let mut count = 0;
        let _ = rules.options(land, &mut scratch, |_| {
            count += 1;
            if count > stop { Break(()) } else { Continue(()) }
        });
        assert_eq!(sorted_options(&mut scratch), expected);
    }
}
