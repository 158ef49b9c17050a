//! Makes the options of simplified lands from tables.
//!
//! A *skeleton* is a region without its isolated spots and without the names of its links. A search meets millions of
//! lands, but only some thousand skeletons. So what a move does to a skeleton is worked out once, by `movegen`, and
//! then looked up. A land is a few skeletons, each with its spots and its links:
//!
//! ```text
//!  0*7.A.BC|2A|0.BC       skeleton    spots    links
//!                         _.__          7      A B C
//!                         2_            0      A
//!                         __            1      B C
//! ```
//!
//! `spelling` and `orders` find the skeleton of a region, which `table` keeps with its `symmetries` and its `template`.
//! `moves` keeps its moves, and `history` ranks them. `generator` makes them, `rules` and `matching` apply the book,
//! and `key_writer` writes the keys.
//!
//! The keys have the format of any [`Land`](crate::Land), but a canonical form of their own. A land that is too large
//! for the tables keeps the form of `land::canonical`, and `movegen` makes its options.

mod generator;
mod history;
mod key_writer;
mod links;
mod matching;
mod moves;
mod orders;
mod region;
mod rules;
mod spelling;
mod symmetries;
mod table;
mod template;

pub(crate) use self::generator::SkeletonGenerator;

/// The most corners of a skeleton.
const MAX_CORNERS: usize = 16;
/// The most links of a skeleton, which is one fewer than the bytes of a word.
const MAX_LINKS: usize = 7;
/// The most symmetries of a skeleton: those of five links on boundaries of their own.
const MAX_SYMMETRIES: usize = 120;
/// The most bytes of a land's key. Then it has fewer than 32 regions, and each symbol fits in one byte.
const MAX_KEY_BYTES: usize = 60;

/// A land or a region is past one of the limits of the tables.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TooLarge;
