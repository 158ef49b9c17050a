//! The file of a store: lines that are only ever added, each with a checksum that also covers those before it.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Take, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sprague_core::Meter;

use super::error::{Cause, StoreError, cannot, check_clock};
use super::lock::{Lock, open_for_writing};

/// The name of the file in a store's folder.
const FILE_NAME: &str = "results.log";
/// How the first line of a store of any version starts.
const HEADER_PREFIX: &str = "sprague-store ";
/// The first line of a store of this version.
const HEADER: &str = "sprague-store 1\n";
/// No more than this is read as one line. No line that a store is given comes near it.
const MAX_LINE_BYTES: u64 = 1 << 24;
/// How much of the file is read at a time.
const BUFFER_BYTES: usize = 1 << 16;

/// A place between two lines. Its checksum covers all before it, so it tells one log from another.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Mark {
    pub bytes: u64,
    lines: u64,
    /// Where the line before it starts.
    line_start: u64,
    checksum: u32,
}

impl Mark {
    fn pass_line(&mut self, bytes: usize) {
        self.line_start = self.bytes;
        self.bytes += bytes as u64;
        self.lines += 1;
    }

    /// Whether the file has this version's header, and the line that this place comes after.
    pub fn is_in(self, path: &Path) -> bool {
        let line_at = |start: u64| {
            let mut file = File::open(path).ok()?;
            file.seek(SeekFrom::Start(start)).ok()?;
            let mut line = String::new();
            BufReader::new(file.take(MAX_LINE_BYTES)).read_line(&mut line).ok()?;
            Some(line)
        };
        let is_last_line = |line: String| {
            let is_whole = line.ends_with('\n') && self.line_start + line.len() as u64 == self.bytes;
            is_whole && line.starts_with(&format!("{:08x} ", self.checksum))
        };
        line_at(0).is_some_and(|line| line == HEADER) && line_at(self.line_start).is_some_and(is_last_line)
    }
}

/// Where the sound lines of a file end.
#[derive(Clone, Copy, Default)]
pub(super) struct End {
    pub mark: Mark,
    /// How many bytes follow that are the start of a line, or the zeros that a power cut can leave.
    pub torn_bytes: u64,
}

/// A place in the file, from which it is read a line at a time.
pub(super) struct Reader {
    source: BufReader<Take<File>>,
    path: PathBuf,
    /// The bytes of the latest line.
    line: Vec<u8>,
    end: End,
}

/// The file, held against other writers.
pub(super) struct Log {
    file: File,
    folder: PathBuf,
    path: PathBuf,
    lock: Lock,
    /// The reader of the lines that the file had when it was opened. Nothing is written before it has checked them all.
    checker: Reader,
    end: End,
}

pub(super) fn path_in(folder: &Path) -> PathBuf {
    folder.join(FILE_NAME)
}

fn checksum(before: u32, text: &str) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(before);
    hasher.update(text.as_bytes());
    hasher.finalize()
}

/// The text of a line, if its checksum follows on from `running`, which it then replaces.
fn checked_text<'a>(line: &'a [u8], running: &mut u32) -> Option<&'a str> {
    let line = str::from_utf8(line).ok()?.strip_suffix('\n')?;
    let (stated, text) = line.split_once(' ')?;
    let actual = checksum(*running, text);
    if u32::from_str_radix(stated, 16) != Ok(actual) {
        return None;
    }
    *running = actual;
    Some(text)
}

fn check_header(line: &[u8]) -> Result<(), Cause> {
    if line == HEADER.as_bytes() {
        Ok(())
    } else if line.starts_with(HEADER_PREFIX.as_bytes()) {
        Err(Cause::UnknownVersion)
    } else {
        Err(Cause::NotAStore)
    }
}

/// Whether a line is the start of the header, perhaps followed by the zeros that a power cut can leave.
fn is_start_of_header(line: &[u8]) -> bool {
    let before_zeros = line.split(|&byte| byte == 0).next().unwrap_or_default();
    HEADER.as_bytes().starts_with(before_zeros)
}

/// Calls `visit` with the text of each line after the header, for as long as the clock runs.
pub(super) fn read(
    path: &Path,
    meter: &Meter,
    mut visit: impl FnMut(&str) -> Result<(), Cause>,
) -> Result<End, StoreError> {
    let mut reader = Reader::open(path, Mark::default(), u64::MAX)?;
    while reader.read_line(&mut visit)? {
        check_clock(meter)?;
    }
    Ok(reader.end)
}

impl Reader {
    /// A reader that starts at a mark, and stays within the first `max_bytes` of the file.
    fn open(path: &Path, start: Mark, max_bytes: u64) -> Result<Self, StoreError> {
        let mut file = File::open(path).map_err(cannot("read", path))?;
        file.seek(SeekFrom::Start(start.bytes)).map_err(cannot("read", path))?;
        let source = BufReader::with_capacity(BUFFER_BYTES, file.take(max_bytes.saturating_sub(start.bytes)));
        Ok(Self { source, path: path.to_owned(), line: Vec::new(), end: End { mark: start, torn_bytes: 0 } })
    }

    /// The place after the lines that have been read.
    pub fn mark(&self) -> Mark {
        self.end.mark
    }

    /// Reads a line, and calls `visit` with its text unless it is the header. Returns false if no whole line is left.
    pub fn read_line(&mut self, visit: impl FnOnce(&str) -> Result<(), Cause>) -> Result<bool, StoreError> {
        let unreadable = cannot("read", &self.path);
        let number = self.end.mark.lines + 1;
        self.line.clear();
        self.source.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut self.line).map_err(unreadable)?;
        let could_be_torn = !self.line.ends_with(b"\n") && (number > 1 || is_start_of_header(&self.line));
        if could_be_torn && self.source.fill_buf().map_err(unreadable)?.is_empty() {
            self.end.torn_bytes = self.line.len() as u64;
            return Ok(false);
        }
        let outcome = if number == 1 {
            check_header(&self.line)
        } else {
            checked_text(&self.line, &mut self.end.mark.checksum).ok_or(Cause::Damaged).and_then(visit)
        };
        outcome.map_err(|cause| cause.at_line(&self.path, number))?;
        self.end.mark.pass_line(self.line.len());
        Ok(true)
    }
}

impl Log {
    /// Takes the file, or makes it. Nothing is read yet.
    pub fn open(folder: &Path) -> Result<Self, StoreError> {
        let path = path_in(folder);
        std::fs::create_dir_all(folder).map_err(cannot("make the folder", folder))?;
        let file = open_for_writing(&path)?;
        let mut lock = Lock::take(folder)?;
        lock.extend_to(&file)?;
        let checker = Reader::open(&path, Mark::default(), u64::MAX)?;
        Ok(Self { file, folder: folder.to_owned(), path, lock, checker, end: End::default() })
    }

    /// Takes the lines before a mark of this file as checked.
    pub fn skip_to(&mut self, mark: Mark) -> Result<(), StoreError> {
        self.checker = Reader::open(&self.path, mark, u64::MAX)?;
        Ok(())
    }

    /// Checks the next line and shows it to `visit`.
    ///
    /// Returns false if no whole line is left. A torn tail is then dropped, and the log is ready to be added to.
    pub fn check_line(&mut self, visit: impl FnOnce(&str) -> Result<(), Cause>) -> Result<bool, StoreError> {
        if self.checker.read_line(visit)? {
            return Ok(true);
        }
        self.end = self.checker.end;
        if self.end.torn_bytes > 0 {
            self.file.set_len(self.end.mark.bytes).map_err(cannot("write to", &self.path))?;
        }
        if self.end.mark.bytes == 0 {
            let mut mark = Mark::default();
            mark.pass_line(HEADER.len());
            self.write(HEADER.as_bytes(), mark)?;
            // The name of a new file must outlast a power cut too. Not every system can sync a folder.
            let _ = File::open(&self.folder).and_then(|folder| folder.sync_all());
        }
        Ok(false)
    }

    /// Where the sound lines end, once all have been checked.
    pub fn end(&self) -> End {
        self.end
    }

    /// Why the store is not locked, if it is not.
    pub fn lock_failure(&self) -> Option<&StoreError> {
        self.lock.failure.as_ref()
    }

    /// A reader of the lines from a mark on that have been written so far. It never meets one that is being written.
    pub fn reader(&self, start: Mark) -> Result<Reader, StoreError> {
        Reader::open(&self.path, start, self.end.mark.bytes)
    }

    /// Removes the files of the store if it holds no result, as far as that is possible.
    pub fn remove_if_empty(self) {
        if self.file.metadata().is_ok_and(|metadata| metadata.len() <= HEADER.len() as u64) {
            let _ = std::fs::remove_file(&self.path);
            self.lock.remove();
        }
    }

    /// Adds all of these lines, or none.
    pub fn append(&mut self, lines: &str) -> Result<(), StoreError> {
        let mut bytes = Vec::with_capacity(lines.len() * 3 / 2);
        let mut mark = self.end.mark;
        for line in lines.lines() {
            let start = bytes.len();
            mark.checksum = checksum(mark.checksum, line);
            let _ = writeln!(bytes, "{:08x} {line}", mark.checksum);
            mark.pass_line(bytes.len() - start);
        }
        self.write(&bytes, mark)
    }

    /// Adds bytes, which end at `new_end`.
    fn write(&mut self, bytes: &[u8], new_end: Mark) -> Result<(), StoreError> {
        // Without a lock, only the length of the file shows a second writer, whose lines must not be written over.
        if self.lock.failure.is_some()
            && self.file.metadata().is_ok_and(|metadata| metadata.len() != self.end.mark.bytes)
        {
            return Err(self.lock.other_writer());
        }
        if let Err(error) =
            self.file.seek(SeekFrom::Start(self.end.mark.bytes)).and_then(|_| self.file.write_all(bytes))
        {
            // If this fails too, what is left is a torn tail.
            let _ = self.file.set_len(self.end.mark.bytes);
            return Err(cannot("write to", &self.path)(error));
        }
        self.end.mark = new_end;
        Ok(())
    }

    pub fn sync(&self) -> Result<(), StoreError> {
        self.file.sync_data().map_err(cannot("write to", &self.path))
    }
}
