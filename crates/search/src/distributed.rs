//! One search shared among several solvers, each with a table of its own. `docs/cluster.md` gives the whole picture.
//!
//! The *coordinator* keeps the top of the proof tree, and gives its leaves to a [`WorkerPool`] as bounded jobs, each for
//! one [`Worker`], as SPOTS does (Čížek, Balko and Schmid, arXiv 2511.10339). Workers tell each other what they find
//! as they go. How jobs and facts travel is the pool's business.
//! Whatever a message says is either true for good or mere guidance, so it may arrive late or twice.
//!
//! [`Distribute`] gives a solver either role.

pub(crate) mod coordinator;
mod import;
mod limits;
pub(crate) mod messages;
mod outbox;
mod pool;
mod roles;
mod route;
mod scheduler;
mod translator;
mod worker;

pub use self::messages::{Definitions, Fact, Fault, Job, Report};
pub use self::pool::{MAX_WORKERS, SharedPool, WorkerPool};
pub use self::roles::{ClusterSolver, Distribute};
pub use self::translator::{KeyFormat, KeyTranslator, SpellKey};
pub use self::worker::{Slice, Worker};
