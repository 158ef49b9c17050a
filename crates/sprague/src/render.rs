//! Pictures of what the library finds: a graph as DOT or SVG, and the plot of a table.
//!
//! The `svg` crate builds every SVG picture and escapes its text. The colours come from [`sprague_core::palette`].

mod canvas;
mod dot;
mod graph;
mod layout;
mod plot;

pub(crate) use self::graph::Detail;
pub use self::plot::Plot;
