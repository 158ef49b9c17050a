use crate::{command, finish, run};

/// Each answer's winner, or the number of the bad line, and the exit code.
fn answers(args: &str, input: &[u8]) -> (Vec<String>, i32) {
    let run = finish(command(args), input);
    let brief =
        |line: &serde_json::Value| line["winner"].as_str().map_or_else(|| line["line"].to_string(), str::to_owned);
    (run.json_lines().iter().map(brief).collect(), run.code)
}

#[test]
fn a_bad_line_is_reported_in_its_place_and_the_rest_run() {
    let (answers, code) = answers("solve sprouts --batch -", b"# starts\n3\n\nAB|A\n\xff\nsprouts 2 # named\n");
    assert_eq!((answers, code), (["first", "4", "5", "second"].map(String::from).to_vec(), 2));
}

#[test]
fn the_way_a_file_was_saved_makes_no_difference() {
    let clean = "sprouts 3\n\nsprouts 0*2\nsprouts 22.";
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        clean.to_owned(),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("\u{feff}{clean}\n"),
        clean.to_uppercase().replace(' ', ",\t"),
    ];
    for input in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(answers("solve --batch -", &input), (["first", "second", "first"].map(String::from).to_vec(), 0));
    }
}

#[test]
fn lines_share_tables_and_have_a_time_limit_each() {
    let run = finish(command("solve sprouts --batch - --time-limit 1s"), b"63\n6\n6\n");
    let lines = run.json_lines();
    assert_eq!(
        (run.code, lines[0]["winner"].as_str(), lines[1]["winner"].as_str()),
        (3, Some("unknown"), Some("second"))
    );
    assert_eq!(lines[2]["stats"]["options"], 0);
}

#[test]
fn a_missing_file_and_a_stray_position_are_refused() {
    for (args, message) in
        [("solve --batch no-such-file", "cannot read no-such-file"), ("solve sprouts 3 --batch -", "only the game")]
    {
        let run = run(args);
        assert!(run.code == 2 && run.err.contains(message), "{}", run.err);
    }
}
