//! The `sprague` command: it reads arguments, calls the library and renders what comes back.

mod batch;
mod cluster;
mod commands;
mod failure;
mod keeping;
mod limits;
mod machine;
mod output;
mod progress;
mod render;
mod subject;
mod units;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;

/// Solves, explains and plays impartial games: who wins, by which move, and why.
#[derive(Parser)]
#[command(
    name = "sprague",
    version,
    after_help = "Try:\n  sprague solve sprouts 11\n  sprague explain nim 3 5 7\n  sprague serve\n  sprague games"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    Cli::parse().command.run().unwrap_or_else(failure::Failure::report).into()
}
