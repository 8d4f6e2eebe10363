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

pub(super) enum Origin {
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
pub(crate) struct Entry {
    pub(super) origin: Origin,
    /// `None` for a pipe or a device.
    pub size: Option<u64>,
    /// It was found in a folder or an archive, so it is no error if it holds no games.
    pub found: bool,
    /// Why it is not to be opened.
    pub refusal: Option<ReadError>,
}

impl Entry {
    pub fn name(&self) -> String {
        match &self.origin {
            Origin::StandardInput => "-".into(),
            Origin::Path(path) => path.display().to_string(),
            Origin::Member { name, .. } | Origin::Copy { name, .. } => name.clone(),
        }
    }

    /// `None` for standard input and for a member of an archive.
    pub fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::Path(path) | Origin::Copy { path, .. } => Some(path),
            Origin::StandardInput | Origin::Member { .. } => None,
        }
    }

    /// The file at `path`, to be read as if it were this one.
    pub fn with_bytes_at(&self, path: &Path) -> Entry {
        Entry {
            origin: Origin::Copy {
                name: self.name(),
                path: path.to_owned(),
            },
            ..Entry::of(path.to_owned(), self.found)
        }
    }

    /// How many archives it lies in.
    pub(super) fn depth(&self) -> u32 {
        match self.origin {
            Origin::Member { depth, .. } => depth,
            Origin::StandardInput | Origin::Path(_) | Origin::Copy { .. } => 0,
        }
    }

    pub(super) fn standard_input() -> Entry {
        Entry {
            origin: Origin::StandardInput,
            size: None,
            found: false,
            refusal: refuse_if_output(Handle::stdin),
        }
    }

    pub fn of(path: PathBuf, found: bool) -> Entry {
        let metadata = match std::fs::metadata(&path) {
            Ok(metadata) => metadata,
            Err(error) => return Entry::refused(path, found, error.into()),
        };
        let mut entry = Entry {
            origin: Origin::Path(path),
            size: None,
            found,
            refusal: None,
        };
        if metadata.is_file() {
            entry.size = Some(metadata.len());
            entry.refusal = entry
                .path()
                .and_then(|path| refuse_if_output(|| Handle::from_path(path)));
        } else if found {
            // A socket or a named pipe in a folder would never end.
            entry.refusal = Some(ReadError::NoGames);
        }
        entry
    }

    pub(super) fn refused(path: PathBuf, found: bool, refusal: ReadError) -> Entry {
        Entry {
            origin: Origin::Path(path),
            size: Some(0),
            found,
            refusal: Some(refusal),
        }
    }
}
