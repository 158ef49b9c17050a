//! Take-and-break games against a plain mex over all moves.

use std::ops::ControlFlow::{Break, Continue};

use num_bigint::BigUint;
use sprague_core::Meter;
use sprague_heaps::octal::{Code, Cut, Law, Means, Octal, cuts};

fn plain(code: &Code, last: usize) -> Vec<u64> {
    let ((once, cycle), mut values) = (code.digits(), Vec::<usize>::new());
    for heap in 0..=last {
        let mut seen = vec![false; 2 * values.iter().max().unwrap_or(&0) + 2];
        for (taken, digit) in once.iter().chain(cycle.iter().cycle()).take(heap + 1).enumerate() {
            let left = heap - taken;
            seen[0] |= digit & 1 != 0 && left == 0;
            if digit & 2 != 0 && left > 0 {
                seen[values[left]] = true;
            }
            for a in (1..=if digit & 4 != 0 { left / 2 } else { 0 }).filter(|a| !code.is_unequal() || 2 * a != left) {
                seen[values[a] ^ values[left - a]] = true;
            }
            for a in 1..=if digit & 8 != 0 { left / 3 } else { 0 } {
                (a..=(left - a) / 2).for_each(|b| seen[values[a] ^ values[b] ^ values[left - a - b]] = true);
            }
        }
        values.push(seen.iter().position(|seen| !seen).unwrap());
    }
    values.into_iter().map(|value| value as u64).collect()
}

fn start(code: &Code, threads: usize, vectors: bool) -> Octal {
    Octal::new(code, Means { memory: 1 << 25, threads, vectors })
}

fn reach(octal: &mut Octal, last: usize) -> Option<Law> {
    while octal.step(last as u64, &Meter::default()).unwrap() {}
    octal.look(&Meter::default()).unwrap()
}

fn values(mut octal: Octal, last: usize) -> Vec<u64> {
    reach(&mut octal, last);
    (0..=last as u64).map(|heap| octal.known_small(heap).unwrap()).collect()
}

fn assert_least_law(law: Law, values: &[u64], code: &Code) {
    let (start, length) = (law.period.preperiod as usize, law.period.length as usize);
    let holds = |at: usize, length: usize, saltus: u64| values[at] + saltus == values[at + length];
    assert!((start..values.len() - length).all(|at| holds(at, length, law.saltus)), "{code}: {law:?}");
    assert!(start == 0 || !holds(start - 1, length, law.saltus), "{code}: {law:?}");
    for shorter in (1..length).filter(|shorter| length % shorter == 0) {
        let saltus = law.saltus * shorter as u64 / length as u64;
        assert!(!(start..values.len() - shorter).all(|at| holds(at, shorter, saltus)), "{code}: {law:?}");
    }
}

fn check_three_digits(first: u8) {
    for code in (0..512).map(|digits| format!("{first}.{digits:03o}").parse::<Code>().unwrap()) {
        let expected = plain(&code, 2000);
        for vectors in [true, false] {
            assert_eq!(values(start(&code, 1, vectors), 2000), expected, "{code}");
        }
        let mut checked = None;
        for last in 0..=200 {
            let Some(law) = reach(&mut start(&code, 1, true), last) else { continue };
            assert!(law.proved_at <= last as u64);
            if checked.replace(law) != Some(law) {
                assert_least_law(law, &expected, &code);
                assert_eq!(reach(&mut start(&code, 1, true), law.proved_at as usize), Some(law), "{code}");
            }
        }
    }
}

#[test]
fn all_codes_of_three_digits_have_plain_values_and_no_false_period() {
    check_three_digits(0);
}

#[test]
fn so_do_those_that_split_without_taking() {
    check_three_digits(4);
}

#[test]
fn long_runs_have_plain_values_by_every_method() {
    let named = [
        "0.104", "0.106", "0.16", "0.56", "0.127", "0.354", "0.376", "0.6", "0.007", "4.064", "4.404", "0.054", "0.454",
    ];
    for code in named.map(|code| code.parse().unwrap()).into_iter().chain([Code::grundy()]) {
        let expected = plain(&code, 24_000);
        for (threads, vectors) in [(1, true), (1, false), (3, true)] {
            assert!(values(start(&code, threads, vectors), 24_000) == expected, "{code}, {threads} threads");
        }
    }
}

fn random_code(rng: &mut fastrand::Rng) -> Code {
    let base = [8, 16][rng.usize(..2)];
    let mut digits = |most: usize| (0..rng.usize(1..=most)).map(|_| rng.digit(base)).collect::<String>();
    let (once, cycle, long) = (digits(3), digits(2), digits(14));
    let forms = [
        format!("0.{once}"),
        format!("4.{once}"),
        format!("0.{once}[{cycle}]"),
        format!("8.{once}"),
        format!("0.{long}"),
    ];
    rng.choice(forms).unwrap().parse().unwrap()
}

#[test]
fn any_code_has_plain_values_and_true_laws() {
    let (mut rng, mut arithmetic) = (fastrand::Rng::with_seed(1), 0);
    for code in std::iter::repeat_with(|| random_code(&mut rng)).take(200) {
        let (expected, mut octal) = (plain(&code, 160), start(&code, 1, true));
        reach(&mut octal, 40).into_iter().for_each(|law| assert_least_law(law, &expected, &code));
        arithmetic += usize::from(octal.law().is_some_and(|law| law.saltus > 0));
        assert_eq!(values(start(&code, 1, true), 100), expected[..=100], "{code}");
    }
    assert!(arithmetic > 20, "{arithmetic}");
}

#[test]
fn published_arithmetic_periods_are_proved_and_near_misses_are_not() {
    let law =
        |code: &str| reach(&mut start(&code.parse().unwrap(), 1, true), 400).map(|law| (law.period.length, law.saltus));
    assert_eq!(["0.3F", "4.[3]", "0.[3]", "0.B8"].map(law), [(6, 3), (4, 4), (1, 1), (7, 4)].map(Some));
    // Howse and Nowakowski found that these only look arithmetic-periodic.
    assert_eq!(["0.205200C", "0.2048"].map(law), [None, None]);
}

#[test]
fn the_moves_to_a_value_are_just_those_that_lead_to_it() {
    let mut rng = fastrand::Rng::with_seed(2);
    for code in (0..80).map(|_| random_code(&mut rng)).chain([Code::grundy()]).collect::<Vec<_>>() {
        let (mut octal, heap) = (start(&code, 1, true), BigUint::from(rng.u32(..70)));
        reach(&mut octal, 70);
        let value = |cut: &Cut| cut.parts.iter().fold(BigUint::ZERO, |sum, part| sum ^ octal.known(part).unwrap());
        let (wanted, mut found) = (BigUint::from(rng.u8(..4)), Vec::new());
        let offer = |count: BigUint, cut: &dyn Fn(u64) -> Cut| {
            found.extend((0..count.try_into().unwrap()).map(cut));
            Continue(())
        };
        octal.cuts_to(&heap, &wanted, &Meter::default(), offer).unwrap();
        let expected: Vec<Cut> = cuts(&code, heap.clone()).filter(|cut| value(cut) == wanted).collect();
        assert!(found.len() == expected.len() && expected.iter().all(|cut| found.contains(cut)), "{code} {heap}");

        let huge = BigUint::from(10u8).pow(40) + rng.u8(..);
        let Some(own) = octal.known(&huge) else { continue };
        for wanted in [BigUint::ZERO, &own / 3u8, own.clone()] {
            let mut found = None;
            let offer = |_, cut: &dyn Fn(u64) -> Cut| {
                found = Some(cut(0));
                Break(())
            };
            octal.cuts_to(&huge, &wanted, &Meter::default(), offer).unwrap();
            assert_eq!(found.is_some(), wanted < own, "{code} {huge}");
            let is_right = |cut: Cut| {
                code.allows(&cut.taken, &cut.parts)
                    && value(&cut) == wanted
                    && cut.parts.iter().sum::<BigUint>() + cut.taken == huge
            };
            assert!(found.is_none_or(is_right), "{code} {huge}");
        }
    }
}
