//! Records on their way from one table to another.

use serde::{Deserialize, Serialize};
use sprague_core::{Game, Nimber};

use super::{Fact, Fault, Lexicon};
use crate::costs::Costs;
use crate::engine::Engine;
use crate::journal::Note;
use crate::key::Key;
use crate::knowledge::Knowledge;
use crate::table::{Record, Table};

/// All that a table holds about a component, but for its options.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Profile {
    pub key: Vec<u8>,
    knowledge: u64,
    work: u32,
    /// The heap and the costs of each couple.
    costs: Vec<(Nimber, u64)>,
}

impl Profile {
    pub fn new(table: &Table<'_>, key: Key<'_>, record: Option<Record>) -> Self {
        let mut profile = Self::default();
        key.write_to(&mut profile.key);
        if let Some(record) = record {
            (profile.knowledge, profile.work) = (table.knowledge(record).0, table.work(record));
            profile.costs.extend(table.open_couples(record).map(|couple| (couple.heap(), couple.costs().to_bits())));
        }
        profile
    }

    /// Adds it to what a table holds, as far as there is room.
    pub fn teach<G: Game>(&self, engine: &mut Engine<G>, lexicon: &Lexicon) -> Result<(), Fault> {
        let theirs = Knowledge(self.knowledge);
        if let Some(nimber) = theirs.nimber() {
            let note = Note::new(self.work.into(), theirs.is_imported());
            return Fact { key: self.key.clone(), nimber, note, has_it: true }.teach(engine, lexicon).map(drop);
        }
        let Some((record, table)) = engine.enter(&self.key) else { return Ok(()) };
        if let Some(ours) = table.knowledge(record).nimber() {
            return theirs.mover_wins(ours).map_or(Ok(()), |_| Err(lexicon.conflict(&self.key, None, Some(ours))));
        }
        table.learn(record, theirs.is_imported(), |ours| ours.with(theirs));
        table.add_work(record, self.work.saturating_sub(table.work(record)).into());
        for &(heap, costs) in &self.costs {
            let costs = Costs::from_bits(costs);
            table.enter_couple(record, heap, costs).iter().for_each(|couple| couple.set_costs(costs));
        }
        Ok(())
    }
}

impl Fact {
    /// Adds it to what a table holds, as far as there is room. True if that settles a component.
    pub(super) fn teach<G: Game>(&self, engine: &mut Engine<G>, lexicon: &Lexicon) -> Result<bool, Fault> {
        let Self { key, nimber, note, .. } = self;
        if self.has_it {
            return engine.recall(key, *nimber, *note).map_err(|ours| lexicon.conflict(key, Some(*nimber), ours.known));
        }
        let Some((record, table)) = engine.enter(key) else { return Ok(false) };
        if table.knowledge(record).nimber() == Some(*nimber) {
            return Err(lexicon.conflict(key, None, Some(*nimber)));
        }
        table.learn(record, note.imported, |ours| ours.excluding(*nimber));
        Ok(false)
    }
}
