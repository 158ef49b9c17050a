//! What can be said about a Sprouts position: its lives, its length, and its lands.

use std::time::Duration;

use sprague_core::{Convention, Winner};
use sprague_heaps::tame::Genus;
use sprague_sprouts::{
    Simplified, {LengthFinder, Position},
};

use super::{Argument, bouton};
use crate::context::Context;

/// How long each land's nimber is looked for, where the answer did not need it.
const NIMBER_TIME: Duration = Duration::from_secs(1);

pub(crate) fn explain(position: &Position, context: &mut Context, argument: &mut Argument) {
    lives(position, argument);
    argument.section("The fight is about the length");
    argument.text(
        "Who moves last depends only on whether the number of moves is odd or even. Each life that is left at the \
         end is one move fewer. A line that closes off a region with live spots inside cuts them off from the \
         rest, and that part then ends with a survivor of its own. So players enclose spots to shorten the game, \
         and use up or join spots to lengthen it.",
    );
    if let Some([shortest, longest]) = LengthFinder::default().lengths(position) {
        argument
            .text(format!("From this position, the shortest game has {shortest} moves and the longest has {longest}."));
    }
    if argument.convention() == Convention::Normal && lands(position, context, argument) {
        return;
    }
    let text = match (argument.solution().winner, argument.solution().moves.first()) {
        (Winner::Second, _) => {
            "No simple rule for Sprouts is known. A search proved that each move here has a winning reply.".to_owned()
        }
        (_, Some(found)) => format!(
            "No simple rule for Sprouts is known. A search proved that {} wins: it leaves {}, where every move loses.",
            found.description,
            found.to.argument()
        ),
        _ => "A search proved that the mover wins, but the budget ended before the move was found.".to_owned(),
    };
    argument.section("This position");
    argument.text(text);
}

fn lives(position: &Position, argument: &mut Argument) {
    argument.section("Lives");
    argument.text(
        "A spot has three lives, and each line that ends at it takes one. A move takes two lives and adds a spot \
         with one, so it costs one life in all. The last move leaves its own new spot alive, so a game from N \
         spots, with 3N lives, has at most 3N − 1 moves.",
    );
    argument.text(
        "At the end, each spot that survives has one life and two dead neighbours which no other survivor shares, \
         or the two could be joined. After M moves there are N + M spots and 3N − M survivors, so N + M is at \
         least 3(3N − M), and the game has at least 2N moves.",
    );
    let (lives, lands) = (position.lives(), position.lands().len());
    argument.text(match position.as_start().map(usize::from) {
        Some(spots) => format!(
            "Here N is {spots}: there are {lives} lives, and the game has from {} to {} moves.",
            2 * spots,
            lives - 1
        ),
        None => format!(
            "Here {lives} lives can still be used. Each land keeps one, so at most {} moves are left.",
            lives - lands
        ),
    });
}

/// Shows the lands with their nimbers. True if adding those up has explained the winner.
fn lands(position: &Position, context: &mut Context, argument: &mut Argument) -> bool {
    let nimber = |land| {
        context.within(NIMBER_TIME, |context| {
            context.sprouts().nimber(&Simplified::position(std::slice::from_ref(land))).ok()
        })
    };
    let nimbers: Vec<Option<u32>> = position.lands().iter().map(nimber).collect();
    argument.section("Lands");
    argument.text(
        "Parts that share no live spot are separate games, called lands. Each acts like a Nim heap whose size is \
         its nimber, and the mover loses exactly when the nimbers add up to 0 without carrying.",
    );
    let rows = position.lands().iter().zip(&nimbers).zip(1..).map(|((land, nimber), number): (_, usize)| {
        [
            number.to_string(),
            land.to_string(),
            land.lives().to_string(),
            nimber.map_or("unknown".to_owned(), |nimber| nimber.to_string()),
        ]
    });
    argument.table(["land", "notation", "lives", "nimber"], rows);
    let genera: Option<Vec<Genus>> = nimbers.into_iter().map(|nimber| Some(Genus::of_heap(nimber?.into()))).collect();
    let Some(genera) = genera.filter(|genera| genera.len() > 1) else { return false };
    argument.text(bouton::RAISING);
    bouton::columns(argument, "land", &genera);
    true
}
