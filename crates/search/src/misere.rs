//! Misère play for any game. `docs/solver.md` gives the whole picture.

mod link;
mod names;
mod rules;
mod sizes;
mod trees;
mod whole;

use std::sync::{Arc, Mutex, PoisonError};

use sprague_core::{Budget, Component, Game, Meter, Nimber, Stop};

pub(crate) use self::link::{SharedForest, TreeLink, spell};
use self::names::Names;
pub use self::names::{Glossary, Scribe, Sum, Term};
use self::rules::{Encoder, Misere};
use self::whole::Whole;
use crate::journal::{Conflict, Note};
use crate::progress::Progress;
use crate::solver::Solver;
use crate::spread::{Hand, Lexicon, SharedCrew};

/// The trees take up to this share of the cap, and so do the threads' caches together.
const SHARE: usize = 6;

/// Solves positions of one game in misère play, and remembers what it proves from one question to the next.
///
/// A position is a slice of components. Every answer is exact; where the budget ends first, the error says why.
pub struct MisereSolver<G: Game> {
    solver: Solver<Misere<G>>,
    encoder: Encoder<G>,
}

impl<G: Game> MisereSolver<G> {
    /// A solver with empty tables. The clock of the budget starts now.
    pub fn new(game: G, budget: &Budget) -> Self {
        Self::with_progress(game, budget, Progress::default())
    }

    /// The same, counting its work in a view that may be shared with other solvers.
    pub fn with_progress(game: G, budget: &Budget, progress: Progress) -> Self {
        let (share, mut rest) = (budget.memory / SHARE, budget.clone());
        rest.memory -= 2 * share;
        let rules = Misere::new(game, share, share / budget.threads);
        Self { solver: Solver::with_progress(rules, &rest, progress), encoder: Encoder::default() }
    }

    /// Replaces the clock, to give the next questions a time limit of their own.
    pub fn set_meter(&mut self, meter: Meter) {
        self.solver.set_meter(meter);
    }

    /// Whether the player to move wins.
    pub fn mover_wins(&mut self, position: &[G::Component]) -> Result<bool, Stop> {
        let (whole, heap) = self.couple(position);
        self.solver.mover_wins(&whole, heap)
    }

    /// The misère value: what the mex rule gives if the end of the game has the value 1. The mover loses at 0.
    #[doc(hidden)]
    pub fn value(&mut self, position: &[G::Component]) -> Result<Nimber, Stop> {
        let (whole, heap) = self.couple(position);
        Ok(self.solver.nimber(&whole)? ^ heap)
    }

    /// Whether it has been proved that the mover loses `option`, which is one move from `position`.
    pub fn is_known_loss(&mut self, position: &[G::Component], option: &[G::Component]) -> bool {
        let (whole, heap) = self.couple(option);
        if self.solver.known_nimber(&whole) == Some(heap) {
            return true;
        }
        // If the move was made in a tree, the search has met what it left as one tree too.
        let (mut kept, mut made) = (Vec::new(), option.to_vec());
        for component in position {
            kept.extend(made.iter().position(|other| other.key() == component.key()).map(|at| made.swap_remove(at)));
        }
        let joined = self.solver.game().encode_joined(&kept, &made, &mut self.encoder);
        joined.is_some_and(|(whole, odd)| self.solver.known_nimber(&[whole]) == Some(odd.into()))
    }

    /// Writes the lost sums that show who wins, and returns the components that they take to be replaced by trees.
    #[doc(hidden)]
    pub fn proof(
        &mut self,
        position: &[G::Component],
        room: usize,
        scribe: &mut dyn Scribe<G::Component>,
    ) -> Result<Vec<G::Component>, Stop> {
        let (whole, heap) = self.couple(position);
        let mut claims = self.solver.proof(&whole, heap, room)?;
        let (forest, mut names) = (self.solver.game().forest(), Names::new(&Glossary::default()));
        // Once the forest is full, one spelling of a component may be a tree and another not, which no checker follows.
        if forest.is_full() {
            return Err(Stop::Memory);
        }
        // A lone heap of 1 is two empty wholes, which the search cancels and a checker must be told of.
        claims.push((Whole::default(), 1));
        claims.sort_unstable_by(|a, b| a.0.key().cmp(b.0.key()));
        claims.dedup_by(|a, b| a.0.key() == b.0.key());
        claims.iter().for_each(|(whole, value)| names.write((whole.key(), *value, Note::default()), &forest, scribe));
        Ok(forest.keys().map(G::Component::from_key).collect())
    }

    /// From now on, gives each new result to the scribe, who has named the trees of `known` already.
    #[doc(hidden)]
    pub fn set_scribe(&mut self, scribe: impl Scribe<G::Component> + 'static, known: &Glossary) {
        let (forest, desk) = (self.solver.game().forest.clone(), Mutex::new((Names::new(known), scribe)));
        self.solver.set_journal(Arc::new(move |key, value, note| {
            let (names, scribe) = &mut *desk.lock().unwrap_or_else(PoisonError::into_inner);
            names.write((key, value, note), &forest.read().unwrap_or_else(PoisonError::into_inner), scribe);
        }));
    }

    /// Reads the definition of a stored tree, if there is room for it.
    #[doc(hidden)]
    pub fn recall_tree(&mut self, name: u32, options: &[Term], glossary: &mut Glossary) {
        let mut forest = self.solver.game().forest_mut();
        let options: Option<Vec<_>> = options.iter().map(|&option| glossary.tree(option)).collect();
        glossary.0.extend(options.filter(|_| !forest.is_full()).map(|options| (name, forest.reduce(options))));
    }

    /// Takes it as known that the mover loses a stored sum. False if its trees are not at hand.
    #[doc(hidden)]
    pub fn recall(&mut self, lost: &Sum<G::Component>, note: Note, glossary: &Glossary) -> Result<bool, Conflict> {
        let Some(trees) = lost.terms.iter().map(|&term| glossary.tree(term)).collect::<Option<Vec<_>>>() else {
            return Ok(false);
        };
        let (whole, odd) = self.solver.game().encode_with(&lost.components, trees, &mut self.encoder);
        self.solver.recall(&whole, odd.into(), note).map(|()| true)
    }

    /// From now on, has the crew do the searching. Any scribe must be set before. `name` spells a component.
    #[doc(hidden)]
    pub fn lead(&mut self, crew: SharedCrew, name: fn(&[u8]) -> String) {
        self.solver.lead_with(crew, self.lexicon(name));
    }

    /// Makes this solver one of a crew.
    #[doc(hidden)]
    pub fn into_hand(self, name: fn(&[u8]) -> String) -> Box<dyn Hand>
    where
        G: 'static,
    {
        let lexicon = self.lexicon(name);
        self.solver.into_hand_with(lexicon)
    }

    fn lexicon(&self, name: fn(&[u8]) -> String) -> Lexicon {
        Lexicon::misere(name, SharedForest(self.solver.game().forest.clone()))
    }

    fn couple(&mut self, position: &[G::Component]) -> ([Whole; 1], Nimber) {
        let (parts, odd) = self.solver.game().encode(position, &mut self.encoder);
        ([Whole::from_key(parts)], odd.into())
    }
}
