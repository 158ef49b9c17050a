//! How far a large log has been checked, so that opening it need not read it all.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use serde::{Deserialize, Serialize};

use super::error::{StoreError, cannot};
use super::index::folder_in;
use super::info::Info;
use super::log::{self, Mark};

/// A mark of the log, and the counts of the lines before it. Its file is in postcard's format, with a CRC-32 at the end.
#[derive(Serialize, Deserialize)]
pub(super) struct Checkpoint {
    pub mark: Mark,
    normal: u64,
    misere: u64,
    imported: u64,
    last_tree: u32,
}

/// Another layout would have another name.
fn path_in(folder: &Path) -> PathBuf {
    folder_in(folder).join("checkpoint-1")
}

impl Checkpoint {
    pub fn new(mark: Mark, counts: &Info) -> Self {
        let &Info { normal, misere, imported, last_tree, .. } = counts;
        Self { mark, normal, misere, imported, last_tree }
    }

    pub fn counts(&self) -> Info {
        let &Self { normal, misere, imported, last_tree, .. } = self;
        Info { normal, misere, imported, last_tree, ..Info::default() }
    }

    /// The checkpoint of a store, unless it has none that is sound and belongs to its log.
    pub fn read(folder: &Path) -> Option<Self> {
        let bytes = std::fs::read(path_in(folder)).ok()?;
        let (content, &checksum) = bytes.split_last_chunk()?;
        if crc32fast::hash(content).to_le_bytes() != checksum {
            return None;
        }
        let checkpoint: Self = postcard::from_bytes(content).ok()?;
        if checkpoint.mark.is_in(&log::path_in(folder)) { Some(checkpoint) } else { None }
    }

    pub fn write(&self, folder: &Path) -> Result<(), StoreError> {
        let path = path_in(folder);
        self.write_to(&path).map_err(cannot("write to", &path))
    }

    fn write_to(&self, path: &Path) -> io::Result<()> {
        let content = postcard::to_allocvec(self).map_err(io::Error::other)?;
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(&content)?;
        file.write_all(&crc32fast::hash(&content).to_le_bytes())?;
        file.commit()
    }
}
