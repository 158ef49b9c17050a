//! The lines of a proof, within the limits on its size.

use std::io::{BufRead, Read};

use crate::error::{Error, Fault, Limit};
use crate::input::{self, Input};

/// The most bytes in a line, without its ending.
const MAX_LINE_BYTES: usize = 65_536;
/// Reading this much is enough to show that a line is too long, even with a byte-order mark and CRLF.
const MAX_READ_BYTES: u64 = MAX_LINE_BYTES as u64 + 8;
/// The most bytes of text in a proof.
const MAX_TEXT_BYTES: u64 = 1 << 40;
/// The most bytes of text for each byte of the file, beyond [`FREE_TEXT_BYTES`].
const MAX_EXPANSION: u64 = 100;
/// This much text is allowed however small the file is.
const FREE_TEXT_BYTES: u64 = 1 << 20;
/// What some editors put at the start of a text file.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Reads a proof line by line, and skips blank lines and comments.
pub struct Lines<'a> {
    input: Input<'a>,
    text_bytes: u64,
    line_number: u64,
    claim_count: u64,
    /// The line that has been looked at and not yet taken.
    peeked: Option<Option<String>>,
}

impl<'a> Lines<'a> {
    /// Starts at the top of a file, which may be compressed.
    pub fn open(file: impl Read + 'a) -> Result<Self, Error> {
        Ok(Self { input: Input::open(file)?, text_bytes: 0, line_number: 0, claim_count: 0, peeked: None })
    }

    /// The number of the line that was read last, from 1.
    pub fn line_number(&self) -> u64 {
        self.line_number
    }

    /// How many lines [`Self::each_claim`] has read.
    pub fn claim_count(&self) -> u64 {
        self.claim_count
    }

    /// Reads a line of the head, and returns the word after `key`.
    pub fn read_field(&mut self, key: &'static str) -> Result<String, Error> {
        let line = self.next_line()?.unwrap_or_default();
        match split_words(&line)[..] {
            [first, value] if first == key => Ok(value.to_owned()),
            _ => Err(Fault::ExpectedField(key).at(self.line_number)),
        }
    }

    /// Whether the next line starts with this word.
    pub fn is_next(&mut self, key: &str) -> Result<bool, Error> {
        let line = self.next_line()?;
        let is_next = line.as_deref().is_some_and(|line| split_words(line).first() == Some(&key));
        self.peeked = Some(line);
        Ok(is_next)
    }

    /// Hands the words and the number of each line before `end` to `read`, and makes sure that nothing follows.
    pub fn each_claim(&mut self, mut read: impl FnMut(&[&str], u64) -> Result<(), Error>) -> Result<(), Error> {
        loop {
            let Some(line) = self.next_line()? else {
                return Err(Fault::MissingEnd.at(self.line_number));
            };
            let words = split_words(&line);
            if words == ["end"] {
                break;
            }
            if matches!(words[..], ["position" | "winner", ..]) {
                return Err(Fault::MisplacedStatement.at(self.line_number));
            }
            read(&words, self.line_number)?;
            self.claim_count += 1;
        }
        if self.next_line()?.is_some() {
            return Err(Fault::TextAfterEnd.at(self.line_number));
        }
        Ok(())
    }

    /// The next line that is neither blank nor a comment, or `None` at the end of the text.
    fn next_line(&mut self) -> Result<Option<String>, Error> {
        if let Some(line) = self.peeked.take() {
            return Ok(line);
        }
        loop {
            self.line_number += 1;
            let bytes = self.read_through_newline()?;
            let line = trim(&bytes, self.line_number);
            let is_comment = line.starts_with(b"#");
            // With such endings a whole proof is one line, so this comes before the limit on its length.
            if !is_comment && line.is_ascii() && line.iter().take(MAX_LINE_BYTES).any(|&byte| byte == b'\r') {
                return Err(Fault::LoneReturn.at(self.line_number));
            }
            self.check_limits(line)?;
            if bytes.is_empty() {
                return Ok(None);
            }
            let is_blank = line.iter().all(|&byte| byte == b' ' || byte == b'\t');
            if !is_comment && !is_blank {
                return Ok(Some(String::from_utf8_lossy(line).into_owned()));
            }
        }
    }

    fn read_through_newline(&mut self) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        let mut text = self.input.text.by_ref().take(MAX_READ_BYTES);
        text.read_until(b'\n', &mut bytes).map_err(|error| input::classify_error(error, self.line_number))?;
        self.text_bytes += bytes.len() as u64;
        Ok(bytes)
    }

    fn check_limits(&self, line: &[u8]) -> Result<(), Error> {
        if line.len() > MAX_LINE_BYTES {
            return Err(Limit::LineBytes.at(self.line_number));
        }
        let allowed_for_file = FREE_TEXT_BYTES + MAX_EXPANSION * self.input.file_bytes();
        if self.text_bytes > MAX_TEXT_BYTES || self.text_bytes > allowed_for_file {
            return Err(Limit::TextBytes.at(self.line_number));
        }
        Ok(())
    }
}

/// A line without its ending, and without a byte-order mark if it is the first.
fn trim(mut line: &[u8], line_number: u64) -> &[u8] {
    if line_number == 1 {
        line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
    }
    match line {
        [text @ .., b'\r', b'\n'] | [text @ .., b'\n'] => text,
        _ => line,
    }
}

fn split_words(line: &str) -> Vec<&str> {
    line.split([' ', '\t']).filter(|word| !word.is_empty()).collect()
}
