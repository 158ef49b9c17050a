//! The table that all threads of a search share without locks, and the memory that holds it.

mod address;
mod arena;
mod block;
mod index;
mod key;
mod knowledge;
mod list;
mod list_builder;
mod list_trimming;
mod memory;
mod records;
#[cfg(test)]
mod tests;

pub(crate) use self::address::Address;
pub(crate) use self::arena::Full;
pub(crate) use self::key::{Hash, Key, hash};
pub(crate) use self::knowledge::Knowledge;
pub(crate) use self::list::{Cursor, Part};
pub(crate) use self::list_builder::ListBuilder;
pub(crate) use self::memory::{Dropped, Footprint, TableMemory, working_space};
pub(crate) use self::records::{Couple, Record, Table};
