//! Questions about whole positions, which are sums of components.

use std::ops::ControlFlow::{Break, Continue};

use sprague_core::{Budget, Component, Game, Meter, Nimber, Stop};

use crate::engine::{Engine, SOLO_OPTIONS};
use crate::journal::{Conflict, Journal, Note};
use crate::progress::Progress;
use crate::round::{Goal, Question};
use crate::spread::{Foreman, Hand, Hired, Lexicon, SharedCrew};
use crate::table::Table;

/// Solves positions of one game in normal play, and remembers what it proves from one question to the next.
///
/// A position is a slice of components. Every answer is exact; where the budget ends first, the error says why.
pub struct Solver<G: Game> {
    game: G,
    search: Search<G>,
}

/// A move in a sum of components.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move<C> {
    /// The index of the component in which the move is made.
    pub component: usize,
    /// What becomes of that component.
    pub option: Vec<C>,
}

impl<C: Clone> Move<C> {
    /// The position after this move is made in `position`.
    pub fn apply(&self, position: &[C]) -> Vec<C> {
        [&position[..self.component], &self.option, &position[self.component + 1..]].concat()
    }
}

/// The solver less its game, so that it can work while the game is listing options.
struct Search<G: Game> {
    engine: Engine<G>,
    meter: Meter,
    /// Where there is one, it is given all but the smallest questions.
    foreman: Option<Foreman>,
}

impl<G: Game> Solver<G> {
    /// A solver with empty tables. The clock of the budget starts now.
    pub fn new(game: G, budget: &Budget) -> Self {
        Self::with_progress(game, budget, Progress::default())
    }

    /// The same, counting its work in a view that may be shared with other solvers.
    pub fn with_progress(game: G, budget: &Budget, progress: Progress) -> Self {
        Self { game, search: Search { engine: Engine::new(budget, progress), meter: budget.start(), foreman: None } }
    }

    pub(crate) fn game(&self) -> &G {
        &self.game
    }

    /// Replaces the clock, to give the next questions a time limit of their own.
    pub fn set_meter(&mut self, meter: Meter) {
        self.search.meter = meter;
    }

    /// A live view of the work, for this or another thread.
    pub fn progress(&self) -> Progress {
        self.search.engine.progress.clone()
    }

    /// From now on, tells the journal of each new result.
    #[doc(hidden)]
    pub fn set_journal(&mut self, journal: Journal) {
        self.search.engine.journal = Some(journal);
    }

    /// Takes a stored result as known.
    #[doc(hidden)]
    pub fn recall(&mut self, component: &G::Component, nimber: Nimber, note: Note) -> Result<(), Conflict> {
        self.search.engine.recall(component.key(), nimber, note).map(drop)
    }

    /// From now on, has the crew do the searching. Any journal must be set before. `name` spells a component.
    #[doc(hidden)]
    pub fn lead(&mut self, crew: SharedCrew, name: fn(&[u8]) -> String) {
        self.lead_with(crew, Lexicon::normal(name));
    }

    pub(crate) fn lead_with(&mut self, crew: SharedCrew, lexicon: Lexicon) {
        self.search.foreman = Some(Foreman::new(&mut self.search.engine, crew, lexicon));
    }

    /// Makes this solver one of a crew.
    #[doc(hidden)]
    pub fn into_hand(self, name: fn(&[u8]) -> String) -> Box<dyn Hand>
    where
        G: 'static,
    {
        self.into_hand_with(Lexicon::normal(name))
    }

    pub(crate) fn into_hand_with(self, lexicon: Lexicon) -> Box<dyn Hand>
    where
        G: 'static,
    {
        Box::new(Hired::new(self.game, self.search.engine, self.search.meter, lexicon))
    }

    pub(crate) fn split(&mut self, position: &[G::Component]) -> Result<Option<Split>, Stop> {
        self.search.split(&self.game, position)
    }

    pub(crate) fn inspect<T: Sync, R: Send>(
        &mut self,
        items: &[T],
        look: impl Fn(&G, &Table<'_>, &mut G::Scratch, &T) -> R + Sync,
    ) -> Result<Vec<R>, Stop> {
        let (game, Search { engine, meter, .. }) = (&self.game, &mut self.search);
        engine.inspect(items, meter, |table, scratch, item| look(game, table, scratch, item))
    }

    /// Whether the player to move wins `position` plus a Nim heap, which may be 0.
    pub fn mover_wins(&mut self, position: &[G::Component], heap: Nimber) -> Result<bool, Stop> {
        self.search.mover_wins(&self.game, position, heap)
    }

    /// The nimber of `position`.
    pub fn nimber(&mut self, position: &[G::Component]) -> Result<Nimber, Stop> {
        let parts = unpaired(position);
        parts.into_iter().try_fold(0, |sum, at| Ok(sum ^ self.search.nimber(&self.game, &position[at])?))
    }

    /// The nimber of `position`, if it follows from what has been proved.
    pub fn known_nimber(&mut self, position: &[G::Component]) -> Option<Nimber> {
        self.search.known_nimber(position)
    }

    /// A move in `position` that wins it plus a Nim heap, which may be 0: a move to a position whose nimber is `heap`.
    ///
    /// `None` means that the mover loses, or wins by taking from the heap.
    pub fn winning_move(
        &mut self,
        position: &[G::Component],
        heap: Nimber,
    ) -> Result<Option<Move<G::Component>>, Stop> {
        let (game, search) = (&self.game, &mut self.search);
        let Some(split) = search.split(game, position)? else { return Ok(None) };
        let wanted = heap ^ split.others;
        if !search.couple_wins(game, &position[split.hardest], wanted)? {
            return Ok(None);
        }
        // A win that does not come from a nimber below the heap comes from an option.
        let Some(nimber) = search.engine.knowledge(&position[split.hardest]).nimber().filter(|&nimber| nimber < wanted)
        else {
            return search.move_to(game, position, split.hardest, wanted);
        };
        // As in Nim, the move is in a part whose nimber goes down.
        let change = nimber ^ wanted;
        match split.nimbers.into_iter().find(|&(_, nimber)| nimber ^ change < nimber) {
            Some((at, nimber)) => search.move_to(game, position, at, nimber ^ change),
            None => Ok(None),
        }
    }

    /// Calls `found` with each distinct move to a position whose nimber is `heap`: with 0, each winning move.
    pub fn winning_moves(
        &mut self,
        position: &[G::Component],
        heap: Nimber,
        mut found: impl FnMut(Move<G::Component>),
    ) -> Result<(), Stop> {
        let (game, search, mut scratch) = (&self.game, &mut self.search, G::Scratch::default());
        let mut seen = std::collections::HashSet::new();
        for (at, component) in position.iter().enumerate() {
            let mut outcome = Ok(());
            let _ = game.options(component, &mut scratch, |option| {
                let candidate = Move { component: at, option: option.to_vec() };
                let after = candidate.apply(position);
                outcome = search.meter.check().and_then(|()| search.mover_wins(game, &after, heap)).map(|wins| {
                    if !wins && seen.insert(sorted_keys(&after)) {
                        found(candidate);
                    }
                });
                if outcome.is_ok() { Continue(()) } else { Break(()) }
            });
            outcome?;
        }
        Ok(())
    }
}

/// A sum with all but its hardest part solved.
pub(crate) struct Split {
    pub hardest: usize,
    /// The index and the nimber of each other part, and the sum of those nimbers.
    pub nimbers: Vec<(usize, Nimber)>,
    pub others: Nimber,
}

impl<G: Game> Search<G> {
    fn answer(&mut self, game: &G, goal: &Goal<'_, G::Component>) -> Result<bool, Stop> {
        let allowance = if self.foreman.is_some() { SOLO_OPTIONS } else { u64::MAX };
        match (self.engine.search(game, goal, &self.meter, allowance)?, &self.foreman) {
            (Some(answer), _) => Ok(answer),
            (None, Some(foreman)) => foreman.answer(&mut self.engine, game, goal, &self.meter),
            (None, None) => unreachable!("no search makes 2^64 options"),
        }
    }

    fn couple_wins(&mut self, game: &G, component: &G::Component, heap: Nimber) -> Result<bool, Stop> {
        loop {
            let knowledge = self.engine.knowledge(component);
            if let Some(wins) = knowledge.mover_wins(heap) {
                return Ok(wins);
            }
            let heap = if knowledge.can_record(heap) { heap } else { knowledge.floor() };
            self.answer(game, &Goal::Couple(component, heap, Question::MoverWins))?;
        }
    }

    fn nimber(&mut self, game: &G, component: &G::Component) -> Result<Nimber, Stop> {
        let mut heap = self.engine.knowledge(component).floor();
        while self.couple_wins(game, component, heap)? {
            heap += 1;
        }
        Ok(heap)
    }

    fn known_nimber(&mut self, position: &[G::Component]) -> Option<Nimber> {
        unpaired(position).into_iter().try_fold(0, |sum, at| Some(sum ^ self.engine.knowledge(&position[at]).nimber()?))
    }

    /// `None` if the parts cancel in pairs.
    fn split(&mut self, game: &G, position: &[G::Component]) -> Result<Option<Split>, Stop> {
        let mut parts = unpaired(position);
        parts.sort_by_cached_key(|&at| {
            (self.engine.knowledge(&position[at]).nimber().is_none(), game.estimate(&position[at]).loss().to_bits())
        });
        let Some(hardest) = parts.pop() else { return Ok(None) };
        let nimbers = parts
            .into_iter()
            .map(|at| Ok((at, self.nimber(game, &position[at])?)))
            .collect::<Result<Vec<_>, Stop>>()?;
        Ok(Some(Split { hardest, others: nimbers.iter().fold(0, |sum, (_, nimber)| sum ^ nimber), nimbers }))
    }

    fn mover_wins(&mut self, game: &G, position: &[G::Component], heap: Nimber) -> Result<bool, Stop> {
        match self.split(game, position)? {
            Some(split) => self.couple_wins(game, &position[split.hardest], heap ^ split.others),
            None => Ok(heap != 0),
        }
    }

    /// A move from the component `at` to an option with this nimber.
    fn move_to(
        &mut self,
        game: &G,
        position: &[G::Component],
        at: usize,
        nimber: Nimber,
    ) -> Result<Option<Move<G::Component>>, Stop> {
        let mut found = None;
        if self.answer(game, &Goal::Couple(&position[at], nimber, Question::HasOption))? {
            let _ = game.options(&position[at], &mut G::Scratch::default(), |option| {
                if self.known_nimber(option) != Some(nimber) {
                    return Continue(());
                }
                found = Some(Move { component: at, option: option.to_vec() });
                Break(())
            });
        }
        Ok(found)
    }
}

/// The indices of the components that are left when equal ones cancel in pairs.
fn unpaired<C: Component>(position: &[C]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..position.len()).collect();
    order.sort_by_key(|&at| position[at].key());
    let runs = order.chunk_by(|&a, &b| position[a].key() == position[b].key());
    runs.filter(|run| run.len() % 2 == 1).map(|run| run[0]).collect()
}

fn sorted_keys<C: Component>(position: &[C]) -> Vec<Vec<u8>> {
    let mut keys: Vec<Vec<u8>> = position.iter().map(|component| component.key().to_vec()).collect();
    keys.sort();
    keys
}
