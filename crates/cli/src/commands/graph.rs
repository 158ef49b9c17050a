//! `sprague graph`: the game graph as DOT or SVG.

use std::io::{self, Write};
use std::path::PathBuf;

use sprague::graph::Shape;
use sprague::{Position, Solver};

use crate::failure::{Exit, Failure};
use crate::limits::Limits;
use crate::output::Output;
use crate::progress::Watch;
use crate::subject::Subject;

const EXAMPLES: &str = "\
Examples:
  sprague graph subtraction:1,3 11 -o graph.svg
  sprague graph subtraction:1,3 7 --tree -o tree.svg
  sprague graph nim 3 5 7 | dot -Tpdf -o nim.pdf";

/// Draw every position that can arise, with the losing ones and the winning moves marked
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
pub struct Graph {
    #[command(flatten)]
    subject: Subject,

    /// Draw the game tree, in which repeated positions are not merged
    #[arg(long)]
    tree: bool,

    /// Write to this file, which ends in .svg, .dot or .gv [default: DOT on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write SVG, whatever the name of the file
    #[arg(long)]
    svg: bool,

    #[command(flatten)]
    limits: Limits,
}

impl Graph {
    pub fn run(self) -> Result<Exit, Failure> {
        let position: Position = self.subject.read()?;
        let file = self.output.as_ref().filter(|&path| path != "-");
        let as_svg = match file
            .and_then(|path| path.extension())
            .map(|ending| ending.to_string_lossy().to_lowercase())
            .as_deref()
        {
            Some("svg") => true,
            None | Some("dot" | "gv") => self.svg,
            Some(_) if self.svg => true,
            Some(other) => {
                return Err(Failure::Message(format!("cannot write a .{other} file; name it .svg, .dot or .gv")));
            }
        };
        let (mut solver, shape) =
            (Solver::new(self.limits.budget()), if self.tree { Shape::Tree } else { Shape::Merged });
        let graph = Watch::during(solver.progress(), || solver.graph(&position, self.subject.convention(), shape))?;
        let text = if as_svg { graph.to_svg()? } else { graph.to_dot() };
        match file {
            Some(path) => Output::write_text(path, &text)?,
            None => io::stdout().write_all(text.as_bytes())?,
        }
        Ok(Exit::after(graph.stop))
    }
}
