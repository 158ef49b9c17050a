//! What can be said about a Sprouts position: its lives, its length, and its lands.

use std::time::Duration;

use sprague_core::{Convention, Nimber, Stop, Winner};
use sprague_heaps::tame::Genus;
use sprague_sprouts::{Land, LengthFinder, Lengths, Position as Lands};

use super::SproutsState;
use super::search::normal_solver;
use crate::context::{Context, KeptTable};
use crate::explain::bouton::{self, Addends};
use crate::game::{ExplanationBuilder, State, Topic};

/// How long each land's nimber is looked for, where the answer did not need it.
const NIMBER_TIME: Duration = Duration::from_secs(1);

/// The search for the shortest and the longest game may take one part in this many of the memory cap.
const LENGTH_SHARE: usize = 4;

const LIVES: Topic = Topic::new("lives", "Lives");
const LENGTH: Topic = Topic::new("length", "The fight is about the length");
const LANDS: Topic = Topic::new("lands", "Lands");
const NOTATION: Topic = Topic::new("notation", "How moves and positions are written");

/// The two ways in which a survivor has two dead neighbours.
const SURVIVORS: &[&str] = &[
    r"\             /           .--.        /",
    r" x --- o --- x           o    x ---- x        o  a survivor",
    r"/             \           `--'        \       x  a dead spot",
];

pub(super) fn explain(state: &SproutsState, context: &mut Context, builder: &mut ExplanationBuilder) {
    let position = &state.lands;
    explain_lives(position, builder);
    explain_length(position, context, builder);
    explain_notation(builder);
    if builder.convention() == Convention::Normal {
        let nimbers: Vec<Option<Nimber>> = position.lands().iter().map(|land| quick_nimber(land, context)).collect();
        list_lands(position, &nimbers, builder);
        let genera: Vec<Genus> = nimbers.iter().flatten().map(|&nimber| Genus::of_heap(nimber.into())).collect();
        if genera.len() == nimbers.len() && genera.len() > 1 {
            builder.text(bouton::RAISING);
            bouton::add_in_columns(builder, &Addends::heaps("land", &genera));
            return;
        }
    }
    let conclusion = match (builder.winner(), builder.best_move()) {
        (Winner::Second, _) => {
            "No simple rule for Sprouts is known. A search proved that each move here has a winning reply.".to_owned()
        }
        (_, Some(found)) => format!(
            "No simple rule for Sprouts is known. A search proved that {} wins, which is {}. It leaves {}, where every \
             move loses.",
            found.description,
            state.say(found).unwrap_or_default(),
            found.to.argument()
        ),
        _ => "A search proved that the mover wins, but the budget ended before the move was found.".to_owned(),
    };
    builder.conclude(conclusion);
}

fn explain_lives(position: &Lands, builder: &mut ExplanationBuilder) {
    builder.section(LIVES);
    builder.text(
        "A spot has three lives, and each line that ends at it takes one. A move takes two lives and adds a spot \
         with one, so it costs one life in all. The last move leaves its own new spot alive, so a game from N \
         spots, with 3N lives, has at most 3N − 1 moves.",
    );
    builder.text(
        "A spot with no life left is dead, and one that still has a life at the end is a survivor. Each survivor has two \
         dead neighbours, in one of these two ways. No two survivors share a neighbour, or a line could join them.",
    );
    builder.figure(SURVIVORS, include_str!("survivors.svg"));
    builder.text(
        "After M moves there are N + M spots and 3N − M survivors. Each survivor counts for three spots, so N + M is at \
         least 3(3N − M), and the game has at least 2N moves.",
    );
    let lives = position.lives();
    let longest = lives - position.lands().len();
    builder.text(match position.as_start() {
        Some(spots) => {
            let shortest = 2 * usize::from(spots);
            format!("Here N is {spots}: there are {lives} lives, and the game has from {shortest} to {longest} moves.")
        }
        None => {
            format!(
                "Here {lives} lives can still be used. Parts that share no live spot are called lands. Each land keeps one \
                 life, so at most {longest} moves are left."
            )
        }
    });
}

fn explain_length(position: &Lands, context: &mut Context, builder: &mut ExplanationBuilder) {
    builder.section(LENGTH);
    builder.text(
        "Who moves last depends only on whether the number of moves is odd or even. Each life that is left at the \
         end is one move fewer. A line that closes off a region with live spots inside cuts them off from the \
         rest, and that part then ends with a survivor of its own. So players enclose spots to shorten the game, \
         and use up or join spots to lengthen it.",
    );
    let meter = context.meter.clone();
    let memory = context.budget.memory / LENGTH_SHARE;
    match context.table(position, |_| LengthFinder::new(memory)).find_within(position, &meter) {
        Ok(Lengths { shortest, longest }) => builder
            .text(format!("From this position, the shortest game has {shortest} moves and the longest has {longest}.")),
        Err(Stop::Reach) => {}
        Err(stop) => builder.note_stop(stop),
    }
}

fn explain_notation(builder: &mut ExplanationBuilder) {
    builder.section(NOTATION);
    builder.text(
        "The move 1(7)2 is a line from spot 1 to spot 2, with the new spot 7 on it. If a line cuts a region in two, \
         brackets name the live spots on one side: 1(7)1[2,3] is a loop from spot 1 around spots 2 and 3.",
    );
    builder.text(
        "A position lists its regions with | between them. In each, 0 is a spot without a line and 0*3 is three of them, \
         1 and 2 are spots with so many lines, and a letter is a spot with two lines that shows twice. A dot parts the \
         spots that no line joins.",
    );
}

impl KeptTable for LengthFinder {
    fn bytes(&self) -> usize {
        LengthFinder::bytes(self)
    }
}

/// The nimber of a land, if it is found within [`NIMBER_TIME`].
fn quick_nimber(land: &Land, context: &mut Context) -> Option<Nimber> {
    let simplified = super::simplify(std::slice::from_ref(land));
    context.within(NIMBER_TIME, |context| normal_solver(context).nimber(&simplified).ok())
}

fn list_lands(position: &Lands, nimbers: &[Option<Nimber>], builder: &mut ExplanationBuilder) {
    builder.section(LANDS);
    builder.text(format!(
        "Parts that share no live spot are separate games, called lands. {} The mover loses exactly when the nimbers of \
         the lands add up to 0 in binary without carrying.",
        bouton::NIMBER
    ));
    let rows = position.lands().iter().zip(nimbers).enumerate().map(|(index, (land, nimber))| {
        let nimber = nimber.map_or("unknown".to_owned(), |nimber| nimber.to_string());
        [(index + 1).to_string(), land.to_string(), land.lives().to_string(), nimber]
    });
    builder.table(["land", "notation", "lives", "nimber"], rows);
}
