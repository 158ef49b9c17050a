//! The flag that spreads a search over the ranks of an MPI job.

use sprague::{Budget, Solver};

use crate::failure::{Exit, Failure};
use crate::limits::LimitArgs;

#[derive(clap::Args)]
pub struct ClusterArgs {
    /// Run one search over the ranks of an MPI job, as in `mpirun -n 9 sprague solve … --cluster`.
    /// --threads and --memory are then for each rank
    #[arg(long)]
    cluster: bool,
}

/// The other ranks, as the one that answers sees them.
pub trait Workers {
    /// Has the workers do a solver's searching.
    fn serve(&self, _solver: &mut Solver) {}

    /// Fails if the workers have failed. That interrupts the search, so this comes before an answer is shown.
    fn check(&self) -> Result<(), Failure> {
        Ok(())
    }
}

/// The workers of a process that runs alone.
struct NoWorkers;

impl Workers for NoWorkers {}

impl ClusterArgs {
    pub fn is_given(&self) -> bool {
        self.cluster
    }

    /// Runs a command: here if there is no cluster, and otherwise on rank 0 while the others work for it.
    pub fn run(
        &self,
        limits: &LimitArgs,
        command: impl FnOnce(Budget, &dyn Workers) -> Result<Exit, Failure>,
    ) -> Result<Exit, Failure> {
        if !self.cluster {
            return command(limits.budget(), &NoWorkers);
        }
        #[cfg(feature = "mpi")]
        return ranks::run(limits, command);
        #[cfg(not(feature = "mpi"))]
        Err(Failure::Message(
            "this build has no MPI; install an MPI library and libclang, and then build with \
             `cargo install --locked --path crates/cli --features mpi` (see docs/cluster.md)"
                .to_owned(),
        ))
    }
}

#[cfg(feature = "mpi")]
mod ranks {
    use std::sync::{Arc, Mutex, PoisonError};

    use sprague::{Budget, Solver};
    use sprague_cluster::mpi::{MpiTransport, World};
    use sprague_cluster::{ClusterError, ClusterSolver, CoordinatorRank, WorkerRank};

    use super::{NoWorkers, Workers};
    use crate::failure::{Exit, Failure};
    use crate::limits::{LimitArgs, LocalProcesses};
    use crate::{progress, render};

    impl From<ClusterError> for Failure {
        fn from(error: ClusterError) -> Self {
            Self::Message(error.to_string())
        }
    }

    impl Workers for Arc<Mutex<CoordinatorRank<MpiTransport>>> {
        fn serve(&self, solver: &mut Solver) {
            solver.set_worker_pool(self.clone());
        }

        fn check(&self) -> Result<(), Failure> {
            Ok(self.lock().unwrap_or_else(PoisonError::into_inner).check()?)
        }
    }

    pub fn run(
        limits: &LimitArgs,
        command: impl FnOnce(Budget, &dyn Workers) -> Result<Exit, Failure>,
    ) -> Result<Exit, Failure> {
        let world = World::join()?;
        let version = Solver::cluster_version();
        let budget = limits.shared_budget(LocalProcesses { ranks: world.local_ranks, workers: world.local_workers });
        if world.rank > 0 {
            let new_worker = |convention| Solver::new_worker(convention, &budget);
            world.serve(WorkerRank::new(&version, world.rank, world.ranks - 1, new_worker));
            return Ok(Exit::Answered);
        }
        // A launcher passes on standard error through a pipe, or into a log.
        progress::log_as_cluster();
        if world.ranks == 1 {
            render::note_ignored(
                "--cluster",
                "the job has only one rank, so it searches alone; start several with `mpirun -n 3` or `srun --mpi=pmix`",
            );
            return command(budget, &NoWorkers);
        }
        let pool = Arc::new(Mutex::new(CoordinatorRank::new(world.transport(), &version)?));
        command(budget, &pool)
    }
}
