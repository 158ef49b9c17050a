//! The `sprague` command: it reads arguments, calls the library and renders what comes back.

mod cluster;
mod commands;
mod failure;
mod keeping;
mod limits;
mod lines;
mod machine;
mod output;
mod progress;
mod render;
mod subject;
mod units;

use std::process::ExitCode;

use clap::Parser;
use clap::error::{ContextKind, ErrorKind};

use crate::commands::Cli;
use crate::failure::Failure;

fn main() -> ExitCode {
    let outcome = Cli::try_parse().map_err(misuse).and_then(|cli| cli.command.run());
    outcome.unwrap_or_else(Failure::report).into()
}

/// Ends the process with clap's own words, unless a game was named in place of a command.
fn misuse(error: clap::Error) -> Failure {
    match error.get(ContextKind::InvalidSubcommand).map(ToString::to_string) {
        Some(game) if error.kind() == ErrorKind::InvalidSubcommand && game.parse::<sprague::Rules>().is_ok() => {
            Failure::Message(format!("`{game}` is a game; put a command before it, as in `sprague solve {game} 5`"))
        }
        _ => error.exit(),
    }
}
