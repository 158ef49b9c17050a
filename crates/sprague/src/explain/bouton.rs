//! Bouton's argument: binary columns, added without carrying.

use std::collections::HashSet;

use num_bigint::BigUint;
use num_traits::Zero;
use sprague_core::Convention;
use sprague_heaps::tame::{Aim, Genus, Total};

use crate::game::{ExplanationBuilder, MAX_ROWS, Topic};
use crate::text::parity;

/// The most columns that are shown.
const MAX_COLUMNS: u64 = 16;

const COPYING: Topic = Topic::new("copying", "Copying");
const BINARY_COLUMNS: Topic = Topic::new("binary-columns", "Binary columns");

/// What a sum of other games adds to the argument for Nim.
pub(crate) const RAISING: &str = "Unlike in Nim, a move may also raise a nimber. That gains nothing, since a position \
    has a move to every smaller nimber, and so the other player can bring it back.";

/// What a nimber is, for a game whose positions are not Nim heaps.
pub(crate) const NIMBER: &str = "The nimber of a position is the least of 0, 1, 2, … that is not the nimber of a position \
    that a move can leave. So it is 0 where no move is left. A position acts like a Nim heap of that size.";

/// The things whose values are added.
pub(crate) struct Addends<'a> {
    /// What the player calls one.
    noun: &'a str,
    genera: &'a [Genus],
    /// Whether each is a whole game, which may hold several heaps.
    are_whole_games: bool,
    /// What their games say about which positions count as 0s and 1s in misère play.
    misere_notes: Vec<&'a str>,
}

impl<'a> Addends<'a> {
    /// Single heaps, or things that act like them. `noun` is what the player calls one.
    pub fn heaps(noun: &'a str, genera: &'a [Genus]) -> Self {
        Self { noun, genera, are_whole_games: false, misere_notes: Vec::new() }
    }

    /// The parts of a sum of games.
    pub fn whole_games(genera: &'a [Genus], misere_notes: Vec<&'a str>) -> Self {
        Self { noun: "part", genera, are_whole_games: true, misere_notes }
    }
}

/// Explains Nim heaps. `noun` is what the player calls one.
pub(crate) fn explain_nim(builder: &mut ExplanationBuilder, noun: &str, heaps: &[Genus]) {
    if copying_wins(heaps, builder.convention()) {
        let until = match builder.convention() {
            Convention::Normal => "and so always has a move and makes the last one",
            Convention::Misere => "until the end comes near, as below",
        };
        builder.section(COPYING);
        builder.text(format!(
            "The {noun}s come in equal pairs. Whatever the mover does to one, the other player does to its twin, \
             {until}."
        ));
    }
    add_in_columns(builder, &Addends::heaps(noun, heaps));
}

/// Lists heaps with their nimbers, and then adds those in columns. `noun` is what the player calls one.
pub(crate) fn add_heaps(builder: &mut ExplanationBuilder, noun: &str, sizes: &[BigUint], genera: &[Genus]) {
    let heaps = sizes.iter().zip(genera).enumerate();
    let rows =
        heaps.map(|(index, (size, genus))| [(index + 1).to_string(), size.to_string(), genus.nimber.to_string()]);
    builder.table([noun, "size", "nimber"], rows);
    builder.text(RAISING);
    add_in_columns(builder, &Addends::heaps(noun, genera));
}

/// Whether the heaps come in equal pairs, and there is something to copy.
fn copying_wins(heaps: &[Genus], convention: Convention) -> bool {
    let mut unpaired = HashSet::new();
    for heap in heaps {
        if !heap.nimber.is_zero() && !unpaired.remove(&heap.nimber) {
            unpaired.insert(&heap.nimber);
        }
    }
    let has_something_to_copy = match convention {
        Convention::Normal => heaps.iter().any(|heap| !heap.nimber.is_zero()),
        Convention::Misere => heaps.iter().any(|heap| !heap.fickle),
    };
    unpaired.is_empty() && has_something_to_copy
}

/// Explains a sum from the values of what is added.
pub(crate) fn add_in_columns(builder: &mut ExplanationBuilder, addends: &Addends<'_>) {
    let noun = addends.noun;
    let total: Total = addends.genera.iter().collect();
    builder.section(BINARY_COLUMNS);
    builder.text(format!(
        "Write the value of each {noun} as a sum of different powers of two, and count how often each power is used. \
         The position is balanced if every count is even: then the values add up to 0 without carrying."
    ));
    show_columns(builder, addends, &total.genus().nimber);
    prove_theorems(builder, noun);
    if builder.convention() == Convention::Misere {
        explain_misere_ending(builder, addends);
    }
    builder.conclude(verdict(builder, addends, &total));
}

fn prove_theorems(builder: &mut ExplanationBuilder, noun: &str) {
    builder.text(format!(
        "Bouton's first theorem: every move from a balanced position unbalances it. Proof: a move changes the value of \
         just one {noun}, so some digit in that row changes, and no other row does. The count of that column was even, \
         and is now odd."
    ));
    builder.text(format!(
        "Bouton's second theorem: every unbalanced position has a move that balances it. Proof: some {noun} has a 1 in the \
         leftmost odd column. Flip its digit in every odd column, which makes all counts even. The leftmost digit that \
         changes goes from 1 to 0, so the value gets smaller, and one move reaches it."
    ));
    builder.text(
        "The end of the game is balanced. So whoever leaves a balanced position can do so every time, and makes the last \
         move.",
    );
}

fn explain_misere_ending(builder: &mut ExplanationBuilder, addends: &Addends<'_>) {
    let mut sentences = vec![
        "Play in the same way until your move would leave only values of 0 and 1. Then leave an odd number of 1s \
         instead of an even one, so that the other player makes the last move.",
    ];
    if addends.are_whole_games {
        sentences.push("This goes by each single heap.");
    }
    sentences.extend(&addends.misere_notes);
    builder.section(Topic::MISERE);
    builder.text(sentences.join(" "));
}

fn verdict(builder: &ExplanationBuilder, addends: &Addends<'_>, total: &Total) -> String {
    let sum = total.genus();
    let is_balanced = sum.nimber.is_zero();
    let is_misere = builder.convention() == Convention::Misere;
    let winning_move = match builder.best_move() {
        Some(found) => format!(" A winning move: {}.", found.description),
        None => String::new(),
    };
    if is_misere && sum.fickle {
        return if is_balanced {
            format!("All values are 0 or 1, and the 1s are an even number, so the mover wins.{winning_move}")
        } else {
            "All values are 0 or 1, and the 1s are an odd number, so the mover loses.".to_owned()
        };
    }
    if is_balanced {
        let or_else =
            if is_misere { ", or by leaving an odd number of 1s once only 0s and 1s would be left" } else { "" };
        return format!(
            "It is balanced, so the mover loses: the other player answers each move by balancing it again{or_else}."
        );
    }
    how_to_balance(addends, total, builder.convention()) + &winning_move
}

fn show_columns(builder: &mut ExplanationBuilder, addends: &Addends<'_>, sum: &BigUint) {
    let width = addends.genera.iter().map(|genus| genus.nimber.bits()).max().unwrap_or(0).max(1);
    if width > MAX_COLUMNS || addends.genera.len() >= MAX_ROWS {
        builder.text(format!("There are too many digits to show here. Added without carrying, the values give {sum}."));
        return;
    }
    let bits = (0..width).rev();
    let mut header = vec![addends.noun.to_owned(), "value".to_owned()];
    header.extend(bits.clone().map(|bit| (1u32 << bit).to_string()));

    let mut rows = Vec::new();
    for (index, genus) in addends.genera.iter().enumerate() {
        let mut row = vec![(index + 1).to_string(), genus.nimber.to_string()];
        row.extend(bits.clone().map(|bit| u8::from(genus.nimber.bit(bit)).to_string()));
        rows.push(row);
    }
    let mut counts = vec!["count".to_owned(), String::new()];
    let mut odd_columns = Vec::new();
    for bit in bits {
        if sum.bit(bit) {
            odd_columns.push(counts.len());
        }
        counts.push(parity(sum.bit(bit)).to_owned());
    }
    rows.push(counts);
    builder.table(header, rows);
    for column in odd_columns {
        builder.highlight(addends.genera.len(), column);
    }
}

/// How the winning move is found from the leftmost odd column, in a sum that is not balanced.
fn how_to_balance(addends: &Addends<'_>, total: &Total, convention: Convention) -> String {
    let top_bit = total.genus().nimber.bits() - 1;
    let column = if top_bit < MAX_COLUMNS { (1u32 << top_bit).to_string() } else { format!("2^{top_bit}") };
    let index = addends.genera.iter().position(|genus| genus.nimber.bit(top_bit)).expect("an odd column has a 1");
    let changed = &addends.genera[index];
    let aim = total.without(changed).aim_for_rest(&Aim::loss(convention));

    let target = aim.heap_nimber();
    let misere_twist = if target == aim.value {
        String::new()
    } else if addends.are_whole_games {
        format!(" If only 0s and 1s would then be left, go to {target} instead.")
    } else {
        format!(" But only 0s and 1s would then be left, so go to {target} instead, for an odd number of 1s.")
    };
    format!(
        "It is unbalanced, so the mover wins. The leftmost odd column is {column}, and {} {} has a 1 there. Flip its \
         digit in every odd column: its value goes from {} to {}, which is smaller, and so one move reaches \
         it.{misere_twist}",
        addends.noun,
        index + 1,
        changed.nimber,
        aim.value,
    )
}
