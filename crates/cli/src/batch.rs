//! Reads a file of positions, a line at a time, however it was saved.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// A line that holds something other than a comment.
pub struct Line {
    /// Counted from 1.
    pub number: usize,
    /// `None` if the line is longer than the limit.
    pub text: Option<String>,
}

pub struct Lines {
    reader: Box<dyn BufRead>,
    /// The most bytes that a line may have.
    limit: usize,
    number: usize,
    after_carriage_return: bool,
}

impl Lines {
    /// Opens a file, or standard input for `-`. A byte order mark selects UTF-8 or UTF-16.
    pub fn open(path: &Path, limit: usize) -> io::Result<Self> {
        let mut source: Box<dyn BufRead> =
            if path == "-" { Box::new(io::stdin().lock()) } else { Box::new(BufReader::new(File::open(path)?)) };
        // The decoder waits for three bytes, which would stall a program that sends one short line and waits.
        if let [0xef | 0xfe | 0xff, ..] = source.fill_buf()? {
            let decoded: Box<dyn Read> = Box::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(source));
            source = Box::new(BufReader::new(decoded));
        }
        Ok(Self { reader: source, limit, number: 0, after_carriage_return: false })
    }

    pub fn next(&mut self) -> io::Result<Option<Line>> {
        while let Some(bytes) = self.raw_line()? {
            self.number += 1;
            let content = bytes.split(|&byte| byte == b'#').next().unwrap_or_default();
            let text = (content.len() <= self.limit).then(|| String::from_utf8_lossy(content).into_owned());
            if !text
                .as_ref()
                .is_some_and(|text| text.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '\u{feff}')))
            {
                return Ok(Some(Line { number: self.number, text }));
            }
        }
        Ok(None)
    }

    /// The next line, ended by LF, CRLF or CR, and cut off one byte past the limit.
    fn raw_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let buffer = match self.reader.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok([]) => return Ok((!line.is_empty()).then_some(line)),
                buffer => buffer?,
            };
            if std::mem::take(&mut self.after_carriage_return) && buffer[0] == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let content = end.unwrap_or(buffer.len());
            line.extend_from_slice(&buffer[..content.min(self.limit + 1 - line.len())]);
            self.after_carriage_return = end.is_some_and(|end| buffer[end] == b'\r');
            self.reader.consume(content + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(Some(line));
            }
        }
    }
}
