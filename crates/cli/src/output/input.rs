//! Tells whether a file is one that a command reads, whatever paths and links lead to the two.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

/// The names of the files that a store keeps in its folder.
const STORE_FILES: [&str; 2] = ["results.log", "results.lock"];

/// The name of the folder in a store that has its index.
const STORE_INDEX: &str = "index";

/// Something that a command reads.
pub enum Input {
    File(PathBuf),
    /// Standard input, which the shell may have taken from a file.
    Stdin,
    /// The store in this folder, which may not have been made yet.
    Store(PathBuf),
}

impl Input {
    /// The file at a path, or standard input for `-`.
    pub fn file(path: &Path) -> Self {
        if path == "-" { Self::Stdin } else { Self::File(path.to_owned()) }
    }

    /// Whether a path leads to this input, or to where it will be made.
    pub(super) fn is_at(&self, path: &Path) -> bool {
        match self {
            Self::File(file) => is_same_place(file, path),
            Self::Stdin => is_stream_of(Handle::stdin(), path),
            Self::Store(folder) => {
                let index = folder.join(STORE_INDEX);
                let is_in_index = path.ancestors().any(|above| is_same_place(&index, above));
                is_in_index
                    || is_same_place(folder, path)
                    || STORE_FILES.iter().any(|name| is_same_place(&folder.join(name), path))
            }
        }
    }

    /// Whether standard output is a file of this input.
    pub(super) fn is_stdout(&self) -> bool {
        match self {
            Self::File(file) => is_stream_of(Handle::stdout(), file),
            Self::Stdin => match (ordinary_file(Handle::stdin()), ordinary_file(Handle::stdout())) {
                (Some(stdin), Some(stdout)) => stdin == stdout,
                _ => false,
            },
            Self::Store(folder) => STORE_FILES.iter().any(|name| is_stream_of(Handle::stdout(), &folder.join(name))),
        }
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => write!(f, "the input {}", path.display()),
            Self::Stdin => write!(f, "the file that standard input comes from"),
            Self::Store(folder) => write!(f, "a file of the store {}", folder.display()),
        }
    }
}

/// The folder that holds a file.
pub fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

/// Whether two paths lead to the same file or folder, or will once it has been made.
pub fn is_same_place(first: &Path, second: &Path) -> bool {
    if first.exists() || second.exists() {
        return can_be_opened_at_once(first)
            && can_be_opened_at_once(second)
            && same_file::is_same_file(first, second).unwrap_or(false);
    }
    match (first.file_name(), second.file_name()) {
        (Some(first_name), Some(second_name)) if first_name == second_name => {
            is_same_place(folder_of(first), folder_of(second))
        }
        _ => false,
    }
}

/// Files are compared by opening them, which for a named pipe waits until it has a writer.
fn can_be_opened_at_once(path: &Path) -> bool {
    path.is_file() || path.is_dir()
}

/// Whether a standard stream is the ordinary file at a path.
fn is_stream_of(stream: io::Result<Handle>, path: &Path) -> bool {
    match ordinary_file(stream) {
        Some(stream) => path.is_file() && Handle::from_path(path).is_ok_and(|file| file == stream),
        None => false,
    }
}

/// The stream, if it is a file on a disk. A terminal is both input and output, and loses nothing by that.
fn ordinary_file(stream: io::Result<Handle>) -> Option<Handle> {
    let stream = stream.ok()?;
    let metadata = stream.as_file().metadata().ok()?;
    if metadata.is_file() { Some(stream) } else { None }
}
