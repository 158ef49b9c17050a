//! The routes that show a game on the board, and make no move in it.

use serde::{Deserialize, Serialize};
use sprague_drawing::Sketches;
use sprague_drawing::board::Kind;

use super::request::BoardRequest;
use super::screen::{ScreenPoint, point_to_screen};
use super::view::View;
use crate::context::Context;
use crate::failure::Failure;
use crate::routes::graph::{self, GraphReply, Subject};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShowRequest {
    board: BoardRequest,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GamesRequest {}

#[derive(Serialize)]
pub struct GamesReply {
    games: Vec<ListedGame>,
}

/// A game that is played on the board, and what the page can offer for it.
#[derive(Serialize)]
struct ListedGame {
    game: Kind,
    max_start: u8,
    has_crosses: bool,
    has_choices: bool,
    has_records: bool,
}

#[derive(Serialize)]
pub struct LandsReply {
    lands: Vec<ListedLand>,
}

#[derive(Serialize)]
struct ListedLand {
    position: String,
    regions: Vec<usize>,
    label: Option<ScreenPoint>,
}

#[derive(Serialize)]
pub struct SvgReply {
    svg: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GraphRequest {
    board: BoardRequest,
    #[serde(default)]
    tree: bool,
}

pub async fn show(context: Context, request: ShowRequest) -> Result<View, Failure> {
    let game = request.board.open(&context).await?;
    Ok(View::new(&game, &request.board))
}

pub async fn games(_context: Context, _request: GamesRequest) -> Result<GamesReply, Failure> {
    let mut games = Vec::new();
    for kind in Kind::ALL {
        games.push(ListedGame {
            game: kind,
            max_start: kind.max_start(),
            has_crosses: kind.has_crosses(),
            has_choices: kind.has_choices(),
            has_records: kind.has_records(),
        });
    }
    Ok(GamesReply { games })
}

pub async fn lands(context: Context, request: ShowRequest) -> Result<LandsReply, Failure> {
    let game = request.board.open(&context).await?;
    let mut lands = Vec::new();
    for land in game.lands() {
        let label = land.label.map(point_to_screen);
        lands.push(ListedLand { position: land.position, regions: land.regions, label });
    }
    Ok(LandsReply { lands })
}

pub async fn svg(context: Context, request: ShowRequest) -> Result<SvgReply, Failure> {
    let game = request.board.open(&context).await?;
    Ok(SvgReply { svg: game.picture().to_svg(request.board.players) })
}

/// Draws the graph of the position, with pictures that go on from the board's own.
pub async fn graph(context: Context, request: GraphRequest) -> Result<GraphReply, Failure> {
    let game = request.board.open(&context).await?;
    let convention = request.board.convention();
    let subject = Subject { position: game.position(), convention, is_tree: request.tree, max_positions: usize::MAX };
    graph::draw(&context, subject, Sketches::from_picture(game.picture())).await
}
