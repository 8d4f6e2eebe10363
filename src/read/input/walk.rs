//! The files that the arguments name.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::read::ReadError;

/// Begins the name of an output while it is being written, which may be in a folder that is being read.
pub(crate) const TEMPORARY_PREFIX: &str = ".nardy-output-";

pub(crate) struct Entry {
    /// `None` for standard input.
    pub path: Option<PathBuf>,
    /// `None` for a pipe or a device.
    pub size: Option<u64>,
    /// It was found in a folder, so it is no error if it holds no games.
    pub found: bool,
    /// Why it is not to be opened.
    pub refusal: Option<ReadError>,
}

impl Entry {
    pub fn name(&self) -> String {
        self.path
            .as_ref()
            .map_or("-".into(), |path| path.display().to_string())
    }

    fn of(path: PathBuf, found: bool) -> Entry {
        match std::fs::metadata(&path) {
            Ok(metadata) if metadata.is_file() => Entry {
                path: Some(path),
                size: Some(metadata.len()),
                found,
                refusal: None,
            },
            // A socket or a named pipe in a folder would never end.
            Ok(_) => Entry {
                path: Some(path),
                size: None,
                found,
                refusal: found.then_some(ReadError::NoGames),
            },
            Err(error) => Entry::refused(path, found, error.into()),
        }
    }

    fn refused(path: PathBuf, found: bool, refusal: ReadError) -> Entry {
        Entry {
            path: Some(path),
            size: Some(0),
            found,
            refusal: Some(refusal),
        }
    }
}

/// The files of the arguments in order, with each folder's in name order at all levels. No argument is standard input.
pub(crate) fn entries(paths: &[PathBuf]) -> impl Iterator<Item = Entry> + Send + '_ {
    let standard_input = || Entry {
        path: None,
        size: None,
        found: false,
        refusal: None,
    };
    let of_argument = move |path: &PathBuf| -> Box<dyn Iterator<Item = Entry> + Send> {
        if path.is_dir() {
            return Box::new(folder(path));
        }
        Box::new(std::iter::once(if path.as_os_str() == "-" {
            standard_input()
        } else {
            Entry::of(path.clone(), false)
        }))
    };
    paths
        .is_empty()
        .then(standard_input)
        .into_iter()
        .chain(paths.iter().flat_map(of_argument))
}

fn folder(root: &Path) -> impl Iterator<Item = Entry> + Send + use<> {
    let (root, mut walk) = (
        root.to_owned(),
        WalkDir::new(root)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter(),
    );
    std::iter::from_fn(move || {
        loop {
            let entry = match walk.next()? {
                Ok(entry) => entry,
                Err(error) => {
                    let path = error.path().unwrap_or(&root).to_owned();
                    // A link back to a folder above leads to nothing new.
                    return Some(Entry::refused(
                        path,
                        true,
                        error.into_io_error().map_or(ReadError::NoGames, Into::into),
                    ));
                }
            };
            let name = entry.file_name().as_encoded_bytes();
            if !entry.file_type().is_dir() && !name.starts_with(TEMPORARY_PREFIX.as_bytes()) {
                return Some(Entry::of(entry.into_path(), true));
            } else if entry.file_type().is_dir() && entry.depth() > 0 && name.starts_with(b".") {
                walk.skip_current_dir();
                return Some(Entry::refused(entry.into_path(), true, ReadError::Hidden));
            }
        }
    })
}
