//! Misère play, turned into normal play.
//!
//! Nimbers do not add up in misère play, so a whole sum is one component. The end of the game gets one more move:
//! the player who is left without a move makes it, and so wins, as misère play says.

use std::ops::ControlFlow::{self, Break, Continue};

use sprague_core::{Budget, Component, Estimate, Game, Meter, Stop};

use crate::progress::Progress;
use crate::solver::Solver;

/// Solves positions of one game in misère play, and remembers what it proves from one question to the next.
pub struct MisereSolver<G: Game>(Solver<Misere<G>>);

impl<G: Game> MisereSolver<G> {
    /// A solver with empty tables, which counts its work in `progress`. The clock of the budget starts now.
    pub fn new(game: G, budget: &Budget, progress: Progress) -> Self {
        Self(Solver::with_progress(Misere(game), budget, progress))
    }

    /// Replaces the clock, to give the next questions a time limit of their own.
    pub fn set_meter(&mut self, meter: Meter) {
        self.0.set_meter(meter);
    }

    /// Whether the player to move wins the sum of these components.
    pub fn mover_wins(&mut self, position: &[G::Component]) -> Result<bool, Stop> {
        self.0.mover_wins(&[Whole::of(position.iter().map(Component::key))], 0)
    }

    /// Whether it has been proved that the player to move loses.
    pub fn is_known_loss(&mut self, position: &[G::Component]) -> bool {
        self.0.known_nimber(&[Whole::of(position.iter().map(Component::key))]) == Some(0)
    }
}

struct Misere<G>(G);

#[derive(Clone)]
struct Whole(Vec<u8>);

impl Whole {
    fn of<'a>(keys: impl Iterator<Item = &'a [u8]>) -> Self {
        let mut keys: Vec<&[u8]> = keys.collect();
        keys.sort_unstable();
        Self(
            keys.into_iter()
                .flat_map(|key| (key.len() as u32).to_le_bytes().into_iter().chain(key.iter().copied()))
                .collect(),
        )
    }

    fn parts(&self) -> impl Iterator<Item = &[u8]> {
        let mut rest = self.0.as_slice();
        std::iter::from_fn(move || {
            let (len, tail) = rest.split_first_chunk()?;
            let key;
            (key, rest) = tail.split_at(u32::from_le_bytes(*len) as usize);
            Some(key)
        })
    }
}

impl Component for Whole {
    fn key(&self) -> &[u8] {
        &self.0
    }

    fn from_key(key: &[u8]) -> Self {
        Self(key.to_vec())
    }
}

impl<G: Game> Game for Misere<G> {
    type Component = Whole;
    type Scratch = G::Scratch;

    fn options(
        &self,
        whole: &Whole,
        scratch: &mut G::Scratch,
        mut visit: impl FnMut(&[Whole]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut has_moved = false;
        for (at, key) in whole.parts().enumerate() {
            let flow = self.0.options(&G::Component::from_key(key), scratch, |option| {
                has_moved = true;
                let others = whole.parts().enumerate().filter(|&(other, _)| other != at).map(|(_, key)| key);
                visit(&[Whole::of(others.chain(option.iter().map(Component::key)))])
            });
            if flow.is_break() {
                return Break(());
            }
        }
        if has_moved { Continue(()) } else { visit(&[]) }
    }

    fn estimate(&self, whole: &Whole) -> Estimate {
        let parts = whole.parts().map(|key| self.0.estimate(&G::Component::from_key(key)));
        parts.fold(Estimate::new(1.0, 1.0), |sum, part| Estimate::new(sum.win() + part.win(), sum.loss() + part.loss()))
    }
}
