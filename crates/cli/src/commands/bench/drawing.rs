//! The drawing suite: whole random games, with every move routed, read back and checked.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::time::Duration;

use serde::Serialize;
use sprague_drawing::{Picture, Roominess, Trial};

use crate::failure::{Exit, Failure};
use crate::render;

const GAMES: u64 = 200;
/// The starts that are played in turn, in the groups that are reported together.
const GROUPS: [(u8, u8); 3] = [(2, 12), (13, 29), (30, 30)];

#[derive(Serialize)]
struct Row {
    spots: String,
    games: usize,
    moves: usize,
    least_spot_gap: f64,
    least_disc: f64,
    median_routing_ms: f64,
    worst_routing_ms: f64,
    median_relaxing_ms: f64,
}

/// Plays one game for each of `spots`, or else the whole suite.
pub fn run(spots: &[u8], threads: NonZeroUsize, json: bool) -> Result<Exit, Failure> {
    let (starts, groups): (Vec<u8>, Vec<_>) = match spots {
        [] => ((2..=30).rev().cycle().take(GAMES as usize).collect(), GROUPS.into()),
        _ => (spots.into(), spots.iter().map(|&spots| (spots, spots)).collect()),
    };
    let queue = Mutex::new(starts.into_iter().zip(0..));
    let work = || {
        let play = |(spots, seed)| {
            Picture::start(spots)
                .and_then(|start| Trial::run(start, seed))
                .map(|trial| (spots, trial))
                .map_err(|error| format!("{spots} spots, seed {seed}: {error}"))
        };
        std::iter::from_fn(|| queue.lock().ok()?.next()).map(play).collect::<Result<Vec<_>, _>>()
    };
    let trials = std::thread::scope(|scope| {
        let workers: Vec<_> = (0..threads.get()).map(|_| scope.spawn(work)).collect();
        workers
            .into_iter()
            .map(|worker| worker.join().unwrap_or_else(|_| Err("a thread failed".to_owned())))
            .collect::<Result<Vec<_>, _>>()
    });
    let trials = trials.map_err(Failure::Message)?.concat();
    let rows: Vec<Row> = groups.into_iter().filter_map(|group| row(group, &trials)).collect();

    let mut out = io::stdout().lock();
    if json {
        render::json(&mut out, &serde_json::json!({"groups": rows}))?;
    } else {
        write_text(&mut out, &rows)?;
    }
    Ok(Exit::Answered)
}

fn row((least, most): (u8, u8), trials: &[(u8, Trial)]) -> Option<Row> {
    let trials: Vec<&Trial> =
        trials.iter().filter(|(spots, _)| (least..=most).contains(spots)).map(|(_, trial)| trial).collect();
    let millis = |times: fn(&Trial) -> &[Duration]| {
        let mut all: Vec<f64> =
            trials.iter().flat_map(|trial| times(trial)).map(|time| time.as_micros() as f64 / 1e3).collect();
        all.sort_by(f64::total_cmp);
        all
    };
    let (routing, relaxing) = (millis(|trial| &trial.routing), millis(|trial| &trial.relaxing));
    let tightest = trials.iter().map(|trial| trial.roominess).reduce(Roominess::min)?;
    Some(Row {
        spots: if least == most { least.to_string() } else { format!("{least}-{most}") },
        games: trials.len(),
        moves: routing.len(),
        least_spot_gap: tightest.spot_gap,
        least_disc: tightest.disc,
        median_routing_ms: routing[routing.len() / 2],
        worst_routing_ms: *routing.last()?,
        median_relaxing_ms: relaxing[relaxing.len() / 2],
    })
}

fn write_text(out: &mut impl Write, rows: &[Row]) -> io::Result<()> {
    let header = ["spots", "games", "moves", "spot gap", "disc", "routing, ms", "at worst", "relaxing, ms"]
        .map(String::from)
        .to_vec();
    let cells = |row: &Row| {
        let figures =
            [row.least_spot_gap, row.least_disc, row.median_routing_ms, row.worst_routing_ms, row.median_relaxing_ms];
        [row.spots.clone(), row.games.to_string(), row.moves.to_string()]
            .into_iter()
            .chain(figures.map(|figure| format!("{figure:.0}")))
            .collect()
    };
    render::columns(out, [header].into_iter().chain(rows.iter().map(cells)))
}
