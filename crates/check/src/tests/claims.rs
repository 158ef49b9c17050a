//! Proofs about three spots, which the first player wins in normal play and loses in misère play.

use std::num::NonZeroUsize;

use super::brute_force::{Evaluator, LOST, WON, land, lands_below, mex, misere_outcome};
use crate::land::Land;
use crate::notation::write_position;
use crate::{Error, Progress, Resources, Verdict, verify};

/// The position of every proof here.
const POSITION: &str = "0*3";
/// The number of the line that names the winner.
const WINNER_LINE: u64 = 5;
/// Rules that hold in both conventions.
const RULES: [&str; 4] = ["rule 1A 2A 1", "rule 0.A 2A 0", "rule 0.AB 2AB 0", "rule 2CB|C2A 2A+2B 1"];

fn verify_claims(
    version: u32,
    convention: &str,
    winner: &str,
    claims: &[String],
    threads: usize,
) -> Result<Verdict, Error> {
    let head =
        format!("sprague-proof {version}\ngame sprouts\nconvention {convention}\nposition {POSITION}\nwinner {winner}");
    let text = format!("{head}\n{}\nend\n", claims.join("\n"));
    // With several threads there is so little memory that the claims go to the disk, in many passes.
    let memory = if threads == 1 { 1 << 30 } else { 4000 };
    verify(text.as_bytes(), Resources { threads: NonZeroUsize::new(threads).unwrap(), memory }, &Progress::default())
}

fn nimber_claim(land: &Land, nimber: u64) -> String {
    format!("{} {nimber}", write_position(land))
}

fn lost_claim(sum: &[Land]) -> String {
    let lands: Vec<String> = sum.iter().map(|land| write_position(land)).collect();
    format!("lost {}", lands.join("+"))
}

fn assert_accepts_only_true_nimbers(version: u32, first_lines: &[&str]) {
    let lands = lands_below(POSITION);
    let mut nimbers = Evaluator::new(mex);
    let mut claims: Vec<String> =
        lands.iter().map(|land| nimber_claim(land, nimbers.value_of_land(land.clone()))).collect();
    claims.splice(..0, first_lines.iter().map(|&line| line.to_owned()));

    let verdict = verify_claims(version, "normal", "first", &claims, 2).unwrap();
    assert_eq!(verdict.claims, claims.len() as u64);
    let wrong_winner = verify_claims(version, "normal", "second", &claims, 2);
    assert!(matches!(wrong_winner, Err(Error::Invalid { line: WINNER_LINE, .. })));

    for (index, land) in lands.iter().enumerate() {
        let wrong_nimber = nimbers.value_of_land(land.clone()) ^ (1 + index as u64 % 3);
        let mut wrong_claims = claims.clone();
        wrong_claims[first_lines.len() + index] = nimber_claim(land, wrong_nimber);
        let on_one_thread = verify_claims(version, "normal", "first", &wrong_claims, 1).unwrap_err();
        let on_four_threads = verify_claims(version, "normal", "first", &wrong_claims, 4).unwrap_err();
        assert_eq!(on_one_thread.to_string(), on_four_threads.to_string());
    }
}

#[test]
fn accepts_true_nimbers_and_no_others() {
    assert_accepts_only_true_nimbers(1, &[]);
}

#[test]
fn accepts_true_nimbers_and_no_others_beside_rules() {
    assert_accepts_only_true_nimbers(3, &RULES);
}

fn assert_accepts_only_true_misere_claims(version: u32, mut claims: Vec<String>) {
    let mut outcomes = Evaluator::new(misere_outcome);
    assert_eq!(outcomes.value_of_land(land(POSITION)), LOST);
    for (sum, &outcome) in &outcomes.values {
        if outcome == LOST {
            claims.push(lost_claim(sum));
        }
    }

    verify_claims(version, "misere", "second", &claims, 2).unwrap();
    let wrong_winner = verify_claims(version, "misere", "first", &claims, 2);
    assert!(matches!(wrong_winner, Err(Error::Invalid { line: WINNER_LINE, .. })));

    for (sum, &outcome) in &outcomes.values {
        if outcome == WON && !sum.is_empty() {
            let mut wrong_claims = claims.clone();
            wrong_claims.push(lost_claim(sum));
            assert!(matches!(verify_claims(version, "misere", "second", &wrong_claims, 2), Err(Error::Invalid { .. })));
        }
    }
}

#[test]
fn accepts_true_misere_claims_and_no_others() {
    assert_accepts_only_true_misere_claims(1, Vec::new());
}

#[test]
fn accepts_true_misere_claims_and_no_others_beside_small_lands() {
    let lines = lands_below("0*2").iter().map(|land| format!("small {}", write_position(land))).collect();
    assert_accepts_only_true_misere_claims(1, lines);
}

#[test]
fn accepts_true_misere_claims_and_no_others_beside_rules() {
    for small_lives in [0, 3, 5] {
        let mut lines = RULES.map(String::from).to_vec();
        lines.push(format!("small-lives {small_lives}"));
        assert_accepts_only_true_misere_claims(3, lines);
    }
}
