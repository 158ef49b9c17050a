//! The routes for a pupil: a hint, a quiz with the check of its answers, and a worksheet.

use serde::{Deserialize, Serialize};
use sprague::teach::{Hint, Marking, Quiz};
use sprague::worksheet::WorksheetError;
use sprague::{Convention, Position, Solution, Solver, Stop};
use sprague_drawing::Sketches;

use crate::context::{Attempt, Context};
use crate::failure::{Cause, Failure};
use crate::input::{PositionRequest, check_count, convention, read_position, read_position_after, read_rules};
use crate::route::Route;
use crate::solvers::SolverKind;

/// The most positions that are checked as one question. Each question may have to wait for another player's search.
const MAX_RUN: usize = 32;

pub fn routes() -> Vec<Route> {
    vec![
        Route::new("hint", hint),
        Route::new("quiz", quiz),
        Route::new("check", check),
        Route::new("worksheet", worksheet),
    ]
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct QuizRequest {
    position: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CheckRequest {
    positions: Vec<String>,
    #[serde(default)]
    misere: bool,
    /// The indices of the positions that the pupil believes are losing.
    marked: Vec<usize>,
}

#[derive(Serialize)]
struct CheckReply {
    /// The index of the first position that the pupil got wrong.
    index: Option<usize>,
    /// The solution of that position.
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<Solution>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WorksheetRequest {
    game: String,
    #[serde(default)]
    misere: bool,
    seed: u64,
}

#[derive(Serialize)]
struct WorksheetReply {
    html: String,
}

async fn worksheet(context: Context, request: WorksheetRequest) -> Result<WorksheetReply, Failure> {
    let rules = read_rules(&request.game)?;
    let question = move |solver: &mut Solver| {
        let answer = solver.worksheet(&rules, convention(request.misere), request.seed);
        Attempt { stop: if let Err(WorksheetError::Stopped(stop)) = answer { Some(stop) } else { None }, answer }
    };
    let worksheet = context.ask(SolverKind::General, question).await;
    let worksheet = worksheet.map_err(|error| Failure::Refused(Cause::NoWorksheet(error)))?;
    Ok(WorksheetReply { html: worksheet.to_illustrated_html(&mut Sketches::default()) })
}

async fn hint(context: Context, request: PositionRequest) -> Result<Hint, Failure> {
    let position = read_position_after(&request.position, &request.moves, &context)?;
    let convention = convention(request.misere);
    let kind = SolverKind::for_position(&position, convention);
    let question = move |solver: &mut Solver| {
        let hint = solver.hint(&position, convention);
        Attempt { stop: hint.solution.stop, answer: hint }
    };
    Ok(context.ask(kind, question).await)
}

async fn quiz(_context: Context, request: QuizRequest) -> Result<Quiz, Failure> {
    let position = read_position(&request.position)?;
    position.quiz().ok_or(Failure::Refused(Cause::NoQuiz))
}

/// Finds the first position that is marked and not lost for the mover, or lost and not marked.
async fn check(context: Context, request: CheckRequest) -> Result<CheckReply, Failure> {
    check_count("positions", &request.positions)?;
    check_count("marked", &request.marked)?;
    if request.marked.iter().any(|&index| index >= request.positions.len()) {
        return Err(Cause::MarkOutOfRange.into());
    }
    let convention = convention(request.misere);
    let mut first = 0;
    while first < request.positions.len() {
        let run = read_run(&request.positions[first..])?;
        if first > 0 && context.is_out_of_time() {
            return Err(Failure::Refused(Cause::Unsettled { position: run[0].argument(), stop: Stop::Time }));
        }
        let next = first + run.len();
        let marked = request.marked.iter().filter_map(|index| index.checked_sub(first)).collect();
        let marking = check_marks(&context, run, marked, convention).await;
        if let Marking::Wrong { index, solution } = marking {
            return Ok(CheckReply { index: Some(first + index), solution: Some(solution) });
        }
        if let Marking::Unsettled { solution: Solution { position, stop: Some(stop), .. } } = marking {
            return Err(Failure::Refused(Cause::Unsettled { position, stop }));
        }
        first = next;
    }
    Ok(CheckReply { index: None, solution: None })
}

/// Reads the first of some positions, and those after it that can go to its solver as one question.
///
/// A position that cannot be read ends the run, so that a wrong mark before it is reported first. So does one of
/// another game, since a solver keeps the search of only one game from slice to slice.
fn read_run(texts: &[String]) -> Result<Vec<Position>, Cause> {
    let mut run = vec![read_position(&texts[0])?];
    let game = run[0].game();
    for text in texts.iter().take(MAX_RUN).skip(1) {
        match read_position(text) {
            Ok(position) if position.game() == game => run.push(position),
            _ => break,
        }
    }
    Ok(run)
}

async fn check_marks(context: &Context, run: Vec<Position>, marked: Vec<usize>, convention: Convention) -> Marking {
    let hardest = run.iter().find(|position| position.needs_large_tables()).unwrap_or(&run[0]);
    let kind = SolverKind::for_position(hardest, convention);
    let question = move |solver: &mut Solver| {
        let marking = solver.check_marks(&run, &marked, convention);
        let stop = match &marking {
            Marking::Unsettled { solution } => solution.stop,
            _ => None,
        };
        Attempt { answer: marking, stop }
    };
    context.ask(kind, question).await
}
