//! Sprouts: solved by search on lands, and played on a diagram with numbered spots.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use sprague_core::{ParseError, Stop};
use sprague_heaps::tame::{Aim, Genus};
use sprague_sprouts::{Diagram, Land, Line, Position as Lands, Simplified, Sprouts};

use crate::context::Context;
use crate::explain;
use crate::mixed::Pieces;
use crate::model::{Argument, Entry, Findings, Instance, Move, Moves, Position, Query, Ruleset, Summand};
use crate::sum;
use crate::text::counted;

pub(crate) const ENTRY: Entry = Entry {
    name: "sprouts",
    parameter: None,
    aliases: &[],
    position: "a number of spots, or GLOP notation",
    rules: "Join two spots, or a spot to itself, by a line that crosses nothing, and put a new spot on it. A spot \
            can have three lines at most.",
    origin: "Invented by John Conway and Michael Paterson in Cambridge in 1967.",
    example: "sprouts 2",
    open: |_| Ok(Arc::new(Sprouts)),
};

/// A diagram, and the lands that it reduces to.
struct Drawn {
    diagram: Diagram,
    lands: Lands,
}

impl Ruleset for Sprouts {
    fn name(&self) -> String {
        ENTRY.name.to_owned()
    }

    fn read(&self, text: &str) -> Result<Position, ParseError> {
        let lands: Lands = text.parse()?;
        Ok(Position::new(Drawn { diagram: Diagram::of(&lands), lands }))
    }
}

impl Drawn {
    fn new(diagram: Diagram) -> Self {
        Self { lands: diagram.position(), diagram }
    }

    /// One line for each distinct position that a move leads to.
    fn options(&self) -> impl Iterator<Item = (Line, Self)> {
        let mut seen = HashSet::new();
        let all = self.diagram.lines().map(|line| {
            let after = Self::new(self.diagram.after(&line));
            (line, after)
        });
        all.filter(move |(_, after)| seen.insert(after.lands.clone()))
    }

    fn make_move(&self, line: &Line, after: Self) -> Move {
        Move { description: self.diagram.write(line), to: Position::new(after) }
    }

    /// The nimber aimed at, unless it is more than any game from here has moves.
    fn reachable(&self, aim: &Aim) -> Option<u32> {
        aim.value.to_u32().filter(|&nimber| nimber as usize <= self.lands.lives())
    }

    fn simplified(&self) -> Vec<Land> {
        Simplified::position(self.lands.lands())
    }

    /// A real move to a position with this nimber. The search was on simplified lands, and has nearly always settled one.
    fn move_to(&self, nimber: u32, context: &mut Context) -> Result<Option<Move>, Stop> {
        for may_search in [false, true] {
            for (line, after) in self.options() {
                context.meter.check()?;
                let (lands, solver) = (after.simplified(), context.sprouts());
                if solver.known_nimber(&lands) == Some(nimber) || may_search && !solver.mover_wins(&lands, nimber)? {
                    return Ok(Some(self.make_move(&line, after)));
                }
            }
        }
        Ok(None)
    }
}

/// For the other crates of Sprague, which draw diagrams.
#[doc(hidden)]
impl From<Diagram> for Position {
    fn from(diagram: Diagram) -> Self {
        Self::new(Drawn::new(diagram))
    }
}

impl fmt::Display for Drawn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lands.fmt(f)
    }
}

impl Instance for Drawn {
    fn game(&self) -> String {
        Sprouts.name()
    }

    fn describe(&self) -> String {
        match (self.lands.as_start(), self.lands.lands().len()) {
            (Some(spots), _) => format!("Sprouts from {}", counted(spots, "spot")),
            (None, 0) => "Sprouts with no move left".to_owned(),
            (None, lands) => {
                format!("Sprouts position {self} ({}, {} lives)", counted(lands, "land"), self.lands.lives())
            }
        }
    }

    fn picture(&self, _players: [&str; 2]) -> Vec<String> {
        self.diagram.listing()
    }

    fn moves(&self) -> Moves<'_> {
        Box::new(self.options().map(|(line, after)| self.make_move(&line, after)))
    }

    fn read_move(&self, text: &str) -> Result<Move, ParseError> {
        let line = self.diagram.read(text)?;
        Ok(self.make_move(&line, Self::new(self.diagram.after(&line))))
    }

    fn move_help(&self) -> String {
        let new = self.diagram.spots() + 1;
        format!(
            "type the two spots with the new one between them, as in `1({new})2`, and after a loop the spots that \
             it encloses, as in `1({new})1[2,3]`"
        )
    }

    fn lands(&self) -> Option<Lands> {
        Some(self.lands.clone())
    }

    fn summand(&self) -> Result<&dyn Summand, &'static str> {
        Ok(self)
    }

    fn solve(&self, context: &mut Context, query: Query, findings: &mut Findings) -> Result<(), Stop> {
        sum::solve_alone(self, context, query, findings)
    }

    fn explain(&self, context: &mut Context, argument: &mut Argument) -> Result<(), Stop> {
        explain::sprouts::explain(&self.lands, context, argument);
        Ok(())
    }
}

impl Summand for Drawn {
    fn hardness(&self) -> u64 {
        1 << self.lands.lands().first().map_or(0, Land::lives).min(63)
    }

    fn is_tame(&self) -> bool {
        false
    }

    fn genus(&self, context: &mut Context) -> Result<Genus, Stop> {
        Ok(Genus::of_heap(context.sprouts().nimber(&self.simplified())?.into()))
    }

    fn cheap_nimber(&self, context: &mut Context) -> Option<BigUint> {
        context.sprouts().known_nimber(&self.simplified()).map(Into::into)
    }

    fn meets(&self, context: &mut Context, aim: &Aim) -> Result<bool, Stop> {
        self.reachable(aim).map_or(Ok(false), |heap| Ok(!context.sprouts().mover_wins(&self.simplified(), heap)?))
    }

    fn moves_meeting(&self, context: &mut Context, aim: &Aim, findings: &mut Findings) -> Result<(), Stop> {
        let Some(nimber) = self.reachable(aim) else { return Ok(()) };
        let found = context.sprouts().winning_move(&self.simplified(), nimber)?;
        let first = found.map(|_| self.move_to(nimber, context)).transpose()?.flatten();
        let listed = first.as_ref().map(|first| first.to.argument());
        first.into_iter().for_each(|first| findings.offer_one(|| first));
        if findings.wants_all {
            for (line, after) in self.options().filter(|(_, after)| Some(after.to_string()) != listed) {
                context.meter.check()?;
                if after.meets(context, aim)? {
                    findings.offer_one(|| self.make_move(&line, after));
                }
            }
        }
        Ok(())
    }

    fn add_pieces(&self, pieces: &mut Pieces) -> Result<(), Stop> {
        self.lands.lands().iter().for_each(|land| pieces.add_land(land));
        Ok(())
    }
}
