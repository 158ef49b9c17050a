//! How the heaps of a take-and-break game are shown to players.

use num_bigint::BigUint;
use sprague_core::ParseError;
use sprague_heaps::octal::{Code, Cut, cuts};

use crate::game::{Action, ExplanationBuilder};

/// A move: a cut of the code, in the heap with this index.
pub(crate) struct HeapCut {
    pub heap: usize,
    pub cut: Cut,
}

/// Some moves in one heap, which may be too many to list.
#[derive(Default)]
pub(crate) struct FoundCuts {
    pub count: BigUint,
    /// The first of them.
    pub listed: Vec<Cut>,
}

/// The words and numbers in which players see a code. `sizes` are the numbers of a position, as players write them.
pub(crate) trait Style: Sync {
    /// What players call a heap.
    fn noun(&self) -> &'static str;

    /// The character that draws one unit of a heap.
    fn symbol(&self) -> char;

    /// How much larger the code's heap is than the number that stands for it.
    fn offset(&self) -> u64;

    /// The position in words. `title` is the name of the game in a sentence.
    fn describe(&self, title: &str, sizes: &[BigUint]) -> String;

    /// The moves of one heap of the code. Of two that are mirror images, the code has only one.
    fn cuts<'a>(&self, code: &'a Code, heap: BigUint) -> Box<dyn Iterator<Item = Cut> + 'a> {
        Box::new(cuts(code, heap))
    }

    /// The mirror images of the moves that leave one nimber of a heap, if players see them as other moves.
    fn mirror_images(&self, _heap: &BigUint, _nimber: &BigUint, _found: FoundCuts) -> FoundCuts {
        FoundCuts::default()
    }

    /// What players see a move do.
    fn action(&self, made: &HeapCut) -> Action;

    /// An action in the notation that [`read_move`](Self::read_move) takes.
    fn write_action(&self, action: &Action, heap_count: usize) -> Option<String>;

    /// Reads a typed move, or says which rule it breaks.
    fn read_move(&self, code: &Code, sizes: &[BigUint], text: &str) -> Result<HeapCut, ParseError>;

    /// How a move is typed.
    fn move_help(&self, code: &Code, heap_count: usize) -> String;

    /// What a move may do.
    fn move_rule(&self, code: &Code) -> String;

    /// Says what a pupil needs to know of the game beside its rule.
    fn introduce(&self, code: &Code, builder: &mut ExplanationBuilder);
}
