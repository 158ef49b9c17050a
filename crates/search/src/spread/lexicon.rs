//! What the keys of a solver mean to another solver, and to a reader.

use serde::{Deserialize, Serialize};
use sprague_core::{Convention, Nimber};

use super::{Fact, Fault, Job, Report};
use crate::misere::{self, SharedForest, TreeLink};

/// How the keys of one solver are to be read.
#[derive(Clone)]
pub struct Lexicon {
    name: fn(&[u8]) -> String,
    /// In misère play, keys name the trees of this forest.
    forest: Option<SharedForest>,
}

/// The options of some trees that follow one another in a forest.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Definitions {
    pub(crate) first: u32,
    pub(crate) options: Vec<Vec<u32>>,
}

/// One end of a conversation with another solver. It rewrites their keys as ours.
pub struct Link(Option<TreeLink>);

impl Lexicon {
    pub(crate) fn normal(name: fn(&[u8]) -> String) -> Self {
        Self { name, forest: None }
    }

    pub(crate) fn misere(name: fn(&[u8]) -> String, forest: SharedForest) -> Self {
        Self { name, forest: Some(forest) }
    }

    /// The convention that the solver plays by.
    pub fn convention(&self) -> Convention {
        if self.forest.is_some() { Convention::Misere } else { Convention::Normal }
    }

    /// Starts a conversation.
    pub fn link(&self) -> Link {
        Link(self.forest.clone().map(TreeLink::new))
    }

    /// Words a conflict between two values. `None` stands for any other value.
    pub(super) fn conflict(&self, key: &[u8], theirs: Option<Nimber>, ours: Option<Nimber>) -> Fault {
        let name = if self.forest.is_some() { misere::spell(key, self.name) } else { (self.name)(key) };
        let [theirs, ours] = [theirs, ours].map(|value| value.map_or("another".into(), |value| value.to_string()));
        Fault::Conflict(format!("the value of {name} is {theirs} by the sender, and {ours} by the receiver"))
    }
}

impl Link {
    /// What the other end must read before any key that we have now.
    pub fn definitions(&mut self) -> Definitions {
        self.0.as_mut().map(TreeLink::definitions).unwrap_or_default()
    }

    /// Reads the other end's definitions.
    pub fn define(&mut self, definitions: &Definitions) -> Result<(), Fault> {
        self.0.as_mut().map_or(Ok(()), |trees| trees.define(definitions))
    }

    /// Rewrites a fact of theirs.
    pub fn read_fact(&self, fact: &mut Fact) -> Result<(), Fault> {
        self.read(&mut fact.key)
    }

    /// Rewrites a job of theirs.
    pub fn read_job(&self, job: &mut Job) -> Result<(), Fault> {
        job.parts.iter_mut().try_for_each(|part| self.read(&mut part.key))
    }

    /// Rewrites a report of theirs.
    pub fn read_report(&self, report: &mut Report) -> Result<(), Fault> {
        report.facts.iter_mut().try_for_each(|fact| self.read_fact(fact))?;
        report.profiles.iter_mut().try_for_each(|profile| self.read(&mut profile.key))
    }

    fn read(&self, key: &mut [u8]) -> Result<(), Fault> {
        self.0.as_ref().map_or(Ok(()), |trees| trees.translate(key))
    }
}
