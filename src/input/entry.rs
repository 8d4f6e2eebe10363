//! A file that is waiting to be read.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use same_file::Handle;

use super::archive::Member;
use super::error::ReadError;

/// The file that standard output has been sent to, if it has.
static OUTPUT_FILE: LazyLock<Option<Handle>> = LazyLock::new(|| {
    let output = Handle::stdout().ok()?;
    if output.as_file().metadata().ok()?.is_file() {
        Some(output)
    } else {
        None
    }
});

fn refuse_if_output(input: impl FnOnce() -> io::Result<Handle>) -> Option<ReadError> {
    let output = OUTPUT_FILE.as_ref()?;
    if input().ok()? == *output {
        Some(ReadError::IsOutput)
    } else {
        None
    }
}

pub(super) enum FileOrigin {
    StandardInput,
    Path(PathBuf),
    /// A file that goes by the name of another, as the copy of a pipe does.
    Copy {
        name: String,
        path: PathBuf,
    },
    Member {
        /// With the archive's own name in front, as in `season.zip/march/1.txt`.
        name: String,
        /// How many archives it lies in.
        depth: u32,
        member: Member,
    },
}

/// A file to read, or one to name in a note on why it was not read.
pub(crate) struct FileEntry {
    pub(super) origin: FileOrigin,
    /// `None` for a pipe or a device.
    pub size: Option<u64>,
    /// It was found in a folder or an archive, so it is no error if it holds no games.
    pub found: bool,
    /// Why it is not to be opened.
    pub refusal: Option<ReadError>,
}

impl FileEntry {
    pub fn name(&self) -> String {
        match &self.origin {
            FileOrigin::StandardInput => "-".into(),
            FileOrigin::Path(path) => path.display().to_string(),
            FileOrigin::Member { name, .. } | FileOrigin::Copy { name, .. } => name.clone(),
        }
    }

    /// `None` for standard input and for a member of an archive.
    pub fn path(&self) -> Option<&Path> {
        match &self.origin {
            FileOrigin::Path(path) | FileOrigin::Copy { path, .. } => Some(path),
            FileOrigin::StandardInput | FileOrigin::Member { .. } => None,
        }
    }

    /// The file at `path`, to be read as if it were this one.
    pub fn with_bytes_at(&self, path: &Path) -> FileEntry {
        FileEntry {
            origin: FileOrigin::Copy {
                name: self.name(),
                path: path.to_owned(),
            },
            ..FileEntry::of(path.to_owned(), self.found)
        }
    }

    /// How many archives it lies in.
    pub(super) fn depth(&self) -> u32 {
        match self.origin {
            FileOrigin::Member { depth, .. } => depth,
            FileOrigin::StandardInput | FileOrigin::Path(_) | FileOrigin::Copy { .. } => 0,
        }
    }

    pub(super) fn standard_input() -> FileEntry {
        FileEntry {
            origin: FileOrigin::StandardInput,
            size: None,
            found: false,
            refusal: refuse_if_output(Handle::stdin),
        }
    }

    pub fn of(path: PathBuf, found: bool) -> FileEntry {
        let metadata = match std::fs::metadata(&path) {
            Ok(metadata) => metadata,
            Err(error) => return FileEntry::refused(path, found, error.into()),
        };
        let mut size = None;
        let mut refusal = None;
        if metadata.is_file() {
            size = Some(metadata.len());
            refusal = refuse_if_output(|| Handle::from_path(&path));
        } else if found {
            // A socket or a named pipe in a folder would never end.
            refusal = Some(ReadError::NoGames);
        }
        FileEntry {
            origin: FileOrigin::Path(path),
            size,
            found,
            refusal,
        }
    }

    pub(super) fn refused(path: PathBuf, found: bool, refusal: ReadError) -> FileEntry {
        FileEntry {
            origin: FileOrigin::Path(path),
            size: Some(0),
            found,
            refusal: Some(refusal),
        }
    }
}
