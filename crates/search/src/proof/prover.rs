//! Grows a proof, a wave at a time.

use sprague_core::{Component, Game, Nimber, Stop};

use super::claimed::Claimed;
use super::cover;
use super::scan::{Demand, Need, Scanner};
use crate::dfpn::HeapedSum;
use crate::sink::{Note, ResultSink};
use crate::solver::Solver;

/// How many claims each thread scans at once. Their demands are held until all are in.
const CLAIMS_PER_THREAD: usize = 32;
/// What the demands of one claim are taken to cost.
const DEMANDS_BYTES: usize = 16 << 10;
/// How many needs a wave has for each thread. Larger waves save few claims, and fewer needs find theirs made already.
const NEEDS_PER_THREAD: usize = 200;
/// What a need and its witnesses are taken to cost.
const NEED_BYTES: usize = 1024;
/// What a claim that waits to be scanned is taken to cost.
const WAITING_BYTES: usize = 100;
/// A batch and a wave may each take one part in so many of the memory.
const WAVE_SHARE_DIVISOR: usize = 4;

/// A component has a nimber.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim<C> {
    /// The component.
    pub component: C,
    /// Its nimber.
    pub nimber: Nimber,
}

/// What a proof is to show.
pub struct Theorem<C> {
    /// The sums whose winners it shows.
    pub sums: Vec<HeapedSum<C>>,
    /// Claims that it must have, and that rest on nothing but each other.
    pub evident: Vec<Claim<C>>,
}

/// Sends to `sink` the claims that show a theorem, each once and in no order, and calls `flush` after every few.
///
/// The work may take `max_bytes` beside the tables.
///
/// # Errors
///
/// If the budget runs out, the claims outgrow their memory, the rules of the game fail, or `flush` does.
pub fn prove<G: Game, E: From<Stop>>(
    solver: &mut Solver<G>,
    theorem: &Theorem<G::Component>,
    max_bytes: usize,
    sink: &dyn ResultSink,
    mut flush: impl FnMut() -> Result<(), E>,
) -> Result<(), E> {
    let wave_bytes = max_bytes / WAVE_SHARE_DIVISOR;
    let threads = solver.search.engine.threads();
    let batch_len = (wave_bytes / DEMANDS_BYTES).clamp(1, threads * CLAIMS_PER_THREAD);
    let wave_len = (wave_bytes / NEED_BYTES).clamp(1, threads * NEEDS_PER_THREAD);

    let mut prover = Prover { solver, sink, claimed: Claimed::default(), unscanned: Vec::new(), needs: Vec::new() };
    for claim in &theorem.evident {
        prover.claim(claim.component.key(), claim.nimber);
    }
    prover.unscanned.clear();
    for sum in &theorem.sums {
        prover.search_sum(&sum.parts, sum.heap)?;
    }
    while !prover.unscanned.is_empty() || !prover.needs.is_empty() {
        while !prover.unscanned.is_empty() && prover.needs.len() < wave_len {
            prover.scan_claims(batch_len)?;
        }
        prover.meet_needs()?;
        let held_bytes = batch_len * DEMANDS_BYTES + wave_len * NEED_BYTES + prover.unscanned.len() * WAITING_BYTES;
        let bytes_left = max_bytes.saturating_sub(held_bytes);
        if !prover.claimed.shrink_to(bytes_left) {
            return Err(Stop::Memory.into());
        }
        flush()?;
    }
    Ok(())
}

struct Prover<'a, G: Game> {
    solver: &'a mut Solver<G>,
    sink: &'a dyn ResultSink,
    claimed: Claimed,
    /// The claims whose options have not been gone through. The newest go first, which keeps them few.
    unscanned: Vec<Claim<Box<[u8]>>>,
    /// The needs of the next wave.
    needs: Vec<Need>,
}

impl<G: Game> Prover<'_, G> {
    fn claim(&mut self, key: &[u8], nimber: Nimber) {
        if self.claimed.insert(key, nimber) {
            self.sink.add_nimber(key, nimber, Note::default());
            self.unscanned.push(Claim { component: key.into(), nimber });
        }
    }

    fn add_need(&mut self, need: Need) {
        // A claim could meet an earlier need with the same key and value, but cannot meet its own.
        if need.is_below_own_nimber || self.claimed.insert_need(&need.key, need.value) {
            self.needs.push(need);
        }
    }

    /// Goes through the options of some new claims.
    fn scan_claims(&mut self, count: usize) -> Result<(), Stop> {
        let batch = self.unscanned.split_off(self.unscanned.len().saturating_sub(count));
        let claimed = &self.claimed;
        let demands = self.solver.map_with_table(&batch, |game, table, scratch, claim| {
            Scanner { game, table, claimed }.demands(&claim.component, claim.nimber, scratch)
        })?;
        for demand in demands.into_iter().flatten() {
            match demand {
                Demand::Claim(claim) => self.claim(&claim.key, claim.nimber),
                Demand::Need(need) => self.add_need(need),
                Demand::Search { option, value } => self.search_sum(&option, value)?,
            }
        }
        Ok(())
    }

    fn meet_needs(&mut self) -> Result<(), Stop> {
        let mut needs = std::mem::take(&mut self.needs);
        // Lands that are alike have witnesses that are alike, which the game's order of moves soon learns.
        needs.sort_unstable();
        let claimed = &self.claimed;
        let choices = self.solver.map_with_table(&needs, |game, table, scratch, need| {
            Scanner { game, table, claimed }.witnesses(need, scratch)
        })?;
        for (need, witnesses) in needs.iter().zip(&choices) {
            if witnesses.is_empty() {
                self.search_witness(need)?;
            }
        }
        for claim in cover::choose(&choices) {
            self.claim(&claim.key, claim.nimber);
        }
        Ok(())
    }

    /// Shows whether a sum has the nimber `heap`, by search unless that is known.
    fn search_sum(&mut self, sum: &[G::Component], heap: Nimber) -> Result<(), Stop> {
        let Some(split) = self.solver.search.split(&self.solver.game, sum)? else { return Ok(()) };
        for part in &split.solved {
            self.claim(sum[part.index].key(), part.nimber);
        }
        let hardest = &sum[split.hardest];
        let value = heap ^ split.solved_nimber;
        if self.solver.mover_wins(std::slice::from_ref(hardest), value)? {
            self.add_need(Need { key: hardest.key().into(), value, is_below_own_nimber: false });
        } else {
            self.claim(hardest.key(), value);
        }
        Ok(())
    }

    fn search_witness(&mut self, need: &Need) -> Result<(), Stop> {
        let position = [G::Component::from_key(&need.key)];
        if let Some(found) = self.solver.winning_move(&position, need.value)? {
            return self.search_sum(&found.option, need.value);
        }
        // No option has the value, so the component's own nimber is less.
        let nimber = self.solver.nimber(&position)?;
        self.claim(&need.key, nimber);
        Ok(())
    }
}
