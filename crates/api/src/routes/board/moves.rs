//! The routes that make or suggest moves on the board.

use serde::{Deserialize, Serialize};
use sprague::play::Strength;
use sprague::{Convention, Winner};
use sprague_drawing::board::{Effect, Game, Turn};
use sprague_drawing::{Aim, SNAP, Step, Way};
use sprague_sprouts::Spot;

use super::request::BoardRequest;
use super::screen::{ScreenPoint, ScreenShape, point_to_screen, points_from_screen, points_to_screen};
use super::view::View;
use crate::context::Context;
use crate::failure::{Cause, Failure};

/// The furthest that a stroke may miss a spot by, with a finger on a small screen. No disc is larger either.
const MAX_SNAP: f64 = 100.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoveRequest {
    board: BoardRequest,
    step: Option<String>,
    stroke: Option<Vec<ScreenPoint>>,
    snap: Option<f64>,
    radius: Option<f64>,
}

/// A player's move, if there is one, and the strength at which the engine answers it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TurnRequest {
    board: BoardRequest,
    step: Option<String>,
    stroke: Option<Vec<ScreenPoint>>,
    snap: Option<f64>,
    radius: Option<f64>,
    #[serde(default)]
    strength: Strength,
}

/// The game after a move.
#[derive(Serialize)]
pub struct MoveReply {
    #[serde(flatten)]
    view: View,
    /// The picture with the new line, before it relaxed.
    drawn: ScreenShape,
    /// For the engine's move, who wins the position that it was made in. It is `unknown` for a guess.
    #[serde(skip_serializing_if = "Option::is_none")]
    winner: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SuggestionRequest {
    board: BoardRequest,
    #[serde(default)]
    misere: bool,
    #[serde(default)]
    strength: Strength,
}

/// The move that the engine would make.
#[derive(Serialize)]
pub struct SuggestionReply {
    step: String,
    written: String,
    words: String,
    curve: Option<Vec<ScreenPoint>>,
    /// Who wins the present position. It is `unknown` for a guess.
    winner: String,
    ends: [Spot; 2],
    effect: Effect,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WaysRequest {
    board: BoardRequest,
    ends: [Spot; 2],
    #[serde(default)]
    enclosed: Vec<Spot>,
}

#[derive(Serialize)]
pub struct WaysReply {
    ways: Vec<ListedWay>,
}

#[derive(Serialize)]
struct ListedWay {
    step: String,
    words: String,
    curve: Vec<ScreenPoint>,
    splits: bool,
}

/// A player's move as a request gives it.
enum PlayerMove {
    Step(String),
    Stroke { points: Vec<ScreenPoint>, aim: Aim },
}

/// The step that the engine has chosen.
struct EngineStep {
    step: Step,
    /// Who wins the position that the step is made in.
    winner: Winner,
}

/// Makes a player's move.
pub async fn make_move(context: Context, request: MoveRequest) -> Result<MoveReply, Failure> {
    let mut game = request.board.open(&context).await?;
    let player_move = PlayerMove::read(request.step, request.stroke, aim(request.snap, request.radius))?;
    player_move.ok_or(Cause::StepOrStroke)?.make(&mut game)?;
    Ok(relax_and_show(&mut game, &request.board))
}

/// Makes a player's move and then the engine's. The first is sent ahead, so that it shows while the engine thinks.
pub async fn turn(mut context: Context, request: TurnRequest) -> Result<MoveReply, Failure> {
    let board = &request.board;
    let mut game = board.open(&context).await?;
    if let Some(player_move) = PlayerMove::read(request.step, request.stroke, aim(request.snap, request.radius))? {
        player_move.make(&mut game)?;
        let reply = relax_and_show(&mut game, board);
        if game.is_over() {
            return Ok(reply);
        }
        context.send_partial(reply).await;
    }
    let chosen = choose_step(&mut context, &game, board.convention(), request.strength).await?;
    game.draw_roomily(&chosen.step)?;
    let mut reply = relax_and_show(&mut game, board);
    reply.winner = Some(chosen.winner.to_string());
    Ok(reply)
}

/// Says which move the engine would make, without making it.
pub async fn reply(mut context: Context, request: SuggestionRequest) -> Result<SuggestionReply, Failure> {
    let mut game = request.board.open(&context).await?;
    let convention = if request.misere { Convention::Misere } else { request.board.convention() };
    let chosen = choose_step(&mut context, &game, convention, request.strength).await?;
    let turn = game.describe(&chosen.step);
    let curve = game.picture().roomy_route(&chosen.step);
    // Only the drawn line tells which side it goes around.
    let drawn = game.draw(&chosen.step).ok().and_then(|()| game.history().last());
    let Turn { written, words, .. } = drawn.unwrap_or(&turn).clone();
    Ok(SuggestionReply {
        step: turn.step,
        written,
        words,
        curve: curve.as_deref().map(points_to_screen),
        winner: chosen.winner.to_string(),
        ends: turn.ends,
        effect: turn.effect,
    })
}

/// Lists the lines between two spots, for a player who picks a move instead of drawing it.
pub async fn ways(context: Context, request: WaysRequest) -> Result<WaysReply, Failure> {
    let game = request.board.open(&context).await?;
    let [from, to] = request.ends;
    let found = game.picture().ways_between(from, to, &request.enclosed).map_err(Failure::refused)?;
    let mut ways = Vec::new();
    for Way { step, curve } in found {
        let splits = step.inside.is_some();
        let Turn { step, words, .. } = game.describe(&step);
        ways.push(ListedWay { step, words, curve: points_to_screen(&curve), splits });
    }
    Ok(WaysReply { ways })
}

/// How well a stroke could be aimed, by the fields of its request.
fn aim(snap: Option<f64>, radius: Option<f64>) -> Aim {
    Aim { snap: snap.unwrap_or(SNAP).clamp(0.0, MAX_SNAP), disc_radius: radius.unwrap_or(0.0).clamp(0.0, MAX_SNAP) }
}

impl PlayerMove {
    /// The move that the fields of a request give, if they give one.
    fn read(step: Option<String>, stroke: Option<Vec<ScreenPoint>>, aim: Aim) -> Result<Option<Self>, Cause> {
        match (step, stroke) {
            (Some(_), Some(_)) => Err(Cause::StepOrStroke),
            (Some(text), None) => Ok(Some(Self::Step(text))),
            (None, Some(points)) => Ok(Some(Self::Stroke { points, aim })),
            (None, None) => Ok(None),
        }
    }

    fn make(self, game: &mut Game) -> Result<(), Failure> {
        match self {
            Self::Step(text) => {
                let step = game.read_step(&text)?;
                Ok(game.draw_roomily(&step)?)
            }
            Self::Stroke { points, aim } => game.stroke(&points_from_screen(&points), aim).map_err(|refusal| {
                Failure::Refused(Cause::IllegalStroke { violation: refusal.violation, at: point_to_screen(refusal.at) })
            }),
        }
    }
}

async fn choose_step(
    context: &mut Context,
    game: &Game,
    convention: Convention,
    strength: Strength,
) -> Result<EngineStep, Failure> {
    let mut opponent = context.opponent(strength);
    let best = context.best_move(&mut opponent, &game.position(), convention).await;
    let step = game.step_for(best.as_ref(), &mut context.rng)?;
    let winner = best.map_or(Winner::Unknown, |best| best.winner);
    Ok(EngineStep { step, winner })
}

/// Relaxes the picture after a move, and shows it both before and after.
fn relax_and_show(game: &mut Game, board: &BoardRequest) -> MoveReply {
    let drawn = ScreenShape::new(&game.picture().shape());
    game.relax();
    MoveReply { view: View::new(game, board), drawn, winner: None }
}
