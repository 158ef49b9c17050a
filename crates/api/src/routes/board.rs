//! The routes of the board on which Sprouts and Brussels Sprouts are drawn.

mod moves;
mod record;
mod request;
mod screen;
mod show;
mod view;

use crate::route::Route;

pub fn routes() -> Vec<Route> {
    vec![
        Route::new("board", show::show),
        Route::new("board/games", show::games),
        Route::new("board/lands", show::lands),
        Route::new("board/svg", show::svg),
        Route::new("board/graph", show::graph),
        Route::new("board/record", record::read),
        Route::new("board/review", record::review),
        Route::new("board/move", moves::make_move),
        Route::new("board/turn", moves::turn),
        Route::new("board/reply", moves::reply),
        Route::new("board/ways", moves::ways),
    ]
}
