//! Sequences in which each term follows from the terms that one move reaches, and the proof of their periods.
//!
//! If no move takes more than w, the last w terms decide all later ones. So once a run of w terms comes up a
//! second time, everything after it repeats: that is a proof. Brent's cycle search finds such a run while holding
//! only one earlier run. A hash says when to compare, and the runs themselves are compared.

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use sprague_core::{Meter, Stop};

use crate::period::Period;
use crate::set::Set;

/// What a term may cost in bytes: itself, its share of the saved run, of the moves, and of a second pass.
const BYTES_PER_TERM: usize = 24;
/// More terms than this are kept only if the moves need them.
const USEFUL_TERMS: usize = 1 << 25;
/// The meter is read after about this many moves.
const MOVES_PER_CHECK: usize = 1 << 18;
const HASH_BASE: u64 = 0x9e37_79b9_7f4a_7c15;

/// What a computation may use.
#[derive(Clone, Debug)]
pub struct Allowance {
    /// The clock.
    pub meter: Meter,
    /// Bytes.
    pub memory: usize,
}

/// How a term follows from earlier ones.
pub(crate) trait Rule: Clone {
    /// The next term. `moves` are the amounts that can be taken, and `before` ends with the latest term.
    fn next(&mut self, moves: &[u32], before: &[u32]) -> u32;
}

/// A stretch of the terms, which slides forward when it is full, and starts again to go back.
struct Window<R> {
    rule: R,
    set: Set,
    moves: Vec<u32>,
    next_move: Option<u64>,
    start: u64,
    terms: Vec<u32>,
    room: usize,
    /// The largest move, if there is room to slide past it.
    reach: Option<usize>,
    unmetered: usize,
}

impl<R: Rule> Window<R> {
    fn new(rule: R, set: &Set, room: usize) -> Self {
        let reach = set.largest().and_then(ToPrimitive::to_usize).filter(|&reach| reach < room / 2);
        let room = reach.map_or(room, |reach| room.min(USEFUL_TERMS.max(4 * reach)));
        let next_move = set.next_after(&BigUint::ZERO).and_then(|first| first.to_u64());
        Self {
            rule,
            set: set.clone(),
            moves: Vec::new(),
            next_move,
            start: 0,
            terms: Vec::new(),
            room,
            reach,
            unmetered: 0,
        }
    }

    fn end(&self) -> u64 {
        self.start + self.terms.len() as u64
    }

    #[inline]
    fn get(&mut self, index: u64, meter: &Meter) -> Result<u32, Stop> {
        if index < self.start {
            *self = Self::new(self.rule.clone(), &self.set, self.room);
        }
        while self.end() <= index {
            self.push(meter)?;
        }
        Ok(self.terms[(index - self.start) as usize])
    }

    #[inline]
    fn push(&mut self, meter: &Meter) -> Result<(), Stop> {
        self.unmetered += self.moves.len() + 1;
        if self.unmetered > MOVES_PER_CHECK {
            self.unmetered = 0;
            meter.check()?;
        }
        if self.terms.len() == self.terms.capacity() {
            self.make_room()?;
        }
        if self.next_move == Some(self.end()) {
            self.moves.push(self.end() as u32);
            self.next_move = self.set.next_after(&self.end().into()).and_then(|amount| amount.to_u64());
        }
        self.terms.push(self.rule.next(&self.moves, &self.terms));
        Ok(())
    }

    #[cold]
    fn make_room(&mut self) -> Result<(), Stop> {
        let len = self.terms.len();
        if len < self.room {
            return self.terms.try_reserve_exact(len.max(64).min(self.room - len)).map_err(|_| Stop::Memory);
        }
        let dropped = len - self.reach.ok_or(Stop::Reach)?;
        self.terms.drain(..dropped);
        self.start += dropped as u64;
        Ok(())
    }
}

/// The state of the cycle search.
#[derive(Default)]
struct Hunt {
    /// How many terms it has seen.
    seen: u64,
    hash: u64,
    /// The weight in the hash of the term that is about to leave the run.
    leaving: u64,
    saved: Vec<u32>,
    saved_hash: u64,
    /// Where the saved run ends.
    saved_end: u64,
    length: Option<u64>,
}

impl Hunt {
    /// Takes the next term, which is the last of `terms`.
    #[inline]
    fn see(&mut self, terms: &[u32], reach: usize) {
        self.seen += 1;
        self.hash = self.hash.wrapping_mul(HASH_BASE).wrapping_add(terms[terms.len() - 1].into());
        let Some(start) = terms.len().checked_sub(reach) else { return };
        if let Some(gone) = start.checked_sub(1) {
            self.hash = self.hash.wrapping_sub(self.leaving.wrapping_mul(terms[gone].into()));
        }
        if self.hash == self.saved_hash && self.saved == terms[start..] {
            self.length = Some(self.seen - self.saved_end);
        } else if self.seen >= 2 * self.saved_end {
            terms[start..].clone_into(&mut self.saved);
            (self.saved_hash, self.saved_end) = (self.hash, self.seen);
        }
    }
}

/// A sequence that is computed as far as it is asked for, or until its period is proved.
pub(crate) struct Sequence<R> {
    window: Window<R>,
    hunt: Hunt,
    period: Option<Period>,
}

impl<R: Rule> Sequence<R> {
    pub fn new(rule: R, set: &Set, memory: usize) -> Self {
        let window = Window::new(rule, set, (memory / BYTES_PER_TERM).min(u32::MAX as usize));
        let leaving = HASH_BASE.wrapping_pow(window.reach.unwrap_or(0) as u32);
        Self { window, hunt: Hunt { leaving, ..Hunt::default() }, period: None }
    }

    pub fn bytes(&self) -> usize {
        size_of::<u32>() * (self.window.terms.capacity() + self.window.moves.capacity() + self.hunt.saved.capacity())
    }

    /// How many terms have been computed.
    pub fn computed(&self) -> u64 {
        self.hunt.seen
    }

    /// Goes on until the term `index` is computed or a period is proved.
    fn advance(&mut self, index: u64, meter: &Meter) -> Result<(), Stop> {
        while self.hunt.seen <= index && self.hunt.length.is_none() {
            self.window.get(self.hunt.seen, meter)?;
            match self.window.reach {
                Some(reach) => self.hunt.see(&self.window.terms, reach),
                None => self.hunt.seen += 1,
            }
        }
        Ok(())
    }

    /// An index at which the term, and each term that a move reaches, is the same as at `index`.
    pub fn locate(&mut self, index: &BigUint, meter: &Meter) -> Result<u64, Stop> {
        let small = index.to_u64().unwrap_or(u64::MAX);
        if self.window.reach.is_none() && small >= self.window.room as u64 {
            return Err(Stop::Reach);
        }
        self.advance(small, meter)?;
        Ok(match self.hunt.length {
            Some(length) if small >= self.hunt.seen => {
                self.hunt.saved_end + ((index - self.hunt.saved_end) % length).to_u64().unwrap_or_default()
            }
            _ => small,
        })
    }

    pub fn term(&mut self, index: &BigUint, meter: &Meter) -> Result<u32, Stop> {
        let at = self.locate(index, meter)?;
        self.window.get(at, meter)
    }

    /// Calls `visit` with each amount that can be taken from `index`, smallest first, and the term that it leaves.
    pub fn each_move(&mut self, index: &BigUint, meter: &Meter, mut visit: impl FnMut(u32, u32)) -> Result<(), Stop> {
        let at = self.locate(index, meter)?;
        self.window.get(at.saturating_sub(self.window.reach.map_or(at, |reach| reach as u64)), meter)?;
        self.window.get(at, meter)?;
        let before = &self.window.terms[..(at - self.window.start) as usize];
        let amounts = self.window.moves.iter().take_while(|&&amount| u64::from(amount) <= at);
        amounts.for_each(|&amount| visit(amount, before[before.len() - amount as usize]));
        Ok(())
    }

    /// The least period, if it is proved by the terms up to `limit`, or was proved before.
    pub fn period(&mut self, limit: u64, meter: &Meter) -> Result<Option<Period>, Stop> {
        let Some(reach) = self.window.reach else { return Ok(None) };
        self.advance(limit, meter)?;
        if let (Some(length), None) = (self.hunt.length, self.period) {
            let mut ahead =
                Window::new(self.window.rule.clone(), &self.window.set, self.window.room.min(4 * reach + 4096));
            let mut preperiod = 0;
            for at in 0..self.hunt.saved_end {
                if self.window.get(at, meter)? != ahead.get(at + length, meter)? {
                    preperiod = at + 1;
                }
            }
            self.period = Some(Period { preperiod, length });
        }
        Ok(self.period)
    }
}
