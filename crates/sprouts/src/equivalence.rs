//! Replaces parts of a land by simpler ones that act alike.
//!
//! A *part* is a connected set of regions that hangs from the rest of its land by one link or two, its *ports*. It
//! touches the rest only through their lives. A *book* lists parts, each with its replacement and the Nim heap that must
//! then stand beside the land. The tool `equivalences` derives a book for each convention from the rules, and a proof's
//! checker proves each rule that it uses again.

mod book;
pub(crate) mod marker;
mod part;
mod pattern;
mod region_sets;
mod simplifier;

pub(crate) use self::book::FIRST_OWN_LETTER;
pub use self::book::{Book, RuleLog};
pub use self::part::{Part, PartWeight, write_parts};
pub(crate) use self::region_sets::{HasOutline, Outline, RegionSet, for_each_set};
pub(crate) use self::simplifier::Simplifier;

/// What is kept of a position when it is simplified.
#[derive(Clone, Copy)]
pub(crate) enum Keep<'a> {
    /// Every live vertex is kept, so the position is only reduced.
    Vertices,
    /// The game tree is kept, so a boundary `22` becomes `1`.
    Tree,
    /// Only the winner of each sum is kept, so `22` becomes `1` and the parts in the log's book are replaced.
    Winners(&'a RuleLog),
}
