//! Gives a search the results of a store that its index has not, over as many questions as that takes.

use std::sync::Arc;

use sprague_core::Meter;
use sprague_search::sink::ResultSink;
use sprague_search::{MisereSolver, MisereSolverExt, Solver, SolverExt, TreeNames};
use sprague_sprouts::{Scratch, Simplified};

use super::entry::{Entry, Trust, visit_line};
use super::error::{Cause, StoreError};
use super::handle::Store;
use super::index::Index;
use super::log::{Mark, Reader};
use super::sink::{Phase, StoreSink};
use crate::games::sprouts::LandPieces;
use crate::games::sprouts::spelling::read_land_as_written;
use crate::sum::misere::MisereSum;

/// A solver whose results a store can keep.
pub(crate) trait Storable {
    /// What it remembers from one entry to the next.
    type LoadState: Default + Send;

    /// Whether it needs the trees of the store.
    const HAS_TREES: bool;

    /// A name that solvers share only if they make the same keys of the same lines.
    fn kind(&self) -> String;

    /// Takes an entry as known, if it is about this solver's convention.
    ///
    /// Returns false if the entry was left out, or got another key than it would with more room or time.
    fn load(&mut self, entry: Entry<'_>, state: &mut Self::LoadState) -> Result<bool, Cause>;

    /// Gives it the clock for any work that loading takes.
    fn set_clock(&mut self, _meter: &Meter) {}

    /// Sends its results to a sink from now on.
    fn write_to(&mut self, sink: Arc<dyn ResultSink>, state: &Self::LoadState);
}

impl Storable for Solver<Simplified> {
    type LoadState = Scratch;

    const HAS_TREES: bool = false;

    fn kind(&self) -> String {
        "normal".to_owned()
    }

    fn load(&mut self, entry: Entry<'_>, scratch: &mut Scratch) -> Result<bool, Cause> {
        if let Some(stored) = entry.stored_nimber(read_land_as_written)? {
            stored.load_simplified(self, scratch)?;
        }
        Ok(true)
    }

    fn write_to(&mut self, sink: Arc<dyn ResultSink>, _: &Scratch) {
        self.set_sink(sink);
    }
}

/// What loading remembers in misère play.
#[derive(Default)]
pub(crate) struct MisereLoadState {
    names: TreeNames,
    scratch: Scratch,
}

impl Storable for MisereSolver<MisereSum> {
    type LoadState = MisereLoadState;

    const HAS_TREES: bool = true;

    fn kind(&self) -> String {
        format!("misere-{}", LandPieces::in_sum(self.game()).max_small_lives())
    }

    fn load(&mut self, entry: Entry<'_>, state: &mut MisereLoadState) -> Result<bool, Cause> {
        Ok(entry.load_misere(self, &state.names, &mut state.scratch)? && self.has_all_trees())
    }

    fn set_clock(&mut self, meter: &Meter) {
        self.set_meter(meter.clone());
    }

    fn write_to(&mut self, sink: Arc<dyn ResultSink>, state: &MisereLoadState) {
        self.set_sink(sink, &state.names);
    }
}

/// A solver that has been given the start of a store.
///
/// It answers nothing before it has all of it, as a later line may show an imported value to be wrong.
pub(crate) struct Loading<S: Storable> {
    solver: S,
    state: S::LoadState,
    store: Store,
    trust: Trust,
    /// The bytes that the index may take.
    index_memory: usize,
    /// Whether the solver is also given the lines that the index has.
    reads_all: bool,
    /// It is set once the store has been checked.
    source: Option<Source>,
}

/// What a solver is being given: the trees in the index, the trees in the rest of the log, and then the results there.
///
/// With all trees first, and in the order of their names, every run knows a tree by the same name.
struct Source {
    sink: Arc<StoreSink>,
    /// The name of the last tree that was taken from the index, unless none is left there.
    last_tree: Option<u32>,
    /// The place of the search for trees in the log, until that has ended.
    tree_reader: Option<Reader>,
    reader: Reader,
    /// How much of the log the index had when it was opened.
    indexed_bytes: u64,
}

/// What has come of loading for some time.
pub(crate) enum LoadOutcome<S: Storable> {
    /// The solver can use all stored results, and adds its own to the store.
    Loaded(S),
    /// The clock ran out.
    Paused(Box<Loading<S>>),
    /// The store has failed, and has raised its interrupt.
    Failed,
}

impl<S: Storable> Loading<S> {
    pub fn new(solver: S, store: Store, trust: Trust, index_memory: usize) -> Self {
        Self { solver, state: S::LoadState::default(), store, trust, index_memory, reads_all: false, source: None }
    }

    /// Has the solver given the whole log, as a coordinator must be: its workers hear only what its table holds.
    pub fn read_all(&mut self) {
        self.reads_all = true;
    }

    /// Goes on from where it stopped, until all is loaded or the clock runs out.
    pub fn resume(mut self: Box<Self>, meter: &Meter) -> LoadOutcome<S> {
        self.solver.set_clock(meter);
        while meter.check().is_ok() {
            match self.step() {
                Ok(true) => {}
                Ok(false) => return LoadOutcome::Loaded(self.solver),
                Err(error) => {
                    self.store.fail(error);
                    return LoadOutcome::Failed;
                }
            }
        }
        LoadOutcome::Paused(self)
    }

    /// Checks a few lines of the store, or loads a tree or a line. Returns whether there is more to do.
    fn step(&mut self) -> Result<bool, StoreError> {
        let Some(Source { sink, last_tree, tree_reader, reader, indexed_bytes }) = &mut self.source else {
            if self.store.check_some()? {
                self.source = Some(self.open_source()?);
            }
            return Ok(true);
        };
        let mut load = |entry: Entry<'_>| {
            if !self.solver.load(entry, &mut self.state)? {
                sink.index.leave_gap();
            }
            Ok(())
        };

        if let Some(after) = last_tree.take() {
            if let Some((name, options)) = sink.index.next_tree(after)? {
                load(Entry::Tree { name, options: &options }).map_err(Cause::into_error)?;
                *last_tree = Some(name);
            }
            return Ok(true);
        }
        if let Some(trees) = tree_reader {
            let load_tree = |entry: Entry<'_>| {
                let Entry::Tree { name, options } = entry else { return Ok(()) };
                sink.index.add_tree(options, || Some(name));
                load(entry)
            };
            if !trees.read_line(|line| visit_line(line, self.trust, load_tree))? {
                *tree_reader = None;
            }
            return Ok(true);
        }

        let is_indexed = reader.mark().bytes < *indexed_bytes;
        sink.set_phase(if is_indexed { Phase::Rereading } else { Phase::Indexing });
        let load_result = |entry: Entry<'_>| if matches!(entry, Entry::Tree { .. }) { Ok(()) } else { load(entry) };
        let has_more = reader.read_line(|line| visit_line(line, self.trust, load_result))?;
        if !is_indexed {
            sink.index.set_loaded(reader.mark());
        }
        if !has_more {
            sink.index.finish_loading();
            sink.set_phase(Phase::Searching);
        }
        Ok(has_more)
    }

    fn open_source(&mut self) -> Result<Source, StoreError> {
        let mut name = self.solver.kind();
        if self.trust == Trust::All && self.store.at_opening().imported > 0 {
            name += "-imported";
        }
        let index = Index::open(&self.store, &name, self.index_memory);
        let indexed = index.indexed();
        let reader = self.store.reader(if self.reads_all { Mark::default() } else { indexed })?;
        let tree_reader = if S::HAS_TREES { Some(self.store.reader(indexed)?) } else { None };
        let sink = Arc::new(StoreSink::new(index, self.store.sink()));
        self.solver.write_to(sink.clone(), &self.state);
        Ok(Source { sink, last_tree: S::HAS_TREES.then_some(0), tree_reader, reader, indexed_bytes: indexed.bytes })
    }
}
