//! Adds what another solver has sent to a table, as far as there is room.

use sprague_core::{Game, Nimber};

use super::messages::{CoupleState, Fact, Fault, Profile};
use super::translator::KeyFormat;
use crate::costs::Costs;
use crate::dfpn::Engine;
use crate::sink::Note;
use crate::table::{Knowledge, Record, Table};

/// Returns whether the fact settles a component.
pub(super) fn insert_fact<G: Game>(engine: &mut Engine<G>, fact: &Fact, format: &KeyFormat) -> Result<bool, Fault> {
    if fact.state == CoupleState::Lost {
        return insert_nimber(engine, &fact.key, fact.heap, fact.note, format);
    }
    let Some((record, table)) = engine.enter(&fact.key) else { return Ok(false) };
    let known = table.knowledge(record).mover_wins(fact.heap);
    match fact.state {
        CoupleState::Open(costs) if known.is_none() => set_costs(&table, record, fact.heap, costs),
        CoupleState::Won if known == Some(false) => return Err(format.conflict(&fact.key, None, Some(fact.heap))),
        CoupleState::Won => {
            table.learn(record, fact.note.imported, |ours| ours.excluding(fact.heap));
        }
        CoupleState::Open(_) | CoupleState::Lost => {}
    }
    Ok(false)
}

fn set_costs(table: &Table<'_>, record: Record, heap: Nimber, bits: u64) {
    let costs = Costs::from_bits(bits);
    if let Ok(couple) = table.enter_couple(record, heap, costs) {
        couple.set_costs(costs);
    }
}

/// Returns whether the profile settles its component.
pub(super) fn insert_profile<G: Game>(
    engine: &mut Engine<G>,
    profile: &Profile,
    format: &KeyFormat,
) -> Result<bool, Fault> {
    let theirs = Knowledge(profile.knowledge);
    if let Some(nimber) = theirs.nimber() {
        let note = Note::new(profile.work.into(), theirs.is_imported());
        return insert_nimber(engine, &profile.key, nimber, note, format);
    }
    let Some((record, table)) = engine.enter(&profile.key) else { return Ok(false) };
    if let Some(ours) = table.knowledge(record).nimber() {
        if theirs.mover_wins(ours) == Some(true) {
            return Err(format.conflict(&profile.key, None, Some(ours)));
        }
        return Ok(false);
    }
    table.learn(record, theirs.is_imported(), |ours| ours.merged(theirs));
    table.add_work(record, profile.work.saturating_sub(table.work(record)).into());
    for theirs in &profile.couples {
        set_costs(&table, record, theirs.heap, theirs.costs);
    }
    Ok(false)
}

fn insert_nimber<G: Game>(
    engine: &mut Engine<G>,
    key: &[u8],
    nimber: Nimber,
    note: Note,
    format: &KeyFormat,
) -> Result<bool, Fault> {
    engine.insert_result(key, nimber, note).map_err(|conflict| format.conflict(key, Some(nimber), conflict.known))
}
