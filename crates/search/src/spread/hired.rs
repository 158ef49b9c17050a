//! A solver at work as a hand.

use std::collections::HashMap;

use sprague_core::{Component, Game, Meter, Stop};
use xxhash_rust::xxh3::Xxh3DefaultBuilder as Hasher;

use super::{Fact, Fault, Hand, Job, Lexicon, Outbox, Profile, Report};
use crate::engine::Engine;
use crate::list::Cursor;
use crate::round::Goal;
use crate::table::{Record, Table};

/// A hand forgets what it has reported once that is this many records.
const MOST_TOLD: usize = 1 << 16;

/// The work under each record when it was last reported. If records have moved since, only some guidance is lost.
type Told = HashMap<u32, u32, Hasher>;

pub(crate) struct Hired<G: Game> {
    game: G,
    engine: Engine<G>,
    meter: Meter,
    lexicon: Lexicon,
    /// The count of restarts in its last job.
    restarts: u64,
    told: Told,
}

impl<G: Game> Hired<G> {
    pub fn new(game: G, engine: Engine<G>, meter: Meter, lexicon: Lexicon) -> Self {
        Self { game, engine, meter, lexicon, restarts: 0, told: Told::default() }
    }
}

impl<G: Game> Hand for Hired<G> {
    fn lexicon(&self) -> &Lexicon {
        &self.lexicon
    }

    fn learn(&mut self, fact: &Fact) -> Result<(), Fault> {
        fact.teach(&mut self.engine, &self.lexicon).map(drop)
    }

    fn work(&mut self, job: &Job) -> Result<Report, Fault> {
        if std::mem::replace(&mut self.restarts, job.restarts) != job.restarts {
            self.engine.forget_costs();
        }
        job.parts.iter().try_for_each(|part| part.teach(&mut self.engine, &self.lexicon))?;
        let mut parts = job.parts.iter().map(|part| G::Component::from_key(&part.key));
        let sums: Vec<_> =
            job.sums.iter().map(|&(count, heap)| (parts.by_ref().take(count as usize).collect(), heap)).collect();

        let (before, threads, outbox) = (self.engine.progress.stats(), self.engine.threads(), Outbox::default());
        let allowance = job.quota.saturating_mul(threads as u64);
        // The journals are on for the search alone, so that what the hand was told is not told back.
        self.engine.journal = Some(outbox.journal(true, 0));
        self.engine.win_journal = Some(outbox.journal(false, job.least_win));
        let outcome = self.engine.search(&self.game, &Goal::AnyLost(&sums), &self.meter, allowance);
        (self.engine.journal, self.engine.win_journal) = (None, None);

        let stats = self.engine.progress.stats().since(before).to_array();
        let fault = |stop| if stop == Stop::Memory { Fault::Memory } else { Fault::Interrupted };
        let table = outcome.and(self.engine.table()).map_err(fault)?;
        Ok(Report {
            facts: outbox.take(),
            profiles: profiles(&table, job, &mut self.told),
            stats,
            threads: threads as u32,
        })
    }
}

/// The job's parts, and for each one here that is open and may soon belong to the top, the parts in which work was done.
fn profiles(table: &Table<'_>, job: &Job, told: &mut Told) -> Vec<Profile> {
    if told.len() > MOST_TOLD {
        told.clear();
    }
    let mut is_news = |record: Record| told.insert(record.0, table.work(record)) != Some(table.work(record));
    let mut queue: Vec<Record> = job.parts.iter().filter_map(|part| table.record_of(&part.key)).collect();
    queue.iter().for_each(|&record| _ = is_news(record));
    let mut profiles = Vec::new();
    while let Some(record) = queue.pop() {
        profiles.push(Profile::new(table, table.key(record), Some(record)));
        let is_open =
            table.open_couples(record).any(|couple| table.knowledge(record).mover_wins(couple.heap()).is_none());
        let is_hard = table.work(record) >= Job::hard_work(job.quota) / 3;
        let Some(list) = table.list(record).filter(|_| is_open && is_hard) else { continue };
        let mut cursor = Cursor::new(table, list);
        while let Some((_, parts)) = cursor.option() {
            let entered = (0..parts).filter_map(|_| cursor.part().record(table));
            queue.extend(entered.filter(|&part| table.knowledge(part).nimber().is_none() && is_news(part)));
        }
    }
    profiles
}
