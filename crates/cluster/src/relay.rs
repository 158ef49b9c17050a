//! Passes facts among the workers, without rank 0.
//!
//! The workers form a tree. Each sends a neighbour its own facts and those of its other neighbours, so every fact reaches
//! every worker once, and no worker talks to more than a few.
//!
//! ```text
//!            1
//!      2     3   …   9
//!   10 … 17  …
//! ```

use sprague_search::distributed::{Fact, KeyFormat, KeyTranslator};

use crate::transport::Outgoing;
use crate::wire::{self, News, Session};

/// The most children of a worker.
const BRANCHES: usize = 8;
/// A neighbour that is this many bytes behind misses the next facts, which costs it only time.
const MAX_UNSENT_BYTES: usize = 8 << 20;

/// The ranks of the parent and the children of a worker, where the workers have the ranks from 1 to `workers`.
pub fn neighbours(rank: usize, workers: usize) -> Vec<usize> {
    let first_child = (rank - 1) * BRANCHES + 2;
    let mut ranks: Vec<usize> = (first_child..=workers).take(BRANCHES).collect();
    if rank > 1 {
        ranks.push((rank - 2) / BRANCHES + 1);
    }
    ranks
}

/// A worker's conversations with its neighbours, in one session.
pub struct Relay {
    session: Session,
    links: Vec<Link>,
}

struct Link {
    rank: usize,
    translator: KeyTranslator,
    /// The facts that this neighbour has yet to be sent.
    unsent: Vec<u8>,
}

impl Relay {
    pub fn new(session: Session, neighbours: &[usize], format: &KeyFormat) -> Self {
        let link = |&rank: &usize| Link { rank, translator: format.translator(), unsent: Vec::new() };
        Self { session, links: neighbours.iter().map(link).collect() }
    }

    /// What rewrites the keys of a neighbour. `None` for any other rank.
    pub fn translator(&mut self, rank: usize) -> Option<&mut KeyTranslator> {
        self.links.iter_mut().find(|link| link.rank == rank).map(|link| &mut link.translator)
    }

    /// Has some facts sent to each neighbour but the rank that they came from. Their keys are this worker's own.
    pub fn pass_on(&mut self, facts: &[Fact], source: usize) {
        if self.links.iter().all(|link| link.rank == source) {
            return;
        }
        let bytes = facts.iter().fold(Vec::new(), |bytes, fact| wire::write(fact, bytes));
        for link in self.links.iter_mut().filter(|link| link.rank != source && link.unsent.len() < MAX_UNSENT_BYTES) {
            link.unsent.extend_from_slice(&bytes);
        }
    }

    /// Adds a message for each neighbour that has facts to hear.
    pub fn take_messages(&mut self, messages: &mut Vec<Outgoing>) {
        for link in self.links.iter_mut().filter(|link| !link.unsent.is_empty()) {
            let news = News { session: self.session, definitions: link.translator.take_definitions() };
            let mut message = wire::write(&news, Vec::new());
            message.extend(std::mem::take(&mut link.unsent));
            messages.push(Outgoing { rank: link.rank, message });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_one_worker_passes_on_reaches_each_other_once() {
        for workers in [1, 2, 9, 10, 73, 74, 600] {
            for origin in [1, workers / 2 + 1, workers] {
                let mut heard = vec![0; workers];
                let mut on_the_way = vec![(0, origin)];
                while let Some((source, rank)) = on_the_way.pop() {
                    heard[rank - 1] += 1;
                    let next = neighbours(rank, workers).into_iter().filter(|&next| next != source);
                    on_the_way.extend(next.map(|next| (rank, next)));
                }
                assert_eq!(heard, vec![1; workers]);
            }
        }
    }
}
