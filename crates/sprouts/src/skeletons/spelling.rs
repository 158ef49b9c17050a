//! The corners of one region, as a number by which its skeleton is looked up.

use std::num::NonZero;

use sprague_core::Component;

use super::links::Id;
use super::{MAX_CORNERS, MAX_KEY_BYTES, TooLarge};
use crate::land::corner::{FIRST_LETTER, ONE, TWO, partner};
use crate::land::unpacked::{Region, UnpackedLand};
use crate::land::{ENDS_BOUNDARY, ENDS_REGION, Land, SYMBOL_BITS, SYMBOL_CLOSE, SYMBOL_ONE, SYMBOL_OPEN, SYMBOL_TWO};

const OPEN: u8 = SYMBOL_OPEN as u8;
const CLOSE: u8 = SYMBOL_CLOSE as u8;

/// The bytes that the corners of a region would have in a [`Land`] of that one region, the first in the lowest byte.
///
/// So a link is a letter that never closes. Only the ends of boundaries are marked. A skeleton has many spellings.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Spelling(u128);

/// A corner of a spelling.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum CornerRole {
    #[default]
    One,
    Two,
    Link,
    /// A letter whose other corner is at this place.
    Inner(u8),
}

/// A region whose skeleton has not been looked up.
#[derive(Clone, Copy)]
pub(super) struct SpelledRegion {
    pub spelling: Spelling,
    /// The id of the corner at each place, if that is a letter.
    pub ids: [Id; MAX_CORNERS],
    pub spots: u8,
}

impl Spelling {
    /// How many corners it has. The last ends a boundary, so its byte is not zero.
    pub fn len(self) -> usize {
        MAX_CORNERS - (self.0.leading_zeros() / u8::BITS) as usize
    }

    pub fn ends_boundary(self, place: usize) -> bool {
        self.0.to_le_bytes()[place] & ENDS_BOUNDARY != 0
    }

    /// The place after the last corner of each boundary.
    pub fn boundary_ends(self) -> impl Iterator<Item = u8> {
        let mut marks = self.0 & u128::from_le_bytes([ENDS_BOUNDARY; _]);
        std::iter::from_fn(move || {
            let place = NonZero::new(marks)?.trailing_zeros() / u8::BITS;
            marks &= marks - 1;
            Some(place as u8 + 1)
        })
    }

    /// The role of the corner at each place.
    pub fn roles(self) -> [CornerRole; MAX_CORNERS] {
        let mut roles = [CornerRole::One; MAX_CORNERS];
        let mut first_places = [0; MAX_CORNERS];
        let mut letters = 0;
        for (place, byte) in (0..).zip(self.0.to_le_bytes()).take(self.len()) {
            roles[usize::from(place)] = match u16::from(byte & SYMBOL_BITS) {
                SYMBOL_ONE => CornerRole::One,
                SYMBOL_TWO => CornerRole::Two,
                SYMBOL_OPEN => {
                    first_places[letters] = place;
                    letters += 1;
                    CornerRole::Link
                }
                symbol => {
                    let first_place = first_places[usize::from(symbol - SYMBOL_CLOSE)];
                    roles[usize::from(first_place)] = CornerRole::Inner(place);
                    CornerRole::Inner(first_place)
                }
            };
        }
        roles
    }

    /// Builds a region with this spelling. Each letter has the id of its first place, by [`id_of_place`].
    pub fn build(self, spots: u8, unpacked: &mut UnpackedLand) -> Region {
        let start = unpacked.begin_region();
        for (place, role) in (0..).zip(self.roles()).take(self.len()) {
            unpacked.draft.push(match role {
                CornerRole::One => ONE,
                CornerRole::Two => TWO,
                CornerRole::Inner(other) if other < place => partner(id_of_place(other).into()),
                CornerRole::Inner(_) | CornerRole::Link => id_of_place(place).into(),
            });
            if self.ends_boundary(place.into()) {
                unpacked.push_draft();
            }
        }
        unpacked.finish_region(start, spots)
    }
}

/// The id that [`Spelling::build`] gives to the letter at a place.
pub(super) const fn id_of_place(place: u8) -> Id {
    FIRST_LETTER as Id + 2 * place
}

/// Spells a region, one corner at a time.
#[derive(Default)]
pub(super) struct Speller {
    bytes: [u8; MAX_CORNERS],
    ids: [Id; MAX_CORNERS],
    len: usize,
    /// The first corner of each letter so far.
    letters: [Id; MAX_CORNERS],
    letter_count: usize,
}

impl Speller {
    /// Adds a corner. There must be room for it.
    pub fn push(&mut self, id: Id) {
        let is_partner = |&first: &Id| first == id ^ 1;
        self.bytes[self.len] = match id.into() {
            ONE => SYMBOL_ONE as u8,
            TWO => SYMBOL_TWO as u8,
            _ => match self.letters[..self.letter_count].iter().position(is_partner) {
                Some(letter) => CLOSE + letter as u8,
                None => {
                    self.letters[self.letter_count] = id;
                    self.letter_count += 1;
                    OPEN
                }
            },
        };
        self.ids[self.len] = id;
        self.len += 1;
    }

    pub fn end_boundary(&mut self) {
        self.bytes[self.len - 1] |= ENDS_BOUNDARY;
    }

    pub fn finish(&self, spots: u8) -> SpelledRegion {
        SpelledRegion { spelling: Spelling(u128::from_le_bytes(self.bytes)), ids: self.ids, spots }
    }
}

impl SpelledRegion {
    /// Spells a region whose ids each fit in a byte.
    pub fn of(region: Region, unpacked: &UnpackedLand) -> Result<Self, TooLarge> {
        if usize::from(region.corner_count) > MAX_CORNERS {
            return Err(TooLarge);
        }
        let mut speller = Speller::default();
        for &boundary in unpacked.boundaries(region) {
            for corner in unpacked.corners(boundary) {
                speller.push(corner.id.try_into().map_err(|_| TooLarge)?);
            }
            speller.end_boundary();
        }
        Ok(speller.finish(region.spots))
    }
}

/// Calls `visit` with each region of a land. Returns the first id that the land does not use.
#[inline]
pub(super) fn read_regions(
    land: &Land,
    mut visit: impl FnMut(&SpelledRegion) -> Result<(), TooLarge>,
) -> Result<Id, TooLarge> {
    if land.key().len() > MAX_KEY_BYTES {
        return Err(TooLarge);
    }
    let mut bytes = land.key().iter().copied();
    let mut letters = 0;
    // For each symbol that closes a letter, the one that does so in the spelling of the region where it opened. In
    // `AB|aAaB` the letter `a` is the third of the land and the first of its region.
    let mut own_closes = [0; SYMBOL_BITS as usize + 1];
    while let Some(spots) = bytes.next() {
        let first_own_close = CLOSE + letters;
        let mut own_letters = 0;
        let mut region = SpelledRegion { spelling: Spelling(0), ids: [0; _], spots };
        for (place, byte) in bytes.by_ref().enumerate() {
            if place == MAX_CORNERS {
                return Err(TooLarge);
            }
            let symbol = byte & SYMBOL_BITS;
            // Within the region, a letter that opened in an earlier one is a link, and so has the symbol OPEN.
            let own_symbol = if symbol < first_own_close { symbol.min(OPEN) } else { own_closes[usize::from(symbol)] };
            own_closes[usize::from((CLOSE + letters) & SYMBOL_BITS)] = CLOSE + own_letters;
            own_letters += u8::from(own_symbol == OPEN);
            region.spelling.0 |= u128::from(own_symbol | byte & ENDS_BOUNDARY) << (8 * place);
            let second_id = id_of_place(symbol.saturating_sub(CLOSE)) + 1;
            region.ids[place] = if symbol == OPEN { id_of_place(letters) } else { second_id };
            letters += u8::from(symbol == OPEN);
            if byte & ENDS_REGION != 0 {
                break;
            }
        }
        visit(&region)?;
    }
    Ok(id_of_place(letters))
}
