//! The rows of a table that has several numbers on each, for CSV and plain text.

use std::iter;

use sprague::table::{Losing, Table, Values};

use crate::render::strings;

/// Rows of cells. They are made one at a time, since a table may fill most of the memory cap.
type Rows<'a> = Box<dyn Iterator<Item = Vec<String>> + 'a>;

/// A header and then the rows: the losing combinations of so many `heaps` if they were asked for, and otherwise the
/// values. A table with one value for each heap gives nothing here.
pub fn with_header(table: &Table, heaps: Option<usize>) -> Rows<'_> {
    if let Some(heaps) = heaps
        && let Losing::Positions(positions) = &table.losing
    {
        let noun = table.legend.row;
        let header = (1..=heaps).map(|number| format!("{noun} {number}")).collect();
        let rows = positions.iter().map(|position| strings(position));
        return Box::new(iter::once(header).chain(rows));
    }
    match &table.values {
        None | Some(Values::Heaps(_)) => Box::new(iter::empty()),
        Some(values) => {
            let header = with_first_cell(table.legend.row, table.legend.columns.clone());
            let rows = (table.first..).zip(values.rows()).map(|(number, cells)| with_first_cell(number, cells));
            Box::new(iter::once(header).chain(rows))
        }
    }
}

fn with_first_cell(first: impl ToString, mut cells: Vec<String>) -> Vec<String> {
    cells.insert(0, first.to_string());
    cells
}
