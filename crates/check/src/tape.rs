//! Bytes that are written once and then only read: in memory while they fit, and otherwise in a temporary file.

use std::fs::File;
use std::io::{self, Write};

use positioned_io::ReadAt;

use crate::error::Error;

/// Once there is a file, bytes are added to it in pieces of this size.
const PIECE_BYTES: usize = 1 << 16;

pub struct Tape {
    /// The first `file_len` bytes. The file has no name, so it is gone however the process ends.
    file: Option<File>,
    file_len: u64,
    /// The bytes after those.
    tail: Vec<u8>,
    max_tail_bytes: usize,
}

impl Tape {
    /// An empty tape that takes up to `max_bytes` of memory.
    pub fn new(max_bytes: usize) -> Self {
        Self { file: None, file_len: 0, tail: Vec::new(), max_tail_bytes: max_bytes }
    }

    pub fn len(&self) -> u64 {
        self.file_len + self.tail.len() as u64
    }

    pub fn is_in_memory(&self) -> bool {
        self.file.is_none()
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<(), Error> {
        if self.tail.len() + bytes.len() > self.max_tail_bytes {
            return self.spill(bytes).map_err(Error::TemporaryFile);
        }
        self.tail.extend_from_slice(bytes);
        Ok(())
    }

    /// Moves the tail and some more bytes to the file.
    fn spill(&mut self, bytes: &[u8]) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            None => self.file.insert(tempfile::tempfile()?),
        };
        file.write_all(&self.tail)?;
        file.write_all(bytes)?;
        self.file_len += (self.tail.len() + bytes.len()) as u64;
        self.tail = Vec::new();
        self.max_tail_bytes = PIECE_BYTES;
        Ok(())
    }

    /// The `len` bytes from `start` on. They are read into `buffer` unless they are in memory.
    pub fn read<'a>(&'a self, start: u64, len: usize, buffer: &'a mut Vec<u8>) -> Result<&'a [u8], Error> {
        let Some(file) = self.file.as_ref().filter(|_| start < self.file_len) else {
            return Ok(&self.tail[(start - self.file_len) as usize..][..len]);
        };
        let in_file = (self.file_len - start).min(len as u64) as usize;
        buffer.resize(in_file, 0);
        file.read_exact_at(start, buffer).map_err(Error::TemporaryFile)?;
        buffer.extend_from_slice(&self.tail[..len - in_file]);
        Ok(buffer)
    }
}
