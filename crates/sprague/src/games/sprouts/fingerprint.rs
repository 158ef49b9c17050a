//! Tells apart builds whose searches would give one land different keys.

use std::ops::ControlFlow::Continue;

use sprague_core::{Component, Convention, Game};
use sprague_sprouts::{Book, Position as Lands, Simplified};

/// The fingerprint takes its lands from the game with this many spots.
const SAMPLE_SPOTS: u8 = 7;
/// How many lands of each convention have their options in the fingerprint.
const SAMPLE_LANDS: usize = 40;

/// A hash of the books, and of the keys of some lands.
pub(crate) fn key_fingerprint() -> u32 {
    let start = Lands::start(SAMPLE_SPOTS);
    let mut fingerprint = crc32fast::Hasher::new();
    for convention in [Convention::Normal, Convention::Misere] {
        fingerprint.update(Book::shipped_text(convention).as_bytes());
        add_keys(&Simplified::new(convention), start.lands().into(), &mut fingerprint);
    }
    fingerprint.finalize()
}

/// Adds the keys of the options of some components that can arise, deep ones among them.
fn add_keys<G: Game>(game: &G, mut stack: Vec<G::Component>, fingerprint: &mut crc32fast::Hasher) {
    for _ in 0..SAMPLE_LANDS {
        let Some(component) = stack.pop() else { return };
        let _ = game.options(&component, &mut G::Scratch::default(), |option| {
            for part in option {
                fingerprint.update(part.key());
            }
            stack.extend_from_slice(option);
            Continue(())
        });
    }
}
