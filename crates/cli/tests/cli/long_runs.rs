//! What a run needs that outgrows its memory: proofs without a second search, of many starts, and whole or not at all.

use std::fs;

use serde_json::Value;

use crate::common::{assert_contains, empty_folder, items, json, run, run_with_input, scratch_path};

#[test]
fn a_proof_needs_no_search_after_drops_or_a_restart() {
    for (start, winner) in [("21 --memory 12M", "first"), ("12 --misere --memory 16M", "first")] {
        let folder = empty_folder("no-second-search");
        let solve = |flags: &str| json(&format!("solve sprouts {start} --threads 1 --proof {folder}/proof {flags}"));
        let store = format!("--store {folder}/store");
        for (flags, is_resumed) in [("", false), (&store[..], false), (&store, true)] {
            let answer = solve(flags);
            assert_eq!(answer["stats"]["drops"].as_u64() > Some(0) && answer["stats"]["settled"] != 0, !is_resumed);
            // A few small lands are claimed in every proof, and may be new to the search.
            assert!(answer["proof"]["searched_again"].as_u64() < Some(100), "{answer}");
            assert_eq!(json(&format!("verify {folder}/proof"))["winner"], winner);
        }
    }
}

#[test]
fn a_proof_can_go_into_the_folder_of_a_new_store() {
    for (store, proof) in [
        ("a", "a/proof"),
        ("./a", "a/proof"),
        ("a/store", "./a/proof"),
        ("old/../a", "a/proof"),
        ("a/b", "old/../a/b/proof"),
    ] {
        let folder = empty_folder("proof-in-store");
        fs::create_dir(scratch_path(&format!("{folder}/old"))).unwrap();
        json(&format!("solve sprouts 8 --store {folder}/{store} --proof {folder}/{proof}"));
        assert_eq!(json(&format!("verify {folder}/{proof}"))["winner"], "second");
    }
}

#[test]
fn the_first_ten_positions_that_a_proof_leaves_out_are_named() {
    let folder = empty_folder("left-out");
    let heaps: Vec<String> = (1..=12).map(|heap| format!("nim {heap}")).collect();
    let batch = format!("sprouts 3\n{}", heaps.join("\n"));
    let run = run_with_input(&format!("solve --batch - --proof {folder}/all"), batch.as_bytes());
    assert_contains(&run.err, "`nim 9`, `nim 10` and 2 more");
}

#[test]
fn one_proof_covers_a_batch_and_has_each_shared_claim_once() {
    let folder = empty_folder("batch-proof");
    for (flag, winners) in [("", ["first", "first", "second"]), ("--misere", ["first", "first", "first"])] {
        let batch = b"sprouts 10\nnim 1 2\nsprouts 11\nsprouts 12\n";
        let run = run_with_input(&format!("solve --batch - --threads 1 --proof {folder}/all {flag}"), batch);
        assert_eq!(run.code, 0, "{}", run.err);
        assert_contains(&run.err, "left out of the proof, as unknown or not about Sprouts: `nim 1 2`\n");
        let report = run.json_lines().pop().unwrap();
        assert_eq!(report["positions"], 3);

        let verdict = json(&format!("verify {folder}/all"));
        let shown: Vec<&Value> = items(&verdict["positions"]).iter().map(|shown| &shown["winner"]).collect();
        assert_eq!(shown, winners);
        assert_eq!(verdict["positions"][2]["position"], "0*12");

        let claims_alone = |spots: u32| {
            let answer = json(&format!("solve sprouts {spots} --threads 1 --proof {folder}/one {flag}"));
            answer["proof"]["claims"].as_u64().unwrap()
        };
        assert!(report["proof"]["claims"].as_u64() < Some((10..=12).map(claims_alone).sum()));
    }
    run(&format!("solve nim --batch - --proof {folder}/all")).assert_failed("for Sprouts alone");
}

#[test]
fn the_ladder_goes_on_from_its_store_and_verifies_one_proof() {
    let folder = empty_folder("ladder-store");
    let climb =
        |spots: u32| json(&format!("bench --ladder --spots {spots} --store {folder}/store --proof {folder}/all"));
    climb(9);
    let ladder = climb(11);
    assert_eq!(ladder["rungs"][7]["options"], 0);
    assert!(ladder["verified_claims"].is_u64());
    assert_eq!(items(&json(&format!("verify {folder}/all"))["positions"]).len(), 11);
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_no_part_of_a_proof_and_a_sound_store() {
    use crate::common::{piped_command, run_command};

    let folder = empty_folder("full-proof");
    let store = empty_folder("full-proof-store");
    let args = format!("solve sprouts 18 --threads 1 --store {store} --proof {folder}/proof");
    json(&args);
    let old_proof = fs::read(scratch_path(&folder).join("proof")).unwrap();

    // A limit on the size of files stands in for the full disk. The store has nothing to add.
    let mut shell = piped_command("sh");
    shell.args(["-c", &format!("ulimit -f 4; exec \"$0\" {args}"), env!("CARGO_BIN_EXE_sprague")]);
    run_command(shell, b"").assert_failed("cannot write");
    assert_eq!(scratch_path(&folder).read_dir().unwrap().count(), 1);
    assert_eq!(fs::read(scratch_path(&folder).join("proof")).unwrap(), old_proof);
    assert_eq!(json(&format!("store info {store}"))["torn_bytes"], 0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_kill_while_a_proof_is_written_leaves_no_file_and_a_sound_store() {
    use crate::common::command;

    let folder = empty_folder("killed-proof");
    let store = empty_folder("killed-proof-store");
    json(&format!("solve sprouts 24 --store {store}"));
    let args = format!("solve sprouts 24 --threads 1 --store {store} --proof {folder}/proof");
    let mut child = command(&args).spawn().unwrap();

    // The draft is open in the folder, and the store has been opened before it.
    let has_open = |folder: &str| {
        let folder = scratch_path(folder).canonicalize().unwrap();
        let mut descriptors = fs::read_dir(format!("/proc/{}/fd", child.id())).unwrap().flatten();
        descriptors.any(|entry| fs::read_link(entry.path()).is_ok_and(|file| file.parent() == Some(&folder)))
    };
    let started = std::time::Instant::now();
    while !(has_open(&store) && has_open(&folder)) {
        assert!(started.elapsed().as_secs() < 60, "the draft was never seen");
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(scratch_path(&folder).read_dir().unwrap().count(), 0);

    json(&args);
    assert_eq!(json(&format!("verify {folder}/proof"))["winner"], "second");
}

#[test]
fn no_output_goes_into_the_index_of_a_store() {
    let store = empty_folder("guarded-index");
    run(&format!("solve sprouts 5 --store {store} --proof {store}/index")).assert_failed("a file of the store");
    fs::create_dir_all(scratch_path(&store).join("index/normal")).unwrap();
    run(&format!("solve sprouts 5 --store {store} --proof {store}/index/normal/new"))
        .assert_failed("a file of the store");
}

#[test]
fn a_batch_proves_each_position_once_and_fails_if_it_has_none() {
    let args = format!("solve --batch - --proof {}/proof", empty_folder("batch-repeats"));
    assert_eq!(run_with_input(&args, b"sprouts 4\nsprouts 0*4\nsprouts 4\n").json_lines()[3]["positions"], 1);
    assert_eq!(run_with_input(&args, b"nim 4\n").code, 2);
}
