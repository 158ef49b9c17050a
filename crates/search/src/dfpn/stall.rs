//! Notices when a search drops its tables as fast as it fills them.

use crate::progress::{Progress, Stats};
use crate::table::Dropped;

/// What a question has gained since tables were last dropped for it.
#[derive(Default)]
pub(crate) struct StallDetector {
    /// How many facts, and words of records and couples, have been added.
    pub gains: u64,
    /// The counts at the last drop that left no list. The first drop may be due to earlier questions, and is not held against this one.
    last_drop: Option<Stats>,
    /// Whether the last drop left some lists, and so less than all the room.
    has_kept_lists: bool,
}

impl StallDetector {
    /// Counts a drop, and says whether the search is going in circles: it gained nothing, or must drop as much as it
    /// can do between two drops.
    pub fn is_stalled_after(&mut self, dropped: Dropped, progress: &Progress) -> bool {
        let is_stalled = match (dropped, self.last_drop) {
            (Dropped::Nothing, _) => return false,
            (_, None) | (Dropped::SomeLists, _) => false,
            (Dropped::AllLists, Some(_)) => self.gains == 0 && !self.has_kept_lists,
            (Dropped::Records { work, .. }, Some(last_drop)) => work >= progress.stats().since(last_drop).expansions,
        };
        progress.count_drop();
        self.has_kept_lists = matches!(dropped, Dropped::SomeLists);
        self.gains = 0;
        if !self.has_kept_lists {
            self.last_drop = Some(progress.stats());
        }
        is_stalled
    }
}
