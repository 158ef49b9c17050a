//! Makes the options of a simplified land, from the tables of its shapes.

use std::ops::ControlFlow::{self, Break, Continue};

use sprague_core::Nimber;

use super::history::{History, RankedMove};
use super::links::{Id, letter_bit};
use super::moves::{LinkClasses, MoveTable};
use super::packer::Packer;
use super::region::ShapedRegion;
use super::rules::Simplifier;
use super::spelling::read_regions;
use super::table::{Edit, ShapeTable};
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
pub(crate) struct ShapeGenerator {
    shapes: ShapeTable,
    moves: MoveTable,
    history: History,
    simplifier: Simplifier,
    packer: Packer,
    /// The regions of the land.
    regions: Vec<ShapedRegion>,
    /// The home of each id of a link of the land.
    homes: [Home; 1 << Id::BITS],
    /// The first id that the land does not use.
    next_id: Id,
    /// The regions of the option being made.
    option: Vec<ShapedRegion>,
}

impl Default for ShapeGenerator {
    fn default() -> Self {
        Self {
            shapes: ShapeTable::default(),
            moves: MoveTable::default(),
            history: History::default(),
            simplifier: Simplifier::default(),
            packer: Packer::default(),
            regions: Vec::new(),
            homes: [Home::default(); _],
            next_id: 0,
            option: Vec::new(),
        }
    }
}

impl ShapeGenerator {
    /// Empties the tables if they hold more than so many bytes.
    #[inline]
    pub fn trim(&mut self, max_bytes: usize) {
        if self.shapes.bytes() + self.moves.bytes() + self.simplifier.bytes() > max_bytes {
            self.shapes = ShapeTable::default();
            self.moves = MoveTable::default();
            self.simplifier = Simplifier::default();
        }
    }

    /// Gives a land the canonical form of shapes, unless it is too large for that.
    pub fn respell(&mut self, land: &mut Land) {
        if self.load(land).is_ok()
            && let Ok([respelled]) = self.packer.pack(&self.shapes, &self.regions, 0)
        {
            land.set_to(respelled);
        }
    }

    /// Simplifies a land, and returns the heap that must then stand beside the lands that it puts in `simplified`.
    pub fn simplify(&mut self, land: &Land, log: &RuleLog, simplified: &mut Vec<Land>) -> Result<Nimber, TooLarge> {
        self.load(land)?;
        for region in &mut self.regions {
            region.is_simplified = false;
        }
        self.simplifier.use_book(log.book());
        let heap = self.simplifier.simplify(&mut self.shapes, &mut self.regions, log, self.next_id)?;
        self.packer.pack(&self.shapes, &self.regions, 0)?.clone_into(simplified);
        Ok(heap)
    }

    /// Calls `visit` with each option of a simplified land, and first with those that are like the ones at which
    /// visitors broke. `generator` works out what is not in the tables yet.
    ///
    /// If the land or an option is too large, some options may have been visited already.
    #[inline]
    pub fn options(
        &mut self,
        land: &Land,
        log: &RuleLog,
        generator: &mut MoveGenerator,
        visit: &mut impl OptionVisitor,
    ) -> Result<ControlFlow<()>, TooLarge> {
        self.load(land)?;
        self.simplifier.use_book(log.book());
        self.rank_moves(generator)?;
        while let Some(next) = self.history.next_move() {
            let heap = self.make_move(next, log, generator)?;
            if visit(self.packer.pack(&self.shapes, &self.option, heap)?).is_break() {
                self.history.record_stop();
                return Ok(Break(()));
            }
        }
        Ok(Continue(()))
    }

    fn load(&mut self, land: &Land) -> Result<(), TooLarge> {
        self.regions.clear();
        self.next_id = read_regions(land, |spelled| {
            let region = self.shapes.look_up(spelled)?;
            let index = self.regions.len() as u8;
            for (link, id) in (0..).zip(region.links.iter()) {
                self.homes[usize::from(id)] = Home { region: index, link };
            }
            self.regions.push(ShapedRegion { is_simplified: true, ..region });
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
            let moves = self.moves.list(&self.shapes, region.shape, self.link_classes(region), generator)?;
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
    fn link_classes(&self, region: &ShapedRegion) -> LinkClasses {
        let mut classes: LinkClasses = std::array::from_fn(|link| link as u8);
        let shape = &self.shapes[region.shape];
        if shape.symmetries.all.len() == 1 {
            return classes;
        }
        for (link, class) in classes[..shape.link_count.into()].iter_mut().enumerate() {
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
        let shape = &self.shapes[first_region.shape];
        if first.region == second.region {
            return shape.symmetries.twins[usize::from(first.link)] == shape.symmetries.twins[usize::from(second.link)];
        }
        shape.link_count == 1 && first_region.shape == second_region.shape && first_region.spots == second_region.spots
    }

    /// Puts the simplified regions after a move in `option`, and returns the heap that goes beside them.
    fn make_move(
        &mut self,
        next: RankedMove,
        log: &RuleLog,
        generator: &mut MoveGenerator,
    ) -> Result<Nimber, TooLarge> {
        let played = self.regions[usize::from(next.region)];
        let outcome = self.moves.outcome(&mut self.shapes, played.shape, next.id, generator)?;
        self.option.clone_from(&self.regions);
        self.option[usize::from(next.region)] = self.shapes.succeed(&outcome.first, played.links, next.spots[0]);
        if let Some(second) = &outcome.second {
            self.option.push(self.shapes.succeed(second, played.links, next.spots[1]));
        }
        let mut used_links = outcome.used_links;
        while used_links != 0 {
            let id = played.links.get(used_links.trailing_zeros() as usize);
            used_links &= used_links - 1;
            self.edit_link(self.behind(id).region.into(), id ^ 1, Edit::Remove)?;
        }
        self.drop_dead_regions()?;
        self.simplifier.simplify(&mut self.shapes, &mut self.option, log, self.next_id)
    }

    /// Edits the corner with this id, in the region of the option that has it.
    #[inline]
    fn edit_link(&mut self, index: usize, id: Id, edit: fn(usize) -> Edit) -> Result<(), TooLarge> {
        let region = &mut self.option[index];
        let link = region.links.index_of(id);
        *region = self.shapes.edit(region, edit(link))?;
        Ok(())
    }

    /// Drops the regions in which no move can be made. A letter that loses a corner in this way becomes a `2`.
    #[inline]
    fn drop_dead_regions(&mut self) -> Result<(), TooLarge> {
        while let Some(index) = self.option.iter().position(|region| region.lives < 2) {
            // A dead region has at most one life, and so at most one link.
            let id = self.option.swap_remove(index).links.get(0);
            if let Some(home) = self.option.iter().position(|region| region.link_mask & letter_bit(id) != 0) {
                self.edit_link(home, id ^ 1, Edit::Close)?;
            }
        }
        Ok(())
    }
}
