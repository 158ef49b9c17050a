//! Sprouts, solved by search.

use std::collections::{BTreeSet, HashSet};
use std::ops::ControlFlow;
use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use sprague_core::{Game, ParseError, Stop};
use sprague_heaps::tame::{Aim, Genus};
use sprague_sprouts::{Land, Position as Lands, Scratch, Sprouts};

use super::{Findings, Instance, Moves, Ruleset, Summand};
use crate::catalogue::Entry;
use crate::context::Context;
use crate::explain::{Argument, bouton};
use crate::mixed::Pieces;
use crate::position::Position;
use crate::solution::{Move, Query};
use crate::sum;

pub(crate) const ENTRY: Entry = Entry {
    name: "sprouts",
    parameter: None,
    aliases: &[],
    position: "a number of spots, or GLOP notation",
    rules: "Join two spots, or a spot to itself, by a line that crosses nothing, and put a new spot on it. A spot can have three lines at most.",
    origin: "Invented by John Conway and Michael Paterson in Cambridge in 1967.",
    example: "sprouts 2",
    open: |_| Ok(Arc::new(Sprouts)),
};

impl Ruleset for Sprouts {
    fn name(&self) -> String {
        ENTRY.name.to_owned()
    }

    fn read(&self, text: &str) -> Result<Position, ParseError> {
        text.parse::<Lands>().map(Position::new)
    }
}

fn move_to(after: Lands) -> Move {
    Move { description: format!("play to {after}"), to: Position::new(after) }
}

/// The distinct options, made in batches that double, since a land can have more than memory holds.
fn options(position: &Lands) -> impl Iterator<Item = Lands> {
    let (lands, mut seen) = (position.lands(), HashSet::new());
    let batches = lands.iter().enumerate().flat_map(move |(at, land)| {
        let mut next = Some(0..1024usize);
        std::iter::from_fn(move || {
            let (wanted, mut made, mut batch) = (next.take()?, 0, BTreeSet::new());
            let flow = Sprouts.options(land, &mut Scratch::default(), |option| {
                if wanted.contains(&made) {
                    batch.insert([&lands[..at], option, &lands[at + 1..]].concat().into_iter().collect::<Lands>());
                }
                made += 1;
                if made < wanted.end { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            next = flow.is_break().then_some(wanted.end..2 * wanted.end);
            Some(batch)
        })
    });
    batches.flatten().filter(move |option| seen.insert(option.clone()))
}

impl Instance for Lands {
    fn game(&self) -> String {
        Sprouts.name()
    }

    fn describe(&self) -> String {
        match (self.as_start(), self.lands().len()) {
            (Some(1), _) => "Sprouts from 1 spot".to_owned(),
            (Some(spots), _) => format!("Sprouts from {spots} spots"),
            (None, 0) => "Sprouts with no move left".to_owned(),
            (None, 1) => format!("Sprouts position {self} (1 land, {} lives)", self.lives()),
            (None, lands) => format!("Sprouts position {self} ({lands} lands, {} lives)", self.lives()),
        }
    }

    fn picture(&self) -> Vec<String> {
        vec![self.to_string()]
    }

    fn moves(&self) -> Moves<'_> {
        Box::new(options(self).map(move_to))
    }

    fn read_move(&self, text: &str) -> Result<Move, ParseError> {
        let notation = text.trim_start().strip_prefix("play to").unwrap_or(text);
        let wanted: Lands = notation.parse().map_err(|error: ParseError| error.shifted(text.len() - notation.len()))?;
        let found = options(self).take(1 << 16).find(|option| *option == wanted);
        found.map(move_to).ok_or_else(|| ParseError::new("no move leads to this position", 0..text.len()))
    }

    fn move_help(&self) -> String {
        "type the position that your move leads to".to_owned()
    }

    fn summand(&self) -> Result<&dyn Summand, &'static str> {
        Ok(self)
    }

    fn solve(&self, context: &mut Context, query: Query, findings: &mut Findings) -> Result<(), Stop> {
        sum::solve_alone(self, context, query, findings)
    }

    fn explain(&self, context: &mut Context, argument: &mut Argument) -> Result<(), Stop> {
        argument.section("Lands");
        if argument.convention() == sprague_core::Convention::Normal && self.lands().len() > 1 {
            let genus = |land: &Land| Lands::from_iter([land.clone()]).genus(context);
            let genera = self.lands().iter().map(genus).collect::<Result<Vec<_>, _>>()?;
            argument.table(
                ["land", "nimber"],
                self.lands().iter().zip(&genera).map(|(land, genus)| [land.to_string(), genus.nimber.to_string()]),
            );
            bouton::columns(argument, "land", &genera);
        } else {
            argument.text("No rule is known for Sprouts; the answer comes from a search.");
        }
        Ok(())
    }
}

impl Summand for Lands {
    fn hardness(&self) -> u64 {
        1 << self.lands().first().map_or(0, Land::lives).min(63)
    }

    fn is_tame(&self) -> bool {
        false
    }

    fn genus(&self, context: &mut Context) -> Result<Genus, Stop> {
        Ok(Genus::of_heap(context.sprouts().nimber(self.lands())?.into()))
    }

    fn cheap_nimber(&self, context: &mut Context) -> Option<BigUint> {
        context.sprouts().known_nimber(self.lands()).map(Into::into)
    }

    fn meets(&self, context: &mut Context, aim: &Aim) -> Result<bool, Stop> {
        self.reachable(aim).map_or(Ok(false), |heap| Ok(!context.sprouts().mover_wins(self.lands(), heap)?))
    }

    fn moves_meeting(&self, context: &mut Context, aim: &Aim, findings: &mut Findings) -> Result<(), Stop> {
        let Some(heap) = self.reachable(aim) else { return Ok(()) };
        let (solver, lands, wants_all) = (context.sprouts(), self.lands(), findings.wants_all);
        let mut seen = HashSet::new();
        let mut offer = |found: sprague_search::Move<Land>| {
            let after: Lands = found.apply(lands).into_iter().collect();
            if seen.insert(after.clone()) {
                findings.offer_one(|| move_to(after));
            }
        };
        solver.winning_move(lands, heap)?.map(&mut offer);
        if wants_all { solver.winning_moves(lands, heap, offer) } else { Ok(()) }
    }

    fn add_pieces(&self, pieces: &mut Pieces) -> Result<(), Stop> {
        self.lands().iter().for_each(|land| pieces.add_land(land));
        Ok(())
    }
}

trait Reachable {
    fn reachable(&self, aim: &Aim) -> Option<u32>;
}

impl Reachable for Lands {
    /// The nimber aimed at, unless it is more than any game from here has moves.
    fn reachable(&self, aim: &Aim) -> Option<u32> {
        aim.value.to_u32().filter(|&nimber| nimber as usize <= self.lives())
    }
}
