//! The test that proves a rule, and the forms that rules give, against brute force.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::alike::Parts;
use super::brute_force::{Evaluator, Sum, lands_below, mex, misere_outcome};
use crate::canonical::canonical;
use crate::forest::Forest;
use crate::land::{Position, half_lives, lands};
use crate::notation::{read_part, read_position, write_position};
use crate::rules::{Form, RuleBook};
use crate::trees::Trees;
use crate::version::Version;
use crate::workers::Workers;
use crate::{Progress, Resources};

/// Rules that hold in both conventions.
const TRUE_RULES: [(&str, &str, u64); 12] = [
    ("0.A", "2A", 0),
    ("1A", "2A", 1),
    ("22A", "2A", 1),
    ("a1aA", "2A", 0),
    ("0.AB", "2AB", 0),
    ("1.AB", "2AB", 1),
    ("CA|0.C", "CA|2C", 0),
    ("ACB|0.C", "ABC|2C", 0),
    ("2CB|C2A", "2A+2B", 1),
    ("2CB|CD2|AD", "CA|2C+2B", 1),
    ("CD.2E|CD|E2A", "CD2|CD+2A", 1),
    ("CA|DC|0.BD", "C2B|DC|AD", 0),
];
/// Boundaries with no links and at most four lives.
const SHAPES: [&str; 10] = ["0", "1", "2", "22", "12", "222", "a2a2", "1.2", "2.2", "1a1a"];
/// Games to play beside a position in misère play, where they may tell more than a Nim heap does.
const NEIGHBOURS: [&str; 3] = ["", "+1", "+ABC|ABC"];
/// With more lives in a random part, brute force takes too long.
const MAX_PART_LIVES: u16 = 6;

type Values = Evaluator<fn(BTreeSet<u64>) -> u64>;

fn part(text: &str) -> Position {
    read_part(text, 1).unwrap()
}

fn position(text: &str) -> Position {
    read_position(text, Version::LATEST, 1).unwrap()
}

fn sum_of(form: &Form) -> Sum {
    let mut sum: Sum = form.lands.iter().map(|land| canonical(land)).collect();
    sum.sort();
    sum
}

fn book_of(rules: &[(&str, &str, u64)]) -> RuleBook {
    let mut book = RuleBook::new(&Workers::new(Resources::default(), &Progress::default()));
    for &(first, second, heap) in rules {
        book.add(&part(first), &part(second), heap);
    }
    book
}

/// Proves rules by their trees, and makes sure that the second way agrees.
struct BothWays {
    forest: Forest,
    proved: RuleBook,
    parts: Parts,
}

impl BothWays {
    fn new(misere: bool) -> Self {
        let forest = Forest::new(Trees::new(misere), &Workers::new(Resources::default(), &Progress::default()));
        Self { forest, proved: book_of(&TRUE_RULES[..6]), parts: Parts::new(misere) }
    }

    fn gap_if_alike(&self, g: &Position, h: &Position) -> Option<u64> {
        let [g_tree, h_tree] = [g, h].map(|side| self.forest.tree_of_position(side, &self.proved).unwrap());
        let gap = (g_tree.root() == h_tree.root()).then(|| u64::from(g_tree.heap() ^ h_tree.heap()));
        assert_eq!(gap, self.parts.gap_if_alike(g, h), "{g:?} and {h:?}");
        gap
    }
}

#[test]
#[ignore = "slow"]
fn every_rule_of_both_books_holds_both_ways() {
    let normal = include_str!("../../../sprouts/src/equivalence/normal.txt");
    let misere = include_str!("../../../sprouts/src/equivalence/misere.txt");
    for (book, is_misere) in [(normal, false), (misere, true)] {
        let parts = BothWays::new(is_misere);
        for rule in book.lines().filter(|line| !line.starts_with('#')) {
            let words: Vec<&str> = rule.split(' ').collect();
            assert_eq!(parts.gap_if_alike(&part(words[0]), &part(words[1])), words[2].parse().ok(), "{rule}");
        }
    }
}

/// Plays sums out in one convention.
struct BruteForce {
    misere: bool,
    values: Values,
}

impl BruteForce {
    fn new(misere: bool) -> Self {
        Self { misere, values: Evaluator::new(if misere { misere_outcome } else { mex }) }
    }

    /// The nimber or the misère outcome of some lands beside a heap.
    fn value(&mut self, mut sum: Sum, heap: u64) -> u64 {
        if !self.misere {
            return sum.into_iter().fold(heap, |nimber, land| nimber ^ self.values.value_of_land(land));
        }
        assert!(heap <= 1);
        if heap == 1 {
            sum.extend(lands(&position("1")).map(canonical));
        }
        sum.sort();
        self.values.value_of_sum(&sum)
    }

    fn value_of_text(&mut self, text: &str, heap: u64) -> u64 {
        self.value(lands(&position(text)).map(canonical).collect(), heap)
    }

    /// Asserts that `g` acts like `h` beside the heap, in some random surroundings.
    fn assert_agree(&mut self, g: &str, h: &str, heap: u64, rng: &mut Rng) {
        for _ in 0..3 {
            let outside = random_part(if g.contains('B') { "AB" } else { "A" }, 'X', rng);
            let neighbour = if self.misere { rng.choice(NEIGHBOURS).unwrap() } else { "" };
            // Regions that share no letter fall into separate lands as they are read.
            let [with_g, with_h] = [g, h].map(|side| format!("{}|{outside}{neighbour}", side.replace('+', "|")));
            assert_eq!(self.value_of_text(&with_g, 0), self.value_of_text(&with_h, heap), "{with_g} and {with_h}");
        }
    }
}

/// One of the shapes, with these links added at random.
fn random_region(links: &str, rng: &mut Rng) -> String {
    let mut text = rng.choice(SHAPES).unwrap().to_owned();
    for link in links.chars() {
        let place = rng.usize(..=text.len());
        if rng.bool() || text.contains('0') {
            text += &format!(".{link}");
        } else {
            text.insert(place, link);
        }
    }
    text
}

/// A part with these ports and at most [`MAX_PART_LIVES`]. It has one region, or two that share the link `inner`.
fn random_part(ports: &str, inner: char, rng: &mut Rng) -> String {
    loop {
        let text = random_regions(ports, inner, rng);
        if half_lives(&part(&text)) <= 2 * MAX_PART_LIVES {
            return text;
        }
    }
}

fn random_regions(ports: &str, inner: char, rng: &mut Rng) -> String {
    if rng.bool() {
        return random_region(ports, rng);
    }
    let (near_ports, far_ports) = ports.split_at(rng.usize(..=ports.len()));
    let near = random_region(&format!("{near_ports}{inner}"), rng);
    let far = rng.choice(["1", "2", "2."]).unwrap();
    format!("{near}|{far}{far_ports}{inner}")
}

#[test]
fn parts_that_are_alike_agree_with_brute_force() {
    let mut rng = Rng::with_seed(4);
    for misere in [false, true] {
        let parts = BothWays::new(misere);
        let mut brute_force = BruteForce::new(misere);
        for ports in ["A", "AB"] {
            let texts: BTreeSet<String> = (0..100).map(|_| random_part(ports, 'C', &mut rng)).collect();
            let mut alike = 0;
            for g in &texts {
                for h in texts.iter().take_while(|&h| h < g) {
                    if let Some(gap) = parts.gap_if_alike(&part(g), &part(h)) {
                        brute_force.assert_agree(g, h, gap, &mut rng);
                        alike += 1;
                    }
                }
            }
            assert!(alike > 20, "{alike}");
        }
    }
}

/// The text with one vertex changed or added, or as it is if the choice falls on a letter.
fn change_a_vertex(text: &str, rng: &mut Rng) -> String {
    let index = rng.usize(..text.len());
    let new_vertices = match &text[index..=index] {
        "0" => rng.choice(["1", "2", "0.2"]),
        "1" => rng.choice(["2", "12"]),
        "2" => rng.choice(["1", "22"]),
        other => Some(other),
    };
    format!("{}{}{}", &text[..index], new_vertices.unwrap(), &text[index + 1..])
}

#[test]
fn changed_rules_are_refused_unless_brute_force_agrees() {
    let mut rng = Rng::with_seed(5);
    for misere in [false, true] {
        let parts = BothWays::new(misere);
        let mut brute_force = BruteForce::new(misere);
        let mut refused = 0;
        for (first, second, heap) in TRUE_RULES {
            assert_eq!(parts.gap_if_alike(&part(first), &part(second)), Some(heap), "{first}");
            brute_force.assert_agree(first, second, heap, &mut rng);
            for _ in 0..20 {
                let mut g = first.to_owned();
                let mut h = second.to_owned();
                let mut k = heap;
                match rng.u8(..5) {
                    0 => k ^= rng.u64(1..4),
                    1 => h = rng.choice(TRUE_RULES).unwrap().1.to_owned(),
                    2 => g = change_a_vertex(first, &mut rng),
                    3 => h = change_a_vertex(second, &mut rng),
                    _ => h = second.replace('A', "#").replace('B', "A").replace('#', "B"),
                }
                if parts.gap_if_alike(&part(&g), &part(&h)) == Some(k) {
                    brute_force.assert_agree(&g, &h, k, &mut rng);
                } else {
                    refused += 1;
                }
            }
        }
        assert!(refused > 100, "{refused}");
    }
}

#[test]
fn all_forms_of_a_land_have_its_value() {
    let book = book_of(&TRUE_RULES);
    for misere in [false, true] {
        let mut brute_force = BruteForce::new(misere);
        let mut changed = 0;
        for land in lands_below("0*4") {
            let text = write_position(&land);
            let expected = brute_force.value(vec![land], 0);
            let greedy = book.greedy_form(&position(&text));
            let forms = book.all_forms(&position(&text));
            assert!(forms.iter().any(|form| form.lands == sum_of(&greedy) && form.heap == greedy.heap), "{text}");
            for form in &forms {
                assert_eq!(brute_force.value(sum_of(form), form.heap), expected, "{text}");
                assert!(half_lives(&form.lands.concat()) <= half_lives(&position(&text)));
            }
            changed += usize::from(forms.len() > 1);
        }
        assert!(changed > 100, "{changed}");
    }
}

/// Asserts that the forms of the first text are just these texts. The rules need not be true.
#[track_caller]
fn assert_forms(rules: &[(&str, &str, u64)], texts: &[&str]) {
    let found: BTreeSet<Sum> = book_of(rules).all_forms(&position(texts[0])).iter().map(sum_of).collect();
    let expected = texts.iter().map(|text| sum_of(&book_of(&[]).greedy_form(&position(text)))).collect();
    assert_eq!(found, expected);
}

#[test]
fn applies_a_rule_with_its_ports_in_either_order() {
    let rule = [("0.1A.B", "1A.2B", 0)];
    assert_forms(&rule, &["0.1A.B|0.A|2B", "1A.2B|0.A|2B"]);
    assert_forms(&rule, &["0.1B.A|0.A|2B", "1B.2A|0.A|2B"]);
    assert_forms(&[("0.AB", "1A.B", 0)], &["0.AB|0.A|2B", "1A.B|0.A|2B", "1B.A|0.A|2B"]);
}

#[test]
fn applies_a_rule_to_several_regions_and_splits_the_land() {
    let rule = [("2CB|C2A", "2A+2B", 1)];
    assert_forms(&rule, &["0.A|2AC|2CB|1B", "0.A|2A+2B|1B"]);
    assert_forms(&rule, &["0.AB|2AC|2CB", "0.AB|2A|2B"]);
    // Here the two ports would be one link, and then the regions would have a third link.
    assert_forms(&rule, &["2AC|2CA"]);
    assert_forms(&rule, &["0.A|2AC|DCB|1B|1D"]);
}

#[test]
fn ends_when_rules_go_round_in_a_circle() {
    let rules = [("1A", "22A", 0), ("22A", "1A", 0)];
    assert_forms(&rules, &["0.A|1A", "0.A|22A"]);
    assert_eq!(book_of(&rules).greedy_form(&position("0.A|1A")).lands.len(), 1);
}
