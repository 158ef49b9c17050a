//! What a game must offer to be searched.

use std::ops::ControlFlow;

use crate::leanings::Leanings;

/// The least cost of an estimate.
const MIN_COST: f32 = 1.0;
/// The greatest cost of an estimate, which leaves room to add up many.
const MAX_COST: f32 = 1e20;

/// A part of a position that is played independently of the other parts, in a canonical form.
pub trait Component: Clone + Send + Sync {
    /// The whole component as bytes.
    ///
    /// Results are filed under the key, so equal keys must mean equal games. Equal games may have different
    /// keys, which costs time and nothing else.
    fn key(&self) -> &[u8];

    /// The component whose [`key`](Self::key) this is.
    ///
    /// # Panics
    ///
    /// It may panic if the bytes are not the key of a component.
    fn from_key(key: &[u8]) -> Self;
}

/// The rules of an impartial game in which every play ends.
///
/// A position is a sum of components, and a move replaces one component by any number of others.
pub trait Game: Sync {
    /// An independent part of a position. A game that does not split has one in each position.
    type Component: Component;

    /// Working space that one thread reuses from call to call.
    type Scratch: Default + Send;

    /// Calls `visit` with each option of `component`, until it breaks.
    ///
    /// An option may be given more than once. Components without moves may be left out of it.
    fn options(
        &self,
        component: &Self::Component,
        scratch: &mut Self::Scratch,
        visit: impl FnMut(&[Self::Component]) -> ControlFlow<()>,
    ) -> ControlFlow<()>;

    /// Whether a call of [`options`](Self::options) could not list every option, as when a formula overflows.
    ///
    /// The solver asks after each such call. If the answer is yes, it keeps nothing that rests on the call, and stops
    /// with [`Stop::Rules`](crate::Stop::Rules). The game keeps the cause, and must say yes until the solver has returned.
    fn has_failed(&self) -> bool {
        false
    }

    /// Guesses how hard a component is to solve. This orders the search and never changes an answer.
    fn estimate(&self, _component: &Self::Component) -> Estimate {
        Estimate::new(MIN_COST, MIN_COST)
    }

    /// Whether all that can arise from a component is quick to go through: some thousand components, some dozen
    /// moves deep. Misère search replaces such components by simpler games. This never changes an answer.
    fn is_small(&self, _component: &Self::Component) -> bool {
        false
    }
}

/// A guess at the work needed to settle a component, in units that are the game's own choice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    win: f32,
    loss: f32,
    leanings: Leanings,
}

impl Estimate {
    /// The guess that a proof that the mover wins costs `win`, and one that the mover loses costs `loss`.
    ///
    /// Costs are brought into the range from 1 to 10^20.
    pub fn new(win: f32, loss: f32) -> Self {
        // Unlike `clamp`, this also turns NaN into a number.
        let in_range = |cost: f32| if cost >= MIN_COST { cost.min(MAX_COST) } else { MIN_COST };
        Self { win: in_range(win), loss: in_range(loss), leanings: Leanings::NEUTRAL }
    }

    /// The same costs, with guesses at the component's nimber.
    #[doc(hidden)]
    #[must_use]
    pub fn with_leanings(self, leanings: Leanings) -> Self {
        Self { leanings, ..self }
    }

    /// The guesses at the component's nimber.
    #[doc(hidden)]
    pub fn leanings(self) -> Leanings {
        self.leanings
    }

    /// The cost of proving that the mover wins.
    pub fn win(self) -> f32 {
        self.win
    }

    /// The cost of proving that the mover loses.
    pub fn loss(self) -> f32 {
        self.loss
    }
}
