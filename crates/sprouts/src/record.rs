//! Game records in the notation of the World Game of Sprouts Association. `docs/records.md` describes it.
//!
//! Text is read into a [`Record`], whose moves are [`WrittenMove`] ones. A written move can mean several lines, so
//! [`Record::replay`] follows every *reading* of the record until a later move rules it out.
//!
//! ```
//! # use sprague_sprouts::record::Record;
//! let record: Record = "8+ 1(9)2 1(10)1[3,4]".parse()?;
//! let replay = record.replay()?;
//! assert_eq!(replay.stages[2][0].position(), "0*4.1aAa|0*2.A".parse()?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod brief_move;
mod customs;
mod header;
mod identity;
mod illegal;
mod listing;
mod meaning;
mod notes;
mod read;
mod read_move;
mod remarks;
mod replay;
mod scanner;
mod spelling;
mod stray_list;
mod title;
mod words;
mod written;

pub use self::illegal::IllegalMove;
pub use self::notes::RecordNote;
pub use self::read::Record;
pub use self::replay::{Replay, ReplayError};
pub use self::written::{Side, WrittenMove};
