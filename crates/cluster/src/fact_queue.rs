//! The facts of rank 0 that no worker has been sent, as the bytes that will be sent.

use std::collections::VecDeque;

use sprague_search::distributed::Fact;

use crate::wire;

/// A page takes no more facts once it has this many bytes. One goes with each job.
const PAGE_BYTES: usize = 1 << 20;

/// Pages that each hold whole facts.
#[derive(Default)]
pub struct FactQueue(VecDeque<Vec<u8>>);

impl FactQueue {
    pub fn push(&mut self, fact: &Fact) {
        let page = self.0.pop_back_if(|page| page.len() < PAGE_BYTES).unwrap_or_default();
        self.0.push_back(wire::write(fact, page));
    }

    /// Moves the oldest page to the end of a message.
    pub fn append_page(&mut self, message: &mut Vec<u8>) {
        message.extend(self.0.pop_front().unwrap_or_default());
    }
}
