//! The argument for Wythoff's game: its losing pairs, built in two ways.

use sprague_core::Convention;
use sprague_heaps::wythoff::{self, Heaps};

use crate::game::{ExplanationBuilder, Topic};

/// The pairs are shown up to the one with this difference.
const MAX_SHOWN_DIFFERENCE: usize = 8;

const LOSING_PAIRS: Topic = Topic::new("losing-pairs", "The losing pairs");

pub(super) fn explain(heaps: &Heaps, builder: &mut ExplanationBuilder) {
    build_pairs(builder);
    if builder.convention() == Convention::Misere {
        builder.section(Topic::MISERE);
        builder.text(
            "Only the first two pairs change: (0, 1) and (2, 2) lose instead of (0, 0) and (1, 2). They use the \
             same sizes and the same differences, so all later pairs stay as they are.",
        );
    }
    let difference = wythoff::difference(heaps);
    let [smaller, larger] = wythoff::losing_pair(&difference, builder.convention());
    let verdict = verdict(heaps, builder);
    builder.conclude(format!(
        "The heaps differ by {difference}, and the losing pair with that difference is ({smaller}, {larger}). {verdict}"
    ));
}

fn build_pairs(builder: &mut ExplanationBuilder) {
    builder.section(LOSING_PAIRS);
    builder.text(
        "Two losing pairs cannot share a heap size or a difference, since one move would lead from one to the \
         other. So build them in turn: pair k starts with the least number a that no earlier pair has used, and \
         its other heap is a + k. Every size and every difference then turns up exactly once, and every other \
         position has a move to a pair.",
    );
    let mut used = Vec::new();
    let mut rows = Vec::new();
    for k in 0..=MAX_SHOWN_DIFFERENCE {
        let least = (0..).find(|size| !used.contains(size)).unwrap_or_default();
        used.extend([least, least + k]);
        let [smaller, larger] = wythoff::pair(&k.into());
        rows.push([k.to_string(), least.to_string(), (least + k).to_string(), smaller.to_string(), larger.to_string()]);
    }
    builder.table(["k", "least unused a", "a + k", "⌊kφ⌋", "⌊kφ²⌋"], rows);
    builder.text(
        "The last two columns build the same pairs from the golden ratio φ = (1 + √5) / 2, as Wythoff found. The \
         brackets ⌊ ⌋ round down. In whole numbers, ⌊kφ⌋ is ⌊(k + ⌊√(5k²)⌋) / 2⌋, which is exact at any size.",
    );
}

/// How the position stands to the losing pair that has its difference.
fn verdict(heaps: &Heaps, builder: &ExplanationBuilder) -> String {
    let lost_options = wythoff::lost_options(heaps, builder.convention());
    let (Some([first, second]), Some(found)) = (lost_options.first(), builder.best_move()) else {
        return "That is this position, so the mover loses.".to_owned();
    };
    let kept = if *first == heaps[0] {
        first
    } else if *second == heaps[1] {
        second
    } else {
        return format!("It is smaller than this position, so the mover wins: {}.", found.description);
    };
    format!(
        "This position is not that pair, so the mover wins. The heap of {kept} belongs to the pair ({first}, \
         {second}), which is in reach: {}.",
        found.description,
    )
}
