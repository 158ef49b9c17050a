//! Ways to run the binary, and to check what it prints.
//!
//! Arguments are given as one string, and are split at white space.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

/// The exit code, standard output and standard error of a command that has ended.
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn json_lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Checks that the command refused its input, with a message that holds `cause`.
    #[track_caller]
    pub fn assert_failed(&self, cause: &str) {
        assert_eq!(self.code, 2, "expected `{cause}`: {}", self.err);
        assert_contains(&self.err, cause);
    }
}

/// The full path of a file in the folder where the commands run.
pub fn scratch_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// Makes an empty folder of the test's own, and gives its name for use in arguments.
pub fn empty_folder(name: &str) -> String {
    let path = scratch_path(name);
    let _ = fs::remove_dir_all(&path);
    fs::create_dir_all(&path).unwrap();
    name.to_owned()
}

/// A command for any program, which runs in the scratch folder with pipes for its input and output.
pub fn piped_command(program: &str) -> Command {
    #[cfg(unix)]
    stop_ignoring_signals();
    let mut command = Command::new(program);
    command.current_dir(scratch_path(""));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Has SIGINT and SIGHUP end the tests, even in the background or under `nohup`. A command would otherwise inherit that
/// they are ignored, and a test that sends one would wait for ever.
#[cfg(unix)]
fn stop_ignoring_signals() {
    use std::sync::{Arc, Once};

    use signal_hook::consts::{SIGHUP, SIGINT};

    static REGISTERED: Once = Once::new();
    REGISTERED.call_once(|| {
        for signal in [SIGINT, SIGHUP] {
            signal_hook::flag::register_conditional_default(signal, Arc::new(true.into())).unwrap();
        }
    });
}

/// A command for `sprague`, not yet started.
pub fn command(args: &str) -> Command {
    let mut command = piped_command(env!("CARGO_BIN_EXE_sprague"));
    command.args(args.split_whitespace());
    command
}

/// Starts a command, gives it its input, and waits for its end.
pub fn run_command(mut command: Command, input: &[u8]) -> Run {
    let mut child = command.spawn().unwrap();
    // A command may end before it has read all of its input.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    Run {
        code: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

pub fn run_with_input(args: &str, input: &[u8]) -> Run {
    run_command(command(args), input)
}

pub fn run(args: &str) -> Run {
    run_with_input(args, b"")
}

/// The one object that the command prints with `--json`, given the exit code that it must have.
#[track_caller]
pub fn json_with_code(args: &str, code: i32) -> Value {
    let run = run(&format!("{args} --json"));
    assert_eq!(run.code, code, "{args}: {}", run.err);
    assert_eq!(run.out.lines().count(), 1, "{args}");
    let object = run.json_lines().remove(0);
    // Standard error may only repeat the object's notes, and on a slow machine tell the progress.
    let notes = object.get("notes").map_or(&[][..], items);
    for line in run.err.lines().filter(|line| !line.contains(" s | ")) {
        assert!(notes.iter().any(|note| line == format!("note: {}", string(note))), "{args}: {line}");
    }
    object
}

/// The one object that a successful command prints with `--json`.
#[track_caller]
pub fn json(args: &str) -> Value {
    json_with_code(args, 0)
}

/// The string that a JSON value must be.
#[track_caller]
pub fn string(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// The items of the array that a JSON value must be.
#[track_caller]
pub fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// Sends a signal to a process that the test has started.
#[cfg(unix)]
pub fn send_signal(process_id: u32, signal: rustix::process::Signal) {
    let process = rustix::process::Pid::from_raw(process_id.try_into().unwrap()).unwrap();
    rustix::process::kill_process(process, signal).unwrap();
}

/// Waits until a running command has written so many bytes to a file.
#[cfg(unix)]
pub fn wait_for_bytes(path: &Path, bytes: u64) {
    while !fs::metadata(path).is_ok_and(|file| file.len() >= bytes) {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
}

#[track_caller]
pub fn assert_contains(text: &str, phrase: &str) {
    assert!(text.contains(phrase), "`{phrase}` is missing from: {text}");
}

/// Checks that the input is refused with `message`, and with carets under exactly `cause`.
#[track_caller]
pub fn assert_refused(args: &str, cause: &str, message: &str) {
    let run = run(args);
    run.assert_failed(message);
    assert_eq!(run.out, "", "{args}");

    let lines: Vec<&str> = run.err.lines().collect();
    let caret_line = lines.iter().rposition(|line| line.trim_end().ends_with('^')).expect(&run.err);
    let mut marked = String::new();
    for (character, mark) in lines[caret_line - 1].chars().zip(lines[caret_line].chars()) {
        if mark == '^' {
            marked.push(character);
        }
    }
    assert_eq!(marked, cause, "{args}: {}", run.err);
}

/// Checks that the explanation of a position holds each phrase, however its lines and columns are laid out.
#[track_caller]
pub fn assert_explains(position: &str, phrases: &[&str]) {
    let run = run(&format!("explain {position}"));
    let words: Vec<&str> = run.out.split_whitespace().collect();
    let text = words.join(" ");
    for phrase in phrases {
        assert_contains(&text, phrase);
    }
}

/// Plays a game, and checks that the phrases come up in this order.
#[track_caller]
pub fn assert_dialogue(args: &str, input: &str, phrases: &[&str]) {
    let run = run_with_input(&format!("play {args}"), input.as_bytes());
    assert_eq!(run.err, "");
    assert_eq!(run.code, 0);
    let mut rest = run.out.as_str();
    for phrase in phrases {
        let Some((_, after)) = rest.split_once(phrase) else {
            panic!("`{phrase}` is missing, or out of order, in: {}", run.out);
        };
        rest = after;
    }
}
