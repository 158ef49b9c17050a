//! Computes the values of a finite octal game, with the quickest exact method that they allow.
//!
//! While values are dense, each heap is computed from all its splits. Once a mask makes few heaps rare, the values
//! that only rare parts can give come from those alone. And while no new rare heap turns up, whole blocks of heaps are
//! guessed from the rare parts, and then checked; what fails the check is computed again, and is rare.

mod exact;
mod guess;
mod mask;
mod vectors;
mod witness;

use sprague_core::Stop;

use self::exact::Marks;
use self::mask::{Census, Space};
pub(super) use self::vectors::Vectors;
use self::vectors::{Value, in_parallel};
use self::witness::{Checker, Plan};
use super::code::Code;

/// A code with more amounts that split is left to the general method, which shares the work between them.
const MOST_SPLITS: usize = 8;
/// The tables of the threads, and what lists of rare heaps may add to the values.
const BYTES_PER_THREAD: usize = 1 << 20;
const RARE_SHARE: usize = 8;
/// The fewest and the most heaps that are guessed at a time.
const BLOCK: [usize; 2] = [1 << 8, 1 << 16];
/// A smaller block is not worth a thread.
const SHARED_BLOCK: usize = 1 << 11;
/// Each rare heap from here on adds a block to what guessing holds, and all of them up to about this much.
const FAR: usize = 1 << 16;
/// Room for this many values is asked for at once, so that they get pages of their own, which can grow without a copy.
const LEAST_ROOM: usize = 1 << 20;
/// A step tries about this many splits.
const STEP: usize = 1 << 26;

pub(super) enum Halt {
    /// The next value does not fit.
    Overflow,
    Memory,
}

/// The amounts that a move may take, by what it leaves.
#[derive(Clone)]
struct Moves {
    clears: Vec<usize>,
    takes: Vec<usize>,
    splits: Vec<usize>,
    unequal: bool,
    reach: usize,
}

/// What the methods read.
#[derive(Clone, Copy)]
struct Known<'a, V> {
    moves: &'a Moves,
    values: &'a [V],
    /// A power of two above all the values.
    bound: usize,
    vectors: Vectors,
}

pub(super) struct Fast<V> {
    moves: Moves,
    values: Vec<V>,
    largest: usize,
    bound: usize,
    vectors: Vectors,
    census: Census,
    space: Option<Space>,
    plan: Option<Plan>,
    /// One of each for each thread, once it is needed.
    marks: Vec<Marks>,
    checkers: Vec<Checker>,
    threads: usize,
    /// The values of the next heaps, if they have been guessed already.
    guesses: Vec<V>,
    /// Where guessing last failed or had to start afresh.
    calm_since: usize,
}

impl Fast<u8> {
    pub fn new(code: &Code, threads: usize, vectors: Vectors) -> Option<Self> {
        let [clears, takes, splits] = [0, 1, 2].map(|parts| code.amounts(parts));
        let moves = Moves { clears, takes, splits, unequal: code.unequal, reach: code.digits.len() - 1 };
        let fits = (code.is_finite_octal() || code.unequal) && (1..=MOST_SPLITS).contains(&moves.splits.len());
        fits.then(|| Self::with(moves, Vec::new(), threads, vectors))
    }

    pub fn widened(&self, memory: usize) -> Result<Fast<u16>, Stop> {
        if 3 * self.values.len() > memory {
            return Err(Stop::Reach);
        }
        let values = self.values.iter().map(|&value| value.into()).collect();
        Ok(Fast {
            largest: self.largest,
            bound: self.bound,
            ..Fast::with(self.moves.clone(), values, self.threads, self.vectors)
        })
    }
}

impl<V: Value> Fast<V> {
    fn with(moves: Moves, values: Vec<V>, threads: usize, vectors: Vectors) -> Self {
        let (census, space, plan, marks, checkers, guesses) = Default::default();
        let calm_since = values.len();
        Self {
            moves,
            values,
            largest: 0,
            bound: 1,
            vectors,
            census,
            space,
            plan,
            marks,
            checkers,
            threads,
            guesses,
            calm_since,
        }
    }

    pub fn values(&self) -> &[V] {
        &self.values
    }

    pub fn bytes(&self) -> usize {
        let rare = self.space.as_ref().map_or(0, |space| size_of_val(space.rare.as_slice()));
        size_of_val(self.values.as_slice()) + rare + self.checkers.len() * BYTES_PER_THREAD
    }

    pub fn capacity(&self, memory: usize) -> usize {
        let room = memory.saturating_sub(self.threads * BYTES_PER_THREAD).max(memory / 4);
        ((room - room / RARE_SHARE) / size_of::<V>()).min(isize::MAX as usize / 4)
    }

    /// Computes some more heaps, and none from `end` on.
    pub fn step(&mut self, end: usize) -> Result<(), Halt> {
        let start = self.values.len();
        self.values
            .try_reserve((end - start).min(BLOCK[1]).max(LEAST_ROOM.saturating_sub(start)))
            .map_err(|_| Halt::Memory)?;
        if self.census.is_due(start) {
            self.review();
        }
        match self.block(start, end) {
            count if count >= BLOCK[0] || !self.guesses.is_empty() => self.speculate(count, end),
            _ => self.compute((end - start).min(BLOCK[0])),
        }
    }

    fn known(&self) -> Known<'_, V> {
        Known { moves: &self.moves, values: &self.values, bound: self.bound, vectors: self.vectors }
    }

    fn review(&mut self) {
        let mask = self.census.best_mask(&self.values, self.bound, &self.moves);
        if mask != self.space.as_ref().map(|space| space.mask) {
            self.space = mask.map(|mask| Space::new(mask, &self.values));
            self.guesses.clear();
            self.plan = None;
        }
        self.plan.take_if(|plan| plan.is_stale(self.values.len()));
    }

    /// How many heaps to guess from `start` on.
    fn block(&self, start: usize, end: usize) -> usize {
        // Each amount, with each rare part, must leave a larger part.
        let is_clear = |space: &&Space| start > 4 * self.moves.reach + 128 + space.rare.last().map_or(0, |rare| rare.0);
        let Some(space) = self.space.as_ref().filter(is_clear) else { return 0 };
        let far = space.rare.len() - space.rare.partition_point(|rare| rare.0 < FAR);
        let most = BLOCK[1].min(STEP / (space.rare.len() + 1)).min(BLOCK[0].max(FAR / (far + 1)));
        (end - start).min((start - self.calm_since) / 2).min(most)
    }

    /// Computes up to `count` heaps one by one.
    fn compute(&mut self, count: usize) -> Result<(), Halt> {
        let mut marks = std::mem::take(&mut self.marks);
        marks.resize_with(self.threads, Marks::default);
        let outcome = self.compute_with(count, &mut marks);
        self.marks = marks;
        outcome
    }

    fn compute_with(&mut self, count: usize, marks: &mut [Marks]) -> Result<(), Halt> {
        let start = self.values.len();
        let count = count.min(1 + self.threads * 64 * STEP / (start + 1));
        let mut heads =
            if self.space.is_none() { exact::heads(self.known(), count, marks) } else { Vec::new() }.into_iter();
        for _ in 0..count {
            let value = marks[0].next_value(self.known(), self.space.as_ref(), heads.next());
            self.values.push(V::try_from(value).map_err(|_| Halt::Overflow)?);
            if self.space.as_mut().is_some_and(|space| space.note(self.values.len() - 1, value)) {
                self.calm_since = self.values.len();
            }
            self.largest = self.largest.max(value);
            if value >= self.bound {
                (self.bound, self.plan) = (2 * self.bound, None);
                return Ok(());
            }
        }
        Ok(())
    }

    /// Guesses `count` heaps and keeps those that pass. Spare threads check while this one guesses the block after.
    fn speculate(&mut self, count: usize, end: usize) -> Result<(), Halt> {
        let (start, space) = (self.values.len(), self.space.as_ref().expect("only a sparse space is guessed in"));
        let mut is_whole = true;
        if self.guesses.is_empty() {
            self.guesses = guess::next(self.known(), space, self.largest, count);
            is_whole = self.guesses.len() == count;
        }
        self.values.extend(self.guesses.drain(..self.guesses.len().min(end - start)));
        let guessed = self.values.len();
        let ahead = if self.threads > 1 && is_whole && self.guesses.is_empty() { self.block(guessed, end) } else { 0 };
        let ahead = if ahead >= SHARED_BLOCK { ahead } else { 0 };

        let known = Known { moves: &self.moves, values: &self.values, bound: self.bound, vectors: self.vectors };
        let plan = &*self.plan.get_or_insert_with(|| Plan::new(known, start, space.mask, &self.census));
        self.checkers.resize_with(
            (self.threads - usize::from(ahead > 0)).min((guessed - start).div_ceil(SHARED_BLOCK)).max(1),
            Checker::default,
        );
        let share = (guessed - start).div_ceil(self.checkers.len());
        let guess_ahead = || guess::next(known, space, self.largest, ahead);
        let check = |at: usize, checker: &mut Checker| {
            checker.first_wrong(known, plan, start + at * share..guessed.min(start + (at + 1) * share))
        };
        let (next, wrong) = in_parallel((ahead > 0).then_some(guess_ahead), &mut self.checkers, check);

        self.guesses.extend(next.into_iter().flatten());
        let wrong = wrong.into_iter().flatten().min();
        if wrong.is_none() && is_whole {
            return Ok(());
        }
        self.values.truncate(wrong.unwrap_or(guessed));
        self.guesses.clear();
        self.calm_since = self.values.len();
        self.compute(1)
    }
}
