//! Writes a tuning as the Rust source of a file in `crates/sprouts/src/estimate/weights`.

use sprague_core::{Convention, LeaningWeights, SumWeights};
use sprague_sprouts::weights::FEATURE_NAMES;
use sprague_tools::work::Tuning;

fn leaning_source(weights: LeaningWeights) -> String {
    if weights == LeaningWeights::NONE {
        return "LeaningWeights::NONE".to_owned();
    }
    let LeaningWeights { estimated, searched } = weights;
    format!("LeaningWeights {{\n        estimated: {estimated:.3?},\n        searched: {searched:.3?},\n    }}")
}

fn sums_source(sums: &SumWeights) -> String {
    if *sums == SumWeights::DEFAULT {
        return "SumWeights::DEFAULT".to_owned();
    }
    let mut source = "SumWeights {\n".to_owned();
    for (name, weight) in [
        ("tree", sums.tree),
        ("tree_height", sums.tree_height),
        ("tree_options", sums.tree_options),
        ("side_tree", sums.side_tree),
        ("side_tree_size", sums.side_tree_size),
        ("side_component", sums.side_component),
        ("side_component_size", sums.side_component_size),
        ("only_trees", sums.only_trees),
    ] {
        source += &format!("        {name}: {weight:.3?},\n");
    }
    source + "    }"
}

pub fn of(convention: Convention, tuning: &Tuning) -> String {
    let policy = tuning.policy;
    let prefix = convention.to_string().to_uppercase();
    let play = convention.in_words();
    let mut weights = String::new();
    for (name, weight) in FEATURE_NAMES.iter().zip(tuning.weights.to_array()) {
        weights += &format!("    {name}: {weight:.3?},\n");
    }
    let mut by_heap = String::new();
    for factors in policy.by_heap {
        by_heap += &format!("        {factors:.3?},\n");
    }
    format!(
        r#"//! The weights of {play} play, as `tune` writes them.

#![allow(clippy::excessive_precision, clippy::approx_constant, reason = "the numbers are fitted")]

use sprague_core::{{Factors, LeaningWeights, Policy, Restarts, SidePartWeights, SumWeights}};

use super::{{Features, Weight}};

/// The weights of the features of a land in {play} play.
pub const {prefix}_WEIGHTS: Features<Weight> = Features {{
{weights}}};

/// The policy that was fitted together with [`{prefix}_WEIGHTS`].
pub const {prefix}_POLICY: Policy = Policy {{
    by_heap: [
{by_heap}    ],
    entered_at_floor: {:.3?},
    entered_above_floor: {:.3?},
    heap_unknown: {:.3?},
    leaning: {},
    side_part: {:.3?},
    overlap: {:.3},
    patience: {:.3},
    restarts: {:.3?},
    sums: {},
}};
"#,
        policy.entered_at_floor,
        policy.entered_above_floor,
        policy.heap_unknown,
        leaning_source(policy.leaning),
        policy.side_part,
        policy.overlap,
        policy.patience,
        policy.restarts,
        sums_source(&policy.sums),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_tunings_are_written_as_the_files_that_hold_them() {
        for (convention, file) in [
            (Convention::Normal, include_str!("../../../../sprouts/src/estimate/weights/normal.rs")),
            (Convention::Misere, include_str!("../../../../sprouts/src/estimate/weights/misere.rs")),
        ] {
            assert_eq!(of(convention, &Tuning::shipped(convention)), file);
        }
    }
}
