//! Fits the weights that order the Sprouts search, and judges them on other positions. `docs/solver.md` has the method.
//!
//! ```text
//! tune CONVENTION judge          the work on both sets of positions, with each lever on and off
//! tune CONVENTION judge only     the work on the judging set alone
//! tune CONVENTION fit PAIRS      a new crates/sprouts/src/estimate/weights/CONVENTION.rs
//! tune normal learn FILE         writes a new crates/sprouts/src/estimate/weights/normal.network
//! tune CONVENTION draw SEED N    a new crates/tools/sets/CONVENTION.txt, of N positions
//! ```

mod fit;
mod learn;
mod samples;
mod source;

use std::error::Error;

use sprague_core::{Convention, Policy, Restarts};
use sprague_sprouts::{Book, Position};
use sprague_tools::work::{Bench, Tuning, in_parallel};
use sprague_tools::{read_convention, sets};

const USAGE: &str = "usage: tune normal|misere judge [only] | fit PAIRS | learn FILE | draw SEED COUNT";
/// Restarts that no search lives to see.
const NO_RESTARTS: Restarts = Restarts { first: 1e18, growth: 1.0 };

/// Prints the geometric mean of the work on some positions, and the most.
fn report(name: &str, bench: &Bench, positions: &[Position], tuning: &Tuning) {
    let works = in_parallel(positions, |position| bench.work(tuning, position, None));
    let sum_of_logs: f64 = works.iter().map(|work| work.ln()).sum();
    let mean = (sum_of_logs / works.len() as f64).exp();
    let worst = works.into_iter().fold(0.0, f64::max);
    println!("{name:<32} mean {mean:>8.0}   worst {worst:>9.0}");
}

fn judge_levers(bench: &Bench) {
    let convention = bench.convention;
    let shipped = Tuning::shipped(convention);
    report("tuning set", bench, &sets::tuning(convention), &shipped);
    let judging = sets::judging(convention);

    let mut tuning = shipped;
    tuning.policy.restarts = NO_RESTARTS;
    report("judging, no restarts", bench, &judging, &tuning);

    report("judging, default policy", bench, &judging, &Tuning { policy: Policy::default(), ..shipped });

    if shipped.network.is_some() {
        report("judging, no network", bench, &judging, &Tuning { network: None, ..shipped });
    }

    let other = if convention == Convention::Normal { Convention::Misere } else { Convention::Normal };
    let tuning = Tuning { weights: Tuning::shipped(other).weights, ..shipped };
    report("judging, the other's weights", bench, &judging, &tuning);

    let empty_book = Box::leak(Box::new(Book::new("")));
    report("judging, no book", &Bench::with_book(convention, empty_book), &judging, &shipped);
}

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let (convention, command) = args.split_first().ok_or(USAGE)?;
    let convention = read_convention(convention)?;
    let bench = Bench::new(convention);
    match *command {
        ["judge"] | ["judge", "only"] => {
            report("judging set", &bench, &sets::judging(convention), &Tuning::shipped(convention));
            if command.len() == 1 {
                judge_levers(&bench);
            }
        }
        ["fit", pairs] => {
            let tuning = fit::fit(&bench, &sets::tuning(convention), pairs.parse()?);
            print!("{}", source::of(convention, &tuning));
        }
        ["learn", path] if convention == Convention::Normal => std::fs::write(path, learn::network_bytes())?,
        ["draw", seed, count] => {
            for position in sets::draw(convention, seed.parse()?, count.parse()?) {
                println!("{position}");
            }
        }
        _ => return Err(USAGE.into()),
    }
    Ok(())
}
