//! `solve --cluster`. With the feature `mpi` these run real ranks of Open MPI, on loopback alone.

#[cfg(not(feature = "mpi"))]
#[test]
fn a_build_without_mpi_says_how_to_get_it() {
    let run = crate::run("solve sprouts 5 --cluster");
    assert!(run.code == 2 && run.out.is_empty() && run.err.contains("--features mpi"), "{}", run.err);
}

#[cfg(all(feature = "mpi", target_os = "linux"))]
mod ranks {
    use std::process::{Command, Stdio};
    use std::time::Duration;

    use serde_json::Value;

    use crate::{Run, finish, folder, json, path};

    const LAUNCH: &str = "--allow-run-as-root --oversubscribe --bind-to none --mca plm isolated \
                          --mca oob_tcp_if_include lo --mca pml ob1";
    const SHARED_MEMORY: &str = "--mca btl self,vader";
    const TCP: &str = "--mca btl self,tcp --mca btl_tcp_if_include lo --mca mpi_yield_when_idle 1";

    fn mpirun(ranks: usize, transport: &str, args: &str) -> Command {
        let mut command = Command::new("mpirun");
        command.current_dir(path("")).env("HWLOC_COMPONENTS", "-gl,-opencl");
        command.args(format!("{LAUNCH} {transport} -n {ranks}").split_whitespace()).arg(env!("CARGO_BIN_EXE_sprague"));
        command.args(format!("solve {args} --cluster --json --memory 1G").split_whitespace());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn answer(run: &Run, code: i32) -> Value {
        assert_eq!((run.code, run.out.lines().count()), (code, 1), "{}", run.err);
        run.json_lines().remove(0)
    }

    #[test]
    fn any_number_of_ranks_gives_the_right_winner_and_a_proof_that_verifies() {
        let proof = folder("ranks") + "/proof";
        for (ranks, threads) in [(1, 1), (2, 2), (3, 1), (5, 1)] {
            for transport in [SHARED_MEMORY, TCP] {
                for (start, winner) in
                    [("13", "second"), ("16", "first"), ("9 --misere", "second"), ("10 --misere", "first")]
                {
                    let args = format!("sprouts {start} --threads {threads} --proof {proof}");
                    let answer = answer(&finish(mpirun(ranks, transport, &args), b""), 0);
                    assert_eq!([&answer["winner"], &json(&format!("verify {proof}"))["winner"]], [winner; 2], "{args}");
                    std::fs::remove_file(path(&proof)).unwrap();
                }
            }
        }
    }

    #[test]
    fn budgets_batches_and_bad_input_work_as_on_one_machine() {
        let run = |args: &str, input: &[u8]| finish(mpirun(3, SHARED_MEMORY, args), input);
        let unknown = run("sprouts 63 --time-limit 2500ms", b"");
        assert!(answer(&unknown, 3)["winner"] == "unknown" && unknown.err.contains("lands settled"), "{}", unknown.err);
        let batch = run("--batch -", b"sprouts 12\nnim 3 5 7\nsprouts 11 + nim 1\n").json_lines();
        assert_eq!(batch.iter().map(|line| &line["winner"]).collect::<Vec<_>>(), ["second", "first", "second"]);
        let bad = run("sprouts 1x", b"");
        assert!(bad.code == 2 && bad.err.matches("error").count() == 1, "{}", bad.err);
    }

    /// The process of a rank that this launcher has started.
    fn process_of(launcher: u32, rank: usize) -> String {
        let tasks = std::fs::read_dir(format!("/proc/{launcher}/task")).unwrap();
        let children: String =
            tasks.map(|task| std::fs::read_to_string(task.unwrap().path().join("children")).unwrap()).collect();
        let is_rank = |id: &&str| {
            let variables = std::fs::read(format!("/proc/{id}/environ")).unwrap();
            variables.split(|&byte| byte == 0).any(|pair| pair == format!("OMPI_COMM_WORLD_RANK={rank}").as_bytes())
        };
        children.split_whitespace().find(is_rank).unwrap().to_owned()
    }

    #[test]
    fn after_a_lost_rank_or_a_signal_the_same_command_goes_on() {
        for (signal, rank) in [("-KILL", Some(2)), ("-KILL", Some(0)), ("-TERM", None)] {
            let (store, proof) = (folder("lost-rank"), "lost-rank/proof");
            let (args, log) =
                (format!("sprouts 21 --threads 1 --store {store} --proof {proof}"), path(&store).join("results.log"));
            let mut launcher = mpirun(3, SHARED_MEMORY, &args).spawn().unwrap();
            while std::fs::metadata(&log).map_or(0, |file| file.len()) < 20_000 {
                std::thread::sleep(Duration::from_millis(10));
            }
            let mut written = std::fs::read(&log).unwrap();
            written.truncate(written.iter().rposition(|&byte| byte == b'\n').unwrap());
            let victim = rank.map_or(launcher.id().to_string(), |rank| process_of(launcher.id(), rank));
            assert!(Command::new("sh").args(["-c", &format!("kill {signal} {victim}")]).status().unwrap().success());
            assert!(!launcher.wait().unwrap().success() && !path(proof).exists());

            assert_eq!(answer(&finish(mpirun(3, SHARED_MEMORY, &args), b""), 0)["winner"], "first");
            assert!(std::fs::read(&log).unwrap().starts_with(&written));
            assert_eq!(json(&format!("verify {proof}"))["winner"], "first");
        }
    }
}
