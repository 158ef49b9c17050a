//! The ranks of an MPI job. Every call here must come from the thread that made the [`World`].

use std::time::{Duration, Instant};

use mpi::Threading;
use mpi::environment::Universe;
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, Destination, Group, MatchedReceiveVec, Source};

use crate::{ClusterError, Reaction, Transport, Worker};

/// MPI's own waits spin. Ours sleep between looks, for this share of the time that they have waited so far.
const SLEEP_SHARE: u32 = 16;
const SHORTEST_SLEEP: Duration = Duration::from_micros(20);
const LONGEST_SLEEP: Duration = Duration::from_millis(2);

/// This process's place in the job. Dropping it leaves the job, and waits for all ranks to do so.
pub struct World {
    _universe: Universe,
    /// Its rank.
    pub rank: usize,
    /// How many ranks there are.
    pub ranks: usize,
    /// How many of them are on this machine.
    pub local_ranks: usize,
    /// How many of those do jobs.
    pub local_workers: usize,
}

/// Rank 0's way to the others.
pub struct Ranks(usize);

impl World {
    /// Joins the job. A process that no launcher started is a job of one rank.
    pub fn join() -> Result<Self, ClusterError> {
        let joined =
            mpi::initialize_with_threading(Threading::Funneled).filter(|joined| joined.1 >= Threading::Funneled);
        let (universe, _) = joined.ok_or_else(|| ClusterError("this MPI library does not allow threads".to_owned()))?;
        let (world, rank) = (universe.world(), universe.world().rank());
        let local = world.split_shared(rank);
        let local_ranks = local.size() as usize;
        let has_master = local.group().translate_rank(0, &world.group()) == Some(0);
        let (rank, ranks, local_workers) =
            (rank as usize, world.size() as usize, local_ranks - usize::from(has_master));
        drop(local);
        Ok(Self { _universe: universe, rank, ranks, local_ranks, local_workers })
    }

    /// The transport of rank 0.
    pub fn transport(&self) -> Ranks {
        Ranks(self.ranks)
    }

    /// Works for rank 0 until it is done.
    pub fn serve(&self, mut worker: Worker<'_>) {
        loop {
            match worker.react(&receive().1) {
                Reaction::Reply(message) => send(0, &message),
                Reaction::Silence => {}
                Reaction::Leave => return,
            }
        }
    }
}

impl Transport for Ranks {
    fn workers(&self) -> usize {
        self.0 - 1
    }

    fn send(&mut self, worker: usize, message: &[u8]) {
        send(worker + 1, message);
    }

    fn receive(&mut self) -> (usize, Vec<u8>) {
        let (rank, message) = receive();
        (rank - 1, message)
    }
}

fn send(rank: usize, message: &[u8]) {
    let world = SimpleCommunicator::world();
    mpi::request::scope(|scope| {
        let mut pending = Some(world.process_at_rank(rank as i32).immediate_send(scope, message));
        wait_for(|| pending.take()?.test().map_err(|request| pending = Some(request)).ok());
    });
}

fn receive() -> (usize, Vec<u8>) {
    let world = SimpleCommunicator::world();
    let (arrival, status) = wait_for(|| world.any_process().immediate_matched_probe());
    (status.source_rank() as usize, (arrival, status).matched_receive_vec().0)
}

fn wait_for<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        // The first look may only make the library read what has come in.
        if let Some(found) = look().or_else(&mut look) {
            return found;
        }
        std::thread::sleep((started.elapsed() / SLEEP_SHARE).clamp(SHORTEST_SLEEP, LONGEST_SLEEP));
    }
}
