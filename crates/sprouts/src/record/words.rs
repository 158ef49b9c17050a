//! Says a move in words, for those who do not know the notation.

use crate::diagram::{Diagram, Line, Spot};
use crate::record::written::Side;

impl Diagram {
    /// A move in words, such as `a loop from spot 1 around spot 2`.
    ///
    /// `inside` is the side that a splitting line goes around. Without it, that is the side with fewer live spots.
    ///
    /// # Panics
    ///
    /// It may panic if the line is not a legal move here.
    pub fn say(&self, line: &Line, inside: Option<Side>) -> String {
        let from = self.spot(line.region, line.from);
        let to = self.spot(line.region, line.to);
        let ends = if from == to {
            format!("a loop from spot {from}")
        } else {
            format!("a line from spot {from} to spot {to}")
        };
        if !line.splits() {
            return ends;
        }
        let enclosed = self.spots_beside(line, inside.unwrap_or_else(|| self.emptier_side(line)));
        format!("{ends} around {}", name_spots(&enclosed))
    }

    /// The side of a splitting line that has fewer live spots to itself.
    pub fn emptier_side(&self, line: &Line) -> Side {
        let count = |side| self.spots_beside(line, side).len();
        if count(Side::Left) < count(Side::Right) { Side::Left } else { Side::Right }
    }
}

fn name_spots(spots: &[Spot]) -> String {
    let numbers: Vec<String> = spots.iter().map(Spot::to_string).collect();
    match numbers.as_slice() {
        [] => "no live spot".to_owned(),
        [only] => format!("spot {only}"),
        [others @ .., last] => format!("spots {} and {last}", others.join(", ")),
    }
}
