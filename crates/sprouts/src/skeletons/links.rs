//! The links of a region, side by side in one word.

use super::MAX_LINKS;

/// Names a corner, as a [`CornerId`](crate::land::corner::CornerId) does. The other corner of its letter is `id ^ 1`.
pub(super) type Id = u8;

/// The ids of links are below this, so that each letter has its own bit in a mask.
pub(super) const ID_LIMIT: Id = 2 * u64::BITS as Id;
/// The links that a move makes take their ids from here on. Those of its land, and those that rules make, are lower.
pub(super) const FIRST_MOVE_ID: Id = ID_LIMIT - 2 * MAX_LINKS as Id;

/// The id of each link in a byte, the first in the lowest. The other bytes are 0, which is no letter.
#[derive(Clone, Copy, Default)]
pub(super) struct Links(u64);

/// For each link of a region, the index among some [`Links`] that it comes from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Order(pub [u8; MAX_LINKS]);

/// The bit of an id's letter in a mask of links.
#[inline(always)]
pub(super) fn letter_bit(id: Id) -> u64 {
    1 << (id % ID_LIMIT / 2)
}

impl Links {
    #[inline(always)]
    pub fn get(self, index: usize) -> Id {
        self.0.wrapping_shr(Id::BITS * index as u32) as Id
    }

    /// The links with one more, at an index that has none.
    #[inline(always)]
    pub fn with(self, index: usize, id: Id) -> Self {
        Self(self.0 | u64::from(id).wrapping_shl(Id::BITS * index as u32))
    }

    /// The links of both. No index may have one in each.
    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The index of a link that is among them.
    #[inline(always)]
    pub fn index_of(self, id: Id) -> usize {
        const EACH_BYTE: u64 = u64::MAX / 0xff;
        // Ids have seven bits, so the lowest byte that gets its top bit by the subtraction is one that was 0.
        let differences = self.0 ^ (EACH_BYTE * u64::from(id));
        let zeros = differences.wrapping_sub(EACH_BYTE) & (EACH_BYTE << 7);
        (zeros.trailing_zeros() / Id::BITS) as usize
    }

    /// The index of a link, if it is among them.
    pub fn position(self, id: Id) -> Option<u8> {
        let index = self.index_of(id);
        (index < MAX_LINKS).then_some(index as u8)
    }

    /// The links with two of them exchanged.
    #[inline(always)]
    pub fn swapped(self, first: usize, second: usize) -> Self {
        let difference = self.get(first) ^ self.get(second);
        Self(self.0 ^ Self::default().with(first, difference).with(second, difference).0)
    }

    /// Takes the first link away, and moves the others up.
    #[inline(always)]
    pub fn take_first(&mut self) -> Id {
        let first = self.get(0);
        self.0 >>= Id::BITS;
        first
    }

    /// The id of each link.
    #[inline(always)]
    pub fn iter(mut self) -> impl Iterator<Item = Id> {
        std::iter::from_fn(move || if self.0 == 0 { None } else { Some(self.take_first()) })
    }

    /// One bit for the letter of each link.
    #[inline(always)]
    pub fn mask(self) -> u64 {
        self.iter().fold(0, |mask, id| mask | letter_bit(id))
    }
}

impl Order {
    /// The index that picks no link, since its byte is always 0.
    pub const NONE: u8 = MAX_LINKS as u8;
    /// The order that picks no link.
    pub const EMPTY: Self = Self([Self::NONE; MAX_LINKS]);

    #[inline(always)]
    pub fn pick(&self, from: Links) -> Links {
        /// Few regions have more links than this, so the others are looked at only if there are any.
        const USUAL_LINKS: usize = 3;

        let from = from.0.to_le_bytes();
        let mut links = Links::default();
        for index in 0..USUAL_LINKS {
            links = links.with(index, from[usize::from(self.0[index]) % from.len()]);
        }
        if self.0[USUAL_LINKS..] != Self::EMPTY.0[USUAL_LINKS..] {
            for index in USUAL_LINKS..MAX_LINKS {
                links = links.with(index, from[usize::from(self.0[index]) % from.len()]);
            }
        }
        links
    }
}
