//! The weights by which the search orders its work. They can change its time, and never an answer.

/// How the search weighs the estimates that a game gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Policy {
    /// The factors on an estimate for a heap of 0, 1, 2, 3, and 4 or more.
    pub by_heap: [Factors; 5],
    /// The further factors for a component that has been entered with another heap, if the heap is now the least
    /// value that its nimber may have.
    pub entered_at_floor: Factors,
    /// The further factors for a component that has been entered with another heap, if the heap is now above the least
    /// value that its nimber may have.
    pub entered_above_floor: Factors,
    /// The factors for the last part of an option, if its heap is not known because side parts are open.
    pub heap_unknown: Factors,
    /// What the leaning of a component to a heap does to the costs of that couple.
    pub leaning: LeaningWeights,
    /// What a side part adds to its option.
    pub side_part: SidePartWeights,
    /// The proofs for the options of a couple overlap, so all but the greatest count by this share.
    pub overlap: f32,
    /// The search stays in an option until it costs this many times the runner-up, which saves going back and forth
    /// (Pawlewicz and Lew, 2006).
    pub patience: f32,
    /// When the search starts again.
    pub restarts: Restarts,
    /// How the cost of a misère sum follows from its parts.
    pub sums: SumWeights,
}

/// What one unit of a feature adds to log2 of each cost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weight {
    /// What it adds for proving that the mover wins.
    pub win: f32,
    /// What it adds for proving that the mover loses.
    pub loss: f32,
}

impl Weight {
    /// The weight that is the same for both costs.
    pub const fn both(weight: f32) -> Self {
        Self { win: weight, loss: weight }
    }
}

/// The weights of the features of a misère sum. Its *size* is log2 of a part's own cost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SumWeights {
    /// The size of a tree of height 1 with one option.
    pub tree: Weight,
    /// What each doubling of a tree's height adds to its size.
    pub tree_height: Weight,
    /// What each doubling of a tree's options adds to its size.
    pub tree_options: Weight,
    /// What each tree beside the largest part adds.
    pub side_tree: Weight,
    /// What the size of each such tree adds.
    pub side_tree_size: Weight,
    /// What each other component beside the largest part adds.
    pub side_component: Weight,
    /// What the size of each such component adds.
    pub side_component_size: Weight,
    /// What is added if all parts are trees.
    pub only_trees: Weight,
}

/// What the two costs of an estimate are multiplied by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Factors {
    /// The factor on the cost of proving that the mover wins.
    pub win: f32,
    /// The factor on the cost of proving that the mover loses.
    pub loss: f32,
}

impl Factors {
    /// The factors that change nothing.
    pub const ONE: Self = Self { win: 1.0, loss: 1.0 };
}

/// What one unit of a [leaning](crate::Leanings) adds to log2 of the costs of a couple.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LeaningWeights {
    /// What it adds to the estimate.
    pub estimated: Weight,
    /// What it adds to the costs that follow from the options. This adds up along a path, so it must be small.
    pub searched: Weight,
}

impl LeaningWeights {
    /// The weights for a game without leanings.
    pub const NONE: Self = Self { estimated: Weight::both(0.0), searched: Weight::both(0.0) };
}

/// A side part needs its nimber, and so several couples. Its cost is a weighted sum.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SidePartWeights {
    /// The weight of the cost of settling the couple in hand.
    pub couple: f32,
    /// The weight of the part's estimate for a loss.
    pub estimate: f32,
}

/// From time to time the search forgets its costs and keeps its results. That frees it from early guesses, which is
/// where most very long runs come from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Restarts {
    /// How many options are made before the first restart.
    pub first: f32,
    /// Each stretch between two restarts is this many times as long as the one before.
    pub growth: f32,
}

impl SumWeights {
    /// The weights for a game that has none of its own.
    pub const DEFAULT: Self = Self {
        tree: Weight { win: 0.74, loss: 5.32 },
        tree_height: Weight::both(2.0),
        tree_options: Weight::both(1.5),
        side_tree: Weight::both(1.0),
        side_tree_size: Weight::both(0.0),
        side_component: Weight::both(1.0),
        side_component_size: Weight::both(0.0),
        only_trees: Weight::both(-1.74),
    };
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            by_heap: [
                Factors::ONE,
                Factors { win: 0.66, loss: 0.79 },
                Factors { win: 2.37, loss: 2.30 },
                Factors { win: 1.67, loss: 1.60 },
                Factors { win: 2.59, loss: 2.10 },
            ],
            entered_at_floor: Factors { win: 1.53, loss: 0.54 },
            entered_above_floor: Factors { win: 1.53, loss: 0.54 },
            heap_unknown: Factors { win: 0.66, loss: 0.79 },
            leaning: LeaningWeights::NONE,
            side_part: SidePartWeights { couple: 4.0, estimate: 0.1 },
            overlap: 0.92,
            patience: 1.1,
            restarts: Restarts { first: 30_000.0, growth: 1.1 },
            sums: SumWeights::DEFAULT,
        }
    }
}
