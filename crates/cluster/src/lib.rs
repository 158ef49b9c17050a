//! Spreads one search over the ranks of a cluster. `docs/cluster.md` gives the whole picture.
//!
//! Rank 0 has a [`CoordinatorRank`], which serves its solver as a pool of workers. Every other rank has a
//! [`WorkerRank`], which runs its jobs and trades facts with a few other workers. They meet through a [`Transport`]: MPI
//! with the feature `mpi`, or any other.
//!
//! Programs should depend on the `sprague` crate, which re-exports what is stable.

mod coordinator;
mod error;
mod fact_queue;
#[cfg(feature = "mpi")]
pub mod mpi;
mod relay;
mod transport;
mod wire;
mod worker;

pub use coordinator::{CoordinatorRank, Traffic};
pub use error::ClusterError;
pub use sprague_search::distributed::ClusterSolver;
pub use transport::{Outgoing, Received, Transport};
pub use worker::WorkerRank;
