//! The tables of heap values that are kept between questions.

use sprague_core::Convention;
use sprague_heaps::even_wins::EvenWins;
use sprague_heaps::octal::{Code, Octal};
use sprague_heaps::{Set, Subtraction};

const MOST_TABLES: usize = 64;

/// Tables of one kind, each with its rules.
pub(super) type Shelf<R, T> = Vec<(R, T)>;

#[derive(Default)]
pub(super) struct HeapTables {
    pub subtraction: Shelf<Set, Subtraction>,
    pub even_wins: Shelf<(Set, Convention), EvenWins>,
    pub octal: Shelf<Code, Octal>,
}

impl HeapTables {
    /// Forgets them all if they are many, or take more than `memory`.
    pub fn trim(&mut self, memory: usize) {
        let bytes: Vec<usize> = (self.subtraction.iter().map(|(_, table)| table.bytes()))
            .chain(self.octal.iter().map(|(_, table)| table.bytes()))
            .chain(self.even_wins.iter().map(|(_, table)| table.bytes()))
            .collect();
        if bytes.len() >= MOST_TABLES || bytes.iter().sum::<usize>() > memory {
            *self = Self::default();
        }
    }
}
