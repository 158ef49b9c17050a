//! Reads and writes the notation of `docs/notation.md`.

mod read;
mod write;

pub use self::read::{read_land, read_number, read_part, read_position};
pub use self::write::write_position;
