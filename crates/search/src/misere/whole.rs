//! A whole sum as one key.
//!
//! ```text
//!  whole:  | part | part | …      in the order of their bytes, so trees come first
//!  part:   | 0 | size: 2 bytes | tree: 4 bytes |    or    | length | size: 2 bytes | key |
//! ```
//!
//! A key that is empty, or has 255 bytes or more, has the length 255, and its true length in the four bytes before it.
//! The size is a guess at how much of a game is left in the part, and depends on nothing else.

use smallvec::SmallVec;
use sprague_core::Component;

use super::forest::Tree;
use super::sizes::Size;

/// The first byte of a part that is a tree.
const TREE: u8 = 0;
/// The first byte of a part whose length is written in four bytes.
const LONG: u8 = u8::MAX;
/// How many bytes the length and the size of a part take.
const SHORT_HEADER: usize = 3;
/// How many bytes the header of a part takes if it ends with a number of four bytes.
const LONG_HEADER: usize = SHORT_HEADER + 4;
/// So many parts are sorted without an allocation.
const USUAL_PARTS: usize = 8;

/// A sum of trees and components, without its Nim heaps of 1.
#[derive(Clone, Default)]
pub(crate) struct Whole(Vec<u8>);

pub(super) enum Content<'a> {
    Tree(Tree),
    Key(&'a [u8]),
}

impl Component for Whole {
    #[inline]
    fn key(&self) -> &[u8] {
        &self.0
    }

    fn from_key(key: &[u8]) -> Self {
        Self(key.to_vec())
    }
}

impl Whole {
    /// Becomes the sum of two runs of parts, each of which is in order.
    #[inline]
    pub(super) fn set_to_sum(&mut self, left: &[u8], right: &[u8]) {
        self.0.clear();
        let mut right_rest = right;
        let mut right_parts = parts(right).peekable();
        for part in parts(left) {
            while let Some(other) = right_parts.next_if(|&other| other < part) {
                self.0.extend_from_slice(other);
                right_rest = &right_rest[other.len()..];
            }
            self.0.extend_from_slice(part);
        }
        self.0.extend_from_slice(right_rest);
    }
}

pub(super) fn write_part(content: Content<'_>, size: Size, to: &mut Vec<u8>) {
    match content {
        Content::Tree(tree) => {
            to.extend([TREE, size.loss, size.win]);
            to.extend(tree.to_le_bytes());
        }
        Content::Key(key) => {
            match u8::try_from(key.len()) {
                Ok(len) if len != TREE && len != LONG => to.extend([len, size.loss, size.win]),
                _ => {
                    to.extend([LONG, size.loss, size.win]);
                    to.extend((key.len() as u32).to_le_bytes());
                }
            }
            to.extend_from_slice(key);
        }
    }
}

/// Replaces the content of `sorted` by the parts of `unsorted`, in order.
pub(super) fn sort_parts(unsorted: &[u8], sorted: &mut Vec<u8>) {
    let mut all: SmallVec<[&[u8]; USUAL_PARTS]> = parts(unsorted).collect();
    all.sort_unstable();
    sorted.clear();
    for part in all {
        sorted.extend_from_slice(part);
    }
}

/// The number that ends a long header.
#[inline]
fn header_number(part: &[u8]) -> u32 {
    u32::from_le_bytes([part[3], part[4], part[5], part[6]])
}

/// The parts that stand one after another in `bytes`.
#[inline]
pub(super) fn parts(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    std::iter::from_fn(move || {
        let len = match *bytes.first()? {
            TREE => LONG_HEADER,
            LONG => LONG_HEADER + header_number(bytes) as usize,
            len => SHORT_HEADER + usize::from(len),
        };
        bytes.split_off(..len)
    })
}

pub(super) fn content(part: &[u8]) -> Content<'_> {
    match part[0] {
        TREE => Content::Tree(header_number(part)),
        LONG => Content::Key(&part[LONG_HEADER..]),
        _ => Content::Key(&part[SHORT_HEADER..]),
    }
}

#[inline]
pub(super) fn size(part: &[u8]) -> Size {
    Size { loss: part[1], win: part[2] }
}

#[inline]
pub(super) fn is_tree(part: &[u8]) -> bool {
    part[0] == TREE
}
