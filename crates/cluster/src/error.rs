//! Why the ranks cannot work together.

use sprague_search::distributed::MAX_WORKERS;

/// Why the ranks cannot work together.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ClusterError {
    /// The MPI library cannot be used by a process that has threads.
    #[error("this MPI library does not allow threads")]
    NoThreads,
    /// There is no worker, or there are too many.
    #[error("a cluster has 2 to {} ranks; give each more threads instead", MAX_WORKERS + 1)]
    RankCount,
    /// A worker is of another build than rank 0.
    #[error("the ranks have different versions: rank 0 has `{ours}`, and rank {rank} has `{}`", theirs.escape_debug())]
    Version {
        /// The first rank whose version differs.
        rank: usize,
        /// The version of rank 0.
        ours: String,
        /// The version of that rank.
        theirs: String,
    },
    /// A result of a worker contradicts one of another rank.
    #[error("conflicting results of rank {rank} and another: {results}")]
    Conflict {
        /// The worker's rank.
        rank: usize,
        /// The two results, in words.
        results: String,
    },
    /// A message could not be read.
    #[error("a message to or from rank {rank} made no sense")]
    Garbled {
        /// The worker's rank.
        rank: usize,
    },
}
