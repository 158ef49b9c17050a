//! A region as its shape, its spots and its links.

use super::links::Links;
use super::table::ShapeId;
use crate::equivalence::{HasOutline, Outline};

#[derive(Clone, Copy)]
pub(super) struct ShapedRegion {
    /// Its links, in the order of its shape.
    pub links: Links,
    /// One bit for the letter of each link.
    pub link_mask: u64,
    pub shape: ShapeId,
    /// The hash that it has in an [`UnpackedLand`](crate::land::unpacked::UnpackedLand).
    pub hash: u32,
    pub lives: u16,
    pub spots: u8,
    pub corner_count: u8,
    /// Whether it has a boundary `22`.
    pub has_pair: bool,
    /// Whether it is known to need no simplifying.
    pub is_simplified: bool,
}

impl HasOutline for ShapedRegion {
    #[inline(always)]
    fn outline(&self) -> Outline {
        Outline { hash: self.hash, links: self.link_mask, lives: self.lives, is_simplified: self.is_simplified }
    }
}
