//! The workers, as their coordinator sees them.

use std::sync::{Arc, Mutex};

use sprague_core::Stop;

use super::messages::{Fact, Fault, Job, Report};
use super::translator::KeyFormat;

/// The most workers that the table can keep count of.
pub const MAX_WORKERS: usize = 4095;

/// Carries jobs to the workers and their reports back. All keys here are the coordinator's own.
pub trait WorkerPool: Send {
    /// How many workers there are: from 1 to [`MAX_WORKERS`].
    fn workers(&self) -> usize;

    /// Has all workers start afresh, for a new coordinator whose keys have this format.
    fn begin(&mut self, format: KeyFormat);

    /// Has every worker told of a fact of the coordinator's own, by way of those that get the next jobs.
    fn publish(&mut self, fact: &Fact);

    /// Gives a job to a worker that has none.
    fn assign(&mut self, worker: usize, job: Job);

    /// Asks a worker to report on its job soon, as that has become useless.
    fn cancel(&mut self, worker: usize);

    /// Waits until a worker is done with its job, and returns that worker and its report.
    ///
    /// # Errors
    ///
    /// If any worker has had a fault.
    fn collect(&mut self) -> Result<(usize, Report), Stop>;

    /// Ends all work because of what a worker has reported, and returns the reason to give for stopping.
    fn fail(&mut self, worker: usize, fault: Fault) -> Stop;
}

/// A pool that outlasts the solvers that coordinate it.
pub type SharedPool = Arc<Mutex<dyn WorkerPool>>;
