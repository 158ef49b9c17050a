//! Lands as the pieces of a misère sum.

use std::ops::ControlFlow;
use std::sync::{LazyLock, OnceLock};

use sprague_core::{Budget, Component, Convention, Estimate, Game};
use sprague_sprouts::{Land, Position, Scratch, Simplified};

use crate::context::Context;
use crate::games::standard_sum_with;
use crate::sum::misere::{MisereSum, Piece};

/// The tag of lands in every misère sum, since they are the first game of the standard sum.
const TAG: usize = 0;

/// A limit for small lands, and what it takes to be worth its trees. Each step makes them about three times as dear.
struct SmallLimit {
    lives: u32,
    /// The least lives that a position must have.
    position_lives: usize,
    /// The least memory cap whose share for trees holds them.
    memory: usize,
}

const SMALL_LIMITS: [SmallLimit; 6] = [
    SmallLimit { lives: 8, position_lives: 0, memory: 0 },
    SmallLimit { lives: 9, position_lives: 43, memory: 128 << 20 },
    SmallLimit { lives: 10, position_lives: 49, memory: 384 << 20 },
    SmallLimit { lives: 11, position_lives: 52, memory: 1 << 30 },
    SmallLimit { lives: 12, position_lives: 58, memory: 4 << 30 },
    SmallLimit { lives: 13, position_lives: 61, memory: 12 << 30 },
];

/// A limit is kept until the position has this many lives fewer than the limit asks for.
const LIVES_OF_A_FEW_MOVES: usize = 12;

/// The ranks of a cluster must agree on the limit before they know the position.
const CLUSTER_SMALL_LIVES: u32 = 10;

/// The rules by which positions from outside a search are simplified.
static SHARED_RULES: LazyLock<Simplified> = LazyLock::new(|| Simplified::new(Convention::Misere));

/// The rules of lands in a misère sum.
#[derive(Clone)]
pub(crate) struct LandPieces {
    max_small_lives: u32,
    /// The budget of the searches that use these rules.
    budget: Budget,
    /// The book is read only if a sum has a land.
    rules: OnceLock<Simplified>,
}

impl PartialEq for LandPieces {
    fn eq(&self, other: &Self) -> bool {
        self.max_small_lives == other.max_small_lives
    }
}

impl LandPieces {
    /// The rules with the lowest limit for small lands.
    pub fn new(budget: &Budget) -> Self {
        Self::with_limit(SMALL_LIMITS[0].lives, budget)
    }

    fn with_limit(max_small_lives: u32, budget: &Budget) -> Self {
        Self { max_small_lives, budget: budget.clone(), rules: OnceLock::new() }
    }

    /// The rules that all ranks of a cluster use.
    pub fn of_cluster(budget: &Budget) -> Self {
        Self::with_limit(CLUSTER_SMALL_LIVES, budget)
    }

    /// The rules of lands in a sum that began as the standard one.
    pub fn in_sum(sum: &MisereSum) -> &Self {
        sum.game(TAG).expect("lands are the first game of every sum")
    }

    /// Gives the standard sum a limit for small lands that suits a position. Another limit needs another search, so a
    /// higher one is kept for the next few moves of a game.
    pub fn suit_to(position: &Position, context: &mut Context) {
        if context.pool.is_some() {
            return;
        }
        let limit_for = |lives: usize| {
            let is_suited =
                |limit: &&SmallLimit| lives >= limit.position_lives && context.budget.memory >= limit.memory;
            SMALL_LIMITS.iter().rfind(is_suited).unwrap_or(&SMALL_LIMITS[0]).lives
        };
        let wanted = limit_for(position.lives());
        let highest_kept = limit_for(position.lives() + LIVES_OF_A_FEW_MOVES);
        if !(wanted..=highest_kept).contains(&Self::in_sum(&context.standard_sum).max_small_lives) {
            context.standard_sum = standard_sum_with(&Self::with_limit(wanted, &context.budget));
        }
    }

    /// The most lives of a small land, less one for each two isolated spots, rounded up.
    #[cfg(not(target_family = "wasm"))]
    pub fn max_small_lives(&self) -> u32 {
        self.max_small_lives
    }

    #[inline]
    pub fn rules(&self) -> &Simplified {
        self.rules.get_or_init(|| {
            Simplified::new(Convention::Misere).with_max_small_lives(self.max_small_lives).within(&self.budget)
        })
    }

    /// The pieces that stand for some lands.
    pub fn pieces(lands: &[Land]) -> Vec<Piece> {
        Self::pieces_by(&SHARED_RULES, lands, &mut Scratch::default())
    }

    /// The pieces that stand for some lands. The rules that this takes go to the log of `rules`.
    pub fn pieces_by(rules: &Simplified, lands: &[Land], scratch: &mut Scratch) -> Vec<Piece> {
        rules.position_in(lands, scratch).iter().map(|land| Piece::new(TAG, land)).collect()
    }

    /// Whether the piece with this key is a land.
    #[cfg(not(target_family = "wasm"))]
    pub fn is_land(key: &[u8]) -> bool {
        key.first() == Some(&(TAG as u8))
    }

    /// The land that a piece is, unless it belongs to another game.
    pub fn land(piece: &Piece) -> Option<Land> {
        let (tag, key) = piece.tag_and_key();
        (tag == TAG).then(|| Land::from_key(key))
    }
}

impl Game for LandPieces {
    type Component = Land;
    type Scratch = Scratch;

    fn options(
        &self,
        land: &Land,
        scratch: &mut Scratch,
        visit: impl FnMut(&[Land]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.rules().options(land, scratch, visit)
    }

    fn is_small(&self, land: &Land) -> bool {
        self.rules().is_small(land)
    }

    fn estimate(&self, land: &Land) -> Estimate {
        self.rules().estimate(land)
    }
}
