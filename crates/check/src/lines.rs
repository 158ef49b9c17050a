//! The lines of a file that may be compressed, within the limits on its size.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::{cell::Cell, rc::Rc};

use crate::{Error, invalid, refused};

const MAX_LINE: usize = 65_536;
const MAX_TEXT: u64 = 2 << 30;
/// 128 MiB, which is the most that `zstd` uses at any level.
const MAX_WINDOW_LOG: u32 = 27;
const ZSTD_MAGIC: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];

pub struct Lines<'a> {
    text: Box<dyn BufRead + 'a>,
    text_bytes: u64,
    file_bytes: Rc<Cell<u64>>,
    /// The number of the line read last, and of the claims so far.
    pub number: u64,
    pub claims: u64,
}

impl<'a> Lines<'a> {
    pub fn open(mut input: impl Read + 'a) -> Result<Self, Error> {
        let mut start = Vec::new();
        input.by_ref().take(4).read_to_end(&mut start)?;
        let (compressed, file_bytes) = (start == ZSTD_MAGIC, Rc::new(Cell::new(0)));
        let file = File(Cursor::new(start).chain(input), file_bytes.clone());
        let mut text: Box<dyn BufRead> = Box::new(BufReader::new(file));
        if compressed {
            let mut decoder = zstd::Decoder::with_buffer(text)?.single_frame();
            decoder.window_log_max(MAX_WINDOW_LOG)?;
            text = Box::new(BufReader::new(OneFrame(decoder)));
        }
        Ok(Self { text, text_bytes: 0, file_bytes, number: 0, claims: 0 })
    }

    /// Reads a line of the head, and returns the word after `key`. That must be one of `choices`, if there are any.
    pub fn field(&mut self, key: &str, choices: &[&str]) -> Result<String, Error> {
        match words(&self.next_line()?.unwrap_or_default())[..] {
            [word, value] if word == key && (choices.is_empty() || choices.contains(&value)) => Ok(value.to_owned()),
            [word, _] if word == key => Err(invalid(self.number, format!("expected `{}`", choices.join("` or `")))),
            _ => Err(invalid(self.number, format!("expected `{key}` and one more word"))),
        }
    }

    /// Hands the words and the number of each line before `end` to `read`, and makes sure that nothing follows.
    pub fn each_claim(&mut self, mut read: impl FnMut(&[&str], u64) -> Result<(), Error>) -> Result<(), Error> {
        while let Some(line) = self.next_line()? {
            if words(&line) == ["end"] {
                return self.next_line()?.map_or(Ok(()), |_| Err(invalid(self.number, "nothing may follow `end`")));
            }
            read(&words(&line), self.number)?;
            self.claims += 1;
        }
        Err(invalid(self.number, "the proof is cut off before `end`"))
    }

    /// The next line that is neither blank nor a comment.
    fn next_line(&mut self) -> Result<Option<String>, Error> {
        loop {
            self.number += 1;
            let mut buffer = Vec::new();
            // This is enough to show that a line is too long, even with a byte-order mark and CRLF.
            let read = self.text.by_ref().take(MAX_LINE as u64 + 8).read_until(b'\n', &mut buffer);
            self.text_bytes += read.map_err(|error| self.explain(error))? as u64;
            let line = buffer.strip_prefix("\u{feff}".as_bytes()).filter(|_| self.number == 1).unwrap_or(&buffer);
            let line = line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n")).unwrap_or(line);
            if line.len() > MAX_LINE {
                return Err(refused(self.number, "the line is longer than 65,536 bytes"));
            } else if self.text_bytes > MAX_TEXT.min((1 << 20) + 100 * self.file_bytes.get()) {
                return Err(refused(self.number, "the text is over 2 GiB, or over 100 times its compressed size"));
            } else if buffer.is_empty() {
                return Ok(None);
            } else if !line.starts_with(b"#") && !line.iter().all(|byte| b" \t".contains(byte)) {
                return Ok(Some(String::from_utf8_lossy(line).into_owned()));
            }
        }
    }

    fn explain(&self, error: io::Error) -> Error {
        // The decoder reports its errors only as text.
        error.downcast().unwrap_or_else(|error| match error.to_string() {
            text if text.contains("too much memory") => refused(self.number, "the zstd window is over 128 MiB"),
            text => invalid(self.number, format!("the compressed file is cut off or damaged: {text}")),
        })
    }
}

fn words(line: &str) -> Vec<&str> {
    line.split([' ', '\t']).filter(|word| !word.is_empty()).collect()
}

/// The input below the decoder. It counts its bytes, and marks its errors so that they are not taken for damage.
struct File<R>(R, Rc<Cell<u64>>);

impl<R: Read> Read for File<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer).map_err(|error| io::Error::new(error.kind(), Error::Io(error)))?;
        self.1.update(|bytes| bytes + count as u64);
        Ok(count)
    }
}

/// A decoder that fails if the file goes on after its frame, where other tools would show more text.
struct OneFrame<R: BufRead>(zstd::Decoder<'static, R>);

impl<R: BufRead> Read for OneFrame<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.read(buffer)? {
            0 if !self.0.get_mut().fill_buf()?.is_empty() => Err(io::Error::other("bytes follow the frame")),
            count => Ok(count),
        }
    }
}
