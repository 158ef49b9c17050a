//! Misère play as a game for the normal-play search.
//!
//! Nimbers do not add up in misère play, so a whole sum is one component. The end of the game gets one more move,
//! which gives it the value 1; then the value of a whole is 0 exactly when its mover loses in misère play.
//!
//! A Nim heap of 1 beside a whole flips the last bit of its value, just as in normal play. So an option leaves its
//! heaps of 1 out of the whole, and for an odd number of them adds the empty whole, whose value is 1.

use std::ops::ControlFlow::{self, Break, Continue};

use sprague_core::{Component, Estimate, Game, Meter, SumWeights};

use super::cache::{OptionCache, read_runs};
use super::clock::Clock;
use super::encoder::{Encoder, EncoderBuffers, Run};
use super::forest::SharedForest;
use super::sizes;
use super::whole::{self, Whole};

pub(crate) struct Misere<G> {
    pub(super) encoder: Encoder<G>,
    /// How many bytes each thread's cache may take.
    max_cache_bytes: usize,
}

pub(crate) struct Scratch<G: Game> {
    game: G::Scratch,
    buffers: EncoderBuffers<G>,
    cache: OptionCache,
    /// The parts of a whole in which the move is not made.
    untouched: Vec<u8>,
    /// The option in hand, and the empty whole that stands for a heap of 1.
    option: [Whole; 2],
}

impl<G: Game> Default for Scratch<G> {
    fn default() -> Self {
        Self {
            game: G::Scratch::default(),
            buffers: EncoderBuffers::default(),
            cache: OptionCache::default(),
            untouched: Vec::new(),
            option: Default::default(),
        }
    }
}

impl<G: Game> Misere<G> {
    pub(super) fn new(game: G, meter: Meter, max_forest_bytes: usize, max_cache_bytes: usize) -> Self {
        Self {
            encoder: Encoder {
                game,
                clock: Clock::new(meter),
                forest: SharedForest::new(max_forest_bytes),
                weights: SumWeights::DEFAULT,
            },
            max_cache_bytes,
        }
    }
}

impl<G: Game> Game for Misere<G> {
    type Component = Whole;
    type Scratch = Scratch<G>;

    fn options(
        &self,
        whole: &Whole,
        scratch: &mut Scratch<G>,
        mut visit: impl FnMut(&[Whole]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut has_moved = false;
        let mut start = 0;
        let mut previous = None;
        for part in whole::parts(whole.key()) {
            let before = &whole.key()[..start];
            start += part.len();
            let after = &whole.key()[start..];
            if previous.replace(part) == Some(part) {
                continue;
            }
            let Scratch { game, buffers, cache, untouched, option } = &mut *scratch;
            let cached = cache.options(part, self.max_cache_bytes, |mut entry| {
                self.encoder.options_of_part(part, game, buffers, |run| entry.push(run))?;
                if self.has_failed() { Break(()) } else { Continue(()) }
            });
            before.clone_into(untouched);
            untouched.extend_from_slice(after);
            let visit_run = |run: Run<'_>| {
                has_moved = true;
                option[0].set_to_sum(untouched, run.parts);
                visit(&option[..1 + usize::from(run.odd)])
            };
            match cached {
                Some(runs) => read_runs(runs).try_for_each(visit_run)?,
                None if self.has_failed() => return Break(()),
                None => self.encoder.options_of_part(part, game, buffers, visit_run)?,
            }
        }
        if has_moved { Continue(()) } else { visit(&[]) }
    }

    fn has_failed(&self) -> bool {
        self.encoder.game.has_failed() || self.encoder.clock.has_cut_short()
    }

    fn estimate(&self, whole: &Whole) -> Estimate {
        sizes::estimate(whole, &self.encoder.weights)
    }
}
