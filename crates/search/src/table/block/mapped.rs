//! A block as one mapping, of which the system provides each page when it is first touched.

use std::sync::atomic::AtomicU64;

use memmap2::{MmapMut, MmapOptions};
use zerocopy::FromBytes;

use crate::word::WORD;

/// This many bytes at the start of a block use small pages, so that a small search does not wait for a huge page to
/// be zeroed.
#[cfg(target_os = "linux")]
const SMALL_PAGE_BYTES: usize = 1 << 20;

pub(in crate::table) struct Block(MmapMut);

impl Block {
    /// A block of `words` words, or of fewer if the system refuses so many.
    pub fn reserve(mut words: usize) -> Option<Self> {
        while words > 0 {
            if let Some(block) = Self::reserve_exactly(words) {
                return Some(block);
            }
            words /= 2;
        }
        None
    }

    fn reserve_exactly(words: usize) -> Option<Self> {
        let map = MmapOptions::new().len(words * WORD).no_reserve_swap().map_anon().ok()?;
        #[cfg(target_os = "linux")]
        if let Some(rest) = map.len().checked_sub(SMALL_PAGE_BYTES) {
            // Huge pages are only a hint, so a refusal does no harm.
            let _ = map.advise_range(memmap2::Advice::HugePage, SMALL_PAGE_BYTES, rest);
        }
        Some(Self(map))
    }

    /// Gives all pages back to the system, which leaves every word zero. `None` if the system refuses.
    pub fn release(&mut self) -> Option<()> {
        *self = Self::reserve_exactly(self.len())?;
        Some(())
    }

    pub fn len(&self) -> usize {
        self.0.len() / WORD
    }

    /// How many words can be opened at no cost.
    pub fn provided(&self) -> usize {
        self.len()
    }

    /// The first `count` words.
    pub fn words(&mut self, count: usize) -> &[AtomicU64] {
        &<[AtomicU64]>::mut_from_bytes(&mut self.0).expect("a mapping is page-aligned and holds whole words")[..count]
    }
}
