//! The moves of each skeleton, and what each makes of it.

use std::collections::HashMap;
use std::ops::Range;

use foldhash::fast::FixedState as Hasher;

use super::history::MoveTraits;
use super::links::{FIRST_MOVE_ID, Id};
use super::spelling::{SpelledRegion, id_of_place};
use super::table::{Origin, SkeletonId, SkeletonTable, Successor};
use super::{MAX_CORNERS, MAX_LINKS, TooLarge};
use crate::land::corner::CornerId;
use crate::movegen::{LoneMove, MoveGenerator};

/// A skeleton with more moves is not kept. Its spots are not counted.
const MAX_SKELETON_MOVES: usize = 1 << 10;
/// Moves are listed and worked out in a region with so many spots that any can be made, and no side is left flat.
const AMPLE_SPOTS: u8 = 4;
/// An id above all that a skeleton is built with.
const UNUSED_ID: CornerId = id_of_place(MAX_CORNERS as u8) as CornerId;

/// For each link of a region, the first that can trade places with it without changing the rest of the land.
pub(super) type LinkClasses = [u8; MAX_LINKS];

/// The index of a move in its table.
pub(super) type MoveId = u32;

/// What a move makes of its skeleton.
#[derive(Clone, Copy)]
pub(super) struct Effect {
    /// The region after a merge, or the first side of a split.
    pub first: Successor,
    /// The second side of a split.
    pub second: Option<Successor>,
    /// One bit for the index of each link that the move uses up.
    pub used_links: u8,
}

#[derive(Default)]
pub(super) struct MoveTable {
    /// The moves of each skeleton, less those that its symmetries and the classes of its links make equal to others.
    lists: HashMap<(SkeletonId, LinkClasses), Result<Range<MoveId>, TooLarge>, Hasher>,
    traits: Vec<MoveTraits>,
    moves: Vec<ListedMove>,
    effects: Vec<Effect>,
}

struct ListedMove {
    lone_move: LoneMove,
    /// The index of its effect, once it has been made. Most moves never are.
    effect: Option<u32>,
}

impl MoveTable {
    /// The bytes that it holds.
    pub fn bytes(&self) -> usize {
        let move_bytes = size_of::<MoveTraits>() + size_of::<ListedMove>();
        let list_bytes = size_of::<((SkeletonId, LinkClasses), Result<Range<MoveId>, TooLarge>)>();
        self.moves.capacity() * move_bytes
            + self.lists.capacity() * list_bytes
            + self.effects.capacity() * size_of::<Effect>()
    }

    #[inline(always)]
    pub fn traits(&self, id: MoveId) -> MoveTraits {
        self.traits[id as usize]
    }

    /// The moves of a skeleton, if it has spots enough for all.
    #[inline]
    pub fn list(
        &mut self,
        skeletons: &SkeletonTable,
        skeleton: SkeletonId,
        classes: LinkClasses,
        generator: &mut MoveGenerator,
    ) -> Result<Range<MoveId>, TooLarge> {
        if let Some(known) = self.lists.get(&(skeleton, classes)) {
            return known.clone();
        }
        let list = self.add_list(skeletons, skeleton, classes, generator);
        self.lists.insert((skeleton, classes), list.clone());
        list
    }

    #[cold]
    fn add_list(
        &mut self,
        skeletons: &SkeletonTable,
        skeleton: SkeletonId,
        classes: LinkClasses,
        generator: &mut MoveGenerator,
    ) -> Result<Range<MoveId>, TooLarge> {
        let links = skeletons[skeleton].built_links;
        let mut class_of_id = [0; UNUSED_ID as usize];
        for (id, class) in links.iter().zip(classes) {
            class_of_id[usize::from(id)] = class;
        }
        generator.load_lone(|unpacked| skeletons[skeleton].spelling.build(AMPLE_SPOTS, unpacked), UNUSED_ID);
        let start = self.moves.len();
        let is_listed = generator.list_lone_moves(&class_of_id, MAX_SKELETON_MOVES, |lone_move, facts| {
            self.moves.push(ListedMove { lone_move, effect: None });
            self.traits.push(MoveTraits::new(facts, links));
        });
        if !is_listed {
            return Err(TooLarge);
        }
        Ok(start as MoveId..self.moves.len() as MoveId)
    }

    /// What one of the moves of a skeleton makes of it.
    #[inline]
    pub fn effect(
        &mut self,
        skeletons: &mut SkeletonTable,
        skeleton: SkeletonId,
        id: MoveId,
        generator: &mut MoveGenerator,
    ) -> Result<&Effect, TooLarge> {
        let listed = &mut self.moves[id as usize];
        let index = match listed.effect {
            Some(index) => index,
            None => {
                self.effects.push(work_out(skeletons, skeleton, listed.lone_move, generator)?);
                *listed.effect.insert(self.effects.len() as u32 - 1)
            }
        };
        Ok(&self.effects[index as usize])
    }
}

#[cold]
fn work_out(
    skeletons: &mut SkeletonTable,
    skeleton: SkeletonId,
    lone_move: LoneMove,
    generator: &mut MoveGenerator,
) -> Result<Effect, TooLarge> {
    let spelling = skeletons[skeleton].spelling;
    let links = skeletons[skeleton].built_links;
    generator.load_lone(|unpacked| spelling.build(AMPLE_SPOTS, unpacked), UNUSED_ID);
    let (unpacked, sides) = generator.play_lone_move(lone_move);

    let mut used_links = (0..skeletons[skeleton].link_count).fold(0, |mask, link| mask | 1 << link);
    // The letters that the move makes links, each by the first of its corners that is met.
    let mut new_links = [0; MAX_LINKS];
    let mut new_link_count = 0;
    let mut origin_of = |id: Id| {
        if let Some(link) = links.position(id) {
            used_links ^= 1 << link;
            return Origin::Kept(link);
        }
        if let Some(letter) = new_links[..new_link_count].iter().position(|&first| first == id ^ 1) {
            return Origin::New(FIRST_MOVE_ID + 2 * letter as Id + 1);
        }
        let letter = new_link_count;
        new_links[letter] = id;
        new_link_count += 1;
        Origin::New(FIRST_MOVE_ID + 2 * letter as Id)
    };
    let mut place = |side| skeletons.successor(&SpelledRegion::of(side, unpacked)?, &mut origin_of);
    let first = place(sides[0])?;
    let second = sides.get(1).copied().map(place).transpose()?;
    Ok(Effect { first, second, used_links })
}
