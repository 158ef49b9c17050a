//! `sprague games`: every game, with its rules and an example.

use std::io::{self, Write};

use crate::failure::{Exit, Failure};
use crate::render;

/// List every game, with its rules and an example
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sprague games")]
pub struct Games {
    /// Answer with one JSON object on one line
    #[arg(long)]
    json: bool,
}

impl Games {
    pub fn run(self) -> Result<Exit, Failure> {
        let mut out = io::stdout().lock();
        if self.json {
            render::json(&mut out, &serde_json::json!({"games": sprague::catalogue()}))?;
            return Ok(Exit::Answered);
        }
        for game in sprague::catalogue() {
            let parameter = game.parameter.map_or(String::new(), |parameter| format!(":{parameter}"));
            let aliases = if game.aliases.is_empty() {
                String::new()
            } else {
                format!("  (also {})", game.aliases.join(&format!("{parameter}, ")) + &parameter)
            };
            writeln!(out, "{}{parameter}{aliases}", game.name)?;
            render::paragraph(&mut out, "  ", &format!("{} {}", game.rules, game.origin))?;
            writeln!(out, "  Position: {}\n  Example:  sprague solve {}\n", game.position, game.example)?;
        }
        render::paragraph(
            &mut out,
            "",
            "Unless its rules say otherwise, whoever makes the last move wins a game; with --misere, loses.",
        )?;
        Ok(Exit::Answered)
    }
}
