//! Game records in the notation of the World Game of Sprouts Association. `docs/records.md` describes it.

mod meaning;
mod replay;
mod scan;
mod wording;

use std::fmt;
use std::ops::Range;

use sprague_core::Convention;

pub use self::replay::{Fault, Replay};
use crate::diagram::Spot;

/// A game as it was written down.
#[derive(Clone, Debug)]
pub struct Record {
    /// How many spots it starts with.
    pub spots: u8,
    /// The convention, if the header gives it.
    pub convention: Option<Convention>,
    /// Where the header stands in the text.
    pub header: Range<usize>,
    /// Its moves.
    pub moves: Vec<Written>,
}

/// One move as it was written, such as `1(10)1[3,4]`. It displays in a tidy form.
#[derive(Clone, Debug, Default)]
pub struct Written {
    ends: [Spot; 2],
    /// Whether each end has a `!`.
    marked: [bool; 2],
    new: Spot,
    /// The spot after `@`.
    near: Option<Spot>,
    list: Vec<Spot>,
    /// Whether the list has a `!`, whose meaning is not known.
    marked_list: bool,
    /// The side of the line that the list is on, if it says so with `<` or `>`.
    side: Option<Side>,
    /// Where it stands in the text.
    pub span: Range<usize>,
}

/// A side of a line, seen from its first end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Side {
    Right,
    Left,
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [from_mark, to_mark, list_mark] =
            [self.marked[0], self.marked[1], self.marked_list].map(|is| if is { "!" } else { "" });
        let near = self.near.map_or(String::new(), |spot| format!("@{spot}"));
        write!(f, "{}{from_mark}({}{near}){to_mark}{}", self.ends[0], self.new, self.ends[1])?;
        let side = self.side.map_or("", |side| if side == Side::Left { "<" } else { ">" });
        if self.list.is_empty() && side.is_empty() {
            Ok(())
        } else {
            write!(f, "{list_mark}[{side}{}]", ranges(&self.list, ","))
        }
    }
}

/// Spots with three or more in a row as `2-5`.
fn ranges(spots: &[Spot], separator: &str) -> String {
    let spell = |run: &[Spot]| match run {
        [first, _, .., last] => vec![format!("{first}-{last}")],
        _ => run.iter().map(Spot::to_string).collect(),
    };
    spots.chunk_by(|a, b| a.checked_add(1) == Some(*b)).flat_map(spell).collect::<Vec<_>>().join(separator)
}
