//! The conditions under which a `lost` claim holds.

use smallvec::{SmallVec, smallvec};

use super::names::TreeNames;
use super::results::{Move, Results};
use super::sum::{Sum, Summand, normal_form, without};
use crate::error::Fault;
use crate::head::Statement;
use crate::land::Symbol;
use crate::notation;
use crate::rules::{Form, Search};
use crate::trees::Tree;

/// The claims of a proof. Each is checked on the assumption that the others hold.
pub struct MisereProof<'a> {
    pub results: Results<'a>,
    pub names: &'a TreeNames,
}

impl MisereProof<'_> {
    /// `winner first` holds if the normal form of some form of the position is won, and `winner second` if one has a claim.
    pub fn shows_winner(&self, statement: &Statement) -> bool {
        let rules = self.results.small.rules;
        let position = &statement.position;
        if statement.first_wins {
            let greedy_result = self.results.result(&rules.greedy_form(position));
            return self.has_won_result(&[], &Move { option: position.clone(), greedy_result });
        }
        let has_claim =
            |form: &Form| self.results.result(form).is_some_and(|sum| self.results.lost.has(sum.summands()));
        rules.any_form(position, Search::Greedy, has_claim) || rules.any_form(position, Search::Full, has_claim)
    }

    /// `lost SUM` holds if SUM is not empty, and every move in it has a result that is won.
    pub fn check_lost(&self, sum: &Sum) -> Result<(), Fault> {
        let sum = normal_form(sum.summands());
        if sum.is_empty() {
            return Err(Fault::EmptySumIsWon);
        }
        // The order of trees depends on the threads, so all failures are found and the least text is reported.
        let mut failures = Vec::new();
        for (index, &summand) in sum.iter().enumerate() {
            let rest = without(&sum, index);
            match summand {
                Summand::Land(land) => {
                    let moves = self.results.moves(&land.symbols);
                    if let Some(failure) = moves.iter().find(|&one_move| !self.has_won_result(&rest, one_move)) {
                        return Err(Fault::OptionNotWon(self.write_sum(&failure.option, &rest)));
                    }
                }
                Summand::Tree(tree) => {
                    for option in self.options(tree) {
                        let result = normal_form(rest.iter().copied().chain([Summand::Tree(option)]));
                        if !self.is_won(&result, Search::Greedy) && !self.is_won(&result, Search::Full) {
                            failures.push(self.write_sum(&[], &result));
                        }
                    }
                }
            }
        }
        failures.into_iter().min().map_or(Ok(()), |option| Err(Fault::OptionNotWon(option)))
    }

    /// Whether a move in a land has a result that is won, with `rest` beside it. The cheap searches come first.
    fn has_won_result(&self, rest: &[Summand], one_move: &Move) -> bool {
        let is_won = |result: &Sum, search: Search| {
            self.is_won(&normal_form(rest.iter().copied().chain(result.summands())), search)
        };
        if one_move.greedy_result.as_ref().is_some_and(|result| is_won(result, Search::Greedy)) {
            return true;
        }
        let forms = self.results.small.rules.all_forms(&one_move.option);
        let results: Vec<Sum> = forms.iter().filter_map(|form| self.results.result(form)).collect();
        results.iter().any(|result| is_won(result, Search::Greedy))
            || one_move.greedy_result.iter().chain(&results).any(|result| is_won(result, Search::Full))
    }

    /// A sum in normal form is won if it is empty, or has a move with a result that has a `lost` claim.
    fn is_won(&self, sum: &[Summand], search: Search) -> bool {
        // Trees are sorted last, and their moves are the cheapest.
        sum.is_empty() || (0..sum.len()).rev().any(|index| self.wins_in(sum[index], &without(sum, index), search))
    }

    /// Whether a move in one summand has a result that has a claim, with `rest` beside it.
    fn wins_in(&self, summand: Summand, rest: &[Summand], search: Search) -> bool {
        let lost = self.results.lost;
        if rest.iter().any(|other| matches!(other, Summand::Land(land) if !lost.may_have_land(land))) {
            return false;
        }
        let rest = rest.iter().copied();
        match summand {
            Summand::Land(land) => {
                self.results.any_result(&land.symbols, search, |result| lost.has(rest.clone().chain(result.summands())))
            }
            Summand::Tree(tree) => {
                self.options(tree).into_iter().any(|option| lost.has(rest.clone().chain([Summand::Tree(option)])))
            }
        }
    }

    /// The options of a tree in a normal form, which is a root or \*1.
    fn options(&self, tree: Tree) -> SmallVec<[Tree; 16]> {
        if tree == Tree::STAR {
            return smallvec![Tree::END];
        }
        SmallVec::from_slice(&self.results.small.forest.options_of_root(tree))
    }

    /// Writes a position and a sum together, for a message.
    fn write_sum(&self, position: &[Symbol], sum: &[Summand]) -> String {
        let write_summand = |&summand: &Summand| match summand {
            Summand::Land(land) => notation::write_position(&land.symbols),
            Summand::Tree(tree) => self.names.write_term(tree),
        };
        let mut texts: Vec<String> = sum.iter().map(write_summand).collect();
        texts.sort_unstable();
        if !position.is_empty() || texts.is_empty() {
            texts.insert(0, notation::write_position(position));
        }
        texts.join("+")
    }
}
