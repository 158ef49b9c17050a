//! Take-and-break games.

use std::fs;

use serde_json::json;

use crate::common::{
    assert_contains, assert_explains, assert_refused, empty_folder, json, json_with_code, run, scratch_path, string,
};

#[test]
fn periods_are_proved_and_say_how_far_they_went() {
    let periodic = json("table octal:.070");
    assert_eq!(periodic["game"], "octal:0.07");
    assert_eq!(periodic["period"], json!({"preperiod": 53, "length": 34}));
    assert_eq!(periodic["proved_at"], 175);

    assert!(json("table octal:0.131 --to 7")["period"].is_null());
    assert!(run("table octal:0.131 --to 7").out.ends_with("Period: none proved up to 7\n"));

    let rising = json("table octal:0.3f --to 10^30 --summary");
    assert_eq!(rising["arithmetic_period"], json!({"preperiod": 0, "length": 6, "saltus": 3}));
    assert!(rising["period"].is_null());
    assert_eq!(rising["last"], format!("4{}", "9".repeat(29)));

    let unsolved = json("table officers --time-limit 100ms --summary");
    assert!(unsolved["period"].is_null());
    assert!(unsolved["reached"].as_u64() > Some(100));
}

#[test]
fn huge_heaps_get_a_move_that_wins() {
    for game in ["kayles", "octal:0.356", "lasker", "octal:0.3F"] {
        let solution = json(&format!("solve {game} 10^100+1 7"));
        let after = string(&solution["moves"][0]["to"]);
        assert_eq!(json(&format!("solve {game} {after}"))["winner"], "second");
    }
    assert_eq!(json_with_code("solve grundy 10^100", 3)["winner"], "unknown");
    assert_eq!(json_with_code("solve officers 10^100 --time-limit 50ms", 3)["winner"], "unknown");
}

#[test]
fn short_and_streamed_lists_agree() {
    let short = run("table grundy --to 12 --bfile").out;
    let long = run("table grundy --to 100001 --bfile").out;
    assert!(short.starts_with("0 0\n1 0\n2 0\n3 1\n4 0\n5 2\n"));
    assert!(long.starts_with(&short));
    assert_eq!(long.lines().count(), 100_002);
    assert!(run("table kayles --to 120000 --csv").out.ends_with("\n119999,7,first\n120000,4,first\n"));
    let text = run("table treblecross --to 100001").out;
    assert!(text.starts_with("Table of treblecross, normal play\nValues"));
    assert_eq!(text.matches("Table").count(), 1);
}

#[test]
fn plots_stay_small_and_need_single_heaps() {
    let file = empty_folder("plots") + "/plot.svg";
    for args in ["octal:0.16 --to 10^6 --summary", "subtraction:2,5,7", "kayles --misere --json"] {
        assert_eq!(run(&format!("table {args} --plot {file}")).code, 0);
        let svg = fs::read_to_string(scratch_path(&file)).unwrap();
        assert!(svg.starts_with("<svg"));
        assert_contains(&svg, "Values of");
        assert!(svg.len() < 500_000, "{args}");
    }
    for args in ["wythoff --bfile", "even-wins:1,2 --plot plots/grid.svg", "kayles --plot plots/plot.png"] {
        assert_eq!(run(&format!("table {args}")).code, 2, "{args}");
    }
}

#[test]
fn bad_codes_and_ends_are_refused() {
    assert_refused("solve octal:0.7x 5", "x", "not a digit");
    assert_refused("solve octal:2.7 5", "2", "before the point");
    assert_contains(&run("solve octal: 5").err, "the code is missing");
    for args in [
        "officers --to 10^12",
        "officers --to 10^12 --json",
        "grundy --to 10^12 --summary",
        "kayles --to 10^12 --misere",
    ] {
        let run = run(&format!("table {args} --memory 100M"));
        run.assert_failed("memory cap");
        assert_eq!(run.out, "", "{args}");
    }
}

#[test]
fn explanations_say_what_the_code_means() {
    let digits = "1 1 nothing 2 3 nothing or one heap 3 7 nothing, one heap or two heaps";
    assert_explains("dawsons-chess 10^9", &[digits, "From heap 52 on the nimbers repeat after 34 heaps"]);
}

#[test]
fn a_split_is_told_apart_from_the_position_that_it_makes() {
    assert_contains(&run("solve kayles 3").out, "take 1 and split into 1 and 1, leaving 1 1");
}
