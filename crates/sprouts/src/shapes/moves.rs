//! The moves of each shape, and what each makes of it.

use std::collections::HashMap;
use std::ops::Range;

use foldhash::fast::FixedState as Hasher;

use super::history::MoveTraits;
use super::links::{FIRST_MOVE_ID, Id};
use super::spelling::{SpelledRegion, id_of_place};
use super::table::{Origin, ShapeId, ShapeTable, Successor};
use super::{MAX_CORNERS, MAX_LINKS, TooLarge};
use crate::land::corner::CornerId;
use crate::movegen::{LoneMove, MoveGenerator};

/// A shape with more moves is not kept. Its spots are not counted.
const MAX_MOVES: usize = 1 << 10;
/// Moves are listed and worked out in a region with so many spots that any can be made, and no side is left flat.
const AMPLE_SPOTS: u8 = 4;
/// An id above all that a shape is built with.
const UNUSED_ID: CornerId = id_of_place(MAX_CORNERS as u8) as CornerId;

/// For each link of a region, the first that can trade places with it without changing the rest of the land.
pub(super) type LinkClasses = [u8; MAX_LINKS];

/// The index of a move in its table.
pub(super) type MoveId = u32;

/// What a move makes of its shape.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    /// The region after a merge, or the first side of a split.
    pub first: Successor,
    /// The second side of a split.
    pub second: Option<Successor>,
    /// One bit for the index of each link that the move uses up.
    pub used_links: u8,
}

#[derive(Default)]
pub(super) struct MoveTable {
    /// The moves of each shape, less those that its symmetries and the classes of its links make equal to others.
    lists: HashMap<(ShapeId, LinkClasses), Result<Range<MoveId>, TooLarge>, Hasher>,
    traits: Vec<MoveTraits>,
    moves: Vec<ListedMove>,
    outcomes: Vec<Outcome>,
}

struct ListedMove {
    lone_move: LoneMove,
    /// The index of its outcome, once it has been made. Most moves never are.
    outcome: Option<u32>,
}

impl MoveTable {
    /// The bytes that it holds.
    pub fn bytes(&self) -> usize {
        let move_bytes = size_of::<MoveTraits>() + size_of::<ListedMove>();
        let list_bytes = size_of::<((ShapeId, LinkClasses), Result<Range<MoveId>, TooLarge>)>();
        self.moves.capacity() * move_bytes
            + self.lists.capacity() * list_bytes
            + self.outcomes.capacity() * size_of::<Outcome>()
    }

    #[inline(always)]
    pub fn traits(&self, id: MoveId) -> MoveTraits {
        self.traits[id as usize]
    }

    /// The moves of a shape, if it has spots enough for all.
    #[inline]
    pub fn list(
        &mut self,
        shapes: &ShapeTable,
        shape: ShapeId,
        classes: LinkClasses,
        generator: &mut MoveGenerator,
    ) -> Result<Range<MoveId>, TooLarge> {
        if let Some(known) = self.lists.get(&(shape, classes)) {
            return known.clone();
        }
        let list = self.add_list(shapes, shape, classes, generator);
        self.lists.insert((shape, classes), list.clone());
        list
    }

    #[cold]
    fn add_list(
        &mut self,
        shapes: &ShapeTable,
        shape: ShapeId,
        classes: LinkClasses,
        generator: &mut MoveGenerator,
    ) -> Result<Range<MoveId>, TooLarge> {
        let links = shapes[shape].built_links;
        let mut class_of_id = [0; UNUSED_ID as usize];
        for (id, class) in links.iter().zip(classes) {
            class_of_id[usize::from(id)] = class;
        }
        generator.load_lone(|unpacked| shapes[shape].spelling.build(AMPLE_SPOTS, unpacked), UNUSED_ID);
        let start = self.moves.len();
        let is_listed = generator.list_lone_moves(&class_of_id, MAX_MOVES, |lone_move, facts| {
            self.moves.push(ListedMove { lone_move, outcome: None });
            self.traits.push(MoveTraits::new(facts, links));
        });
        if !is_listed {
            return Err(TooLarge);
        }
        Ok(start as MoveId..self.moves.len() as MoveId)
    }

    /// What one of the moves of a shape makes of it.
    #[inline]
    pub fn outcome(
        &mut self,
        shapes: &mut ShapeTable,
        shape: ShapeId,
        id: MoveId,
        generator: &mut MoveGenerator,
    ) -> Result<&Outcome, TooLarge> {
        let listed = &mut self.moves[id as usize];
        let index = match listed.outcome {
            Some(index) => index,
            None => {
                self.outcomes.push(work_out(shapes, shape, listed.lone_move, generator)?);
                *listed.outcome.insert(self.outcomes.len() as u32 - 1)
            }
        };
        Ok(&self.outcomes[index as usize])
    }
}

#[cold]
fn work_out(
    shapes: &mut ShapeTable,
    shape: ShapeId,
    lone_move: LoneMove,
    generator: &mut MoveGenerator,
) -> Result<Outcome, TooLarge> {
    let spelling = shapes[shape].spelling;
    let links = shapes[shape].built_links;
    generator.load_lone(|unpacked| spelling.build(AMPLE_SPOTS, unpacked), UNUSED_ID);
    let (unpacked, sides) = generator.play_lone_move(lone_move);

    let mut used_links = (0..shapes[shape].link_count).fold(0, |mask, link| mask | 1 << link);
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
    let mut place = |side| shapes.successor(&SpelledRegion::of(side, unpacked)?, &mut origin_of);
    let first = place(sides[0])?;
    let second = sides.get(1).copied().map(place).transpose()?;
    Ok(Outcome { first, second, used_links })
}
