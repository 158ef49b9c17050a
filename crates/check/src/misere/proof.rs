//! The conditions under which a `lost` claim holds.

use foldhash::HashSet;

use super::names::TreeNames;
use super::read::LostClaim;
use super::results::{Move, NormalForm, Results};
use super::sum::{Summand, normal_form, without};
use crate::error::Fault;
use crate::land::{Land, Symbol};
use crate::notation;
use crate::rules::Search;
use crate::trees::Tree;

/// The claims of a proof. Each is checked on the assumption that the others hold.
pub struct MisereProof<'a> {
    results: Results<'a>,
    names: &'a TreeNames,
    /// The sums that have `lost` claims, in normal form.
    lost: HashSet<&'a [Summand]>,
}

impl<'a> MisereProof<'a> {
    /// The sums of the claims must be in normal form.
    pub fn new(results: Results<'a>, names: &'a TreeNames, claims: &'a [LostClaim]) -> Self {
        Self { results, names, lost: claims.iter().map(|claim| &claim.sum[..]).collect() }
    }

    /// Whether the normal form of some form of the position has a `lost` claim.
    pub fn shows_lost(&self, position: &[Symbol]) -> bool {
        [Search::Greedy, Search::Full].into_iter().any(|search| {
            self.results.rules.any_form(position, search, |form| {
                self.results.known_normal_form(form).is_some_and(|sum| self.lost.contains(&sum[..]))
            })
        })
    }

    /// Whether the normal form of some form of the position is won.
    pub fn shows_won(&self, position: &[Symbol]) -> bool {
        let greedy_result = self.results.normal_form(&self.results.rules.greedy_form(position));
        self.has_won_result(&[], &Move { option: position.to_vec(), greedy_result })
    }

    /// `lost SUM` holds if SUM is not empty, and every move in it has a result that is won.
    pub fn check_lost(&self, sum: &[Summand]) -> Result<(), Fault> {
        if sum.is_empty() {
            return Err(Fault::EmptySumIsWon);
        }
        // The order of trees depends on the threads, so all failures are found and the least text is reported.
        let mut failures = Vec::new();
        for (index, &summand) in sum.iter().enumerate() {
            let rest = without(sum, index);
            match summand {
                Summand::Land(land) => {
                    let moves = self.results.moves(land);
                    if let Some(failure) = moves.iter().find(|&one_move| !self.has_won_result(&rest, one_move)) {
                        return Err(Fault::OptionNotWon(self.write_sum(&failure.option, &rest)));
                    }
                }
                Summand::Tree(tree) => {
                    for &option in self.results.small.options(tree).iter() {
                        let result = normal_form(&rest, &[Summand::Tree(option)]);
                        if !self.is_won(&result, None, Search::Greedy) && !self.is_won(&result, None, Search::Full) {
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
        let is_won = |result: &NormalForm, search: Search| {
            self.is_won(&normal_form(rest, &result.known), result.unknown.as_ref(), search)
        };
        if one_move.greedy_result.as_ref().is_some_and(|result| is_won(result, Search::Greedy)) {
            return true;
        }
        let forms = self.results.rules.all_forms(&one_move.option);
        let results: Vec<NormalForm> = forms.iter().filter_map(|form| self.results.normal_form(form)).collect();
        results.iter().any(|result| is_won(result, Search::Greedy))
            || one_move.greedy_result.iter().chain(&results).any(|result| is_won(result, Search::Full))
    }

    /// A sum is won if it is empty, or has a move with a result that has a `lost` claim. This sum is `known`, which is
    /// in normal form, and perhaps a land that is in no claim.
    fn is_won(&self, known: &[Summand], unknown: Option<&Land>, search: Search) -> bool {
        if let Some(land) = unknown {
            // No move elsewhere could lead to a claim.
            return self.wins_in_land(known, land, search);
        }
        // Trees are sorted last, and their moves are the cheapest.
        known.is_empty()
            || known.iter().enumerate().rev().any(|(index, &summand)| {
                let rest = without(known, index);
                match summand {
                    Summand::Land(land) => self.wins_in_land(&rest, self.land(land), search),
                    Summand::Tree(tree) => self.wins_in_tree(&rest, tree),
                }
            })
    }

    fn wins_in_land(&self, rest: &[Summand], land: &Land, search: Search) -> bool {
        self.results.any_known_result(land, search, |result| self.has_claim(rest, result))
    }

    fn wins_in_tree(&self, rest: &[Summand], tree: Tree) -> bool {
        self.results.small.options(tree).iter().any(|&option| self.has_claim(rest, &[Summand::Tree(option)]))
    }

    fn has_claim(&self, rest: &[Summand], result: &[Summand]) -> bool {
        self.lost.contains(&normal_form(rest, result)[..])
    }

    fn land(&self, index: u32) -> &Land {
        &self.results.lands.lands()[index as usize]
    }

    /// Writes a position and a sum together, for a message.
    fn write_sum(&self, position: &[Symbol], sum: &[Summand]) -> String {
        let write_summand = |&summand: &Summand| match summand {
            Summand::Land(index) => notation::write_position(self.land(index)),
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
