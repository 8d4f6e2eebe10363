//! A file that is being written. Until it gets its name it is deleted on an error, and on a signal such as Ctrl-C.

use std::fs::{File, Metadata};
use std::io;
use std::path::Path;

use tempfile::{NamedTempFile, TempPath};

use super::signals::unfinished_files;
use crate::input::TEMPORARY_PREFIX;

pub(super) struct Draft {
    pub file: File,
    pub name: DraftName,
}

/// Keeps a draft on the disk, without holding it open.
pub(super) struct DraftName {
    path: TempPath,
    _listing: Listing,
}

/// An entry among the files that a signal deletes.
struct Listing(Box<Path>);

impl Drop for Listing {
    fn drop(&mut self) {
        unfinished_files().remove(&*self.0);
    }
}

impl DraftName {
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Draft {
    /// One that only its user can read, in the system's temporary folder.
    pub fn private() -> io::Result<Draft> {
        Draft::listed(|builder| builder.tempfile())
    }

    /// One that can be given the name `path`. It has the owner and the mode of `model`, or else the usual ones.
    pub fn beside(path: &Path, model: Option<&Metadata>) -> io::Result<Draft> {
        if model.is_some_and(|model| model.permissions().readonly()) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        let folder = path.parent().unwrap_or(path);
        let draft =
            Draft::listed(|builder| builder.make_in(folder, |name| File::create_new(name)))?;
        if let Some(model) = model {
            #[cfg(unix)]
            give_to_owner(&draft.file, model);
            draft.file.set_permissions(model.permissions())?;
        }
        Ok(draft)
    }

    fn listed(
        make: impl FnOnce(&tempfile::Builder) -> io::Result<NamedTempFile>,
    ) -> io::Result<Draft> {
        let mut unfinished = unfinished_files();
        let (file, path) = make(tempfile::Builder::new().prefix(TEMPORARY_PREFIX))?.into_parts();
        unfinished.insert(path.to_path_buf());
        let _listing = Listing(path.to_path_buf().into());
        Ok(Draft {
            file,
            name: DraftName { path, _listing },
        })
    }

    pub fn path(&self) -> &Path {
        self.name.path()
    }

    /// Takes the place of the file at `path` in one step.
    pub fn replace(self, path: &Path) -> io::Result<()> {
        drop(self.file);
        Ok(self.name.path.persist(path)?)
    }

    /// Takes the name `path`, and fails if a file has it.
    pub fn create(self, path: &Path) -> io::Result<()> {
        drop(self.file);
        Ok(self.name.path.persist_noclobber(path)?)
    }
}

/// Only root may give a file away. Any other user who may replace the file can at least keep its group.
#[cfg(unix)]
fn give_to_owner(file: &File, model: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};

    if fchown(file, Some(model.uid()), Some(model.gid())).is_err() {
        let _ = fchown(file, None, Some(model.gid()));
    }
}
