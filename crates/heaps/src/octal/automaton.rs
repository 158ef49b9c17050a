//! Proves periods that the theorem of Guy and Smith does not cover, by checking the mex rule for all heaps at once.
//!
//! Under a law with period p and saltus s, a heap past the preperiod is b + pq for a *base* b, and has the value
//! G(b) + sq. So an option of the heap B + pQ is a choice of bases, one of finitely many, and of their *turns* q, which
//! must add up to Q less a constant. Sums and nim-sums can be checked bit by bit with bounded carries, so "the heap with
//! Q turns has an option of value w" is decided by a finite automaton that reads Q and w from their lowest bits and
//! guesses the turns (Büchi, 1960). Walking through all its sets of states checks, for every Q, that each w below the
//! law's value is reached and that value is not. By induction the law then holds for ever.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use sprague_core::{Meter, Stop};

use super::code::{Code, MOST_PARTS};
use super::{Cut, Law};

/// A proof is given up once it has handled this many states.
const MOST_WORK: usize = 1 << 24;
/// The bit of a guess that belongs to the turns of stones taken, in a code with repeating digits.
const TAKEN: u8 = 1 << MOST_PARTS;

/// The carries after some bits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct State {
    /// The nim-sum of the parts below the preperiod.
    fixed: u32,
    /// The value of each other part.
    growing: [u32; MOST_PARTS],
    /// The sum of the turns.
    turns: u32,
    /// Which bits a guess may have: one for each growing part, and `TAKEN`.
    free: u8,
}

/// The states after some bits, the carry of the law's value, and how the bits of w so far compare with that value's.
type Reading = (Vec<State>, u32, Ordering);

/// A law, with a period that is a multiple of the code's cycle and a preperiod that is not 0.
struct Rule<'a> {
    code: &'a Code,
    values: &'a [u32],
    start: usize,
    period: usize,
    saltus: u32,
}

impl State {
    /// Each guess at the next bit of the turns that gives this bit of Q, with the bit of w and the next state.
    fn after(self, q: bool, saltus: u32) -> impl Iterator<Item = (u8, bool, Self)> {
        let fits = move |guess: &u8| guess & !self.free == 0 && (self.turns + guess.count_ones()) % 2 == u32::from(q);
        (0..=self.free).filter(fits).map(move |guess| {
            let sums: [u32; MOST_PARTS] =
                std::array::from_fn(|at| self.growing[at] + saltus * u32::from(guess >> at & 1));
            let w = sums.iter().fold(self.fixed, |all, sum| all ^ sum) % 2 == 1;
            let turns = (self.turns + guess.count_ones()) / 2;
            (guess, w, Self { fixed: self.fixed / 2, growing: sums.map(|sum| sum / 2), turns, ..self })
        })
    }

    /// Whether all is well if only zeros follow.
    fn accepts(self) -> bool {
        self.turns == 0 && self.growing.iter().fold(self.fixed, |all, carry| all ^ carry) == 0
    }

    fn sorted(mut self) -> Self {
        self.growing[..(self.free & !TAKEN).count_ones() as usize].sort_unstable();
        self
    }
}

impl<'a> Rule<'a> {
    fn new(code: &'a Code, values: &'a [u32], law: Law) -> Option<Self> {
        let length = law.period.length as usize;
        let times = (1..).find(|times| (times * length).is_multiple_of(code.cycle.len().max(1)))?;
        let saltus = u32::try_from(law.saltus * times as u64).ok().filter(|&saltus| saltus < 1 << 30)?;
        let rule = Self { code, values, start: law.period.preperiod.max(1) as usize, period: times * length, saltus };
        (rule.end() <= values.len()).then_some(rule)
    }

    /// The end of the bases.
    fn end(&self) -> usize {
        self.start + self.period
    }

    /// Offers each choice of an amount and of bases, largest first, for the heaps with this base.
    fn choices(
        &self,
        base: usize,
        mut offer: impl FnMut(usize, &[usize], State) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let once = self.code.digits.len();
        for least in 0..once + if self.code.cycle.is_empty() { 0 } else { self.period } {
            for count in (0..=MOST_PARTS).filter(|&count| self.code.leaves(least, count)) {
                self.extend(base, least, count, &mut Vec::new(), &mut |parts, used| {
                    // A growing part alone is within a period of the base, so only the amount can make up for too few.
                    let taken = least + if least >= once { base.saturating_sub(used) } else { 0 };
                    let Some(surplus) = (used - least + taken).checked_sub(base) else { return Ok(()) };
                    let (growing, fixed) = parts.split_at(parts.partition_point(|&part| part >= self.start));
                    let free = (1 << growing.len()) - 1 + TAKEN * u8::from(least >= once);
                    let fixed = fixed.iter().fold(0, |all, &part| all ^ self.values[part]);
                    let growing = std::array::from_fn(|at| growing.get(at).map_or(0, |&part| self.values[part]));
                    offer(taken, parts, State { fixed, growing, turns: (surplus / self.period) as u32, free })
                })?;
            }
        }
        Ok(())
    }

    /// Adds `count` more parts in every way that makes the stones `used` differ from `base` by whole periods.
    fn extend(
        &self,
        base: usize,
        used: usize,
        count: usize,
        parts: &mut Vec<usize>,
        offer: &mut impl FnMut(&[usize], usize) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let short = (base + self.period - 1 - used % self.period) % self.period + 1;
        let (first, step) = match count {
            0 if short == self.period => return offer(parts, used),
            0 => return Ok(()),
            1 => (short, self.period),
            _ => (1, 1),
        };
        for part in (first..parts.last().map_or(self.end(), |last| last + 1)).step_by(step) {
            parts.push(part);
            self.extend(base, used + part, count - 1, parts, offer)?;
            parts.pop();
        }
        Ok(())
    }

    /// Whether the heaps with this base have the law's values, if all smaller heaps do.
    fn holds_at(&self, base: usize, seen: &mut HashSet<Reading>, effort: &mut Effort<'_>) -> Result<bool, Stop> {
        let mut first = BTreeSet::new();
        self.choices(base, |_, _, state| {
            first.insert(state.sorted());
            effort.spend(1)
        })?;
        let mut open = vec![(Vec::from_iter(first), self.values[base], Ordering::Equal)];
        while let Some((states, carry, order)) = open.pop() {
            match (if carry > 0 { Ordering::Less } else { order }, states.iter().any(|state| state.accepts())) {
                (Ordering::Less, false) | (Ordering::Equal, true) => return Ok(false),
                _ => effort.spend(4 * states.len() + 4)?,
            }
            for (q, w) in [(false, false), (false, true), (true, false), (true, true)] {
                let steps = states.iter().flat_map(|state| state.after(q, self.saltus)).filter(|step| step.1 == w);
                let states = Vec::from_iter(BTreeSet::from_iter(steps.map(|step| step.2.sorted())));
                let sum = carry + self.saltus * u32::from(q);
                let next = (states, sum / 2, w.cmp(&(sum % 2 == 1)).then(order));
                if !seen.contains(&next) {
                    seen.insert(next.clone());
                    open.push(next);
                }
            }
        }
        Ok(true)
    }
}

/// How many more states may be handled.
struct Effort<'a> {
    left: usize,
    meter: &'a Meter,
}

impl<'a> Effort<'a> {
    fn new(memory: usize, meter: &'a Meter) -> Self {
        Self { left: MOST_WORK.min(memory / (2 * size_of::<State>())), meter }
    }

    fn spend(&mut self, states: usize) -> Result<(), Stop> {
        let before = self.left;
        self.left = before.checked_sub(states).ok_or(Stop::Reach)?;
        if before >> 12 == self.left >> 12 { Ok(()) } else { self.meter.check() }
    }
}

/// Whether the values follow the law for ever. False also if that is too much work to find out.
pub(super) fn proves(code: &Code, values: &[u32], law: Law, memory: usize, meter: &Meter) -> Result<bool, Stop> {
    let (Some(rule), mut effort) = (Rule::new(code, values, law), Effort::new(memory, meter)) else { return Ok(false) };
    let mut seen = HashSet::new();
    for base in rule.start..rule.end() {
        match rule.holds_at(base, &mut seen, &mut effort) {
            Ok(true) => {}
            Ok(false) | Err(Stop::Reach) => return Ok(false),
            Err(stop) => return Err(stop),
        }
    }
    Ok(true)
}

/// A move to this value from a heap past the preperiod of a proved law: a run of the automaton that accepts.
pub(super) fn cut_to(
    (code, values, law): (&Code, &[u32], Law),
    heap: &BigUint,
    value: &BigUint,
    memory: usize,
    meter: &Meter,
) -> Result<Option<Cut>, Stop> {
    let (rule, mut effort) = (Rule::new(code, values, law).ok_or(Stop::Reach)?, Effort::new(memory, meter));
    let (turns, base) = ((heap - rule.start) / rule.period, (heap - rule.start) % rule.period + rule.start);
    let mut choices = BTreeMap::new();
    rule.choices(base.to_usize().ok_or(Stop::Reach)?, |taken, parts, state| {
        choices.entry(state).or_insert_with(|| (taken, parts.to_vec()));
        effort.spend(1)
    })?;
    // For each bit, the states after it, each with the guess and the index of the state that led to it.
    let mut layers: Vec<Vec<(State, (u8, usize))>> = vec![choices.keys().map(|&state| (state, (0, 0))).collect()];
    for bit in 0..turns.bits().max(value.bits()) {
        let mut next = BTreeMap::new();
        for (at, (state, _)) in layers[bit as usize].iter().enumerate() {
            let steps = state.after(turns.bit(bit), rule.saltus).filter(|step| step.1 == value.bit(bit));
            next.extend(steps.map(|(guess, _, state)| (state, (guess, at))));
        }
        effort.spend(next.len() + 2)?;
        layers.push(next.into_iter().collect());
    }
    let Some(mut at) = layers.last().and_then(|last| last.iter().position(|(state, _)| state.accepts())) else {
        return Ok(None);
    };
    let mut guessed: [BigUint; MOST_PARTS + 1] = Default::default();
    for (bit, layer) in layers[1..].iter().enumerate().rev() {
        let guess;
        (guess, at) = layer[at].1;
        guessed.iter_mut().enumerate().for_each(|(part, turns)| turns.set_bit(bit as u64, guess >> part & 1 == 1));
    }
    let (taken, bases) = &choices[&layers[0][at].0];
    let mut parts: Vec<BigUint> = bases.iter().zip(&guessed).map(|(base, turns)| turns * rule.period + *base).collect();
    parts.sort();
    Ok(Some(Cut { taken: &guessed[MOST_PARTS] * rule.period + *taken, parts }))
}
