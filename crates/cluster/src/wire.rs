//! The messages between ranks, and their bytes.
//!
//! The first message each way is a greeting: the rank's version as plain text, which every version can read. All others
//! are in postcard's format. A job and the news of a neighbour are followed by facts, up to the end of the message.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sprague_search::distributed::{Definitions, Fault, Job, Report};

/// The version of the protocol, which changes whenever the bytes of a message do.
const PROTOCOL: u32 = 2;

/// What rank 0 sends when all is over, and what it sends to a worker that it refuses. No version reads it otherwise.
/// It is also the last message of a worker to each neighbour.
pub const FAREWELL: &[u8] = &[];

/// A message from rank 0.
#[derive(Serialize, Deserialize)]
pub enum Order {
    /// Start afresh. It has no reply.
    Begin(Session),
    /// Run a job, and reply with its number. Jobs are counted from 1.
    Job { number: u64, definitions: Definitions, job: Job },
    /// Reply at once, if the job with this number is still running.
    Cancel { number: u64 },
}

/// One search of rank 0, for which the workers keep their tables.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Session {
    /// Sessions are counted from 1.
    pub number: u64,
    pub misere: bool,
}

/// How a message from a neighbour starts.
#[derive(Serialize, Deserialize)]
pub struct News {
    pub session: Session,
    pub definitions: Definitions,
}

/// What became of the job with this number.
#[derive(Serialize, Deserialize)]
pub struct Reply {
    pub number: u64,
    pub outcome: Result<Finished, Fault>,
}

/// The report on a job, after the definitions that its keys need.
#[derive(Serialize, Deserialize)]
pub struct Finished {
    pub definitions: Definitions,
    pub report: Report,
}

pub fn greeting(version: &str) -> String {
    format!("{version}, protocol {PROTOCOL}")
}

/// Appends a value to a message.
pub fn write(value: &impl Serialize, message: Vec<u8>) -> Vec<u8> {
    postcard::to_extend(value, message).expect("a vector takes any number of bytes")
}

/// Takes a value from the start of a message.
pub fn read<T: DeserializeOwned>(message: &mut &[u8]) -> Result<T, Fault> {
    let (value, rest) = postcard::take_from_bytes(message).map_err(|_| Fault::Garbled)?;
    *message = rest;
    Ok(value)
}
