//! The bytes of a skeleton in a key, before its letters are numbered.

use super::MAX_CORNERS;
use super::links::{ID_LIMIT, Id, Order};
use super::spelling::{CornerRole, Spelling};
use crate::land::{ENDS_BOUNDARY, ENDS_REGION, SYMBOL_ONE, SYMBOL_OPEN, SYMBOL_TWO};

pub(super) struct Template {
    /// The byte of each corner, with every letter as if it opened there.
    pub bytes: [u8; MAX_CORNERS],
    letter_count: u8,
    letters: [TemplateLetter; MAX_CORNERS],
}

/// A corner of a letter.
#[derive(Clone, Copy, Default)]
pub(super) struct TemplateLetter {
    pub place: u8,
    /// Its index among the links, or [`Order::NONE`] for an inner letter.
    pub link: u8,
    /// For an inner letter an id that no link has, and for a link 0.
    pub inner_id: Id,
}

impl Template {
    pub fn of(spelling: Spelling) -> Self {
        let mut template = Self { bytes: [0; _], letter_count: 0, letters: [TemplateLetter::default(); _] };
        let mut link_count = 0;
        for (place, role) in (0..).zip(spelling.roles()).take(spelling.len()) {
            let symbol = match role {
                CornerRole::One => SYMBOL_ONE,
                CornerRole::Two => SYMBOL_TWO,
                CornerRole::Link => {
                    template.push(TemplateLetter { place, link: link_count, inner_id: 0 });
                    link_count += 1;
                    SYMBOL_OPEN
                }
                CornerRole::Inner(other) => {
                    let closes = other < place;
                    let inner_id = ID_LIMIT + 2 * place.min(other) + u8::from(closes);
                    template.push(TemplateLetter { place, link: Order::NONE, inner_id });
                    SYMBOL_OPEN
                }
            };
            let ends_boundary = if spelling.ends_boundary(place.into()) { ENDS_BOUNDARY } else { 0 };
            let ends_region = if usize::from(place) + 1 == spelling.len() { ENDS_REGION } else { 0 };
            template.bytes[usize::from(place)] = symbol as u8 | ends_boundary | ends_region;
        }
        template
    }

    fn push(&mut self, letter: TemplateLetter) {
        self.letters[usize::from(self.letter_count)] = letter;
        self.letter_count += 1;
    }

    /// The corners of its letters, in order.
    #[inline(always)]
    pub fn letters(&self) -> &[TemplateLetter] {
        &self.letters[..self.letter_count.into()]
    }
}
