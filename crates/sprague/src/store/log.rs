//! The file of a store: lines that are only ever added, each with a checksum that also covers those before it.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::StoreError;

const FILE_NAME: &str = "results.log";
const NAME: &str = "sprague-store ";
const HEADER: &str = "sprague-store 1\n";
/// No line that a store is given comes near this.
const LONGEST_LINE: u64 = 1 << 24;

/// Where the sound lines of a file end.
#[derive(Clone, Copy, Default)]
pub(super) struct End {
    pub bytes: u64,
    checksum: u32,
    /// How many bytes follow that are the start of a line, or the zeros that a power cut can leave.
    pub torn: u64,
}

/// The file, held against other writers.
pub(super) struct Log {
    file: File,
    path: PathBuf,
    pub end: End,
}

pub(super) fn path_in(folder: &Path) -> PathBuf {
    folder.join(FILE_NAME)
}

pub(super) fn failed(doing: &str, path: &Path) -> impl Fn(io::Error) -> StoreError + use<> {
    let what = format!("cannot {doing} {}", path.display());
    move |error| StoreError(format!("{what}: {error}"))
}

fn checksum(before: u32, text: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(before);
    hasher.update(text);
    hasher.finalize()
}

/// The text of a line, and the checksum up to it, if that is as the line says.
fn check(line: &[u8], before: u32) -> Option<(&str, u32)> {
    let (stated, text) = str::from_utf8(line).ok()?.strip_suffix('\n')?.split_once(' ')?;
    let sum = checksum(before, text.as_bytes());
    (u32::from_str_radix(stated, 16) == Ok(sum)).then_some((text, sum))
}

/// Calls `visit` with each line. Its error is a cause, to which the place is added.
pub(super) fn read(path: &Path, mut visit: impl FnMut(&str) -> Result<(), String>) -> Result<End, StoreError> {
    let unreadable = failed("read", path);
    let mut reader = BufReader::with_capacity(1 << 16, File::open(path).map_err(&unreadable)?);
    let (mut end, mut line) = (End::default(), Vec::new());
    for number in 1u64.. {
        line.clear();
        reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).map_err(&unreadable)?;
        let fault = |cause: &str| StoreError(format!("{}, line {number}: {cause}", path.display()));
        let could_be_torn =
            number > 1 || HEADER.as_bytes().starts_with(line.split(|&byte| byte == 0).next().unwrap_or(&[]));
        if !line.ends_with(b"\n") && could_be_torn && reader.fill_buf().map_err(&unreadable)?.is_empty() {
            end.torn = line.len() as u64;
            break;
        } else if number > 1 {
            let damaged = || fault("the store is damaged here, and is left as it is; the lines before are sound");
            let (text, sum) = check(&line, end.checksum).ok_or_else(damaged)?;
            visit(text).map_err(|cause| fault(&cause))?;
            end.checksum = sum;
        } else if line != HEADER.as_bytes() {
            let is_ours = line.starts_with(NAME.as_bytes());
            return Err(fault(if is_ours {
                "this store is of a later version, or damaged"
            } else {
                "this is not a store"
            }));
        }
        end.bytes += line.len() as u64;
    }
    Ok(end)
}

impl Log {
    /// Takes the file, or makes it. All of it is checked and shown to `visit`, and a torn tail is dropped.
    pub fn open(folder: &Path, visit: impl FnMut(&str) -> Result<(), String>) -> Result<Self, StoreError> {
        let path = path_in(folder);
        std::fs::create_dir_all(folder).map_err(failed("make the folder", folder))?;
        let file =
            File::options().write(true).create(true).truncate(false).open(&path).map_err(failed("open", &path))?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => {
                StoreError(format!("another process is writing to the store {}", folder.display()))
            }
            TryLockError::Error(error) => failed("lock", &path)(error),
        })?;
        let mut log = Self { end: read(&path, visit)?, file, path };
        if log.end.torn > 0 {
            log.file.set_len(log.end.bytes).map_err(failed("write to", &log.path))?;
        }
        if log.end.bytes == 0 {
            log.write(HEADER.as_bytes(), 0)?;
            // The name of a new file must outlast a power cut too. Not every system can sync a folder.
            let _ = File::open(folder).and_then(|folder| folder.sync_all());
        }
        Ok(log)
    }

    /// Adds all of these lines, or none.
    pub fn append(&mut self, lines: &str) -> Result<(), StoreError> {
        let (mut bytes, mut sum) = (Vec::with_capacity(lines.len() * 3 / 2), self.end.checksum);
        for line in lines.lines() {
            sum = checksum(sum, line.as_bytes());
            let _ = writeln!(bytes, "{sum:08x} {line}");
        }
        self.write(&bytes, sum)
    }

    fn write(&mut self, bytes: &[u8], checksum: u32) -> Result<(), StoreError> {
        if let Err(error) = self.file.seek(SeekFrom::Start(self.end.bytes)).and_then(|_| self.file.write_all(bytes)) {
            // If this fails too, what is left is a torn tail.
            let _ = self.file.set_len(self.end.bytes);
            return Err(failed("write to", &self.path)(error));
        }
        (self.end.bytes, self.end.checksum) = (self.end.bytes + bytes.len() as u64, checksum);
        Ok(())
    }

    pub fn sync(&self) -> Result<(), StoreError> {
        self.file.sync_data().map_err(failed("write to", &self.path))
    }
}
