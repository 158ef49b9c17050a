//! Chooses a witness for each need of a wave, so that few and cheap claims meet them all: a greedy set cover.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use xxhash_rust::xxh3::Xxh3DefaultBuilder as Hasher;

use super::scan::{Claim, Witness};

/// A claim that some witness would add.
struct Candidate<'a> {
    claim: &'a Claim,
    /// The open needs that could use it.
    needs: Vec<usize>,
    users: u32,
    is_chosen: bool,
}

/// The claims to add, given the witnesses that each need could have.
pub(super) fn choose(choices: &[Vec<Witness>]) -> Vec<&Claim> {
    let (mut candidates, mut ids) = (Vec::<Candidate<'_>>::new(), HashMap::<_, _, Hasher>::default());
    let is_open = |witnesses: &&Vec<Witness>| witnesses.last().is_some_and(|last| !last.is_empty());
    let mut needs: Vec<Vec<Vec<usize>>> = Vec::new();
    for witnesses in choices.iter().filter(is_open) {
        let mut id_of = |claim| {
            let id = *ids.entry(&(claim as &Claim).key).or_insert(candidates.len());
            if id == candidates.len() {
                candidates.push(Candidate { claim, needs: Vec::new(), users: 0, is_chosen: false });
            }
            if candidates[id].needs.last() != Some(&needs.len()) {
                candidates[id].needs.push(needs.len());
                candidates[id].users += 1;
            }
            id
        };
        let own = witnesses.iter().map(|witness| witness.iter().map(&mut id_of).collect()).collect();
        needs.push(own);
    }

    // Needs with few witnesses go first, as what they force on the proof may serve others. A claim's cost is shared
    // among the needs that could still use it.
    let mut queue: BinaryHeap<_> = (0..needs.len()).map(|need| Reverse((needs[need].len(), need))).collect();
    while let Some(Reverse((_, need))) = queue.pop() {
        let share = |&id: &usize| match &candidates[id] {
            Candidate { is_chosen: true, .. } => 0.0,
            Candidate { claim, users, .. } => claim.cost / *users as f32,
        };
        let price = |witness: &&Vec<usize>| witness.iter().map(share).sum::<f32>().to_bits();
        let Some(best) = needs[need].iter().min_by_key(price).cloned() else { continue };
        best.iter().for_each(|&id| candidates[id].is_chosen = true);
        let served: Vec<usize> = best.iter().flat_map(|&id| std::mem::take(&mut candidates[id].needs)).collect();
        for other in served {
            if needs[other].iter().any(|witness| witness.iter().all(|&id| candidates[id].is_chosen)) {
                let mut used = std::mem::take(&mut needs[other]).concat();
                used.sort_unstable();
                used.dedup();
                used.into_iter().for_each(|id| candidates[id].users -= 1);
            }
        }
    }
    candidates.into_iter().filter(|candidate| candidate.is_chosen).map(|candidate| candidate.claim).collect()
}
