//! Files that are written whole or not at all, and never in the place of an input.

mod input;

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

pub use self::input::{Input, folder_of, is_same_place};
use crate::failure::Failure;

/// A file that has been found writable, so that long work is not lost to a mistyped path.
pub struct Output {
    path: PathBuf,
    /// What the command reads, and this file must therefore not replace.
    inputs: Vec<Input>,
}

impl Output {
    /// Checks that the file can be written, and that it is none of the inputs by any path or link. It stays as it is.
    ///
    /// # Errors
    ///
    /// Fails if the path is `-`, a folder or an input, or if no file can be made beside it.
    pub fn sparing(path: &Path, inputs: Vec<Input>) -> Result<Self, Failure> {
        if path == "-" {
            return Err(Failure::StdoutIsTaken);
        }
        let output = Self { path: path.canonicalize().unwrap_or_else(|_| path.to_owned()), inputs };
        output.check_inputs()?;
        if output.path.is_dir() {
            return Err(output.unwritable(io::ErrorKind::IsADirectory.into()));
        }
        if !output.is_device_or_pipe() {
            AtomicWriteFile::open(&output.path).map_err(|error| output.unwritable(error))?;
        }
        Ok(output)
    }

    /// Checks that the file can be written, and that its name does not promise a format other than SVG.
    ///
    /// # Errors
    ///
    /// Fails if the name has another extension, and wherever [`sparing`](Self::sparing) does.
    pub fn for_svg(path: &Path, inputs: Vec<Input>) -> Result<Self, Failure> {
        if path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("svg")) {
            return Err(Failure::NotNamedSvg { path: path.to_owned() });
        }
        Self::sparing(path, inputs)
    }

    /// Checks that the file can be written, and that its name does not promise a format other than HTML.
    ///
    /// # Errors
    ///
    /// Fails if the name has another extension, and wherever [`sparing`](Self::sparing) does.
    pub fn for_html(path: &Path, inputs: Vec<Input>) -> Result<Self, Failure> {
        let is_html =
            |extension: &std::ffi::OsStr| ["html", "htm"].iter().any(|html| extension.eq_ignore_ascii_case(html));
        if !path.extension().is_none_or(is_html) {
            return Err(Failure::NotNamedHtml { path: path.to_owned() });
        }
        Self::sparing(path, inputs)
    }

    /// Replaces the file with a text.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be written.
    pub fn write_text(&self, text: &str) -> Result<(), Failure> {
        self.write(|file| file.write_all(text.as_bytes()).map_err(|error| self.unwritable(error)))
    }

    /// Has `fill` write a draft beside the file, and then puts the draft in the file's place. On Linux the draft
    /// has no name until then, so even a kill leaves nothing behind.
    ///
    /// # Errors
    ///
    /// Fails if `fill` does, or if the file cannot be written. An ordinary file is then left as it was.
    pub fn write<T>(&self, fill: impl FnOnce(&mut File) -> Result<T, Failure>) -> Result<T, Failure> {
        if self.is_device_or_pipe() {
            let mut file = File::create(&self.path).map_err(|error| self.unwritable(error))?;
            return fill(&mut file);
        }
        let mut draft = AtomicWriteFile::open(&self.path).map_err(|error| self.unwritable(error))?;
        let result = fill(draft.as_file_mut())?;
        // A link may have come to lead here since the first check, as when a store has been made in between.
        self.check_inputs()?;
        draft.commit().map_err(|error| self.unwritable(error))?;
        Ok(result)
    }

    /// The failure that names this file as the place of an error.
    pub fn unwritable(&self, error: io::Error) -> Failure {
        Failure::CannotWrite { path: self.path.clone(), error }
    }

    fn check_inputs(&self) -> Result<(), Failure> {
        for input in &self.inputs {
            if input.is_at(&self.path) {
                return Err(Failure::OutputIsInput { path: self.path.clone(), input: input.to_string() });
            }
        }
        Ok(())
    }

    /// Whether the path names something that must be written in place, and never replaced.
    fn is_device_or_pipe(&self) -> bool {
        self.path.metadata().is_ok_and(|metadata| !metadata.is_file())
    }
}

/// Checks that the shell has not sent standard output into an input, as `>>` can.
///
/// # Errors
///
/// Fails if standard output is the file of one of the inputs.
pub fn check_stdout_spares(inputs: &[Input]) -> Result<(), Failure> {
    for input in inputs {
        if input.is_stdout() {
            return Err(Failure::StdoutIsInput { input: input.to_string() });
        }
    }
    Ok(())
}
