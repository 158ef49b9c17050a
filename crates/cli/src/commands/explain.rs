//! `sprague explain`: the strategy, and why it works.

use std::io::{self, BufWriter, Write};

use sprague::explain::{Block, Explanation};
use sprague::{Position, Solver};

use crate::failure::{Exit, Failure};
use crate::limits::Limits;
use crate::progress::Watch;
use crate::render;
use crate::subject::Subject;

const EXAMPLES: &str = "\
Examples:
  sprague explain nim 3 5 7
  sprague explain subtraction:1-3 11 --misere";

/// Show the strategy and why it works, on your own numbers
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
pub struct Explain {
    #[command(flatten)]
    subject: Subject,

    /// Answer with one JSON object on one line
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: Limits,
}

impl Explain {
    pub fn run(self) -> Result<Exit, Failure> {
        let position: Position = self.subject.read()?;
        let mut solver = Solver::new(self.limits.budget());
        let explanation = Watch::during(solver.progress(), || solver.explain(&position, self.subject.convention()));
        let mut out = BufWriter::new(io::stdout().lock());
        if self.json {
            render::json(&mut out, &explanation)?;
        } else {
            writeln!(out, "{}", self.subject.heading(&position))?;
            write_text(&mut out, &explanation)?;
        }
        Ok(Exit::after(explanation.solution.stop))
    }
}

fn write_text(out: &mut impl Write, explanation: &Explanation) -> io::Result<()> {
    render::solution(out, &explanation.solution)?;
    for section in &explanation.sections {
        write!(out, "\n{}\n{}", section.title, "-".repeat(section.title.chars().count()))?;
        for block in &section.blocks {
            writeln!(out)?;
            match block {
                Block::Text { text } => render::paragraph(out, "", text)?,
                Block::Table { header, rows } => render::columns(out, std::iter::once(header).chain(rows).cloned())?,
                _ => {}
            }
        }
    }
    out.flush()
}
