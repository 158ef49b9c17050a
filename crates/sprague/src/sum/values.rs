//! Solves a sum from the values of its parts.
//!
//! The hardest part is only asked whether it has the one value that would make the sum lost, which can be far
//! cheaper than finding its value.

use std::collections::HashMap;

use num_bigint::BigUint;
use sprague_core::{Convention, Stop, Winner};
use sprague_heaps::tame::{Aim, Genus, Total};

use super::Lift;
use crate::context::Context;
use crate::model::{Findings, Query, Summand};

pub(super) fn solve(
    parts: &[&dyn Summand],
    lift: Lift<'_>,
    context: &mut Context,
    query: Query,
    findings: &mut Findings,
) -> Result<(), Stop> {
    let mut order = if query.convention == Convention::Normal { unpaired(parts) } else { (0..parts.len()).collect() };
    order.sort_by_key(|&at| parts[at].hardness());
    let (mut sum, loss) = (Values { parts, lift, genera: vec![None; parts.len()] }, Aim::loss(query.convention));

    let mut hardest = None;
    if let Some((&last, others)) = order.split_last() {
        let aim = sum.total(others.iter().copied(), context)?.aim_for_rest(&loss);
        hardest = (!parts[last].meets(context, &aim)?).then_some((last, aim));
    }
    findings.winner = Some(Winner::when_mover_wins(hardest.is_some()));
    let moves = match &hardest {
        Some((last, aim)) => sum.find_moves(*last, aim, &loss, &order, context, findings),
        None => Ok(()),
    };
    if query.convention == Convention::Normal {
        let mut cheap = order
            .iter()
            .map(|&at| sum.genera[at].clone().map(|genus| genus.nimber).or_else(|| parts[at].cheap_nimber(context)));
        findings.nimber = if hardest.is_none() {
            Some(BigUint::ZERO)
        } else {
            cheap.try_fold(BigUint::ZERO, |all, nimber| Some(all ^ nimber?))
        };
        if query.nimber && findings.nimber.is_none() {
            findings.nimber = Some(sum.total(order.into_iter(), context)?.genus().nimber);
        }
    }
    moves
}

struct Values<'a> {
    parts: &'a [&'a dyn Summand],
    lift: Lift<'a>,
    genera: Vec<Option<Genus>>,
}

impl Values<'_> {
    fn genus(&mut self, at: usize, context: &mut Context) -> Result<&Genus, Stop> {
        let genus = self.genera[at].take().map_or_else(|| self.parts[at].genus(context), Ok)?;
        Ok(self.genera[at].insert(genus))
    }

    fn total(&mut self, parts: impl Iterator<Item = usize>, context: &mut Context) -> Result<Total, Stop> {
        let mut total = Total::default();
        for at in parts {
            total.add(self.genus(at, context)?);
        }
        Ok(total)
    }

    /// Looks in the hardest part first, since a move in any other needs the hardest part's value.
    fn find_moves(
        &mut self,
        hardest: usize,
        aim: &Aim,
        loss: &Aim,
        unpaired: &[usize],
        context: &mut Context,
        findings: &mut Findings,
    ) -> Result<(), Stop> {
        self.moves_in(hardest, aim, context, findings)?;
        let others: Vec<usize> = if findings.wants_all { (0..self.parts.len()).collect() } else { unpaired.to_vec() };
        for at in others.into_iter().filter(|&at| at != hardest) {
            if findings.wants_more() {
                let total = self.total(unpaired.iter().copied(), context)?;
                let aim = total.without(self.genus(at, context)?).aim_for_rest(loss);
                self.moves_in(at, &aim, context, findings)?;
            }
        }
        Ok(())
    }

    fn moves_in(&self, at: usize, aim: &Aim, context: &mut Context, findings: &mut Findings) -> Result<(), Stop> {
        let before = findings.moves.len();
        let outcome = self.parts[at].moves_meeting(context, aim, findings);
        let found = findings.moves.split_off(before);
        findings.moves.extend(found.into_iter().map(|found| (self.lift)(at, found)));
        outcome
    }
}

/// The parts that are left when equal ones cancel in pairs, as they do in normal play.
fn unpaired(parts: &[&dyn Summand]) -> Vec<usize> {
    if parts.len() == 1 {
        return vec![0];
    }
    let mut single = HashMap::new();
    for (at, part) in parts.iter().enumerate() {
        let name = (part.game(), part.to_string());
        if single.remove(&name).is_none() {
            single.insert(name, at);
        }
    }
    let mut order: Vec<usize> = single.into_values().collect();
    order.sort_unstable();
    order
}
