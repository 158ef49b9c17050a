//! Take-and-break games: the nimbers of their heaps, their proved periods, and their moves.
//!
//! `docs/octal-games.md` gives the methods.

mod automaton;
mod code;
mod fast;
mod general;
mod moves;
mod repeats;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use sprague_core::{Meter, Stop};

pub use self::code::{Code, MOST_PARTS};
use self::fast::{Fast, Halt, Vectors};
use self::general::General;
pub use self::moves::{Cut, cuts};
use self::repeats::Finding;
use crate::Period;

/// Periods are first looked for among this many heaps, and then among half as many again each time.
const FIRST_LOOK: usize = 32;

/// What the values may be computed with.
#[derive(Clone, Copy, Debug)]
pub struct Means {
    /// Bytes.
    pub memory: usize,
    /// At least one.
    pub threads: usize,
    /// Whether to use the widest vector instructions that the processor has.
    pub vectors: bool,
}

/// From the preperiod on, each value is `saltus` less than the one a period further.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Law {
    /// The least such period.
    pub period: Period,
    /// 0 for an ordinary period.
    pub saltus: u64,
    /// The last heap whose value the proof needs.
    pub proved_at: u64,
}

enum Engine {
    Narrow(Fast<u8>),
    Wide(Fast<u16>),
    General(General),
}

/// Has `$body` see the values, whatever their width.
macro_rules! with_values {
    ($engine:expr, |$values:ident| $body:expr) => {
        match $engine {
            Engine::Narrow(fast) => (|$values: &[u8]| $body)(fast.values()),
            Engine::Wide(fast) => (|$values: &[u16]| $body)(fast.values()),
            Engine::General(general) => (|$values: &[u32]| $body)(general.values()),
        }
    };
}

/// The nimbers of one game, computed as far as they are asked for, or until a period is proved.
pub struct Octal {
    code: Code,
    memory: usize,
    engine: Engine,
    law: Option<Law>,
    /// The counts of heaps among which a period was last looked for, and will next be.
    looks: [usize; 2],
    /// The last guess at a period that the automaton did not prove.
    unproved: Option<Period>,
}

impl Octal {
    /// A game of which no heap is computed yet.
    pub fn new(code: &Code, means: Means) -> Self {
        let vectors = Vectors::new(means.vectors);
        let engine =
            Fast::new(code, means.threads, vectors).map_or_else(|| Engine::General(General::new(code)), Engine::Narrow);
        Self { code: code.clone(), memory: means.memory, engine, law: None, looks: [0, FIRST_LOOK], unproved: None }
    }

    /// How many bytes it holds.
    pub fn bytes(&self) -> usize {
        match &self.engine {
            Engine::Narrow(fast) => fast.bytes(),
            Engine::Wide(fast) => fast.bytes(),
            Engine::General(general) => general.bytes(),
        }
    }

    /// How many heaps, from 0 on, have been computed one by one.
    pub fn computed(&self) -> u64 {
        with_values!(&self.engine, |values| values.len() as u64)
    }

    /// No more heaps than this can be computed in its memory, and fewer if the values grow.
    pub fn capacity(&self) -> u64 {
        (match &self.engine {
            Engine::Narrow(fast) => fast.capacity(self.memory),
            Engine::Wide(fast) => fast.capacity(self.memory),
            Engine::General(_) => General::capacity(self.memory),
        }) as u64
    }

    /// The period, if one is proved by now.
    pub fn law(&self) -> Option<Law> {
        self.law
    }

    /// Does a moment's work towards knowing the heaps up to `last`. False once they are known.
    pub fn step(&mut self, last: u64, meter: &Meter) -> Result<bool, Stop> {
        if self.law.is_some() || self.computed() > last {
            return Ok(false);
        }
        meter.check()?;
        let end = usize::try_from(last).map_or(usize::MAX, |last| last.saturating_add(1)).min(self.looks[1]);
        let (room, code) = (self.capacity() as usize, &self.code);
        if self.computed() as usize >= room || code.unequal && last >= room as u64 {
            return self.look(meter)?.map(|_| false).ok_or(Stop::Reach);
        }
        match &mut self.engine {
            Engine::Narrow(fast) => match fast.step(end.min(room)) {
                Err(Halt::Overflow) => self.engine = Engine::Wide(fast.widened(self.memory)?),
                outcome => outcome.map_err(|_| Stop::Memory)?,
            },
            Engine::Wide(fast) => fast.step(end.min(room)).map_err(|_| Stop::Reach)?,
            Engine::General(general) => general.step(end.min(room), self.memory)?,
        }
        if self.computed() as usize >= self.looks[1] {
            self.look(meter)?;
        }
        Ok(true)
    }

    /// Looks for a period among the heaps computed so far.
    pub fn look(&mut self, meter: &Meter) -> Result<Option<Law>, Stop> {
        let count = self.computed() as usize;
        if self.law.is_some() || count == self.looks[0] {
            return Ok(self.law);
        }
        let mut next = FIRST_LOOK.max(count + count / 2);
        if self.code.is_finite_octal() {
            match with_values!(&self.engine, |values| repeats::guy_smith(values, self.code.digits.len() - 1)) {
                Finding::Proved(law) => self.law = Some(law),
                Finding::Needs(heaps) => next = next.min(heaps),
                Finding::Nothing => {}
            }
        } else if let Engine::General(general) = &self.engine
            && let Some(law) = repeats::arithmetic(general.values()).filter(|law| Some(law.period) != self.unproved)
        {
            let holds = automaton::proves(
                &self.code,
                general.values(),
                law,
                self.memory - self.bytes().min(self.memory),
                meter,
            )?;
            (self.law, self.unproved) = (holds.then_some(law), Some(law.period));
        }
        self.looks = [count, next];
        Ok(self.law)
    }

    /// The nimber of a heap that is known: computed, or covered by the period.
    pub fn known(&self, heap: &BigUint) -> Option<BigUint> {
        if let Some(heap) = heap.to_u64().filter(|&heap| heap < self.computed()) {
            return Some(self.computed_value(heap).into());
        }
        let Law { period, saltus, .. } = self.law?;
        let (turns, base) = period.reduce(heap);
        Some(turns * saltus + self.computed_value(base))
    }

    /// The same for a heap and a nimber that fit 64 bits.
    #[inline]
    pub fn known_small(&self, heap: u64) -> Option<u64> {
        if heap < self.computed() {
            return Some(self.computed_value(heap));
        }
        let Law { period: Period { preperiod, length }, saltus, .. } = self.law?;
        let past = heap - preperiod;
        (past / length).checked_mul(saltus)?.checked_add(self.computed_value(preperiod + past % length))
    }

    #[inline]
    fn computed_value(&self, heap: u64) -> u64 {
        with_values!(&self.engine, |values| values[heap as usize].into())
    }
}
