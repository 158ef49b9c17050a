//! A rank that does jobs.

use sprague_core::Convention;
use sprague_search::spread::{Definitions, Fact, Fault, Hand, Job, Link, Report};

use crate::wire::{self, Order, Reply};

/// Reacts to the messages of rank 0.
pub struct Worker<'a> {
    /// Its greeting, until it has been sent.
    greeting: Option<String>,
    hire: Box<dyn Fn(Convention) -> Box<dyn Hand> + 'a>,
    hand: Option<(Box<dyn Hand>, Link)>,
}

/// What a worker does after a message.
pub enum Reaction {
    /// It sends this to rank 0.
    Reply(Vec<u8>),
    /// It waits for the next.
    Silence,
    /// Its work is over.
    Leave,
}

impl<'a> Worker<'a> {
    /// A worker that takes its solvers from `hire`. All ranks must have the same `version`.
    pub fn new(version: &str, hire: impl Fn(Convention) -> Box<dyn Hand> + 'a) -> Self {
        Self { greeting: Some(wire::greeting(version)), hire: Box::new(hire), hand: None }
    }

    /// Does what a message asks.
    pub fn react(&mut self, mut message: &[u8]) -> Reaction {
        if message == wire::FAREWELL {
            return Reaction::Leave;
        }
        if let Some(greeting) = self.greeting.take() {
            return Reaction::Reply(greeting.into());
        }
        let reply = match wire::read(&mut message) {
            Ok(Order::Begin { misere }) => {
                // The old tables go first, as there is room for only one set.
                self.hand = None;
                let hand = (self.hire)(if misere { Convention::Misere } else { Convention::Normal });
                let link = hand.lexicon().link();
                self.hand = Some((hand, link));
                return Reaction::Silence;
            }
            Ok(Order::Job { number, definitions, job }) => {
                Reply { number, outcome: self.work(&definitions, job, message) }
            }
            Err(fault) => Reply { number: 0, outcome: Err(fault) },
        };
        Reaction::Reply(wire::write(&reply, Vec::new()))
    }

    fn work(
        &mut self,
        definitions: &Definitions,
        mut job: Job,
        mut news: &[u8],
    ) -> Result<(Definitions, Report), Fault> {
        let (hand, link) = self.hand.as_mut().ok_or(Fault::Garbled)?;
        link.define(definitions)?;
        while !news.is_empty() {
            let mut fact: Fact = wire::read(&mut news)?;
            link.read_fact(&mut fact)?;
            hand.learn(&fact)?;
        }
        link.read_job(&mut job)?;
        hand.work(&job).map(|report| (link.definitions(), report))
    }
}
