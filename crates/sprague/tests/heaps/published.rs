//! Replays files of reference values.

use sprague::table::Request;
use sprague::{Budget, Convention, Query, Solver};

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
