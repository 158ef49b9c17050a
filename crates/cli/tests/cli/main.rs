//! The real binary, run as a user runs it.

mod batch;
mod bench;
mod cluster;
mod graph;
mod heaps;
mod manual;
mod octal;
mod play;
mod proofs;
mod serve;
mod solve;
mod sprouts;
mod stores;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

struct Run {
    code: i32,
    out: String,
    err: String,
}

fn command(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sprague"));
    command.current_dir(path(""));
    command.args(args.split_whitespace()).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn finish(mut command: Command, input: &[u8]) -> Run {
    let mut child = command.spawn().unwrap();
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { code: output.status.code().unwrap(), out, err }
}

/// An empty folder of the test's own, as a word for a command.
fn folder(name: &str) -> String {
    let path = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    let _ = std::fs::remove_dir_all(&path);
    std::fs::create_dir_all(&path).unwrap();
    name.to_owned()
}

fn path(name: &str) -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

fn run(args: &str) -> Run {
    finish(command(args), b"")
}

impl Run {
    fn json_lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// The one object that the command prints, given the exit code that it must have.
fn json_with_code(args: &str, code: i32) -> Value {
    let run = run(&format!("{args} --json"));
    assert_eq!((run.code, run.err.as_str(), run.out.lines().count()), (code, "", 1), "{args}");
    run.json_lines().remove(0)
}

fn json(args: &str) -> Value {
    json_with_code(args, 0)
}

/// Checks that the input is refused with `message`, and with carets under exactly `cause`.
fn assert_refused(args: &str, cause: &str, message: &str) {
    let run = run(args);
    assert_eq!((run.code, run.out.as_str()), (2, ""), "{args}");
    assert!(run.err.contains(message), "{args}: {}", run.err);
    let lines: Vec<&str> = run.err.lines().collect();
    let carets = lines.iter().rposition(|line| line.trim_end().ends_with('^')).expect(&run.err);
    let marked: String =
        lines[carets - 1].chars().zip(lines[carets].chars()).filter(|pair| pair.1 == '^').map(|pair| pair.0).collect();
    assert_eq!(marked, cause, "{args}: {}", run.err);
}
