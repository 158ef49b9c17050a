//! `sprague solve`: who wins, and by which move.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::json;
use sprague::{ParseError, Position, Query, Solution, Solver, Winner};

use crate::batch::{Line, Lines};
use crate::failure::{Exit, Failure};
use crate::limits::Limits;
use crate::progress::Watch;
use crate::{machine, units};

/// The most bytes on a line of a batch.
const LINE_LIMIT: usize = 1 << 20;

const EXAMPLES: &str = "\
Examples:
  sprague solve sprouts 11
  sprague solve sprouts '0*4.AB|0*2.AB' --nimber --all-moves
  sprague solve sprouts --batch positions.txt --time-limit 30s";

/// Say who wins a position, and by which move
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    /// The game and the position
    #[arg(value_name = "GAME POSITION", required_unless_present = "batch", allow_negative_numbers = true)]
    words: Vec<String>,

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

impl Solve {
    pub fn run(self) -> Result<Exit, Failure> {
        let text = self.words.join(" ");
        if let Some(path) = &self.batch {
            return self.run_batch(&text, path);
        }
        let position: Position = text.parse().map_err(|error| Failure::Parse(text.clone(), error))?;
        let (mut solver, mut out) = (Solver::new(self.limits.budget()), io::stdout().lock());
        if !self.json {
            writeln!(out, "{}, normal play", position.describe())?;
        }
        let solution = self.solve(&mut solver, &position);
        if self.json { write_json(&mut out, &solution) } else { self.write_text(&mut out, &solution) }?;
        Ok(Exit::after(solution.stop))
    }

    fn solve(&self, solver: &mut Solver, position: &Position) -> Solution {
        let mut query = Query::default();
        query.nimber = self.nimber;
        query.all_moves = self.all_moves;
        let _watch = Watch::start(solver.progress());
        solver.solve(position, query)
    }

    fn run_batch(&self, game: &str, path: &Path) -> Result<Exit, Failure> {
        if !game.is_empty() {
            Position::check_game(game).map_err(|error| Failure::Parse(game.to_owned(), error))?;
        }
        let (mut solver, mut out) = (Solver::new(self.limits.budget()), io::stdout().lock());
        let unreadable = |error: io::Error| Failure::Message(format!("cannot read {}: {error}", path.display()));
        let mut lines = Lines::open(path, LINE_LIMIT).map_err(unreadable)?;
        let mut exit = Exit::Answered;
        while exit != Exit::Interrupted
            && let Some(line) = lines.next().map_err(unreadable)?
        {
            exit = exit.max(match read_line(game, &line) {
                Ok(position) => {
                    let solution = self.solve(&mut solver, &position);
                    write_json(&mut out, &solution)?;
                    Exit::after(solution.stop)
                }
                Err(error) => {
                    let column = line.text.map_or(0, |text| text[..error.span().start].chars().count()) + 1;
                    let error = json!({"error": error.to_string(), "line": line.number, "column": column, "help": error.help()});
                    writeln!(out, "{error}")?;
                    Exit::BadInput
                }
            });
        }
        Ok(exit)
    }

    fn write_text(&self, out: &mut impl Write, solution: &Solution) -> io::Result<()> {
        match (solution.winner, solution.stop) {
            (Winner::First, _) => writeln!(out, "Winner: first (the player to move)")?,
            (Winner::Second, _) => writeln!(out, "Winner: second (the player to move loses)")?,
            (winner, Some(stop)) => writeln!(out, "Winner: {winner} ({stop})")?,
            (winner, None) => writeln!(out, "Winner: {winner}")?,
        }
        if let Some(nimber) = &solution.nimber {
            writeln!(out, "Nimber: {nimber}")?;
        }
        for found in &solution.moves {
            writeln!(out, "Move:   {}, leaving {}", found.description, found.to)?;
        }
        if let Some(stop) = solution.stop.filter(|_| solution.winner != Winner::Unknown) {
            let missing = if self.nimber && solution.nimber.is_none() {
                "the nimber is unknown"
            } else {
                "there may be more moves"
            };
            writeln!(out, "Note:   {stop}, so {missing}")?;
        }
        let [settled, options] = [solution.stats.settled, solution.stats.options].map(units::count);
        writeln!(out, "Work:   {}, lands settled {settled}, options made {options}", units::duration(solution.elapsed))
    }
}

fn read_line(game: &str, line: &Line) -> Result<Position, ParseError> {
    match &line.text {
        None => Err(ParseError::new(format!("the line is longer than {}", units::bytes(LINE_LIMIT as u64)), 0..0)),
        Some(text) if game.is_empty() => text.parse(),
        Some(text) => Position::parse_as(game, text),
    }
}

fn write_json(out: &mut impl Write, solution: &Solution) -> io::Result<()> {
    let mut object = json!(solution);
    object["stats"] = json!({
        "seconds": solution.elapsed.as_micros() as f64 / 1e6,
        "options": solution.stats.options,
        "expansions": solution.stats.expansions,
        "visits": solution.stats.visits,
        "settled": solution.stats.settled,
        "drops": solution.stats.drops,
        "peak_memory": machine::peak_memory(),
    });
    writeln!(out, "{object}")
}
