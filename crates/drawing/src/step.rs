//! A move with its corners named, which has one reading. Links hold these, so the spelling never changes.
//!
//! | text | meaning |
//! | --- | --- |
//! | `4b7a` | joins corner `b` of spot 4 to corner `a` of spot 7, which is on another boundary |
//! | `4b7ar3.5` | splits the region, with the boundaries of 3 and 5 on its right, and that side as the inside |
//! | `4b7al3.5` | splits the region, with the boundaries of 3 and 5 on its left, and that side as the inside |
//! | `4b7as3.5` | splits the region, with the boundaries of 3 and 5 on its right, and either side as the inside |
//!
//! A spot's corners are lettered by the line that has the corner on its left when leaving the spot, oldest first.

pub use sprague_sprouts::record::Side;
use sprague_sprouts::{Corner, Diagram, Line, Spot};

/// A move, and how it lies on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The move.
    pub line: Line,
    /// The side that a splitting line goes around. `None` for whichever makes the shorter line.
    pub inside: Option<Side>,
}

/// Why a text is no step on a diagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StepError {
    /// An end is not a number and a letter from `a` to `d`.
    #[error("an end is a spot and the letter of a corner, such as `4b`")]
    MalformedEnd,
    /// The diagram has no such spot, or the spot has fewer corners.
    #[error("there is no corner {spot}{letter}")]
    NoSuchCorner {
        /// The spot that the text names.
        spot: Spot,
        /// The letter that the text gives for the corner.
        letter: char,
    },
    /// The two corners face different regions.
    #[error("its ends are in different regions")]
    DifferentRegions,
    /// An end is dead, or a loop starts at a spot with one life.
    #[error("its ends have too few lives")]
    TooFewLives,
    /// Text follows the ends of a line that joins two boundaries.
    #[error("it joins two boundaries, so it has no sides")]
    UnexpectedSide,
    /// No letter for a side follows the ends of a line that splits its region.
    #[error("it splits its region, so `r`, `l` or `s` must follow")]
    MissingSide,
    /// The text after the letter for the side is not numbers and dots.
    #[error("its list is not of spots with dots between")]
    MalformedList,
    /// A listed spot is not on another boundary of the line's region.
    #[error("a listed spot cannot be enclosed")]
    CannotEnclose,
}

/// A corner with the region that it faces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct RegionCorner {
    pub region: usize,
    pub corner: Corner,
}

impl From<Line> for Step {
    fn from(line: Line) -> Self {
        Self { line, inside: None }
    }
}

impl Step {
    /// Reads a step on the diagram before it.
    ///
    /// # Errors
    ///
    /// A [`StepError`] if the text is malformed, or is no legal move on this diagram.
    pub fn parse(text: &str, diagram: &Diagram) -> Result<Self, StepError> {
        let mut rest = text;
        let from = read_corner(&mut rest, diagram)?;
        let to = read_corner(&mut rest, diagram)?;
        if from.region != to.region {
            return Err(StepError::DifferentRegions);
        }
        let from_spot = diagram.spot(from.region, from.corner);
        let to_spot = diagram.spot(to.region, to.corner);
        if end_without_life(from_spot, to_spot, diagram).is_some() {
            return Err(StepError::TooFewLives);
        }

        let line = Line { region: from.region, from: from.corner, to: to.corner, on_right: Vec::new() };
        if !splits_region(&line) {
            return if rest.is_empty() { Ok(line.into()) } else { Err(StepError::UnexpectedSide) };
        }
        let (letter, list) = rest.split_at_checked(1).ok_or(StepError::MissingSide)?;
        let inside = match letter {
            "r" => Some(Side::Right),
            "l" => Some(Side::Left),
            "s" => None,
            _ => return Err(StepError::MissingSide),
        };
        let mut spots = Vec::new();
        for number in list.split_terminator('.') {
            spots.push(number.parse().map_err(|_| StepError::MalformedList)?);
        }
        Self::enclosing(line, inside, &spots, diagram).ok_or(StepError::CannotEnclose)
    }

    /// A splitting line with just the boundaries of these spots on its inside, or on its right if `inside` is `None`.
    ///
    /// There is none if one of the spots is not on another boundary of the region.
    pub(crate) fn enclosing(mut line: Line, inside: Option<Side>, spots: &[Spot], diagram: &Diagram) -> Option<Self> {
        let walks = diagram.walks(line.region);
        let others = other_boundaries(&line, diagram);
        for spot in spots {
            if !others.iter().any(|&boundary| walks[boundary].contains(spot)) {
                return None;
            }
        }
        let lists_right_side = listed_side(inside) == Side::Right;
        line.on_right.clear();
        for boundary in others {
            let is_listed = walks[boundary].iter().any(|spot| spots.contains(spot));
            if is_listed == lists_right_side {
                line.on_right.push(boundary);
            }
        }
        Some(Self { line, inside })
    }

    /// The text of the step, on the diagram before it.
    ///
    /// # Panics
    ///
    /// If the step names a region or a corner that the diagram does not have.
    pub fn write(&self, diagram: &Diagram) -> String {
        let line = &self.line;
        let from = corner_name(RegionCorner { region: line.region, corner: line.from }, diagram);
        let to = corner_name(RegionCorner { region: line.region, corner: line.to }, diagram);
        if !splits_region(line) {
            return format!("{from}{to}");
        }
        let letter = match self.inside {
            Some(Side::Right) => 'r',
            Some(Side::Left) => 'l',
            None => 's',
        };
        let walks = diagram.walks(line.region);
        let listed = boundaries_on(listed_side(self.inside), line, diagram);
        let mut spots: Vec<&Spot> = listed.into_iter().filter_map(|boundary| walks[boundary].iter().min()).collect();
        spots.sort_unstable();
        let numbers: Vec<String> = spots.into_iter().map(Spot::to_string).collect();
        format!("{from}{to}{letter}{}", numbers.join("."))
    }
}

/// Whether both ends of a line are on one boundary, so that it cuts its region in two.
pub(crate) fn splits_region(line: &Line) -> bool {
    line.from.boundary == line.to.boundary
}

/// The boundaries of a line's region, but for the one that the line starts on.
pub(crate) fn other_boundaries(line: &Line, diagram: &Diagram) -> Vec<usize> {
    (0..diagram.walks(line.region).len()).filter(|&boundary| boundary != line.from.boundary).collect()
}

/// The side of a splitting line on which another boundary of its region ends up.
pub(crate) fn side_of(boundary: usize, line: &Line) -> Side {
    if line.on_right.contains(&boundary) { Side::Right } else { Side::Left }
}

/// The other boundaries of its region that end up on one side of a splitting line.
pub(crate) fn boundaries_on(side: Side, line: &Line, diagram: &Diagram) -> Vec<usize> {
    let mut boundaries = other_boundaries(line, diagram);
    boundaries.retain(|&boundary| side_of(boundary, line) == side);
    boundaries
}

/// The spots between the ends of a splitting line, on the stretch of its own boundary that one side faces.
pub(crate) fn spots_on_arc(side: Side, line: &Line, diagram: &Diagram) -> Vec<Spot> {
    let walk = &diagram.walks(line.region)[line.from.boundary];
    let right_length = diagram.steps(line.region, line.from, line.to);
    let offsets = match side {
        Side::Right => 1..right_length,
        Side::Left => right_length + 1..walk.len(),
    };
    offsets.map(|offset| walk[(line.from.place + offset) % walk.len()]).collect()
}

/// The first of two spots that has too few lives for a line between them.
pub(crate) fn end_without_life(from: Spot, to: Spot, diagram: &Diagram) -> Option<Spot> {
    let lives_needed = if from == to { 2 } else { 1 };
    [from, to].into_iter().find(|&spot| diagram.lives(spot) < lives_needed)
}

/// The corners of a spot, in the order of their letters.
pub(crate) fn corners_of(spot: Spot, diagram: &Diagram) -> Vec<RegionCorner> {
    let mut corners = Vec::new();
    for (region, corner, owner) in diagram.all_corners() {
        if owner == spot {
            corners.push(RegionCorner { region, corner });
        }
    }
    corners.sort_by_key(|found| diagram.exit(found.region, found.corner));
    corners
}

/// The side whose boundaries the text of a step lists.
fn listed_side(inside: Option<Side>) -> Side {
    inside.unwrap_or(Side::Right)
}

/// The spot of a corner and its letter, such as `4b`.
fn corner_name(end: RegionCorner, diagram: &Diagram) -> String {
    let spot = diagram.spot(end.region, end.corner);
    let rank = corners_of(spot, diagram).into_iter().take_while(|&other| other != end).count();
    let letter = char::from(b'a' + rank as u8);
    format!("{spot}{letter}")
}

/// Reads the name of a corner, and takes it off the start of the text.
fn read_corner(text: &mut &str, diagram: &Diagram) -> Result<RegionCorner, StepError> {
    let digit_count = text.bytes().take_while(u8::is_ascii_digit).count();
    let (digits, rest) = text.split_at(digit_count);
    let spot = digits.parse().map_err(|_| StepError::MalformedEnd)?;
    let Some(letter @ b'a'..=b'd') = rest.bytes().next() else {
        return Err(StepError::MalformedEnd);
    };
    *text = &rest[1..];
    let rank = usize::from(letter - b'a');
    corners_of(spot, diagram).get(rank).copied().ok_or(StepError::NoSuchCorner { spot, letter: letter.into() })
}
