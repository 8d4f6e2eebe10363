//! Replaces a file in one step, and keeps the original beside it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::output::Output;
use crate::read::input::ORIGINAL_SUFFIX;

/// Gives the path of the original. If anything fails, the file is as it was.
pub(super) fn replace(path: &Path, old: &[u8], new: &[u8]) -> io::Result<PathBuf> {
    let mut output = Output::new(Some(path.to_owned()));
    output.open()?;
    output.write_all(new)?;
    let original = keep_original(path, old)?;
    output.close(true)?;
    Ok(original)
}

/// An original that an earlier run kept is never overwritten: the later ones are numbered.
fn keep_original(path: &Path, bytes: &[u8]) -> io::Result<PathBuf> {
    let mut count = 1;
    loop {
        let mut name = path.as_os_str().to_owned();
        if count > 1 {
            name.push(format!(".{count}"));
        }
        name.push(ORIGINAL_SUFFIX);
        match File::create_new(&name) {
            Ok(mut file) => {
                file.set_permissions(fs::metadata(path)?.permissions())?;
                file.write_all(bytes)?;
                file.sync_all()?;
                return Ok(name.into());
            }
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => count += 1,
            Err(error) => return Err(error),
        }
    }
}
