//! Misère play, real moves, records and Brussels Sprouts.

use serde_json::json;

use crate::heaps::assert_explains;
use crate::play::assert_dialogue;
use crate::{assert_refused, command, finish, json, json_with_code, run};

#[test]
fn a_winning_move_replays_as_a_record() {
    for (start, flag) in [("9+", ""), ("10-", "--misere")] {
        let found = json(&format!("solve sprouts {} {flag}", &start[..start.len() - 1]))["moves"][0].take();
        let judged = json(&format!("review {start} {}", found["move"].as_str().unwrap()))["moves"][0].take();
        assert_eq!(
            (&judged["to"], &judged["winner"], &judged["mistake"]),
            (&found["to"], &json!("first"), &json!(false))
        );
    }
    assert_eq!(json("solve sprouts ! --misere")["winner"], "first");
    assert_eq!(json_with_code("solve sprouts 30 --misere --time-limit 100ms", 3)["winner"], "unknown");
}

#[test]
fn review_names_mistakes_and_better_moves() {
    // Three spots are a win, but not by an empty loop.
    let review = json("review 3+ 1(4)1");
    assert_eq!(
        (&review["spots"], &review["convention"], &review["start"]),
        (&json!(3), &json!("normal"), &json!("first"))
    );
    assert_eq!((&review["moves"][0]["winner"], &review["moves"][0]["mistake"]), (&json!("second"), &json!(true)));
    assert_eq!(
        json(&format!("review 3+ {}", review["moves"][0]["better"].as_str().unwrap()))["moves"][0]["winner"],
        "first"
    );
    assert_eq!(finish(command("review - --json"), b"\xef\xbb\xbf3+\r\n1(4)1.\r\n").json_lines(), [review]);
}

#[test]
fn review_says_what_it_cannot_tell() {
    let moves = json("review 60+ 1(61)2 --time-limit 100ms")["moves"].take();
    assert_eq!((&moves[0]["winner"], &moves[0]["mistake"]), (&json!("unknown"), &json!(null)));
    // The last line may be in either region: 0.2+0*3 is lost for its mover, and 0*3.2+0 is not.
    let last = json("review 5+ 1(6)1[2] 1(7)6")["moves"][1].take();
    let winners = |wanted: &str| {
        last["readings"].as_array().unwrap().iter().filter(|reading| reading["winner"] == wanted).count()
    };
    assert_eq!((&last["winner"], winners("first"), winners("second")), (&json!("ambiguous"), 1, 1));
}

#[test]
fn review_draws_the_game() {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("review.svg");
    let mut review = command("review 4+ 1(5)1[2] 3(6)4 --svg");
    review.arg(&path);
    assert_eq!(finish(review, b"").code, 0);
    let svg = std::fs::read_to_string(path).unwrap();
    assert_eq!((svg.matches("<circle").count(), svg.matches("<path").count()), (6, 4));
    assert!(run("review 41+ --svg never-written.svg").err.contains("up to 40 spots"));
    assert_eq!(json("bench drawing --spots 3")["groups"][0]["games"], 1);
}

#[test]
fn bad_records_are_refused() {
    let illegal = run("review 3+ 1(4)1[2] 2(5)3");
    assert!(
        illegal.code == 1 && illegal.err.contains("move 2, 2(5)3, is illegal: spots 2 and 3 share no region"),
        "{}",
        illegal.err
    );
    assert_refused("review 3+ 1(4", "1(4", "lacks a `)`");
    assert_refused("review 3+ 1(4)2 --misere", "3", "says normal play");
    assert!(run("review no-such-file").err.contains("cannot read no-such-file"));
}

#[test]
fn playing_sprouts() {
    let phrases =
        ["region 1: 1 2", "must be number 3", "region 1: (1 3", "Engine: ", "region 1:", "The input has ended"];
    assert_dialogue("sprouts 2", "1(4)2\n1(3)2\n", &phrases);
    assert_dialogue("sprouts 1 --misere", "1(2)1\n", &["Engine: 1(3)2", "no region has a move", "You win"]);
    assert_dialogue(
        "sprouts 4 --two-players",
        "1(5)1[2]\n1(6)5\n",
        &["can mean different moves; write 1(6)5[3,4] or 1(6)5[2]"],
    );
}

#[test]
fn explaining_sprouts() {
    assert_explains("sprouts 3", &["at most 3N − 1", "at least 2N", "shortest game has 6 moves and the longest has 8"]);
    assert_explains("sprouts 0*2.12+0*3", &["0*2.12 9 3", "0*3 9 1", "A winning move: "]);
}

#[test]
fn brussels_sprouts() {
    let answer = json("solve brussels 3");
    assert_eq!(
        (&answer["winner"], &answer["length"], &answer["moves"][0]["to"]),
        (&json!("first"), &json!("13"), &json!(null))
    );
    assert_eq!(json("solve brussels 3 --misere")["winner"], "second");
    assert_eq!(json("solve brussels arms:4,3,5")["length"], "13");
    assert_eq!(json("solve brussels 10^20+1")["length"], "500000000000000000003");
    for position in [
        "brussels 10^20+1 + nim 0",
        "brussels arms:1*10^9 + nim 1",
        "brussels 2 + sprouts 3",
        "brussels 1 + sprouts 2 --misere",
    ] {
        let answer = json(&format!("solve {position}"));
        let flag = if position.ends_with("--misere") { "--misere" } else { "" };
        if let Some(to) = answer["moves"][0]["to"].as_str() {
            assert_eq!(json(&format!("solve {to} {flag}"))["winner"], "second", "{position}");
        }
        assert_eq!(answer["winner"] == "first", answer["moves"][0].is_object(), "{position}");
    }
    assert_explains(
        "brussels 2",
        &["(2 + M) − 2M + 8 = 2, so M = 5N − 2 = 8", "no move matters", "if it is odd, start"],
    );
    assert_dialogue("brussels 1", "1 9\n1 3\n4 6\n", &["(1 2 3 4)", "no arm 9", "Engine: join"]);
    assert_refused("solve brussels 2 3", "3", "one number");
    assert_refused("solve brussels arms:4,x", "x", "whole number");
}
