//! Tests of the rules, and of proofs made by brute force from them.

use std::collections::{BTreeSet, HashMap};
use std::num::NonZeroUsize;
use std::ops::ControlFlow::Continue;

use fastrand::Rng;

use crate::alike::Parts;
use crate::canonical::canonical;
use crate::land::{Land, PLUS, fingerprint, parts};
use crate::moves::each_option;
use crate::rules::Rules;
use crate::trees::{END, STAR, Trees};
use crate::{Error, Progress, Verdict, Version, notation, verify};

fn land(text: &str) -> Land {
    notation::read_land(text, Version::One, 1).unwrap()
}

fn options(land: &Land) -> BTreeSet<Vec<Land>> {
    let mut options = BTreeSet::new();
    let _ = each_option::<()>(land, Version::One, |option| {
        let mut lands: Vec<_> = parts(option, PLUS).map(canonical).collect();
        lands.sort();
        options.insert(lands);
        Continue(())
    });
    options
}

fn sum_options(sum: &[Land]) -> BTreeSet<Vec<Land>> {
    let mut all = BTreeSet::new();
    for (index, land) in sum.iter().enumerate() {
        for option in options(land) {
            let mut option = [&sum[..index], &sum[index + 1..], &option].concat();
            option.sort();
            all.insert(option);
        }
    }
    all
}

/// Gives each sum below this one a value, computed from the values of its options.
fn evaluate(
    sum: &[Land],
    values: &mut HashMap<Vec<Land>, usize>,
    rule: &mut impl FnMut(BTreeSet<usize>) -> usize,
) -> usize {
    if let Some(&value) = values.get(sum) {
        return value;
    }
    let options = sum_options(sum).iter().map(|option| evaluate(option, values, rule)).collect();
    let value = rule(options);
    values.insert(sum.to_vec(), value);
    value
}

fn mex(values: BTreeSet<usize>) -> usize {
    (0..).find(|value| !values.contains(value)).unwrap()
}

fn misere_lost(options: BTreeSet<usize>) -> usize {
    usize::from(!options.is_empty() && !options.contains(&1))
}

/// The sums that can come from a position, sorted, with their values.
fn solve(text: &str, mut rule: impl FnMut(BTreeSet<usize>) -> usize) -> (usize, Vec<(Vec<Land>, usize)>) {
    let mut values = HashMap::new();
    let value = evaluate(&[land(text)], &mut values, &mut rule);
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort();
    (value, values)
}

fn lands_from(text: &str) -> BTreeSet<Land> {
    solve(text, mex).1.into_iter().flat_map(|(sum, _)| sum).collect()
}

/// OEIS A164951.
#[test]
fn counts_the_known_game_trees() {
    for (spots, expected) in [(2, 10), (3, 55), (4, 713), (5, 10_461)] {
        let mut trees = HashMap::new();
        solve(&format!("0*{spots}"), |options| {
            let next = trees.len();
            *trees.entry(options).or_insert(next)
        });
        assert_eq!(trees.len(), expected, "{spots} spots");
    }
}

#[test]
fn tells_near_twins_apart() {
    assert_eq!(solve("2.2.A.B|2A|2B", mex).0, 1);
    assert_eq!(solve("2.2.AB|2A|2B", mex).0, 2);
    // A region is mirrored only as a whole.
    assert_ne!(land("12A.12B|2A|2B"), land("12A.21B|2A|2B"));
    assert_eq!(land("12A.12B|2A|2B"), land("21A.21B|2A|2B"));
    assert_eq!(land("1ABC|2ABC"), land("1ABC|2CBA"));
}

#[test]
fn reduces_input() {
    for (text, reduced) in [("1aa1", "121"), ("abba", "22"), ("0.A|A", "0.2"), ("a2a2", "222"), ("1.2", "12")] {
        assert_eq!(notation::write(&land(text)), notation::write(&land(reduced)));
    }
    assert_eq!(land("0.0*2.Z(1)Z(26)|AZ(26)"), land("0*3.AB|AB"));
    assert_eq!(land("1m(1)1a"), land("1b1b"));
}

/// Another spelling of a land that has no names beyond the alphabet.
fn respell(text: &str, rng: &mut Rng) -> String {
    let mut names: Vec<char> = ('A'..='Y').collect();
    rng.shuffle(&mut names);
    let mut regions = Vec::new();
    for region in text.split('|') {
        let (mirror, mut boundaries) = (rng.bool(), Vec::new());
        for boundary in region.split('.') {
            let rename = |c: char| if c.is_ascii_uppercase() { names[c as usize - 'A' as usize] } else { c };
            let mut walk: Vec<char> = boundary.chars().map(rename).collect();
            if !boundary.starts_with('0') {
                walk.rotate_left(rng.usize(..boundary.len()));
                if mirror {
                    walk.reverse();
                }
            }
            boundaries.push(String::from_iter(walk));
        }
        rng.shuffle(&mut boundaries);
        regions.push(boundaries.join("."));
    }
    rng.shuffle(&mut regions);
    regions.join("|")
}

fn assert_one_form(text: &str, rng: &mut Rng) {
    let expected = land(text);
    for _ in 0..5 {
        let other = respell(text, rng);
        assert_eq!(land(&other), expected, "{text} and {other}");
        assert_eq!(
            fingerprint(parts(&notation::read(&other, Version::One, 1).unwrap(), PLUS).next().unwrap()),
            fingerprint(&expected)
        );
    }
}

#[test]
fn spellings_of_real_lands_share_a_form() {
    let mut rng = Rng::with_seed(1);
    lands_from("0*4").iter().for_each(|land| assert_one_form(&notation::write(land), &mut rng));
}

/// All regions look alike here, so that ranking alone decides little.
#[test]
fn spellings_of_regular_lands_share_a_form() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..2000 {
        let mut corners: Vec<char> = ('A'..).take(2 * rng.usize(2..=5)).flat_map(|name| [name; 2]).collect();
        rng.shuffle(&mut corners);
        let shape = ["wxyz", "wx.yz", "w.x.y.z", "1wx.1yz", "w.xyz"][rng.usize(..5)];
        let region = |names: &[char]| shape.chars().map(|c| "wxyz".find(c).map_or(c, |i| names[i])).collect();
        let text = corners.chunks(4).map(region).collect::<Vec<String>>().join("|");
        if notation::read_land(&text, Version::One, 1).is_ok() {
            assert_one_form(&text, &mut rng);
        }
    }
}

/// Trying every order of the links would not end on these.
#[test]
fn copes_with_many_symmetries() {
    for (hub, leaf) in [("x", "2x"), ("xy", "xy"), ("2xy", "xy"), ("1x2y", "0.x.y"), ("12x", "1x")] {
        let fill = |shape: &str, i| shape.replace('x', &format!("Z({i})")).replace('y', &format!("Z({})", i + 100));
        let hub = (1..=24).map(|i| fill(hub, i)).collect::<Vec<_>>().join(".");
        let leaves = (1..=24).map(|i| fill(leaf, i)).collect::<Vec<_>>().join("|");
        assert_eq!(land(&format!("{hub}|{leaves}")), land(&format!("{leaves}|{hub}")));
    }
}

#[test]
fn simplifies_trees() {
    let mut trees = Trees::default();
    let two = trees.with_options(vec![END, STAR]).unwrap();
    assert_eq!(trees.with_options(vec![STAR]).unwrap(), END);
    assert_eq!(trees.with_options(vec![END, STAR, two]).unwrap(), two ^ STAR);
    assert_eq!(trees.with_options(vec![END, two]).unwrap(), STAR);
    // In normal play both would be 0.
    assert_ne!(trees.with_options(vec![two]).unwrap(), END);
    assert_ne!(trees.sum(two, two).unwrap(), END);
}

fn run(
    convention: &str,
    position: &str,
    first_wins: bool,
    claims: &[String],
    threads: usize,
) -> Result<Verdict, Error> {
    let winner = if first_wins { "first" } else { "second" };
    let head = format!("sprague-proof 1\ngame sprouts\nconvention {convention}\nposition {position}\nwinner {winner}");
    let text = format!("{head}\n{}\nend\n", claims.join("\n"));
    verify(text.as_bytes(), NonZeroUsize::new(threads).unwrap(), &Progress::default())
}

#[test]
fn accepts_true_nimbers_and_no_others() {
    let nimbers: Vec<_> = lands_from("0*3").iter().map(|land| notation::write(land)).collect();
    let nimbers: Vec<_> = nimbers.into_iter().map(|land| (solve(&land, mex).0, land)).collect();
    let claims: Vec<_> = nimbers.iter().map(|(nimber, land)| format!("{land} {nimber}")).collect();
    assert_eq!(run("normal", "0*3", true, &claims, 2).unwrap().claims, claims.len() as u64);
    assert!(matches!(run("normal", "0*3", false, &claims, 2), Err(Error::Invalid { line: 5, .. })));
    for (index, (nimber, land)) in nimbers.iter().enumerate() {
        let mut claims = claims.clone();
        claims[index] = format!("{land} {}", nimber ^ (1 + index % 3));
        let [one, many] = [1, 4].map(|threads| run("normal", "0*3", true, &claims, threads).unwrap_err().to_string());
        assert_eq!(one, many);
    }
}

#[test]
fn accepts_true_misere_claims_and_no_others() {
    let write = |sum: &[Land]| sum.iter().map(|land| notation::write(land)).collect::<Vec<_>>().join("+");
    let (lost, sums) = solve("0*3", misere_lost);
    assert_eq!(lost, 1);
    // With no small lands, and with all those below 2 spots.
    for small in [BTreeSet::new(), lands_from("0*2")] {
        let small = small.iter().map(|land| format!("small {}", notation::write(land)));
        let lost = sums.iter().filter(|sum| sum.1 == 1).map(|sum| format!("lost {}", write(&sum.0)));
        let claims: Vec<_> = small.chain(lost).collect();
        run("misere", "0*3", false, &claims, 2).unwrap();
        assert!(matches!(run("misere", "0*3", true, &claims, 2), Err(Error::Invalid { line: 5, .. })));
        for (sum, _) in sums.iter().filter(|sum| sum.1 == 0 && !sum.0.is_empty()) {
            let claims = [&claims[..], &[format!("lost {}", write(sum))]].concat();
            assert!(matches!(run("misere", "0*3", false, &claims, 2), Err(Error::Invalid { .. })));
        }
    }
}

/// Each link takes a level of recursion, and needs a name beyond the alphabet.
#[test]
fn copes_with_a_large_symmetric_land() {
    let hub: Vec<_> = (1..=80).map(|i| format!("Z({i})")).collect();
    let text = format!("{}|2{}", hub.join("."), hub.join("|2"));
    assert_eq!(land(&notation::write(&land(&text))), land(&text));
}

/// A region with these links, and at most six other lives.
fn random_region(links: &str, rng: &mut Rng) -> String {
    let shapes = ["0", "1", "2", "22", "12", "222", "a2a2", "0.2", "1.2", "2.2", "1.1", "1a1a", "2.2.2", "1.22"];
    let mut text = shapes[rng.usize(..shapes.len())].to_owned();
    for link in links.chars() {
        let at = rng.usize(..=text.len());
        if rng.bool() || text[at.saturating_sub(1)..].contains('0') {
            text += &format!(".{}{link}", ["", "", "2"][rng.usize(..3)]);
        } else {
            text.insert(at, link);
        }
    }
    text
}

/// The nimbers come from the moves of version 1, which know nothing of ports.
#[test]
fn rules_that_pass_agree_with_brute_force() {
    let one = ["2A", "1A", "0.A", "12A", "12aAa", "1.2.A", "2AC|1C", "AC.D|2CD"];
    let two = ["AB", "2AB", "1A2B", "12AB", "0.A.B", "2A|1B", "12A|2B", "aAaB", "AC|1.B.C"];
    let (mut rng, test, mut values, mut passed) = (Rng::with_seed(4), Parts::default(), HashMap::new(), 0);
    let mut nimber = |land: Land| evaluate(&[land], &mut values, &mut mex) as u64;
    for (links, contexts) in [("A", &one[..]), ("AB", &two[..])] {
        let regions: BTreeSet<_> = (0..120).map(|_| random_region(links, &mut rng)).collect();
        for (g, h) in regions.iter().flat_map(|g| regions.iter().map(move |h| (g, h))).filter(|(g, h)| g != h) {
            let [first, second] = [g, h].map(|text| notation::read_region(text, 1).unwrap());
            let Some(gap) = test.gap_if_alike(&first, &second) else { continue };
            passed += 1;
            let mut rules = Rules::default();
            let usable = rules.read(&[g, h, &gap.to_string()], 1).is_ok();
            for context in contexts {
                let text = format!("{g}|{context}");
                let expected = nimber(land(&text));
                assert_eq!(nimber(land(&format!("{h}|{context}"))) ^ gap, expected, "{g} and {h} in {context}");
                let before = notation::read_land(&text, Version::Two, 1).unwrap();
                let (heaps, after) = rules.apply(&before);
                assert_eq!(nimber(canonical(&after)) ^ heaps, expected, "{g} to {h} in {context}");
                assert!(!usable || canonical(&first) == canonical(&second) || after != before, "{g} stays");
            }
        }
    }
    assert!(passed > 200, "{passed}");
}

#[test]
fn replaces_a_region_once_by_the_first_rule_with_links_in_either_order() {
    let mut rules = Rules::default();
    for rule in [["0.1A.B", "1A.2B", "1"], ["0.1B.A", "2AB", "0"], ["1A.2B", "2AB", "0"]] {
        rules.read(&rule, 1).unwrap();
    }
    for (before, expected) in [("0.1A.B|0.A|2B", "1A.2B|0.A|2B"), ("0.1B.A|0.A|2B", "1B.2A|0.A|2B")] {
        let (heaps, after) = rules.apply(&land(before));
        assert_eq!((heaps, canonical(&after)), (1, land(expected)));
    }
}
