//! `sprague table`: values, losing positions and the proved period.

mod rows;
mod text;

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow::{Break, Continue};
use std::path::PathBuf;
use std::time::Duration;

use sprague::table::{self, Plot, Request, Values};
use sprague::{BigUint, Rules, Solver, Stop};

use self::rows::{Format, Listing};
use crate::failure::{Exit, Failure};
use crate::limits::Limits;
use crate::output::Output;
use crate::progress::Watch;
use crate::render;
use crate::subject::Subject;

/// How long a period is looked for if no end is given.
const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// How many heaps, or losing positions, plain text shows unless an end is given.
const SHOWN: usize = 200;
/// A list of more heaps than this is written as it is computed.
const LONG: u64 = 100_000;

const EXAMPLES: &str = "\
Examples:
  sprague table subtraction:1,3,4
  sprague table subtraction:2,4,7 --to 10^100 --summary
  sprague table kayles
  sprague table officers --to 10^6 --summary --plot officers.svg
  sprague table grundy --to 10000 --bfile
  sprague table nim --heaps 3 --to 7
  sprague table wythoff --to 15 --csv";

/// List a game's values, its losing positions and its proved period
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
#[command(mut_arg("words", |arg| arg.value_name("GAME").help("The game; `sprague games` lists them")))]
pub struct Table {
    #[command(flatten)]
    subject: Subject,

    /// The last heap [default: go on until a period is proved, for 10 s at most]
    #[arg(long, value_name = "N", value_parser = sprague::parse_number, allow_negative_numbers = true)]
    to: Option<BigUint>,

    /// Leave the values out, so that --to may be of any size where a period is proved
    #[arg(long)]
    summary: bool,

    /// List the losing combinations of this many heaps, none of them empty
    #[arg(long, value_name = "K")]
    heaps: Option<usize>,

    /// Answer with one JSON object on one line
    #[arg(long)]
    json: bool,

    /// Answer with comma-separated values
    #[arg(long, conflicts_with_all = ["json", "summary"])]
    csv: bool,

    /// Answer with a b-file for the OEIS: a heap and its value on each line
    #[arg(long, conflicts_with_all = ["json", "summary", "csv", "heaps"])]
    bfile: bool,

    /// Also draw the values in this SVG file
    #[arg(long, value_name = "FILE", conflicts_with = "heaps")]
    plot: Option<PathBuf>,

    #[command(flatten)]
    limits: Limits,
}

impl Table {
    pub fn run(self) -> Result<Exit, Failure> {
        let rules: Rules = self.subject.read()?;
        let picture = self.plot.as_deref().map(Output::svg).transpose()?;
        let mut budget = self.limits.budget();
        budget.time_limit = budget.time_limit.or(self.to.is_none().then_some(DEFAULT_TIME));
        let (mut solver, mut out, mut plot) = (Solver::new(budget), BufWriter::new(io::stdout()), Plot::default());
        let is_listed = !self.json && !self.summary && self.heaps.is_none();
        let is_streamed = is_listed && self.to.as_ref().is_some_and(|to| *to > LONG.into());
        let table = Watch::during(solver.progress(), || match is_streamed || self.summary && picture.is_some() {
            true => self.stream(&rules, &mut solver, &mut out, &mut plot),
            false => Ok(solver.table(&rules, &self.request())?),
        })?;
        if let (Some(_), Some(Values::Heaps(values))) = (&picture, &table.values) {
            plot.add(table.first, values);
        }
        let not_single = |flag: &str| {
            Failure::Message(format!("{flag} is for games with one value for each heap, which {rules} is not"))
        };
        if self.bfile && !matches!(table.values, None | Some(Values::Heaps(_))) {
            return Err(not_single("--bfile"));
        }
        picture.map(|picture| picture.fill(&plot.to_svg(&table).ok_or_else(|| not_single("--plot"))?)).transpose()?;
        self.write(&mut out, &table, is_streamed && table.values.is_none())?;
        out.flush()?;
        Ok(Exit::after(table.stop.filter(|&stop| self.to.is_some() || stop == Stop::Interrupted)))
    }

    fn request(&self) -> Request {
        let mut request = Request::default();
        (request.convention, request.to) = (self.subject.convention(), self.to.clone());
        (request.summary, request.heaps) = (self.summary, self.heaps);
        request
    }

    fn format(&self) -> Format {
        match (self.csv, self.bfile) {
            (true, _) => Format::Csv,
            (_, true) => Format::Bfile,
            _ => Format::Text,
        }
    }

    fn heading(&self, game: &impl std::fmt::Display) -> String {
        format!("Table of {game}, {} play", self.subject.convention().in_words())
    }

    /// Lists and plots the values as they come.
    fn stream(
        &self,
        rules: &Rules,
        solver: &mut Solver,
        out: &mut impl Write,
        plot: &mut Plot,
    ) -> Result<table::Table, Failure> {
        let last = self.to.as_ref().and_then(|to| to.try_into().ok()).unwrap_or_default();
        let (mut listing, mut written) = (Listing::new(self.format(), last), Ok(()));
        let mut heading = (self.format() == Format::Text).then(|| self.heading(rules));
        let table = solver.stream_table(rules, &self.request(), |first, values| {
            self.plot.iter().for_each(|_| plot.add(first, values));
            if !self.summary {
                written = heading
                    .take()
                    .map_or(Ok(()), |heading| writeln!(out, "{heading}"))
                    .and_then(|()| listing.write(out, first, values));
            }
            if written.is_ok() { Continue(()) } else { Break(()) }
        })?;
        written.and_then(|()| listing.finish(out))?;
        Ok(table)
    }

    fn write(&self, out: &mut impl Write, table: &table::Table, is_begun: bool) -> io::Result<()> {
        match (self.format(), &table.values) {
            _ if self.json => render::json(out, table),
            (Format::Text, _) => self.write_text(out, table, is_begun),
            (format, Some(Values::Heaps(values))) if self.heaps.is_none() => {
                Listing::new(format, 0).write(out, table.first, values)
            }
            _ => rows::of(table, self.heaps).try_for_each(|row| writeln!(out, "{}", row.join(","))),
        }
    }

    fn write_text(&self, out: &mut impl Write, table: &table::Table, is_begun: bool) -> io::Result<()> {
        if !is_begun {
            writeln!(out, "{}", self.heading(&table.game))?;
        }
        let shown = match (self.summary, &self.to) {
            (true, _) => SHOWN / 5,
            (_, Some(_)) => usize::MAX,
            _ => SHOWN,
        };
        if self.heaps.is_none() {
            text::write_values(out, table, shown)?;
        }
        text::write_losing(out, table, shown)?;
        if let (Some(reached), Some(last), true) = (&table.reached, &table.last, self.summary) {
            writeln!(out, "Value at {reached}: {last}")?;
        }
        text::write_periods(out, table)
    }
}
