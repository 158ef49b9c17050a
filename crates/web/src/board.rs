//! The routes of the board on which Sprouts and Brussels Sprouts are drawn.

mod game;
mod view;

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use serde::Deserialize;
use serde_json::{Value, json};
use sprague::review::{Record, RecordError};
use sprague::{Convention, Winner};
use sprague_drawing::{SNAP, Step, random_line};
use sprague_sprouts::{Spot, record};

use self::game::{Game, Kind, Posed};
use self::view::{Place, curve, place, point};
use crate::engines::Engines;
use crate::request::{Answer, Body, Fault, aside, convention, failed, in_words, refused};
use crate::strength::Strength;

/// The furthest that a stroke may miss a spot by, with a finger on a small screen.
const WIDEST_SNAP: f64 = 100.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Show {
    board: Posed,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Move {
    board: Posed,
    step: Option<String>,
    stroke: Option<Vec<Place>>,
    snap: Option<f64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ways {
    board: Posed,
    ends: [Spot; 2],
    #[serde(default)]
    enclosed: Vec<Spot>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reply {
    board: Posed,
    #[serde(default)]
    misere: bool,
    #[serde(default)]
    strength: Strength,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Paste {
    record: String,
}

async fn with_game(board: Posed, work: impl FnOnce(Game) -> Answer + Send + 'static) -> Answer {
    let game = board.open().await?;
    aside(move || work(game)).await
}

pub async fn show(Body(body): Body<Show>) -> Answer {
    with_game(body.board, |game| Ok(Json(view::of(&game)))).await
}

pub async fn make_move(Body(body): Body<Move>) -> Answer {
    with_game(body.board, move |mut game| {
        match (body.step, body.stroke) {
            (Some(step), None) => game.draw(&step)?,
            (None, Some(stroke)) => {
                let points: Vec<_> = stroke.into_iter().map(point).collect();
                if let Err(refusal) = game.stroke(&points, body.snap.unwrap_or(SNAP).clamp(0.0, WIDEST_SNAP)) {
                    return Ok(Json(json!({"refused": refusal.reason, "at": place(refusal.at)})));
                }
            }
            _ => return Err(Fault::bad("give either `step` or `stroke`")),
        }
        let drawn = view::Outline::of(&game.picture);
        game.relax();
        let mut answer = view::of(&game);
        answer["drawn"] = json!(drawn);
        Ok(Json(answer))
    })
    .await
}

pub async fn ways(Body(body): Body<Ways>) -> Answer {
    with_game(body.board, move |Game { picture, .. }| {
        let way = |(step, points): (Step, Vec<_>)| {
            json!({"step": step.write(picture.diagram()), "curve": curve(&points), "splits": step.inside.is_some()})
        };
        let ways = picture.ways(body.ends, &body.enclosed);
        Ok(ways.map_or_else(refused, |ways| Json(json!({"ways": ways.into_iter().map(way).collect::<Vec<_>>()}))))
    })
    .await
}

pub async fn reply(State(engines): State<Arc<Engines>>, Body(body): Body<Reply>) -> Answer {
    let (game, convention) = (body.board.open().await?, convention(body.misere));
    let position = game.position();
    let best = if body.strength.takes_care() { engines.choose(&position, convention).await? } else { None };
    aside(move || {
        let (picture, diagram) = (&game.picture, game.picture.diagram());
        let line = match &best {
            Some(best) if game.kind == Kind::Sprouts => Some(diagram.read(&best.chosen.description).map_err(failed)?),
            // In Brussels Sprouts every move is as good as any other.
            _ => random_line(diagram, &mut fastrand::Rng::new()),
        };
        let step = Step::from(picture.tidiest(&line.ok_or_else(|| Fault::bad("the game is over"))?));
        Ok(Json(json!({
            "step": step.write(diagram),
            "written": game.written(diagram, &step.line),
            "curve": picture.route(&step).as_deref().map(curve),
            "winner": best.map_or(Winner::Unknown, |best| best.winner).to_string(),
        })))
    })
    .await
}

pub async fn lands(Body(body): Body<Show>) -> Answer {
    with_game(body.board, |Game { picture, .. }| {
        let land = |(regions, position): (Vec<usize>, sprague_sprouts::Position)| {
            let label =
                regions.iter().filter_map(|&region| picture.roomiest(region)).max_by(|a, b| a.1.total_cmp(&b.1));
            let at = label.map(|(at, _)| place(at));
            json!({"position": format!("sprouts {position}"), "regions": regions, "label": at})
        };
        Ok(Json(json!({"lands": picture.diagram().lands().into_iter().map(land).collect::<Vec<Value>>()})))
    })
    .await
}

pub async fn svg(Body(body): Body<Show>) -> Answer {
    with_game(body.board, |game| Ok(Json(json!({"svg": game.picture.to_svg()})))).await
}

/// Turns a record into steps.
pub async fn record(Body(Paste { record: text }): Body<Paste>) -> Answer {
    aside(move || {
        if let Err(RecordError::Illegal(error) | RecordError::Unreadable(error)) = Record::read(&text, None) {
            return Ok(refused(in_words(&text, &error)));
        }
        let read = text.parse::<record::Record>().ok().and_then(|record| Some((record.replay().ok()?, record)));
        let (replay, record) = read.ok_or_else(|| Fault::bad("the record cannot be played through"))?;
        let mut diagram = match Kind::Sprouts.start(record.spots) {
            Ok(picture) => picture.diagram().clone(),
            Err(reason) => return Ok(refused(reason)),
        };
        let step = |line| {
            let after = diagram.after(&line);
            Step::from(line).write(&std::mem::replace(&mut diagram, after))
        };
        let is_vague =
            |stage: &Vec<sprague_sprouts::Diagram>| stage.iter().any(|other| other.position() != stage[0].position());
        Ok(Json(json!({
            "start": record.spots,
            "misere": record.convention.map(|convention| convention == Convention::Misere),
            "ambiguous": replay.stages.iter().any(is_vague),
            "steps": replay.lines.into_iter().map(step).collect::<Vec<_>>(),
        })))
    })
    .await
}
