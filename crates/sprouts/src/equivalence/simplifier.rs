//! Applies the rules of a book to the regions of a position.

use std::ops::ControlFlow::{Break, Continue};

use sprague_core::Nimber;

use crate::equivalence::book::Book;
use crate::equivalence::marker::PartPacker;
use crate::equivalence::region_sets::{RegionSet, for_each_set};
use crate::equivalence::{Keep, pattern};
use crate::land::Land;
use crate::land::corner::{CornerId, ID_COUNT};
use crate::land::unpacked::{Region, UnpackedLand};

/// A part that a rule replaces.
struct Match {
    set: RegionSet,
    rule: usize,
    /// The corners of the part that are the rule's `A` and `B`.
    ports: [CornerId; 2],
}

/// Simplifies one position after another, in buffers that it keeps.
#[derive(Default)]
pub(crate) struct Simplifier {
    pub packer: PartPacker,
    /// The part in hand, with its markers.
    key: Land,
}

impl Simplifier {
    /// Simplifies all that holds a region which is not yet simplified. Returns the heap that must then stand beside it.
    ///
    /// No letter may have the id `next_letter`, or a higher one. Each rule of a book makes a part lighter, so this ends.
    #[inline]
    pub fn simplify(
        &mut self,
        unpacked: &mut UnpackedLand,
        regions: &mut Vec<Region>,
        keep: Keep<'_>,
        mut next_letter: CornerId,
    ) -> Nimber {
        if matches!(keep, Keep::Vertices) {
            return 0;
        }
        for region in regions.iter_mut().filter(|region| !region.is_simplified) {
            *region = unpacked.without_pairs(*region);
        }
        let Keep::Winners(log) = keep else { return 0 };
        let mut heap = 0;
        while usize::from(next_letter + pattern::MAX_IDS) < ID_COUNT
            && let Some(found) = self.find_match(unpacked, regions, log.book())
        {
            log.record(found.rule);
            for index in found.set.indices() {
                regions.swap_remove(index);
            }
            let rule = log.book().details(found.rule, unpacked, &mut self.packer);
            pattern::build(rule.replacement, found.ports, &mut next_letter, unpacked, regions);
            heap ^= rule.heap;
        }
        heap
    }

    #[inline]
    fn find_match(&mut self, unpacked: &mut UnpackedLand, regions: &[Region], book: &Book) -> Option<Match> {
        let try_set = |set: RegionSet| {
            if book.with_hash(set.hash).is_empty() {
                return Continue(());
            }
            self.match_set(unpacked, regions, book, set).map_or(Continue(()), Break)
        };
        for_each_set(regions, book.max_lives(), |hash| book.may_hold(hash), try_set).break_value()
    }

    /// The rule for a set of regions, if there is one. The hash only says where to look, and the whole key decides.
    fn match_set(
        &mut self,
        unpacked: &mut UnpackedLand,
        regions: &[Region],
        book: &Book,
        set: RegionSet,
    ) -> Option<Match> {
        self.packer.regions.clear();
        self.packer.regions.extend(set.indices().map(|index| regions[index]));
        let [first, second] = self.packer.ports(unpacked)?;
        self.key.set_to(self.packer.pack(unpacked, [first, second])?);
        for rule in book.with_hash(set.hash) {
            let details = book.details(rule, unpacked, &mut self.packer);
            if let Some(order) = details.keys.iter().position(|known| *known == self.key) {
                let ports = if order == 0 { [first, second] } else { [second, first] };
                return Some(Match { set, rule, ports });
            }
        }
        None
    }
}
