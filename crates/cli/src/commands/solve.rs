//! `sprague solve`: who wins, and by which move.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::json;
use sprague::{ParseError, Position, Query, Rules, Solution, Solver};

use crate::batch::{Line, Lines};
use crate::failure::{Exit, Failure};
use crate::limits::Limits;
use crate::progress::Watch;
use crate::subject::Subject;
use crate::{machine, render, units};

/// The most bytes on a line of a batch, and how many times its length a line may take once it is read.
const LINE_LIMIT: usize = 32 << 20;
const LINE_GROWTH: usize = 100;

const EXAMPLES: &str = "\
Examples:
  sprague solve sprouts 11
  sprague solve sprouts '0*4.AB|0*2.AB' --nimber --all-moves
  sprague solve subtraction:1-3 11 --misere
  sprague solve nim 3 5 + wythoff 4 9 + sprouts 5
  sprague solve nim --batch positions.txt";

/// Say who wins a position, and by which move
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
pub struct Solve {
    #[command(flatten)]
    subject: Subject,

    /// Find the Grundy number even where it costs more than the winner
    #[arg(long)]
    nimber: bool,

    /// Find every winning move, not just one
    #[arg(long)]
    all_moves: bool,

    /// Answer with one JSON object on one line
    #[arg(long)]
    json: bool,

    /// Solve one position a line (- is standard input) with shared tables, and answer each with a line of JSON.
    /// If no GAME is given, each line starts with its own
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,

    #[command(flatten)]
    limits: Limits,
}

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    solution: &'a Solution,
    stats: serde_json::Value,
}

impl Solve {
    pub fn run(self) -> Result<Exit, Failure> {
        let mut out = BufWriter::new(io::stdout().lock());
        if let Some(path) = &self.batch {
            return self.run_batch(path, &mut out);
        }
        let position: Position = self.subject.read()?;
        let mut solver = Solver::new(self.limits.budget());
        if !self.json {
            writeln!(out, "{}", self.subject.heading(&position))?;
            out.flush()?;
        }
        let solution = self.solve(&mut solver, &position);
        if self.json { write_json(&mut out, &solution) } else { write_text(&mut out, &solution) }?;
        Ok(Exit::after(solution.stop))
    }

    fn solve(&self, solver: &mut Solver, position: &Position) -> Solution {
        let mut query = Query::new(self.subject.convention());
        query.nimber = self.nimber;
        query.all_moves = self.all_moves;
        Watch::during(solver.progress(), || solver.solve(position, query))
    }

    fn run_batch(&self, path: &Path, out: &mut impl Write) -> Result<Exit, Failure> {
        let rules: Option<Rules> = (!self.subject.is_empty()).then(|| self.subject.read()).transpose()?;
        let budget = self.limits.budget();
        let limit = LINE_LIMIT.min(budget.memory / LINE_GROWTH);
        let unreadable = |error: io::Error| Failure::Message(format!("cannot read {}: {error}", path.display()));
        let (mut solver, mut lines) = (Solver::new(budget), Lines::open(path, limit).map_err(unreadable)?);
        let mut exit = Exit::Answered;
        while exit != Exit::Interrupted
            && let Some(line) = lines.next().map_err(unreadable)?
        {
            exit = exit.max(match read_line(rules.as_ref(), &line, limit) {
                Ok(position) => {
                    let solution = self.solve(&mut solver, &position);
                    write_json(out, &solution)?;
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
        Ok(exit)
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

fn write_text(out: &mut impl Write, solution: &Solution) -> io::Result<()> {
    render::solution(out, solution)?;
    if solution.stats.options > 0 {
        let [settled, options] = [solution.stats.settled, solution.stats.options].map(units::count);
        writeln!(
            out,
            "Work:   {}, positions settled {settled}, options made {options}",
            units::duration(solution.elapsed)
        )?;
    }
    out.flush()
}

fn write_json(out: &mut impl Write, solution: &Solution) -> io::Result<()> {
    let stats = json!({
        "seconds": solution.elapsed.as_micros() as f64 / 1e6,
        "options": solution.stats.options,
        "expansions": solution.stats.expansions,
        "visits": solution.stats.visits,
        "settled": solution.stats.settled,
        "drops": solution.stats.drops,
        "peak_memory": machine::peak_memory(),
    });
    render::json(out, &Answer { solution, stats })
}
