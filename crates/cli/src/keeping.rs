//! The flag that names a store.

use std::io::Write;
use std::path::PathBuf;

use sprague::store::{Info, Store, Trust};
use sprague::{Budget, Solver};

use crate::failure::Failure;

#[derive(clap::Args)]
pub struct Keeping {
    /// Keep Sprouts results in this folder, and start from those that are there
    #[arg(long, value_name = "DIR")]
    store: Option<PathBuf>,
}

/// The store, if there is one.
pub struct Kept(pub Option<Store>);

impl Keeping {
    pub fn open(&self, budget: &Budget) -> Result<Kept, Failure> {
        let store = self.store.as_ref().map(|folder| Store::open(folder, budget)).transpose()?;
        store.iter().map(Store::at_opening).for_each(tell_of_torn_tail);
        Ok(Kept(store))
    }
}

impl Kept {
    pub fn solver(&self, budget: Budget, trust: Trust) -> Solver {
        match &self.0 {
            Some(store) => Solver::with_store(budget, store, trust),
            None => Solver::new(budget),
        }
    }

    /// A store that fails interrupts the search, so this comes before an answer is shown.
    pub fn sync(&self) -> Result<(), Failure> {
        Ok(self.0.iter().try_for_each(Store::sync)?)
    }
}

pub fn tell_of_torn_tail(info: &Info) {
    if info.torn_bytes > 0 {
        let _ = writeln!(
            anstream::stderr(),
            "note: the store ended in a torn line of {} bytes, which was dropped",
            info.torn_bytes
        );
    }
}
