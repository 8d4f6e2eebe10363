//! Replaces a file in one step, and keeps the original beside it.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::draft::Draft;
use crate::input::ORIGINAL_SUFFIX;

/// A draft that can take the place of a file, or of the one that it links to.
pub(super) fn draft_of(path: &Path) -> io::Result<Draft> {
    Draft::beside(&fs::canonicalize(path)?, Some(&fs::metadata(path)?))
}

/// Gives the path of the original. If anything fails, the file is as it was, and there is no backup.
///
/// Both new files are whole on the disk before either has its name, and the backup gets its name first. So however
/// the run is cut short, the old text is whole in the file or in the backup.
pub(super) fn replace(path: &Path, new: Draft) -> io::Result<PathBuf> {
    let real = fs::canonicalize(path)?;
    let metadata = fs::metadata(path)?;
    let mut backup = Draft::beside(&std::path::absolute(path)?, Some(&metadata))?;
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
