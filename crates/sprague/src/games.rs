//! The games, one to a file. Each implements the traits of `model`, and has an entry for the catalogue.

pub(crate) mod brussels;
pub(crate) mod coins;
pub(crate) mod even_wins;
mod heaps;
pub(crate) mod nim;
pub(crate) mod octal;
pub(crate) mod poker_nim;
pub(crate) mod sprouts;
pub(crate) mod subtraction;
mod typed;
pub(crate) mod wythoff;
