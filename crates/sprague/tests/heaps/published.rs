//! Replays files of reference values.

use sprague::table::{Request, Table, Values};
use sprague::{Budget, Convention, Query, Solver, Winner};

fn rows(file: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(format!("{}/{file}", std::env::var("SPRAGUE_DATA").unwrap())).unwrap();
    let rows: Vec<_> = text
        .lines()
        .filter(|line| !line.starts_with('#'))
        .map(|line| line.split('\t').map(String::from).collect())
        .collect();
    assert!(!rows.is_empty());
    rows
}

#[test]
#[ignore = "needs SPRAGUE_DATA"]
fn subtraction_periods() {
    for row in rows("subtraction-periods.tsv") {
        let [normal, misere] = [Convention::Normal, Convention::Misere].map(|convention| {
            let mut request = Request::default();
            (request.convention, request.summary) = (convention, true);
            Solver::new(Budget::default()).table(&format!("subtraction:{}", row[0]).parse().unwrap(), &request).unwrap()
        });
        let periods = [normal.period, normal.losing_period, misere.losing_period].map(|period| period.expect(&row[0]));
        assert_eq!(
            periods.map(|period| [period.preperiod.to_string(), period.length.to_string()]).concat(),
            row[1..],
            "{}",
            row[0]
        );
    }
}

#[test]
#[ignore = "needs SPRAGUE_DATA"]
fn wythoff_values() {
    let (mut solver, mut query) = (Solver::new(Budget::default()), Query::default());
    query.nimber = true;
    for row in rows("wythoff-values.tsv") {
        let solution = solver.solve(&format!("wythoff {} {}", row[0], row[1]).parse().unwrap(), query);
        assert_eq!(solution.nimber.unwrap().to_string(), row[2], "{row:?}");
    }
}

fn table(game: &str, convention: Convention, to: Option<usize>) -> Table {
    let mut request = Request::default();
    (request.convention, request.to, request.summary) = (convention, to.map(Into::into), to.is_none());
    let name = if game.starts_with(char::is_numeric) { format!("octal:{game}") } else { game.to_owned() };
    Solver::new(Budget::default()).table(&name.parse().unwrap(), &request).unwrap()
}

#[test]
#[ignore = "needs SPRAGUE_DATA"]
fn octal_periods() {
    for row in rows("octal-periods.tsv").iter().filter(|row| row[2].parse::<u64>().unwrap() < 20_000_000) {
        let period = table(&row[0], Convention::Normal, None).period.expect(&row[0]);
        assert_eq!([period.length.to_string(), period.preperiod.to_string()], row[1..], "{}", row[0]);
    }
}

#[test]
#[ignore = "needs SPRAGUE_DATA"]
fn heap_values() {
    for row in rows("heap-values.tsv") {
        let values: Vec<u32> = row[1].split(',').map(|value| value.parse().unwrap()).collect();
        let found = table(&row[0], Convention::Normal, Some(values.len() - 1)).values;
        assert_eq!(found, Some(Values::Heaps(values)), "{}", row[0]);
    }
}

#[test]
#[ignore = "needs SPRAGUE_DATA"]
fn misere_heaps() {
    for row in rows("misere-heaps.tsv") {
        let last = |convention| table(&row[0], convention, Some(row[1].parse().unwrap()));
        let tables = [Convention::Normal, Convention::Misere].map(last);
        assert_eq!(tables.each_ref().map(|table| table.last.as_ref().unwrap().to_string()), row[2..4], "{row:?}");
        let position = format!("{} {}", tables[0].game, row[1]).parse().unwrap();
        let winner = Solver::new(Budget::default()).solve(&position, Query::new(Convention::Misere)).winner;
        assert_eq!(winner, Winner::when_mover_wins(row[3] != "0"), "{row:?}");
    }
}
