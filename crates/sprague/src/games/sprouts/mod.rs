//! Sprouts: solved by search on lands, and played on a diagram with numbered spots.

mod explain;
mod fingerprint;
mod pieces;
mod search;
pub(crate) mod spelling;
mod table;
mod typed;

use std::any::Any;
use std::collections::HashSet;
use std::fmt;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use sprague_core::{Nimber, ParseError, Stop};
use sprague_heaps::tame::{Aim, Genus};
use sprague_sprouts::{Diagram, Land, Line, Position as Lands};

pub(crate) use self::fingerprint::key_fingerprint;
pub(crate) use self::pieces::LandPieces;
pub(crate) use self::search::{new_normal_solver, normal_solver, simplify};
use crate::context::Context;
use crate::explain::searched::CLASSIC_WILD_KINDS;
use crate::game::{
    Action, Entry, ExplanationBuilder, Findings, LEVELS, Level, Move, Moves, Position, Query, Refusal, Request, Rules,
    Ruleset, State, Summand, Table,
};
use crate::sum;
use crate::sum::misere::Pieces;
use crate::text::counted;

pub(super) const ENTRY: Entry = Entry {
    name: "sprouts",
    title: "Sprouts",
    parameter: None,
    aliases: &[],
    position: "a number of spots, or GLOP notation",
    rules: "Join two spots, or a spot to itself, by a line that crosses nothing, and put a new spot on it. A spot \
            can have three lines at most.",
    origin: "Invented by John Conway and Michael Paterson in Cambridge in 1967.",
    example: "sprouts 2",
    screens: &[],
    open: |_| Ok(Rules::new(SproutsRules)),
};

struct SproutsRules;

/// A diagram, and the lands that it reduces to.
struct SproutsState {
    diagram: Diagram,
    lands: Lands,
}

/// The lands of a position of Sprouts, or of a sum of such. `None` if it has a part of another game.
pub(crate) fn lands_of(position: &Position) -> Option<Lands> {
    let mut lands = Vec::new();
    for part in position.parts() {
        let state: &dyn Any = part.state();
        lands.extend_from_slice(state.downcast_ref::<SproutsState>()?.lands.lands());
    }
    Some(lands.into_iter().collect())
}

impl Ruleset for SproutsRules {
    fn name(&self) -> String {
        ENTRY.name.to_owned()
    }

    fn read(&self, text: &str) -> Result<Position, ParseError> {
        let lands: Lands = text.parse()?;
        Ok(Position::new(SproutsState { diagram: Diagram::of(&lands), lands }))
    }

    /// A `+` separates lands. Beside a bare number it could also add spots, so there it does not.
    fn continues_over_plus(&self, text: &str) -> bool {
        !typed::is_bare_number(text)
    }

    fn check_beside(&self, text: &str, neighbour: &str) -> Result<(), ParseError> {
        typed::check_beside(text, neighbour)
    }

    fn notes(&self, text: &str) -> Vec<String> {
        typed::notes(text)
    }

    fn levels(&self) -> [Level; LEVELS] {
        let spots_and_moves = [(2, 3), (2, 2), (2, 1), (3, 4), (3, 2), (4, 6), (4, 4), (5, 6)];
        spots_and_moves.map(|(spots, moves)| Level { count: 1, sizes: [spots; 2], moves })
    }

    fn row_name(&self) -> &'static str {
        "spots"
    }

    fn tabulate(&self, context: &mut Context, request: &Request, table: &mut Table) -> Result<(), Refusal> {
        table::fill(context, request, table)
    }
}

/// The position that a diagram shows, with the diagram's numbers on its spots.
impl From<Diagram> for Position {
    fn from(diagram: Diagram) -> Self {
        Self::new(SproutsState::new(diagram))
    }
}

impl SproutsState {
    fn new(diagram: Diagram) -> Self {
        Self { lands: diagram.position(), diagram }
    }

    /// One line for each distinct position that a move leads to, with that position.
    fn options(&self) -> impl Iterator<Item = (Line, Self)> {
        let mut seen = HashSet::new();
        self.diagram.lines().filter_map(move |line| {
            let after = Self::new(self.diagram.after(&line));
            seen.insert(after.lands.clone()).then_some((line, after))
        })
    }

    fn make_move(&self, line: &Line, after: Self) -> Move {
        let ends = [line.from, line.to].map(|corner| self.diagram.spot(line.region, corner).into());
        let boundaries = self.diagram.walks(line.region);
        let enclosed = line.on_right.iter().map(|&boundary| boundaries[boundary][0].into()).collect();
        Move {
            description: self.diagram.write(line),
            to: Position::new(after),
            action: Action::Join { ends, enclosed },
        }
    }

    /// The nimber aimed at, unless it is more than any game from here has moves.
    fn reachable_nimber(&self, aim: &Aim) -> Option<Nimber> {
        aim.value.to_u32().filter(|&nimber| nimber as usize <= self.lands.lives())
    }

    fn simplified(&self) -> Vec<Land> {
        simplify(self.lands.lands())
    }

    /// A move to a position with this nimber, if there is one.
    fn move_to(&self, nimber: Nimber, context: &mut Context) -> Result<Option<Move>, Stop> {
        if normal_solver(context).winning_move(&self.simplified(), nimber)?.is_none() {
            return Ok(None);
        }
        // That search was on simplified lands. It has nearly always settled the position after some real line too.
        for may_search in [false, true] {
            for (line, after) in self.options() {
                context.meter.check()?;
                let lands = after.simplified();
                let solver = normal_solver(context);
                if solver.known_nimber(&lands) == Some(nimber) || (may_search && !solver.mover_wins(&lands, nimber)?) {
                    return Ok(Some(self.make_move(&line, after)));
                }
            }
        }
        Ok(None)
    }
}

/// Positions with the same lands are the same game, however their spots are numbered.
impl PartialEq for SproutsState {
    fn eq(&self, other: &Self) -> bool {
        self.lands == other.lands
    }
}

impl fmt::Display for SproutsState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lands.fmt(f)
    }
}

impl State for SproutsState {
    fn game(&self) -> String {
        SproutsRules.name()
    }

    fn example(&self) -> Option<&'static str> {
        Some(ENTRY.example)
    }

    fn graph_key(&self) -> Option<&'static str> {
        Some("One drawing may stand for others that play exactly alike.")
    }

    fn describe(&self) -> String {
        if let Some(spots) = self.lands.as_start() {
            return format!("Sprouts from {}", counted(spots, "spot"));
        }
        match self.lands.lands().len() {
            0 => "Sprouts with no move left".to_owned(),
            count => format!("Sprouts position {self} ({}, {} lives)", counted(count, "land"), self.lands.lives()),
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

    fn say(&self, made: &Move) -> Option<String> {
        Some(self.diagram.say(&self.diagram.read(&made.description).ok()?, None))
    }

    fn move_help(&self) -> String {
        typed::move_help(&self.diagram)
    }

    fn bytes(&self) -> usize {
        self.diagram.bytes()
    }

    fn needs_large_tables(&self) -> bool {
        true
    }

    fn summand(&self) -> Result<&dyn Summand, &'static str> {
        Ok(self)
    }

    fn solve(&self, context: &mut Context, query: Query, findings: &mut Findings) -> Result<(), Stop> {
        sum::solve_alone(self, context, query, findings)
    }

    fn explain(&self, context: &mut Context, builder: &mut ExplanationBuilder) -> Result<(), Stop> {
        explain::explain(self, context, builder);
        Ok(())
    }
}

impl Summand for SproutsState {
    /// Each life of the largest land, which comes first, is taken to double the work.
    fn hardness(&self) -> u64 {
        let lives = self.lands.lands().first().map_or(0, Land::lives);
        1 << lives.min(63)
    }

    fn wild_kind(&self) -> Option<String> {
        Some(CLASSIC_WILD_KINDS.to_owned())
    }

    fn genus(&self, context: &mut Context) -> Result<Genus, Stop> {
        let nimber = normal_solver(context).nimber(&self.simplified())?;
        Ok(Genus::of_heap(nimber.into()))
    }

    fn cheap_nimber(&self, context: &mut Context) -> Option<BigUint> {
        normal_solver(context).known_nimber(&self.simplified()).map(BigUint::from)
    }

    fn meets(&self, context: &mut Context, aim: &Aim) -> Result<bool, Stop> {
        let Some(nimber) = self.reachable_nimber(aim) else { return Ok(false) };
        Ok(!normal_solver(context).mover_wins(&self.simplified(), nimber)?)
    }

    fn moves_meeting(&self, context: &mut Context, aim: &Aim, findings: &mut Findings) -> Result<(), Stop> {
        let Some(nimber) = self.reachable_nimber(aim) else { return Ok(()) };
        let mut first_option = None;
        if let Some(first) = self.move_to(nimber, context)? {
            first_option = lands_of(&first.to);
            findings.offer_one(|| first);
        }
        if !findings.wants_all {
            return Ok(());
        }
        for (line, after) in self.options() {
            context.meter.check()?;
            if first_option.as_ref() != Some(&after.lands) && after.meets(context, aim)? {
                findings.offer_one(|| self.make_move(&line, after));
            }
        }
        Ok(())
    }

    fn prepare_misere_search(&self, context: &mut Context) -> Result<(), Stop> {
        LandPieces::suit_to(&self.lands, context);
        Ok(())
    }

    fn add_pieces(&self, pieces: &mut Pieces) -> Result<(), Stop> {
        pieces.all.extend(LandPieces::pieces(self.lands.lands()));
        Ok(())
    }
}
