//! The solvers that all players share, and how they take turns.
//!
//! A question gets a slice of time, and if that is not enough it queues again. It goes on from the tables, so little is
//! lost. A request that is dropped takes no further slice, which is how searches are cancelled.

use std::sync::Arc;
use std::time::{Duration, Instant};

use sprague::play::Choice;
use sprague::{Budget, Convention, Position, Query, Solution, Solver, Stop, Winner};
use tokio::sync::Mutex;

use crate::request::{Fault, aside};

const DEFAULT_LIMIT: Duration = Duration::from_secs(10);
const FIRST_SLICE: Duration = Duration::from_millis(100);
const LONGEST_SLICE: Duration = Duration::from_millis(400);

/// A solver keeps the tables of one search, so normal Sprouts, misère Sprouts and all else have one each.
pub struct Engines {
    normal: Engine,
    misere: Engine,
    others: Engine,
}

pub struct Engine {
    solver: Arc<Mutex<Solver>>,
    /// Slow questions pass here one at a time, so a new question waits for one of them at most.
    turnstile: Mutex<()>,
    limit: Duration,
}

impl Engines {
    pub fn new(budget: &Budget, solver: impl Fn(Budget) -> Solver) -> Self {
        let engine = |percent: usize| {
            let mut share = budget.clone();
            share.memory = budget.memory / 100 * percent;
            let limit = budget.time_limit.unwrap_or(DEFAULT_LIMIT);
            Engine { solver: Arc::new(Mutex::new(solver(share))), turnstile: Mutex::new(()), limit }
        };
        // The rest of the cap is for requests and pictures.
        Self { normal: engine(40), misere: engine(40), others: engine(10) }
    }

    pub fn of(&self, game: &str, convention: Convention) -> &Engine {
        match (game, convention) {
            ("sprouts", Convention::Normal) => &self.normal,
            ("sprouts", _) => &self.misere,
            _ => &self.others,
        }
    }

    pub async fn solve(&self, position: &Position, query: Query) -> Result<Solution, Fault> {
        let (engine, position) = (self.of(&position.game(), query.convention), position.clone());
        engine.ask(move |solver| solver.solve(&position, query), |solution| solution.stop).await
    }

    /// The best move, if there is a move and the position can be settled in time.
    pub async fn choose(&self, position: &Position, convention: Convention) -> Result<Option<Choice>, Fault> {
        let (engine, position) = (self.of(&position.game(), convention), position.clone());
        let question = move |solver: &mut Solver| match solver.solve(&position, Query::new(convention)).stop {
            Some(stop) => Err(stop),
            None => match solver.choose(&position, convention) {
                Some(choice) if choice.winner == Winner::Unknown => Err(Stop::Time),
                choice => Ok(choice),
            },
        };
        Ok(engine.ask(question, |choice| choice.as_ref().err().copied()).await?.ok().flatten())
    }
}

impl Engine {
    /// Puts a question until `stop` says that it no longer wants time, or the time limit has passed.
    pub async fn ask<T: Send + 'static>(
        &self,
        question: impl Fn(&mut Solver) -> T + Send + Sync + 'static,
        stop: fn(&T) -> Option<Stop>,
    ) -> Result<T, Fault> {
        let (question, started, mut slice) = (Arc::new(question), Instant::now(), FIRST_SLICE);
        loop {
            let _turn = if slice > FIRST_SLICE { Some(self.turnstile.lock().await) } else { None };
            let (mut solver, question) = (self.solver.clone().lock_owned().await, question.clone());
            solver.set_time_limit(Some(slice.min(self.limit)));
            let answer = aside(move || Ok(question(&mut solver))).await?;
            if stop(&answer) != Some(Stop::Time) || started.elapsed() >= self.limit {
                return Ok(answer);
            }
            slice = LONGEST_SLICE.min(2 * slice);
        }
    }
}
