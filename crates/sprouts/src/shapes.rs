//! Makes the options of simplified lands from tables.
//!
//! A *shape* is a region without its isolated spots and without the names of its links. A search meets millions of
//! lands, but only some thousand shapes. So what a move does to a shape is worked out once, by `movegen`, and then
//! looked up. A land is a few shapes, each with its spots and its links:
//!
//! ```text
//!  0*7.A.BC|2A|0.BC       shape    spots    links
//!                         A.BC       7      A B C
//!                         2A         0      A
//!                         AB         1      B C
//! ```
//!
//! `spelling` and `orders` find the shape of a region, which `table` keeps with its `symmetries` and its `template`.
//! `moves` keeps its moves, and `history` ranks them. `generator` makes them, `rules` and `matching` apply the book,
//! and `packer` writes the keys.
//!
//! The keys have the format of any [`Land`](crate::Land), but a canonical form of their own. A land that is too large
//! for the tables keeps the form of `land::canonical`, and `movegen` makes its options.

mod generator;
mod history;
mod links;
mod matching;
mod moves;
mod orders;
mod packer;
mod region;
mod rules;
mod spelling;
mod symmetries;
mod table;
mod template;

pub(crate) use self::generator::ShapeGenerator;

/// The most corners of a shape.
const MAX_CORNERS: usize = 16;
/// The most links of a shape, which is one fewer than the bytes of a word.
const MAX_LINKS: usize = 7;
/// The most symmetries of a shape: those of five links on boundaries of their own.
const MAX_SYMMETRIES: usize = 120;
/// The most bytes of a land's key. Then its letters and its regions are fewer than the bits of a mask.
const MAX_KEY_BYTES: usize = 60;

/// A land or a region is past one of the limits of the tables.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TooLarge;
