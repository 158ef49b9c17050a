//! Picks from the table the nimbers that an answer rests on.
//!
//! A *claim* gives a component's nimber. Each of its options must be shown to have another value: all its parts but one
//! are claimed, and the last *needs* a witness, an option with the value that it must not have. The parts of a witness
//! are claimed in turn. The proof grows a wave at a time, and each wave chooses its witnesses together, so that they are
//! shared. What the table has dropped, or never held because it came from a store, is searched for again.

mod cover;
mod scan;

use std::collections::{HashMap, HashSet};

use sprague_core::{Component, Game, Nimber, Stop};
use xxhash_rust::xxh3::Xxh3DefaultBuilder as Hasher;

use self::scan::{Claim, Demand, Need, Scanner};
use crate::solver::Solver;

/// How many claims or needs are scanned at once. Their results are held until all are in.
const BATCH: usize = 1 << 15;
/// What a claim or a need costs beside its key.
const ENTRY_BYTES: usize = 120;

type Key = Box<[u8]>;
type Claims = HashMap<Key, Nimber, Hasher>;

struct Prover<'a, G: Game> {
    solver: &'a mut Solver<G>,
    claims: Claims,
    /// The claims whose options have not been gone through.
    fresh: Vec<(Key, Nimber)>,
    /// The needs of the next wave.
    needs: HashSet<Need, Hasher>,
    /// How many more bytes it may take.
    room: usize,
}

impl<G: Game> Solver<G> {
    /// The nimbers that show who wins `position` plus a Nim heap, in no order. They may take `room` bytes.
    #[doc(hidden)]
    pub fn proof(
        &mut self,
        position: &[G::Component],
        heap: Nimber,
        room: usize,
    ) -> Result<Vec<(G::Component, Nimber)>, Stop> {
        let mut prover =
            Prover { solver: self, claims: Claims::default(), fresh: Vec::new(), needs: HashSet::default(), room };
        prover.search_for(position, heap)?;
        while !prover.fresh.is_empty() || !prover.needs.is_empty() {
            prover.expand_claims()?;
            prover.meet_needs()?;
        }
        Ok(prover.claims.into_iter().map(|(key, nimber)| (G::Component::from_key(&key), nimber)).collect())
    }
}

impl<G: Game> Prover<'_, G> {
    fn claim(&mut self, key: Key, nimber: Nimber) -> Result<(), Stop> {
        if !self.claims.contains_key(&key) {
            self.room = self.room.checked_sub(key.len() + ENTRY_BYTES).ok_or(Stop::Memory)?;
            self.claims.insert(key.clone(), nimber);
            self.fresh.push((key, nimber));
        }
        Ok(())
    }

    /// Goes through the options of fresh claims, and of the side parts that they claim in turn.
    fn expand_claims(&mut self) -> Result<(), Stop> {
        while !self.fresh.is_empty() {
            let batch = self.fresh.split_off(self.fresh.len().saturating_sub(BATCH / 64));
            let claims = &self.claims;
            let demands = self.solver.inspect(&batch, |game, table, scratch, (key, nimber)| {
                Scanner { game, table, claims }.demands(key, *nimber, scratch)
            })?;
            for demand in demands.into_iter().flatten() {
                match demand {
                    Demand::Claim(Claim { key, nimber, .. }) => self.claim(key, nimber)?,
                    Demand::Need(need) => _ = self.needs.insert(need),
                    Demand::Search(option, heap) => self.search_for(&option, heap)?,
                }
            }
            if self.needs.len() * ENTRY_BYTES > self.room {
                self.meet_needs()?;
            }
        }
        Ok(())
    }

    fn meet_needs(&mut self) -> Result<(), Stop> {
        let mut needs: Vec<Need> = std::mem::take(&mut self.needs).into_iter().collect();
        needs.sort_unstable();
        for batch in needs.chunks(BATCH.min(self.room / 1024).max(1)) {
            let claims = &self.claims;
            let choices = self.solver.inspect(batch, |game, table, scratch, need| {
                Scanner { game, table, claims }.witnesses(need, scratch)
            })?;
            for (need, _) in batch.iter().zip(&choices).filter(|(_, witnesses)| witnesses.is_empty()) {
                self.search_witness(need)?;
            }
            cover::choose(&choices).into_iter().try_for_each(|claim| self.claim(claim.key.clone(), claim.nimber))?;
        }
        Ok(())
    }

    /// Shows whether a sum has the nimber `heap`, by search.
    fn search_for(&mut self, sum: &[G::Component], heap: Nimber) -> Result<(), Stop> {
        let Some(split) = self.solver.split(sum)? else { return Ok(()) };
        split.nimbers.iter().try_for_each(|&(at, nimber)| self.claim(sum[at].key().into(), nimber))?;
        let (last, value) = (&sum[split.hardest..=split.hardest], heap ^ split.others);
        if self.solver.mover_wins(last, value)? {
            self.needs.insert(Need { key: last[0].key().into(), value, is_below: false });
            Ok(())
        } else {
            self.claim(last[0].key().into(), value)
        }
    }

    fn search_witness(&mut self, need: &Need) -> Result<(), Stop> {
        let alone = [G::Component::from_key(&need.key)];
        match self.solver.winning_move(&alone, need.value)? {
            Some(found) => self.search_for(&found.option, need.value),
            // No option has the value, so the component's own nimber is less.
            None => self.solver.nimber(&alone).and_then(|nimber| self.claim(need.key.clone(), nimber)),
        }
    }
}
