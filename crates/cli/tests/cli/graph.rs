//! `graph`.

use crate::common::run;

/// How often the pattern occurs in the graph.
fn count(args: &str, pattern: &str) -> usize {
    run(&format!("graph {args}")).out.matches(pattern).count()
}

#[test]
fn the_graph_merges_what_the_tree_repeats() {
    assert_eq!(count("subtraction:1,3 11", "class="), 12);
    assert_eq!(count("subtraction:1,3 11", "class=\"second\""), 6);
    assert_eq!(count("subtraction:1,3 11", "penwidth"), 11);
    // The tree of a heap of n has T(n) = 1 + T(n - 1) + T(n - 3) nodes. Its picture has two more, in the legend.
    assert_eq!(count("subtraction:1,3 11 --tree", "class="), 128);
    assert_eq!(count("subtraction:1,3 11 --tree --svg", "<g class="), 128 + 2);
    assert_eq!(count("nim 2 2", "class="), 6);
}

#[test]
fn what_cannot_be_drawn_is_refused_with_the_reason() {
    for (args, reason) in [
        ("nim 10^100", "such as `nim 1 2 3`"),
        ("subtraction:1,2 30 --tree", "has 3524577 positions"),
        ("nim 600 --memory 12M", "memory cap"),
        ("poker-nim 1 / 1 0 --tree", "no end"),
        ("nim 1 -o graph.png", ".png"),
        ("nim 1 -o no-such-folder/graph.svg", "cannot write"),
    ] {
        run(&format!("graph {args}")).assert_failed(reason);
    }
}

#[test]
fn a_picture_that_would_be_too_large_has_the_first_moves_and_says_so() {
    let run = run("graph nim 9 12 15 --svg");
    assert_eq!(run.code, 0);
    assert!(run.out.contains("winning replies") && run.err.contains("DOT takes more"), "{}", run.err);
}

#[test]
fn a_worksheet_is_written_to_its_file_or_refused_with_the_reason() {
    let file = crate::common::empty_folder("worksheet") + "/sheet.html";
    assert_eq!(run(&format!("worksheet sprouts --seed 5 -o {file}")).code, 0);
    assert_eq!(
        std::fs::read_to_string(crate::common::scratch_path(&file)).unwrap(),
        run("worksheet sprouts --seed 5").out
    );
    for (args, reason) in
        [("nim -o sheet.pdf", ".html"), ("subtraction:500", "no small position"), ("nim --seed x", "--seed")]
    {
        run(&format!("worksheet {args}")).assert_failed(reason);
    }
}
