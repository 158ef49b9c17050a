//! One search shared among several solvers, each with a table of its own. `docs/cluster.md` gives the whole picture.
//!
//! The leading solver keeps the top of the proof tree, and gives its leaves to a [`Crew`] of [`Hand`]s as bounded jobs,
//! as SPOTS does (Čížek, Balko and Schmid, arXiv 2511.10339). How jobs travel is the crew's business. Whatever a message
//! says is either true for good or mere guidance, so it may arrive late or twice.

mod foreman;
mod hired;
mod lexicon;
mod profile;
mod route;
mod top;

use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};
use sprague_core::{Nimber, Stop};

pub(crate) use self::foreman::Foreman;
pub(crate) use self::hired::Hired;
pub use self::lexicon::{Definitions, Lexicon, Link};
use self::profile::Profile;
use crate::journal::{Journal, Note};
use crate::progress::Stats;

/// The most hands that the table can keep count of.
pub const MAX_HANDS: usize = 4095;

/// A component has a nimber, or does not have it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fact {
    key: Vec<u8>,
    nimber: Nimber,
    note: Note,
    has_it: bool,
}

/// Some options of one couple, to be searched until one is lost, all are won or the quota is used up.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    /// For each option, how many of the parts are its own, and the heap that it has beside them.
    sums: Vec<(u32, Nimber)>,
    parts: Vec<Profile>,
    /// How many options each thread may make.
    quota: u64,
    /// How many times the leader has forgotten its costs.
    restarts: u64,
    /// Wins are reported only if their [`Note::work`] is this or more.
    least_win: u8,
}

impl Job {
    /// A component belongs to the top of the tree once it has taken this many expansions: about a third of a job.
    fn hard_work(quota: u64) -> u32 {
        (quota / 100) as u32
    }
}

/// What came of a job.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    facts: Vec<Fact>,
    /// The job's parts, and what lies under those that proved hard.
    profiles: Vec<Profile>,
    stats: [u64; 5],
    threads: u32,
}

impl Report {
    /// The work that the job took.
    pub fn stats(&self) -> Stats {
        Stats::from_array(self.stats)
    }
}

/// Why a solver cannot go on with its crew.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fault {
    /// Two results contradict each other, as the text says.
    Conflict(String),
    /// A message makes no sense.
    Garbled,
    /// What cannot be dropped does not fit in the memory cap.
    Memory,
    /// The work was stopped from outside.
    Interrupted,
}

/// The hands, as the leading solver sees them. All keys here are its own.
pub trait Crew: Send {
    /// How many there are: from 1 to [`MAX_HANDS`].
    fn hands(&self) -> usize;

    /// A new solver takes the lead, so all hands start afresh.
    fn begin(&mut self, lexicon: Lexicon);

    /// Has every hand told of these facts, along with its next jobs.
    fn publish(&mut self, facts: &mut dyn Iterator<Item = &Fact>);

    /// Gives a job to a hand that has none.
    fn assign(&mut self, hand: usize, job: Job);

    /// Waits until a hand is done with its job.
    fn collect(&mut self) -> Result<(usize, Report), Stop>;

    /// Ends all work because of what a hand has reported.
    fn fail(&mut self, hand: usize, fault: Fault) -> Stop;
}

/// A crew that outlasts the solvers that lead it.
pub type SharedCrew = Arc<Mutex<dyn Crew>>;

/// A solver that does jobs, and keeps its table from one to the next. All keys here are its own.
pub trait Hand {
    /// How its keys are to be read.
    fn lexicon(&self) -> &Lexicon;

    /// Takes a fact as known.
    fn learn(&mut self, fact: &Fact) -> Result<(), Fault>;

    /// Does a job.
    fn work(&mut self, job: &Job) -> Result<Report, Fault>;
}

/// The facts that a solver has found and not yet passed on.
#[derive(Default)]
struct Outbox(Arc<Mutex<Vec<Fact>>>);

impl Outbox {
    /// A journal that puts in what took this much work or more: nimbers, or else values that are ruled out.
    fn journal(&self, has_it: bool, least_work: u8) -> Journal {
        let facts = self.0.clone();
        Arc::new(move |key, nimber, note| {
            if note.work >= least_work {
                lock(&facts).push(Fact { key: key.into(), nimber, note, has_it });
            }
        })
    }

    fn take(&self) -> Vec<Fact> {
        std::mem::take(&mut lock(&self.0))
    }
}

fn lock<T: ?Sized>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
