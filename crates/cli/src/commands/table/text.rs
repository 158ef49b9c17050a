//! A table in plain text, below its heading.

use std::io::{self, Write};

use sprague::table::{Losing, Period, Table, Values};

use super::rows::{self, Format, Listing, strings};
use crate::render;

/// Writes up to `shown` of the values that the table holds.
pub fn write_values(out: &mut impl Write, table: &Table, shown: usize) -> io::Result<()> {
    match &table.values {
        Some(Values::Heaps(values)) => {
            let values = &values[..values.len().min(shown)];
            let mut listing = Listing::new(Format::Text, table.first + values.len() as u64);
            listing.write(out, table.first, values)?;
            listing.finish(out)
        }
        Some(values) => {
            if matches!(values, Values::Parities(_)) {
                writeln!(out, "The winner, by what the mover and the other player hold:")?;
            }
            let rows: Vec<_> = rows::of(table, None).take(shown.saturating_add(1)).collect();
            render::columns(out, rows.iter().cloned())
        }
        None => Ok(()),
    }
}

pub fn write_periods(out: &mut impl Write, table: &Table) -> io::Result<()> {
    let describe = |period: Period| format!("{}, from {} on", period.length, period.preperiod);
    let proved = table.proved_at.map_or("proved".to_owned(), |heap| format!("proved by the heaps up to {heap}"));
    match (table.period, table.arithmetic_period, table.stop, &table.reached) {
        (Some(period), ..) => writeln!(out, "Period: {} ({proved})", describe(period))?,
        (_, Some(period), ..) => {
            writeln!(
                out,
                "Period: {} with saltus {}, from {} on ({proved})",
                period.length, period.saltus, period.preperiod
            )?;
        }
        (.., Some(stop), Some(reached)) => return writeln!(out, "Period: none proved up to {reached}; {stop}"),
        (.., Some(reached)) if table.sought_period => writeln!(out, "Period: none proved up to {reached}")?,
        _ => {}
    }
    if let Some(period) = table.losing_period.filter(|_| table.losing_period != table.period) {
        writeln!(out, "Period of the losing heaps: {}", describe(period))?;
    }
    table.stop.map_or(Ok(()), |stop| writeln!(out, "The table is cut short: {stop}"))
}

pub fn write_losing(out: &mut impl Write, table: &Table, shown: usize) -> io::Result<()> {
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
