//! The skeletons that one thread has met.

use std::collections::HashMap;
use std::ops::Index;

use foldhash::fast::FixedState as Hasher;

use super::links::{Id, Links, Order};
use super::orders::Corners;
use super::region::SkeletonRegion;
use super::spelling::{SpelledRegion, Spelling, id_of_place};
use super::symmetries::Symmetries;
use super::template::Template;
use super::{MAX_CORNERS, MAX_LINKS, TooLarge};
use crate::land::corner::{FIRST_LETTER, TWO};
use crate::land::unpacked::{Checkpoint, MAX_FLAT_LIVES, Region, UnpackedLand, mix};

/// The index of a skeleton in its table.
pub(super) type SkeletonId = u32;

/// A region is built with a spot, so that it is not made flat.
const SOME_SPOTS: u8 = 1;

pub(super) struct Skeleton {
    pub template: Template,
    pub link_count: u8,
    corner_count: u8,
    /// Whether it has a boundary `22`.
    has_two_twos: bool,
    /// The lives of its boundaries.
    lives: u16,
    /// The sum of the hashes of its boundaries.
    hash: u32,
    /// The skeleton that it has without spots, which is another if it is then made flat. Its links keep their order.
    without_spots: SkeletonId,
    pub symmetries: Symmetries,
    /// Where its edits start in the table.
    first_edit: u32,
    pub spelling: Spelling,
    /// The ids that [`Spelling::build`] gives to its links.
    pub built_links: Links,
}

/// A skeleton, and the places that its links have in some spelling of it.
#[derive(Clone, Copy)]
struct Placement {
    skeleton: SkeletonId,
    places: [u8; MAX_LINKS],
}

/// What a move or an edit makes of a skeleton: another, and where its links come from.
#[derive(Clone, Copy)]
pub(super) struct Successor {
    skeleton: SkeletonId,
    /// Those that the old skeleton had.
    kept_links: Order,
    /// The others.
    new_links: Links,
}

/// Where a link of a [`Successor`] comes from.
pub(super) enum Origin {
    /// It had this index in the old skeleton.
    Kept(u8),
    New(Id),
}

/// A change to a region that is not a move in it.
#[derive(Clone, Copy)]
pub(super) enum Edit {
    /// Each boundary `22` becomes `1`.
    TwoTwosToOne,
    /// The link with this index is used up from its other side.
    Remove(usize),
    /// The other side of the link with this index dies, so that it becomes a `2`.
    Orphan(usize),
}

#[derive(Default)]
pub(super) struct SkeletonTable {
    skeletons: Vec<Skeleton>,
    /// For each spelling, its skeleton and the places of that skeleton's links in it.
    by_spelling: HashMap<Spelling, Result<Placement, TooLarge>, Hasher>,
    /// The bytes that the symmetries of the skeletons hold.
    symmetry_bytes: usize,
    /// What each edit of each skeleton makes of it, once that has been needed.
    edits: Vec<Option<Successor>>,
    unpacked: UnpackedLand,
}

impl Edit {
    fn index(self) -> usize {
        match self {
            Self::TwoTwosToOne => 0,
            Self::Remove(link) => 1 + 2 * link,
            Self::Orphan(link) => 2 + 2 * link,
        }
    }
}

impl Index<SkeletonId> for SkeletonTable {
    type Output = Skeleton;

    #[inline(always)]
    fn index(&self, id: SkeletonId) -> &Skeleton {
        &self.skeletons[id as usize]
    }
}

impl SkeletonTable {
    /// The bytes that it holds.
    pub fn bytes(&self) -> usize {
        self.skeletons.capacity() * size_of::<Skeleton>()
            + self.by_spelling.capacity() * size_of::<(Spelling, Result<Placement, TooLarge>)>()
            + self.symmetry_bytes
            + self.edits.capacity() * size_of::<Option<Successor>>()
    }

    /// Pools that the caller may overwrite.
    pub fn working_space(&mut self) -> &mut UnpackedLand {
        &mut self.unpacked
    }

    #[inline(always)]
    fn region(&self, skeleton: SkeletonId, links: Links, spots: u8) -> SkeletonRegion {
        let id = std::hint::select_unpredictable(spots == 0, self[skeleton].without_spots, skeleton);
        let skeleton = &self[id];
        SkeletonRegion {
            links,
            link_mask: links.mask(),
            skeleton: id,
            hash: mix(skeleton.hash.wrapping_add(spots.into())),
            lives: skeleton.lives + 3 * u16::from(spots),
            spots,
            corner_count: skeleton.corner_count,
            has_two_twos: skeleton.has_two_twos,
            is_simplified: false,
        }
    }

    /// The region that succeeds one with these links, and has so many spots.
    #[inline(always)]
    pub fn successor_region(&self, successor: &Successor, links: Links, spots: u8) -> SkeletonRegion {
        self.region(successor.skeleton, successor.kept_links.pick(links).union(successor.new_links), spots)
    }

    /// The region that a spelled one is.
    #[inline]
    pub fn look_up(&mut self, region: &SpelledRegion) -> Result<SkeletonRegion, TooLarge> {
        let Placement { skeleton, places } = self.placement(region.spelling)?;
        let mut links = Links::default();
        for (link, &place) in places[..self[skeleton].link_count.into()].iter().enumerate() {
            links = links.with(link, region.ids[usize::from(place) % MAX_CORNERS]);
        }
        Ok(self.region(skeleton, links, region.spots))
    }

    /// The successor that a region is. `origin_of` gets the id of each of its links.
    pub fn successor(
        &mut self,
        region: &SpelledRegion,
        mut origin_of: impl FnMut(Id) -> Origin,
    ) -> Result<Successor, TooLarge> {
        let Placement { skeleton, places } = self.placement(region.spelling)?;
        let mut successor = Successor { skeleton, kept_links: Order::EMPTY, new_links: Links::default() };
        for (link, &place) in places[..self[skeleton].link_count.into()].iter().enumerate() {
            match origin_of(region.ids[usize::from(place)]) {
                Origin::Kept(index) => successor.kept_links.0[link] = index,
                Origin::New(id) => successor.new_links = successor.new_links.with(link, id),
            }
        }
        Ok(successor)
    }

    #[inline]
    fn placement(&mut self, spelling: Spelling) -> Result<Placement, TooLarge> {
        match self.by_spelling.get(&spelling) {
            Some(&known) => known,
            None => self.add_spelling(spelling),
        }
    }

    #[cold]
    fn add_spelling(&mut self, spelling: Spelling) -> Result<Placement, TooLarge> {
        let canonical = Corners::new(spelling).canonical();
        let own_placement = match self.by_spelling.get(&canonical.spelling) {
            Some(&known) => known,
            None => self.add_skeleton(canonical.spelling),
        };
        self.by_spelling.insert(canonical.spelling, own_placement);
        // The entries past the count of links are not used.
        let place_in_spelling = |place: u8| place_of_id(canonical.ids[usize::from(place)]);
        let placement = own_placement.map(|own| Placement { places: own.places.map(place_in_spelling), ..own });
        self.by_spelling.insert(spelling, placement);
        placement
    }

    fn add_skeleton(&mut self, spelling: Spelling) -> Result<Placement, TooLarge> {
        let corners = Corners::new(spelling);
        let orders = corners.symmetries()?;
        let mut places = [0; MAX_LINKS];
        let mut built_links = Links::default();
        let mut link_count = 0;
        for place in corners.link_places() {
            places[link_count] = place;
            built_links = built_links.with(link_count, id_of_place(place));
            link_count += 1;
        }
        let flat_skeleton = self.flat_skeleton(spelling)?;
        let region = self.build(spelling, SOME_SPOTS);
        let boundaries = self.unpacked.boundaries(region);
        let id = self.skeletons.len() as SkeletonId;
        let symmetries = Symmetries::new(orders, link_count as u8);
        self.symmetry_bytes += symmetries.heap_bytes();
        self.skeletons.push(Skeleton {
            template: Template::of(spelling),
            link_count: link_count as u8,
            corner_count: spelling.len() as u8,
            has_two_twos: boundaries.iter().any(|&boundary| self.unpacked.is_pair(boundary)),
            lives: boundaries.iter().map(|boundary| boundary.lives).sum(),
            hash: boundaries.iter().fold(0, |sum, boundary| sum.wrapping_add(boundary.hash)),
            without_spots: flat_skeleton.unwrap_or(id),
            symmetries,
            first_edit: self.edits.len() as u32,
            spelling,
            built_links,
        });
        self.edits.resize(self.edits.len() + 1 + 2 * link_count, None);
        Ok(Placement { skeleton: id, places })
    }

    /// The other skeleton that one becomes without spots, if it does.
    fn flat_skeleton(&mut self, spelling: Spelling) -> Result<Option<SkeletonId>, TooLarge> {
        // A corner has at least half a life.
        if spelling.len() > 2 * usize::from(MAX_FLAT_LIVES) {
            return Ok(None);
        }
        let region = self.build(spelling, 0);
        let flat = SpelledRegion::of(region, &self.unpacked)?.spelling;
        if flat == spelling { Ok(None) } else { Ok(Some(self.placement(flat)?.skeleton)) }
    }

    fn build(&mut self, spelling: Spelling, spots: u8) -> Region {
        self.unpacked.rewind(Checkpoint::default());
        spelling.build(spots, &mut self.unpacked)
    }

    /// What an edit makes of a region.
    #[inline]
    pub fn edit(&mut self, region: &SkeletonRegion, edit: Edit) -> Result<SkeletonRegion, TooLarge> {
        let index = self[region.skeleton].first_edit as usize + edit.index();
        if self.edits[index].is_none() {
            self.edits[index] = Some(self.work_out(region.skeleton, edit)?);
        }
        let successor = self.edits[index].as_ref().expect("the edit has been worked out");
        Ok(self.successor_region(successor, region.links, region.spots))
    }

    #[cold]
    fn work_out(&mut self, skeleton: SkeletonId, edit: Edit) -> Result<Successor, TooLarge> {
        let spelling = self[skeleton].spelling;
        let links = self[skeleton].built_links;
        let before = self.build(spelling, SOME_SPOTS);
        let after = match edit {
            Edit::TwoTwosToOne => self.unpacked.without_pairs(before),
            Edit::Remove(link) => self.unpacked.replace_corners(before, [links.get(link).into(); 2], None),
            Edit::Orphan(link) => self.unpacked.replace_corners(before, [links.get(link).into(); 2], Some(TWO)),
        };
        let after = SpelledRegion::of(after, &self.unpacked)?;
        self.successor(&after, |id| Origin::Kept(links.index_of(id) as u8))
    }
}

fn place_of_id(id: Id) -> u8 {
    id.saturating_sub(FIRST_LETTER as Id) / 2
}
