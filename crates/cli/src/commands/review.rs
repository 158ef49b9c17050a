//! `sprague review`: judge a Sprouts game, move by move.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use sprague::review::{self, Judgement, Record, RecordError};
use sprague::store::Trust;
use sprague::{Convention, Stop, Winner};
use sprague_drawing::Picture;

use crate::failure::{Exit, Failure};
use crate::keeping::Keeping;
use crate::limits::Limits;
use crate::lines::Lines;
use crate::output::Output;
use crate::progress::Watch;
use crate::render;

const DEFAULT_TIME: Duration = Duration::from_secs(60);
/// The most bytes in a record, with its remarks.
const TEXT_LIMIT: usize = 1 << 20;

const EXAMPLES: &str = "\
Examples:
  sprague review '8+ 1(9)2 1(10)1[3,4] 3(11)10 2(12)5'
  sprague review game.txt --time-limit 10s --svg game.svg";

/// Judge a recorded game of Sprouts: who wins after each move, and which moves threw a win away
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
#[command(mut_arg("time_limit", |arg| arg.help("Time for the whole review [default: 1m]")))]
pub struct Review {
    /// A file, - for standard input, or the record itself
    #[arg(value_name = "FILE|-|RECORD", required = true)]
    source: Vec<String>,

    /// Whoever moves last loses, for a record whose header has no + or -
    #[arg(long, alias = "misère")]
    misere: bool,

    /// Also draw the end of the game to this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    /// Answer with one JSON object on one line
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    keeping: Keeping,

    #[command(flatten)]
    limits: Limits,
}

impl Review {
    pub fn run(self) -> Result<Exit, Failure> {
        let text = self.text()?;
        let record = Record::read(&text, self.misere.then_some(Convention::Misere)).map_err(|error| match error {
            RecordError::Illegal(error) => Failure::Illegal(text.clone(), error),
            RecordError::Unreadable(error) => Failure::Parse(text.clone(), error),
            other => Failure::Message(other.to_string()),
        })?;
        if let Some(path) = &self.svg {
            let picture = Picture::of_record(&text).map_err(|error| Failure::Message(error.to_string()))?;
            Output::write_text(path, &picture.to_svg())?;
        }
        let mut budget = self.limits.budget();
        budget.time_limit = budget.time_limit.or(Some(DEFAULT_TIME));
        let kept = self.keeping.open(&budget)?;
        let mut solver = kept.solver(budget, Trust::All);
        let review = Watch::during(solver.progress(), || solver.review(&record));
        kept.sync()?;
        let mut out = io::stdout().lock();
        if self.json { render::json(&mut out, &review) } else { write_text(&mut out, &review) }?;
        Ok(Exit::after(review.stop.filter(|&stop| stop == Stop::Interrupted)))
    }

    fn text(&self) -> Result<String, Failure> {
        let given = self.source.join(" ");
        let could_be_record = given.contains('(')
            || given.contains("+ ")
            || given.trim().trim_end_matches(['+', '-']).parse::<u32>().is_ok();
        if could_be_record && !Path::new(&given).is_file() {
            return Ok(given);
        }
        let unreadable = |error: io::Error| {
            Failure::Message(format!("cannot read {given}: {error}; give a record of Sprouts, or its file"))
        };
        let (mut lines, mut text) = (Lines::open(Path::new(&given), TEXT_LIMIT).map_err(unreadable)?, String::new());
        while let Some(line) = lines.next_whole().map_err(unreadable)? {
            match line.text.filter(|line| text.len() + line.len() <= TEXT_LIMIT) {
                Some(line) => text += &(line + "\n"),
                None => {
                    return Err(Failure::Message(format!("{given} is longer than the 1 MiB that a record may have")));
                }
            }
        }
        Ok(text)
    }
}

fn verdict(winner: Option<Winner>) -> String {
    winner.map_or("ambiguous".to_owned(), |winner| winner.to_string())
}

fn remark(judgement: &Judgement) -> String {
    let count = |wanted: Winner| judgement.readings.iter().filter(|reading| reading.winner == wanted).count();
    match (judgement.mistake, &judgement.better, judgement.winner) {
        (Some(true), Some(better), _) => format!("a mistake: {better} keeps the win"),
        (Some(true), None, _) => "a mistake".to_owned(),
        (_, _, None) => {
            format!("the readings differ: first wins {}, second wins {}", count(Winner::First), count(Winner::Second))
        }
        _ => String::new(),
    }
}

fn write_text(out: &mut impl Write, review: &review::Review) -> io::Result<()> {
    writeln!(
        out,
        "A game of Sprouts from {} spots, {} play. The first player makes the odd moves.",
        review.spots,
        review.convention.in_words()
    )?;
    let header = ["", "move", "then wins", ""].map(String::from).to_vec();
    let start = vec![String::new(), "the start".to_owned(), verdict(review.start), String::new()];
    let row = |(judgement, number): (&Judgement, usize)| {
        vec![number.to_string(), judgement.written.clone(), verdict(judgement.winner), remark(judgement)]
    };
    render::columns(out, [header, start].into_iter().chain(review.moves.iter().zip(1..).map(row)))?;
    if review.imported {
        writeln!(out, "Note: {}.", render::IMPORTED)?;
    }
    review.stop.map_or(Ok(()), |stop| writeln!(out, "Not all was settled: {stop}."))
}
