//! The measure that is made small: counts of one thread's work.

use std::sync::Mutex;
use std::time::Duration;

use sprague_core::{Budget, Convention, Game, Policy};
use sprague_search::{MisereSolver, MisereSolverExt, Progress, Solver, SolverExt};
use sprague_sprouts::network::Network;
use sprague_sprouts::weights::{Features, MISERE_POLICY, MISERE_WEIGHTS, NORMAL_POLICY, NORMAL_WEIGHTS, Weight};
use sprague_sprouts::{Book, Land, Position, Simplified};

/// A visit takes about this share of the time of an option.
const WORK_PER_VISIT: f64 = 0.6;
/// The memory cap of each search, which none reaches.
const MEMORY: usize = 8 << 30;
/// The limit for small lands in misère play, which is the one that Sprague uses for 17 spots.
const MAX_SMALL_LIVES: u32 = 10;

/// All that can be fitted for one convention.
#[derive(Clone, Copy)]
pub struct Tuning {
    /// The weights of the estimates.
    pub weights: Features<Weight>,
    /// The network that corrects them.
    pub network: Option<Network>,
    /// The policy of the search.
    pub policy: Policy,
}

impl Tuning {
    /// The tuning that Sprague uses.
    pub fn shipped(convention: Convention) -> Self {
        let network = Network::shipped(convention);
        match convention {
            Convention::Normal => Self { weights: NORMAL_WEIGHTS, network, policy: NORMAL_POLICY },
            Convention::Misere => Self { weights: MISERE_WEIGHTS, network, policy: MISERE_POLICY },
        }
    }
}

/// Measures searches of one convention with one book, each from empty tables.
pub struct Bench {
    /// The convention.
    pub convention: Convention,
    rules: Simplified,
    /// Holds the trees of misère play, which no tuning changes. All searches share them.
    trees: MisereSolver<Simplified>,
}

impl Bench {
    /// A bench with the shipped book.
    pub fn new(convention: Convention) -> Self {
        Self::with_book(convention, Book::shipped(convention))
    }

    /// A bench with another book.
    pub fn with_book(convention: Convention, book: &'static Book) -> Self {
        let rules = Simplified::with_book(convention, book).with_max_small_lives(MAX_SMALL_LIVES).within(&budget(None));
        Self { convention, trees: MisereSolver::new(rules.clone(), &budget(None)), rules }
    }

    /// The work of finding the winner, or infinity if the time runs out.
    pub fn work(&self, tuning: &Tuning, position: &Position, time_limit: Option<Duration>) -> f64 {
        let rules = self.rules.clone().with_weights(tuning.weights).with_network(tuning.network);
        let lands = rules.position(position.lands());
        let progress = Progress::default();
        let outcome = match self.convention {
            Convention::Normal => Solver::with_progress(rules, &budget(time_limit), progress.clone())
                .with_policy(tuning.policy)
                .mover_wins(&lands, 0),
            Convention::Misere => MisereSolver::with_progress(rules, &budget(time_limit), progress.clone())
                .with_policy(tuning.policy)
                .with_trees_of(&self.trees)
                .mover_wins(&lands),
        };
        if outcome.is_err() {
            return f64::INFINITY;
        }
        let stats = progress.stats();
        stats.options as f64 + WORK_PER_VISIT * stats.visits as f64
    }
}

/// Finds the winner of some lands with the shipped policy, for a game that watches the search.
pub fn solve<G: Game<Component = Land>>(game: G, convention: Convention, lands: &[Land]) {
    let policy = Tuning::shipped(convention).policy;
    let outcome = match convention {
        Convention::Normal => Solver::new(game, &budget(None)).with_policy(policy).mover_wins(lands, 0),
        Convention::Misere => MisereSolver::new(game, &budget(None)).with_policy(policy).mover_wins(lands),
    };
    outcome.expect("the positions of the sets are solved within the memory");
}

/// The budget of each search.
pub fn budget(time_limit: Option<Duration>) -> Budget {
    let mut budget = Budget::default();
    budget.time_limit = time_limit;
    budget.memory = MEMORY;
    budget
}

/// Works on each item, on all cores. The results keep the order of the items.
pub fn in_parallel<T: Sync, R: Default + Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let mut results: Vec<R> = items.iter().map(|_| R::default()).collect();
    let queue = Mutex::new(items.iter().zip(&mut results));
    let next = || queue.lock().ok()?.next();
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    std::thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(|| {
                while let Some((item, result)) = next() {
                    *result = work(item);
                }
            });
        }
    });
    results
}
