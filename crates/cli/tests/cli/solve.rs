//! `solve`, on Sprouts.

use serde_json::json;

use crate::common::{assert_refused, items, json, json_with_code, run, string};

#[test]
fn plain_output_starts_with_how_the_input_was_read() {
    assert!(
        run("solve Sprouts 22. ").out.starts_with("Sprouts position 22. (1 land, 2 lives), normal play\nWinner: first")
    );
    assert!(run("solve sprouts 6").out.starts_with("Sprouts from 6 spots, normal play\nWinner: second"));
}

#[test]
fn json_has_the_keys_of_the_contract() {
    let mut answer = json("solve sprouts 2");
    assert!(answer["stats"].take()["seconds"].is_number());
    let expected = json!({
        "game": "sprouts", "position": "0*2", "convention": "normal", "winner": "second", "nimber": "0",
        "moves": [], "stats": null,
    });
    assert_eq!(answer, expected);
    assert_eq!(json("solve sprouts 1.")["moves"][0]["to"], "!");
}

#[test]
fn every_winning_move_fed_back_is_lost() {
    for (position, nimber) in [("5", "1"), ("0*2.12", "3"), ("0*2.12+0*3+22", "3")] {
        let answer = json(&format!("solve sprouts {position} --all-moves --nimber"));
        assert_eq!(answer["nimber"], nimber);
        let moves = items(&answer["moves"]);
        assert!(!moves.is_empty());
        for found in moves {
            assert_eq!(json(&format!("solve sprouts {}", string(&found["to"])))["winner"], "second");
        }
    }
}

#[test]
fn each_option_has_the_winner_that_it_gives_when_fed_back() {
    for (game, position, flags) in
        [("nim", "1 2 4", ""), ("wythoff", "3 4", "--misere"), ("sprouts", "5", ""), ("sprouts", "6", "--misere")]
    {
        let answer = json(&format!("solve {game} {position} {flags} --options --all-moves"));
        let options = items(&answer["options"]);
        for option in options {
            let fed_back = json(&format!("solve {game} '{}' {flags}", string(&option["to"])));
            assert_eq!(option["winner"], fed_back["winner"], "{game} {position}");
        }
        let winning = options.iter().filter(|option| option["winner"] == "second").count();
        assert_eq!(winning, items(&answer["moves"]).len());
        assert!(options.len() > winning);
    }
}

#[test]
fn options_are_listed_when_the_budget_ends() {
    let answer = json_with_code("solve sprouts 99 --options --time-limit 200ms", 3);
    // The first move joins two spots, or draws a loop around at most half of the other 98.
    assert_eq!(items(&answer["options"]).len(), 51);
    assert!(items(&answer["options"]).iter().all(|option| option["winner"] == "unknown"));
}

#[test]
fn a_list_of_options_that_is_cut_short_says_so() {
    let answer = json("solve nim 10^30 --options");
    assert!(string(&answer["notes"][0]).starts_with("there are more options than"));
}

#[test]
fn bad_positions_are_refused_with_a_caret() {
    assert_refused("solve sprouts 0*2.AB|A", "B", "has no partner");
    assert_refused("solve sprouts AB|AB|A2", "A", "third time");
    assert_refused("solve sprouts 0x5", "x", "as in `0*5`");
    assert_refused("solve sprouts 0.AB.}AB.}", "", "add `]!`");
    assert_refused("solve sprouts 0*999999999", "0*999999999", "255 spots");
    assert_refused("solve sprouts -3", "-", "negative");
    assert_refused("solve sprots 3", "sprots", "did you mean `sprouts`?");
    assert_refused(&format!("solve sprouts {0}é{0}", "2.".repeat(300)), "é", "no meaning");
}

#[test]
fn bad_flags_are_refused() {
    for flag in
        ["--threads 0", "--threads 99999", "--memory 48", "--memory lots", "--time-limit 0", "--time-limit soon"]
    {
        run(&format!("solve sprouts 3 {flag}")).assert_failed("give a");
    }
}

#[test]
fn out_of_time_is_unknown() {
    let answer = json_with_code("solve sprouts 63 --time-limit 50ms", 3);
    assert_eq!(answer["winner"], "unknown");
    assert!(answer["nimber"].is_null());
    assert_eq!(answer["reason"], "the time limit was reached");
}

#[test]
fn out_of_memory_is_unknown() {
    let boundaries: Vec<String> = (1..=24).map(|twos| format!("1{}", "2".repeat(twos))).collect();
    let answer = json_with_code(&format!("solve sprouts {} --memory 12M", boundaries.join(".")), 3);
    assert_eq!(answer["winner"], "unknown");
    assert_eq!(answer["reason"], "the memory cap is too small to go on");
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_search_with_130() {
    use std::io::{BufRead, BufReader};

    use rustix::process::Signal;

    use crate::common::{command, send_signal};

    let mut child = command("solve sprouts 63").spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.next().unwrap().unwrap().starts_with("Sprouts from 63 spots"));
    send_signal(child.id(), Signal::INT);
    assert_eq!(child.wait().unwrap().code(), Some(130));
}
