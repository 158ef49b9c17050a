//! Periods of sequences.

/// From `preperiod` on, each term equals the one `length` further.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    /// The least index from which the sequence repeats.
    pub preperiod: u64,
    /// The least distance at which it repeats.
    pub length: u64,
}

impl Period {
    /// The least period of a sequence that is known to have this one. `terms` must cover its first repeat.
    #[must_use]
    pub fn shortest<T: PartialEq>(self, terms: &[T]) -> Self {
        let start = self.preperiod as usize;
        let cycle = &terms[start..start + self.length as usize];
        let repeats =
            |&length: &usize| cycle.len().is_multiple_of(length) && cycle[length..] == cycle[..cycle.len() - length];
        let length = (1..cycle.len()).find(repeats).unwrap_or(cycle.len());
        let preperiod = (0..start).rfind(|&at| terms[at] != terms[at + length]).map_or(0, |at| at + 1);
        Self { preperiod: preperiod as u64, length: length as u64 }
    }
}
