//! The routes that solve or explain one position of any game.

use serde::Deserialize;
use sprague::explain::Explanation;
use sprague::{Query, Solution, Solver};

use crate::context::{Attempt, Context};
use crate::failure::Failure;
use crate::input::{PositionRequest, convention, read_position, read_position_after};
use crate::route::Route;
use crate::solvers::SolverKind;

pub fn routes() -> Vec<Route> {
    vec![Route::new("solve", solve), Route::new("explain", explain)]
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SolveRequest {
    position: String,
    #[serde(default)]
    misere: bool,
    #[serde(default)]
    nimber: bool,
    #[serde(default)]
    all_moves: bool,
}

async fn solve(context: Context, request: SolveRequest) -> Result<Solution, Failure> {
    let position = read_position(&request.position)?;
    let mut query = Query::new(convention(request.misere));
    query.nimber = request.nimber;
    query.all_moves = request.all_moves;
    Ok(context.solve(&position, query).await)
}

async fn explain(context: Context, request: PositionRequest) -> Result<Explanation, Failure> {
    let position = read_position_after(&request.position, &request.moves, &context)?;
    let convention = convention(request.misere);
    let kind = SolverKind::for_position(&position, convention);
    let question = move |solver: &mut Solver| {
        let explanation = solver.explain(&position, convention);
        Attempt { stop: explanation.solution.stop, answer: explanation }
    };
    Ok(context.ask(kind, question).await)
}
