//! A picture of the values of a table.

use std::fmt::Write;

use super::Table;
use crate::text::escaped;

/// The most columns and rows of cells. When the values outgrow them, neighbours merge.
const COLUMNS: usize = 840;
const ROWS: usize = 320;
const SIZE: [f64; 2] = [840.0, 400.0];
/// Left, top, right and bottom.
const MARGINS: [f64; 4] = [64.0, 72.0, 40.0, 52.0];
/// From a cell with a single heap to the fullest.
const SHADES: [&str; 5] = ["#f0a35e", "#7fb8d8", "#3f8fc4", "#1d5c9c", "#0b2a55"];
const STYLE: &str = "text{font:13px system-ui,sans-serif;fill:#4a5462}.title{font-size:16px;font-weight:600;fill:#1b2430}\
.x{text-anchor:middle}.y{text-anchor:end}path{fill:none}.grid{stroke:#e3e7ec}.mark{stroke:#c2410c;stroke-dasharray:5 4}";

/// Gathers the values of single heaps, however many, and draws them against their heaps.
///
/// ```
/// use std::ops::ControlFlow::Continue;
///
/// use sprague::table::{Plot, Request};
/// use sprague::{Budget, Solver};
///
/// let mut plot = Plot::default();
/// let table = Solver::new(Budget::default()).stream_table(&"kayles".parse()?, &Request::default(), |first, values| {
///     plot.add(first, values);
///     Continue(())
/// })?;
/// assert!(plot.to_svg(&table).is_some_and(|svg| svg.contains("period 12")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Plot {
    /// How many heaps fall in each cell, column by column.
    counts: Vec<u32>,
    /// The binary logarithms of the heaps in a column and of the values in a row.
    shifts: [u32; 2],
    last: u64,
    largest: u32,
}

impl Plot {
    /// Adds the values of the heaps from `first` on.
    pub fn add(&mut self, first: u64, values: &[u32]) {
        self.counts.resize(COLUMNS * ROWS, 0);
        for (heap, &value) in (first..=u64::MAX).zip(values) {
            while heap >> self.shifts[0] >= COLUMNS as u64 {
                self.merge([1, 0]);
            }
            while value >> self.shifts[1] >= ROWS as u32 {
                self.merge([0, 1]);
            }
            let count = &mut self.counts[(heap >> self.shifts[0]) as usize * ROWS + (value >> self.shifts[1]) as usize];
            (*count, self.last, self.largest) = (count.saturating_add(1), self.last.max(heap), self.largest.max(value));
        }
    }

    fn merge(&mut self, by: [u32; 2]) {
        for at in 0..self.counts.len() {
            let (count, to) =
                (std::mem::take(&mut self.counts[at]), ((at / ROWS) >> by[0]) * ROWS + ((at % ROWS) >> by[1]));
            self.counts[to] = self.counts[to].saturating_add(count);
        }
        self.shifts = [0, 1].map(|axis| self.shifts[axis] + by[axis]);
    }

    /// The picture, titled for the table that the values came from. `None` if there are none.
    pub fn to_svg(&self, table: &Table) -> Option<String> {
        let fullest = self.counts.iter().copied().max().filter(|&count| count > 0)?;
        let ([left, top, right, bottom], name) = (MARGINS, escaped(&table.game.chars().take(60).collect::<String>()));
        let (width, height) = (left + SIZE[0] + right, top + SIZE[1] + bottom);
        let (period, start) = match (table.period, table.arithmetic_period) {
            (Some(period), _) => (format!("period {}", period.length), Some(period.preperiod)),
            (_, Some(period)) => {
                (format!("period {} with saltus {}", period.length, period.saltus), Some(period.preperiod))
            }
            _ => ("no period proved".to_owned(), None),
        };
        let note = format!(
            "Heaps up to {}; {period}{}",
            self.last,
            start.map_or(String::new(), |start| format!(" from {start} on"))
        );
        let mark = start
            .filter(|start| (1..=self.last).contains(start))
            .map(|start| format!(r#"<path class="mark" d="M{:.1} 0V{}"/>"#, self.place(0, start), SIZE[1]));
        let title = format!("Values of {name}, {} play", table.convention.in_words());
        let marks = if self.shifts[0] == 0 { self.dots() } else { self.cells(fullest) };
        Some(format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">
<title>{title}</title><style>{STYLE}</style><rect width="100%" height="100%" fill="#fff"/>
<text class="title" x="{left}" y="28">{title}</text><text x="{left}" y="50">{note}</text>
<g transform="translate({left} {top})">{}
{marks}{}</g></svg>
"##,
            self.axes(),
            mark.unwrap_or_default(),
        ))
    }

    /// How many cells are in use along an axis.
    fn extent(&self, axis: usize) -> u64 {
        ([self.last, self.largest.into()][axis] >> self.shifts[axis]) + 1
    }

    /// Where a heap or a value is drawn.
    fn place(&self, axis: usize, number: u64) -> f64 {
        let share = (number as f64 + 0.5) / 2f64.powi(self.shifts[axis] as i32) / self.extent(axis) as f64;
        SIZE[axis] * if axis == 0 { share } else { 1.0 - share }
    }

    fn axes(&self) -> String {
        let ([width, height], mut text) = (SIZE, String::new());
        for (axis, most) in [self.last, self.largest.into()].into_iter().enumerate() {
            let steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
            let step = steps.into_iter().find(|step| most / step <= 8).unwrap_or(most);
            for number in (0..=most / step).map(|tick| tick * step) {
                let at = self.place(axis, number);
                let _ = match axis {
                    0 => write!(
                        text,
                        r#"<path class="grid" d="M{at:.1} 0V{height}"/><text class="x" x="{at:.1}" y="{}">{number}</text>"#,
                        height + 20.0
                    ),
                    _ => write!(
                        text,
                        r#"<path class="grid" d="M0 {at:.1}H{width}"/><text class="y" x="-8" y="{:.1}">{number}</text>"#,
                        at + 4.5
                    ),
                };
            }
        }
        text + &format!(r#"<text class="x" x="{}" y="{}">heap</text>"#, width / 2.0, height + 42.0)
    }

    fn dots(&self) -> String {
        let filled = (0..self.counts.len()).filter(|&at| self.counts[at] > 0);
        let dot = |at: usize| {
            format!(
                "M{:.1} {:.1}h0",
                self.place(0, (at / ROWS) as u64),
                self.place(1, ((at % ROWS) as u64) << self.shifts[1])
            )
        };
        let size = (0.8 * SIZE[0] / self.extent(0) as f64).clamp(3.5, 9.0);
        format!(
            r#"<path stroke="{}" stroke-width="{size:.1}" stroke-linecap="round" d="{}"/>"#,
            SHADES[3],
            filled.map(dot).collect::<String>()
        )
    }

    /// Each row as runs of cells with one shade, and a key to the shades.
    fn cells(&self, fullest: u32) -> String {
        let least = |shade: usize| {
            (f64::from(fullest).powf(shade as f64 / SHADES.len() as f64).ceil() as u32).max(shade as u32 + 1)
        };
        let limits: [u32; SHADES.len()] = std::array::from_fn(least);
        let ([columns, rows], mut paths) =
            ([0, 1].map(|axis| self.extent(axis) as usize), SHADES.map(|_| String::new()));
        for row in 0..rows {
            let shades: Vec<usize> = (0..columns)
                .map(|column| limits.partition_point(|&least| least <= self.counts[column * ROWS + row]))
                .collect();
            let (mut column, mut ends) = (0, SHADES.map(|_| None));
            for run in shades.chunk_by(|a, b| a == b) {
                if let Some(shade) = run[0].checked_sub(1) {
                    let _ = match ends[shade].replace(column + run.len()) {
                        Some(end) => write!(paths[shade], "m{} 0h{}", column - end, run.len()),
                        None => write!(paths[shade], "M{column} {}.5h{}", rows - 1 - row, run.len()),
                    };
                }
                column += run.len();
            }
        }
        let (scale, thickness) = ([SIZE[0] / columns as f64, SIZE[1] / rows as f64], (rows as f64 / 40.0).min(1.0));
        let mut text = format!(
            r#"<g transform="scale({:.4} {:.4})" stroke-width="{thickness:.3}" shape-rendering="crispEdges">"#,
            scale[0], scale[1]
        );
        text.extend(SHADES.iter().zip(paths).map(|(shade, path)| format!(r#"<path stroke="{shade}" d="{path}"/>"#)));
        text += &format!(
            r#"</g><text class="y" x="{}" y="-44">heaps in a cell of {}, at least</text>"#,
            SIZE[0],
            1u64 << self.shifts[0]
        );
        for (at, (shade, least)) in SHADES.iter().zip(limits).enumerate().filter(|(_, (_, least))| *least <= fullest) {
            let x = SIZE[0] - 66.0 * (SHADES.len() - at) as f64 + 12.0;
            let _ = write!(
                text,
                r#"<path stroke="{shade}" stroke-width="11" d="M{x} -26h11"/><text x="{}" y="-22">{least}</text>"#,
                x + 15.0
            );
        }
        text
    }
}
