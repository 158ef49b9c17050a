//! The limits of `verify`.

use std::io::Read;

use serde_json::Value;

use crate::common::{assert_contains, command, empty_folder, json, run_with_input};

/// A file which says that the first player wins a position, for these reasons.
fn proof(position: &str, claims: &str) -> String {
    format!("sprague-proof 2\ngame sprouts\nconvention normal\nposition {position}\nwinner first\n{claims}end\n")
}

#[track_caller]
fn assert_stopped(flags: &str, proof: &str, reason_id: &str) {
    let run = run_with_input(&format!("verify - --json {flags}"), proof.as_bytes());
    assert_eq!(run.code, 3, "{}{}", run.out, run.err);
    let report = run.json_lines().remove(0);
    assert_eq!(report.get("valid"), Some(&Value::Null));
    assert_eq!(report["reason_id"], reason_id);
}

#[test]
fn the_time_limit_ends_the_look_at_a_land_with_too_many_moves() {
    // A loop can part these boundaries in 2^25 ways, and the checker tries each for a winning move.
    let boundaries: Vec<String> = (3..28).map(|length| "2".repeat(length)).collect();
    assert_stopped("--time-limit 50ms", &proof(&format!("0.{}", boundaries.join(".")), ""), "time");
}

#[test]
fn the_time_limit_ends_the_wait_for_input() {
    let mut child = command("verify - --time-limit 50ms").spawn().unwrap();
    let _open_input = child.stdin.take();
    let mut out = String::new();
    child.stdout.take().unwrap().read_to_string(&mut out).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(3));
    assert_contains(&out, "unknown whether the proof is valid: the time limit was reached");
}

#[test]
fn claims_that_do_not_fit_in_the_cap_are_checked_from_the_disk() {
    let claims = "AB|AB 1\n1 1\n".repeat(300_000);
    let run = run_with_input("verify - --json --memory 24M", proof("AB|AB", &claims).as_bytes());
    assert_eq!(run.json_lines()[0]["valid"], true, "{}", run.out);
}

#[test]
fn trees_that_do_not_fit_in_the_cap_are_not_built() {
    let misere = proof("0*6", "small-lives 16\n").replace("proof 2", "proof 4").replace("normal", "misere");
    assert_stopped("--memory 12M", &misere, "memory");
}

#[test]
fn a_proof_within_the_limits_is_valid() {
    let proof = empty_folder("verify-within-limits") + "/proof";
    json(&format!("solve sprouts 11 --proof {proof}"));
    let report = json(&format!("verify {proof} --time-limit 1h --memory 100M --threads 2"));
    assert_eq!(report["valid"], true);
    assert_eq!(report["winner"], "first");
}
