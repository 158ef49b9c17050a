//! Solves positions within a budget.

mod misere;

use std::time::Duration;

use sprague_core::{Budget, Convention, Stop, Winner};
use sprague_search::{Progress, ProgressExt};

use self::misere::MisereValues;
use web_time::Instant;

use crate::context::Context;
use crate::game::{CutText, Findings, Position, Query, Solution};
use crate::games;
use crate::options::OptionList;
#[cfg(not(target_family = "wasm"))]
use crate::store::{Store, Trust};
use crate::text::MAX_SHORT_TEXT;

/// What a digit takes while its position is solved: in the text, and in the numbers before and after a move.
const BYTES_PER_DIGIT: usize = 5;
/// How many copies of its numbers are held while a position is solved, with the one that a move leaves.
const COPIES_OF_POSITION: usize = 4;
/// Writing a position may take one part in this many of the time limit. Reading it has taken time before the clock
/// started, and writing what a move leaves will take as long again.
const WRITING_SHARE: u32 = 3;

/// Answers questions one after another, and keeps what it proves for the next.
///
/// ```
/// use std::time::Duration;
///
/// use sprague::{Budget, Convention, Query, Solver, Winner};
///
/// let mut solver = Solver::new(Budget::default());
/// solver.set_time_limit(Some(Duration::from_secs(60)));
/// let solution = solver.solve(&"nim 1 1".parse()?, Query::new(Convention::Misere));
/// assert_eq!(solution.winner, Winner::First);
/// # Ok::<(), sprague::ParseError>(())
/// ```
pub struct Solver {
    pub(crate) context: Context,
}

impl Solver {
    /// A solver with empty tables. The time limit of the budget applies to each call.
    pub fn new(budget: Budget) -> Self {
        let standard_sum = games::standard_sum(&budget);
        Self { context: Context::new(budget, standard_sum) }
    }

    /// A solver that starts from the Sprouts results of a store, and adds its own to it.
    #[cfg(not(target_family = "wasm"))]
    pub fn with_store(budget: Budget, store: &Store, trust: Trust) -> Self {
        let mut solver = Self::new(budget);
        solver.context.store = Some((store.clone(), trust));
        solver
    }

    /// Replaces the time limit of the budget, from the next call on. A call that ran out of time and is made again goes
    /// on from where it stopped.
    pub fn set_time_limit(&mut self, limit: Option<Duration>) {
        self.context.budget.time_limit = limit;
    }

    /// A live view of the work, for another thread to watch.
    pub fn progress(&self) -> Progress {
        self.context.progress.clone()
    }

    /// Answers as much of the query as the budget allows.
    pub fn solve(&mut self, position: &Position, query: Query) -> Solution {
        solve(self.context.restart(), position, query)
    }
}

/// The text of a position, unless its numbers are too long to work with in the budget.
fn write_argument(position: &Position, context: &Context) -> Result<String, CutText> {
    let max_bytes = MAX_SHORT_TEXT.max(context.budget.memory / BYTES_PER_DIGIT);
    let time_limit = context.budget.time_limit.unwrap_or(Duration::MAX);
    position.argument_within(max_bytes, &context.meter.within(time_limit / WRITING_SHARE))
}

/// Solves on the clock that is already running.
pub(crate) fn solve(context: &mut Context, position: &Position, query: Query) -> Solution {
    let started = Instant::now();
    let stats_before = context.progress.stats();
    let imports_before = context.progress.imports_used();
    let (argument, writing_stop) = match write_argument(position, context) {
        Ok(text) => (text, None),
        Err(cut) => (cut.text, Some(cut.stop)),
    };

    let wants_all = query.all_moves && writing_stop.is_none();
    // The options are listed before the search, so that they are there however it ends.
    let mut option_list = None;
    if query.options && writing_stop.is_none() {
        option_list = Some(OptionList::new(position, argument.len(), context));
    }
    let skips_moves = query.winner_only && !query.all_moves;
    let mut findings = if skips_moves {
        Findings::of_winner(context.work_limits())
    } else {
        Findings::new(wants_all, argument.len(), context.work_limits())
    };
    let is_long = writing_stop.is_some() || argument.len() > MAX_SHORT_TEXT;
    let outcome = if is_long && position.state().bytes() > context.budget.memory / COPIES_OF_POSITION {
        Err(Stop::Memory)
    } else {
        position.state().solve(context, Query { all_moves: wants_all, ..query }, &mut findings)
    };
    // A game may offer a move unasked. And what a move leaves takes as long to write as the position.
    if skips_moves || writing_stop.is_some() {
        findings.moves.clear();
    }
    let mut stop = outcome.err().or(writing_stop).or(findings.stop);

    let mut misere = MisereValues::default();
    let mut why_no_misere_nimber = "this position has none";
    if query.nimber
        && query.convention == Convention::Misere
        && writing_stop.is_none()
        && stop != Some(Stop::Rules)
        && let Some(winner) = findings.winner
    {
        match MisereValues::find(position, winner, context) {
            Ok(values) => misere = values,
            Err(Stop::Reach | Stop::Size) => why_no_misere_nimber = "it is out of reach",
            Err(later_stop) => stop = stop.or(Some(later_stop)),
        }
    }

    let mut notes = position.notes().to_vec();
    notes.append(&mut findings.notes);
    if let Some(list) = &mut option_list {
        let outcome = list.solve(query.convention, context);
        stop = stop.or(outcome.err());
        if list.is_cut {
            notes.push(format!("there are more options than the {} that are listed", list.options.len()));
        }
    }
    if query.nimber && stop.is_none() {
        if query.convention == Convention::Misere && misere.nimber.is_none() {
            notes.push(format!("no misère nimber is given, since {why_no_misere_nimber}"));
        } else if query.convention == Convention::Normal && findings.nimber.is_none() {
            notes.push("no nimber is given, since this position has none".to_owned());
        }
    }

    let has_unlisted_moves = query.all_moves && stop.is_none() && findings.count > findings.moves.len().into();
    Solution {
        game: position.game(),
        position: argument,
        convention: query.convention,
        winner: findings.winner.unwrap_or(Winner::Unknown),
        nimber: findings.nimber,
        misere_nimber: misere.nimber,
        genus: misere.genus,
        move_count: has_unlisted_moves.then_some(findings.count),
        moves: findings.moves,
        options: option_list.map(|list| list.options),
        length: position.state().fixed_length(),
        imported: context.progress.imports_used() > imports_before,
        notes,
        stop,
        cause: stop.and(context.cause.clone()),
        elapsed: started.elapsed(),
        stats: context.progress.stats().since(stats_before),
    }
}
