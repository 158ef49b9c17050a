//! The facts that some worker has yet to hear of, as the bytes that will be sent.

use std::collections::VecDeque;

use sprague_search::spread::Fact;

use crate::wire;

/// A page takes no more facts once it has this many bytes.
const PAGE: usize = 1 << 20;
/// No more pages than this go with one job. The others wait for the next ones.
const PAGES_PER_JOB: usize = 16;

pub struct Log {
    /// Each holds whole facts. There is always one.
    pages: VecDeque<Vec<u8>>,
    /// For each worker, the page and the byte in it at which its news begins.
    bookmarks: Vec<(usize, usize)>,
}

impl Log {
    pub fn new(workers: usize) -> Self {
        Self { pages: [Vec::new()].into(), bookmarks: vec![(0, 0); workers] }
    }

    pub fn push(&mut self, fact: &Fact) {
        let page = self.pages.pop_back_if(|page| page.len() < PAGE).unwrap_or_default();
        self.pages.push_back(wire::write(fact, page));
    }

    /// Appends to a message what a worker has not been sent.
    pub fn copy_news(&mut self, worker: usize, message: &mut Vec<u8>) {
        let (first, mut start) = self.bookmarks[worker];
        for (at, page) in self.pages.iter().enumerate().skip(first).take(PAGES_PER_JOB) {
            message.extend_from_slice(&page[std::mem::take(&mut start)..]);
            self.bookmarks[worker] = (at, page.len());
        }
        if first == 0 && self.bookmarks[worker].0 > 0 {
            let read = self.bookmarks.iter().map(|&(page, _)| page).min().unwrap_or(0);
            self.pages.drain(..read);
            self.bookmarks.iter_mut().for_each(|(page, _)| *page -= read);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_worker_hears_everything_once_and_read_pages_are_dropped() {
        let fact: Fact =
            wire::read(&mut &wire::write(&(vec![7u8; 100_000], 3u32, 1u8, false, true), Vec::new())[..]).unwrap();
        let (mut log, mut heard, mut rng) = (Log::new(3), vec![Vec::new(); 3], fastrand::Rng::with_seed(1));
        for turn in 0..300 {
            log.push(&fact);
            let worker = rng.usize(..if turn < 250 { 2 } else { 3 });
            log.copy_news(worker, &mut heard[worker]);
        }
        (0..3).for_each(|worker| log.copy_news(worker, &mut heard[worker]));
        assert!(heard.iter().all(|bytes| *bytes == wire::write(&fact, Vec::new()).repeat(300)));
        assert_eq!(log.pages.len(), 1);
    }
}
