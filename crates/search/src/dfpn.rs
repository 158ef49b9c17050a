//! Depth-first proof-number search on couples.
//!
//! An [`Engine`] answers one question in *rounds*. In a round each [`SearchThread`] walks the shared table, which only
//! grows. Between rounds the engine makes room, or restarts.

mod engine;
mod option_scan;
mod round;
mod stall;
mod tally;
mod thread;

pub(crate) use self::engine::{Engine, RoundLimits, SOLO_OPTIONS};
pub(crate) use self::option_scan::Target;
pub use self::round::HeapedSum;
pub(crate) use self::round::{End, Goal, Question};
pub(crate) use self::stall::StallDetector;
pub(crate) use self::tally::Candidate;
pub(crate) use self::thread::{Frame, SearchThread};
