//! Text that several commands print: answers, paragraphs, tables and lines of JSON.

use std::io::{self, Write};

use serde::Serialize;
use sprague::{Solution, Winner};

use crate::units;

pub const IMPORTED: &str = "this rests on imported values that were not checked";
const WIDTH: usize = 88;
/// A longer position is only given in JSON.
const LONGEST_POSITION: usize = 5_000;

/// Writes a value as JSON on one line.
pub fn json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)?;
    out.flush()
}

/// Writes the winner, the nimber and the moves, and what the budget left open.
pub fn solution(out: &mut impl Write, solution: &Solution) -> io::Result<()> {
    match (solution.winner, solution.stop) {
        (Winner::First, _) => writeln!(out, "Winner: first (the player to move)")?,
        (Winner::Second, _) => writeln!(out, "Winner: second (the player to move loses)")?,
        (Winner::Draw, _) => writeln!(out, "Winner: neither (a draw)")?,
        (winner, stop) => writeln!(out, "Winner: {winner}{}", stop.map_or(String::new(), |stop| format!(" ({stop})")))?,
    }
    if let Some(nimber) = &solution.nimber {
        writeln!(out, "Nimber: {nimber}")?;
    }
    if let Some(length) = &solution.length {
        writeln!(out, "Length: {length} (the moves left, whatever is played)")?;
    }
    for found in &solution.moves {
        match found.to.argument() {
            to if to.len() > LONGEST_POSITION || solution.length.is_some() => {
                writeln!(out, "Move:   {}", found.description)?
            }
            to => writeln!(out, "Move:   {}, leaving {to}", found.description)?,
        }
    }
    if let Some(count) = &solution.move_count {
        writeln!(
            out,
            "Note:   there are {count} such moves; the list stops after {}",
            units::count(solution.moves.len() as u64)
        )?;
    }
    if solution.imported {
        writeln!(out, "Note:   {IMPORTED}")?;
    }
    match solution.stop.filter(|_| solution.winner != Winner::Unknown) {
        Some(stop) => writeln!(out, "Note:   the rest of what was asked is unknown: {stop}"),
        None => Ok(()),
    }
}

/// Writes a wrapped paragraph. Long numbers and formulas stay whole.
pub fn paragraph(out: &mut impl Write, indent: &str, text: &str) -> io::Result<()> {
    let options = textwrap::Options::new(WIDTH).initial_indent(indent).subsequent_indent(indent).break_words(false);
    let tied = ["+", "−", "=", "/"]
        .iter()
        .fold(text.to_owned(), |text, sign| text.replace(&format!(" {sign} "), &format!("\u{a0}{sign}\u{a0}")));
    let wrapped = textwrap::fill(&tied, options.word_splitter(textwrap::WordSplitter::NoHyphenation));
    writeln!(out, "{}", wrapped.replace('\u{a0}', " "))
}

/// Writes a header and rows in columns. A column of numbers and short words is set to the right.
pub fn columns(out: &mut impl Write, rows: impl Iterator<Item = Vec<String>> + Clone) -> io::Result<()> {
    let mut layout: Vec<(usize, bool)> = Vec::new();
    for (number, row) in rows.clone().enumerate() {
        layout.resize(layout.len().max(row.len()), (0, true));
        for ((width, is_numeric), cell) in layout.iter_mut().zip(&row) {
            *width = cell.chars().count().max(*width);
            *is_numeric &=
                number == 0 || !cell.contains(' ') && cell.len() <= 5 || cell.bytes().all(|byte| byte.is_ascii_digit());
        }
    }
    for row in rows {
        let cells = row.iter().zip(&layout).map(|(cell, &(width, is_numeric))| {
            let padding = " ".repeat(width - cell.chars().count());
            if is_numeric { padding + cell } else { format!("{cell}{padding}") }
        });
        writeln!(out, "  {}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(())
}
