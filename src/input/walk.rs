//! The files that the arguments name.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::iter::once;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{fs, io};

use walkdir::WalkDir;

use super::by_product::is_by_product;
use super::entry::FileEntry;
use super::error::ReadError;

type Entries<'a> = Box<dyn Iterator<Item = FileEntry> + Send + 'a>;

/// The files of the arguments in order, with each folder's in name order at all levels. No argument is standard input.
pub(crate) fn entries(paths: &[PathBuf]) -> Entries<'_> {
    if paths.is_empty() {
        return Box::new(once(FileEntry::standard_input()));
    }
    let folders = paths.iter().filter(|path| path.is_dir());
    let real_paths = folders.filter_map(|path| fs::canonicalize(path).ok());
    let covered = Covered(Arc::new(Mutex::new(real_paths.collect())));
    // A shell's `*` names the backups along with the games, so they are passed over. They are read only if no
    // argument names anything else.
    let names_games = !paths.iter().all(|path| is_by_product(path));
    Box::new(
        paths
            .iter()
            .flat_map(move |path| of_argument(path, names_games, &covered)),
    )
}

fn of_argument(path: &Path, names_games: bool, covered: &Covered) -> Entries<'static> {
    if path.is_dir() {
        return Box::new(Folder::new(path, covered.clone()));
    }
    let entry = if path.as_os_str() == "-" {
        FileEntry::standard_input()
    } else if names_games && is_by_product(path) {
        FileEntry::refused(path.to_owned(), true, ReadError::ByProduct)
    } else {
        FileEntry::of(path.to_owned(), false)
    };
    Box::new(once(entry))
}

/// The real paths of the folders that were named, and of all that links have led to.
#[derive(Clone)]
struct Covered(Arc<Mutex<HashSet<PathBuf>>>);

impl Covered {
    /// Whether the run reads a link's target anyway. If not, it counts as read from now on.
    fn has_target_of(&self, link: &Path) -> bool {
        let Ok(target) = fs::canonicalize(link) else {
            return false;
        };
        let mut covered = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        for above in target.ancestors() {
            if covered.contains(above) {
                return true;
            }
            // No walk enters a hidden folder, so a covered folder above this one does not cover the target.
            if above.is_dir() && above.file_name().is_some_and(is_hidden) {
                break;
            }
        }
        covered.insert(target);
        false
    }

    fn has(&self, path: &Path) -> bool {
        let covered = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        fs::canonicalize(path).is_ok_and(|real| covered.contains(&real))
    }
}

fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// A walk through a folder and all below it, except hidden folders.
struct Folder {
    root: PathBuf,
    walk: walkdir::IntoIter,
    covered: Covered,
    /// The depth of the outermost link that the walk is inside.
    link_depth: Option<usize>,
}

impl Folder {
    fn new(root: &Path, covered: Covered) -> Folder {
        // Within a folder this is the order of the names, and no path has to be taken apart for it.
        let walk = WalkDir::new(root)
            .follow_links(true)
            .sort_by(|left, right| left.path().as_os_str().cmp(right.path().as_os_str()));
        Folder {
            root: root.to_owned(),
            walk: walk.into_iter(),
            covered,
            link_depth: None,
        }
    }

    fn unreachable(&self, error: walkdir::Error) -> FileEntry {
        let path = error.path().unwrap_or(&self.root).to_owned();
        let refusal = match error.into_io_error() {
            Some(error) if error.kind() == io::ErrorKind::NotFound && path.is_symlink() => {
                ReadError::BrokenLink
            }
            Some(error) => error.into(),
            // The only other error is a link back to a folder above.
            None => ReadError::SecondName,
        };
        FileEntry::refused(path, true, refusal)
    }

    /// Why something in the folder is passed over, if it is.
    fn refusal(&mut self, entry: &walkdir::DirEntry) -> Option<ReadError> {
        if self.link_depth.is_some_and(|depth| entry.depth() <= depth) {
            self.link_depth = None;
        }
        if entry.file_type().is_dir() && is_hidden(entry.file_name()) {
            return Some(ReadError::Hidden);
        }
        // A link to a folder further up leads back down to what has been read.
        let is_read_elsewhere = if entry.path_is_symlink() {
            self.link_depth.get_or_insert(entry.depth());
            self.covered.has_target_of(entry.path())
        } else {
            self.link_depth.is_some() && self.covered.has(entry.path())
        };
        if is_read_elsewhere {
            Some(ReadError::SecondName)
        } else {
            None
        }
    }
}

impl Iterator for Folder {
    type Item = FileEntry;

    fn next(&mut self) -> Option<FileEntry> {
        loop {
            let entry = match self.walk.next()? {
                Ok(entry) => entry,
                Err(error) => return Some(self.unreachable(error)),
            };
            let is_folder = entry.file_type().is_dir();
            if entry.depth() > 0
                && let Some(refusal) = self.refusal(&entry)
            {
                if is_folder {
                    self.walk.skip_current_dir();
                }
                return Some(FileEntry::refused(entry.into_path(), true, refusal));
            }
            if !is_folder && !is_by_product(entry.path()) {
                return Some(FileEntry::of(entry.into_path(), true));
            }
        }
    }
}
