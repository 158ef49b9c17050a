//! An answer of `solve`, as text and as JSON.

use std::fmt;
use std::io::{self, Write};
use std::time::Duration;

use serde::Serialize;
use serde_json::json;
use sprague::{Solution, Stop};

use crate::{machine, render, units};

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    solution: &'a Solution,
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<&'a Written>,
    stats: serde_json::Value,
}

/// What became of the proof.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Written {
    Whole {
        claims: u64,
        bytes: u64,
        seconds: f64,
    },
    Not {
        reason: String,
        #[serde(skip)]
        stop: Stop,
    },
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole { claims, bytes, seconds } => {
                let (claims, time) = (units::count(*claims), units::duration(Duration::from_secs_f64(*seconds)));
                write!(f, "{claims} claims in {}, written in {time}", units::bytes(*bytes))
            }
            Self::Not { reason, .. } => write!(f, "not written ({reason})"),
        }
    }
}

pub fn write_text(out: &mut impl Write, solution: &Solution) -> io::Result<()> {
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

pub fn write_json(out: &mut impl Write, solution: &Solution, proof: Option<&Written>) -> io::Result<()> {
    let stats = json!({
        "seconds": solution.elapsed.as_micros() as f64 / 1e6,
        "options": solution.stats.options,
        "expansions": solution.stats.expansions,
        "visits": solution.stats.visits,
        "settled": solution.stats.settled,
        "drops": solution.stats.drops,
        "peak_memory": machine::peak_memory(),
    });
    render::json(out, &Answer { solution, proof, stats })
}
