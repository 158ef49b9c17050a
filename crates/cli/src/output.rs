//! Files that are written whole or not at all.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::failure::Failure;

/// A file that has been found writable, so that long work does not end in a slip of the path.
pub struct Output(PathBuf);

impl Output {
    pub fn new(path: &Path) -> Result<Self, Failure> {
        if path == "-" {
            return Err(Failure::Message(
                "this cannot go to standard output, which has the answer; name a file".to_owned(),
            ));
        }
        let output = Self(path.canonicalize().unwrap_or_else(|_| path.to_owned()));
        if output.0.is_dir() {
            return Err(output.unwritable(io::ErrorKind::IsADirectory.into()));
        }
        if !output.is_special() {
            output.draft().map_err(|error| output.unwritable(error))?;
        }
        Ok(output)
    }

    pub fn write_text(path: &Path, text: &str) -> Result<(), Failure> {
        Self::new(path)?.fill(text)
    }

    /// The same as [`new`](Self::new), but a name that promises another kind of picture is refused.
    pub fn svg(path: &Path) -> Result<Self, Failure> {
        match path.extension().filter(|extension| !extension.eq_ignore_ascii_case("svg")) {
            Some(_) => Err(Failure::Message(format!("the picture is SVG, so {} should end in .svg", path.display()))),
            None => Self::new(path),
        }
    }

    pub fn fill(&self, text: &str) -> Result<(), Failure> {
        self.write(|file| file.write_all(text.as_bytes()).map_err(|error| self.unwritable(error)))
    }

    /// Fills a draft beside the file, and then puts it in the file's place.
    pub fn write<T>(&self, fill: impl FnOnce(&mut File) -> Result<T, Failure>) -> Result<T, Failure> {
        let unwritable = |error| self.unwritable(error);
        if self.is_special() {
            return fill(&mut File::create(&self.0).map_err(unwritable)?);
        }
        let mut draft = self.draft().map_err(unwritable)?;
        let result = fill(draft.as_file_mut())?;
        draft.as_file().sync_all().map_err(unwritable)?;
        draft.persist(&self.0).map(|_| result).map_err(|failed| unwritable(failed.error))
    }

    pub fn unwritable(&self, error: io::Error) -> Failure {
        Failure::Message(format!("cannot write {}: {error}", self.0.display()))
    }

    /// A device or a pipe, which must not be replaced.
    fn is_special(&self) -> bool {
        self.0.metadata().is_ok_and(|found| !found.is_file())
    }

    fn draft(&self) -> io::Result<NamedTempFile> {
        let folder = self.0.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        tempfile::Builder::new().prefix(".sprague-").make_in(folder, |path| File::create_new(path))
    }
}
