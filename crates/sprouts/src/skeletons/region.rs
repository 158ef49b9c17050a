//! A region as its skeleton, its spots and its links.

use super::links::Links;
use super::table::SkeletonId;
use crate::equivalence::{HasOutline, Outline};

#[derive(Clone, Copy)]
pub(super) struct SkeletonRegion {
    /// Its links, in the order of its skeleton.
    pub links: Links,
    /// One bit for the letter of each link.
    pub link_mask: u64,
    pub skeleton: SkeletonId,
    /// The hash that it has in an [`UnpackedLand`](crate::land::unpacked::UnpackedLand).
    pub hash: u32,
    pub lives: u16,
    pub spots: u8,
    pub corner_count: u8,
    /// Whether it has a boundary `22`.
    pub has_two_twos: bool,
    /// Whether it is known to need no simplifying.
    pub is_simplified: bool,
}

impl HasOutline for SkeletonRegion {
    #[inline(always)]
    fn outline(&self) -> Outline {
        Outline { hash: self.hash, links: self.link_mask, lives: self.lives, is_simplified: self.is_simplified }
    }
}
