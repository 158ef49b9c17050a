//! What a coordinator and its workers tell each other. The order of the fields is part of the protocol.

use serde::{Deserialize, Serialize};
use sprague_core::{Nimber, Stop};

use crate::progress::{COUNTS, Stats};
use crate::sink::Note;
use crate::table::{Key, Record, Table};

/// A component is *hard* once it has taken one expansion for this many options of a job's quota: about a whole quota.
const QUOTA_PER_HARD_EXPANSION: u64 = 30;

/// What a solver tells others about a component plus a Nim heap.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fact {
    pub(super) key: Vec<u8>,
    pub(super) heap: Nimber,
    pub(super) note: Note,
    pub(super) state: CoupleState,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum CoupleState {
    /// The heap is the nimber of the component.
    Lost,
    Won,
    /// It has been searched, and has the costs with these bits.
    Open(u64),
}

/// Some options of one couple, to be searched until one is lost, all are won, or the quota or the limits are reached.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    pub(super) options: Vec<JobOption>,
    /// The parts of all the options, one option after another.
    pub(super) parts: Vec<Profile>,
    /// How many options each thread may make.
    pub(super) quota: u64,
    /// For so many options of each thread, the limits are ignored.
    pub(super) min_options: u64,
    /// The bits of the costs at which the options are no longer worth searching.
    pub(super) limits: u64,
    /// How many times the coordinator has forgotten its costs.
    pub(super) restarts: u64,
    /// Wins are passed on only if they took so many expansions.
    pub(super) min_win_work: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct JobOption {
    /// How many of the job's parts are its own.
    pub parts: u32,
    /// The heap that it has beside its parts.
    pub heap: Nimber,
}

impl Job {
    /// A component belongs to the top of the tree once it has taken this many expansions.
    pub(super) fn hard_work(&self) -> u32 {
        (self.quota / QUOTA_PER_HARD_EXPANSION) as u32
    }
}

/// What came of a job.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    /// The nimbers that it has found.
    pub(super) facts: Vec<Fact>,
    /// The job's parts, and what lies under those that proved hard.
    pub(super) profiles: Vec<Profile>,
    pub(super) stats: [u64; COUNTS],
    pub(super) threads: u32,
}

impl Report {
    /// The work that the job took.
    pub fn stats(&self) -> Stats {
        Stats::from_array(self.stats)
    }
}

/// All that a table holds about a component, but for its options.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Profile {
    pub key: Vec<u8>,
    /// The bits of its knowledge.
    pub knowledge: u64,
    pub work: u32,
    pub couples: Vec<CoupleCosts>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct CoupleCosts {
    pub heap: Nimber,
    /// The bits of its costs.
    pub costs: u64,
}

impl Profile {
    pub fn new(table: &Table<'_>, key: Key<'_>, record: Option<Record>) -> Self {
        let mut profile = Self { key: key.to_vec(), ..Self::default() };
        if let Some(record) = record {
            profile.knowledge = table.knowledge(record).0;
            profile.work = table.work(record);
            for couple in table.open_couples(record) {
                profile.couples.push(CoupleCosts { heap: couple.heap(), costs: couple.costs().to_bits() });
            }
        }
        profile
    }
}

/// The options of some misère trees that follow one another in the sender's forest.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Definitions {
    pub(crate) first: u32,
    pub(crate) options: Vec<Vec<u32>>,
}

/// Why a coordinator and a worker cannot go on together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fault {
    /// Two results contradict each other. The text names them for the user.
    Conflict(String),
    /// A message makes no sense.
    Garbled,
    /// What cannot be dropped does not fit in the memory cap.
    Memory,
    /// The work was stopped from outside.
    Interrupted,
    /// The rules of the game failed.
    Rules,
}

impl Fault {
    /// The fault of a worker whose search has stopped.
    pub(super) fn from_stop(stop: Stop) -> Self {
        match stop {
            Stop::Memory => Self::Memory,
            Stop::Rules => Self::Rules,
            _ => Self::Interrupted,
        }
    }

    /// The reason that the coordinator's search gives for stopping.
    pub fn to_stop(&self) -> Stop {
        match self {
            Self::Memory => Stop::Memory,
            Self::Rules => Stop::Rules,
            Self::Conflict(_) | Self::Garbled | Self::Interrupted => Stop::Interrupted,
        }
    }
}
