//! The ranks of an MPI job. Every call here must come from the thread that made the [`World`].

use std::cell::OnceCell;
use std::time::{Duration, Instant};

use mpi::Threading;
use mpi::environment::Universe;
use mpi::request::{LocalScope, Request};
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, Destination, Group, MatchedReceiveVec, Source};

use crate::error::ClusterError;
use crate::transport::{Outgoing, Received, Transport};
use crate::worker::WorkerRank;

/// MPI's own waits spin. Ours sleep between looks, for one part in so many of the time that they have waited so far.
const SLEEP_DIVISOR: u32 = 16;
/// The shortest sleep between two looks.
const MIN_SLEEP: Duration = Duration::from_micros(20);
/// The longest sleep between two looks.
const MAX_SLEEP: Duration = Duration::from_millis(2);

/// A worker waits for its messages to leave, and frees them, once it has sent so many.
const MAX_HELD_MESSAGES: usize = 1 << 10;
/// It also does so once they have so many bytes.
const MAX_HELD_BYTES: usize = 16 << 20;
/// A worker takes a step after at most this many messages, however many more have come.
const MAX_MESSAGES_PER_STEP: usize = 256;
/// The exit code of a job in which a rank has panicked, which is that of any panic.
const PANIC_CODE: i32 = 101;

/// This process's place in the job. Dropping it leaves the job, and waits for all ranks to do so.
///
/// A panic that drops it aborts the job, whose other ranks would wait for ever.
pub struct World {
    _universe: Universe,
    /// Its rank.
    pub rank: usize,
    /// How many ranks there are.
    pub ranks: usize,
    /// How many ranks are on this machine.
    pub local_ranks: usize,
    /// How many ranks on this machine are workers.
    pub local_workers: usize,
}

/// Rank 0's way to the other ranks.
pub struct MpiTransport {
    workers: usize,
}

impl World {
    /// Joins the job. A process that no launcher started is a job of one rank.
    ///
    /// # Errors
    ///
    /// If the MPI library does not allow the process to have threads.
    pub fn join() -> Result<Self, ClusterError> {
        let universe = match mpi::initialize_with_threading(Threading::Funneled) {
            Some((universe, threading)) if threading >= Threading::Funneled => universe,
            _ => return Err(ClusterError::NoThreads),
        };
        let world = universe.world();
        let local = world.split_shared(world.rank());
        let local_ranks = local.size() as usize;
        let has_coordinator = local.group().translate_rank(0, &world.group()) == Some(0);
        drop(local);
        Ok(Self {
            _universe: universe,
            rank: world.rank() as usize,
            ranks: world.size() as usize,
            local_ranks,
            local_workers: local_ranks - usize::from(has_coordinator),
        })
    }

    /// The transport of rank 0.
    pub fn transport(&self) -> MpiTransport {
        MpiTransport { workers: self.ranks - 1 }
    }

    /// Works for rank 0 until it is done.
    pub fn serve(&self, mut worker: WorkerRank<'_>) {
        while !worker.has_left() {
            // MPI reads a message until it has left, so those that are on their way are held here.
            let held: Vec<OnceCell<Vec<Outgoing>>> = (0..MAX_HELD_MESSAGES).map(|_| OnceCell::new()).collect();
            mpi::request::scope(|scope| serve_for_a_while(&mut worker, &held, scope));
        }
    }
}

impl Drop for World {
    fn drop(&mut self) {
        abort_if_panicking();
    }
}

fn abort_if_panicking() {
    if std::thread::panicking() {
        SimpleCommunicator::world().abort(PANIC_CODE);
    }
}

/// The messages of a worker that have not left yet.
struct Sends<'a, 's>(Vec<Request<'a, [u8], &'s LocalScope<'a>>>);

impl Sends<'_, '_> {
    /// Forgets those that have left, and says whether all have.
    fn are_done(&mut self) -> bool {
        self.0 = std::mem::take(&mut self.0).into_iter().filter_map(|request| request.test().err()).collect();
        self.0.is_empty()
    }
}

impl Drop for Sends<'_, '_> {
    fn drop(&mut self) {
        abort_if_panicking();
    }
}

/// Lets a worker take steps until it has left or has sent much, and then waits until all that has left.
fn serve_for_a_while<'a>(worker: &mut WorkerRank<'_>, held: &'a [OnceCell<Vec<Outgoing>>], scope: &LocalScope<'a>) {
    let world = SimpleCommunicator::world();
    let mut sends = Sends(Vec::new());
    let mut held_bytes = 0;
    for cell in held {
        for Outgoing { rank, message } in cell.get_or_init(|| worker.step()) {
            held_bytes += message.len();
            sends.0.push(world.process_at_rank(*rank as i32).immediate_send(scope, &message[..]));
        }
        if worker.has_left() || held_bytes > MAX_HELD_BYTES {
            break;
        }
        wait_for(|| {
            sends.are_done();
            (deliver_some(worker) || worker.has_job()).then_some(())
        });
    }
    // The worker goes on listening, or two that wait for each other's messages to leave would wait for ever.
    wait_for(|| {
        deliver_some(worker);
        sends.are_done().then_some(())
    });
}

/// Gives a worker some of the messages that have come, and says whether there were any.
fn deliver_some(worker: &mut WorkerRank<'_>) -> bool {
    let mut has_delivered = false;
    // The first look may only make the library read what has come in.
    for (rank, message) in std::iter::from_fn(|| try_receive().or_else(try_receive)).take(MAX_MESSAGES_PER_STEP) {
        worker.receive(rank, &message);
        has_delivered = true;
    }
    has_delivered
}

impl Transport for MpiTransport {
    fn workers(&self) -> usize {
        self.workers
    }

    fn send(&mut self, worker: usize, message: &[u8]) {
        send(worker + 1, message);
    }

    fn receive(&mut self) -> Received {
        let (rank, message) = wait_for(try_receive);
        Received { worker: rank - 1, message }
    }
}

fn send(rank: usize, message: &[u8]) {
    let world = SimpleCommunicator::world();
    mpi::request::scope(|scope| {
        let mut pending = Some(world.process_at_rank(rank as i32).immediate_send(scope, message));
        wait_for(|| match pending.take()?.test() {
            Ok(status) => Some(status),
            Err(request) => {
                pending = Some(request);
                None
            }
        });
    });
}

/// A message that has come, with its sender's rank.
fn try_receive() -> Option<(usize, Vec<u8>)> {
    let arrival = SimpleCommunicator::world().any_process().immediate_matched_probe()?;
    let (message, status) = arrival.matched_receive_vec();
    Some((status.source_rank() as usize, message))
}

fn wait_for<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        // The first look may only make the library read what has come in.
        if let Some(found) = look().or_else(&mut look) {
            return found;
        }
        std::thread::sleep((started.elapsed() / SLEEP_DIVISOR).clamp(MIN_SLEEP, MAX_SLEEP));
    }
}
