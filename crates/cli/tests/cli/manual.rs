//! The commands that the manual shows.
#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::serve::Server;
use crate::{finish, folder, path, run};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// Each command of a page's code blocks, with the lines that it is shown to print.
fn shown(page: &str) -> Vec<(&str, Vec<&str>)> {
    let (mut language, mut commands) = ("", Vec::<(&str, Vec<&str>)>::new());
    for line in page.lines() {
        match (line.strip_prefix("```"), language, line.strip_prefix("$ ")) {
            (Some(next), ..) => language = next,
            (_, "sh", _) => commands.push((line, Vec::new())),
            (_, "console", Some(command)) => commands.push((command, Vec::new())),
            (_, "console", None) => commands.last_mut().unwrap().1.push(line),
            _ => {}
        }
    }
    commands
}

/// A line `…` stands for any lines.
fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        (["…", rest @ ..], _) => (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])),
        ([line, shown @ ..], [same, printed @ ..]) => line == same && matches(shown, printed),
        _ => shown.is_empty() && printed.is_empty(),
    }
}

fn check(command: &str, lines: &[&str], folder: &Path) {
    let (command, remark) =
        command.split_once(" # ").map_or((command, ""), |(command, remark)| (command.trim(), remark));
    let mut command = command.replace("cargo run --release -- ", "sprague ");
    let is_in_ci = std::fs::read_to_string(format!("{ROOT}/.ci/run")).unwrap().lines().any(|line| line == command);
    if remark.starts_with("long") || remark.starts_with("cluster") || is_in_ci {
        return;
    }
    // The server is started on a free port, and without a browser.
    let server = (command == "sprague serve" || command.starts_with("curl")).then(|| Server::start(""));
    if let Some(server) = &server {
        if command == "sprague serve" || Command::new("curl").arg("--version").output().is_err() {
            return;
        }
        command = command.replace("localhost:1967", &format!("--fail --noproxy '*' {}", server.address));
    }
    let mut shell = Command::new("sh");
    let binaries = Path::new(env!("CARGO_BIN_EXE_sprague")).parent().unwrap().display();
    shell
        .args(["-c", &command])
        .current_dir(folder)
        .env("PATH", format!("{binaries}:{}", std::env::var("PATH").unwrap()));
    shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let run = finish(shell, b"");
    assert_eq!(run.code, 0, "{command}: {}", run.err);
    assert!(
        lines.is_empty() || matches(lines, &run.out.lines().collect::<Vec<_>>()),
        "{command} printed:\n{}",
        run.out
    );
}

#[test]
fn every_command_of_the_manual_runs_and_prints_what_is_shown() {
    let docs = std::fs::read_dir(format!("{ROOT}/docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.chain(["README.md", "ARCHITECTURE.md"].map(|name| PathBuf::from(ROOT).join(name)));
    let mut count = 0;
    for page in pages.filter(|page| page.extension().is_some_and(|ending| ending == "md")) {
        let (text, folder) = (std::fs::read_to_string(page).unwrap(), path(&folder("manual")));
        for (command, lines) in shown(&text) {
            check(command, &lines, &folder);
            count += 1;
        }
    }
    assert!(count > 40, "{count}");
}

#[test]
fn a_bare_command_says_what_to_try_and_each_help_has_an_example() {
    let bare = run("").err;
    assert!(bare.contains("Try:\n  sprague solve"), "{bare}");
    let listed = bare.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    for name in listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next()) {
        let help = run(&format!("{name} --help")).out;
        assert!(name == "help" || help.split_once("Example").is_some_and(|(_, rest)| rest.contains(name)), "{name}");
    }
}
