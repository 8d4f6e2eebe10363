//! Standard output, or a file that is replaced in one step when the run has succeeded.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use tempfile::NamedTempFile;

use crate::read::input::TEMPORARY_PREFIX;

pub(super) struct Output {
    path: Option<PathBuf>,
    target: Target,
}

enum Target {
    Standard(AutoStream<io::Stdout>),
    /// With the file that it is to replace.
    Temporary(NamedTempFile, PathBuf),
    /// Such as `/dev/null` or a named pipe, which must not be replaced.
    Device(File),
}

impl Output {
    pub fn new(path: Option<PathBuf>) -> Output {
        // Whether to use colour is settled before anything is rendered, so the stream has nothing to strip.
        Output {
            path: path.filter(|path| path.as_os_str() != "-"),
            target: Target::Standard(AutoStream::always(io::stdout())),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn shows_colour(&self) -> bool {
        self.path.is_none() && AutoStream::choice(&io::stdout()) != ColorChoice::Never
    }

    pub fn open(&mut self) -> io::Result<()> {
        let Some(path) = &self.path else {
            return Ok(());
        };
        let existing = fs::metadata(path).ok();
        if existing
            .as_ref()
            .is_some_and(|existing| !existing.is_file())
        {
            self.target = Target::Device(OpenOptions::new().write(true).open(path)?);
            return Ok(());
        }
        // A link is followed, and the new file gets the old one's permissions, or else the usual ones.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let file = tempfile::Builder::new()
            .prefix(TEMPORARY_PREFIX)
            .make_in(path.parent().unwrap_or(&path), |name| {
                File::create_new(name)
            })?;
        if let Some(existing) = existing {
            if existing.permissions().readonly() {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            file.as_file().set_permissions(existing.permissions())?;
        }
        self.target = Target::Temporary(file, path);
        Ok(())
    }

    pub fn close(&mut self, succeeded: bool) -> io::Result<()> {
        self.flush()?;
        match std::mem::replace(&mut self.target, Output::new(None).target) {
            Target::Temporary(file, path) if succeeded => file
                .persist(path)
                .map(drop)
                .map_err(|failure| failure.error),
            _ => Ok(()),
        }
    }

    fn stream(&mut self) -> &mut dyn Write {
        match &mut self.target {
            Target::Standard(stream) => stream,
            Target::Temporary(file, _) => file.as_file_mut(),
            Target::Device(file) => file,
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream().flush()
    }
}
