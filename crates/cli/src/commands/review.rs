//! `sprague review`: judge a Sprouts game, move by move.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use sprague::review::{Judgement, Record, RecordError, Review};
use sprague::search::Meter;
use sprague::store::Trust;
use sprague::{Convention, Stop, Winner};
use sprague_drawing::board::Players;
use sprague_drawing::{DrawError, Picture};

use crate::failure::{Exit, Failure};
use crate::limits::{self, LimitArgs};
use crate::lines::LineReader;
use crate::output::{self, Input, Output};
use crate::progress::ProgressLine;
use crate::render;
use crate::store_args::StoreArgs;

/// The time for the whole review, unless `--time-limit` gives another.
const DEFAULT_TIME: Duration = Duration::from_secs(60);

/// Reading and drawing may always take this long, so that the moves of a short record are listed under any limit.
const MIN_READING_TIME: Duration = Duration::from_millis(250);

/// The most bytes in a record, with its remarks.
const MAX_RECORD_BYTES: usize = 1 << 20;

/// The end of the command's help.
const EXAMPLES: &str = "\
Examples:
  sprague review '8+ 1(9)2 1(10)1[3,4] 3(11)10 2(12)5'
  sprague review game.txt --time-limit 10s --svg game.svg";

/// Judge a recorded game of Sprouts: who wins after each move, and which moves threw a win away
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
#[command(mut_arg("time_limit", |arg| arg.help("Time for the whole review [default: 1m]")))]
pub struct ReviewCommand {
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
    store: StoreArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

impl ReviewCommand {
    pub fn run(self) -> Result<Exit, Failure> {
        output::check_stdout_spares(&self.inputs())?;
        let text = self.record_text()?;
        let mut budget = self.limits.budget_with_default_time(DEFAULT_TIME);
        let started = Instant::now();
        let mut reading_budget = budget.clone();
        reading_budget.time_limit = budget.time_limit.max(Some(MIN_READING_TIME));
        let meter = reading_budget.start();
        let record = match Record::read_within(&text, self.convention(), &reading_budget) {
            Ok(record) => record,
            Err(error) => return report_unread(error, text),
        };
        if !self.json {
            for note in record.notes() {
                render::note(note);
            }
        }
        let drawing_stop = match &self.svg {
            Some(path) => self.draw(&text, path, &meter)?,
            None => None,
        };

        limits::deduct_time_since(started, &mut budget);
        budget.memory = budget.memory.saturating_sub(record.bytes());
        let store = self.store.open(&budget)?;
        let mut solver = store.solver(budget, Trust::All);
        let review = ProgressLine::during(solver.progress(), || solver.review(&record));
        store.sync()?;

        let mut out = io::stdout().lock();
        if self.json {
            render::json(&mut out, &review)?;
        } else {
            write_review(&mut out, &review)?;
        }
        // The opening of a large game is usually out of reach, so a review that runs out of time is still an answer.
        Ok(if review.stop == Some(Stop::Interrupted) { Exit::Interrupted } else { Exit::after(drawing_stop) })
    }

    /// The files that the command reads.
    fn inputs(&self) -> Vec<Input> {
        let mut inputs = self.store.inputs();
        if let Some(path) = self.record_file() {
            inputs.push(Input::file(&path));
        }
        inputs
    }

    /// The file that the arguments name, unless they spell out the record itself.
    fn record_file(&self) -> Option<PathBuf> {
        let given = self.source.join(" ");
        let path = PathBuf::from(&given);
        if looks_like_record(&given) && !path.is_file() { None } else { Some(path) }
    }

    /// The record that the arguments spell out, or the contents of the file that they name.
    fn record_text(&self) -> Result<String, Failure> {
        match self.record_file() {
            Some(path) => read_record_file(&path),
            None => Ok(self.source.join(" ")),
        }
    }

    fn convention(&self) -> Option<Convention> {
        if self.misere { Some(Convention::Misere) } else { None }
    }

    /// Draws the end of the game to a file. If the budget ends first, it writes nothing and gives the reason.
    fn draw(&self, record: &str, path: &Path, meter: &Meter) -> Result<Option<Stop>, Failure> {
        match Picture::of_record_within(record, meter) {
            Ok(picture) => {
                Output::sparing(path, self.inputs())?.write_text(&picture.to_svg(Players::default()))?;
                Ok(None)
            }
            Err(error @ DrawError::Stopped(stop)) => {
                render::note(&error.to_string());
                Ok(Some(stop))
            }
            Err(error) => Err(Failure::Message(error.to_string())),
        }
    }
}

/// Ends the command with the reason why the text gave no record.
fn report_unread(error: RecordError, text: String) -> Result<Exit, Failure> {
    match error {
        RecordError::Illegal(error) => Err(Failure::IllegalMove(text, error)),
        RecordError::Unreadable(error) => Err(Failure::Parse(text, error)),
        RecordError::Stopped(stop) => {
            Failure::Record(error).report();
            Ok(Exit::after(Some(stop)))
        }
        other => Err(Failure::Record(other)),
    }
}

/// Whether the text has a move such as `1(9)2` or a header such as `8+`, which the name of a file seldom does.
fn looks_like_record(text: &str) -> bool {
    let is_header_alone = text.trim().trim_end_matches(['+', '-']).parse::<u32>().is_ok();
    text.contains(['(', '（']) || text.contains("+ ") || is_header_alone
}

fn read_record_file(path: &Path) -> Result<String, Failure> {
    let cannot_read = |error| Failure::CannotReadRecord { path: path.to_owned(), error };
    let mut reader = LineReader::open(path, MAX_RECORD_BYTES).map_err(cannot_read)?;
    let mut record = String::new();
    while let Some(line) = reader.next_line().map_err(cannot_read)? {
        match line.text {
            Some(text) if record.len() + text.len() <= MAX_RECORD_BYTES => {
                record.push_str(&text);
                record.push('\n');
            }
            _ => return Err(Failure::RecordTooLong { path: path.to_owned() }),
        }
    }
    Ok(record)
}

fn write_review(out: &mut impl Write, review: &Review) -> io::Result<()> {
    writeln!(
        out,
        "A game of Sprouts from {} spots, {} play. The first player makes the odd moves.",
        review.spots,
        review.convention.in_words()
    )?;

    let mut rows = vec![
        render::strings(&["", "move", "then wins", ""]),
        render::strings(&["", "the start", &winner_cell(review.start), ""]),
    ];
    for (index, judgement) in review.moves.iter().enumerate() {
        let number = (index + 1).to_string();
        rows.push(vec![number, judgement.written.clone(), winner_cell(judgement.winner), remark_cell(judgement)]);
    }
    render::columns(out, rows)?;

    if review.imported {
        writeln!(out, "Note: {}.", render::IMPORTED_WARNING)?;
    }
    if let Some(stop) = review.stop {
        writeln!(out, "Not all was settled: {stop}.")?;
    }
    Ok(())
}

/// Names a winner. There is none where the readings of a move disagree.
fn winner_cell(winner: Option<Winner>) -> String {
    match winner {
        Some(winner) => winner.to_string(),
        None => "ambiguous".to_owned(),
    }
}

fn remark_cell(judgement: &Judgement) -> String {
    if judgement.mistake == Some(true) {
        return match &judgement.better {
            Some(better) => format!("a mistake: {better} keeps the win"),
            None => "a mistake".to_owned(),
        };
    }
    if judgement.winner.is_none() {
        let wins = |winner: Winner| judgement.readings.iter().filter(|reading| reading.winner == winner).count();
        return format!(
            "the readings differ: first wins {}, second wins {}",
            wins(Winner::First),
            wins(Winner::Second)
        );
    }
    String::new()
}
