//! The corners of an unpacked land, and the ids that tie the two corners of a letter together.

use std::ops::{Index, IndexMut};

use crate::land::position::MAX_LIVES;
use crate::land::{SYMBOL_ONE, SYMBOL_TWO};

/// Names a corner. The two corners of a letter have an even id and the odd one after it.
pub(crate) type CornerId = u16;

/// The id of every vertex with two lives, which the notation writes `1`.
pub(crate) const ONE: CornerId = 0;
/// The id of every vertex with one life and one corner, which the notation writes `2`.
pub(crate) const TWO: CornerId = 2;
/// The lowest id of a corner of a letter.
pub(crate) const FIRST_LETTER: CornerId = 4;
/// An id that no corner has. No corner has its partner either.
pub(crate) const NO_CORNER: CornerId = CornerId::MAX;

/// The most letters that one move adds: its new vertex, and one for each end.
pub(crate) const MAX_NEW_LETTERS: usize = 3;
/// A power of two above every id in use. A land has at most one letter for each life.
pub(crate) const ID_COUNT: usize = (FIRST_LETTER as usize + 2 * (MAX_LIVES + MAX_NEW_LETTERS)).next_power_of_two();

/// The id of the other corner of a letter. For [`ONE`] and [`TWO`] it is an id that no corner has.
#[inline(always)]
pub(crate) const fn partner(id: CornerId) -> CornerId {
    id ^ 1
}

/// Whether two ids are equal, or are the two corners of one letter.
#[inline(always)]
pub(crate) const fn is_same_letter(first: CornerId, second: CornerId) -> bool {
    first | 1 == second | 1
}

/// The bit of a corner's letter in a mask of links. Letters whose numbers differ by 64 share one.
#[inline(always)]
pub(crate) const fn link_bit(id: CornerId) -> u64 {
    1 << ((id / 2) as u32 % u64::BITS)
}

/// `place % len` without a division, for a place on a boundary that is below twice its length.
#[inline(always)]
pub(crate) fn wrap(place: usize, len: usize) -> usize {
    place.min(place.wrapping_sub(len))
}

/// What kind of vertex a corner belongs to.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u16)]
pub(crate) enum CornerKind {
    /// A vertex with two lives.
    One = SYMBOL_ONE,
    /// A vertex with one life and no other corner.
    Two = SYMBOL_TWO,
    /// A letter whose other corner is on the same boundary.
    Inner,
    /// A letter whose other corner is in another region.
    Link,
}

/// A corner of an unpacked land.
#[derive(Clone, Copy)]
pub(crate) struct LandCorner {
    pub id: CornerId,
    pub kind: CornerKind,
    /// A hash of its kind and its neighbours' kinds, which no renaming, rotation or reflection changes.
    pub hash: u32,
}

/// A value for each corner id. Ids are taken modulo its size, which spares the bounds check.
pub(crate) struct CornerMap<T>(Box<[T; ID_COUNT]>);

impl<T: Copy + Default> Default for CornerMap<T> {
    fn default() -> Self {
        Self(Box::new([T::default(); ID_COUNT]))
    }
}

impl<T> Index<CornerId> for CornerMap<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: CornerId) -> &T {
        &self.0[usize::from(id) % ID_COUNT]
    }
}

impl<T> IndexMut<CornerId> for CornerMap<T> {
    #[inline]
    fn index_mut(&mut self, id: CornerId) -> &mut T {
        &mut self.0[usize::from(id) % ID_COUNT]
    }
}
