//! Applies the rules of a book to regions of skeletons.

use std::num::NonZero;
use std::ops::ControlFlow::{Break, Continue};

use sprague_core::Nimber;

use super::TooLarge;
use super::links::{FIRST_MOVE_ID, Id};
use super::matching::{Bindings, SkeletonPart};
use super::region::SkeletonRegion;
use super::spelling::SpelledRegion;
use super::table::{Edit, SkeletonTable};
use crate::equivalence::{Book, FIRST_OWN_LETTER, HasOutline, RegionSet, RuleLog, for_each_set};
use crate::land::corner::CornerId;
use crate::land::unpacked::Checkpoint;

/// About how many bytes a [`SkeletonRule`] takes.
const RULE_BYTES: usize = 256;

/// A rule whose two sides are regions of skeletons.
struct SkeletonRule {
    part: SkeletonPart,
    replacement: Vec<SkeletonRegion>,
    /// How many ids the letters of the replacement take, beside its ports.
    new_ids: Id,
    heap: Nimber,
}

/// Simplifies one position after another, and keeps the rules that it has met.
#[derive(Default)]
pub(super) struct RuleTable {
    /// The book that `rules` are from.
    book: Option<&'static Book>,
    /// The rules by their indices, once a set has had their hash.
    rules: Vec<Option<Box<SkeletonRule>>>,
    /// How many of them have been built.
    rule_count: usize,
    bindings: Bindings,
}

impl RuleTable {
    /// The bytes that it holds.
    pub fn bytes(&self) -> usize {
        size_of_val(self.rules.as_slice()) + self.rule_count * RULE_BYTES
    }

    /// Forgets the rules of any other book.
    #[inline]
    pub fn use_book(&mut self, book: &'static Book) {
        if !self.book.is_some_and(|known| std::ptr::eq(known, book)) {
            *self = Self { book: Some(book), ..Self::default() };
            self.rules.resize_with(book.rule_count(), || None);
        }
    }

    /// Simplifies all that holds a region which is not yet simplified. Returns the heap that must then stand beside it.
    ///
    /// The log must be of the book in use. No letter may have an id from `next_id` up to [`FIRST_MOVE_ID`]. Each rule
    /// makes a part lighter, so this ends.
    #[inline]
    pub fn simplify(
        &mut self,
        skeletons: &mut SkeletonTable,
        regions: &mut Vec<SkeletonRegion>,
        log: &RuleLog,
        mut next_id: Id,
    ) -> Result<Nimber, TooLarge> {
        for region in regions.iter_mut().filter(|region| region.has_two_twos) {
            *region = skeletons.edit(region, Edit::TwoTwosToOne)?;
        }
        let mut heap = 0;
        while let Some((set, index)) = self.find_match(skeletons, regions, log.book())? {
            log.record(index);
            let rule = self.rules[index].as_ref().expect("a rule that matches has been built");
            if next_id + rule.new_ids > FIRST_MOVE_ID {
                return Err(TooLarge);
            }
            for index in set.indices() {
                regions.swap_remove(index);
            }
            for region in &rule.replacement {
                regions.push(self.bindings.translate(region, next_id));
            }
            next_id += rule.new_ids;
            heap ^= rule.heap;
        }
        Ok(heap)
    }

    /// A set of regions and the index of its rule, whose ports are then in the bindings.
    ///
    /// The hash of a set only says which rule to look at, and its skeletons and links decide.
    #[inline]
    fn find_match(
        &mut self,
        skeletons: &mut SkeletonTable,
        regions: &[SkeletonRegion],
        book: &Book,
    ) -> Result<Option<(RegionSet, usize)>, TooLarge> {
        let mut try_set = |set: RegionSet| {
            if !book.may_be_part(set.hash) {
                return Continue(());
            }
            for index in book.with_hash(set.hash) {
                let rule = match &mut self.rules[index] {
                    Some(rule) => rule,
                    empty => {
                        let Ok(rule) = SkeletonRule::of(book, index, skeletons) else { return Break(Err(TooLarge)) };
                        self.rule_count += 1;
                        empty.insert(rule)
                    }
                };
                if rule.part.matches(skeletons, regions, set, &mut self.bindings) {
                    return Break(Ok((set, index)));
                }
            }
            Continue(())
        };
        // Most parts are one region, and most options have not even two regions that are together in a part.
        let mut may_hold_two = false;
        for index in indices_where(regions, |region| !region.is_simplified & book.may_hold(region.hash)) {
            let region = &regions[index];
            if let Break(outcome) = try_set(RegionSet::default().with(index, region.outline())) {
                return outcome.map(Some);
            }
            for other in regions {
                let is_linked = (region.link_mask & other.link_mask != 0) & !std::ptr::eq(region, other);
                may_hold_two |= is_linked & book.may_hold(region.hash.wrapping_add(other.hash));
            }
        }
        if !may_hold_two {
            return Ok(None);
        }
        for_each_set(regions, book.max_lives(), |hash| book.may_hold(hash), try_set).break_value().transpose()
    }
}

/// The indices of those among the first 64 regions that pass a test. All are tested first, which spares branches.
#[inline(always)]
fn indices_where(regions: &[SkeletonRegion], test: impl Fn(&SkeletonRegion) -> bool) -> impl Iterator<Item = usize> {
    let mut mask = 0u64;
    for (index, region) in (0..u64::BITS).zip(regions) {
        mask |= u64::from(test(region)) << index;
    }
    std::iter::from_fn(move || {
        let index = NonZero::new(mask)?.trailing_zeros();
        mask &= mask - 1;
        Some(index as usize)
    })
}

impl SkeletonRule {
    #[cold]
    fn of(book: &Book, index: usize, skeletons: &mut SkeletonTable) -> Result<Box<Self>, TooLarge> {
        let line = book.line(index);
        let (part, _) = build_side(line.part, skeletons)?;
        let (replacement, new_ids) = build_side(line.replacement, skeletons)?;
        Ok(Box::new(Self { part: SkeletonPart::new(part, skeletons), replacement, new_ids, heap: line.heap }))
    }
}

/// The regions of one side of a rule, and how many ids it takes beside its ports.
fn build_side(text: &str, skeletons: &mut SkeletonTable) -> Result<(Vec<SkeletonRegion>, Id), TooLarge> {
    let unpacked = skeletons.working_space();
    let mut regions = Vec::new();
    unpacked.rewind(Checkpoint::default());
    let next_letter = Book::build_side(text, unpacked, &mut regions);
    if next_letter > CornerId::from(FIRST_MOVE_ID) {
        return Err(TooLarge);
    }
    let spelled: Vec<_> = regions.into_iter().map(|region| SpelledRegion::of(region, unpacked)).collect();
    let built: Result<_, _> = spelled.into_iter().map(|region| skeletons.look_up(&region?)).collect();
    Ok((built?, (next_letter - FIRST_OWN_LETTER) as Id))
}
