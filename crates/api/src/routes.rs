//! The table of routes. Each module holds one group, with its requests, its replies and its own list of routes.

mod board;
mod graph;
mod play;
mod screens;
mod solve;
mod table;
mod teach;

use std::sync::mpsc;
use std::time::Duration;

use sprague::Budget;

use crate::context::Context;
use crate::failure::{Cause, Failure};
use crate::job::{Job, Work};
use crate::route::Route;

/// How long each request may take if the budget does not say.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

/// Every route.
pub struct Api {
    routes: Vec<Route>,
    time_limit: Duration,
    memory: usize,
}

impl Api {
    /// The routes, with the budget's time limit for each request, or 10 seconds if it has none.
    pub fn new(budget: &Budget) -> Self {
        let groups = [
            solve::routes(),
            graph::routes(),
            table::routes(),
            play::routes(),
            teach::routes(),
            screens::routes(),
            board::routes(),
        ];
        Self {
            routes: groups.into_iter().flatten().collect(),
            time_limit: budget.time_limit.unwrap_or(DEFAULT_TIME_LIMIT),
            memory: budget.memory,
        }
    }

    /// The name of each route, such as `solve` or `board/move`.
    pub fn route_names(&self) -> impl Iterator<Item = &'static str> {
        self.routes.iter().map(|route| route.name)
    }

    /// Makes a job of a request with a JSON body, and does none of its work. All chance in it follows from `seed`.
    pub fn start(&self, route_name: &str, body: Vec<u8>, seed: u64) -> Job {
        let Some(route) = self.routes.iter().find(|route| route.name == route_name) else {
            return Job::Done(Failure::Error(Cause::NoSuchRoute).to_reply());
        };
        let (sender, receiver) = mpsc::channel();
        let context = Context::new(self.time_limit, self.memory, seed, sender);
        Job::Work(Work::new(route.start(context, body), receiver))
    }
}
