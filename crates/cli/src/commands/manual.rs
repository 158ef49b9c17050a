//! `sprague completions` and `sprague man`: help for the shell, made from the same definitions as `--help`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap::builder::PossibleValuesParser;
use clap_mangen::Man;

use super::Cli;
use crate::failure::{Exit, Failure};

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(sprague completions bash)")]
pub struct Completions {
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

/// Print the manual page
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sprague man | man -l -")]
pub struct Manual;

impl Completions {
    pub fn run(self) -> Result<Exit, Failure> {
        let games = || PossibleValuesParser::new(sprague::catalogue().iter().map(|game| game.name));
        let with_games = |arg: clap::Arg| if arg.get_id() == "words" { arg.value_parser(games()) } else { arg };
        let mut script = Vec::new();
        clap_complete::generate(
            self.shell,
            &mut Cli::command().mut_subcommands(|command| command.mut_args(with_games)),
            "sprague",
            &mut script,
        );
        io::stdout().write_all(&script)?;
        Ok(Exit::Answered)
    }
}

impl Manual {
    pub fn run(self) -> Result<Exit, Failure> {
        let (mut out, mut cli) = (io::stdout().lock(), Cli::command().disable_help_subcommand(true));
        cli.build();
        let page = Man::new(cli.clone());
        page.render_title(&mut out)?;
        page.render_name_section(&mut out)?;
        page.render_synopsis_section(&mut out)?;
        for command in cli.get_subcommands() {
            let (page, mut parts) = (Man::new(command.clone()), Vec::new());
            page.render_description_section(&mut parts)?;
            page.render_synopsis_section(&mut parts)?;
            page.render_options_section(&mut parts)?;
            writeln!(out, ".SH {}", command.get_name().to_uppercase())?;
            // Each part comes as a section of its own; here they are paragraphs of the command's section.
            String::from_utf8_lossy(&parts)
                .lines()
                .try_for_each(|line| writeln!(out, "{}", if line.starts_with(".SH") { ".PP" } else { line }))?;
            let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            writeln!(out, ".PP\n.nf\n{}\n.fi", examples.replace('-', "\\-").replace('\'', "\\(aq"))?;
        }
        Ok(Exit::Answered)
    }
}
