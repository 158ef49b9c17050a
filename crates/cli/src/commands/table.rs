//! `sprague table`: values, losing positions and the proved period.

use std::io::{self, BufWriter, Write};
use std::time::Duration;

use sprague::table::{self, Losing, Period, Request, Values};
use sprague::{BigUint, Rules, Solver, Stop};

use crate::failure::{Exit, Failure};
use crate::limits::Limits;
use crate::progress::Watch;
use crate::render;
use crate::subject::Subject;

/// How long a period is looked for if no end is given.
const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// How many heaps, or losing positions, plain text shows unless an end is given.
const SHOWN: usize = 200;
const HEAPS_PER_LINE: usize = 20;

const EXAMPLES: &str = "\
Examples:
  sprague table subtraction:1,3,4
  sprague table subtraction:2,4,7 --to 10^100 --summary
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

    /// Leave the values out, so that --to may be of any size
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

    #[command(flatten)]
    limits: Limits,
}

type Rows<'a> = Box<dyn Iterator<Item = Vec<String>> + 'a>;

impl Table {
    pub fn run(self) -> Result<Exit, Failure> {
        let rules: Rules = self.subject.read()?;
        let mut request = Request::default();
        (request.convention, request.to) = (self.subject.convention(), self.to.clone());
        (request.summary, request.heaps) = (self.summary, self.heaps);
        let mut budget = self.limits.budget();
        budget.time_limit = budget.time_limit.or(self.to.is_none().then_some(DEFAULT_TIME));
        let mut solver = Solver::new(budget);
        let table = Watch::during(solver.progress(), || solver.table(&rules, &request))?;

        let mut out = BufWriter::new(io::stdout().lock());
        if self.json {
            render::json(&mut out, &table)?;
        } else if self.csv {
            self.csv_rows(&table).try_for_each(|row| writeln!(out, "{}", row.join(",")))?;
        } else {
            self.write_text(&mut out, &table)?;
        }
        out.flush()?;
        Ok(Exit::after(table.stop.filter(|&stop| self.to.is_some() || stop == Stop::Interrupted)))
    }

    /// A header and the rows.
    fn csv_rows<'a>(&self, table: &'a table::Table) -> Rows<'a> {
        let with_header =
            |header: Vec<String>, rows: Rows<'a>| -> Rows<'a> { Box::new(std::iter::once(header).chain(rows)) };
        let names = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
        match (self.heaps, &table.losing, &table.values) {
            (Some(heaps), Losing::Positions(positions), _) => {
                let header = (1..=heaps).map(|number| format!("{} {number}", unit(table))).collect();
                with_header(header, Box::new(positions.iter().map(|position| strings(position))))
            }
            (_, _, Some(Values::Heaps(values))) => {
                let row = |(heap, value): (u64, &u32)| {
                    vec![heap.to_string(), value.to_string(), if *value == 0 { "second" } else { "first" }.to_owned()]
                };
                with_header(names(&[unit(table), "value", "winner"]), Box::new((table.first..).zip(values).map(row)))
            }
            (_, _, Some(Values::Grid(grid))) => {
                let header =
                    std::iter::once("heaps".to_owned()).chain((0..grid.len()).map(|heap| heap.to_string())).collect();
                with_header(
                    header,
                    Box::new(
                        grid.iter().enumerate().map(|(heap, row)| [vec![heap.to_string()], strings(row)].concat()),
                    ),
                )
            }
            (_, _, Some(Values::Parities(rows))) => with_header(
                names(&["pile", "even-even", "even-odd", "odd-even", "odd-odd"]),
                Box::new(rows.iter().enumerate().map(|(pile, row)| [vec![pile.to_string()], strings(row)].concat())),
            ),
            _ => Box::new(std::iter::empty()),
        }
    }

    fn write_text(&self, out: &mut impl Write, table: &table::Table) -> io::Result<()> {
        writeln!(out, "Table of {}, {} play", table.game, table.convention.in_words())?;
        let shown = if self.summary {
            SHOWN / 5
        } else if self.to.is_some() {
            usize::MAX
        } else {
            SHOWN
        };
        match &table.values {
            Some(_) if self.heaps.is_some() => {}
            Some(Values::Heaps(values)) => write_values(out, table, &values[..values.len().min(shown)])?,
            Some(values) => {
                if matches!(values, Values::Parities(_)) {
                    writeln!(out, "The winner, by what the mover and the other player hold:")?;
                }
                let rows: Vec<_> = self.csv_rows(table).take(shown.saturating_add(1)).collect();
                render::columns(out, rows.iter().cloned())?;
            }
            None => {}
        }
        write_losing(out, table, shown)?;
        if let (Some(reached), Some(last), true) = (&table.reached, &table.last, self.summary) {
            writeln!(out, "Value at {reached}: {last}")?;
        }
        let describe = |period: Period| format!("{}, from {} on", period.length, period.preperiod);
        match (table.period, table.stop, &table.reached) {
            (Some(period), ..) => writeln!(out, "Period: {} (proved)", describe(period))?,
            (None, Some(stop), Some(reached)) => writeln!(out, "Period: none proved up to {reached}; {stop}")?,
            (None, ..) if table.game.contains(':') => writeln!(out, "Period: none proved")?,
            (None, ..) => {}
        }
        if let Some(period) = table.losing_period.filter(|_| table.losing_period != table.period) {
            writeln!(out, "Period of the losing heaps: {}", describe(period))?;
        }
        table
            .stop
            .filter(|_| table.period.is_some())
            .map_or(Ok(()), |stop| writeln!(out, "The table is cut short: {stop}"))
    }
}

fn unit(table: &table::Table) -> &'static str {
    if table.first == 0 { "heap" } else { "square" }
}

fn strings(items: &[impl ToString]) -> Vec<String> {
    items.iter().map(ToString::to_string).collect()
}

fn write_values(out: &mut impl Write, table: &table::Table, values: &[u32]) -> io::Result<()> {
    let width = values.iter().max().map_or(1, |most| most.to_string().len());
    let label = (table.first + values.len() as u64).to_string().len();
    writeln!(out, "Values, {HEAPS_PER_LINE} to a line (0 means that the mover loses):")?;
    for (line, first) in values.chunks(HEAPS_PER_LINE).zip((table.first..).step_by(HEAPS_PER_LINE)) {
        writeln!(
            out,
            "  {} {first:>label$}:{}",
            unit(table),
            line.iter().map(|value| format!(" {value:>width$}")).collect::<String>()
        )?;
    }
    Ok(())
}

fn write_losing(out: &mut impl Write, table: &table::Table, shown: usize) -> io::Result<()> {
    let (items, count): (Vec<String>, _) = match &table.losing {
        Losing::Heaps(heaps) => (strings(&heaps[..heaps.len().min(shown)]), heaps.len()),
        // The rows of Even Wins show its losses already.
        Losing::Positions(_) if matches!(table.values, Some(Values::Parities(_))) => return Ok(()),
        Losing::Positions(all) => {
            (all.iter().take(shown).map(|position| strings(position).join("-")).collect(), all.len())
        }
        _ => return Ok(()),
    };
    writeln!(out, "Losing positions up to {} ({count}):", table.listed)?;
    let more = if count > items.len() { ", …" } else { "" };
    items.chunks(4096).try_for_each(|chunk| render::paragraph(out, "  ", &(chunk.join(", ") + more)))
}
