//! An answer of `solve`, as text and as JSON.

use std::io::{self, Write};

use serde::Serialize;
use sprague::{Solution, SolvedOption, Winner};

use crate::proof_file::ProofReport;
use crate::{render, units};

/// The JSON of an answer: the keys of the solution, and then those that only the command knows.
#[derive(Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    solution: &'a Solution,
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<&'a ProofReport>,
    stats: AnswerStats,
}

#[derive(Serialize)]
struct AnswerStats {
    seconds: f64,
    options: u64,
    expansions: u64,
    visits: u64,
    settled: u64,
    drops: u64,
    peak_memory: Option<u64>,
}

/// Writes the solution, and the work of the search if there was one.
pub fn write_text(out: &mut impl Write, solution: &Solution) -> io::Result<()> {
    render::solution(out, solution)?;
    if solution.stats.options > 0 {
        let time = units::duration(solution.elapsed);
        let settled = units::count(solution.stats.settled);
        let options = units::count(solution.stats.options);
        writeln!(out, "Work:   {time}, positions settled {settled}, options made {options}")?;
    }
    if let Some(options) = &solution.options {
        write_options(out, options)?;
    }
    out.flush()
}

fn write_options(out: &mut impl Write, options: &[SolvedOption]) -> io::Result<()> {
    writeln!(out)?;
    if options.is_empty() {
        return writeln!(out, "There is no move.");
    }
    let mut rows = vec![["move", "leaves", "result"].map(String::from).to_vec()];
    for SolvedOption { made, winner, .. } in options {
        let verdict = match winner {
            Winner::Second => "wins",
            Winner::First => "loses",
            Winner::Draw => "draws",
            Winner::Unknown => "unknown",
        };
        let position = made.to.argument_up_to(render::MAX_POSITION_BYTES).unwrap_or_default();
        rows.push(vec![made.description.clone(), position, verdict.to_owned()]);
    }
    render::columns(out, rows)
}

/// Writes the solution as one line of JSON, and flushes it.
pub fn write_json(
    out: &mut impl Write,
    solution: &Solution,
    proof: Option<&ProofReport>,
    peak_memory: Option<u64>,
) -> io::Result<()> {
    let stats = AnswerStats {
        seconds: units::seconds(solution.elapsed),
        options: solution.stats.options,
        expansions: solution.stats.expansions,
        visits: solution.stats.visits,
        settled: solution.stats.settled,
        drops: solution.stats.drops,
        peak_memory,
    };
    render::json(out, &Answer { solution, proof, stats })
}
