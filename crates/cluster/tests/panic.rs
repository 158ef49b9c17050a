//! A panic on one rank of a real job of Open MPI, on loopback. The test starts itself as the ranks.

#![cfg(all(feature = "mpi", target_os = "linux"))]

use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{env, thread};

use sprague_cluster::mpi::World;
use sprague_cluster::{CoordinatorRank, WorkerRank};
use sprague_core::Budget;
use sprague_search::Solver;
use sprague_search::distributed::Distribute;
use sprague_sprouts::{Position, Sprouts};

/// The flags that keep `mpirun` on this machine.
const LAUNCH_FLAGS: &str = "--allow-run-as-root --oversubscribe --bind-to none --mca plm isolated \
                            --mca oob_tcp_if_include lo --mca pml ob1 --mca btl self,vader -n 3";
/// The variable that tells the ranks which of them is to panic.
const PANICKING_RANK: &str = "SPRAGUE_PANICKING_RANK";
/// A job that has not ended by then is taken to hang.
const PATIENCE: Duration = Duration::from_secs(60);

fn run_as_rank(panicking_rank: usize) {
    let world = World::join().unwrap();
    let new_solver = || {
        assert_ne!(world.rank, panicking_rank, "this rank is meant to panic");
        Solver::new(Sprouts, &Budget::default())
    };
    let spell = |_: &[u8]| String::new();
    if world.rank > 0 {
        return world.serve(WorkerRank::new("", world.rank, world.ranks - 1, |_| new_solver().into_worker(spell)));
    }
    let pool = Arc::new(Mutex::new(CoordinatorRank::new(world.transport(), "").unwrap()));
    let mut solver = new_solver();
    solver.coordinate(pool, spell);
    solver.mover_wins(Position::start(63).lands(), 0).unwrap();
}

#[test]
fn a_panic_on_any_rank_ends_the_job() {
    if let Ok(rank) = env::var(PANICKING_RANK) {
        return run_as_rank(rank.parse().unwrap());
    }
    for rank in ["0", "2"] {
        let mut launcher = Command::new("mpirun");
        launcher.env("HWLOC_COMPONENTS", "-gl,-opencl").env(PANICKING_RANK, rank);
        launcher.args(LAUNCH_FLAGS.split_whitespace()).arg(env::current_exe().unwrap());
        let mut launcher = launcher.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let started = Instant::now();
        while launcher.try_wait().unwrap().is_none() && started.elapsed() < PATIENCE {
            thread::sleep(Duration::from_millis(50));
        }
        let _ = launcher.kill();
        assert_eq!(launcher.wait().unwrap().code(), Some(101));
    }
}
