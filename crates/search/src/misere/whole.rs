//! A whole sum as one key.
//!
//! ```text
//!  whole:  | part | part | …      in the order of their bytes, so trees come first
//!  part:   | 0 | size | tree: 4 bytes |    or    | length | size | key |
//! ```
//!
//! A key of 255 bytes or more has the length 255, and its true length in the four bytes before it. The size is a
//! guess at how much of a game is left in the part, and depends on nothing else.

use sprague_core::Component;

use super::trees::Tree;

const TREE: u8 = 0;
const LONG: u8 = u8::MAX;

/// A sum of trees and components, without its Nim heaps of 1.
#[derive(Clone, Default)]
pub(super) struct Whole(pub Vec<u8>);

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

pub(super) fn write_part(content: Content<'_>, size: u8, to: &mut Vec<u8>) {
    match content {
        Content::Tree(tree) => to.extend([TREE, size].into_iter().chain(tree.to_le_bytes())),
        Content::Key(key) => {
            match u8::try_from(key.len()) {
                Ok(len) if len != TREE && len != LONG => to.extend([len, size]),
                _ => to.extend([LONG, size].into_iter().chain((key.len() as u32).to_le_bytes())),
            }
            to.extend_from_slice(key);
        }
    }
}

#[inline]
fn number_in(part: &[u8]) -> u32 {
    u32::from_le_bytes([part[2], part[3], part[4], part[5]])
}

/// The parts that stand one after another in `bytes`.
#[inline]
pub(super) fn parts(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    std::iter::from_fn(move || {
        let len = match *bytes.first()? {
            TREE => 6,
            LONG => 6 + number_in(bytes) as usize,
            len => 2 + usize::from(len),
        };
        bytes.split_off(..len)
    })
}

pub(super) fn content(part: &[u8]) -> Content<'_> {
    match part[0] {
        TREE => Content::Tree(number_in(part)),
        LONG => Content::Key(&part[6..]),
        _ => Content::Key(&part[2..]),
    }
}

#[inline]
pub(super) fn size(part: &[u8]) -> u8 {
    part[1]
}

#[inline]
pub(super) fn is_tree(part: &[u8]) -> bool {
    part[0] == TREE
}

impl Whole {
    /// Becomes the sum of two runs of parts, each of which is in order.
    #[inline]
    pub fn merge(&mut self, left: &[u8], right: &[u8]) {
        self.0.clear();
        let (mut rest, mut others) = (right, parts(right).peekable());
        for part in parts(left) {
            while let Some(other) = others.next_if(|&other| other < part) {
                self.0.extend_from_slice(other);
                rest = &rest[other.len()..];
            }
            self.0.extend_from_slice(part);
        }
        self.0.extend_from_slice(rest);
    }
}
