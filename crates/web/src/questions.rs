//! The routes that take a position of any game as text.

use std::ops::ControlFlow::Continue;
use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use serde::Deserialize;
use serde_json::{Value, json};
use sprague::graph::Shape;
use sprague::play::Match;
use sprague::{Move, Position, Query, Rules, Solver, Winner, table};

use crate::engines::Engines;
use crate::request::{Answer, Body, Fault, aside, convention, in_words, refused};
use crate::strength::Strength;

/// The most bytes in a position, as it is given and as it is understood.
const LONGEST_POSITION: usize = 2000;
/// The most moves that are listed or replayed, and the most positions that are checked.
const MOST_ITEMS: usize = 1000;
const LAST_HEAP: u32 = 200;
const LAST_PLOTTED: u32 = 1_000_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Solve {
    position: String,
    #[serde(default)]
    misere: bool,
    #[serde(default)]
    nimber: bool,
    #[serde(default)]
    all_moves: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Subject {
    position: String,
    #[serde(default)]
    misere: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    game: String,
    #[serde(default)]
    misere: bool,
    to: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Play {
    position: String,
    #[serde(default)]
    misere: bool,
    #[serde(default)]
    moves: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choose {
    position: String,
    #[serde(default)]
    misere: bool,
    #[serde(default)]
    strength: Strength,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Check {
    positions: Vec<String>,
    #[serde(default)]
    misere: bool,
    marked: Vec<usize>,
}

fn short(text: &str) -> Result<&str, String> {
    let fits = text.len() <= LONGEST_POSITION;
    fits.then_some(text).ok_or(format!("the page takes positions and moves of up to {LONGEST_POSITION} characters"))
}

fn read(text: &str) -> Result<Position, String> {
    let position: Position = short(text)?.parse().map_err(|error| in_words(text, &error))?;
    short(&position.argument())?;
    Ok(position)
}

async fn position(text: String) -> Result<Position, Fault> {
    aside(move || read(&text).map_err(Fault::bad)).await
}

fn few<T>(items: &[T], name: &str) -> Result<(), Fault> {
    let fits = items.len() <= MOST_ITEMS;
    fits.then_some(()).ok_or_else(|| Fault::bad(format!("`{name}` may have up to {MOST_ITEMS} items")))
}

pub async fn solve(State(engines): State<Arc<Engines>>, Body(body): Body<Solve>) -> Answer {
    let mut query = Query::new(convention(body.misere));
    (query.nimber, query.all_moves) = (body.nimber, body.all_moves);
    Ok(Json(json!(engines.solve(&position(body.position).await?, query).await?)))
}

pub async fn explain(State(engines): State<Arc<Engines>>, Body(body): Body<Subject>) -> Answer {
    let (position, convention) = (position(body.position).await?, convention(body.misere));
    let engine = engines.of(&position.game(), convention);
    let explanation = engine.ask(move |solver| solver.explain(&position, convention), |found| found.solution.stop);
    Ok(Json(json!(explanation.await?)))
}

impl Table {
    async fn read(self, last: u32) -> Result<(Rules, table::Request), Fault> {
        if self.to > last {
            return Err(Fault::bad(format!("`to` may be up to {last}")));
        }
        let mut request = table::Request::default();
        (request.convention, request.to) = (convention(self.misere), Some(self.to.into()));
        let rules = move || short(&self.game)?.parse::<Rules>().map_err(|error| in_words(&self.game, &error));
        Ok((aside(move || rules().map_err(Fault::bad)).await?, request))
    }
}

pub async fn table(State(engines): State<Arc<Engines>>, Body(body): Body<Table>) -> Answer {
    let (rules, request) = body.read(LAST_HEAP).await?;
    let engine = engines.of(&rules.to_string(), request.convention);
    let table = engine.ask(move |solver| solver.table(&rules, &request), |table| table.as_ref().ok()?.stop).await?;
    Ok(table.map_or_else(refused, |table| Json(json!(table))))
}

pub async fn plot(State(engines): State<Arc<Engines>>, Body(body): Body<Table>) -> Answer {
    let (rules, request) = body.read(LAST_PLOTTED).await?;
    let engine = engines.of(&rules.to_string(), request.convention);
    let question = move |solver: &mut Solver| {
        let mut plot = table::Plot::default();
        let table = solver.stream_table(&rules, &request, |first, values| {
            plot.add(first, values);
            Continue(())
        });
        table.map(|table| (table, plot))
    };
    Ok(match engine.ask(question, |found| found.as_ref().ok()?.0.stop).await? {
        Ok((table, plot)) => match (table.stop, aside(move || Ok(plot.to_svg(&table))).await?) {
            (stop, Some(svg)) => Json(json!({"svg": svg, "reason": stop.map(|stop| stop.to_string())})),
            (_, None) => refused("this game has no single value for each heap"),
        },
        Err(refusal) => refused(refusal),
    })
}

pub async fn graph(State(engines): State<Arc<Engines>>, Body(body): Body<Subject>) -> Answer {
    let (position, convention) = (position(body.position).await?, convention(body.misere));
    let engine = engines.of(&position.game(), convention);
    let question = move |solver: &mut Solver| solver.graph(&position, convention, Shape::Merged);
    let graph = engine.ask(question, |graph| graph.as_ref().ok()?.stop).await?;
    let svg = aside(move || Ok(graph.and_then(|graph| graph.to_svg()))).await?;
    Ok(svg.map_or_else(refused, |svg| Json(json!({"svg": svg}))))
}

fn entry(made: &Move) -> Value {
    json!({"move": made.description, "to": made.to.argument()})
}

/// Plays typed moves from a start.
pub async fn play(State(engines): State<Arc<Engines>>, Body(body): Body<Play>) -> Answer {
    few(&body.moves, "moves")?;
    let replay = move || -> Result<_, String> {
        let start = read(&body.position)?;
        let mut game = Match::new(start.clone(), convention(body.misere));
        for text in &body.moves {
            game.play(game.position().read_move(short(text)?).map_err(|error| in_words(text, &error))?);
        }
        let options: Vec<Value> = game.position().moves().take(MOST_ITEMS + 1).map(|made| entry(&made)).collect();
        Ok((start, game, options))
    };
    let (start, game, options) = match aside(move || Ok(replay())).await? {
        Ok(replayed) => replayed,
        Err(reason) => return Ok(refused(reason)),
    };
    let mut answer = json!({
        "game": start.game(),
        "start": start.argument(),
        "position": game.position().argument(),
        "history": game.moves().iter().map(entry).collect::<Vec<_>>(),
        "options": (options.len() <= MOST_ITEMS).then_some(options),
        "help": game.position().move_help(),
    });
    let result = engines.of(&start.game(), game.convention()).ask(move |solver| game.result(solver), |_| None).await?;
    answer["result"] = json!(result.map(|winner| winner.to_string()));
    Ok(Json(answer))
}

pub async fn choose(State(engines): State<Arc<Engines>>, Body(body): Body<Choose>) -> Answer {
    let (position, convention) = (position(body.position).await?, convention(body.misere));
    let best = if body.strength.takes_care() { engines.choose(&position, convention).await? } else { None };
    let guess = move || Ok(fastrand::choice(position.moves().take(MOST_ITEMS).collect::<Vec<_>>()));
    let (made, winner) = match best {
        Some(best) => (best.chosen, best.winner),
        None => (aside(guess).await?.ok_or_else(|| Fault::bad("the game is over"))?, Winner::Unknown),
    };
    let mut answer = entry(&made);
    answer["winner"] = json!(winner.to_string());
    Ok(Json(answer))
}

/// Finds the first position that is marked and not lost for the mover, or lost and not marked.
pub async fn check(State(engines): State<Arc<Engines>>, Body(body): Body<Check>) -> Answer {
    few(&body.positions, "positions")?;
    few(&body.marked, "marked")?;
    if body.marked.iter().any(|&index| index >= body.positions.len()) {
        return Err(Fault::bad("`marked` holds an index past the end of `positions`"));
    }
    for (index, text) in body.positions.into_iter().enumerate() {
        let solution = engines.solve(&position(text).await?, Query::new(convention(body.misere))).await?;
        if let Some(stop) = solution.stop {
            return Ok(refused(format!("{} could not be settled: {stop}", solution.position)));
        }
        if (solution.winner == Winner::Second) != body.marked.contains(&index) {
            return Ok(Json(json!({"index": index, "solution": solution})));
        }
    }
    Ok(Json(json!({"index": null})))
}
