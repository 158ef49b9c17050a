//! Bouton's argument: binary columns, added without carrying.

use std::collections::HashSet;

use num_bigint::BigUint;
use num_traits::Zero;
use sprague_core::Convention;
use sprague_heaps::tame::{Aim, Genus, Total};

use super::{Argument, MOST_ROWS};

/// The most columns that are shown.
const MOST_COLUMNS: u64 = 16;

/// What a sum of other games adds to the argument for Nim.
pub(crate) const RAISING: &str = "Unlike in Nim, a move may also raise a nimber. That gains nothing, since a position \
    has a move to every smaller nimber, and so the other player can bring it back.";

/// Explains Nim heaps. `noun` is what the player calls one.
pub(crate) fn nim(argument: &mut Argument, noun: &str, heaps: &[Genus]) {
    let (mut single, is_misere) = (HashSet::new(), argument.convention() == Convention::Misere);
    for heap in heaps.iter().map(|heap| &heap.nimber).filter(|size| !size.is_zero()) {
        if !single.remove(heap) {
            single.insert(heap);
        }
    }
    if single.is_empty() && heaps.iter().any(|heap| if is_misere { !heap.fickle } else { !heap.nimber.is_zero() }) {
        argument.section("Copying");
        argument.text(format!(
            "The {noun}s come in equal pairs. Whatever the mover does to one, the other player does to its twin, {}.",
            if is_misere {
                "until the end comes near, as below"
            } else {
                "and so always has a move and makes the last one"
            }
        ));
    }
    columns(argument, noun, heaps);
}

/// Explains a sum from the values of its parts. `noun` is what the player calls one.
pub(crate) fn columns(argument: &mut Argument, noun: &str, parts: &[Genus]) {
    let total: Total = parts.iter().collect();
    let sum = total.genus();
    argument.section("Binary columns");
    argument.text(format!(
        "Write the value of each {noun} as a sum of different powers of two, and count how often each power is used. \
         The position is balanced if every count is even: then the values add up to 0 without carrying."
    ));
    show_columns(argument, noun, parts, &sum.nimber);
    argument.text(format!(
        "Bouton's two theorems say why this matters. Every move from a balanced position unbalances it, because it \
         changes the value of just one {noun}. And every unbalanced position has a move that balances it. The end \
         of the game is balanced, so whoever leaves a balanced position can do so every time, make the last move, \
         and so win in normal play."
    ));
    let is_misere = argument.convention() == Convention::Misere;
    if is_misere {
        argument.section("Misère play");
        argument.text(format!(
            "Play in the same way until your move would leave only values of 0 and 1. Then leave an odd number of 1s \
             instead of an even one, so that the other player makes the last move.{}",
            if noun == "part" {
                " This goes by each single heap. Of Wythoff's positions, only (0,0), (1,2), (0,1) and (2,2) \
                 count as such 0s and 1s."
            } else {
                ""
            }
        ));
    }
    let answer = argument
        .solution()
        .moves
        .first()
        .map_or(String::new(), |found| format!(" A winning move: {}.", found.description));
    argument.section("This position");
    argument.text(match (is_misere && sum.fickle, sum.nimber.is_zero()) {
        (true, true) => format!("All values are 0 or 1, and the 1s are an even number, so the mover wins.{answer}"),
        (true, false) => "All values are 0 or 1, and the 1s are an odd number, so the mover loses.".to_owned(),
        (false, true) => format!(
            "It is balanced, so the mover loses: the other player answers each move by balancing it again{}.",
            if is_misere { ", or by leaving an odd number of 1s once only 0s and 1s would be left" } else { "" }
        ),
        (false, false) => how_to_balance(noun, parts, &total, argument.convention()) + &answer,
    });
}

fn show_columns(argument: &mut Argument, noun: &str, parts: &[Genus], sum: &BigUint) {
    let width = parts.iter().map(|part| part.nimber.bits()).max().unwrap_or(0).max(1);
    if width > MOST_COLUMNS || parts.len() >= MOST_ROWS {
        return argument
            .text(format!("There are too many digits to show here. Added without carrying, the values give {sum}."));
    }
    let bits = || (0..width).rev();
    let row = |(part, number): (&Genus, usize)| {
        let digits = bits().map(|bit| u8::from(part.nimber.bit(bit)).to_string());
        [number.to_string(), part.nimber.to_string()].into_iter().chain(digits).collect::<Vec<_>>()
    };
    let counts = bits().map(|bit| if sum.bit(bit) { "odd" } else { "even" }.to_owned());
    let last = ["count".to_owned(), String::new()].into_iter().chain(counts).collect();
    let header = [noun.to_owned(), "value".to_owned()].into_iter().chain(bits().map(|bit| (1u32 << bit).to_string()));
    argument.table(header, parts.iter().zip(1..).map(row).chain([last]));
}

fn how_to_balance(noun: &str, parts: &[Genus], total: &Total, convention: Convention) -> String {
    let sum = total.genus().nimber;
    let top = sum.bits() - 1;
    let power = if top < MOST_COLUMNS { (1u32 << top).to_string() } else { format!("2^{top}") };
    let (part, number) =
        parts.iter().zip(1usize..).find(|(part, _)| part.nimber.bit(top)).expect("an odd column has a 1");
    let aim = total.without(part).aim_for_rest(&Aim::loss(convention));
    let twist = if aim.heap_nimber() == aim.value {
        String::new()
    } else if noun == "part" {
        format!(" If only 0s and 1s would then be left, go to {} instead.", aim.heap_nimber())
    } else {
        format!(
            " But only 0s and 1s would then be left, so go to {} instead, for an odd number of 1s.",
            aim.heap_nimber()
        )
    };
    format!(
        "It is unbalanced, so the mover wins. The leftmost odd column is {power}, and {noun} {number} has a 1 \
         there. Flip its digit in every odd column: its value goes from {} to {}, which is smaller, and so one \
         move reaches it.{twist}",
        part.nimber, aim.value,
    )
}
