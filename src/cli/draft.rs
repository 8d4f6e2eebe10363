//! A file that is being written. Until it gets its name it is deleted on an error, and on a signal such as Ctrl-C.
//! It may then replace another file in one step, with the original kept beside it.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use super::signals::unfinished_files;
use crate::input::{ORIGINAL_SUFFIX, TEMPORARY_PREFIX};

pub(super) struct DraftFile {
    pub file: File,
    pub name: DraftName,
}

/// Keeps a draft on the disk, without holding it open.
pub(super) struct DraftName {
    path: TempPath,
    _listing: UnfinishedFile,
}

/// An entry among the files that a signal deletes.
struct UnfinishedFile(Box<Path>);

impl Drop for UnfinishedFile {
    fn drop(&mut self) {
        unfinished_files().retain(|path| **path != *self.0);
    }
}

impl DraftName {
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl DraftFile {
    /// One that only its user can read, in the system's temporary folder.
    pub fn private() -> io::Result<DraftFile> {
        DraftFile::listed(|builder| builder.tempfile())
    }

    /// One that can be given the name `path`. It has the owner and the mode of `model`, or else the usual ones.
    pub fn beside(path: &Path, model: Option<&Metadata>) -> io::Result<DraftFile> {
        if model.is_some_and(|model| model.permissions().readonly()) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        let folder = path.parent().unwrap_or(path);
        let draft =
            DraftFile::listed(|builder| builder.make_in(folder, |name| File::create_new(name)))?;
        if let Some(model) = model {
            #[cfg(unix)]
            give_to_owner(&draft.file, model);
            draft.file.set_permissions(model.permissions())?;
        }
        Ok(draft)
    }

    fn listed(
        make: impl FnOnce(&tempfile::Builder) -> io::Result<NamedTempFile>,
    ) -> io::Result<DraftFile> {
        let mut unfinished = unfinished_files();
        let (file, path) = make(tempfile::Builder::new().prefix(TEMPORARY_PREFIX))?.into_parts();
        unfinished.push(path.to_path_buf());
        let _listing = UnfinishedFile(path.to_path_buf().into());
        Ok(DraftFile {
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

/// A draft that can take the place of a file, or of the one that it links to.
pub(super) fn draft_of(path: &Path) -> io::Result<DraftFile> {
    DraftFile::beside(&fs::canonicalize(path)?, Some(&fs::metadata(path)?))
}

/// Gives the path of the original. If anything fails, the file is as it was, and there is no backup.
///
/// Both new files are whole on the disk before either has its name, and the backup gets its name first. So however
/// the run is cut short, the old text is whole in the file or in the backup.
pub(super) fn replace(path: &Path, new: DraftFile) -> io::Result<PathBuf> {
    let real = fs::canonicalize(path)?;
    let metadata = fs::metadata(path)?;
    let mut backup = DraftFile::beside(&std::path::absolute(path)?, Some(&metadata))?;
    io::copy(&mut File::open(path)?, &mut backup.file)?;
    // Some file systems keep no times, and the backup is as good without.
    let _ = metadata
        .modified()
        .and_then(|time| backup.file.set_modified(time));
    backup.file.sync_all()?;
    new.file.sync_all()?;

    let original = free_backup_name(path);
    backup.create(&original)?;
    if let Err(error) = new.replace(&real) {
        let _ = fs::remove_file(&original);
        return Err(error);
    }
    Ok(original)
}

/// An original that an earlier run kept is never overwritten: the later ones are numbered.
fn free_backup_name(path: &Path) -> PathBuf {
    let mut count = 1;
    loop {
        let mut name = path.as_os_str().to_owned();
        if count > 1 {
            name.push(format!(".{count}"));
        }
        name.push(ORIGINAL_SUFFIX);
        if fs::symlink_metadata(&name).is_err() {
            return name.into();
        }
        count += 1;
    }
}
