//! The couples that a job is in. It counts as a thread in each of them, so that the next jobs spread out.

use sprague_core::{Game, Nimber};

use crate::costs::Costs;
use crate::key::{self, Key};
use crate::round::End;
use crate::table::{Record, Table};
use crate::worker::Worker;

/// A couple, in terms that outlast any change to the table.
pub(super) struct Waypoint {
    key: Vec<u8>,
    pub heap: Nimber,
    pub estimate: Costs,
}

pub(super) struct Route {
    /// From the goal to the couple whose options the job has.
    pub path: Vec<Waypoint>,
    leaves: Vec<Waypoint>,
}

impl Waypoint {
    pub fn new(key: Key<'_>, heap: Nimber, estimate: Costs) -> Self {
        let mut waypoint = Self { key: Vec::new(), heap, estimate };
        key.write_to(&mut waypoint.key);
        waypoint
    }

    pub fn enter(&self, table: &Table<'_>) -> Result<Record, End> {
        Ok(table.enter(key::hash(&self.key), Key::Bytes(&self.key))?)
    }
}

impl Route {
    pub fn new(path: Vec<Waypoint>, mut leaves: Vec<Waypoint>) -> Self {
        // Options may share a side part, and the job is in it only once.
        leaves.sort_unstable_by(|a, b| (&a.key, a.heap).cmp(&(&b.key, b.heap)));
        leaves.dedup_by(|a, b| (&a.key, a.heap) == (&b.key, b.heap));
        Self { path, leaves }
    }

    fn waypoints(&self) -> impl Iterator<Item = &Waypoint> {
        self.path.iter().chain(&self.leaves)
    }

    /// Counts the job in its couples. If the table fills up first, it is counted in none.
    pub fn occupy<G: Game>(&self, worker: &Worker<'_, G>) -> Result<(), End> {
        let (table, policy) = (&worker.round.table, &worker.round.policy);
        let couples = self.waypoints().map(|point| {
            Ok(table.enter_couple(
                point.enter(table)?,
                point.heap,
                point.estimate.with_heap(point.heap, None, policy),
            )?)
        });
        couples.collect::<Result<Vec<_>, End>>()?.into_iter().for_each(|couple| couple.arrive());
        Ok(())
    }

    /// Undoes that, in the couples that the table has not dropped since.
    pub fn vacate(&self, table: &Table<'_>) {
        let couples = self.waypoints().filter_map(|point| table.couple(table.record_of(&point.key)?, point.heap));
        couples.filter(|couple| couple.busy() > 0).for_each(|couple| couple.leave());
    }
}
