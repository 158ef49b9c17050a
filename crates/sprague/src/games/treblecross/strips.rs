//! Treblecross as the lengths of its runs of safe squares.

use num_bigint::BigUint;
use num_traits::{One, Zero};
use sprague_core::{Convention, ParseError};
use sprague_heaps::number::numbers_in;
use sprague_heaps::octal::{Code, Cut};

use crate::game::{Action, ExplanationBuilder};
use crate::games::octal::{FoundCuts, HeapCut, Style};
use crate::heap_games::typed::{TypedMove, Vocabulary};
use crate::text::list;

/// Every move of 0.007 takes this many stones: the square that is marked, and one on each side.
const TAKEN: u8 = 3;

pub(super) const VOCABULARY: Vocabulary =
    Vocabulary { noun: "strip", keyword: None, rule_against_zero: "squares are counted from 1" };

pub(super) const MOVE_RULE: &str = "Mark a square that is not within two squares of a mark, since that would let the other player make three in a row.";

/// The style in which a number is a strip of safe squares. Its heap has one more stone at each end.
pub(super) struct Strips;

/// The cut that marks a square of a strip. Squares are counted from 1.
fn mark(length: &BigUint, square: &BigUint) -> Cut {
    Cut { taken: TAKEN.into(), parts: vec![square - 1u8, length - square] }
}

/// How many squares come before the one that a cut marks. The first of two heaps has a stone for each of them.
fn squares_before(cut: &Cut) -> BigUint {
    match cut.parts.as_slice() {
        [before, _] => before.clone(),
        _ => BigUint::ZERO,
    }
}

impl Style for Strips {
    fn noun(&self) -> &'static str {
        VOCABULARY.noun
    }

    fn symbol(&self) -> char {
        '_'
    }

    fn offset(&self) -> u64 {
        2
    }

    fn describe(&self, title: &str, sizes: &[BigUint]) -> String {
        let strips = if sizes.len() == 1 { "a strip" } else { "strips" };
        format!("{title}, played to the last safe square, with {strips} of {}", list(sizes))
    }

    fn cuts<'a>(&self, _code: &'a Code, heap: BigUint) -> Box<dyn Iterator<Item = Cut> + 'a> {
        let length = heap - self.offset();
        Box::new(numbers_in(BigUint::one()..=length.clone()).map(move |square| mark(&length, &square)))
    }

    fn mirror_images(&self, heap: &BigUint, nimber: &BigUint, found: FoundCuts) -> FoundCuts {
        // The middle square is its own image. It leaves equal strips, whose nimbers add up to 0.
        let length = heap - self.offset();
        let has_middle = length.bit(0) && nimber.is_zero();
        let mut listed = Vec::new();
        for cut in found.listed.iter().rev() {
            let before = squares_before(cut);
            let image = &length - &before;
            if image != before + 1u8 {
                listed.push(mark(&length, &image));
            }
        }
        FoundCuts { count: found.count - u8::from(has_middle), listed }
    }

    fn action(&self, HeapCut { heap, cut }: &HeapCut) -> Action {
        Action::Mark { heap: *heap, square: squares_before(cut) }
    }

    fn write_action(&self, action: &Action, heap_count: usize) -> Option<String> {
        let Action::Mark { heap, square } = action else { return None };
        let mark = format!("mark square {}", square + 1u8);
        Some(if heap_count == 1 { mark } else { format!("{mark} of strip {}", heap + 1) })
    }

    fn read_move(&self, code: &Code, sizes: &[BigUint], text: &str) -> Result<HeapCut, ParseError> {
        let typed = TypedMove::read(text, VOCABULARY, &self.move_help(code, sizes.len()))?;
        let heap = typed.heap_with_amount(sizes)?;
        Ok(HeapCut { heap, cut: mark(&sizes[heap], typed.amount()) })
    }

    fn move_help(&self, _code: &Code, heap_count: usize) -> String {
        if heap_count == 1 {
            "type the square to mark, counted from 1".to_owned()
        } else {
            "type the square and the strip, as in `mark square 2 of strip 3` or just `2 3`".to_owned()
        }
    }

    fn move_rule(&self, _code: &Code) -> String {
        MOVE_RULE.to_owned()
    }

    fn introduce(&self, _code: &Code, builder: &mut ExplanationBuilder) {
        builder.text(
            "A mark also makes the two squares on each side of it unsafe. So it leaves up to two shorter strips of safe \
             squares, one on each side.",
        );
        if builder.convention() == Convention::Misere {
            builder.text(
                "Here whoever marks the last safe square loses. That is not the game in which three in a row lose.",
            );
        }
    }
}
