//! The lines of a file that may be compressed, within the limits on its size.

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};
use std::rc::Rc;

use crate::{Error, invalid, refused};

const MAX_LINE: usize = 65_536;
const MAX_TEXT: u64 = 2 << 30;
/// 128 MiB, which is the most that `zstd` uses at any level.
const MAX_WINDOW_LOG: u32 = 27;
const ZSTD_MAGIC: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];

/// A line that is neither blank nor a comment.
pub struct Line {
    pub number: u64,
    pub text: String,
}

impl Line {
    pub fn words(&self) -> Vec<&str> {
        self.text.split([' ', '\t']).filter(|word| !word.is_empty()).collect()
    }
}

/// The text of a proof.
pub struct Lines<'a> {
    text: Box<dyn BufRead + 'a>,
    file: Rc<Tally>,
    text_bytes: u64,
    number: u64,
}

impl<'a> Lines<'a> {
    pub fn open(mut input: impl Read + 'a) -> Result<Self, Error> {
        let mut start = Vec::new();
        input.by_ref().take(4).read_to_end(&mut start)?;
        let (compressed, file) = (start == ZSTD_MAGIC, Rc::new(Tally::default()));
        let mut text: Box<dyn BufRead> =
            Box::new(BufReader::new(Tallied(Cursor::new(start).chain(input), file.clone())));
        if compressed {
            let mut decoder = zstd::Decoder::with_buffer(text)?.single_frame();
            decoder.window_log_max(MAX_WINDOW_LOG)?;
            text = Box::new(BufReader::new(OneFrame(decoder)));
        }
        Ok(Self { text, file, text_bytes: 0, number: 0 })
    }

    /// The next line. There must be one, since `end` has not come yet.
    pub fn expect_line(&mut self) -> Result<Line, Error> {
        self.next_line()?.ok_or_else(|| invalid(self.number, "the proof is cut off before `end`"))
    }

    /// Hands each line before `end` to `read`, makes sure that nothing follows, and returns their number.
    pub fn each_claim(&mut self, mut read: impl FnMut(&Line) -> Result<(), Error>) -> Result<u64, Error> {
        let mut count = 0;
        while let line = self.expect_line()?
            && line.words() != ["end"]
        {
            read(&line)?;
            count += 1;
        }
        self.next_line()?.map_or(Ok(count), |line| Err(invalid(line.number, "nothing may follow `end`")))
    }

    fn next_line(&mut self) -> Result<Option<Line>, Error> {
        let mut buffer = Vec::new();
        while self.read_line(&mut buffer)? {
            let line = buffer.strip_prefix("\u{feff}".as_bytes()).filter(|_| self.number == 1).unwrap_or(&buffer);
            let line = line.strip_suffix(b"\n").unwrap_or(line);
            let line = line.strip_suffix(b"\r").unwrap_or(line);
            if line.len() > MAX_LINE {
                return Err(refused(self.number, "the line is longer than 65,536 bytes"));
            }
            if !line.starts_with(b"#") && !line.iter().all(|byte| b" \t".contains(byte)) {
                return Ok(Some(Line { number: self.number, text: String::from_utf8_lossy(line).into_owned() }));
            }
        }
        Ok(None)
    }

    /// Reads a line, or enough of it to show that it is too long. Returns whether there was one.
    fn read_line(&mut self, buffer: &mut Vec<u8>) -> Result<bool, Error> {
        buffer.clear();
        self.number += 1;
        let read = self.text.by_ref().take(MAX_LINE as u64 + 8).read_until(b'\n', buffer);
        self.text_bytes += read.map_err(|error| self.explain(error))? as u64;
        if self.text_bytes > MAX_TEXT {
            return Err(refused(self.number, "the text is longer than 2 GiB"));
        }
        if self.text_bytes > (1 << 20) + 100 * self.file.bytes.get() {
            return Err(refused(self.number, "the text is more than 100 times as long as the compressed file"));
        }
        Ok(!buffer.is_empty())
    }

    fn explain(&self, error: io::Error) -> Error {
        if self.file.failed.get() {
            Error::Io(error)
        } else if error.to_string().contains("too much memory") {
            // The library reports its errors only as text.
            refused(self.number, "the compression needs a window of more than 128 MiB")
        } else {
            invalid(self.number, format!("the compressed file is cut off or damaged: {error}"))
        }
    }
}

/// What has been read from the file itself, below the decoder.
#[derive(Default)]
struct Tally {
    bytes: Cell<u64>,
    failed: Cell<bool>,
}

struct Tallied<R>(R, Rc<Tally>);

impl<R: Read> Read for Tallied<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let result = self.0.read(buffer);
        self.1.bytes.update(|bytes| bytes + *result.as_ref().unwrap_or(&0) as u64);
        self.1.failed.set(result.as_ref().is_err_and(|error| error.kind() != ErrorKind::Interrupted));
        result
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
