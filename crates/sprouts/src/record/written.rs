//! A move as players write it.

use std::fmt;
use std::ops::Range;

use crate::diagram::Spot;

/// One move as it was written, such as `1(10)1[3,4]`. It displays in a tidy form.
#[derive(Clone, Debug, Default)]
pub struct WrittenMove {
    pub(super) from: WrittenEnd,
    pub(super) to: WrittenEnd,
    pub(super) new_spot: Spot,
    /// The spot after `@`, which faces the region that the line is drawn in.
    pub(super) near: Option<Spot>,
    /// The spots in square brackets, which the line has on one side.
    pub(super) list: Vec<Spot>,
    /// Whether the list has a `!`, which marks the other orientation of the enclosure. Both orientations are followed.
    pub(super) is_list_marked: bool,
    /// The side of the line that the list is on, if it says so with `<` or `>`.
    pub(super) side: Option<Side>,
    /// Whether the remarks after it have a number that could be a spot.
    pub(super) has_spots_in_remark: bool,
    /// Where it stands in the text.
    pub span: Range<usize>,
}

/// One end of a written move.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct WrittenEnd {
    pub spot: Spot,
    /// Whether it has a `!`, which picks the second side of the spot.
    pub is_marked: bool,
}

/// A side of a line, seen from its first end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The side of the boundaries in [`Line::on_right`](crate::Line::on_right).
    Right,
    /// The side of the other boundaries.
    Left,
}

impl WrittenMove {
    /// The spots that it points at, in its list and then after its `@`.
    pub(super) fn named_spots(&self) -> impl Iterator<Item = Spot> {
        self.list.iter().copied().chain(self.near)
    }
}

impl fmt::Display for WrittenMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}({}", self.from.spot, mark(self.from.is_marked), self.new_spot)?;
        if let Some(near) = self.near {
            write!(f, "@{near}")?;
        }
        write!(f, "){}{}", mark(self.to.is_marked), self.to.spot)?;
        let side = match self.side {
            Some(Side::Left) => "<",
            Some(Side::Right) => ">",
            None if self.list.is_empty() => return Ok(()),
            None => "",
        };
        write!(f, "{}[{side}{}]", mark(self.is_list_marked), join_as_ranges(&self.list, ","))
    }
}

/// A `!` for what is marked, and else nothing.
pub(super) fn mark(is_marked: bool) -> &'static str {
    if is_marked { "!" } else { "" }
}

/// Writes spots with a separator between them, and three or more in a row as `2-5`.
pub(super) fn join_as_ranges(spots: &[Spot], separator: &str) -> String {
    let mut pieces = Vec::new();
    for run in spots.chunk_by(|spot, next| spot.checked_add(1) == Some(*next)) {
        match run {
            [first, _, .., last] => pieces.push(format!("{first}-{last}")),
            _ => pieces.extend(run.iter().map(Spot::to_string)),
        }
    }
    pieces.join(separator)
}
