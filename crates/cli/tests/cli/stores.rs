//! Stores, through the commands.

use std::fs;
use std::process::Child;
use std::time::Duration;

use serde_json::Value;

use crate::{command, finish, folder, json, path, run};

const DATABASE: &str = "[Positions+Nimber]\n0*3 1\n0.0.AB.}AB.}]! 2\n22 1\n";

fn log(store: &str) -> std::path::PathBuf {
    path(store).join("results.log")
}

fn solve(args: &str, store: &str) -> Value {
    json(&format!("solve sprouts {args} --threads 1 --store {store}"))
}

fn work(answer: &Value) -> u64 {
    answer["stats"]["options"].as_u64().unwrap()
}

fn import(store: &str, text: &str) -> crate::Run {
    finish(command(&format!("store import {store} - --json")), text.as_bytes())
}

fn exported(store: &str, flags: &str) -> Vec<String> {
    let mut lines: Vec<String> =
        run(&format!("store export {store} - {flags}")).out.lines().map(String::from).collect();
    lines.sort();
    lines
}

fn assert_fails(args: &str, cause: &str) {
    let run = run(args);
    assert!(run.code == 2 && run.err.contains(cause), "{args}: {}", run.err);
}

/// A search that will not end, once it has written something.
fn endless(store: &str) -> Child {
    let child = command(&format!("solve sprouts 63 --threads 1 --store {store}")).spawn().unwrap();
    while fs::metadata(log(store)).map_or(0, |file| file.len()) < 100 {
        std::thread::sleep(Duration::from_millis(20));
    }
    child
}

#[test]
fn a_rerun_goes_on_in_either_convention_and_can_be_proved() {
    let store = folder("rerun");
    for args in ["12", "10 --misere"] {
        let (first, again) = (solve(args, &store), solve(args, &store));
        assert!(again["winner"] == first["winner"] && 10 * work(&again) < work(&first), "{again}");
        solve(&format!("{args} --proof rerun/proof"), &store);
        assert_eq!(json("verify rerun/proof")["winner"], first["winner"]);
    }
    let review = json(&format!("review 12+ 1(13)2 --store {store}"));
    assert_eq!(review["start"], "second");
}

#[test]
fn a_store_of_version_1_opens_whole() {
    let store = folder("version-1");
    fs::write(log(&store), include_bytes!("../samples/store-1/results.log")).unwrap();
    let info = json(&format!("store info {store}"));
    assert_eq!([&info["normal"], &info["misere"], &info["imported"]], [75, 26, 1]);
    for (args, winner) in [("6", "second"), ("7 --misere", "second"), ("0*40.AB|AB", "second")] {
        let answer = solve(args, &store);
        assert_eq!((answer["winner"].as_str(), work(&answer)), (Some(winner), 0), "{args}");
    }
}

#[test]
fn a_torn_tail_is_dropped_and_other_damage_is_left_alone() {
    let store = folder("torn");
    solve("7", &store);
    let whole = fs::read(log(&store)).unwrap();
    for torn in [whole[..whole.len() - 3].to_vec(), [&whole[..], &[0; 5000]].concat(), whole[..5].to_vec()] {
        fs::write(log(&store), torn).unwrap();
        let run = run(&format!("solve sprouts 7 --store {store}"));
        assert!(run.code == 0 && run.out.contains("second") && run.err.contains("torn"), "{}", run.err);
        assert_eq!(json(&format!("store info {store}"))["torn_bytes"], 0);
    }
    let lines: Vec<&[u8]> = whole.split_inclusive(|&byte| byte == b'\n').collect();
    let flipped =
        (0..whole.len() - 1).step_by(211).map(|at| [&whole[..at], &[whole[at] ^ 1], &whole[at + 1..]].concat());
    for damaged in flipped.chain([[&lines[..3], &lines[4..]].concat().concat()]) {
        fs::write(log(&store), &damaged).unwrap();
        assert_fails(&format!("solve sprouts 7 --store {store}"), "results.log, line ");
        assert_eq!(fs::read(log(&store)).unwrap(), damaged);
    }
}

#[cfg(unix)]
#[test]
fn a_second_writer_is_refused_and_a_signal_leaves_the_store_whole() {
    for signal in ["-TERM", "-INT"] {
        let store = folder("signal");
        let mut child = endless(&store);
        let (second, before) = (run(&format!("solve sprouts 3 --store {store}")), json(&format!("store info {store}")));
        std::process::Command::new("sh").args(["-c", &format!("kill {signal} {}", child.id())]).status().unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert!(second.code == 2 && second.err.contains("another process"), "{}", second.err);
        let after = json(&format!("store info {store}"));
        assert!(after["normal"].as_u64() >= before["normal"].as_u64() && after["torn_bytes"] == 0);
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_stops_the_search_and_the_store_still_opens() {
    let store = folder("full");
    let script = format!("trap '' XFSZ; ulimit -f 16; exec \"$0\" solve sprouts 63 --store {store}");
    let mut shell = std::process::Command::new("sh");
    let output = shell.current_dir(path("")).args(["-c", &script, env!("CARGO_BIN_EXE_sprague")]).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write to"));
    assert_eq!(solve("5", &store)["winner"], "first");
}

#[test]
#[ignore = "slow"]
fn a_hundred_killed_runs_lose_nothing_and_keep_nothing_wrong() {
    let (mut rng, reference) = (fastrand::Rng::with_seed(100), folder("kill-reference"));
    let cases = [("19", solve("19", &folder("kill"))), ("12 --misere", solve("12 --misere", &folder("kill")))];
    let mut shares = Vec::new();
    for (args, cold) in (0..100).map(|round| &cases[usize::from(round % 4 == 0)]) {
        let store = folder("kill");
        let mut child = command(&format!("solve sprouts {args} --threads 1 --store {store}")).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(rng.u64(..900)));
        child.kill().and_then(|()| child.wait()).unwrap();
        let kept = fs::read(log(&store)).map_or(0, |bytes| bytes.len());
        let resumed = run(&format!("solve sprouts {args} --threads 1 --store {store} --json")).json_lines().remove(0);
        assert_eq!(resumed["winner"], cold["winner"]);
        shares.extend((kept > 100).then(|| work(&resumed) as f64 / work(cold) as f64));
        json(&format!("store merge {reference} {store}"));
    }
    // A resumed search has lost its guidance and takes another path, so one that kept little can be unlucky.
    let (mean, saved) = (shares.iter().sum::<f64>() / shares.len() as f64, shares.iter().filter(|&&share| share < 1.0));
    println!("{} of {} that kept results took less work, and {mean:.2} of it on average", saved.count(), shares.len());
    assert!(mean < 0.95);
    let lines = exported(&reference, "");
    let claims: Vec<(&str, &str)> = lines.iter().filter_map(|line| line.split_once(' ')).collect();
    let batch: String = claims.iter().map(|(land, _)| format!("{land}.\n")).collect();
    fs::write(path("kill/lands"), batch).unwrap();
    let fresh = run("solve sprouts --nimber --batch kill/lands").json_lines();
    assert!(fresh.len() == claims.len() && fresh.iter().zip(claims).all(|(answer, claim)| answer["nimber"] == claim.1));
}

#[test]
fn imported_values_are_marked_and_no_proof_rests_on_them() {
    let store = folder("imported");
    assert_eq!(solve("2", &store).get("imported"), None);
    assert_eq!(import(&store, "[Positions+Nimber]\n0*6 1\nAB|0*4.AB 0\n").code, 0);
    let (direct, derived) = (solve("6", &store), solve("5", &store));
    assert_eq!(
        (&direct["winner"], &direct["imported"], &derived["imported"]),
        (&"first".into(), &true.into(), &true.into())
    );
    assert!(run(&format!("solve sprouts 6 --store {store}")).out.contains("rests on imported values"));
    assert_eq!(solve("2", &store).get("imported"), None);
    assert!(!exported(&store, "--proved").iter().any(|line| line.starts_with("0*6")));

    let proved = solve("6 --proof imported/proof", &store);
    assert_eq!((&proved["winner"], proved.get("imported")), (&"second".into(), None));
    assert_eq!(json("verify imported/proof")["winner"], "second");
    assert_fails(&format!("solve sprouts 6 --store {store}"), "conflicting values");
    json(&format!("store merge {} {store} --proved", folder("mended")));
    assert_eq!(solve("6", "mended")["winner"], "second");
}

#[test]
fn a_database_reads_the_same_however_it_was_saved() {
    let saved =
        format!("\u{feff}{}\r\n", DATABASE.replace('\n', " \r\n\r\n").replace(" 1", ",\t1").replace("Nim", "NIM"));
    for text in [DATABASE, &saved] {
        let store = folder("saved");
        assert_eq!(import(&store, text).json_lines()[0]["imported"], 3);
        assert_eq!(exported(&store, ""), ["0*2.AB|AB 2", "0*3 1", "22 1", "[Positions+Nimber]"]);
    }
}

#[test]
fn conflicts_and_bad_lines_are_named_and_change_nothing() {
    let (store, other) = (folder("conflict"), folder("conflict-other"));
    solve("4 --nimber", &store);
    let before = fs::read(log(&store)).unwrap();
    for (lines, cause) in [
        ("0*9 1\n0.0.0.0 3", "line 3: conflicting values: 0*4 has the nimber 3 here, and 1 elsewhere"),
        ("0*9 1\n0*9 2", "line 3: conflicting values"),
        ("0*9", "line 2: a line is a position and then its nimber"),
        ("0*9 x", "does not end with a nimber"),
        ("0*2+0*3 1", "several lands"),
        ("22 9", "too few lives"),
        ("[Positions+Tree]", "only databases"),
    ] {
        let run = import(&store, &format!("[Positions+Nimber]\n{lines}\n"));
        assert!(run.code == 2 && run.err.contains(cause), "{}", run.err);
    }
    import(&other, "[Positions+Nimber]\n0*9 1\n0*4 0\n");
    assert_fails(&format!("store merge {store} {other}"), "0*4 has the nimber 0");
    assert_fails(&format!("store export {store} {store}/results.log"), "may not replace");
    assert_eq!(fs::read(log(&store)).unwrap(), before);
}

#[test]
fn a_merge_and_an_export_lose_nothing() {
    let [first, second, copy] = ["merge-first", "merge-second", "merge-copy"].map(folder);
    for (args, store) in [("8", &first), ("8 --misere", &first), ("9", &second), ("9 --misere", &second)] {
        solve(args, store);
    }
    assert!(json(&format!("store merge {first} {second}"))["misere"].as_u64() > Some(0));
    assert_eq!(json(&format!("store merge {first} {second}"))["bytes"], 0);
    assert_eq!([work(&solve("8 --misere", &first)), work(&solve("9 --misere", &first))], [0, 0]);
    json(&format!("store export {first} {copy}/all.spr"));
    json(&format!("store import {copy} {copy}/all.spr"));
    assert_eq!(exported(&copy, ""), exported(&first, ""));
}

#[test]
#[ignore = "needs SPRAGUE_DATA"]
fn a_database_of_spots_saves_most_of_the_work() {
    let text = fs::read_to_string(format!("{}/spots-13.spr", std::env::var("SPRAGUE_DATA").unwrap())).unwrap();
    for text in [text.clone(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        let store = folder("spots");
        assert_eq!(import(&store, &text).code, 0);
        let answer = solve("13 --all-moves", &store);
        assert_eq!((&answer["winner"], &answer["imported"]), (&"second".into(), &true.into()));
        assert!(10 * work(&answer) < work(&solve("13", &folder("spots"))));
    }
}
