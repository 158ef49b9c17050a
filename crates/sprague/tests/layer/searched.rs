//! A game of one's own, through the adapter, against the same game from the catalogue.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use sprague::graph::Shape;
use sprague::play::Match;
use sprague::search::{Component, Game, Notation};
use sprague::table::Request;
use sprague::{Convention, ParseError, Position, Query, Rules, Solution, Stop, Winner};

use crate::{CONVENTIONS, position, solver};

/// Knocks down one of `amounts` pins side by side. With 1 and 2 it is Kayles, and with 2 alone Dawson's Kayles.
#[derive(Default)]
struct Pins {
    amounts: &'static [u8],
    /// While this is set, the rules fail on a row of 3.
    is_broken: Arc<AtomicBool>,
    has_failed: Arc<AtomicBool>,
}

#[derive(Clone)]
struct Row([u8; 1]);

impl Component for Row {
    fn key(&self) -> &[u8] {
        &self.0
    }

    fn from_key(key: &[u8]) -> Self {
        Self([key[0]])
    }
}

fn rows(sizes: impl IntoIterator<Item = u8>) -> Vec<Row> {
    sizes.into_iter().filter(|&size| size > 0).map(|size| Row([size])).collect()
}

impl Game for Pins {
    type Component = Row;
    type Scratch = ();

    fn options(&self, row: &Row, _: &mut (), mut visit: impl FnMut(&[Row]) -> ControlFlow<()>) -> ControlFlow<()> {
        let [size] = row.0;
        if size == 3 && self.is_broken.load(Ordering::Relaxed) {
            self.has_failed.store(true, Ordering::Relaxed);
            return ControlFlow::Continue(());
        }
        for rest in self.amounts.iter().filter_map(|&amount| size.checked_sub(amount)) {
            for left in 0..=rest {
                visit(&rows([left, rest - left]))?;
            }
        }
        ControlFlow::Continue(())
    }

    fn has_failed(&self) -> bool {
        self.has_failed.load(Ordering::Relaxed)
    }
}

impl Notation for Pins {
    fn name(&self) -> String {
        "pins".to_owned()
    }

    fn read(&self, text: &str) -> Result<Vec<Row>, ParseError> {
        let sizes: Result<Vec<u8>, _> = text.split_whitespace().map(str::parse).collect();
        sizes.map(rows).map_err(|_| ParseError::new("these are not rows", 0..text.len()))
    }

    fn write(&self, position: &[Row]) -> String {
        let sizes: Vec<String> = position.iter().map(|row| row.0[0].to_string()).collect();
        if sizes.is_empty() { "0".to_owned() } else { sizes.join(" ") }
    }

    fn heap(&self, size: u64) -> Option<Vec<Row>> {
        Some(rows([size.try_into().ok()?]))
    }
}

fn pins(amounts: &'static [u8]) -> Rules {
    Rules::searched(Pins { amounts, ..Pins::default() })
}

fn everything(convention: Convention) -> Query {
    let mut query = Query::new(convention);
    query.nimber = true;
    query.all_moves = true;
    query
}

/// The distinct positions that the moves of a solution leave, each as its rising rows.
fn options(solution: &Solution) -> BTreeSet<Vec<u8>> {
    let sorted_rows = |text: String| {
        let mut sizes: Vec<u8> = text.split(' ').map(|size| size.parse().unwrap()).filter(|&size| size > 0).collect();
        sizes.sort_unstable();
        sizes
    };
    solution.moves.iter().map(|found| sorted_rows(found.to.argument())).collect()
}

#[test]
fn it_is_solved_like_the_built_in_game() {
    let rules = pins(&[1, 2]);
    let mut random = fastrand::Rng::with_seed(14);
    for convention in CONVENTIONS {
        let mut our_solver = solver();
        let mut their_solver = solver();
        for _ in 0..40 {
            let text = format!("{} {}", random.u8(0..14), random.u8(0..9));
            let ours = our_solver.solve(&rules.position(&text).unwrap(), everything(convention));
            let theirs = their_solver.solve(&position(&format!("kayles {text}")), everything(convention));
            assert_eq!(ours.winner, theirs.winner, "{text}");
            assert_eq!(ours.nimber, theirs.nimber, "{text}");
            assert_eq!(options(&ours), options(&theirs), "{text}");
        }
    }
}

#[test]
fn it_is_added_to_other_games() {
    let rules = pins(&[1, 2]);
    for convention in CONVENTIONS {
        let mut solver = solver();
        for size in 0..9 {
            let others = "wythoff 2 3 + sprouts 3 + nim 2";
            let ours = solver.solve(&rules.position(&format!("{size} + {others}")).unwrap(), Query::new(convention));
            let theirs = solver.solve(&position(&format!("kayles {size} + {others}")), Query::new(convention));
            assert_eq!(ours.winner, theirs.winner, "{size}");
            assert_eq!(ours.moves.is_empty(), theirs.moves.is_empty(), "{size}");
            for found in &ours.moves {
                assert_eq!(solver.solve(&found.to, Query::new(convention)).winner, Winner::Second, "{size}");
            }
        }
    }
}

#[test]
fn two_games_with_one_name_neither_cancel_nor_share_results() {
    let kayles = pins(&[1, 2]);
    let dawson = pins(&[2]);
    for convention in CONVENTIONS {
        let mut solver = solver();
        for size in 1..10 {
            let parts = [&kayles, &dawson].map(|rules| rules.position(&size.to_string()).unwrap());
            let ours = solver.solve(&Position::sum(&parts).unwrap(), everything(convention));
            let theirs =
                solver.solve(&position(&format!("kayles {size} + dawsons-kayles {size}")), everything(convention));
            assert_eq!(ours.winner, theirs.winner, "{size}");
            assert_eq!(ours.nimber, theirs.nimber, "{size}");
        }
    }
}

#[test]
fn it_has_the_table_and_the_graph_of_the_built_in_game() {
    let rules = pins(&[1, 2]);
    for convention in CONVENTIONS {
        let mut request = Request::default();
        request.convention = convention;
        request.to = Some(12u8.into());
        for heaps in [None, Some(2)] {
            request.heaps = heaps;
            let ours = solver().table(&rules, &request).unwrap();
            let theirs = solver().table(&"kayles".parse().unwrap(), &request).unwrap();
            assert_eq!(ours.values, theirs.values);
            assert_eq!(ours.losing, theirs.losing);
        }
        let nodes = |start: Position| -> BTreeSet<String> {
            let graph = solver().graph(&start, convention, Shape::Merged).unwrap();
            graph.nodes.iter().map(|node| format!("{} {}", node.label, node.winner)).collect()
        };
        assert_eq!(nodes(rules.position("6").unwrap()), nodes(position("kayles 6")));
    }
}

#[test]
fn it_is_explained_and_played() {
    let start = pins(&[1, 2]).position("5").unwrap();
    let mut solver = solver();
    let explanation = solver.explain(&start, Convention::Normal);
    let ids: Vec<&str> = explanation.sections.iter().map(|section| section.id).collect();
    assert_eq!(ids, ["words", "work-back", "options", "this-position"]);
    assert_eq!(explanation.solution.moves[0].description, "5 to 2 2");
    assert_eq!(start.read_move("  5 TO 1,3").unwrap().to.argument(), "1 3");
    assert!(start.read_move("5 to 1").is_err());

    let mut game = Match::new(start, Convention::Normal);
    while let Some(choice) = solver.choose(game.position(), game.convention()) {
        game.play(choice.chosen);
    }
    assert_eq!(game.result(&mut solver), Some(Winner::First));
}

#[test]
fn rules_that_fail_leave_nothing_wrong_behind() {
    for convention in CONVENTIONS {
        let game = Pins { amounts: &[1, 2], ..Pins::default() };
        let is_broken = game.is_broken.clone();
        let has_failed = game.has_failed.clone();
        let rules = Rules::searched(game);
        let mut solver = solver();

        is_broken.store(true, Ordering::Relaxed);
        let failed = solver.solve(&rules.position("3 7").unwrap(), everything(convention));
        assert_eq!(failed.stop, Some(Stop::Rules));
        assert_eq!(failed.winner, Winner::Unknown);

        is_broken.store(false, Ordering::Relaxed);
        has_failed.store(false, Ordering::Relaxed);
        let mut reference = crate::solver();
        for size in 0..9 {
            let ours = solver.solve(&rules.position(&format!("3 {size}")).unwrap(), everything(convention));
            let theirs = reference.solve(&position(&format!("kayles 3 {size}")), everything(convention));
            assert_eq!(ours.winner, theirs.winner, "{size}");
            assert_eq!(options(&ours), options(&theirs), "{size}");
        }
    }
}
