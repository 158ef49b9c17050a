//! Sums of games: a move is made in any one part. A single game is solved as a sum of one part.

mod search;
mod values;

use std::fmt;

use sprague_core::{Convention, ParseError, Stop};

use crate::context::Context;
use crate::explain::bouton;
use crate::model::{Argument, Findings, Instance, Move, Moves, Position, Query, SUM, Summand};
use crate::text::join;

pub(crate) const MAX_PARTS: usize = 1000;

/// Two or more positions, each of which is a summand.
pub(crate) struct Sum(pub Vec<Position>);

/// Turns a move in the part with this index into a move of the whole.
type Lift<'a> = &'a dyn Fn(usize, Move) -> Move;

/// Solves a position that stands alone.
pub(crate) fn solve_alone(
    part: &dyn Summand,
    context: &mut Context,
    query: Query,
    findings: &mut Findings,
) -> Result<(), Stop> {
    solve(&[part], &|_, found| found, context, query, findings)
}

fn solve(
    parts: &[&dyn Summand],
    lift: Lift<'_>,
    context: &mut Context,
    query: Query,
    findings: &mut Findings,
) -> Result<(), Stop> {
    if query.convention == Convention::Misere && !parts.iter().all(|part| part.is_tame()) {
        search::solve(parts, lift, context, findings)
    } else {
        values::solve(parts, lift, context, query, findings)
    }
}

impl Sum {
    fn parts(&self) -> Vec<&dyn Summand> {
        self.0.iter().filter_map(|part| part.0.summand().ok()).collect()
    }

    fn lift(&self, at: usize, found: Move) -> Move {
        let mut parts: Vec<Position> = self
            .parts()
            .into_iter()
            .zip(&self.0)
            .map(|(part, same)| part.after_turn().unwrap_or_else(|| same.clone()))
            .collect();
        parts[at] = found.to;
        Move { description: format!("part {}: {}", at + 1, found.description), to: Position::new(Self(parts)) }
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&join(&self.0, " + "))
    }
}

impl Instance for Sum {
    fn game(&self) -> String {
        SUM.to_owned()
    }

    fn describe(&self) -> String {
        format!(
            "The sum of {}",
            join(self.0.iter().zip(1..).map(|(part, number)| format!("({number}) {}", part.describe())), " and ")
        )
    }

    fn picture(&self, players: [&str; 2]) -> Vec<String> {
        let block = |(part, number): (&Position, usize)| {
            std::iter::once(format!("part {number}: {}", part.game()))
                .chain(part.picture(players).into_iter().map(|line| format!("  {line}")))
        };
        self.0.iter().zip(1..).flat_map(block).collect()
    }

    fn moves(&self) -> Moves<'_> {
        let parts = self.parts().into_iter().enumerate();
        Box::new(parts.flat_map(move |(at, part)| part.moves_in_sum().map(move |found| self.lift(at, found))))
    }

    fn read_move(&self, text: &str) -> Result<Move, ParseError> {
        let (head, rest) = text
            .split_once(':')
            .ok_or_else(|| ParseError::new("say in which part to move", 0..text.len()).with_help(self.move_help()))?;
        let number = head.to_lowercase().replace("part", "").trim().parse::<usize>().ok();
        let at = number.and_then(|number| number.checked_sub(1)).filter(|&at| at < self.0.len());
        let at =
            at.ok_or_else(|| ParseError::new(format!("the parts are numbered 1 to {}", self.0.len()), 0..head.len()))?;
        let found = self.parts()[at].read_move_in_sum(rest).map_err(|error| error.shifted(head.len() + 1))?;
        Ok(self.lift(at, found))
    }

    fn move_help(&self) -> String {
        let parts = self.0.iter().zip(1..).map(|(part, number)| format!("after `{number}:` {}", part.move_help()));
        format!("start with the number of a part and a colon; {}", join(parts, "; "))
    }

    fn sorted(&self) -> Option<Position> {
        Some(Position::new(Self(self.0.iter().map(|part| part.0.sorted().unwrap_or_else(|| part.clone())).collect())))
    }

    fn lands(&self) -> Option<sprague_sprouts::Position> {
        let parts = self.0.iter().map(|part| part.0.lands()).collect::<Option<Vec<_>>>()?;
        Some(parts.iter().flat_map(|part| part.lands()).cloned().collect())
    }

    fn summand(&self) -> Result<&dyn Summand, &'static str> {
        Err("sums do not nest")
    }

    fn solve(&self, context: &mut Context, query: Query, findings: &mut Findings) -> Result<(), Stop> {
        solve(&self.parts(), &|at, found| self.lift(at, found), context, query, findings)
    }

    fn explain(&self, context: &mut Context, argument: &mut Argument) -> Result<(), Stop> {
        let (parts, is_misere) = (self.parts(), argument.convention() == Convention::Misere);
        argument.section("A sum of games");
        if is_misere && !parts.iter().all(|part| part.is_tame()) {
            argument.text(
                "A move is made in any one part. In misère play no number sums up a position of Sprouts or of a \
                 take-and-break game, so the whole sum was searched, and there is no shorter reason.",
            );
            return Ok(());
        }
        argument.text(
            "A move is made in any one part. Each part acts like one Nim heap, whose size is its nimber: the least \
             number that is not the nimber of one of its options (Sprague and Grundy).",
        );
        if parts.iter().any(|part| part.can_repeat()) {
            argument.text("In a sum, Poker Nim stands for its Nim heaps: stones are only taken.");
        }
        let genera = match parts.iter().map(|part| part.genus(context)).collect::<Result<Vec<_>, _>>() {
            Err(Stop::Reach) if argument.solution().stop.is_none() => {
                argument.text(
                    "One part is too large to find its nimber, but that is not needed. The other parts add up to 0, so \
                     whoever wins that part alone wins the sum; explain that part to see how.",
                );
                return Ok(());
            }
            genera => genera?,
        };
        let rows = self.0.iter().zip(&genera).zip(1..).map(|((part, genus), number): (_, usize)| {
            [number.to_string(), part.to_string(), genus.nimber.to_string()]
        });
        argument.table(["part", "position", "nimber"], rows);
        argument.text(bouton::RAISING);
        bouton::columns(argument, "part", &genera);
        Ok(())
    }
}
