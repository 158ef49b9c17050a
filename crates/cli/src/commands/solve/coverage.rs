//! Which positions of a batch its proof covers, and which it leaves out.

use std::collections::HashSet;

use sprague::proof::{MAX_POSITIONS, ProofError};
use sprague::{Position, Winner};

use crate::units;

/// How many of the positions that a proof leaves out are named.
const MAX_NAMED_LEFT_OUT: usize = 10;

#[derive(Default)]
pub(super) struct Coverage {
    positions: Vec<Position>,
    /// The texts of those positions, so that each is proved once.
    texts: HashSet<String>,
    /// The texts of the first positions that were not settled, or are not of Sprouts.
    named_left_out: Vec<String>,
    /// How many more answers of that kind there were.
    unnamed_left_out: u64,
}

impl Coverage {
    /// The distinct positions to prove.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// Takes an answer. A position is covered if any of its answers settled it.
    pub fn add(&mut self, position: Position, winner: Winner) -> Result<(), ProofError> {
        let text = position.to_string();
        if self.texts.contains(&text) {
            return Ok(());
        }
        if winner == Winner::Unknown || !position.has_proofs() {
            self.leave_out(text);
            return Ok(());
        }
        if self.positions.len() == MAX_POSITIONS {
            return Err(ProofError::PositionCount);
        }
        self.named_left_out.retain(|named| *named != text);
        self.texts.insert(text);
        self.positions.push(position);
        Ok(())
    }

    fn leave_out(&mut self, text: String) {
        if self.named_left_out.contains(&text) {
            return;
        }
        if self.named_left_out.len() < MAX_NAMED_LEFT_OUT {
            self.named_left_out.push(text);
        } else {
            self.unnamed_left_out += 1;
        }
    }

    /// The positions that are left out, as a list for a note. `None` if there are none.
    pub fn left_out(&self) -> Option<String> {
        let quoted: Vec<String> = self.named_left_out.iter().map(|text| format!("`{text}`")).collect();
        let names = quoted.join(", ");
        let more = units::count(self.unnamed_left_out);
        match (names.is_empty(), self.unnamed_left_out) {
            (true, 0) => None,
            (true, _) => Some(format!("up to {more}")),
            (false, 0) => Some(names),
            (false, _) => Some(format!("{names} and {more} more")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn coverage_of(answers: &[(&str, Winner)]) -> Coverage {
        let mut coverage = Coverage::default();
        for &(text, winner) in answers {
            coverage.add(text.parse().unwrap(), winner).unwrap();
        }
        coverage
    }

    #[test]
    fn a_position_that_is_settled_once_is_not_left_out() {
        let unknown = ("sprouts 3", Winner::Unknown);
        let coverage = coverage_of(&[unknown, ("sprouts 0*3", Winner::First), unknown]);
        assert_eq!(coverage.positions().len(), 1);
        assert_eq!(coverage.left_out(), None);
    }

    #[test]
    fn repeats_hide_no_other_position_that_is_left_out() {
        let mut answers = vec![("nim 1", Winner::First); MAX_NAMED_LEFT_OUT + 1];
        answers.push(("sprouts 57", Winner::Unknown));
        assert_eq!(coverage_of(&answers).left_out().unwrap(), "`nim 1`, `sprouts 0*57`");
    }
}
