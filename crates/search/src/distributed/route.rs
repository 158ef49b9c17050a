//! The couples that a job is in. It counts as a thread in each of them, so that the next jobs spread out.

use sprague_core::{Nimber, Policy};

use crate::costs::Guess;
use crate::table::{Full, Table};

/// A couple, in terms that outlast any change to the table.
pub(super) struct Waypoint {
    pub key: Vec<u8>,
    pub heap: Nimber,
    pub guess: Guess,
}

pub(super) struct Route {
    /// From the goal to the couple whose options the job has.
    pub path: Vec<Waypoint>,
    leaves: Vec<Waypoint>,
}

impl Route {
    pub fn new(path: Vec<Waypoint>, mut leaves: Vec<Waypoint>) -> Self {
        // Options may share a side part, and the job is in it only once.
        leaves.sort_unstable_by(|left, right| left.key.cmp(&right.key).then(left.heap.cmp(&right.heap)));
        leaves.dedup_by(|left, right| left.key == right.key && left.heap == right.heap);
        Self { path, leaves }
    }

    /// Whether its path goes through this couple.
    pub fn passes(&self, couple: &Waypoint) -> bool {
        self.path.iter().any(|waypoint| waypoint.heap == couple.heap && waypoint.key == couple.key)
    }

    fn waypoints(&self) -> impl Iterator<Item = &Waypoint> {
        self.path.iter().chain(&self.leaves)
    }

    /// Counts the job in its couples. If the table fills up first, it is counted in none.
    pub fn occupy(&self, table: &Table<'_>, policy: &Policy) -> Result<(), Full> {
        let mut couples = Vec::new();
        for waypoint in self.waypoints() {
            let record = table.enter(&waypoint.key)?;
            let costs = waypoint.guess.costs.with_heap(waypoint.heap, None, policy);
            couples.push(table.enter_couple(record, waypoint.heap, costs)?);
        }
        for couple in couples {
            couple.arrive();
        }
        Ok(())
    }

    /// Stops counting the job, in those of its couples that the table has not dropped since.
    pub fn vacate(&self, table: &Table<'_>) {
        for waypoint in self.waypoints() {
            if let Some(record) = table.record_of(&waypoint.key)
                && let Some(couple) = table.couple(record, waypoint.heap)
                && couple.busy() > 0
            {
                couple.leave();
            }
        }
    }
}
