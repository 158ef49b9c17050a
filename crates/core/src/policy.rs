//! The weights by which the search orders its work. They can change its time, and never an answer.

/// Pairs are factors on the cost of proving a win, and a loss.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Policy {
    /// What a heap of 0, 1, 2, 3 or more does to an estimate.
    pub by_heap: [[f32; 2]; 5],
    /// What it does that the component has been entered with another heap, by whether the heap is now the least that
    /// may be its nimber, or is above that.
    pub if_entered: [[f32; 2]; 2],
    /// What it does to the last part of an option that its heap is not known, because side parts are open.
    pub if_heap_unknown: [f32; 2],
    /// A side part needs its nimber, and so several couples: the weights of the one in hand, and of its estimate.
    pub side: [f32; 2],
    /// The proofs for the options of a couple overlap, so all but the greatest count by this share.
    pub overlap: f32,
    /// Staying a little past the runner-up saves going back and forth (Pawlewicz and Lew, 2006).
    pub patience: f32,
    /// After this many options, and then this many times later each time, the search forgets its costs and keeps its
    /// results. That frees it from early guesses, which is where most very long runs come from.
    pub restart: [f32; 2],
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            by_heap: [[1.00, 1.00], [0.66, 0.79], [2.37, 2.30], [1.67, 1.60], [2.59, 2.10]],
            if_entered: [[1.53, 0.54]; 2],
            if_heap_unknown: [0.66, 0.79],
            side: [4.0, 0.1],
            overlap: 0.92,
            patience: 1.1,
            restart: [30_000.0, 1.1],
        }
    }
}
