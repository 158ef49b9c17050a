//! Builds the regions that one side of a rule spells, such as `0.1Aa2a` or `AC2|2C`.

use crate::land::corner::{CornerId, ONE, TWO};
use crate::land::unpacked::{Region, UnpackedLand};

/// More ids than the letters of any pattern take.
pub(super) const MAX_IDS: CornerId = 128;

/// Hands out the corners of the letters of one alphabet.
#[derive(Default)]
struct Letters {
    /// The first corner of each letter that has come, by its place in the alphabet. No letter has the id 0.
    first_corners: [CornerId; 26],
}

impl Letters {
    #[inline]
    fn next_corner(&mut self, letter: u8, next_letter: &mut CornerId) -> CornerId {
        let first_corner = &mut self.first_corners[usize::from(letter)];
        if *first_corner != 0 {
            return std::mem::take(first_corner) + 1;
        }
        *first_corner = *next_letter;
        *next_letter += 2;
        *first_corner
    }
}

/// Adds the regions of a pattern to `regions`. A book is part of the source, so the text is trusted.
///
/// `ports` are the corners `A` and `B`. Its other letters take their ids from `next_letter`.
pub(super) fn build(
    pattern: &str,
    ports: [CornerId; 2],
    next_letter: &mut CornerId,
    unpacked: &mut UnpackedLand,
    regions: &mut Vec<Region>,
) {
    let mut links = Letters::default();
    let mut inner_letters = Letters::default();
    for region in pattern.as_bytes().split(|&symbol| symbol == b'|' || symbol == b'+') {
        let start = unpacked.begin_region();
        let mut spots = 0;
        for boundary in region.split(|&symbol| symbol == b'.') {
            match boundary {
                b"0" => spots = 1,
                [b'0', b'*', digit] => spots = digit - b'0',
                corners => {
                    for &symbol in corners {
                        unpacked.draft.push(match symbol {
                            b'1' => ONE,
                            b'2' => TWO,
                            b'A' => ports[0],
                            b'B' => ports[1],
                            b'C'..=b'Z' => links.next_corner(symbol - b'A', next_letter),
                            _ => inner_letters.next_corner(symbol - b'a', next_letter),
                        });
                    }
                    unpacked.push_draft();
                }
            }
        }
        regions.push(unpacked.finish_region(start, spots));
    }
}
