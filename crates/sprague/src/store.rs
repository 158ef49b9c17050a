//! A folder that keeps Sprouts results from one run to the next. `docs/stores.md` gives the format.
//!
//! ```
//! use sprague::store::{Store, Trust};
//! use sprague::{Budget, Query, Solver};
//!
//! # let folder = std::env::temp_dir().join(format!("sprague-doc-{}", std::process::id()));
//! let budget = Budget::default();
//! let store = Store::open(&folder, &budget)?;
//! Solver::with_store(budget, &store, Trust::Proved).solve(&"sprouts 7".parse()?, Query::default());
//! store.sync()?;
//! assert!(sprague::store::info(&folder)?.normal > 0);
//! # std::fs::remove_dir_all(folder)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod checkpoint;
mod entry;
mod error;
mod exchange;
mod handle;
mod index;
mod info;
mod loading;
mod lock;
mod log;
mod pending;
mod search;
mod sink;
#[cfg(test)]
mod tests;
mod users;
mod writer;

pub use self::entry::Trust;
pub use self::error::{StoreError, StoreErrorKind};
pub use self::exchange::{Exported, Intake, export, export_counted};
pub use self::handle::Store;
pub use self::info::{Info, info, info_within};
pub(crate) use self::search::StoredSearch;
