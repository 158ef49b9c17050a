//! Even Wins: players take from one pile and keep what they take. When no move is left, a player who alone holds
//! an even count wins; otherwise it is a draw.

use num_bigint::BigUint;
use sprague_core::{Convention, Meter, Stop, Winner};

use crate::period::Period;
use crate::sequence::{Rule, Sequence};
use crate::set::Set;

/// All that matters of the holdings: whether the mover's, and the other player's, are odd.
pub type Parities = [bool; 2];

/// The four cases, in the order of a table's columns.
pub const PARITIES: [Parities; 4] = [[false, false], [false, true], [true, false], [true, true]];

/// Who wins each pile, for each of the four cases.
pub struct EvenWins(Sequence<Scores>);

/// A term holds two bits for each case: 0 if the mover loses, 1 for a draw and 2 if the mover wins.
#[derive(Clone)]
struct Scores(Convention);

fn shift([mover, other]: Parities) -> u32 {
    4 * u32::from(mover) + 2 * u32::from(other)
}

/// The mover's score for taking `amount`, which leaves a pile with this term.
fn score_of_move(term: u32, [mover, other]: Parities, amount: u32) -> u32 {
    2 - (term >> shift([other, mover ^ (amount % 2 == 1)]) & 3)
}

fn winner_of(score: u32) -> Winner {
    [Winner::Second, Winner::Draw, Winner::First][score as usize]
}

impl Rule for Scores {
    fn next(&mut self, moves: &[u32], before: &[u32]) -> u32 {
        let score = |case @ [mover, other]: Parities| {
            let at_end = if mover == other { 1 } else { 2 * u32::from(mover == (self.0 == Convention::Misere)) };
            moves
                .iter()
                .map(|&amount| score_of_move(before[before.len() - amount as usize], case, amount))
                .max()
                .unwrap_or(at_end)
        };
        PARITIES.into_iter().map(|case| score(case) << shift(case)).sum()
    }
}

impl EvenWins {
    /// The game with this set, which may hold `memory` bytes. In misère play the even count loses.
    pub fn new(set: &Set, convention: Convention, memory: usize) -> Self {
        Self(Sequence::new(Scores(convention), set, memory))
    }

    /// How many bytes it holds.
    pub fn bytes(&self) -> usize {
        self.0.bytes()
    }

    /// How many piles have been computed one by one.
    pub fn computed(&self) -> u64 {
        self.0.computed()
    }

    /// Who wins with best play.
    pub fn winner(&mut self, pile: &BigUint, case: Parities, meter: &Meter) -> Result<Winner, Stop> {
        self.0.term(pile, meter).map(|term| winner_of(term >> shift(case) & 3))
    }

    /// Calls `visit` with each amount that can be taken, and who wins if it is.
    pub fn each_move(
        &mut self,
        pile: &BigUint,
        case: Parities,
        meter: &Meter,
        mut visit: impl FnMut(u32, Winner),
    ) -> Result<(), Stop> {
        self.0.each_move(pile, meter, |amount, term| visit(amount, winner_of(score_of_move(term, case, amount))))
    }

    /// The least period of all four cases together, if the piles up to `limit` prove it.
    pub fn period(&mut self, limit: u64, meter: &Meter) -> Result<Option<Period>, Stop> {
        self.0.period(limit, meter)
    }
}

/// Whether the game is a draw whatever is played: 1 may be taken, so all is taken, and the total is even. `counts` are
/// the pile and the two holdings.
pub fn is_forced_draw(set: &Set, counts: &[BigUint; 3]) -> bool {
    set.contains(&1u8.into()) && counts.iter().filter(|count| count.bit(0)).count() % 2 == 0
}
