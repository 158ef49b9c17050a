//! The claims of a proof in the order of their lines, on a tape.
//!
//! ```text
//!  | bytes of the key: 4 | line: 8 | nimber: 2 | the symbols of the key: 2 each |     all little-endian
//! ```

use crate::error::Error;
use crate::land::Symbol;
use crate::tape::Tape;

/// How many bytes of a record come before its key.
const HEADER_BYTES: usize = 14;
/// The tape is read in pieces of at least this size.
const PIECE_BYTES: usize = 1 << 16;

/// A line `LAND N` or `lost SUM`.
pub struct Claim {
    pub line: u64,
    /// The land or the sum. Two claims are about the same one only if their keys are equal.
    pub key: Vec<Symbol>,
    /// It is 0 for a lost sum.
    pub nimber: u16,
}

/// The bytes of one claim.
#[derive(Clone, Copy)]
pub struct Record<'a>(pub &'a [u8]);

impl<'a> Record<'a> {
    /// The record at the start of some bytes, or else the count of bytes that would show more of it.
    pub fn first_in(bytes: &'a [u8]) -> Result<Self, usize> {
        let key_bytes = u32::from_le_bytes(*bytes.first_chunk().ok_or(HEADER_BYTES)?);
        let len = HEADER_BYTES + key_bytes as usize;
        bytes.get(..len).map(Self).ok_or(len)
    }

    pub fn line(self) -> u64 {
        u64::from_le_bytes(std::array::from_fn(|index| self.0[4 + index]))
    }

    pub fn nimber(self) -> u16 {
        u16::from_le_bytes([self.0[12], self.0[13]])
    }

    pub fn has_key(self, key: impl ExactSizeIterator<Item = Symbol>) -> bool {
        self.key().len() == key.len() && self.key().eq(key)
    }

    pub fn key(self) -> impl ExactSizeIterator<Item = Symbol> {
        self.0[HEADER_BYTES..].as_chunks().0.iter().map(|&bytes| Symbol::from_le_bytes(bytes))
    }
}

pub struct Claims {
    tape: Tape,
    count: usize,
}

impl Claims {
    /// No claims yet. They take up to `max_bytes` of memory.
    pub fn new(max_bytes: usize) -> Self {
        Self { tape: Tape::new(max_bytes), count: 0 }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn tape(&self) -> &Tape {
        &self.tape
    }

    pub fn push(&mut self, claim: &Claim) -> Result<(), Error> {
        let key_bytes = size_of_val(&claim.key[..]);
        let mut record = Vec::with_capacity(HEADER_BYTES + key_bytes);
        record.extend((key_bytes as u32).to_le_bytes());
        record.extend(claim.line.to_le_bytes());
        record.extend(claim.nimber.to_le_bytes());
        record.extend(claim.key.iter().flat_map(|symbol| symbol.to_le_bytes()));
        self.count += 1;
        self.tape.append(&record)
    }

    /// Reads them from the first on.
    pub fn reader(&self) -> Reader<'_> {
        Reader { tape: &self.tape, piece: Vec::new(), piece_start: 0, next: 0 }
    }

    /// All of them, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Result<Claim, Error>> {
        let mut reader = self.reader();
        (0..self.count).map(move |_| {
            let record = reader.next_record()?;
            Ok(Claim { line: record.line(), key: record.key().collect(), nimber: record.nimber() })
        })
    }
}

pub struct Reader<'a> {
    tape: &'a Tape,
    /// The bytes of the tape from `piece_start` on.
    piece: Vec<u8>,
    piece_start: u64,
    /// Where the next record is in the piece.
    next: usize,
}

impl Reader<'_> {
    /// The next record, which there must be.
    pub fn next_record(&mut self) -> Result<Record<'_>, Error> {
        loop {
            match Record::first_in(&self.piece[self.next..]).map(|record| record.0.len()) {
                Ok(len) => {
                    self.next += len;
                    return Ok(Record(&self.piece[self.next - len..self.next]));
                }
                Err(wanted) => self.read_piece(wanted.max(PIECE_BYTES))?,
            }
        }
    }

    /// Reads up to `len` bytes from the next record on.
    fn read_piece(&mut self, len: usize) -> Result<(), Error> {
        let start = self.piece_start + self.next as u64;
        let len = (self.tape.len() - start).min(len as u64) as usize;
        self.piece = self.tape.read(start, len, &mut Vec::new())?.to_vec();
        self.piece_start = start;
        self.next = 0;
        Ok(())
    }
}
