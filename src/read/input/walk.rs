//! The files that the arguments name.

use std::iter::once;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::entry::Entry;
use crate::read::ReadError;

/// Begins the name of an output while it is being written, which may be in a folder that is being read.
pub(crate) const TEMPORARY_PREFIX: &str = ".nardy-output-";

/// Ends the name under which `fix --in-place` keeps an original, whose games are not to be read twice.
pub(crate) const ORIGINAL_SUFFIX: &str = ".nardy-original";

type Entries<'a> = Box<dyn Iterator<Item = Entry> + Send + 'a>;

/// The files of the arguments in order, with each folder's in name order at all levels. No argument is standard input.
pub(crate) fn entries(paths: &[PathBuf]) -> impl Iterator<Item = Entry> + Send + '_ {
    let entries: Entries = if paths.is_empty() {
        Box::new(once(Entry::standard_input()))
    } else {
        Box::new(paths.iter().flat_map(|path| of_argument(path)))
    };
    entries
}

fn of_argument(path: &Path) -> Entries<'static> {
    if path.is_dir() {
        Box::new(Folder::new(path))
    } else if path.as_os_str() == "-" {
        Box::new(once(Entry::standard_input()))
    } else {
        Box::new(once(Entry::of(path.to_owned(), false)))
    }
}

/// A walk through a folder and all below it, except hidden folders.
struct Folder {
    root: PathBuf,
    walk: walkdir::IntoIter,
}

impl Folder {
    fn new(root: &Path) -> Folder {
        let walk = WalkDir::new(root).follow_links(true).sort_by_file_name();
        Folder {
            root: root.to_owned(),
            walk: walk.into_iter(),
        }
    }

    fn unreachable(&self, error: walkdir::Error) -> Entry {
        let path = error.path().unwrap_or(&self.root).to_owned();
        let refusal = match error.into_io_error() {
            Some(error) => error.into(),
            // The only other error is a link back to a folder above, which leads to nothing new.
            None => ReadError::NoGames,
        };
        Entry::refused(path, true, refusal)
    }
}

impl Iterator for Folder {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        loop {
            let entry = match self.walk.next()? {
                Ok(entry) => entry,
                Err(error) => return Some(self.unreachable(error)),
            };
            let name = entry.file_name().as_encoded_bytes();
            if entry.file_type().is_dir() {
                if entry.depth() > 0 && name.starts_with(b".") {
                    self.walk.skip_current_dir();
                    return Some(Entry::refused(entry.into_path(), true, ReadError::Hidden));
                }
            } else if !name.starts_with(TEMPORARY_PREFIX.as_bytes())
                && !name.ends_with(ORIGINAL_SUFFIX.as_bytes())
            {
                return Some(Entry::of(entry.into_path(), true));
            }
        }
    }
}
