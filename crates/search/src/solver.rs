//! Questions about whole positions, which are sums of components.

use std::collections::HashSet;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use sprague_core::{Budget, Component, Game, Meter, Nimber, Policy, Stop};

use crate::dfpn::{Engine, Goal, Question, SOLO_OPTIONS};
use crate::distributed::coordinator::Coordinator;
use crate::progress::Progress;
use crate::sink::{Conflict, Note, ResultSink};
use crate::table::Table;

/// Solves positions of one game in normal play, and remembers what it proves from one question to the next.
///
/// A position is a slice of components. Every answer is exact; where the budget ends first, the error says why.
pub struct Solver<G: Game> {
    pub(crate) game: G,
    pub(crate) search: Search<G>,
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
    ///
    /// # Panics
    ///
    /// If `position` has no component with the move's index.
    pub fn apply(&self, position: &[C]) -> Vec<C> {
        [&position[..self.component], &self.option, &position[self.component + 1..]].concat()
    }
}

/// The solver less its game, so that it can work while the game is listing options.
pub(crate) struct Search<G: Game> {
    pub engine: Engine<G>,
    pub meter: Meter,
    /// Where there is one, it is given all but the smallest questions.
    pub coordinator: Option<Coordinator>,
}

/// A sum with all but its hardest part solved.
pub(crate) struct Split {
    /// The index of the hardest part.
    pub hardest: usize,
    pub solved: Vec<SolvedPart>,
    /// The sum of the nimbers of the solved parts.
    pub solved_nimber: Nimber,
}

pub(crate) struct SolvedPart {
    pub index: usize,
    pub nimber: Nimber,
}

impl<G: Game> Solver<G> {
    /// A solver with empty tables. The clock of the budget starts now.
    pub fn new(game: G, budget: &Budget) -> Self {
        Self::with_progress(game, budget, Progress::default())
    }

    /// A solver with empty tables, which counts its work in a view that may be shared with other solvers.
    pub fn with_progress(game: G, budget: &Budget, progress: Progress) -> Self {
        let engine = Engine::new(budget, progress);
        Self { game, search: Search { engine, meter: budget.start(), coordinator: None } }
    }

    /// Replaces the clock, to give the next questions a time limit of their own.
    pub fn set_meter(&mut self, meter: Meter) {
        self.search.meter = meter;
    }

    /// A live view of the work, for this or another thread.
    pub fn progress(&self) -> Progress {
        self.search.engine.progress.clone()
    }

    /// Whether the player to move wins `position` plus a Nim heap, which may be 0.
    ///
    /// # Errors
    ///
    /// If the budget runs out, or the rules of the game fail.
    pub fn mover_wins(&mut self, position: &[G::Component], heap: Nimber) -> Result<bool, Stop> {
        self.search.mover_wins(&self.game, position, heap)
    }

    /// The nimber of `position`.
    ///
    /// # Errors
    ///
    /// If the budget runs out, or the rules of the game fail.
    pub fn nimber(&mut self, position: &[G::Component]) -> Result<Nimber, Stop> {
        let mut sum = 0;
        for index in unpaired(position) {
            sum ^= self.search.nimber(&self.game, &position[index])?;
        }
        Ok(sum)
    }

    /// The nimber of `position`, if it follows from what has been proved.
    pub fn known_nimber(&mut self, position: &[G::Component]) -> Option<Nimber> {
        self.search.known_nimber(position)
    }

    /// A move in `position` that wins it plus a Nim heap, which may be 0: a move to a position whose nimber is `heap`.
    ///
    /// `None` means that the mover loses, or wins by taking from the heap.
    ///
    /// # Errors
    ///
    /// If the budget runs out, or the rules of the game fail.
    pub fn winning_move(
        &mut self,
        position: &[G::Component],
        heap: Nimber,
    ) -> Result<Option<Move<G::Component>>, Stop> {
        let Self { game, search } = self;
        let Some(split) = search.split(game, position)? else { return Ok(None) };
        let hardest = &position[split.hardest];
        let wanted = heap ^ split.solved_nimber;
        if !search.couple_wins(game, hardest, wanted)? {
            return Ok(None);
        }
        let nimber = match search.engine.knowledge(hardest).nimber() {
            Some(nimber) if nimber < wanted => nimber,
            // A win that does not come from a nimber below the heap comes from an option.
            _ => return search.move_to(game, position, split.hardest, wanted),
        };
        // As in Nim, the move is in a part whose nimber goes down.
        let change = nimber ^ wanted;
        match split.solved.iter().find(|part| part.nimber ^ change < part.nimber) {
            Some(part) => search.move_to(game, position, part.index, part.nimber ^ change),
            None => Ok(None),
        }
    }

    /// Calls `found` with each distinct move to a position whose nimber is `heap`: with 0, each winning move.
    ///
    /// # Errors
    ///
    /// If the budget runs out, or the rules of the game fail. Some moves may have been found by then.
    pub fn winning_moves(
        &mut self,
        position: &[G::Component],
        heap: Nimber,
        mut found: impl FnMut(Move<G::Component>),
    ) -> Result<(), Stop> {
        let Self { game, search } = self;
        let mut scratch = G::Scratch::default();
        let mut seen = HashSet::new();
        let meter = search.meter.clone();
        let mut try_move = |candidate: Move<G::Component>| {
            check_rules(game, &search.meter)?;
            search.meter.check()?;
            let after = candidate.apply(position);
            if !search.mover_wins(game, &after, heap)? && seen.insert(sorted_keys(&after)) {
                found(candidate);
            }
            Ok(())
        };
        for (index, component) in position.iter().enumerate() {
            let mut outcome = Ok(());
            let _ = game.options(component, &mut scratch, |option| {
                outcome = try_move(Move { component: index, option: option.to_vec() });
                if outcome.is_ok() { Continue(()) } else { Break(()) }
            });
            check_rules(game, &meter)?;
            outcome?;
        }
        Ok(())
    }

    /// Has all threads work through some items with the table open for reading. The results keep their order.
    pub(crate) fn map_with_table<T: Sync, R: Send>(
        &mut self,
        items: &[T],
        map: impl Fn(&G, &Table<'_>, &mut G::Scratch, &T) -> R + Sync,
    ) -> Result<Vec<R>, Stop> {
        let game = &self.game;
        let Search { engine, meter, .. } = &mut self.search;
        let results = engine.map_with_table(items, meter, |table, scratch, item| map(game, table, scratch, item));
        check_rules(game, meter)?;
        results
    }
}

/// What the rest of Sprague needs of a [`Solver`], beyond its stable methods.
pub trait SolverExt<G: Game> {
    /// The rules that it searches.
    fn game(&self) -> &G;

    /// Replaces the default weights by which the search orders its work.
    #[must_use]
    fn with_policy(self, policy: Policy) -> Self;

    /// From now on, sends each new result to `sink`.
    fn set_sink(&mut self, sink: Arc<dyn ResultSink>);

    /// Takes a stored nimber as known, as far as there is room. If it is new, it goes to the sink.
    ///
    /// # Errors
    ///
    /// If the solver knows that the component has another nimber.
    fn load_nimber(&mut self, component: &G::Component, nimber: Nimber, note: Note) -> Result<(), Conflict>;
}

impl<G: Game> SolverExt<G> for Solver<G> {
    fn game(&self) -> &G {
        &self.game
    }

    fn with_policy(mut self, policy: Policy) -> Self {
        self.search.engine.policy = policy;
        self
    }

    fn set_sink(&mut self, sink: Arc<dyn ResultSink>) {
        self.search.engine.sink = Some(sink);
    }

    fn load_nimber(&mut self, component: &G::Component, nimber: Nimber, note: Note) -> Result<(), Conflict> {
        self.search.engine.insert_result(component.key(), nimber, note)?;
        Ok(())
    }
}

/// A solver whose memory cap can change while it holds tables.
pub trait MemoryCap {
    /// How many bytes the solver may hold.
    fn memory_cap(&self) -> usize;

    /// Changes the cap, to no more than that of the solver's budget.
    ///
    /// What no longer fits is dropped at once, the cheapest results first, and its memory goes back to the system.
    fn set_memory_cap(&mut self, bytes: usize);
}

impl<G: Game> MemoryCap for Solver<G> {
    fn memory_cap(&self) -> usize {
        self.search.engine.memory_cap()
    }

    fn set_memory_cap(&mut self, bytes: usize) {
        self.search.engine.set_memory_cap(bytes);
    }
}

impl<G: Game> Search<G> {
    fn answer(&mut self, game: &G, component: &G::Component, heap: Nimber, question: Question) -> Result<bool, Stop> {
        let goal = Goal::Couple { component, heap, question };
        let max_options = if self.coordinator.is_some() { SOLO_OPTIONS } else { u64::MAX };
        if let Some(answer) = self.engine.search(game, &goal, &self.meter, max_options)? {
            return Ok(answer);
        }
        let coordinator = self.coordinator.as_ref().expect("no search makes 2^64 options");
        coordinator.answer(&mut self.engine, game, &goal, &self.meter)
    }

    fn couple_wins(&mut self, game: &G, component: &G::Component, heap: Nimber) -> Result<bool, Stop> {
        loop {
            let knowledge = self.engine.knowledge(component);
            if let Some(wins) = knowledge.mover_wins(heap) {
                return Ok(wins);
            }
            let heap = if knowledge.can_record(heap) { heap } else { knowledge.floor() };
            self.answer(game, component, heap, Question::MoverWins)?;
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
        let mut sum = 0;
        for index in unpaired(position) {
            sum ^= self.engine.knowledge(&position[index]).nimber()?;
        }
        Some(sum)
    }

    /// Solves all parts but the hardest. `None` if the parts cancel in pairs.
    pub fn split(&mut self, game: &G, position: &[G::Component]) -> Result<Option<Split>, Stop> {
        let mut indices = unpaired(position);
        indices.sort_by_cached_key(|&index| {
            let is_open = self.engine.knowledge(&position[index]).nimber().is_none();
            (is_open, game.estimate(&position[index]).loss().to_bits())
        });
        let Some(hardest) = indices.pop() else { return Ok(None) };
        let mut split = Split { hardest, solved: Vec::new(), solved_nimber: 0 };
        for index in indices {
            let nimber = self.nimber(game, &position[index])?;
            split.solved.push(SolvedPart { index, nimber });
            split.solved_nimber ^= nimber;
        }
        Ok(Some(split))
    }

    fn mover_wins(&mut self, game: &G, position: &[G::Component], heap: Nimber) -> Result<bool, Stop> {
        match self.split(game, position)? {
            Some(split) => self.couple_wins(game, &position[split.hardest], heap ^ split.solved_nimber),
            None => Ok(heap != 0),
        }
    }

    /// A move from the component at `index` to an option with this nimber.
    fn move_to(
        &mut self,
        game: &G,
        position: &[G::Component],
        index: usize,
        nimber: Nimber,
    ) -> Result<Option<Move<G::Component>>, Stop> {
        let component = &position[index];
        if !self.answer(game, component, nimber, Question::HasOption)? {
            return Ok(None);
        }
        let mut found = None;
        let _ = game.options(component, &mut G::Scratch::default(), |option| {
            if self.known_nimber(option) != Some(nimber) {
                return Continue(());
            }
            found = Some(Move { component: index, option: option.to_vec() });
            Break(())
        });
        check_rules(game, &self.meter)?;
        Ok(found)
    }
}

/// Fails if the game could not list the options that it was asked for.
pub(crate) fn check_rules(game: &impl Game, meter: &Meter) -> Result<(), Stop> {
    if !game.has_failed() {
        return Ok(());
    }
    // The rules of misère play also fail when the clock runs out, which is then the reason to give.
    meter.check()?;
    Err(Stop::Rules)
}

/// The indices of the components that are left when equal ones cancel in pairs.
fn unpaired<C: Component>(position: &[C]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..position.len()).collect();
    order.sort_by_key(|&index| position[index].key());
    let runs = order.chunk_by(|&left, &right| position[left].key() == position[right].key());
    runs.filter(|run| run.len() % 2 == 1).map(|run| run[0]).collect()
}

fn sorted_keys<C: Component>(position: &[C]) -> Vec<Vec<u8>> {
    let mut keys: Vec<Vec<u8>> = position.iter().map(|component| component.key().to_vec()).collect();
    keys.sort();
    keys
}
