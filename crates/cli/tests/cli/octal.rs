use serde_json::json;

use crate::{assert_refused, folder, json, json_with_code, path, run};

#[test]
fn periods_are_proved_and_say_how_far_they_went() {
    let table = json("table octal:.070");
    assert_eq!(table["game"], "octal:0.07");
    assert_eq!((&table["period"], &table["proved_at"]), (&json!({"preperiod": 53, "length": 34}), &json!(175)));
    assert_eq!(json("table octal:0.131 --to 7")["period"], json!(null));
    assert!(run("table octal:0.131 --to 7").out.ends_with("Period: none proved up to 7\n"));
    let table = json("table octal:0.3f --to 10^30 --summary");
    assert_eq!(table["arithmetic_period"], json!({"preperiod": 0, "length": 6, "saltus": 3}));
    assert_eq!((&table["period"], &table["last"]), (&json!(null), &json!(format!("4{}", "9".repeat(29)))));
    let table = json("table officers --time-limit 100ms --summary");
    assert!(table["period"].is_null() && table["reached"].as_u64() > Some(100));
}

#[test]
fn huge_heaps_get_a_move_that_wins() {
    for game in ["kayles", "octal:0.356", "lasker", "octal:0.3F"] {
        let solution = json(&format!("solve {game} 10^100+1 7"));
        assert_eq!(json(&format!("solve {game} {}", solution["moves"][0]["to"].as_str().unwrap()))["winner"], "second");
    }
    assert_eq!(json_with_code("solve grundy 10^100", 3)["winner"], "unknown");
    assert_eq!(json_with_code("solve officers 10^100 --time-limit 50ms", 3)["winner"], "unknown");
}

#[test]
fn short_and_streamed_lists_agree() {
    let (short, long) = (run("table grundy --to 12 --bfile").out, run("table grundy --to 100001 --bfile").out);
    assert!(short.starts_with("0 0\n1 0\n2 0\n3 1\n4 0\n5 2\n") && long.starts_with(&short));
    assert_eq!(long.lines().count(), 100_002);
    assert!(run("table kayles --to 120000 --csv").out.ends_with("\n119999,7,first\n120000,4,first\n"));
    let text = run("table treblecross --to 100001").out;
    assert!(text.starts_with("Table of treblecross, normal play\nValues") && text.matches("Table").count() == 1);
}

#[test]
fn plots_stay_small_and_need_single_heaps() {
    let file = folder("plots") + "/plot.svg";
    for args in ["octal:0.16 --to 10^6 --summary", "subtraction:2,5,7", "kayles --misere --json"] {
        assert_eq!(run(&format!("table {args} --plot {file}")).code, 0);
        let svg = std::fs::read_to_string(path(&file)).unwrap();
        assert!(svg.starts_with("<svg") && svg.contains("Values of") && svg.len() < 500_000);
    }
    for args in ["wythoff --bfile", "wythoff --plot plots/grid.svg", "kayles --plot plots/plot.png"] {
        assert_eq!(run(&format!("table {args}")).code, 2, "{args}");
    }
}

#[test]
fn bad_codes_and_ends_are_refused() {
    assert_refused("solve octal:0.7x 5", "x", "not a digit");
    assert_refused("solve octal:2.7 5", "2", "before the point");
    assert!(run("solve octal: 5").err.contains("the code is missing"));
    for args in [
        "officers --to 10^12",
        "officers --to 10^12 --json",
        "grundy --to 10^12 --summary",
        "kayles --to 10^12 --misere",
    ] {
        let run = run(&format!("table {args} --memory 100M"));
        assert!(run.code == 2 && run.out.is_empty() && run.err.contains("memory cap"), "{args}: {}", run.err);
    }
}

#[test]
fn explanations_say_what_the_code_means() {
    let text = run("explain dawsons-chess 10^9").out.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(text.contains("1 1 nothing 2 3 nothing or one heap 3 7 nothing, one heap or two heaps"), "{text}");
    assert!(text.contains("From heap 52 on the nimbers repeat after 34 heaps"), "{text}");
}

#[test]
fn a_split_is_told_apart_from_the_position_that_it_makes() {
    assert!(run("solve kayles 3").out.contains("take 1 and split into 1 and 1, leaving 1 1"));
}
