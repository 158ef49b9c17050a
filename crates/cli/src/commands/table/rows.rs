//! The values of a table as rows, for CSV, b-files and plain text.

use std::io::{self, Write};

use sprague::table::{Losing, Table, Values};

const HEAPS_PER_LINE: usize = 20;

type Rows<'a> = Box<dyn Iterator<Item = Vec<String>> + 'a>;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Text,
    Csv,
    Bfile,
}

/// Writes the values of single heaps, which may come in several runs.
pub struct Listing {
    format: Format,
    /// The digits of the last heap's number, and of the largest value so far.
    widths: [usize; 2],
    /// The number of the first heap, and how many have been written.
    written: Option<(u64, usize)>,
}

impl Listing {
    pub fn new(format: Format, last: u64) -> Self {
        Self { format, widths: [last.to_string().len(), 1], written: None }
    }

    pub fn write(&mut self, out: &mut impl Write, first: u64, values: &[u32]) -> io::Result<()> {
        match (self.written, self.format) {
            (None, Format::Text) => write!(out, "Values, {HEAPS_PER_LINE} to a line (0 means that the mover loses):")?,
            (None, Format::Csv) => writeln!(out, "{},value,winner", unit(first))?,
            _ => {}
        }
        self.widths[1] = self.widths[1].max(values.iter().max().map_or(1, |most| most.to_string().len()));
        let ((start, count), [label, width]) = (self.written.get_or_insert((first, 0)), self.widths);
        for (heap, &value) in (first..).zip(values) {
            match self.format {
                Format::Text if *count % HEAPS_PER_LINE == 0 => {
                    write!(out, "\n  {} {heap:>label$}: {value:>width$}", unit(*start))?
                }
                Format::Text => write!(out, " {value:>width$}")?,
                Format::Csv => writeln!(out, "{heap},{value},{}", if value == 0 { "second" } else { "first" })?,
                Format::Bfile => writeln!(out, "{heap} {value}")?,
            }
            *count += 1;
        }
        out.flush()
    }

    pub fn finish(self, out: &mut impl Write) -> io::Result<()> {
        if self.format == Format::Text && self.written.is_some() { writeln!(out) } else { Ok(()) }
    }
}

fn unit(first: u64) -> &'static str {
    if first == 0 { "heap" } else { "square" }
}

pub fn strings(items: &[impl ToString]) -> Vec<String> {
    items.iter().map(ToString::to_string).collect()
}

/// A header and the rows of a table that is not one of single heaps.
pub fn of<'a>(table: &'a Table, heaps: Option<usize>) -> Rows<'a> {
    let numbered = |(number, row): (usize, Vec<String>)| [vec![number.to_string()], row].concat();
    let (header, rows): (Vec<String>, Rows<'a>) = match (heaps, &table.losing, &table.values) {
        (Some(heaps), Losing::Positions(positions), _) => (
            (1..=heaps).map(|number| format!("{} {number}", unit(table.first))).collect(),
            Box::new(positions.iter().map(|position| strings(position))),
        ),
        (_, _, Some(Values::Grid(grid))) => (
            std::iter::once("heaps".to_owned()).chain((0..grid.len()).map(|heap| heap.to_string())).collect(),
            Box::new(grid.iter().map(|row| strings(row)).enumerate().map(numbered)),
        ),
        (_, _, Some(Values::Parities(rows))) => (
            strings(&["pile", "even-even", "even-odd", "odd-even", "odd-odd"]),
            Box::new(rows.iter().map(|row| strings(row)).enumerate().map(numbered)),
        ),
        _ => return Box::new(std::iter::empty()),
    };
    Box::new(std::iter::once(header).chain(rows))
}
