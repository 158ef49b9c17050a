//! A move with its corners named, which has one reading. Links hold these, so the spelling never changes.
//!
//! `4b7a` joins corner `b` of spot 4 to corner `a` of spot 7. A spot's corners are lettered by the line that has
//! the corner on its left when leaving the spot, oldest first. A line that splits its region adds a letter and one
//! spot of each other boundary on a side: `r3.5` has 3 and 5 on its right and draws that side as the inside, `l3.5`
//! does the same on its left, and `s3.5` has them on its right and leaves open which side is the inside.

use sprague_sprouts::{Corner, Diagram, Line, Spot};

/// A side of a line, seen from its first end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The side of [`Line::on_right`].
    Right,
    /// The other.
    Left,
}

/// A move, and how it lies on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The move.
    pub line: Line,
    /// The side of a splitting line that faces away from the edge of the board. `None` for whichever is shorter.
    pub inside: Option<Side>,
}

impl From<Line> for Step {
    fn from(line: Line) -> Self {
        Self { line, inside: None }
    }
}

impl Step {
    /// Reads a step, or says why it is no move of this diagram.
    pub fn read(text: &str, diagram: &Diagram) -> Result<Self, String> {
        let mut rest = text;
        let [(region, from), (other, to)] = [read_corner(&mut rest, diagram)?, read_corner(&mut rest, diagram)?];
        let [first, second] = [(region, from), (other, to)].map(|(region, corner)| diagram.spot(region, corner));
        if region != other {
            return Err("its ends are in different regions".to_owned());
        }
        if diagram.lives(first) <= u8::from(first == second) || diagram.lives(second) == 0 {
            return Err("its ends have too few lives".to_owned());
        }
        let line = Line { region, from, to, on_right: Vec::new() };
        let (inside, list) = match rest.split_at_checked(1) {
            _ if rest.is_empty() && from.boundary != to.boundary => return Ok(line.into()),
            _ if from.boundary != to.boundary => return Err("it joins two boundaries, so it has no sides".to_owned()),
            Some(("r", list)) => (Some(Side::Right), list),
            Some(("l", list)) => (Some(Side::Left), list),
            Some(("s", list)) => (None, list),
            _ => return Err("it splits its region, so `r`, `l` or `s` must follow".to_owned()),
        };
        let spots: Result<Vec<Spot>, _> = list.split_terminator('.').map(str::parse).collect();
        let spots = spots.map_err(|_| "its list is not of spots with dots between")?;
        Self::enclosing(line, inside, &spots, diagram).ok_or_else(|| "a listed spot cannot be enclosed".to_owned())
    }

    /// A splitting line with just the boundaries of these spots on its inside, or if that is open on its right.
    pub(crate) fn enclosing(line: Line, inside: Option<Side>, spots: &[Spot], diagram: &Diagram) -> Option<Self> {
        let walks = diagram.walks(line.region);
        let others = || (0..walks.len()).filter(|&at| at != line.from.boundary);
        let is_listed = |at: usize| walks[at].iter().any(|spot| spots.contains(spot));
        let on_right = others().filter(|&at| is_listed(at) != (inside == Some(Side::Left))).collect();
        let are_there = spots.iter().all(|spot| others().any(|at| walks[at].contains(spot)));
        are_there.then_some(Self { line: Line { on_right, ..line }, inside })
    }

    /// Its text, on the diagram before it.
    pub fn write(&self, diagram: &Diagram) -> String {
        let Line { region, from, to, ref on_right } = self.line;
        let name = |corner: Corner| {
            let spot = diagram.spot(region, corner);
            let rank = corners_of(spot, diagram).iter().take_while(|&&other| other != (region, corner)).count();
            format!("{spot}{}", char::from(b'a' + rank as u8))
        };
        if from.boundary != to.boundary {
            return name(from) + &name(to);
        }
        let walks = diagram.walks(region).iter().enumerate();
        let listed =
            walks.filter(|(at, _)| *at != from.boundary && on_right.contains(at) != (self.inside == Some(Side::Left)));
        let mut spots: Vec<Spot> = listed.filter_map(|(_, walk)| walk.iter().copied().min()).collect();
        spots.sort_unstable();
        let side = self.inside.map_or('s', |side| if side == Side::Right { 'r' } else { 'l' });
        format!("{}{}{side}{}", name(from), name(to), spots.iter().map(Spot::to_string).collect::<Vec<_>>().join("."))
    }
}

/// The regions and corners of a spot, in the order of their letters.
pub(crate) fn corners_of(spot: Spot, diagram: &Diagram) -> Vec<(usize, Corner)> {
    let own = diagram.all_corners().filter(|&(.., found)| found == spot);
    let mut corners: Vec<_> = own.map(|(region, corner, _)| (region, corner)).collect();
    corners.sort_by_key(|&(region, corner)| diagram.exit(region, corner));
    corners
}

fn read_corner(text: &mut &str, diagram: &Diagram) -> Result<(usize, Corner), String> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let (Ok(spot), Some(letter @ b'a'..=b'd')) = (digits.parse(), rest.bytes().next()) else {
        return Err("an end is a spot and the letter of a corner, such as `4b`".to_owned());
    };
    *text = &rest[1..];
    let corner = corners_of(spot, diagram).get(usize::from(letter - b'a')).copied();
    corner.ok_or_else(|| format!("there is no corner {spot}{}", char::from(letter)))
}
