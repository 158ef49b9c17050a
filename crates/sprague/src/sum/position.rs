//! A sum as a position: its text, its moves, and how they are typed.

use std::fmt;

use sprague_core::{ParseError, Stop};

use crate::context::Context;
use crate::game::{Action, ExplanationBuilder, Findings, Move, Moves, Position, Query, Refusal, State, Summand};
use crate::text::{join, join_briefly, write_joined};

/// The most parts in a sum.
pub(crate) const MAX_PARTS: usize = 1000;

/// Two or more positions, each of which is a [`Summand`].
struct Sum {
    parts: Vec<Position>,
}

impl Position {
    /// The sum of some positions, in which a move is made in any one of them. The parts of a sum become parts of this one.
    ///
    /// ```
    /// use sprague::Position;
    ///
    /// let sum = Position::sum(&["nim 3".parse()?, "wythoff 1 2 + kayles 4".parse()?])?;
    /// assert_eq!(sum.to_string(), "nim 3 + wythoff 1 2 + kayles 4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there are no parts or more than 1,000, or if a part is of a game that is not decided by the last move.
    pub fn sum(positions: &[Self]) -> Result<Self, Refusal> {
        let parts: Vec<Self> = positions.iter().flat_map(Self::parts).cloned().collect();
        if !(1..=MAX_PARTS).contains(&parts.len()) {
            return Err(Refusal::out_of_range(format!("a sum has 1 to {MAX_PARTS} parts")));
        }
        if parts.len() > 1 {
            for part in &parts {
                part.state().summand().map_err(Refusal::unsupported)?;
            }
        }
        Ok(Self::sum_of_summands(parts))
    }

    /// The only one of `parts`, or else the sum of them all, which must be summands.
    pub(crate) fn sum_of_summands(mut parts: Vec<Self>) -> Self {
        if parts.len() == 1 { parts.remove(0) } else { Self::new(Sum { parts }) }
    }
}

impl Sum {
    fn summands(&self) -> Vec<&dyn Summand> {
        self.parts.iter().filter_map(|part| part.state().summand().ok()).collect()
    }

    /// Each part with the number by which players know it.
    fn numbered(&self) -> impl Iterator<Item = (usize, &Position)> {
        (1..).zip(&self.parts)
    }

    /// Turns a move in the part with this index into a move of the sum.
    fn lift(&self, index: usize, found: Move) -> Move {
        let mut parts = Vec::new();
        for (summand, part) in self.summands().into_iter().zip(&self.parts) {
            parts.push(summand.after_turn().unwrap_or_else(|| part.clone()));
        }
        parts[index] = found.to;
        Move {
            description: write_in_part(index, &found.description),
            to: Position::new(Self { parts }),
            action: Action::InPart { part: index, action: Box::new(found.action) },
        }
    }

    /// The index of the part that a text such as `part 2` or `2` names.
    fn read_part(&self, text: &str) -> Option<usize> {
        let number: usize = text.to_lowercase().replace("part", "").trim().parse().ok()?;
        number.checked_sub(1).filter(|&index| index < self.parts.len())
    }
}

fn write_in_part(index: usize, description: &str) -> String {
    format!("part {}: {description}", index + 1)
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_joined(&self.parts, " + ", f)
    }
}

impl State for Sum {
    fn game(&self) -> String {
        "sum".to_owned()
    }

    fn example(&self) -> Option<&'static str> {
        Some("nim 1 2 + wythoff 1 1")
    }

    fn describe(&self) -> String {
        let parts = self.numbered().map(|(number, part)| format!("({number}) {}", part.describe()));
        format!("The sum of {}", join_briefly(parts, " and "))
    }

    fn picture(&self, players: [&str; 2]) -> Vec<String> {
        let mut lines = Vec::new();
        for (number, part) in self.numbered() {
            lines.push(format!("part {number}: {}", part.game()));
            for line in part.picture(players) {
                lines.push(format!("  {line}"));
            }
        }
        lines
    }

    fn moves(&self) -> Moves<'_> {
        let summands = self.summands().into_iter().enumerate();
        Box::new(summands.flat_map(move |(index, part)| part.moves_in_sum().map(move |found| self.lift(index, found))))
    }

    fn read_move(&self, text: &str) -> Result<Move, ParseError> {
        let Some((head, rest)) = text.split_once(':') else {
            return Err(ParseError::new("say in which part to move", 0..text.len()).with_help(self.move_help()));
        };
        let Some(index) = self.read_part(head) else {
            return Err(ParseError::new(format!("the parts are numbered 1 to {}", self.parts.len()), 0..head.len()));
        };
        let found = self.summands()[index].read_move_in_sum(rest).map_err(|error| error.shifted(head.len() + 1))?;
        Ok(self.lift(index, found))
    }

    fn write_action(&self, action: &Action) -> Option<String> {
        let Action::InPart { part, action } = action else { return None };
        let description = self.parts.get(*part)?.write_action(action)?;
        Some(write_in_part(*part, &description))
    }

    fn move_help(&self) -> String {
        let parts = self.numbered().map(|(number, part)| format!("after `{number}:` {}", part.move_help()));
        format!("start with the number of a part and a colon; {}", join(parts, "; "))
    }

    fn merged(&self) -> Option<Position> {
        let parts = self.parts.iter().map(Position::merged).collect();
        Some(Position::new(Self { parts }))
    }

    fn bytes(&self) -> usize {
        self.parts.iter().map(|part| part.state().bytes()).sum()
    }

    fn check_playable(&self) -> Result<(), Refusal> {
        self.parts.iter().try_for_each(Position::check_playable)
    }

    fn parts(&self) -> Option<&[Position]> {
        Some(&self.parts)
    }

    fn summand(&self) -> Result<&dyn Summand, &'static str> {
        Err("sums do not nest")
    }

    fn solve(&self, context: &mut Context, query: Query, findings: &mut Findings) -> Result<(), Stop> {
        super::solve(&self.summands(), &|index, found| self.lift(index, found), context, query, findings)
    }

    fn explain(&self, context: &mut Context, builder: &mut ExplanationBuilder) -> Result<(), Stop> {
        super::explain::explain(&self.summands(), context, builder)
    }
}
