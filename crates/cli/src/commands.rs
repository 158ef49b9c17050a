//! The commands, one to a file.

mod bench;
mod solve;

use crate::failure::{Exit, Failure};

#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::Solve),
    Bench(bench::Bench),
}

impl Command {
    pub fn run(self) -> Result<Exit, Failure> {
        match self {
            Self::Solve(command) => command.run(),
            Self::Bench(command) => command.run(),
        }
    }
}
