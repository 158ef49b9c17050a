//! Reads a file a line at a time, however it was saved.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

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
    /// Opens a file, or standard input for `-`. Nothing is read yet.
    pub fn open(path: &Path, limit: usize) -> io::Result<Self> {
        let reader: Box<dyn BufRead> =
            if path == "-" { Box::new(io::stdin().lock()) } else { Box::new(BufReader::new(File::open(path)?)) };
        Ok(Self { reader, limit, number: 0, after_carriage_return: false })
    }

    /// The next line that holds something other than a comment, less its comment.
    pub fn next(&mut self) -> io::Result<Option<Line>> {
        let is_blank = |text: &String| text.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '\u{feff}'));
        while let Some(mut line) = self.next_whole()? {
            line.text.iter_mut().for_each(|text| text.truncate(text.find('#').unwrap_or(text.len())));
            if !line.text.as_ref().is_some_and(is_blank) {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    /// The next line, as it is.
    pub fn next_whole(&mut self) -> io::Result<Option<Line>> {
        // A byte order mark selects UTF-8 or UTF-16. Without one the decoder is left out, as it waits for three
        // bytes, which would stall a program that sends one short line and waits for the answer.
        if self.number == 0 && matches!(self.reader.fill_buf()?, [0xef | 0xfe | 0xff, ..]) {
            let source = std::mem::replace(&mut self.reader, Box::new(io::empty()));
            self.reader = Box::new(BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(source)));
        }
        let Some(bytes) = self.raw_line()? else { return Ok(None) };
        self.number += 1;
        let text = (bytes.len() <= self.limit).then(|| String::from_utf8_lossy(&bytes).into_owned());
        Ok(Some(Line { number: self.number, text }))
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
