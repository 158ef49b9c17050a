//! The moves from one heap: all of them, and those that lead to a given value.

use std::ops::ControlFlow::{self, Break, Continue};

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use sprague_core::{Meter, Stop};

use super::code::{Code, MOST_PARTS};
use super::{Engine, Octal, automaton};
use crate::number::each_of;

/// Where only the automaton covers a larger heap, its moves are not tried one by one.
const MOST_TRIED: u64 = 1 << 26;

/// A move in one heap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cut {
    /// How many stones it takes.
    pub taken: BigUint,
    /// The heaps that it leaves, none of them empty.
    pub parts: Vec<BigUint>,
}

/// The ways to write `stones` as `count` rising parts, none below `least`.
fn partitions(stones: BigUint, count: usize, least: BigUint) -> Box<dyn Iterator<Item = Vec<BigUint>>> {
    if count <= 1 {
        let fits = if count == 0 { stones.is_zero() } else { stones >= least };
        return Box::new(fits.then(|| vec![stones; count]).into_iter());
    }
    Box::new(each_of(least..=&stones / count).flat_map(move |first| {
        partitions(&stones - &first, count - 1, first.clone()).map(move |rest| [vec![first.clone()], rest].concat())
    }))
}

/// Every move from a heap, made lazily, with its parts in rising order.
pub fn cuts(code: &Code, heap: BigUint) -> impl Iterator<Item = Cut> {
    // Repeating digits that only take whole heaps give one move at most, however far they go.
    let is_endless = code.cycle.iter().any(|&digit| digit > 1);
    let most = if is_endless { heap.clone() } else { heap.clone().min((code.digits.len() - 1).into()) };
    let whole = (heap > most).then(|| heap.clone());
    each_of(BigUint::ZERO..=most).chain(whole).flat_map(move |taken| {
        let (digit, left) = (code.digit_of(&taken), &heap - &taken);
        let counts = (0..=MOST_PARTS).filter(move |count| digit >> count & 1 == 1);
        let all = counts.flat_map(move |count| partitions(left.clone(), count, 1u8.into()));
        all.map(move |parts| Cut { taken: taken.clone(), parts }).filter(|cut| code.allows(&cut.taken, &cut.parts))
    })
}

/// Takes a number of moves, and a way to make each of them by its index.
pub trait Offer: FnMut(BigUint, &dyn Fn(u64) -> Cut) -> ControlFlow<()> {}
impl<F: FnMut(BigUint, &dyn Fn(u64) -> Cut) -> ControlFlow<()>> Offer for F {}

impl Octal {
    /// Offers the moves that leave this nimber from a known heap, until `offer` breaks.
    ///
    /// From a huge heap under a law that the automaton proved, it offers one; to be asked for more is then `Stop::Reach`.
    pub fn cuts_to(&self, heap: &BigUint, nimber: &BigUint, meter: &Meter, mut offer: impl Offer) -> Result<(), Stop> {
        let is_computed = *heap < self.computed().into();
        let power = u32::from(self.code.ever_leaves(2)).max(2 * u32::from(self.code.ever_leaves(3)));
        let tries = |heap: u64| heap.saturating_pow(power + u32::from(!self.code.cycle.is_empty()));
        let flow = match (self.law, &self.engine, heap.to_u64()) {
            (Some(law), ..) if !is_computed && self.code.is_finite_octal() => {
                self.periodic_cuts(heap, nimber.to_u64(), law.period, meter, &mut offer)
            }
            (Some(law), Engine::General(general), small)
                if !is_computed && small.is_none_or(|heap| tries(heap) > MOST_TRIED) =>
            {
                let cut = automaton::cut_to((&self.code, general.values(), law), heap, nimber, self.memory, meter)?;
                let wants_more = cut.is_some_and(|cut| offer(1u8.into(), &|_| cut.clone()).is_continue());
                Break(if wants_more { Err(Stop::Reach) } else { Ok(()) })
            }
            (.., heap) => self.plain_cuts(heap.ok_or(Stop::Reach)?, nimber.to_u64(), meter, &mut offer),
        };
        flow.break_value().unwrap_or(Ok(()))
    }

    fn plain_cuts(&self, heap: u64, nimber: Option<u64>, meter: &Meter, offer: &mut impl Offer) -> Flow {
        let most = if self.code.cycle.is_empty() { heap.min(self.code.digits.len() as u64 - 1) } else { heap };
        let mut tried = 0u64;
        (0..=most).try_for_each(|taken| {
            let mut attempt = |parts: &[u64]| {
                tried += 1;
                check(tried, meter)?;
                if parts.iter().try_fold(0, |all, &part| Some(all ^ self.known_small(part)?)) != nimber {
                    return Continue(());
                }
                let cut = |_| Cut { taken: taken.into(), parts: parts.iter().map(|&part| part.into()).collect() };
                offer(1u8.into(), &cut).map_break(Ok)
            };
            let (left, leaves) = (heap - taken, |parts: usize| self.code.leaves(taken as usize, parts));
            if leaves(left.min(1) as usize) {
                attempt(&[left][..left.min(1) as usize])?;
            }
            let smaller = 1..=if leaves(2) { left.saturating_sub(self.code.unequal.into()) / 2 } else { 0 };
            smaller.into_iter().try_for_each(|part| attempt(&[part, left - part]))?;
            (1..=if leaves(3) { left / 3 } else { 0 }).try_for_each(|least| {
                (least..=(left - least) / 2).try_for_each(|middle| attempt(&[least, middle, left - least - middle]))
            })
        })
    }

    /// The heap is past all that the proof needed, so the larger part of each split is past the preperiod.
    fn periodic_cuts(
        &self,
        heap: &BigUint,
        nimber: Option<u64>,
        period: crate::Period,
        meter: &Meter,
        offer: &mut impl Offer,
    ) -> Flow {
        let (start, length) = (period.preperiod.max(1), period.length);
        (0..self.code.digits.len()).try_for_each(|taken| {
            let left = heap - taken;
            if self.code.leaves(taken, 1) && self.known(&left).and_then(|value| value.to_u64()) == nimber {
                offer(1u8.into(), &|_| Cut { taken: taken.into(), parts: vec![left.clone()] }).map_break(Ok)?;
            }
            // A number of stones with the same remainder, from which any part below can be taken.
            let alike = (&left % length).to_u64().unwrap_or_default() + (2 * start + length).next_multiple_of(length);
            let (half, count) = (&left / 2u8, if self.code.leaves(taken, 2) { start + length - 1 } else { 0 });
            (1..=half.to_u64().unwrap_or(count).min(count)).try_for_each(|part| {
                check(part, meter)?;
                if self.known_small(part).zip(self.known_small(alike - part)).map(|(a, b)| a ^ b) != nimber {
                    return Continue(());
                }
                let cut = |turns: u64| {
                    let part = BigUint::from(turns) * length + part;
                    Cut { taken: taken.into(), parts: vec![part.clone(), &left - part] }
                };
                offer(if part < start { 1u8.into() } else { (&half - part) / length + 1u8 }, &cut).map_break(Ok)
            })
        })
    }
}

/// Breaks when no more moves are wanted, or with the reason for which the work must stop.
type Flow = ControlFlow<Result<(), Stop>>;

fn check(count: u64, meter: &Meter) -> Flow {
    match count.is_multiple_of(1 << 16).then(|| meter.check()) {
        Some(Err(stop)) => Break(Err(stop)),
        _ => Continue(()),
    }
}
