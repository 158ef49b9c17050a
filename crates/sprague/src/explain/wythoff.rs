//! The argument for Wythoff's game: its losing pairs, built in two ways.

use sprague_core::Convention;
use sprague_heaps::wythoff::{self, Heaps};

use super::Argument;

const SHOWN_PAIRS: usize = 8;

pub(crate) fn explain(heaps: &Heaps, argument: &mut Argument) {
    argument.section("The losing pairs");
    argument.text(
        "Two losing pairs cannot share a heap size or a difference, since one move would lead from one to the \
         other. So build them in turn: pair k starts with the least number a that no earlier pair has used, and \
         its other heap is a + k. Every size and every difference then turns up exactly once, and every other \
         position has a move to a pair.",
    );
    let (mut used, mut rows) = (Vec::new(), Vec::new());
    for k in 0..=SHOWN_PAIRS {
        let least = (0..).find(|size| !used.contains(size)).unwrap_or_default();
        used.extend([least, least + k]);
        let [smaller, larger] = wythoff::pair(&k.into());
        rows.push([k.to_string(), least.to_string(), (least + k).to_string(), smaller.to_string(), larger.to_string()]);
    }
    argument.table(["k", "least unused a", "a + k", "⌊kφ⌋", "⌊kφ²⌋"], rows.into_iter());
    argument.text(
        "The last two columns build the same pairs from the golden ratio φ = (1 + √5) / 2, as Wythoff found. In whole \
         numbers, ⌊kφ⌋ is ⌊(k + ⌊√(5k²)⌋) / 2⌋, which is exact at any size.",
    );
    let is_misere = argument.convention() == Convention::Misere;
    if is_misere {
        argument.section("Misère play");
        argument.text(
            "Only the first two pairs change: (0, 1) and (2, 2) lose instead of (0, 0) and (1, 2). They use the \
             same sizes and the same differences, so all later pairs stay as they are.",
        );
    }

    let k = wythoff::difference(heaps);
    let [smaller, larger] = wythoff::losing_pair(&k, argument.convention());
    let verdict =
        match wythoff::lost_options(heaps, argument.convention()).first().zip(argument.solution().moves.first()) {
            None => "That is this position, so the mover loses.".to_owned(),
            Some((after, found)) if after[0] != heaps[0] && after[1] != heaps[1] => {
                format!("It is smaller than this position, so the mover wins: {}.", found.description)
            }
            Some((after @ [a, b], found)) => format!(
                "This position is not that pair, so the mover wins. The heap of {} belongs to the pair ({a}, {b}), \
             which is in reach: {}.",
                after[usize::from(*a != heaps[0])],
                found.description,
            ),
        };
    argument.section("This position");
    argument.text(format!(
        "The heaps differ by {k}, and the losing pair with that difference is ({smaller}, {larger}). {verdict}"
    ));
}
