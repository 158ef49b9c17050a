//! Simplified lands against the plain rules.

use std::collections::{BTreeSet, HashMap};
use std::ops::ControlFlow::Continue;

use fastrand::Rng;
use sprague_core::{Convention, Game, Nimber};
use sprague_sprouts::{Book, Land, Position, Simplified, Sprouts};

use crate::common::{options, parse};

/// The nimber of a sum, straight from the definition.
fn nimber<G: Game<Component = Land>>(game: &G, lands: &[Land], known: &mut HashMap<Land, Nimber>) -> Nimber {
    let mut sum = 0;
    for land in lands {
        if !known.contains_key(land) {
            let mut values = Vec::new();
            let _ = game.options(land, &mut G::Scratch::default(), |option| {
                values.push(nimber(game, option, known));
                Continue(())
            });
            known.insert(land.clone(), (0..).find(|value| !values.contains(value)).unwrap());
        }
        sum ^= known[land];
    }
    sum
}

/// Whether the mover wins in misère play, straight from the definition.
fn wins_misere(position: &Position, known: &mut HashMap<Position, bool>) -> bool {
    if let Some(&wins) = known.get(position) {
        return wins;
    }
    let options = options(position);
    let wins = options.is_empty() || options.iter().any(|option| !wins_misere(option, known));
    known.insert(position.clone(), wins);
    wins
}

/// The simplified position, in the spelling of the plain rules.
fn simplified(rules: &Simplified, text: &str) -> Position {
    parse(&Position::from_iter(rules.position(parse(text).lands())).to_string())
}

fn rules_of(book: &'static str) -> Simplified {
    Simplified::with_book(Convention::Normal, Box::leak(Box::new(Book::new(book))))
}

#[test]
fn every_land_of_five_spots_keeps_its_nimber() {
    let rules = Simplified::new(Convention::Normal);
    let mut plain = HashMap::new();
    let mut simplified = HashMap::new();
    nimber(&Sprouts, Position::start(5).lands(), &mut plain);
    for (land, &value) in &plain {
        let lands = rules.position(std::slice::from_ref(land));
        assert_eq!(nimber(&rules, &lands, &mut simplified), value, "{land}");
    }
    assert!(4 * simplified.len() < 3 * plain.len(), "{} of {}", simplified.len(), plain.len());
}

#[test]
fn every_land_of_four_spots_keeps_its_misere_winner_in_some_sums() {
    let rules = Simplified::new(Convention::Misere);
    let mut lands = HashMap::new();
    nimber(&Sprouts, Position::start(4).lands(), &mut lands);
    let mut known = HashMap::new();
    for beside in ["!", "1.", "2AB|AB", "2AB|AB+2AB|AB", "0*2"].map(parse) {
        for land in lands.keys() {
            let plain = [std::slice::from_ref(land), beside.lands()].concat();
            let simplified = Position::from_iter(rules.position(&plain));
            let plain = Position::from_iter(plain);
            assert_eq!(wins_misere(&simplified, &mut known), wins_misere(&plain, &mut known), "{plain}");
        }
    }
}

#[test]
fn the_lands_that_stand_for_a_heap_have_its_nimber() {
    for heap in 0..=3 {
        assert_eq!(nimber(&Sprouts, Land::of_heap(heap), &mut HashMap::new()), heap);
    }
}

#[test]
fn a_part_that_only_looks_like_a_rule_stays() {
    let rules = rules_of("CDA|0.CD CDE|CD|AE 0");
    assert_eq!(simplified(&rules, "0*5.A|CDA|0.CD"), parse("0*5.A|CDE|CD|AE"));
    // These are the same regions, linked in another way.
    assert_eq!(simplified(&rules, "0*5.ABD|CBA|0.CD"), parse("0*5.ABD|CBA|0.CD"));
}

#[test]
fn a_rule_minds_which_port_is_which() {
    let rules = rules_of("CB|0.AC 2CA|BC 0");
    assert_eq!(simplified(&rules, "0*5.A|0*6.B|CB|0.AC"), parse("0*5.A|0*6.B|2CA|BC"));
    assert_eq!(simplified(&rules, "0*6.A|0*5.B|CB|0.AC"), parse("0*6.A|0*5.B|2CA|BC"));
}

#[test]
fn rules_are_applied_until_none_is_left_and_may_split_a_land() {
    let rules = rules_of("0.A 2A 0\n2CA|2C 2A 1\n2CB|C2A 2A+2B 1");
    assert_eq!(simplified(&rules, "0*5.A|2CA|0.C"), parse("0*5.A|2A+1"));
    assert_eq!(rules.log().used(), ["0.A 2A 0", "2CA|2C 2A 1"]);
    rules.log().clear();
    assert_eq!(simplified(&rules, "0*5.A|0*6.B|2CB|C2A"), parse("0*5.A|2A+0*6.B|2B+1"));
    assert_eq!(rules.log().used(), ["2CB|C2A 2A+2B 1"]);
}

/// Masks of links have 64 bits, so here many letters share one.
#[test]
fn a_land_with_hundreds_of_links_is_simplified_soundly() {
    let links: Vec<String> = (1..=150).map(|number| format!("Z({number})")).collect();
    let leaves: Vec<String> = links.iter().map(|link| format!("0.{link}")).collect();
    let text = format!("{}|{}", links.concat(), leaves.join("|"));
    let simplified = simplified(&rules_of("0.A 2A 0"), &text).to_string();
    let leaves: Vec<&str> = simplified.split('|').skip(1).collect();
    assert_eq!(leaves.len(), 150);
    assert!(leaves.iter().any(|leaf| !leaf.starts_with("0.")));
}

#[test]
fn a_boundary_of_two_twos_has_the_options_of_a_one() {
    let mut rng = Rng::with_seed(22);
    let without_book = rules_of("");
    for _ in 0..50 {
        let mut random_boundary = || rng.choice(["0", "1", "2", "12", "1a1a", "222"]).unwrap();
        let beside = [random_boundary(), random_boundary(), random_boundary()].join(".");
        let pair = parse(&format!("22.{beside}"));
        let one = parse(&format!("1.{beside}"));
        assert_eq!(simplified(&without_book, &pair.to_string()), one);
        let mut known = HashMap::new();
        let mut values = |position: &Position| {
            let small = options(position).into_iter().filter(|option| option.lives() < 11);
            small.map(|option| nimber(&Sprouts, option.lands(), &mut known)).collect::<BTreeSet<_>>()
        };
        assert_eq!(values(&pair), values(&one), "{beside}");
    }
}
