//! Makes the options of a simplified land, from the tables of its skeletons.

use std::ops::ControlFlow::{self, Break, Continue};

use sprague_core::Nimber;

use super::history::{History, RankedMove};
use super::key_writer::KeyWriter;
use super::links::{Id, letter_bit};
use super::moves::{LinkClasses, MoveTable};
use super::region::SkeletonRegion;
use super::rules::RuleTable;
use super::spelling::read_regions;
use super::table::{Edit, SkeletonTable};
use super::{MAX_LINKS, TooLarge};
use crate::equivalence::RuleLog;
use crate::land::Land;
use crate::movegen::{MoveGenerator, OptionVisitor};

/// Where a corner of a link is.
#[derive(Clone, Copy, Default)]
struct Home {
    region: u8,
    /// Its index among the links of that region.
    link: u8,
}

/// Makes the options of one land after another, in buffers and tables that it keeps.
pub(crate) struct SkeletonGenerator {
    skeletons: SkeletonTable,
    moves: MoveTable,
    history: History,
    rules: RuleTable,
    key_writer: KeyWriter,
    /// The regions of the land.
    regions: Vec<SkeletonRegion>,
    /// The home of each id of a link of the land.
    homes: [Home; 1 << Id::BITS],
    /// The first id that the land does not use.
    next_id: Id,
    /// The regions of the option being made.
    option: Vec<SkeletonRegion>,
}

impl Default for SkeletonGenerator {
    fn default() -> Self {
        Self {
            skeletons: SkeletonTable::default(),
            moves: MoveTable::default(),
            history: History::default(),
            rules: RuleTable::default(),
            key_writer: KeyWriter::default(),
            regions: Vec::new(),
            homes: [Home::default(); _],
            next_id: 0,
            option: Vec::new(),
        }
    }
}

impl SkeletonGenerator {
    /// Empties the tables if they hold more than so many bytes.
    #[inline]
    pub fn trim(&mut self, max_bytes: usize) {
        if self.skeletons.bytes() + self.moves.bytes() + self.rules.bytes() > max_bytes {
            self.skeletons = SkeletonTable::default();
            self.moves = MoveTable::default();
            self.rules = RuleTable::default();
        }
    }

    /// Gives a land the canonical form of skeletons, unless it is too large for that.
    pub fn respell(&mut self, land: &mut Land) {
        if self.load(land).is_ok()
            && let Ok([respelled]) = self.key_writer.pack(&self.skeletons, &self.regions, 0)
        {
            land.set_to(respelled);
        }
    }

    /// Simplifies a land, and returns the heap that must then stand beside the lands that it adds to `simplified`.
    pub fn simplify(&mut self, land: &Land, log: &RuleLog, simplified: &mut Vec<Land>) -> Result<Nimber, TooLarge> {
        self.load(land)?;
        for region in &mut self.regions {
            region.is_simplified = false;
        }
        self.rules.use_book(log.book());
        let heap = self.rules.simplify(&mut self.skeletons, &mut self.regions, log, self.next_id)?;
        simplified.extend_from_slice(self.key_writer.pack(&self.skeletons, &self.regions, 0)?);
        Ok(heap)
    }

    /// Calls `visit` with each option of a simplified land, in the order of the [`History`], until it breaks.
    /// `generator` works out what is not in the tables yet.
    ///
    /// If an option is too large, all others are still visited. So which are given does not depend on the history, and
    /// a proof meets the same ones as its search.
    #[inline]
    pub fn options(
        &mut self,
        land: &Land,
        log: &RuleLog,
        generator: &mut MoveGenerator,
        visit: &mut impl OptionVisitor,
    ) -> Result<ControlFlow<()>, TooLarge> {
        self.load(land)?;
        self.rules.use_book(log.book());
        self.rank_moves(generator)?;
        let mut outcome = Ok(Continue(()));
        while let Some(next) = self.history.next_move() {
            let heap = self.make_move(next, log, generator);
            match heap.and_then(|heap| self.key_writer.pack(&self.skeletons, &self.option, heap)) {
                Ok(lands) if visit(lands).is_break() => {
                    self.history.record_stop();
                    return Ok(Break(()));
                }
                Ok(_) => {}
                Err(too_large) => outcome = Err(too_large),
            }
        }
        outcome
    }

    fn load(&mut self, land: &Land) -> Result<(), TooLarge> {
        self.regions.clear();
        self.next_id = read_regions(land, |spelled| {
            let region = self.skeletons.look_up(spelled)?;
            let index = self.regions.len() as u8;
            for (link, id) in (0..).zip(region.links.iter()) {
                self.homes[usize::from(id)] = Home { region: index, link };
            }
            self.regions.push(SkeletonRegion { is_simplified: true, ..region });
            Ok(())
        })?;
        Ok(())
    }

    /// Where the other corner of a link is.
    #[inline(always)]
    fn behind(&self, id: Id) -> Home {
        self.homes[usize::from(id ^ 1)]
    }

    fn rank_moves(&mut self, generator: &mut MoveGenerator) -> Result<(), TooLarge> {
        self.history.begin();
        // Of moves with equal rates the earlier is made first, and those in small regions stop a search soonest.
        for (index, region) in self.regions.iter().enumerate().rev() {
            let moves = self.moves.list(&self.skeletons, region.skeleton, self.link_classes(region), generator)?;
            let mut lives_behind = [0; MAX_LINKS];
            for (lives, id) in lives_behind.iter_mut().zip(region.links.iter()) {
                *lives = self.regions[usize::from(self.behind(id).region)].lives;
            }
            let moves = moves.map(|id| (id, self.moves.traits(id)));
            self.history.add_region(index as u8, region.spots, lives_behind, moves)?;
        }
        Ok(())
    }

    #[inline]
    fn link_classes(&self, region: &SkeletonRegion) -> LinkClasses {
        let mut classes: LinkClasses = std::array::from_fn(|link| link as u8);
        let skeleton = &self.skeletons[region.skeleton];
        if skeleton.symmetries.all.len() == 1 {
            return classes;
        }
        for (link, class) in classes[..skeleton.link_count.into()].iter_mut().enumerate() {
            let is_alike = |&earlier: &usize| self.can_swap(region.links.get(earlier), region.links.get(link));
            *class = (0..link).find(is_alike).unwrap_or(link) as u8;
        }
        classes
    }

    /// Whether two links of a region can trade places without changing the rest of the land.
    #[inline]
    fn can_swap(&self, first: Id, second: Id) -> bool {
        let first = self.behind(first);
        let second = self.behind(second);
        let first_region = &self.regions[usize::from(first.region)];
        let second_region = &self.regions[usize::from(second.region)];
        let skeleton = &self.skeletons[first_region.skeleton];
        if first.region == second.region {
            return skeleton.symmetries.twins[usize::from(first.link)]
                == skeleton.symmetries.twins[usize::from(second.link)];
        }
        skeleton.link_count == 1
            && first_region.skeleton == second_region.skeleton
            && first_region.spots == second_region.spots
    }

    /// Puts the simplified regions after a move in `option`, and returns the heap that goes beside them.
    fn make_move(
        &mut self,
        next: RankedMove,
        log: &RuleLog,
        generator: &mut MoveGenerator,
    ) -> Result<Nimber, TooLarge> {
        let played = self.regions[usize::from(next.region)];
        let effect = self.moves.effect(&mut self.skeletons, played.skeleton, next.id, generator)?;
        self.option.clone_from(&self.regions);
        self.option[usize::from(next.region)] =
            self.skeletons.successor_region(&effect.first, played.links, next.spots[0]);
        if let Some(second) = &effect.second {
            self.option.push(self.skeletons.successor_region(second, played.links, next.spots[1]));
        }
        let mut used_links = effect.used_links;
        while used_links != 0 {
            let id = played.links.get(used_links.trailing_zeros() as usize);
            used_links &= used_links - 1;
            self.edit_link(self.behind(id).region.into(), id ^ 1, Edit::Remove)?;
        }
        self.drop_dead_regions()?;
        self.rules.simplify(&mut self.skeletons, &mut self.option, log, self.next_id)
    }

    /// Edits the corner with this id, in the region of the option that has it.
    #[inline]
    fn edit_link(&mut self, index: usize, id: Id, edit: fn(usize) -> Edit) -> Result<(), TooLarge> {
        let region = &mut self.option[index];
        let link = region.links.index_of(id);
        *region = self.skeletons.edit(region, edit(link))?;
        Ok(())
    }

    /// Drops the regions in which no move can be made. A letter that loses a corner in this way becomes a `2`.
    #[inline]
    fn drop_dead_regions(&mut self) -> Result<(), TooLarge> {
        while let Some(index) = self.option.iter().position(|region| region.lives < 2) {
            // A dead region has at most one life, and so at most one link.
            let id = self.option.swap_remove(index).links.get(0);
            if let Some(home) = self.option.iter().position(|region| region.link_mask & letter_bit(id) != 0) {
                self.edit_link(home, id ^ 1, Edit::Orphan)?;
            }
        }
        Ok(())
    }
}
