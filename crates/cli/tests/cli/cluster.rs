//! `solve --cluster`. With the feature `mpi` these run real ranks of Open MPI, on loopback alone.

#[cfg(not(feature = "mpi"))]
#[test]
fn a_build_without_mpi_says_how_to_get_it() {
    let run = crate::common::run("solve sprouts 5 --cluster");
    run.assert_failed("--features mpi");
    assert_eq!(run.out, "");
}

#[cfg(all(feature = "mpi", target_os = "linux"))]
mod ranks {
    use std::fs;
    use std::process::Command;

    use rustix::process::Signal;
    use serde_json::Value;

    use crate::common::{
        Run, assert_contains, empty_folder, json, piped_command, run_command, scratch_path, send_signal, string,
        wait_for_bytes,
    };

    /// The flags that keep `mpirun` on this machine, and let it start more ranks than there are cores.
    const LAUNCH_FLAGS: &str = "--allow-run-as-root --oversubscribe --bind-to none --mca plm isolated \
                                --mca oob_tcp_if_include lo --mca pml ob1";

    /// The flags that make the ranks talk through shared memory.
    const SHARED_MEMORY: &str = "--mca btl self,vader";

    /// The flags that make the ranks talk through TCP on loopback.
    const TCP: &str = "--mca btl self,tcp --mca btl_tcp_if_include lo --mca mpi_yield_when_idle 1";

    fn mpirun(ranks: usize, transport: &str, args: &str) -> Command {
        let mut command = piped_command("mpirun");
        command.env("HWLOC_COMPONENTS", "-gl,-opencl");
        command.args(format!("{LAUNCH_FLAGS} {transport} -n {ranks}").split_whitespace());
        command.arg(env!("CARGO_BIN_EXE_sprague"));
        command.args(format!("solve {args} --cluster --json --memory 1G").split_whitespace());
        command
    }

    /// The one answer of a job, given the exit code that it must have.
    fn answer(run: &Run, code: i32) -> Value {
        assert_eq!(run.code, code, "{}", run.err);
        assert_eq!(run.out.lines().count(), 1, "{}", run.err);
        run.json_lines().remove(0)
    }

    #[test]
    fn any_number_of_ranks_gives_the_right_winner_and_a_proof_that_verifies() {
        let proof = empty_folder("ranks") + "/proof";
        let starts = [("13", "second"), ("16", "first"), ("9 --misere", "second"), ("10 --misere", "first")];
        for (ranks, threads) in [(1, 1), (2, 2), (3, 1), (5, 1)] {
            for transport in [SHARED_MEMORY, TCP] {
                for (start, winner) in starts {
                    let args = format!("sprouts {start} --threads {threads} --proof {proof}");
                    let run = run_command(mpirun(ranks, transport, &args), b"");
                    assert_eq!(answer(&run, 0)["winner"], winner, "{args}");
                    assert_eq!(json(&format!("verify {proof}"))["winner"], winner, "{args}");
                    fs::remove_file(scratch_path(&proof)).unwrap();
                }
            }
        }
    }

    #[test]
    fn budgets_batches_and_bad_input_work_as_on_one_machine() {
        let run = |args: &str, input: &[u8]| run_command(mpirun(3, SHARED_MEMORY, args), input);

        let out_of_time = run("sprouts 63 --time-limit 2500ms", b"");
        assert_eq!(answer(&out_of_time, 3)["winner"], "unknown");
        assert_contains(&out_of_time.err, "positions settled");

        let answers = run("--batch -", b"sprouts 12\nnim 3 5 7\nsprouts 11 + nim 1\n").json_lines();
        let winners: Vec<&str> = answers.iter().map(|answer| string(&answer["winner"])).collect();
        assert_eq!(winners, ["second", "first", "second"]);

        let bad_input = run("sprouts 1x", b"");
        assert_eq!(bad_input.code, 2);
        assert_eq!(bad_input.err.matches("error").count(), 1, "{}", bad_input.err);
    }

    /// The id of the process that a launcher has started for a rank.
    fn process_of_rank(launcher: u32, rank: usize) -> u32 {
        let wanted = format!("OMPI_COMM_WORLD_RANK={rank}");
        for task in fs::read_dir(format!("/proc/{launcher}/task")).unwrap() {
            let children = fs::read_to_string(task.unwrap().path().join("children")).unwrap();
            for child in children.split_whitespace() {
                let environment = fs::read(format!("/proc/{child}/environ")).unwrap();
                if environment.split(|&byte| byte == 0).any(|variable| variable == wanted.as_bytes()) {
                    return child.parse().unwrap();
                }
            }
        }
        panic!("the launcher has no rank {rank}");
    }

    #[test]
    fn after_a_lost_rank_or_a_signal_the_same_command_goes_on() {
        // Where no rank is named, the launcher gets the signal.
        for (signal, rank) in [(Signal::KILL, Some(2)), (Signal::KILL, Some(0)), (Signal::TERM, None)] {
            let store = empty_folder("lost-rank");
            let proof = format!("{store}/proof");
            let log = scratch_path(&store).join("results.log");
            // The launcher passes a signal on only after a second, so the search must take far longer than that.
            let args = format!("sprouts 33 --threads 1 --store {store} --proof {proof}");

            let mut launcher = mpirun(3, SHARED_MEMORY, &args).spawn().unwrap();
            wait_for_bytes(&log, 20_000);
            let mut whole_lines = fs::read(&log).unwrap();
            whole_lines.truncate(whole_lines.iter().rposition(|&byte| byte == b'\n').unwrap());
            match rank {
                Some(rank) => send_signal(process_of_rank(launcher.id(), rank), signal),
                None => send_signal(launcher.id(), signal),
            }
            assert!(!launcher.wait().unwrap().success());
            assert!(!scratch_path(&proof).exists());

            let rerun = run_command(mpirun(3, SHARED_MEMORY, &args), b"");
            assert_eq!(answer(&rerun, 0)["winner"], "first");
            assert!(fs::read(&log).unwrap().starts_with(&whole_lines));
            assert_eq!(json(&format!("verify {proof}"))["winner"], "first");
        }
    }
}
