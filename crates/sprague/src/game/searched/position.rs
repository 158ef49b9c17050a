//! A position of a searched game.

use std::collections::HashSet;
use std::fmt;
use std::ops::ControlFlow::Continue;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use sprague_core::{Component, Convention, Nimber, ParseError, Stop, Winner, words};
use sprague_heaps::tame::{Aim, Genus};

use super::notation::Notation;
use super::rules::Searched;
use crate::context::Context;
use crate::explain::searched::verdict;
use crate::game::{
    Action, ExplanationBuilder, Findings, MAX_ROWS, Move, Moves, Position, Query, State, Summand, Topic,
};
use crate::sum::misere::Pieces;
use crate::text::{either, ending};
use crate::{solver, sum};

/// The most moves that are named when a typed one is not legal.
const MAX_SUGGESTED_MOVES: usize = 3;

const OPTIONS: Topic = Topic::new("options", "Each move, and who wins after it");

pub(super) struct SearchedState<G: Notation> {
    pub rules: Searched<G>,
    pub components: Vec<G::Component>,
}

impl<G: Notation> SearchedState<G> {
    /// The distinct options of the component with this index.
    fn options(&self, index: usize) -> Vec<Vec<G::Component>> {
        let mut seen = HashSet::new();
        let mut options = Vec::new();
        let _ = self.rules.game.options(&self.components[index], &mut G::Scratch::default(), |option| {
            if seen.insert(sorted_keys(option)) {
                options.push(option.to_vec());
            }
            Continue(())
        });
        options
    }

    /// The position after the component with this index has become `option`.
    fn after(&self, index: usize, option: &[G::Component]) -> Self {
        let mut components = self.components.clone();
        components.splice(index..=index, option.iter().cloned());
        Self { rules: self.rules.clone(), components }
    }

    fn make_move(&self, index: usize, option: &[G::Component]) -> Move {
        Move {
            description: self.rules.game.write_move(&self.components[index], option),
            to: Position::new(self.after(index, option)),
            action: Action::Other,
        }
    }

    /// Whether the mover loses beside a Nim heap of this size.
    fn has_nimber(&self, nimber: Nimber, context: &mut Context) -> Result<bool, Stop> {
        match self.rules.known_nimber(&self.components, context) {
            Some(known) => Ok(known == nimber),
            None => Ok(!self.rules.solver(context).mover_wins(&self.components, nimber)?),
        }
    }

    /// Lists the first moves with the winner after each, which is the last step of working back from the end.
    fn list_options(&self, context: &mut Context, builder: &mut ExplanationBuilder) -> Result<(), Stop> {
        let mut rows = Vec::new();
        for tried in self.moves().take(MAX_ROWS + 1) {
            let answer = solver::solve(context, &tried.to, Query::new(builder.convention()));
            if let Some(stop) = answer.stop {
                return Err(stop);
            }
            let result = if answer.winner == Winner::Second { "wins" } else { "loses" };
            rows.push([tried.description, answer.position, result.to_owned()]);
        }
        if !rows.is_empty() {
            builder.section(OPTIONS);
            builder.table(["move", "leaves", "the mover"], rows);
        }
        Ok(())
    }
}

fn sorted_keys(components: &[impl Component]) -> Vec<Vec<u8>> {
    let mut keys: Vec<Vec<u8>> = components.iter().map(|component| component.key().to_vec()).collect();
    keys.sort();
    keys
}

/// The words of a move in lower case, so that spacing and capitals do not matter when it is typed.
fn plain_words(text: &str) -> Vec<String> {
    words(text).map(|(word, _)| word.to_lowercase()).collect()
}

impl<G: Notation> PartialEq for SearchedState<G> {
    fn eq(&self, other: &Self) -> bool {
        self.rules == other.rules && sorted_keys(&self.components) == sorted_keys(&other.components)
    }
}

impl<G: Notation> fmt::Display for SearchedState<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rules.game.write(&self.components))
    }
}

impl<G: Notation> State for SearchedState<G> {
    fn game(&self) -> String {
        self.rules.game.name()
    }

    fn example(&self) -> Option<&'static str> {
        None
    }

    fn describe(&self) -> String {
        format!("The position {self} of {}", self.game())
    }

    fn picture(&self, _players: [&str; 2]) -> Vec<String> {
        self.to_string().lines().map(str::to_owned).collect()
    }

    fn moves(&self) -> Moves<'_> {
        let moves_in = move |index| self.options(index).into_iter().map(move |option| self.make_move(index, &option));
        Box::new((0..self.components.len()).flat_map(moves_in))
    }

    fn read_move(&self, text: &str) -> Result<Move, ParseError> {
        // Capitals may be all that tells two moves apart, so a move that is typed exactly comes first.
        let typed = plain_words(text);
        self.moves()
            .find(|legal| legal.description == text.trim())
            .or_else(|| self.moves().find(|legal| plain_words(&legal.description) == typed))
            .ok_or_else(|| ParseError::new("this is not a move", 0..text.len()).with_help(self.move_help()))
    }

    fn move_help(&self) -> String {
        let examples: Vec<String> =
            self.moves().take(MAX_SUGGESTED_MOVES).map(|legal| format!("`{}`", legal.description)).collect();
        if examples.is_empty() {
            return "no move is left".to_owned();
        }
        format!("type a move such as {}", either(&examples))
    }

    fn merged(&self) -> Option<Position> {
        let mut components = self.components.clone();
        components.sort_by(|first, second| first.key().cmp(second.key()));
        Some(Position::new(Self { rules: self.rules.clone(), components }))
    }

    fn needs_large_tables(&self) -> bool {
        true
    }

    fn summand(&self) -> Result<&dyn Summand, &'static str> {
        Ok(self)
    }

    fn solve(&self, context: &mut Context, query: Query, findings: &mut Findings) -> Result<(), Stop> {
        self.rules.check_rules()?;
        sum::solve_alone(self, context, query, findings)?;
        self.rules.check_rules()
    }

    fn explain(&self, context: &mut Context, builder: &mut ExplanationBuilder) -> Result<(), Stop> {
        let result = if builder.convention() == Convention::Normal { "lost" } else { "won" };
        builder.section(Topic::WORK_BACK);
        builder.text(format!(
            "{}, so a player who cannot move has {result}. Any other position is winning if some move leaves a losing \
             one, and losing if none does. A search worked back in this way from the end of the game.",
            ending(builder.convention()),
        ));
        // The replies to a mover who loses are listed for every game, and say more than this list would.
        let outcome = if builder.wants_replies() { Ok(()) } else { self.list_options(context, builder) };
        builder.conclude(verdict(builder));
        outcome
    }
}

impl<G: Notation> Summand for SearchedState<G> {
    fn hardness(&self) -> u64 {
        let costs = self.components.iter().map(|component| self.rules.game.estimate(component).loss());
        costs.fold(1.0, f32::max) as u64
    }

    fn wild_kind(&self) -> Option<String> {
        Some(format!("a position of {}", self.game()))
    }

    fn genus(&self, context: &mut Context) -> Result<Genus, Stop> {
        Ok(Genus::of_heap(self.rules.nimber(&self.components, context)?.into()))
    }

    fn cheap_nimber(&self, context: &mut Context) -> Option<BigUint> {
        let known = self.rules.known_nimber(&self.components, context);
        known.or_else(|| self.rules.solver(context).known_nimber(&self.components)).map(BigUint::from)
    }

    fn meets(&self, context: &mut Context, aim: &Aim) -> Result<bool, Stop> {
        let Some(nimber) = aim.value.to_u32() else { return Ok(false) };
        self.has_nimber(nimber, context)
    }

    fn moves_meeting(&self, context: &mut Context, aim: &Aim, findings: &mut Findings) -> Result<(), Stop> {
        let Some(nimber) = aim.value.to_u32() else { return Ok(()) };
        let solver = self.rules.solver(context);
        if findings.wants_all {
            return solver.winning_moves(&self.components, nimber, |found| {
                findings.offer_one(|| self.make_move(found.component, &found.option));
            });
        }
        if let Some(found) = solver.winning_move(&self.components, nimber)? {
            findings.offer_one(|| self.make_move(found.component, &found.option));
        }
        Ok(())
    }

    fn add_pieces(&self, pieces: &mut Pieces) -> Result<(), Stop> {
        self.rules.check_rules()?;
        pieces.add(&self.rules, &self.components);
        Ok(())
    }
}
