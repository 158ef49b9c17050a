//! Sprouts, solved by search.

use std::sync::Arc;

use sprague_core::{Stop, Winner};
use sprague_sprouts::{Land, Position};

use super::{Entry, Instance};
use crate::solution::{Move, Query, Solution};
use crate::solver::Tables;

pub(crate) const ENTRY: Entry = Entry { name: "sprouts", read: |text| Ok(Arc::new(text.parse::<Position>()?)) };

impl Instance for Position {
    fn game(&self) -> String {
        ENTRY.name.to_owned()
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

    fn solve(&self, tables: &mut Tables, query: Query, solution: &mut Solution) -> Result<(), Stop> {
        let (solver, lands) = (&mut tables.sprouts, self.lands());
        let first = solver.winning_move(lands, 0)?;
        solution.winner = Winner::when_mover_wins(first.is_some());
        solution.nimber = if first.is_some() { solver.known_nimber(lands) } else { Some(0) }.map(Into::into);
        solution.moves.extend(first.iter().map(|first| describe_move(lands, first)));
        if query.nimber {
            solution.nimber = Some(solver.nimber(lands)?.into());
        }
        if query.all_moves && first.is_some() {
            solver.winning_moves(lands, 0, |found| {
                let found = describe_move(lands, &found);
                if found.to != solution.moves[0].to {
                    solution.moves.push(found);
                }
            })?;
        }
        Ok(())
    }
}

fn describe_move(lands: &[Land], found: &sprague_search::Move<Land>) -> Move {
    let to: Position = found.apply(lands).into_iter().collect();
    Move { description: format!("play in {}", lands[found.component]), to: to.to_string() }
}
