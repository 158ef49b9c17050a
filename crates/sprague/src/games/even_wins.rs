//! Even Wins: take from one pile, and end with an even count.

use std::fmt;
use std::sync::Arc;

use num_bigint::BigUint;
use sprague_core::{ParseError, Stop, Winner};
use sprague_heaps::Set;
use sprague_heaps::even_wins::is_forced_draw;

use super::heaps::{draw_stones, read_sizes, write_numbers};
use super::typed::Typed;
use crate::context::Context;
use crate::explain;
use crate::model::{
    Argument, Entry, Findings, Instance, Move, Moves, Position, Query, Refusal, Request, Ruleset, Summand, Table,
};
use crate::table;

pub(crate) const ENTRY: Entry = Entry {
    name: "even-wins",
    parameter: Some("SET"),
    aliases: &[],
    position: "the pile, then optionally what the mover and the other player hold",
    rules: "Take from one pile an amount that is in the set, and keep it. When no move is left, a player who alone \
            holds an even count wins; otherwise it is a draw.",
    origin: "A puzzle of matches, best known with a pile of 27 and takes of 1 to 4.",
    example: "even-wins:1,2 5",
    open: |set| Ok(Arc::new(Rules(Arc::new(set.parse()?)))),
};

#[derive(Clone)]
struct Rules(Arc<Set>);

struct EvenWins {
    rules: Rules,
    /// The pile, what the mover holds, and what the other player holds.
    counts: [BigUint; 3],
}

impl Ruleset for Rules {
    fn name(&self) -> String {
        format!("{}:{}", ENTRY.name, self.0)
    }

    fn read(&self, text: &str) -> Result<Position, ParseError> {
        let mut counts = read_sizes(text, ENTRY.example)?;
        if counts.len() == 1 {
            counts.resize(3, BigUint::ZERO);
        }
        let counts = counts.try_into().map_err(|_| {
            ParseError::new("Even Wins takes one number or three", text.len() - text.trim_start().len()..text.len())
                .with_help(format!("give {}", ENTRY.position))
        })?;
        Ok(Position::new(EvenWins { rules: self.clone(), counts }))
    }

    fn tabulate(&self, context: &mut Context, request: &Request, table: &mut Table) -> Result<(), Refusal> {
        table::even_wins::fill(&self.0, context, request, table)
    }
}

impl EvenWins {
    fn take(&self, amount: &BigUint) -> Move {
        let [pile, mover, other] = &self.counts;
        let after = Self { rules: self.rules.clone(), counts: [pile - amount, other.clone(), mover + amount] };
        Move { description: format!("take {amount}"), to: Position::new(after) }
    }
}

impl fmt::Display for EvenWins {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_numbers(&self.counts, f)
    }
}

impl Instance for EvenWins {
    fn game(&self) -> String {
        self.rules.name()
    }

    fn describe(&self) -> String {
        let [pile, mover, other] = &self.counts;
        format!(
            "Even Wins (take {}) with a pile of {pile} (the mover holds {mover}, the other player {other})",
            self.rules.0.in_words()
        )
    }

    fn picture(&self, players: [&str; 2]) -> Vec<String> {
        let width = players.iter().map(|player| player.len()).max().unwrap_or(0).max(4) + 1;
        let labels = ["pile", players[0], players[1]].map(|label| format!("{:width$}", format!("{label}:")));
        labels.iter().zip(&self.counts).map(|(label, count)| format!("{label} {}", draw_stones(count))).collect()
    }

    fn moves(&self) -> Moves<'_> {
        Box::new(self.rules.0.up_to(self.counts[0].clone()).map(|amount| self.take(&amount)))
    }

    fn read_move(&self, text: &str) -> Result<Move, ParseError> {
        let typed = Typed::read(text, None, &self.move_help())?;
        typed.heap(1)?;
        typed.within(&self.rules.0)?;
        typed.at_most(&self.counts[0], "the pile")?;
        Ok(self.take(&typed.amount))
    }

    fn move_help(&self) -> String {
        "type how many to take".to_owned()
    }

    fn summand(&self) -> Result<&dyn Summand, &'static str> {
        Err("a sum is decided by who moves last, but Even Wins is decided by the counts that the players hold")
    }

    fn solve(&self, context: &mut Context, query: Query, findings: &mut Findings) -> Result<(), Stop> {
        let [pile, mover, other] = &self.counts;
        if is_forced_draw(&self.rules.0, &self.counts) {
            findings.winner = Some(Winner::Draw);
            findings.offer(self.rules.0.count_up_to(pile), self.moves());
            return Ok(());
        }
        let (case, (table, meter)) = ([mover.bit(0), other.bit(0)], context.even_wins(&self.rules.0, query.convention));
        let winner = table.winner(pile, case, meter)?;
        findings.winner = Some(winner);
        table.each_move(pile, case, meter, |amount, after| {
            if after == winner && winner != Winner::Second {
                findings.offer_one(|| self.take(&amount.into()));
            }
        })
    }

    fn explain(&self, context: &mut Context, argument: &mut Argument) -> Result<(), Stop> {
        explain::even_wins::explain(&self.rules.0, &self.counts, context, argument)
    }
}
