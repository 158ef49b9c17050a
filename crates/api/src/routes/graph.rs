//! The route that draws the graph or the tree of a position.

use serde::{Deserialize, Serialize};
use sprague::graph::Shape;
use sprague::{Convention, Position, Solver};
use sprague_drawing::Sketches;

use crate::context::{Attempt, Context};
use crate::failure::Failure;
use crate::input::{GivenMove, convention, read_position_after};
use crate::route::Route;
use crate::solvers::SolverKind;

/// The most positions of a graph whose positions need a long search, and so may each need a drawing.
const MAX_DRAWN_POSITIONS: usize = 30;

pub fn routes() -> Vec<Route> {
    vec![Route::new("graph", graph)]
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GraphRequest {
    position: String,
    #[serde(default)]
    misere: bool,
    #[serde(default)]
    moves: Vec<GivenMove>,
    #[serde(default)]
    tree: bool,
    max_positions: Option<usize>,
}

#[derive(Serialize)]
pub struct GraphReply {
    svg: String,
}

/// What to draw a graph of.
pub struct Subject {
    pub position: Position,
    pub convention: Convention,
    pub is_tree: bool,
    pub max_positions: usize,
}

async fn graph(context: Context, request: GraphRequest) -> Result<GraphReply, Failure> {
    let subject = Subject {
        position: read_position_after(&request.position, &request.moves, &context)?,
        convention: convention(request.misere),
        is_tree: request.tree,
        max_positions: request.max_positions.unwrap_or(usize::MAX),
    };
    draw(&context, subject, Sketches::default()).await
}

pub async fn draw(context: &Context, subject: Subject, mut sketches: Sketches) -> Result<GraphReply, Failure> {
    let Subject { position, convention, is_tree, mut max_positions } = subject;
    if position.needs_large_tables() {
        max_positions = max_positions.min(MAX_DRAWN_POSITIONS);
    }
    let shape = if is_tree { Shape::Tree } else { Shape::Merged };
    let kind = SolverKind::for_position(&position, convention);
    let question = move |solver: &mut Solver| {
        let graph = solver.graph_to_draw(&position, convention, shape, max_positions);
        Attempt { stop: graph.as_ref().ok().and_then(|graph| graph.stop), answer: graph }
    };
    let graph = context.ask(kind, question).await.map_err(Failure::refused)?;
    Ok(GraphReply { svg: graph.to_illustrated_svg(&mut sketches).map_err(Failure::refused)? })
}
