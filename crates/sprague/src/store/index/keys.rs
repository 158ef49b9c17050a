//! The keys and values of an index. The first byte of a key is its kind.
//!
//! ```text
//!  kind       rest of the key                                     value
//!  REACH      nothing                                             the build, and two marks of the log
//!  TREE       its name, big-endian                                its options, as its line has them
//!  RESULT     a land's key                                        nimber: 4 bytes | work | imported
//!  RESULT     count of trees | their names | length | key | …     the same, with the losing heap as the nimber
//! ```

use smallvec::{SmallVec, smallvec};
use sprague_search::sink::{KeptNimber, NamedSum, Note};

/// The kind of the one entry that says what the index holds.
pub(super) const REACH: u8 = 0;
/// The kind of the entries that define misère trees.
pub(super) const TREE: u8 = 1;
/// The kind of the entries that hold results.
const RESULT: u8 = 2;

/// Most keys have fewer bytes than this, and need no allocation.
const USUAL_BYTES: usize = 96;

pub(in crate::store) struct Key(SmallVec<[u8; USUAL_BYTES]>);

impl Key {
    pub fn of_tree(name: u32) -> Self {
        let mut key = Self(smallvec![TREE]);
        key.0.extend(name.to_be_bytes());
        key
    }

    #[inline]
    pub fn of_land(land: &[u8]) -> Self {
        let mut key = Self(smallvec![RESULT]);
        key.0.extend_from_slice(land);
        key
    }

    /// The key of a sum without its heaps of 1, which depends on the order of nothing.
    pub fn of_sum(sum: &NamedSum<&[u8]>) -> Self {
        // The name 0 is the game with no move.
        let mut names: SmallVec<[u32; 8]> = sum.terms.iter().map(|term| term.name).filter(|&name| name != 0).collect();
        names.sort_unstable();
        let mut components = sum.components.clone();
        components.sort_unstable();

        let mut key = Self(smallvec![RESULT]);
        key.push_number(names.len() as u32);
        for name in names {
            key.push_number(name);
        }
        for component in components {
            key.push_number(component.len() as u32);
            key.0.extend_from_slice(component);
        }
        key
    }

    fn push_number(&mut self, number: u32) {
        self.0.extend_from_slice(&number.to_le_bytes());
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}

/// The name in the key of a tree. `None` for any other key.
pub(super) fn tree_name(key: &[u8]) -> Option<u32> {
    Some(u32::from_be_bytes(key.strip_prefix(&[TREE])?.try_into().ok()?))
}

pub(super) fn write_value(result: KeptNimber) -> [u8; 6] {
    let [a, b, c, d] = result.nimber.to_le_bytes();
    [a, b, c, d, result.note.work, result.note.imported.into()]
}

pub(super) fn read_value(value: &[u8]) -> Option<KeptNimber> {
    let &[a, b, c, d, work, imported] = value else { return None };
    Some(KeptNimber { nimber: u32::from_le_bytes([a, b, c, d]), note: Note { work, imported: imported != 0 } })
}
