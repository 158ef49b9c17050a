//! `solve --batch`: one answer for each line of a file.

use std::io::{self, BufWriter};
use std::path::Path;

use serde_json::json;
use sprague::store::Trust;
use sprague::{Budget, ParseError, Position, Rules};

use super::Solve;
use super::answer::write_json;
use crate::cluster::Helpers;
use crate::failure::{Exit, Failure};
use crate::lines::{Line, Lines};
use crate::{render, units};

/// The most bytes on a line of a batch, and how many times its length a line may take once it is read.
const LINE_LIMIT: usize = 32 << 20;
const LINE_GROWTH: usize = 100;

impl Solve {
    pub(super) fn run_batch(&self, path: &Path, budget: Budget, helpers: &dyn Helpers) -> Result<Exit, Failure> {
        let out = &mut BufWriter::new(io::stdout().lock());
        let rules: Option<Rules> = (!self.subject.is_empty()).then(|| self.subject.read()).transpose()?;
        let limit = LINE_LIMIT.min(budget.memory / LINE_GROWTH);
        let unreadable = |error: io::Error| Failure::Message(format!("cannot read {}: {error}", path.display()));
        let (mut lines, kept) = (Lines::open(path, limit).map_err(unreadable)?, self.keeping.open(&budget)?);
        let (mut solver, mut exit) = (kept.solver(budget, Trust::All), Exit::Answered);
        helpers.serve(&mut solver);
        while exit != Exit::Interrupted
            && let Some(line) = lines.next().map_err(unreadable)?
        {
            exit = exit.max(match read_line(rules.as_ref(), &line, limit) {
                Ok(position) => {
                    let solution = self.solve(&mut solver, &position);
                    helpers.check()?;
                    write_json(out, &solution, None)?;
                    Exit::after(solution.stop)
                }
                Err(error) => {
                    let column = line.text.map_or(0, |text| text[..error.span().start].chars().count()) + 1;
                    let (message, help) = (error.to_string(), error.help());
                    render::json(out, &json!({"error": message, "line": line.number, "column": column, "help": help}))?;
                    Exit::BadInput
                }
            });
        }
        kept.sync().map(|()| exit)
    }
}

fn read_line(rules: Option<&Rules>, line: &Line, limit: usize) -> Result<Position, ParseError> {
    match (&line.text, rules) {
        (None, _) => Err(ParseError::new(
            format!("the line is longer than the {} bytes that the limits allow", units::count(limit as u64)),
            0..0,
        )),
        (Some(text), None) => text.parse(),
        (Some(text), Some(rules)) => rules.position(text),
    }
}
