//! The `sprague` command: it reads arguments, calls the library and renders what comes back.

mod cluster;
mod commands;
mod failure;
mod game_args;
mod launcher;
mod limits;
mod lines;
mod machine;
mod output;
mod progress;
mod proof_file;
mod render;
mod signals;
mod store_args;
mod units;

use std::ffi::OsString;
use std::io::{self, Write};
use std::iter;

use clap::Parser;
use clap::error::{ContextKind, ErrorKind};
use sprague::Rules;

use crate::commands::Cli;
use crate::failure::{Exit, Failure};
pub use crate::launcher::Launcher;

/// Runs the command with the arguments that follow its name, and returns its exit code.
///
/// It takes over the signals of the process and may leave threads running, so call it once and then exit.
pub fn run(arguments: impl IntoIterator<Item = OsString>, launcher: &Launcher) -> u8 {
    #[cfg(unix)]
    signals::survive_file_size_limit();
    let exit = parse_and_run(arguments, launcher).unwrap_or_else(Failure::report);
    // Only a Rust program does this by itself when it ends.
    let _ = io::stdout().flush();
    exit.code()
}

fn parse_and_run(arguments: impl IntoIterator<Item = OsString>, launcher: &Launcher) -> Result<Exit, Failure> {
    let command_line = iter::once("sprague".into()).chain(arguments);
    let error = match Cli::try_parse_from(command_line) {
        Ok(cli) => return cli.command.run(launcher),
        Err(error) => error,
    };
    if let Some(game) = game_in_place_of_command(&error) {
        return Err(Failure::GameAsCommand { game });
    }
    // For clap, the help and the version are errors too, but go to standard output.
    let _ = error.print();
    Ok(if error.use_stderr() { Exit::BadInput } else { Exit::Answered })
}

/// The unknown command that clap complains of, if it is the name of a game.
fn game_in_place_of_command(error: &clap::Error) -> Option<String> {
    if error.kind() != ErrorKind::InvalidSubcommand {
        return None;
    }
    let word = error.get(ContextKind::InvalidSubcommand)?.to_string();
    if word.parse::<Rules>().is_ok() { Some(word) } else { None }
}
