//! The position notation of GLOP, in both of its spellings. `docs/notation.md` describes it.
//!
//! The newer spelling separates things, as in `0*2.AB|AB+1.`, and the older one ends them: `0.0.AB.}AB.}]1.}]!`.

mod lexer;
mod name;
mod read;
mod write;

pub(crate) use self::write::write_with_ports;
