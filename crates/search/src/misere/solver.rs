//! Questions about whole positions in misère play.

use std::sync::Arc;

use sprague_core::{Budget, Component, Game, Meter, Nimber, Policy, Stop};

use super::clock::Clock;
use super::encoder::{Encoded, EncoderBuffers};
use super::forest::SharedForest;
use super::names::{SumWriter, TreeNames};
use super::rules::Misere;
use super::whole::Whole;
use crate::progress::Progress;
use crate::proof::{self, Claim, HeapedSum, Theorem};
use crate::sink::{Conflict, NamedSum, Note, ResultSink, Term};
use crate::solver::{MemoryCap, Solver, SolverExt, check_rules};

/// The trees may take one part in so many of the memory cap, and so may the threads' caches together.
const SHARE_DIVISOR: usize = 6;

/// Solves positions of one game in misère play, and remembers what it proves from one question to the next.
///
/// A position is a slice of components. Every answer is exact; where the budget ends first, the error says why.
pub struct MisereSolver<G: Game> {
    pub(crate) solver: Solver<Misere<G>>,
    buffers: EncoderBuffers<G>,
    /// The bytes of the cap that are set aside for the trees and the caches.
    set_aside: usize,
}

impl<G: Game> MisereSolver<G> {
    /// A solver with empty tables. The clock of the budget starts now.
    pub fn new(game: G, budget: &Budget) -> Self {
        Self::with_progress(game, budget, Progress::default())
    }

    /// A solver with empty tables, which counts its work in a view that may be shared with other solvers.
    pub fn with_progress(game: G, budget: &Budget, progress: Progress) -> Self {
        let share = budget.memory / SHARE_DIVISOR;
        let set_aside = 2 * share;
        let rules = Misere::new(game, budget.start(), share, share / budget.threads);
        let mut table_budget = budget.clone();
        table_budget.memory -= set_aside;
        let solver = Solver::with_progress(rules, &table_budget, progress);
        Self { solver, buffers: EncoderBuffers::default(), set_aside }
    }

    /// Replaces the clock, to give the next questions a time limit of their own.
    pub fn set_meter(&mut self, meter: Meter) {
        self.solver.game.encoder.clock = Clock::new(meter.clone());
        self.solver.set_meter(meter);
    }

    /// Whether the player to move wins.
    ///
    /// # Errors
    ///
    /// If the budget runs out, or the rules of the game fail.
    pub fn mover_wins(&mut self, position: &[G::Component]) -> Result<bool, Stop> {
        let Encoded { whole, heap } = self.encode(position)?;
        self.solver.mover_wins(&[whole], heap)
    }

    /// Whether it has been proved that the mover loses `option`, which is one move from `position`.
    pub fn is_known_loss(&mut self, position: &[G::Component], option: &[G::Component]) -> bool {
        let Ok(encoded) = self.encode(option) else { return false };
        if self.is_known_lost(encoded) {
            return true;
        }
        // If the move was made in a tree, the search has met what it left as one tree too.
        let mut untouched = Vec::new();
        let mut made = option.to_vec();
        for component in position {
            if let Some(index) = made.iter().position(|other| other.key() == component.key()) {
                untouched.push(made.swap_remove(index));
            }
        }
        let joined = self.solver.game.encoder.encode_joined(&untouched, &made, &mut self.buffers);
        joined.is_some_and(|joined| self.is_known_lost(joined))
    }

    fn is_known_lost(&mut self, encoded: Encoded) -> bool {
        self.solver.known_nimber(&[encoded.whole]) == Some(encoded.heap)
    }

    fn encode(&mut self, position: &[G::Component]) -> Result<Encoded, Stop> {
        let encoded = self.solver.game.encoder.encode_with_trees(position, &[], &mut self.buffers);
        check_rules(&self.solver.game, &self.solver.game.encoder.clock.meter)?;
        Ok(encoded)
    }

    pub(crate) fn forest(&self) -> &SharedForest {
        &self.solver.game.encoder.forest
    }
}

/// What the rest of Sprague needs of a [`MisereSolver`], beyond its stable methods.
pub trait MisereSolverExt<G: Game> {
    /// The rules that it searches.
    fn game(&self) -> &G;

    /// Replaces the default weights by which the search orders its work.
    #[must_use]
    fn with_policy(self, policy: Policy) -> Self;

    /// Has it use the trees of another solver of the same game, instead of growing its own. It must not have searched yet.
    #[must_use]
    fn with_trees_of(self, other: &Self) -> Self;

    /// The misère value: what the mex rule gives if the end of the game has the value 1. The mover loses at 0.
    ///
    /// # Errors
    ///
    /// If the budget runs out, or the rules of the game fail.
    fn value(&mut self, position: &[G::Component]) -> Result<Nimber, Stop>;

    /// From now on, sends each new result to `sink`. The trees that are or will be in `names` are known to it by those.
    fn set_sink(&mut self, sink: Arc<dyn ResultSink>, names: &TreeNames);

    /// Whether every small component that it has met has its tree. The room or the time for one may have run out.
    fn has_all_trees(&self) -> bool;

    /// Adds a stored tree to `names`, if there is room for it and its options are all there.
    fn load_tree(&mut self, name: u32, options: &[Term], names: &TreeNames);

    /// Takes it as known that the mover loses a stored sum. Returns false if its trees are not all in `names`.
    ///
    /// # Errors
    ///
    /// If the solver knows that the mover wins the sum.
    fn load_lost_sum(&mut self, sum: &NamedSum<G::Component>, note: Note, names: &TreeNames) -> Result<bool, Conflict>;

    /// Sends to `sink` the lost sums that show who wins each position, as [`proof::prove`] does with its claims.
    ///
    /// In the sums each [small](Game::is_small) component is a tree. The game is asked afresh for all options that they
    /// rest on, except for those inside trees.
    ///
    /// # Errors
    ///
    /// If the budget runs out, the sums or the trees outgrow their memory, the rules of the game fail, or `flush` does.
    fn prove<E: From<Stop>>(
        &mut self,
        positions: &[Vec<G::Component>],
        max_bytes: usize,
        sink: Arc<dyn ResultSink>,
        flush: impl FnMut() -> Result<(), E>,
    ) -> Result<(), E>;
}

impl<G: Game> MisereSolverExt<G> for MisereSolver<G> {
    fn game(&self) -> &G {
        &self.solver.game.encoder.game
    }

    fn with_policy(mut self, policy: Policy) -> Self {
        self.solver.game.encoder.weights = policy.sums;
        self.solver = self.solver.with_policy(policy);
        self
    }

    fn with_trees_of(mut self, other: &Self) -> Self {
        self.solver.game.encoder.forest = other.forest().clone();
        self
    }

    fn value(&mut self, position: &[G::Component]) -> Result<Nimber, Stop> {
        let Encoded { whole, heap } = self.encode(position)?;
        Ok(self.solver.nimber(&[whole])? ^ heap)
    }

    fn set_sink(&mut self, sink: Arc<dyn ResultSink>, names: &TreeNames) {
        let writer = SumWriter { forest: self.forest().clone(), names: names.clone(), sink };
        self.solver.set_sink(Arc::new(writer));
    }

    fn has_all_trees(&self) -> bool {
        !self.forest().read().is_full() && !self.solver.game.encoder.clock.has_cut_short()
    }

    fn load_tree(&mut self, name: u32, options: &[Term], names: &TreeNames) {
        let Some(options) = names.trees(options) else { return };
        let mut forest = self.forest().write();
        if !forest.is_full() {
            names.insert(name, forest.reduce(options));
        }
    }

    fn load_lost_sum(&mut self, sum: &NamedSum<G::Component>, note: Note, names: &TreeNames) -> Result<bool, Conflict> {
        let Some(trees) = names.trees(&sum.terms) else { return Ok(false) };
        let encoded = self.solver.game.encoder.encode_with_trees(&sum.components, &trees, &mut self.buffers);
        self.solver.load_nimber(&encoded.whole, encoded.heap, note)?;
        Ok(true)
    }

    fn prove<E: From<Stop>>(
        &mut self,
        positions: &[Vec<G::Component>],
        max_bytes: usize,
        sink: Arc<dyn ResultSink>,
        flush: impl FnMut() -> Result<(), E>,
    ) -> Result<(), E> {
        // A lone heap of 1 is two empty wholes, which the search cancels and a checker must be told of.
        let mut theorem = Theorem { sums: Vec::new(), evident: vec![Claim { component: Whole::default(), nimber: 1 }] };
        for position in positions {
            let Encoded { whole, heap } = self.encode(position)?;
            theorem.sums.push(HeapedSum { parts: vec![whole], heap });
        }
        self.solver.search.engine.forget_scratch();
        let writer = SumWriter { forest: self.forest().clone(), names: TreeNames::default(), sink };
        proof::prove(&mut self.solver, &theorem, max_bytes, &writer, flush)?;
        // Once the forest is full, one spelling of a component may be a tree and another not, which no checker follows.
        if self.forest().read().is_full() {
            return Err(Stop::Memory.into());
        }
        Ok(())
    }
}

/// Trees cannot be dropped, so they and the caches keep their shares, and all of a change falls on the table.
impl<G: Game> MemoryCap for MisereSolver<G> {
    fn memory_cap(&self) -> usize {
        self.solver.memory_cap() + self.set_aside
    }

    fn set_memory_cap(&mut self, bytes: usize) {
        self.solver.set_memory_cap(bytes.saturating_sub(self.set_aside));
    }
}
