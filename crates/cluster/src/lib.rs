//! Spreads one search over the ranks of a cluster. `docs/cluster.md` gives the whole picture.
//!
//! Rank 0 has a [`Master`], which a solver leads as its crew. Every other rank has a [`Worker`], which answers each
//! message with at most one. They meet through a [`Transport`]: MPI with the feature `mpi`, or any other.
//!
//! Programs should depend on the `sprague` crate, which re-exports what is stable.

mod log;
mod master;
#[cfg(feature = "mpi")]
pub mod mpi;
mod wire;
mod worker;

pub use master::{ClusterError, Master, Traffic};
pub use worker::{Reaction, Worker};

/// Carries rank 0's messages to and from the workers, whole and in order. Worker 0 is rank 1.
pub trait Transport: Send {
    /// How many workers there are.
    fn workers(&self) -> usize;

    /// Sends a message.
    fn send(&mut self, worker: usize, message: &[u8]);

    /// Waits for the next message from any worker.
    fn receive(&mut self) -> (usize, Vec<u8>);
}
